use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Origin;

/// How much a [`Diagnostic`] matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Something could not be read at all, or Umbraco would reject it.
    Error,
    /// Something is missing from the result, or is probably a mistake.
    Warning,
    /// Worth knowing; nothing is wrong.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

/// A message about the input, with its position.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagnostic {
    /// A stable kebab-case name for this kind of message.
    pub rule: String,
    /// How much it matters.
    pub severity: Severity,
    /// The cause and, where there is one, the remedy.
    pub message: String,
    /// The input's extension at fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub alias: Option<String>,
    /// A relative path with forward slashes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub file: Option<String>,
    /// Counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub line: Option<u32>,
    /// Counted from 1, in characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub column: Option<u32>,
}

#[doc(hidden)]
impl Diagnostic {
    pub fn new(severity: Severity, rule: &str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { rule: rule.to_owned(), severity, message, alias: None, file: None, line: None, column: None }
    }

    #[must_use]
    pub fn at(self, origin: &Origin) -> Self {
        Self { file: origin.file.as_deref().map(str::to_owned), line: origin.line, column: origin.column, ..self }
    }

    #[must_use]
    pub fn about(self, alias: &str) -> Self {
        Self { alias: Some(alias.to_owned()), ..self }
    }
}
