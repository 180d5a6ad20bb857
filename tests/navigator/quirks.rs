//! What the differential test found out about the real backoffice.

use backoffice_navigator::Verdict::{self, Hidden, Shown, Undecided};
use serde_json::{Value, json};

use crate::support::{context, package, package_on};

fn verdict(major: u32, extensions: Value, facts: Value) -> Verdict {
    package_on(major, extensions).explain("A", &context(facts)).unwrap().verdict
}

fn view_with(condition: Value) -> Value {
    json!([{ "type": "workspaceView", "alias": "A", "conditions": [condition] }])
}

#[test]
fn nobody_is_another_user_when_nobody_is_signed_in() {
    let view = view_with(json!({ "alias": "Umb.Condition.User.AllowDeleteAction" }));
    let facts = |user| json!({ "user": user, "entity": { "userWorkspace": { "unique": "ann" } } });
    assert_eq!(verdict(18, view.clone(), facts(json!({ "id": "bob" }))), Shown);
    assert_eq!(verdict(18, view, facts(Value::Null)), Hidden);
}

#[test]
fn a_delay_reads_the_first_item_of_a_list() {
    let delayed =
        |offset| verdict(18, view_with(json!({ "alias": "Umb.Condition.Delay", "offset": offset })), json!({}));
    assert_eq!([json!([1]), json!([0, 1]), json!([])].map(delayed), [Shown, Hidden, Hidden]);
}

#[test]
fn a_collection_action_needs_no_api_in_17() {
    let action = json!([{ "type": "collectionAction", "alias": "A", "elementName": "acme-action" }]);
    assert_eq!([17, 18].map(|major| verdict(major, action.clone(), json!({}))), [Shown, Hidden]);
}

#[test]
fn the_element_of_a_packages_kind_may_draw_none_of_its_content() {
    let extensions = json!([
        { "type": "kind", "alias": "K", "matchType": "section", "matchKind": "own", "manifest": { "element": "/a.js" } },
        { "type": "section", "kind": "own", "alias": "Shop", "meta": { "pathname": "shop" } },
        { "type": "dashboard", "alias": "A", "meta": {} },
    ]);
    assert_eq!(
        verdict(18, extensions, json!({ "user": { "allowedSections": ["Shop"] }, "section": "Shop" })),
        Undecided
    );
}

#[test]
fn only_the_default_button_is_known_to_draw_its_menu_items() {
    let backoffice = package(json!([
        { "type": "workspaceAction", "alias": "Default", "kind": "default", "api": "/a.js" },
        { "type": "workspaceAction", "alias": "Own", "js": "/a.js" },
        { "type": "workspaceActionMenuItem", "alias": "Item", "js": "/a.js", "forWorkspaceActions": ["Default", "Own"] },
    ]));
    let controls = backoffice.controls(&context(json!({ "workspace": null })), backoffice_navigator::Hidden::Omit);
    let items: Vec<_> = controls.workspace_actions.iter().map(|x| (x.alias, x.menu_items[0].verdict)).collect();
    assert_eq!(items, [("Default", Shown), ("Own", Undecided)]);
}
