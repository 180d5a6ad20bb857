//! The JSON Schema of `backoffice-navigator.json`.

use serde_json::{Map, Value, json};

use crate::summaries::summaries;

fn smoke() -> Value {
    let pattern = |what: &str| json!({ "type": "string", "description": format!("{what} `*` and `?` are wildcards.") });
    let acceptance = json!({
        "type": "object",
        "properties": {
            "kind": { "type": "string", "description": "The kind of problem, as the report names it." },
            "alias": pattern("The alias at fault."),
            "package": pattern("The package at fault."),
            "href": pattern("The page."),
            "user": pattern("The user's login."),
            "message": pattern("A part of the message."),
            "reason": { "type": "string", "minLength": 1, "description": "Why it is accepted. The report shows it." },
        },
        "required": ["reason"],
        "additionalProperties": false,
    });
    json!({
        "type": "object",
        "description": "The settings of `backoffice-nav smoke`.",
        "properties": { "accept": { "type": "array", "description": "Problems that fail no run.", "items": acceptance } },
        "additionalProperties": false,
    })
}

/// The JSON Schema of the whole file: the settings of `check` and `smoke`, and the browser host's `enable`.
pub fn config_schema(enable: &Value) -> Value {
    let level = |summary| json!({ "description": summary, "enum": ["error", "warning", "note", "off"] });
    let levels: Map<String, Value> = summaries().map(|(name, summary)| (name.to_owned(), level(summary))).collect();
    let ignore = json!({
        "type": "object",
        "properties": {
            "alias": { "type": "string", "description": "The alias at fault. `*` and `?` are wildcards." },
            "rule": { "enum": levels.keys().collect::<Vec<_>>(), "description": "Every rule, if left out." },
            "reason": { "type": "string", "description": "For whoever reads this file." },
        },
        "required": ["alias"],
        "additionalProperties": false,
    });
    let check = json!({
        "type": "object",
        "description": "The settings of `backoffice-nav check`.",
        "properties": {
            "rules": {
                "type": "object",
                "description": "Another level for a rule.",
                "properties": levels,
                "additionalProperties": false,
            },
            "ignore": { "type": "array", "description": "Findings to leave out.", "items": ignore },
        },
        "additionalProperties": false,
    });
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "backoffice-navigator.json",
        "type": "object",
        "properties": { "$schema": { "type": "string" }, "check": check, "smoke": smoke(), "enable": enable },
        "additionalProperties": false,
    })
}
