use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The package name of everything that Umbraco itself registers.
pub const CORE_PACKAGE: &str = "@umbraco-cms/backoffice";

/// Where something was declared.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Origin {
    /// The name of the package.
    pub package: Arc<str>,
    /// A relative path with forward slashes, so that output is the same on any machine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub file: Option<Arc<str>>,
    /// Counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub line: Option<u32>,
    /// Counted from 1, in characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub column: Option<u32>,
}

impl Origin {
    /// A package, with no known position in it.
    pub fn package(name: &str) -> Self {
        Self { package: name.into(), ..Self::default() }
    }

    /// Whether Umbraco itself declared it.
    pub fn is_core(&self) -> bool {
        &*self.package == CORE_PACKAGE
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{} ({file}:{line})", self.package),
            (Some(file), None) if *file != self.package => write!(f, "{} ({file})", self.package),
            _ => f.write_str(&self.package),
        }
    }
}
