use super::*;

fn refusal(values: Value) -> String {
    page().refusal(Content::set_values, json!({ "values": values }))
}

#[test]
fn each_property_gets_its_own_variant() {
    let mut page = page();
    page.apply(Content::set_values, json!({ "values": { "title": "Hello", "stars": 5 } })).unwrap();
    page.culture = Some("da-DK".to_owned());
    assert_eq!((page.read("title"), page.read("stars")), (Value::Null, json!(5)));
    page.apply(Content::set_values, json!({ "values": { "title": "Hej" } })).unwrap();
    let cultures: Value = page.values.iter().map(|entry| entry["culture"].clone()).collect();
    assert_eq!(cultures, json!(["en-US", null, "da-DK"]));
}

#[test]
fn a_wrong_value_is_refused_with_what_is_valid() {
    for (values, words) in [
        (json!({ "title": 1 }), "`title` must be of type string"),
        (json!({ "title": "far too many letters" }), "at most 10 characters"),
        (json!({ "stars": 6 }), "at most 5"),
        (json!({ "stars": 1.5 }), "of type integer"),
        (json!({ "topic": "News" }), r#""enum":["News","Guide"]"#),
        (json!({ "topic": ["Sport"] }), "Guide"),
        (json!({ "topic": ["News", "Guide"] }), "at most 1 items"),
        (json!({ "link": "" }), "is not a uuid"),
        (json!({ "photo": ["Logo", "Beach"] }), "at most 1"),
        (json!({ "stars": 1, "Stars": 2 }), "given twice"),
        (json!({ "date": "next Friday morning" }), "is not a date"),
        (json!({ "code": "x" }), "read-only"),
        (json!({ "stars": 1, "titel": "x" }), "use `title`, `stars`"),
        (json!({ "list": { "items": [] } }), "has no `layout`"),
    ] {
        let refusal = refusal(values);
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_hidden_property_is_neither_read_nor_written() {
    let page = page();
    assert!(
        !json!([page.properties(&Edit::default()).unwrap(), page.shapes(&Edit::default()).unwrap()])
            .to_string()
            .contains("secret")
    );
    assert!(refusal(json!({ "secret": "x" })).starts_with("There is no"));
}

#[test]
fn null_empties_and_a_packages_editor_takes_anything() {
    let mut page = page();
    page.apply(Content::set_values, json!({ "values": { "stars": null, "map": { "lat": 1 } } })).unwrap();
    assert_eq!((page.read("stars"), page.read("map")), (Value::Null, json!({ "lat": 1 })));
}

#[test]
fn a_picked_media_item_gets_what_the_picker_would_give_it() {
    let mut page = page();
    let media = "0a0a0a0a-0000-4000-8000-000000000000";
    page.apply(Content::set_values, json!({ "values": { "photo": [{ "mediaKey": media }] } })).unwrap();
    assert_eq!(page.read("photo"), json!([{ "mediaKey": media, "key": page.seed, "crops": [] }]));
}

#[test]
fn shapes_reach_each_element_type_once() {
    let shapes = page().shapes(&Edit { alias: Some("list".to_owned()), ..Edit::default() }).unwrap();
    let aliases: Value = items(&shapes["elementTypes"]).iter().map(|element| element["alias"].clone()).collect();
    assert_eq!(aliases, json!(["quote", "style", "box", "row"]));
}

#[test]
fn a_property_is_found_by_its_label_unless_two_have_it() {
    let mut page = page();
    page.types[0].properties[0].name = "Page heading".to_owned();
    page.apply(Content::set_values, json!({ "values": { " page Heading": "Hello" } })).unwrap();
    assert_eq!(page.read("title"), "Hello");
    page.types[0].properties[1].name = "Page heading".to_owned();
    assert_eq!(
        page.refusal(Content::set_values, json!({ "values": { "Page heading": "x" } })),
        "`Page heading` labels several properties; say `title` or `stars`."
    );
}
