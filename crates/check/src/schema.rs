//! The JSON Schema of `backoffice-navigator.json`.

use serde_json::{Map, Value, json};

use crate::summaries::summaries;

/// The JSON Schema of the whole file: `check`'s settings, and the browser host's `enable`.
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
        "properties": { "$schema": { "type": "string" }, "check": check, "enable": enable },
        "additionalProperties": false,
    })
}
