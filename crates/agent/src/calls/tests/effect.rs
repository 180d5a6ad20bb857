use super::*;

#[test]
fn an_effect_is_one_plain_sentence() {
    let publish = json!({
        "action": "Save and publish", "items": ["Our story"], "cultures": ["English"], "loses": ["Title"],
        "changes": [{ "field": "Title", "value": "Hello" }, { "field": "Tags", "value": "" }, { "field": "Cards" }],
    });
    assert_eq!(
        ask("word", publish),
        json!({
            "headline": "Publish \"Our story\" in English",
            "changes": ["Title: Hello", "Tags is emptied", "Cards is changed"],
            "warnings": ["You lose your unsaved changes to Title."],
        })
    );
    let moving =
        json!({ "action": "Move to", "items": ["A", "B"], "picked": ["C"], "children": ["D"], "childCount": 3 });
    let wording = ask("word", moving);
    assert_eq!(wording["headline"], "Move \"A\" and \"B\" to \"C\"");
    assert_eq!(wording["warnings"][0], "Below it: \"D\" and 2 more.");
}
