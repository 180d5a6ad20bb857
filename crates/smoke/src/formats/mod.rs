//! A report as text. Each format keeps a site's words as plain text, whatever they hold.

mod github;
mod html;
mod junit;
mod text;

pub use github::github;
pub use html::html;
pub use junit::junit;
pub use text::text;

use crate::report::SmokeProblem;

/// One line, with nothing in it that could act on a terminal or be illegal in XML.
fn printable(text: &str) -> String {
    backoffice_navigator::formats::text(text).trim_end().replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// All that is known of a problem beside its kind, culprit and message.
fn details(problem: &SmokeProblem) -> impl Iterator<Item = (&'static str, String)> {
    let facts = [
        ("package", problem.package.as_ref().filter(|_| problem.alias.is_some())),
        ("page", problem.href.as_ref()),
        ("user", Some(&problem.user)),
        ("source", problem.source.as_ref()),
    ];
    let facts = facts.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let effects = problem.effects.iter().map(|effect| ("also", effect));
    facts
        .chain(effects)
        .chain(problem.reason.iter().map(|reason| ("reason", reason)))
        .map(|(name, value)| (name, printable(value)))
}

fn lines(problem: &SmokeProblem) -> Vec<String> {
    let details = details(problem).map(|(name, value)| format!("{name}: {value}"));
    [printable(&problem.message)].into_iter().chain(details).collect()
}
