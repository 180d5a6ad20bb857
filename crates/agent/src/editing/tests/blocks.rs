use super::*;
use crate::editing::structure::Access;

#[test]
fn a_new_block_has_presets_and_is_exposed_in_the_mandatory_cultures() {
    let mut page = page();
    let key = page.add(json!({ "alias": "list", "blockType": "Quote", "values": { "text": "Hi" } }));
    let settings = "ffffffff-0000-4000-8000-000000000000";
    let text = json!({ "editorAlias": "Umbraco.TextBox", "alias": "text", "culture": "en-US", "segment": null, "value": "Hi" });
    let exposed = ["en-US", "da-DK"].map(|culture| json!({ "contentKey": key, "culture": culture, "segment": null }));
    assert_eq!(
        *page.stored("list"),
        json!({
            "layout": { "Umbraco.BlockList": [{ "contentKey": key, "settingsKey": settings }] },
            "contentData": [{ "key": key, "contentTypeKey": "quote", "values": [text] }],
            "settingsData": [{ "key": settings, "contentTypeKey": "style", "values": page.types[4].presets }],
            "expose": exposed,
        })
    );
}

#[test]
fn a_grid_keeps_to_its_areas_allowances_and_spans() {
    let mut page = page();
    let row = page.add(json!({ "alias": "grid", "blockType": "row" }));
    let into = |area: &str, block_type: &str| json!({ "alias": "grid", "blockType": block_type, "parentKey": row, "area": area });
    let quote = page.add(json!({ "alias": "grid", "blockType": "quote" }));
    assert_eq!(page.stored("grid")["layout"]["Umbraco.BlockGrid"][1]["columnSpan"], 12);
    page.apply(Content::move_block, json!({ "alias": "grid", "key": quote, "parentKey": row, "area": "right" }))
        .unwrap();
    assert_eq!(page.stored("grid")["layout"]["Umbraco.BlockGrid"][0]["areas"][1]["items"][0]["columnSpan"], 4);

    let refusal = |page: &Content, edit| page.refusal(Content::add_block, edit);
    assert!(refusal(&page, json!({ "alias": "grid", "blockType": "box" })).ends_with("use `quote` or `row`."));
    assert!(refusal(&page, into("right", "box")).ends_with("use `quote`."));
    assert!(refusal(&page, into("top", "box")).ends_with("use `left` or `right`."));
    assert!(
        refusal(&page, json!({ "alias": "grid", "blockType": "box", "parentKey": row })).contains("Give an `area`")
    );
    page.add(into("a2", "quote"));
    assert!(refusal(&page, into("right", "quote")).contains("2 at most"));
}

#[test]
fn a_single_block_takes_one() {
    let mut page = page();
    page.add(json!({ "alias": "hero", "blockType": "box" }));
    assert!(page.refusal(Content::add_block, json!({ "alias": "hero", "blockType": "box" })).contains("1 at most"));
}

