//! Finds the mistakes in a package that the backoffice passes over in silence.
//!
//! Internal to `backoffice-navigator`, which is the only stable API. This crate touches no file, clock or network.

mod clash;
mod copilot_tools;
mod fields;
mod later;
mod limits;
mod loading;
mod menus;
mod names;
mod problem;
mod rule;
mod rules;
mod schema;
mod settings;
mod site;
mod summaries;
mod terms;
mod tool_faults;
mod types;
mod usage;

pub use later::soften;
pub use loading::LOADING_RULES;
pub use problem::Problem;
pub use rule::Rule;
pub use rules::{RULES, declared_entity_types};
pub use schema::config_schema;
pub use settings::{CheckSettings, SettingsError};
pub use site::Subject;
pub use summaries::summary_of;
pub use types::standard_types;
pub use usage::{ConditionUsage, KindUsage, NeededField};

use registry::Diagnostic;

/// What the rules find in the subject.
pub fn find(subject: Subject<'_>) -> Vec<Problem> {
    let site = site::Site::new(subject);
    let found = RULES.iter().flat_map(|rule| {
        site.speller.renew();
        (rule.find)(&site).into_iter().map(|problem| problem.under(rule.name, rule.level))
    });
    found.collect()
}

/// What was found and what went wrong in loading, under the settings and in the order of files and lines.
pub fn check(found: Vec<Problem>, loading: &[Diagnostic], settings: &CheckSettings) -> Vec<Problem> {
    // The rules say again, and more fully, what the loader says under their names.
    let loading = loading.iter().filter(|diagnostic| RULES.iter().all(|rule| rule.name != diagnostic.rule));
    settle(loading.map(loading::problem).chain(found), settings)
}

/// What is wrong with inputs of which none could be loaded.
pub fn check_unloaded(loading: &[Diagnostic], settings: &CheckSettings) -> Vec<Problem> {
    settle(loading.iter().map(loading::problem), settings)
}

fn settle(problems: impl Iterator<Item = Problem>, settings: &CheckSettings) -> Vec<Problem> {
    let mut problems: Vec<Problem> = problems.filter_map(|problem| settings.apply(problem)).collect();
    problems.sort_by(|a, b| a.position().cmp(&b.position()));
    problems.dedup();
    problems
}
