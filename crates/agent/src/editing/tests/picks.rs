use super::*;
use crate::Session;

const KEY: &str = "0a0a0a0a-0000-4000-8000-000000000000";

/// Sets a property of this editor as the host does. Gives what was looked up, and what is written.
fn pick(editor: &Value, config: &Value, given: &Value) -> (Value, Value) {
    let mut content = page::page();
    let property = &mut content["types"][0]["properties"][0];
    (property["editor"], property["config"]) = (format!("Umbraco.{}", editor.as_str().unwrap()).into(), config.clone());
    let ask = |content: &Value| -> Value {
        let question = json!({ "change": "setValues", "content": content, "edit": { "values": { "title": given } } });
        Session::default().ask("changeContent", &question.to_string()).unwrap().parse().unwrap()
    };
    let first = ask(&content);
    assert_eq!(first["writes"], json!([]));
    content["named"] = first["unknown"].clone();
    content["named"].as_array_mut().unwrap().iter_mut().for_each(|item| item["unique"] = KEY.into());
    (first["unknown"].clone(), ask(&content)["writes"][0]["value"].take())
}

#[test]
fn a_pickers_value_takes_names_and_nothing_is_written_until_they_are_found() {
    let seed = page().seed;
    let cases = json!([
        ["ContentPicker", {}, "A", "document", KEY],
        ["MemberPicker", {}, "A", "member", KEY],
        ["UserPicker", {}, "A", "user", KEY],
        ["ElementPicker", {}, ["A", KEY], "element", [KEY, KEY]],
        ["MemberGroupPicker", {}, format!("A,{KEY}"), "member-group", format!("{KEY},{KEY}")],
        ["MediaPicker3", {}, "A", "media", [{ "mediaKey": KEY, "key": seed, "crops": [] }]],
        ["MediaPicker3", {}, [{ "mediaKey": "A" }], "media", [{ "mediaKey": KEY, "key": seed, "crops": [] }]],
        ["MultiNodeTreePicker", {}, ["A"], "document", [{ "type": "document", "unique": KEY }]],
        ["MultiNodeTreePicker", { "startNode": { "type": "media" } }, "A", "media", [{ "type": "media", "unique": KEY }]],
        ["MultiUrlPicker", {}, [{ "type": "media", "unique": "A" }], "media", [{ "type": "media", "unique": KEY }]],
    ]);
    for case in items(&cases) {
        let expected = (json!([{ "entityType": case[3], "name": "A" }]), case[4].clone());
        assert_eq!(pick(&case[0], &case[1], &case[2]), expected, "{case}");
    }
    let (looked_up, _) = pick(&json!("ContentPicker"), &json!({ "startNodeId": KEY }), &json!("A"));
    assert_eq!(looked_up[0]["under"], KEY);
}
