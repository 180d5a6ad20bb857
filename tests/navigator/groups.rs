//! User groups, against what a real server said of them and of their members.

use backoffice_navigator::{Context, UserGroup};
use serde_json::{Value, json};

use crate::support::{context, items};

fn recorded(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(format!("tests/recordings/server/{name}.json")).unwrap()).unwrap()
}

/// The user's facts, without what has no meaning: the order of lists, and the names of people.
fn facts(context: &Context) -> Value {
    fn sort(value: &mut Value) {
        match value {
            Value::Object(fields) => fields.values_mut().for_each(sort),
            Value::Array(items) => {
                items.iter_mut().for_each(sort);
                items.sort_by_key(Value::to_string);
            }
            _ => {}
        }
    }
    let mut user = json!(context)["user"].take();
    user.as_object_mut().unwrap().retain(|key, _| key != "id" && key != "name");
    sort(&mut user);
    user
}

#[test]
fn groups_are_merged_as_the_server_merges_them() {
    let (groups, users) = (recorded("user-groups"), recorded("current-users"));
    assert_eq!(users.as_object().unwrap().len(), 8);
    for (name, user) in users.as_object().unwrap() {
        let is_member = |group: &&Value| items(&user["userGroupIds"]).iter().any(|x| x["id"] == group["id"]);
        let own: Vec<&Value> = items(&groups["items"]).iter().filter(is_member).collect();
        let built = Context::builder().groups(UserGroup::parse_list(&json!(own).to_string()).unwrap()).build();
        assert_eq!(facts(&built), facts(&context(json!({ "user": user }))), "{name}");
        assert_eq!(context(json!({ "user": { "groups": own } })), built);
    }
}

#[test]
fn each_preset_is_the_servers_group() {
    let groups = recorded("user-groups");
    for name in navigator::DEFAULT_USER_GROUPS {
        let is_named = |group: &&Value| group["name"].as_str().unwrap().eq_ignore_ascii_case(name);
        let mut real = items(&groups["items"]).iter().find(is_named).unwrap().clone();
        // The server keeps some letters from the time when a verb was one.
        real["fallbackPermissions"].as_array_mut().unwrap().retain(|verb| verb.as_str().unwrap().len() > 1);
        let expected = facts(&context(json!({ "user": { "groups": [real] } })));
        for preset in [name, real["alias"].as_str().unwrap()] {
            assert_eq!(facts(&context(json!({ "user": preset }))), expected, "{preset}");
        }
    }
}

#[test]
fn what_is_not_a_user_is_not_read_as_one() {
    let groups = recorded("user-groups");
    for (body, words) in [
        (groups.clone(), "this is a list"),
        (groups["items"].clone(), "invalid type: sequence"),
        (groups["items"][0].clone(), "this is a user group"),
        (json!({ "ann": recorded("current-users")["editor"] }), "none of a user's keys"),
        (json!({ "groups": ["managers"] }), "`managers` is not a default user group"),
    ] {
        let error = Context::try_from(json!({ "user": body })).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let error = |json: &str| UserGroup::parse_list(json).unwrap_err().to_string();
    assert!(error(&recorded("current-users")["admin"].to_string()).contains("this is a user"));
    assert!(error(r#"{ "items": [{ "name": "A" }] }"#).starts_with("items[0]: missing field `sections`"));
    assert!(error("[]").contains("no user group"));
}

#[test]
fn the_builder_says_what_json_says() {
    let built =
        (Context::builder().name("Ann").groups([UserGroup::writers()]).production(true).condition("Acme.On", true))
            .section("Umb.Section.Content")
            .entity_type("document")
            .unique(Some("a"))
            .ancestors(["home"])
            .trashed(false)
            .workspace(Some("Umb.Workspace.Document"))
            .new_entity(false)
            .collection(None);
    let written = json!({
        "name": "Ann", "user": "writers", "server": { "runtimeMode": "Production" }, "conditions": { "Acme.On": true },
        "section": "Umb.Section.Content", "collection": null,
        "entity": { "entityType": "document", "unique": "a", "ancestors": ["home"], "isTrashed": false,
            "hasChildren": null, "treeItemHasChildren": null },
        "workspace": { "alias": "Umb.Workspace.Document", "isNew": false, "isLoaded": true },
    });
    assert_eq!(built.build(), context(written));
}
