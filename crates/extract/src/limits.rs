//! What one file may cost. Each limit is far above what real packages need.

pub const RULE: &str = "limit-exceeded";

pub const FILE_BYTES: usize = 32 << 20;
/// A syntax tree can take 50 times the memory of its text.
const SCRIPT_BYTES: usize = 16 << 20;
/// Each can take 300 bytes once parsed.
const JSON_VALUES: usize = 2_000_000;
pub const IMPORTS: usize = 20_000;
/// Top-level statements and declarators, of which linking keeps a record each.
pub const LINKED_STATEMENTS: usize = 200_000;
/// Brackets within brackets. A chained operator or statement counts as a quarter of one.
pub const NESTING: usize = 200;
/// Expressions, statements and calls within one another, while evaluating.
pub const DEPTH: u32 = 500;
pub const STEPS: u64 = 10_000_000;
pub const VALUE_BYTES: usize = 256 << 20;
pub const MANIFESTS: usize = 50_000;
/// Arrays and objects within one another in a manifest. Umbraco's server reads no deeper JSON either.
pub const MANIFEST_DEPTH: usize = 64;

/// All files together, so that many bad files cost little more than a few.
pub const TOTAL_STEPS: u64 = 8 * STEPS;
pub const TOTAL_VALUE_BYTES: usize = 5 * VALUE_BYTES / 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    FileSize,
    ScriptSize,
    JsonValues,
    Imports,
    Nesting,
    JsonNesting,
    Depth,
    Steps,
    ValueSize,
    Manifests,
    Total,
}

impl Limit {
    /// The limit that a file passes by its bulk alone.
    pub fn passed_by(bytes: &[u8], is_script: bool) -> Option<Self> {
        let values = || memchr::memchr3_iter(b',', b'[', b'{', bytes).count();
        match bytes.len() {
            length if is_script => (length > SCRIPT_BYTES).then_some(Self::ScriptSize),
            length if length > FILE_BYTES => Some(Self::FileSize),
            length => (length > JSON_VALUES && values() > JSON_VALUES).then_some(Self::JsonValues),
        }
    }

    pub fn refusal(self, file: &str) -> String {
        let limit = match self {
            Self::FileSize => format!("the file size limit of {} MiB", FILE_BYTES >> 20),
            Self::ScriptSize => format!("the file size limit of {} MiB for a script", SCRIPT_BYTES >> 20),
            Self::JsonValues => format!("the limit of {JSON_VALUES} values in JSON"),
            Self::Imports => format!("the limit of {IMPORTS} imports"),
            Self::Nesting => format!("the nesting limit of {NESTING} levels"),
            Self::JsonNesting => "the nesting limit of 128 levels in JSON".to_owned(),
            Self::Depth => format!("the recursion limit of {DEPTH} nested calls and expressions"),
            Self::Steps => format!("the limit of {STEPS} evaluation steps"),
            Self::ValueSize => format!("the value size limit of {} MiB", VALUE_BYTES >> 20),
            Self::Manifests => format!("the limit of {MANIFESTS} manifests and changes to the registry in one package"),
            Self::Total => "the limit on steps and value size for all files together".to_owned(),
        };
        format!("`{file}` is not read: it passes {limit}")
    }
}
