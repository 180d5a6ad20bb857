//! The `check` part of `backoffice-navigator.json`.

use std::collections::BTreeMap;
use std::str::FromStr;

use navigator::nearest::{did_you_mean, nearest};
use registry::Severity;
use serde::Deserialize;
use serde::de::IgnoredAny;
use wildmatch::WildMatch;

use crate::Problem;
use crate::summaries::summaries;

/// Which rules report at which level, and what they ignore. Parse the text of a `backoffice-navigator.json` to get one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CheckSettings(Section);

/// Why a `backoffice-navigator.json` cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(String);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct File {
    #[serde(default)]
    check: Section,
    #[serde(default, rename = "$schema")]
    _schema: IgnoredAny,
    #[serde(default, rename = "enable")]
    _enable: IgnoredAny,
    #[serde(default, rename = "smoke")]
    _smoke: IgnoredAny,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
struct Section {
    rules: BTreeMap<RuleName, Level>,
    ignore: Vec<Ignore>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Error,
    Warning,
    Note,
    Off,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with an `alias`")]
struct Ignore {
    alias: Pattern,
    rule: Option<RuleName>,
    /// For whoever reads the file, as JSON has no comments.
    #[serde(rename = "reason")]
    _reason: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(from = "String")]
struct Pattern(WildMatch);

impl From<String> for Pattern {
    fn from(pattern: String) -> Self {
        Self(WildMatch::new(&pattern))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct RuleName(String);

impl TryFrom<String> for RuleName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let names = || summaries().map(|(name, _)| name);
        if names().any(|known| known == name) {
            return Ok(Self(name));
        }
        Err(format!("no rule is called `{name}`{}", did_you_mean(&nearest(&name, names()))))
    }
}

impl FromStr for CheckSettings {
    type Err = SettingsError;

    fn from_str(json: &str) -> Result<Self, SettingsError> {
        let json = json.strip_prefix('\u{feff}').unwrap_or(json);
        let value: serde_json::Value =
            serde_json::from_str(json).map_err(|error| SettingsError(format!("invalid JSON: {error}")))?;
        let file: File = serde_path_to_error::deserialize(value).map_err(|error| SettingsError(error.to_string()))?;
        Ok(Self(file.check))
    }
}

impl SettingsError {
    #[doc(hidden)]
    pub fn new(file: &str, cause: impl std::fmt::Display) -> Self {
        Self(format!("{file}: {cause}"))
    }
}

impl CheckSettings {
    pub(crate) fn apply(&self, mut problem: Problem) -> Option<Problem> {
        let diagnostic = &mut problem.diagnostic;
        let ignores = |ignore: &Ignore| {
            ignore.rule.as_ref().is_none_or(|rule| rule.0 == diagnostic.rule)
                && diagnostic.alias.as_ref().is_some_and(|alias| ignore.alias.0.matches(alias))
        };
        if self.0.ignore.iter().any(ignores) {
            return None;
        }
        diagnostic.severity = match self.0.rules.iter().find(|(rule, _)| rule.0 == diagnostic.rule) {
            Some((_, Level::Off)) => return None,
            Some((_, Level::Error)) if !problem.is_unsure => Severity::Error,
            Some((_, Level::Warning)) if !problem.is_unsure => Severity::Warning,
            Some(_) => Severity::Note,
            None => diagnostic.severity,
        };
        Some(problem)
    }
}
