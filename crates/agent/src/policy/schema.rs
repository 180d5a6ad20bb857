use serde_json::{Value, json};

use navigator::Risk;

/// The JSON Schema of `enable` in `backoffice-navigator.json`.
///
/// The host checks the file against it before it fetches the engine, since it must fetch none when it is off.
pub fn enable_schema() -> Value {
    let text = |description: &str| json!({ "type": "string", "description": description });
    let texts =
        |description: &str| json!({ "type": "array", "items": { "type": "string" }, "description": description });
    let rule = json!({
        "type": "object",
        "properties": {
            "tool": text("A pattern for the tool's name."),
            "action": text("A pattern for the alias of the action, create option or button."),
            "entityType": text("A pattern for the entity type."),
            "section": text("A pattern for the section's alias or pathname."),
            "risk": { "enum": Risk::ALL },
            "effect": { "enum": ["allow", "confirm", "ask", "deny"] },
        },
        "required": ["effect"],
        "additionalProperties": false,
    });
    json!({
        "type": "array",
        "description": "The first entry that matches the origin and the user applies. With no match, the host is off.",
        "items": {
            "type": "object",
            "properties": {
                "origins": texts("Such as https://staging.example.com. Any origin, if left out."),
                "userGroups": texts("The keys of user groups. Any user, if left out."),
                "webmcp": { "type": "boolean", "description": "With false, only the page API is on." },
                "copilot": { "type": "boolean", "description": "With true, Umbraco.AI's Copilot gets the stable tools." },
                "surface": { "enum": ["stable", "dynamic"] },
                "preset": { "enum": ["default", "read-only"] },
                "rules": { "type": "array", "items": rule, "description": "The first match wins, then the preset." },
                "risks": {
                    "type": "object",
                    "additionalProperties": { "enum": Risk::ALL },
                    "description": "Risks by a pattern for an action's alias or a toolset tool's name.",
                },
            },
            "additionalProperties": false,
        },
    })
}
