//! What one file may cost. Each limit is far above what real packages need.

pub const RULE: &str = "limit-exceeded";

pub const FILE_BYTES: usize = 32 << 20;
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
    Nesting,
    JsonNesting,
    Depth,
    Steps,
    ValueSize,
    Manifests,
    Total,
}

impl Limit {
    pub fn refusal(self, file: &str) -> String {
        let limit = match self {
            Self::FileSize => format!("the file size limit of {} MiB", FILE_BYTES >> 20),
            Self::Nesting => format!("the nesting limit of {NESTING} levels"),
            Self::JsonNesting => "the nesting limit of 128 levels in JSON".to_owned(),
            Self::Depth => format!("the recursion limit of {DEPTH} nested calls and expressions"),
            Self::Steps => format!("the limit of {STEPS} evaluation steps"),
            Self::ValueSize => format!("the value size limit of {} MiB", VALUE_BYTES >> 20),
            Self::Manifests => format!("the limit of {MANIFESTS} manifests in one package"),
            Self::Total => "the limit on steps and value size for all files together".to_owned(),
        };
        format!("`{file}` is not read: it passes {limit}")
    }
}
