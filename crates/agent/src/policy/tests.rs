use serde_json::{Value, json};

use super::Effect::{Allow, Ask, Confirm, Deny};
use super::*;

fn policy(json: Value) -> Policy {
    serde_json::from_value(json).unwrap()
}

const TRASH: Subject<'static> = Subject {
    tool: "umbraco_run_entity_action",
    action: Some("Umb.EntityAction.Document.RecycleBin.Trash"),
    entity_type: [Some("document"), None],
    section: [Some("Umb.Section.Content"), Some("content")],
    risk: Risk::Restorable,
    acts_at_once: true,
};

#[test]
fn presets_go_by_risk() {
    let effects = |preset, acts_at_once| {
        let policy = policy(json!({ "preset": preset }));
        Risk::ALL.map(|risk| policy.decide(&Subject { risk, acts_at_once, ..TRASH }).effect)
    };
    assert_eq!(effects("default", true), [Allow, Allow, Allow, Allow, Confirm, Ask, Confirm]);
    assert_eq!(effects("default", false), [Allow, Allow, Allow, Allow, Confirm, Ask, Allow]);
    assert_eq!(effects("read-only", true), [Allow, Deny, Deny, Deny, Deny, Deny, Deny]);
}

#[test]
fn a_rule_needs_all_of_its_fields_to_match() {
    let matches = |mut rule: Value, subject| {
        rule["effect"] = "deny".into();
        policy(json!({ "rules": [rule] })).decide(&subject).effect == Deny
    };
    assert!(matches(json!({}), TRASH));
    assert!(matches(json!({ "tool": "umbraco_run_*", "action": "*.trash", "entityType": "documen?" }), TRASH));
    assert!(matches(json!({ "section": "content", "risk": "restorable" }), TRASH));
    assert!(!matches(json!({ "action": "*.Trash", "entityType": "media" }), TRASH));
    assert!(!matches(json!({ "action": "Trash" }), TRASH));
    assert!(!matches(json!({ "action": "*" }), Subject { action: None, ..TRASH }));
}

#[test]
fn the_first_match_wins() {
    let rules = json!([{ "entityType": "media", "effect": "deny" }, { "effect": "ask" }, { "effect": "deny" }]);
    assert_eq!(policy(json!({ "rules": rules })).decide(&TRASH), Decision { effect: Ask, rule: Some(1) });
}

#[test]
fn a_tool_is_unlisted_only_if_no_call_of_it_can_pass() {
    let denies = |json, risk| policy(json).denies_outright("tool", risk);
    assert!(denies(json!({ "rules": [{ "tool": "t*", "effect": "deny" }] }), None));
    assert!(denies(json!({ "rules": [{ "section": "x", "effect": "deny" }, { "effect": "deny" }] }), None));
    assert!(!denies(json!({ "rules": [{ "action": "x", "effect": "allow" }, { "effect": "deny" }] }), None));
    assert!(!denies(json!({ "rules": [{ "risk": "write", "effect": "deny" }] }), None));
    assert!(denies(json!({ "rules": [{ "risk": "write", "effect": "deny" }] }), Some(Risk::Write)));
    assert!(denies(json!({ "preset": "read-only" }), Some(Risk::Unknown)));
    assert!(!denies(json!({ "preset": "read-only" }), Some(Risk::Read)));
}

#[test]
fn the_engine_reads_every_value_that_the_schema_allows() {
    let schema = enable_schema();
    let entry = &schema["items"]["properties"];
    for preset in entry["preset"]["enum"].as_array().unwrap() {
        policy(json!({ "preset": preset }));
    }
    for (key, field) in entry["rules"]["items"]["properties"].as_object().unwrap() {
        for value in field["enum"].as_array().cloned().unwrap_or(vec!["x".into()]) {
            let mut rule = json!({ "effect": "deny" });
            rule[key] = value;
            assert_eq!(policy(json!({ "rules": [rule] })).rules().len(), 1);
        }
    }
}

#[test]
fn a_config_gives_one_policy_for_each_entry_or_the_cause() {
    let read = |text| read_config(text).map_err(|error| error.to_string());
    let saved = "\u{feff}{\r\n\"enable\": [{ \"origins\": [], \"preset\": \"read-only\" }, {}]\r\n}";
    assert_eq!(read(saved), Ok(vec![policy(json!({ "preset": "read-only" })), Policy::default()]));
    assert_eq!(read("{}"), Ok(Vec::new()));
    let misspelt = r#"{ "enable": [{ "rules": [{ "actoin": "x", "effect": "allow" }] }] }"#;
    assert!(read(misspelt).unwrap_err().contains("unknown field `actoin`"));
}
