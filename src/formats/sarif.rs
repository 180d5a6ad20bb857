//! SARIF 2.1.0, which code scanning tools read.

use check::{Problem, RULES, summary_of};
use indexmap::IndexSet;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::CheckReport;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// A SARIF 2.1.0 log with one run. Its paths are relative to the current folder.
pub fn sarif(report: &CheckReport) -> String {
    let rules: IndexSet<&str> = report.diagnostics().map(|diagnostic| diagnostic.rule.as_str()).collect();
    // GitHub refuses a whole log for one result without a file.
    let first_file = || report.diagnostics().find_map(|diagnostic| diagnostic.file.as_deref());
    let main_file = report.main_file.as_deref().or_else(first_file).unwrap_or(".");
    super::json(&json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "backoffice-nav",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.iter().map(|name| rule(name)).collect::<Value>(),
            } },
            "columnKind": "unicodeCodePoints",
            "results": report.problems.iter().map(|problem| result(problem, &rules, main_file)).collect::<Value>(),
        }],
    }))
}

fn rule(name: &str) -> Value {
    let mut descriptor = json!({ "id": name, "shortDescription": { "text": summary_of(name).unwrap_or(name) } });
    if let Some(rule) = RULES.iter().find(|rule| rule.name == name) {
        let markdown = format!("{}\n\n```diff\n{}\n```", rule.explanation, rule.example);
        descriptor["help"] = json!({ "text": rule.explanation, "markdown": markdown });
        descriptor["defaultConfiguration"] = json!({ "level": rule.level });
    }
    descriptor
}

fn result(problem: &Problem, rules: &IndexSet<&str>, main_file: &str) -> Value {
    let diagnostic = &problem.diagnostic;
    let mut place = location(diagnostic.file.as_deref().unwrap_or(main_file), diagnostic.line, diagnostic.column);
    if let Some(alias) = &diagnostic.alias {
        place["logicalLocations"] = json!([{ "name": alias, "kind": "object" }]);
    }
    let mut result = json!({
        "ruleId": diagnostic.rule,
        "ruleIndex": rules.get_index_of(diagnostic.rule.as_str()),
        "level": diagnostic.severity,
        "message": message(&diagnostic.message),
        "locations": [place],
    });
    // Core's files are not in the repository that is being scanned.
    if let Some((origin, label)) = problem.related.as_ref().filter(|(origin, _)| !origin.is_core())
        && let Some(file) = &origin.file
    {
        let mut related = location(file, origin.line, origin.column);
        related["message"] = message(label);
        result["relatedLocations"] = json!([related]);
    }
    result
}

fn location(file: &str, line: Option<u32>, column: Option<u32>) -> Value {
    let mut physical = json!({ "artifactLocation": { "uri": utf8_percent_encode(file, NOT_IN_A_PATH).to_string() } });
    if let Some(line) = line {
        physical["region"] = json!({ "startLine": line.max(1), "startColumn": column.unwrap_or(1).max(1) });
    }
    json!({ "physicalLocation": physical })
}

/// In a message, square brackets make a link and braces a placeholder.
fn message(text: &str) -> Value {
    let escaped = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": escaped.replace('{', "{{").replace('}', "}}") })
}
