use serde_json::{Value, json};

use crate::support::{folder_with, run, run_in};

fn package(extension: Value) -> String {
    json!({ "name": "Acme", "extensions": [extension] }).to_string()
}

fn header_app(condition: &str) -> String {
    package(json!({ "type": "headerApp", "alias": "A", "elementName": "a-b", "conditions": [{ "alias": condition }] }))
}

#[test]
fn the_status_is_1_for_an_error_and_2_for_what_cannot_be_checked() {
    let folder = folder_with(&[
        ("error/umbraco-package.json", &header_app("Umb.Condition.None")),
        ("warning/umbraco-package.json", &package(json!({ "type": "headerapp", "alias": "A" }))),
        ("broken/umbraco-package.json", "{,}"),
        ("lenient/umbraco-package.json", &header_app("Umb.Condition.None")),
        ("lenient/backoffice-navigator.json", "\u{feff}{ \"check\": { \"ignore\": [{ \"alias\": \"A\" }] } }"),
        ("misspelt.json", r#"{ "check": { "ignores": [] } }"#),
    ]);
    for (arguments, status, stdout, stderr) in [
        ("EXAMPLE", 0, "no findings", ""),
        ("error", 1, "1 error", ""),
        ("error --format github", 1, "::error file=error/umbraco-package.json,line=1,", ""),
        ("warning", 0, "1 warning", ""),
        ("warning --deny-warnings", 1, "1 warning", ""),
        ("broken", 1, "error[invalid-json]", ""),
        ("lenient", 0, "no findings", ""),
        ("error --config lenient/backoffice-navigator.json", 0, "no findings", ""),
        ("error --config misspelt.json", 2, "", "misspelt.json: check.ignores: unknown field"),
        ("error --config nowhere.json", 2, "", "cannot read nowhere.json"),
        ("nowhere", 2, "", "nowhere"),
    ] {
        let run = run_in(&folder, &format!("check {arguments}"));
        let fits = |text: &str, part: &str| text.contains(part) && text.is_empty() == part.is_empty();
        assert!(run.status == status && fits(&run.stdout, stdout) && fits(&run.stderr, stderr), "{arguments}: {run:?}");
    }
}

#[test]
fn each_version_gets_its_own_verdict() {
    let folder = folder_with(&[("umbraco-package.json", &header_app("Umb.Condition.Server.IsProductionMode"))]);
    let both = run_in(&folder, "check . --umbraco 17 --umbraco 18 --format json");
    let targets = json!([
        { "umbraco": "17.1.0", "errors": 1, "warnings": 0, "notes": 0 },
        { "umbraco": "18.3.2", "errors": 0, "warnings": 0, "notes": 0 },
    ]);
    assert_eq!((both.status, &serde_json::from_str::<Value>(&both.stdout).unwrap()["targets"]), (1, &targets));
    assert_eq!(run("check EXAMPLE --umbraco 17 --umbraco 18 --format json").json()["diagnostics"], json!([]));
}

#[test]
fn a_report_is_written_in_the_format_of_its_extension_even_with_errors() {
    let folder = folder_with(&[("umbraco-package.json", &header_app("Umb.Condition.None"))]);
    assert_eq!(run_in(&folder, "check . --out found.sarif").status, 1);
    let log: Value = serde_json::from_slice(&std::fs::read(folder.path().join("found.sarif")).unwrap()).unwrap();
    assert_eq!(log["runs"][0]["results"][0]["ruleId"], "unknown-condition");
}
