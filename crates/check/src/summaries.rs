use crate::{LOADING_RULES, RULES};

/// The name and summary of every rule, those of loading included.
pub(crate) fn summaries() -> impl Iterator<Item = (&'static str, &'static str)> {
    RULES.iter().map(|rule| (rule.name, rule.summary)).chain(LOADING_RULES.iter().map(|rule| (rule.name, rule.summary)))
}

/// What the rule with this name reports, in one sentence.
pub fn summary_of(name: &str) -> Option<&'static str> {
    summaries().find(|(other, _)| *other == name).map(|(_, summary)| summary)
}
