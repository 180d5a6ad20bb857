use maud::{Markup, html};

use super::{lines, printable};
use crate::SmokeReport;
use crate::report::SmokeProblem;

fn name_of(problem: &SmokeProblem) -> String {
    printable(&format!("{}: {}", problem.culprit(), problem.kind))
}

fn suite(report: &SmokeReport, user: &str) -> Markup {
    let is_theirs = |problem: &&SmokeProblem| problem.user == user || !report.users.contains(&problem.user);
    let problems: Vec<_> = report.problems.iter().filter(is_theirs).collect();
    let excused: Vec<_> = report.known.iter().chain(&report.accepted).filter(is_theirs).collect();
    let is_sound = |number| problems.iter().all(|problem| problem.number != Some(number));
    let visits: Vec<_> = report.visits.iter().filter(|visit| visit.user == user && is_sound(visit.number)).collect();
    let (user, tests) = (printable(user), problems.len() + excused.len() + visits.len());
    html! {
        testsuite name=(user) tests=(tests) failures=(problems.len()) errors="0" skipped=(excused.len()) {
            @for problem in problems {
                testcase classname=(user) name=(name_of(problem)) {
                    failure type=(problem.kind) message=(printable(&problem.message)) { (lines(problem).join("\n")) }
                }
            }
            @for problem in excused {
                testcase classname=(user) name=(name_of(problem)) {
                    skipped message=(printable(problem.reason.as_deref().unwrap_or_default())) {}
                }
            }
            @for visit in visits {
                testcase classname=(user) name=(printable(&format!("{} at {}", visit.alias, visit.href))) {}
            }
        }
    }
}

/// A suite for each user. A problem is a failed case, one that is known or accepted a skipped one, and any other visit
/// passes.
pub fn junit(report: &SmokeReport) -> String {
    let suites = html! { testsuites name="smoke" { @for user in &report.users { (suite(report, user)) } } };
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", suites.into_string())
}
