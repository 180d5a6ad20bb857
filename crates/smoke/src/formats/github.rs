use super::{lines, printable};
use crate::SmokeReport;

/// GitHub Actions' workflow commands: an error for each problem, and the summary as a notice.
pub fn github(report: &SmokeReport) -> String {
    let escape = |line: &str| line.replace('%', "%25");
    let errors = report.problems.iter().map(|problem| {
        let title = escape(&printable(&format!("{} in {}", problem.kind, problem.culprit())));
        let body: Vec<String> = lines(problem).iter().map(|line| escape(line)).collect();
        format!("::error title={}::{}\n", title.replace(':', "%3A").replace(',', "%2C"), body.join("%0A"))
    });
    errors.chain([format!("::notice title=smoke::{}\n", escape(&printable(&report.summary())))]).collect()
}
