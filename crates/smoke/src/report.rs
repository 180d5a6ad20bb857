//! What a run found.

use std::collections::BTreeMap;
use std::fmt;

use navigator::wire;
use serde::Serialize;

wire! { both
    /// What sort of problem it is.
    #[derive(Copy, Eq, Hash)]
    pub enum SmokeKind {
        /// An error or a rejection that nothing caught.
        #[serde(rename = "uncaught-error")]
        Uncaught,
        #[serde(rename = "console-error")]
        Console,
        #[serde(rename = "failed-request")]
        Request,
        /// A script could not be fetched, linked or run, or lacks the export that its manifest needs.
        #[serde(rename = "failed-script")]
        Script,
        #[serde(rename = "error-toast")]
        Toast,
        #[serde(rename = "blank-view")]
        Blank,
        #[serde(rename = "not-found")]
        NotFound,
        #[serde(rename = "endless-loading")]
        Loading,
        #[serde(rename = "raw-key")]
        RawKey,
        /// A bundle or an entry point.
        #[serde(rename = "failed-start")]
        Start,
        #[serde(rename = "blocked-write")]
        Write,
        /// The package's source or catalog has it for this user, and the site does not.
        Missing,
        #[serde(rename = "nothing-visited")]
        NothingVisited,
    }
}

impl fmt::Display for SmokeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
}

wire! { out
    /// One page that was opened.
    pub struct SmokeVisit {
        /// The landmark, workspace or view that it was opened for.
        pub alias: String,
        pub r#type: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub package: Option<String>,
        pub href: String,
        pub user: String,
        /// The step, for its screenshot.
        #[serde(skip)]
        pub number: usize,
    }

    /// One fault, for one user.
    pub struct SmokeProblem {
        pub kind: SmokeKind,
        pub message: String,
        /// The extension at fault.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub alias: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub package: Option<String>,
        /// Where it first showed.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub href: Option<String>,
        pub user: String,
        /// The innermost place in the package's code: a path, a line and a column.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub source: Option<String>,
        /// What else the same fault caused.
        pub effects: Vec<String>,
        /// Why it is known or accepted.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub reason: Option<String>,
        /// The step, for its screenshot.
        #[serde(skip)]
        pub number: Option<usize>,
    }

    /// A package's landmark or workspace that the run did not open.
    pub struct SmokeSkip {
        pub alias: String,
        pub user: String,
        pub reason: String,
    }
}

/// What a smoke run found. It is clean if it has no `problems`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SmokeReport {
    /// The site's version of Umbraco.
    pub(crate) umbraco: String,
    pub(crate) users: Vec<String>,
    pub(crate) visits: Vec<SmokeVisit>,
    pub(crate) problems: Vec<SmokeProblem>,
    /// What a clean Umbraco does too.
    pub(crate) known: Vec<SmokeProblem>,
    /// What the settings accept.
    pub(crate) accepted: Vec<SmokeProblem>,
    pub(crate) skipped: Vec<SmokeSkip>,
    /// JPEGs in base64, by step.
    #[serde(skip)]
    pub(crate) screenshots: BTreeMap<usize, String>,
}

impl SmokeProblem {
    pub fn new(kind: SmokeKind, message: impl Into<String>, user: &str) -> Self {
        Self {
            kind,
            message: message.into(),
            alias: None,
            package: None,
            href: None,
            user: user.to_owned(),
            source: None,
            effects: Vec::new(),
            reason: None,
            number: None,
        }
    }

    pub fn add_effect(&mut self, effect: &str) {
        if self.message != effect && !self.effects.iter().any(|known| known == effect) {
            self.effects.push(effect.to_owned());
        }
    }

    /// The alias, or else the package.
    pub fn culprit(&self) -> &str {
        self.alias.as_deref().or(self.package.as_deref()).unwrap_or("the backoffice")
    }
}

impl SmokeReport {
    /// Whether there is nothing to mend.
    pub fn is_clean(&self) -> bool {
        self.problems.is_empty()
    }

    pub(crate) fn summary(&self) -> String {
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let found = if self.is_clean() { "No problems".to_owned() } else { count(self.problems.len(), "problem") };
        format!(
            "{found} in {} as {}, on Umbraco {}",
            count(self.visits.len(), "visit"),
            self.users.join(" and "),
            self.umbraco
        )
    }
}
