use registry::Severity;

use crate::site::Site;
use crate::{LOADING_RULES, Problem, RULES};

/// One kind of mistake, with its documentation.
#[derive(Debug)]
pub struct Rule {
    /// Its file is named after it.
    pub name: &'static str,
    /// The gravest level that it reports at, unless the settings say otherwise.
    pub level: Severity,
    /// One sentence.
    pub summary: &'static str,
    /// What Umbraco does, and what is left unreported. Markdown.
    pub explanation: &'static str,
    /// Manifests, a script or a package file, as a diff from the mistake to its correction. A test checks both sides.
    pub example: &'static str,
    pub(crate) find: fn(&Site<'_>) -> Vec<Problem>,
}

/// The name and summary of every rule, those of loading included.
pub(crate) fn summaries() -> impl Iterator<Item = (&'static str, &'static str)> {
    RULES.iter().map(|rule| (rule.name, rule.summary)).chain(LOADING_RULES.iter().map(|rule| (rule.name, rule.summary)))
}

/// What the rule with this name reports, in one sentence.
pub fn summary_of(name: &str) -> Option<&'static str> {
    summaries().find(|(other, _)| *other == name).map(|(_, summary)| summary)
}
