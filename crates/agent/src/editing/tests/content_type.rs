use super::*;

fn seo() -> Value {
    json!({
        "name": "SEO",
        "containers": [{ "id": "t", "type": "Tab", "name": "Search", "parent": null, "sortOrder": 7 }],
        "properties": [{ "alias": "keywords", "name": "Keywords", "container": { "id": "t" }, "sortOrder": 3 }],
    })
}

fn edit_as(entity_type: &str, own: Value, edit: Value) -> Result<Value, String> {
    let editing = json!({
        "entityType": entity_type, "own": own, "composed": [seo()], "edit": edit, "reserved": ["Name"],
        "seed": "00000000-0000-4000-8000-000000000000",
    });
    let edited = serde_json::from_value::<TypeEditing>(editing).unwrap().apply();
    edited.map(|TypeEdited(own)| own).map_err(|failure| failure.error)
}

fn event() -> Value {
    let new = |name: &str, place: Value| {
        let mut property = json!({ "name": name, "madeAlias": name.to_lowercase(), "dataType": "text" });
        property.as_object_mut().unwrap().extend(place.as_object().unwrap().clone());
        property
    };
    let properties = [
        new("Title", json!({})),
        new("Venue", json!({ "tab": "Details", "group": "Where", "mandatory": true })),
        new("City", json!({})),
        new("Slug", json!({ "tab": "search" })),
    ];
    let empty = json!({ "name": "", "alias": "", "properties": [], "containers": [], "compositions": [] });
    edit_as("document-type", empty, json!({ "name": "Event", "madeAlias": "event", "properties": properties })).unwrap()
}

/// Each property's alias, tab and group, and place among its siblings.
fn outline(own: &Value) -> Vec<String> {
    let find = |reference: &Value| items(&own["containers"]).iter().find(|x| x["id"] == reference["id"]);
    let line = |property: &Value| {
        let inner = find(&property["container"]);
        let names =
            [inner.and_then(|x| find(&x["parent"])), inner].map(|x| x.map_or("", |x| x["name"].as_str().unwrap()));
        format!("{} {} {}", property["alias"].as_str().unwrap(), names.join("/"), property["sortOrder"])
    };
    items(&own["properties"]).iter().map(line).collect()
}

#[test]
fn tabs_and_groups_are_made_as_properties_name_them() {
    let own = event();
    assert_eq!(own["alias"], "event");
    assert_eq!(outline(&own), ["title /Content 0", "venue Details/Where 0", "city Details/Where 1", "slug /Search 4"]);
    assert_eq!(own["properties"][1]["validation"]["mandatory"], true);
    let tabs: Vec<_> =
        items(&own["containers"]).iter().filter(|x| x["type"] == "Tab").map(|x| &x["sortOrder"]).collect();
    assert_eq!(tabs, [8, 7]);
}

#[test]
fn an_edit_changes_only_what_it_names() {
    let before = event();
    let properties = json!([{ "name": "city", "group": "Content" }, { "alias": "title", "name": "Heading" }]);
    let edit = json!({ "name": "Gig", "madeAlias": "gig", "properties": properties, "removeProperties": ["Slug"] });
    let own = edit_as("document-type", before.clone(), edit).unwrap();
    assert_eq!(outline(&own), ["title /Content 0", "venue Details/Where 0", "city /Content 1"]);
    assert_eq!([&own["alias"], &own["properties"][0]["name"]], ["event", "Heading"]);
    assert_eq!(own["properties"][0]["unique"], before["properties"][0]["unique"]);
    assert_eq!((&own["properties"][1], &own["containers"]), (&before["properties"][1], &before["containers"]));
}

#[test]
fn compositions_are_replaced_and_inheritance_is_kept() {
    let composition = |unique, kind| json!({ "contentType": { "unique": unique }, "compositionType": kind });
    let own = json!({ "compositions": [composition("base", "Inheritance"), composition("old", "Composition")] });
    assert_eq!(
        edit_as("media-type", own, json!({ "compositions": ["seo", "seo"] })).unwrap()["compositions"],
        json!([composition("base", "Inheritance"), composition("seo", "Composition")])
    );
}

#[test]
fn what_umbraco_would_refuse_or_drop_is_refused() {
    let adding = |name, alias| json!({ "properties": [{ "name": name, "madeAlias": alias, "dataType": "text" }] });
    for (kind, edit, fault) in [
        ("document-type", adding("Name", "name"), "reserves the alias"),
        ("document-type", adding("Keywords", "keywords"), r#"in "Event" and in "SEO""#),
        ("document-type", adding("Title!", "title"), "Two properties"),
        ("document-type", adding("名前", ""), "is no alias"),
        ("document-type", json!({ "alias": "1 a" }), "is no alias"),
        ("document-type", json!({ "name": " " }), "cannot be empty"),
        ("document-type", json!({ "properties": [{ "alias": "price" }] }), "needs a `name` and a `dataType`"),
        ("document-type", json!({ "properties": [{ "alias": "city" }, { "name": "City" }] }), "given twice"),
        ("document-type", json!({ "properties": [{ "alias": "city", "variesByCulture": true }] }), "unless its type"),
        ("document-type", json!({ "removeProperties": ["keywords"] }), "no property of its own"),
        ("document-type", json!({ "isElement": true, "allowAtRoot": true }), "element type"),
        ("media-type", json!({ "isElement": true }), "has no `isElement`"),
        ("member-type", json!({ "allowedChildren": [] }), "has no `allowedChildren`"),
    ] {
        let error = edit_as(kind, event(), edit).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
}
