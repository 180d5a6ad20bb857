use super::{lines, printable};
use crate::SmokeReport;
use crate::report::SmokeProblem;

fn in_full(problem: &SmokeProblem) -> String {
    format!("{}: {}\n  {}\n\n", problem.kind, printable(problem.culprit()), lines(problem).join("\n  "))
}

fn list(heading: &str, mut rows: Vec<String>) -> String {
    // Users often share a row.
    rows.sort();
    rows.dedup();
    let rows: String = rows.iter().map(|row| format!("  {}\n", printable(row))).collect();
    if rows.is_empty() { rows } else { format!("{heading}\n{rows}\n") }
}

/// For people. The problems come last but for the summary, where a log shows them.
pub fn text(report: &SmokeReport) -> String {
    let brief = |x: &SmokeProblem| format!("{}: {}. {}", x.kind, x.culprit(), x.reason.as_deref().unwrap_or_default());
    [
        list("Umbraco's own", report.known.iter().map(brief).collect()),
        list("Accepted", report.accepted.iter().map(brief).collect()),
        list("Not opened", report.skipped.iter().map(|x| format!("{} as {}: {}", x.alias, x.user, x.reason)).collect()),
        report.problems.iter().map(in_full).collect(),
        printable(&report.summary()) + "\n",
    ]
    .concat()
}