#[test]
fn rich_text_keeps_its_words_and_its_tags() {
    let mut page = page();
    let write = |page: &mut Content, html: &str| page.apply(Content::set_values, json!({ "values": { "body": html } }));
    write(&mut page, "<p>Æ</p>").unwrap();
    let (boxed, quote) =
        ["box", "quote"].map(|name| page.add(json!({ "alias": "body", "blockType": name, "index": 0 }))).into();
    let inline = format!(r#"<p><umb-rte-block-inline data-content-key="{quote}"></umb-rte-block-inline></p>"#);
    assert_eq!(
        page.stored("body")["markup"],
        format!(r#"<p>Æ</p>{inline}<umb-rte-block data-content-key="{boxed}"></umb-rte-block>"#)
    );
    assert!(write(&mut page, &inline).unwrap_err().error.contains(&boxed));

    let older = format!(r#"<umb-rte-block class="x" data-content-key="{boxed}"><!--Umbraco-Block--></umb-rte-block>"#);
    write(&mut page, &format!("{older}{inline}")).unwrap();
    assert_eq!(page.keys("body"), [boxed.clone(), quote]);
    page.apply(Content::remove_block, json!({ "alias": "body", "key": boxed })).unwrap();
    assert_eq!(page.stored("body")["markup"], inline);
    assert!(write(&mut page, &format!("{older}{inline}")).unwrap_err().error.contains("does not exist"));
}

#[test]
fn a_list_of_blocks_fills_an_empty_property_only() {
    let mut page = page();
    let inner =
        json!([{ "blockType": "box", "values": { "list": [{ "blockType": "quote", "values": { "text": "Deep" } }] } }]);
    let edit = json!({ "values": { "grid": [{ "blockType": "row", "areas": { "left": inner } }] } });
    page.apply(Content::set_values, edit.clone()).unwrap();
    assert_eq!(page.read("grid")[0]["areas"]["left"][0]["values"]["list"][0]["values"]["text"], "Deep");
    assert!(page.refusal(Content::set_values, edit).contains("would replace"));
}

#[test]
fn a_stored_value_must_be_consistent_and_keep_what_is_read_only() {
    let mut page = page();
    page.add(json!({ "alias": "list", "blockType": "quote" }));
    page.values[0]["value"]["contentData"][0]["values"] = json!([{ "alias": "source", "value": "Ovid" }]);
    for (path, replacement, words) in [
        ("/contentData", json!([]), "has no `contentData`"),
        ("/settingsData", json!([]), "has no `settingsData`"),
        ("/expose/0/contentKey", json!("other"), "not in `layout`"),
        ("/contentData/0/contentTypeKey", json!("row"), "does not allow"),
        ("/contentData/0/values", json!([]), "`source` is read-only"),
        ("/settingsData/0/values/0/value", json!(1), "must be of type string"),
        ("/settingsData/0/values/0/culture", json!("en-US"), "does not vary"),
    ] {
        let mut value = page.stored("list").clone();
        *value.pointer_mut(path).unwrap() = replacement;
        let refusal = page.refusal(Content::set_values, json!({ "values": { "list": value } }));
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_translator_changes_only_what_is_the_cultures_own() {
    let mut page = page();
    let key = page.add(json!({ "alias": "list", "blockType": "quote", "values": { "text": "Hi" } }));
    page.types[0].properties.iter_mut().for_each(|property| property.access = Access::Translate);
    page.culture = Some("sv-SE".to_owned());
    assert_eq!(page.read("list")[0]["exposed"], false);
    page.apply(Content::set_block, json!({ "alias": "list", "key": key, "values": { "text": "Hej" } })).unwrap();
    assert_eq!(
        page.read("list")[0],
        json!({ "key": key, "blockType": "quote", "values": { "text": "Hej" }, "settings": { "color": "black" } })
    );
    let edit = json!({ "alias": "list", "key": key, "blockType": "box", "values": { "weight": 1 } });
    for operation in [Content::set_block, Content::add_block, Content::move_block, Content::remove_block] {
        assert!(page.refusal(operation, edit.clone()).contains("default language only"));
    }
}

#[test]
fn a_block_is_not_moved_into_itself_nor_chosen_among_twins() {
    let mut page = page();
    let outer = page.add(json!({ "alias": "list", "blockType": "box" }));
    let inner = page.add(json!({ "alias": "list", "blockType": "box", "parentKey": outer, "area": "list" }));
    let into = json!({ "alias": "list", "key": outer, "parentKey": inner, "area": "list" });
    assert!(page.refusal(Content::move_block, into).contains("into itself"));
    page.values = serde_json::from_str(&json!(page.values).to_string().replace(&inner, &outer)).unwrap();
    assert!(page.refusal(Content::remove_block, json!({ "alias": "list", "key": outer })).starts_with("More than one"));
}

#[test]
fn a_damaged_value_is_left_alone() {
    for value in [json!("[]"), json!({ "layout": [] }), json!({ "layout": {}, "contentData": {} })] {
        let page = Content { values: vec![json!({ "alias": "list", "value": value })], ..page() };
        assert!(
            page.refusal(Content::add_block, json!({ "alias": "list", "blockType": "box" })).contains("left as it is")
        );
    }
}

#[test]
fn with_no_parent_a_block_stays_in_its_list_or_grid() {
    let mut page = page();
    let outer = page.add(json!({ "alias": "list", "blockType": "box" }));
    let row = page.add(json!({ "alias": "list", "blockType": "row", "parentKey": outer, "area": "grid" }));
    let key = page.add(json!({ "alias": "list", "blockType": "quote", "parentKey": row, "area": "left" }));
    page.apply(Content::move_block, json!({ "alias": "list", "key": key, "area": "right" })).unwrap();
    assert_eq!(page.read("list")[0]["values"]["grid"][0]["areas"]["right"][0]["key"], key);
    page.apply(Content::move_block, json!({ "alias": "list", "key": key, "index": 0 })).unwrap();
    assert_eq!(page.read("list")[0]["values"]["grid"][0]["key"], key);
    page.apply(Content::move_block, json!({ "alias": "list", "key": key, "parentKey": "" })).unwrap();
    assert_eq!(page.keys("list"), [outer, key]);
}
