//! GitHub Actions' workflow commands, which annotate the lines of a pull request.

use super::text::printable;
use crate::{CheckReport, Diagnostic, Severity};

/// One workflow command for each finding.
pub fn github(report: &CheckReport) -> String {
    report.diagnostics().map(command).collect()
}

fn command(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let number = |number: Option<u32>| number.map(|number| number.to_string());
    let properties = [
        ("file", diagnostic.file.clone()),
        ("line", number(diagnostic.line)),
        ("col", number(diagnostic.column)),
        ("title", Some(diagnostic.rule.clone())),
    ];
    let property = |(key, value): (&str, Option<String>)| {
        Some(format!("{key}={}", escape(&value?).replace(':', "%3A").replace(',', "%2C")))
    };
    let properties: Vec<String> = properties.into_iter().filter_map(property).collect();
    format!("::{level} {}::{}\n", properties.join(","), escape(&diagnostic.message))
}

/// With its line breaks written out, no text can begin a command of its own.
fn escape(text: &str) -> String {
    printable(text).replace('%', "%25")
}
