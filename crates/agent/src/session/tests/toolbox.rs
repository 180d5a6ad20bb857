use super::*;

fn offer(session: &mut Session, declarations: impl IntoIterator<Item = Value>) -> Value {
    let offer = |declaration| json!({ "toolset": "Toolset", "isOurs": false, "declaration": declaration });
    answer(session, "offer", declarations.into_iter().map(offer).collect())
}

fn request(name: &str, input: Value) -> Value {
    json!({ "name": name, "input": input.to_string() })
}

#[test]
fn the_stable_definitions_are_small_and_suit_every_client() {
    let tools = answer(&mut Session::default(), "stableTools", Value::Null);
    assert!(tools.to_string().len() <= 8000, "{} bytes", tools.to_string().len());
    for tool in tools.as_array().unwrap() {
        let name = tool["name"].as_str().unwrap();
        assert!(navigator::tools::is_portable_name(&format!("mcp__playwright__webmcp_{name}")), "{name}");
        let keys = tool["inputSchema"].as_object().unwrap().keys();
        assert!(keys.into_iter().all(|key| ["type", "properties", "required"].contains(&key.as_str())), "{name}");
    }
}

#[test]
fn input_that_does_not_fit_is_refused_with_the_cause() {
    let session = &mut Session::default();
    for (input, cause) in [
        (json!({}), "`input` needs `treeAlias`."),
        (json!("{}"), "`input` must be an object."),
        (json!({ "treeAlais": "a" }), "`input` has no property `treeAlais`; did you mean `treeAlias`?"),
        (json!({ "treeAlias": "a", "take": 1.5 }), "`input.take` must be of type integer, not number."),
        (json!({ "treeAlias": "a", "skip": -1 }), "`input.skip` must be at least 0."),
        (json!({ "treeAlias": "a", "parent": {} }), "`input.parent` needs `entityType`."),
        (json!({ "treeAlias": "a", "confirm": "true" }), "`input.confirm` must be of type boolean."),
        (json!({ "treeAlias": "a".repeat(256 * 1024) }), "and the limit is 262144."),
    ] {
        let refusal = refusal(session, "admit", request("umbraco_get_tree_items", input));
        assert!(refusal.starts_with("invalid-input") && refusal.ends_with(cause), "{refusal}");
    }
}

#[test]
fn null_stands_for_a_property_left_out_and_any_tool_takes_confirm() {
    let input = json!({ "treeAlias": "a", "take": null, "confirm": true });
    assert_eq!(
        answer(&mut Session::default(), "admit", request("umbraco_get_tree_items", input)),
        json!({ "input": { "treeAlias": "a" }, "confirmed": true, "acts": false })
    );
}

#[test]
fn a_denied_tool_is_neither_listed_nor_suggested_nor_admitted() {
    let session = &mut shop(json!({ "rules": [{ "tool": "*_navigate", "effect": "deny" }] }));
    assert_eq!(offer(session, [json!({ "name": "acme_navigate" })])["tools"], json!([]));
    assert!(!answer(session, "stableTools", Value::Null).to_string().contains("\"umbraco_navigate\""));
    assert!(refusal(session, "admit", request("acme_navigate", json!({}))).starts_with("denied"));
    assert!(!refusal(session, "describe", json!("umbraco_navigat")).contains("`umbraco_navigate`"));
}

#[test]
fn a_tool_that_cannot_be_registered_costs_no_other() {
    let names = [json!("has space"), json!(""), json!("umbraco_navigate"), json!(7), json!("fine"), json!("fine")];
    let offered = offer(&mut Session::default(), names.map(|name| json!({ "name": name })));
    assert_eq!(offered["problems"].as_array().unwrap().len(), 4);
    assert_eq!([&offered["tools"][0]["index"], &offered["tools"][1]], [&json!(4), &Value::Null]);
}

#[test]
fn a_tool_past_a_clients_limit_stays_callable_but_is_not_registered() {
    let large = json!({ "name": "large", "inputSchema": { "type": "object", "title": "x".repeat(16 * 1024) } });
    let many = (0..70).map(|index| json!({ "name": format!("tool{index}") }));
    let offered = offer(&mut Session::default(), [large, json!({ "name": "n".repeat(41) })].into_iter().chain(many));
    let tools = offered["tools"].as_array().unwrap();
    let registered: Vec<_> = tools.iter().filter(|tool| tool["canRegister"] == true).collect();
    assert_eq!((tools.len(), registered.len() + navigator::tools::STABLE_TOOLS.len()), (72, 64));
    assert_eq!(registered[0]["index"], 2);
}

#[test]
fn a_union_at_the_root_is_registered_as_a_plain_object_and_still_checked() {
    let session = &mut Session::default();
    let needs = |key: &str| json!({ "properties": { key: { "type": "string" } }, "required": [key] });
    let declaration = json!({
        "name": "find",
        "description": "Finds one, e.g. by key. More words.",
        "inputSchema": { "anyOf": [needs("key"), needs("name")], "if": {}, "then": {} },
        "annotations": { "readOnlyHint": true, "debugging": true },
    });
    assert_eq!(
        offer(session, [declaration])["tools"][0]["tool"],
        json!({
            "name": "find",
            "description": "Finds one, e.g. by key.",
            "inputSchema": { "type": "object", "properties": { "key": { "type": "string" }, "name": { "type": "string" } } },
            "annotations": { "readOnlyHint": true },
            "toolset": "Toolset",
        })
    );
    assert!(refusal(session, "admit", request("find", json!({}))).ends_with("needs `key`, or `input` needs `name`."));
}
