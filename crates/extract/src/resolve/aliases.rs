//! Import aliases, from a tsconfig's `paths` or a Vite config.

use std::path::{Path, PathBuf};

use registry::Severity;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::package_file::json_error;
use crate::files::{extension, folder_of, join};
use crate::{Files, Report};

/// Configs may extend one another in a circle.
const MOST_CONFIGS: usize = 16;

/// Maps a specifier to a path. Either may hold one `*`.
#[derive(Debug, Clone, serde::Deserialize)]
pub struct Alias {
    pattern: String,
    base: PathBuf,
    target: String,
}

impl Alias {
    /// Replaces `prefix`, whole or before a slash.
    pub fn for_prefix(prefix: &str, path: &Path) -> [Self; 2] {
        [(prefix.to_owned(), "."), (format!("{prefix}/*"), "*")].map(|(pattern, target)| Self {
            pattern,
            base: path.to_owned(),
            target: target.to_owned(),
        })
    }

    /// Whether it names what it replaces, unlike a `baseUrl`.
    pub fn is_specific(&self) -> bool {
        self.pattern != "*"
    }

    pub fn apply(&self, specifier: &str) -> Option<PathBuf> {
        let middle = match self.pattern.split_once('*') {
            Some((prefix, suffix)) => specifier.strip_prefix(prefix)?.strip_suffix(suffix)?,
            None => (self.pattern == specifier).then_some("")?,
        };
        Some(join(&self.base, self.target.replacen('*', middle, 1)))
    }
}

/// The aliases of a tsconfig and of those that it extends or refers to, the most specific first.
///
/// oxc_resolver reads these too, but gives up on an `extends` that is not installed.
pub fn of_tsconfig(files: &Files, path: &Path, report: &mut Report) -> Vec<Alias> {
    let (mut aliases, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![path.to_owned()]);
    while let Some(path) = pending.pop() {
        if !files.system.canonicalize(&path).is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        let (config, folder) = (read_with_comments(files, &path, report), folder_of(&path));
        let base_url = config["compilerOptions"]["baseUrl"].as_str();
        let base = join(folder, base_url.unwrap_or("."));
        let alias = |pattern: &str, target: &str| Alias {
            pattern: pattern.to_owned(),
            base: base.clone(),
            target: target.to_owned(),
        };
        for (pattern, targets) in config["compilerOptions"]["paths"].as_object().into_iter().flatten() {
            aliases.extend(registry::js::strings(Some(targets)).map(|target| alias(pattern, target)));
        }
        aliases.extend(base_url.map(|_| alias("*", "*")));

        let references = config["references"].as_array().into_iter().flatten().filter_map(|x| x["path"].as_str());
        for other in references.chain(registry::js::strings(config.get("extends"))).map(|other| join(folder, other)) {
            pending.push(match extension(&other) {
                "json" => other,
                _ if files.is_folder(&other) => other.join("tsconfig.json"),
                _ => other.with_added_extension("json"),
            });
        }
    }
    aliases.sort_by_key(|alias| std::cmp::Reverse(alias.pattern.find('*').unwrap_or(usize::MAX)));
    aliases
}

/// Whether a tsconfig, or one that it extends, has TypeScript keep the imports that are not used as values.
pub fn keeps_imports(files: &Files, path: &Path) -> bool {
    let mut pending = vec![path.to_owned()];
    for _ in 0..MOST_CONFIGS {
        let Some(path) = pending.pop() else { break };
        let config = read_with_comments(files, &path, &mut Report::default());
        let flags = ["verbatimModuleSyntax", "preserveValueImports"];
        if let Some(flag) = flags.iter().find_map(|flag| config["compilerOptions"][flag].as_bool()) {
            return flag;
        }
        let bases = registry::js::strings(config.get("extends")).map(|base| join(folder_of(&path), base));
        pending.extend(
            bases.map(|base| if extension(&base) == "json" { base } else { base.with_added_extension("json") }),
        );
    }
    false
}

fn read_with_comments(files: &Files, path: &Path, report: &mut Report) -> Value {
    let config = files.read(path, report).and_then(|mut text| {
        // A comment without an end stays, for the parser to point at.
        _ = json_strip_comments::strip(&mut text);
        serde_json::from_str(if text.trim().is_empty() { "{}" } else { &text }).map_err(|error| {
            let message = format!("invalid JSON, so the `paths` of this file are not followed: {error}");
            json_error(files, "invalid-json", message, path, &text, &error).into()
        })
    });
    config.unwrap_or_else(|mut diagnostic| {
        diagnostic.severity = Severity::Warning;
        report.add(*diagnostic);
        Value::Null
    })
}
