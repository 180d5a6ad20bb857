use backoffice_navigator::{CheckReport, CheckSettings, Umbraco, formats};

use crate::support::{are, assert_finds, built, check, lines, loader};

const FAULTY: &str =
    "action('A', { kind: undefined }),\naction('B', { kind: undefined }),\naction('C', { weight: 'top' })";

fn check_with(source: &str, settings: &str) -> CheckReport {
    built(source).check(&format!(r#"{{ "check": {settings} }}"#).parse().unwrap()).unwrap()
}

#[test]
fn a_rule_takes_another_level() {
    let report = check_with(FAULTY, r#"{ "rules": { "nothing-to-render": "note", "wrong-field-type": "error" } }"#);
    assert_finds(&report, &["note[nothing-to-render]", "note[nothing-to-render]", "error[wrong-field-type]"]);
    let report = check_with(FAULTY, r#"{ "rules": { "nothing-to-render": "off" } }"#);
    assert_finds(&report, &["warning[wrong-field-type]"]);
    assert!(!report.has_errors());
}

#[test]
fn no_level_raises_what_may_be_untrue() {
    let settings = r#"{ "rules": { "broken-link": "error", "runtime-registration": "error" } }"#;
    let report = check_with("...window.more, item('A', { menus: ['Acme.Menu'] })", settings);
    assert_finds(&report, &["error[runtime-registration]", "note[broken-link]"]);
}

#[test]
fn an_alias_is_ignored_for_one_rule_or_all() {
    let report = check_with(FAULTY, r#"{ "ignore": [{ "alias": "Acme.A", "reason": "Its element comes later." }] }"#);
    assert_finds(&report, &["error[nothing-to-render] Acme.B", "warning[wrong-field-type] Acme.C"]);
    let report = check_with(FAULTY, r#"{ "ignore": [{ "alias": "Acme.*", "rule": "nothing-to-render" }] }"#);
    assert_finds(&report, &["warning[wrong-field-type] Acme.C"]);
}

#[test]
fn a_faulty_file_is_refused_with_the_cause() {
    for (json, cause) in [
        (r#"{ "chek": {} }"#, "unknown field `chek`"),
        (r#"{ "check": { "rule": {} } }"#, "check.rule: unknown field `rule`, expected `rules` or `ignore`"),
        (r#"{ "check": { "rules": { "broken-links": "off" } } }"#, "did you mean `broken-link`?"),
        (r#"{ "check": { "rules": { "broken-link": "warn" } } }"#, "check.rules.broken-link: unknown variant `warn`"),
        (r#"{ "check": { "ignore": ["Acme.A"] } }"#, "an object with an `alias`"),
        (r#"{ "check": { "ignore": [{ "rule": "broken-link" }] } }"#, "missing field `alias`"),
        (r#"{ "check": {}, }"#, "invalid JSON: trailing comma at line 1"),
        ("", "invalid JSON"),
    ] {
        let error = json.parse::<CheckSettings>().unwrap_err().to_string();
        assert!(error.contains(cause), "{json}: {error}");
    }
}

#[test]
fn the_nearest_file_applies_however_it_was_saved() {
    let off = r#"{ "$schema": "s.json", "enable": [], "check": { "rules": { "broken-link": "off" } } }"#;
    let saved = format!("\u{feff}{}\r\n", off.replace(", ", ",\r\n"));
    let files = [("backoffice-navigator.json", "{"), ("a/backoffice-navigator.json", &saved), ("a/b/acme.ts", "")];
    assert_eq!(loader(&files).input("a/b/acme.ts").check_settings(), off.parse());
    assert_ne!(off.parse(), Ok(CheckSettings::default()));
    let error = loader(&files).check_settings().unwrap_err().to_string();
    assert!(error.starts_with("backoffice-navigator.json: invalid JSON"), "{error}");
}

#[test]
fn reports_on_two_versions_say_what_holds_on_one_alone() {
    let source = "action('A', { conditions: [when('InModal')] }),\nsection('B', { meta: { pathname: 'library' } }),\n\
                  view('C', { meta: { pathname: 'info' } })";
    let report = CheckReport::merge([17, 18].map(|major| check(built(source).umbraco(Umbraco::Major(major)))));
    let patterns = [
        "error[unknown-condition] Acme.A: on Umbraco 17.1.0: ",
        "error[pathname-clash] Acme.B: on Umbraco 18.3.2: ",
        "error[pathname-clash] Acme.C: `",
    ];
    let mut found = lines(&report);
    found.sort_by_key(|line| line.split_once(' ').unwrap().1.to_owned());
    assert!(are(&found, &patterns), "{found:#?}");
    let text = formats::text(&report);
    assert_eq!(text.lines().rev().take(2).filter(|verdict| verdict.ends_with(": 2 errors")).count(), 2, "{text}");
}
