use backoffice_navigator::{CheckReport, formats};
use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{check, loader};

fn duplicate() -> CheckReport {
    let source = "import type { Manifest } from './types.js';

export const manifests: Manifest[] = [
  { type: 'menu', alias: 'Acme.Menu', name: 'Orders' },
  { type: 'menu', alias: 'Acme.Menu', name: 'Returns' },
];";
    check(loader(&[("src/menus.ts", source)]).input("src/menus.ts"))
}

#[test]
fn text_shows_both_lines_of_source_and_the_remedy() {
    expect![[r#"
        error[duplicate-alias]: `Acme.Menu` is declared twice: the menu "Orders" in menus (src/menus.ts:4) is kept, and the menu "Returns" in menus (src/menus.ts:5) is dropped
         --> src/menus.ts:5:19
          |
        5 |   { type: 'menu', alias: 'Acme.Menu', name: 'Returns' },
          |                   ^^^^^^^^^^^^^^^^^^
          |
        note: this one is kept
         --> src/menus.ts:4:19
          |
        4 |   { type: 'menu', alias: 'Acme.Menu', name: 'Orders' },
          |                   ------------------
        help: give one of them another alias

        menus on Umbraco 18.3.2 (built in): 1 error
    "#]].assert_eq(&formats::text(&duplicate()));
}

#[test]
fn github_annotates_the_line() {
    expect![[r#"
        ::error file=src/menus.ts,line=5,col=19,title=duplicate-alias::`Acme.Menu` is declared twice: the menu "Orders" in menus (src/menus.ts:4) is kept, and the menu "Returns" in menus (src/menus.ts:5) is dropped; give one of them another alias
    "#]].assert_eq(&formats::github(&duplicate()));
}

#[test]
fn sarif_gives_both_places() {
    let log: Value = serde_json::from_str(&formats::sarif(&duplicate())).unwrap();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"], "duplicate-alias");
    for (list, line) in [("locations", 5), ("relatedLocations", 4)] {
        let region = json!({ "startLine": line, "startColumn": 19 });
        let place = json!({ "artifactLocation": { "uri": "src/menus.ts" }, "region": region });
        assert_eq!(result[list][0]["physicalLocation"], place);
    }
}

const HOSTILE: &str = "<b>[x](y){0}100%\n::error::z\r\u{1b}[31m\u{9b}2J\u{202e}";

/// The text is in the alias, the package's name, the file's name and the line of source.
fn hostile() -> CheckReport {
    let menu = |name| json!({ "type": "menu", "alias": HOSTILE, "name": name });
    let package = json!({ "name": HOSTILE, "extensions": [menu("A"), menu("B")] }).to_string();
    check(loader(&[("a,b #\u{1b}\n/umbraco-package.json", &package)]).input("."))
}

fn has_controls(text: &str) -> bool {
    text.contains(['\r', '\u{1b}', '\u{9b}', '\u{202e}'])
}

#[test]
fn text_writes_out_line_breaks_and_escapes() {
    let text = formats::text(&hostile());
    assert!(text.contains("<b>[x](y){0}100%") && !has_controls(&text), "{text:?}");
    assert!(!text.lines().any(|line| line.trim_start().starts_with("::error")), "{text}");
    let colored = formats::colored_text(&hostile());
    assert!(colored.contains('\u{1b}') && !colored.contains("\u{1b}[31m\u{9b}") && !colored.contains('\u{9b}'));
}

#[test]
fn github_keeps_a_finding_to_one_command() {
    let text = formats::github(&hostile());
    assert!(text.lines().count() == 1 && text.contains("100%25") && !has_controls(&text), "{text:?}");
    assert!(text.starts_with("::error file=a%2Cb #"), "{text}");
}

#[test]
fn json_and_sarif_keep_the_text_and_make_no_link_of_it() {
    let json: Value = serde_json::from_str(&formats::json(&hostile())).unwrap();
    assert_eq!(json["diagnostics"][0]["alias"], HOSTILE);
    let log: Value = serde_json::from_str(&formats::sarif(&hostile())).unwrap();
    let result = &log["runs"][0]["results"][0];
    assert!(result["message"]["text"].as_str().unwrap().contains(r"<b>\[x\](y){{0}}100%"), "{result}");
    let uri = &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
    assert_eq!(uri, "a%2Cb%20%23%1B%0A/umbraco-package.json");
}

#[test]
fn a_minified_line_is_cut_around_the_fault() {
    let padding = "é".repeat(5_000);
    let source = format!("const a='{padding}',m=[{{type:'headerapp',alias:'A'}}],b='{padding}';export{{m}}");
    let text = formats::text(&check(loader(&[("acme.js", &source)]).input("acme.js")));
    assert!(text.contains("acme.js:1:5016") && text.contains("type:'headerapp'") && text.len() < 1_500, "{text}");
}

#[test]
fn every_sarif_result_has_a_file() {
    let package = r#"{ "name": "Acme", "extensions": [] }"#;
    let report = check(loader(&[("Acme/umbraco-package.json", package)]).input(".").umbraco("17.4".parse().unwrap()));
    assert_eq!(report.diagnostics().map(|x| x.file.clone()).collect::<Vec<_>>(), [None]);
    let log: Value = serde_json::from_str(&formats::sarif(&report)).unwrap();
    let place = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "Acme/umbraco-package.json");
}

#[test]
fn the_last_line_counts_many_packages() {
    let file =
        |x| (format!("{x}/umbraco-package.json"), format!(r#"{{ "name": "Acme.Package{x}", "extensions": [] }}"#));
    let files: Vec<_> = (0..30).map(file).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let text = formats::text(&check(loader(&files).input(".")));
    assert_eq!(text, "30 packages on Umbraco 18.3.2 (built in): no findings\n");
}
