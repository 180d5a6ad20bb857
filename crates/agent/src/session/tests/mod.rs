//! Each test asks as the host does: by name, in JSON.

mod buttons;
mod choice;
mod judge;
mod names;
mod places;
mod toolbox;

use serde_json::{Value, json};

use super::Session;

const SECTIONS: [&str; 2] = ["Shop", "Stock"];

/// Two sections. The first has a tree of orders, which have a workspace and some actions.
fn shop(policy: Value) -> Session {
    let action = |alias: &str, more: Value| {
        let mut manifest = json!({ "type": "entityAction", "alias": alias, "api": "a.js", "element": "a.js", "forEntityTypes": ["order"] });
        manifest.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        manifest
    };
    let manifests = json!([
        { "type": "section", "alias": "Shop", "meta": { "label": "#shop_title", "pathname": "shop" } },
        { "type": "section", "alias": "Stock", "meta": { "label": "Stock", "pathname": "stock" } },
        { "type": "condition", "alias": "Umb.Condition.SectionAlias", "api": "[code]" },
        { "type": "condition", "alias": "Licensed", "api": "[code]" },
        { "type": "sectionSidebarApp", "kind": "menu", "alias": "Sidebar", "element": "[code]", "meta": { "menu": "Menu" },
          "conditions": [{ "alias": "Umb.Condition.SectionAlias", "match": "Shop" }] },
        { "type": "menu", "alias": "Menu" },
        { "type": "menuItem", "kind": "tree", "alias": "Orders", "meta": { "menus": ["Menu"], "treeAlias": "Tree" } },
        { "type": "tree", "alias": "Tree", "meta": { "repositoryAlias": "Repository" } },
        { "type": "repository", "alias": "Repository", "api": "[code]" },
        { "type": "treeItem", "alias": "Item", "forEntityTypes": ["order-root", "order"] },
        { "type": "workspace", "kind": "routable", "alias": "Workspace", "element": "[code]", "meta": { "entityType": "order" } },
        action("Order.Create", json!({ "kind": "create", "forEntityTypes": ["order-root"] })),
        action("Order.Delete", json!({ "kind": "delete" })),
        action("Order.Print", json!({ "meta": { "risk": "read" } })),
        action("Order.Refund", json!({ "conditions": [{ "alias": "Licensed" }] })),
    ]);
    let mut session = Session::default();
    answer(&mut session, "setPolicy", policy);
    answer(&mut session, "setRegistry", json!({ "version": "18.3.2", "manifests": manifests }));
    answer(&mut session, "setTreeRoots", json!({ "Repository": "order-root" }));
    session
}

#[track_caller]
fn answer(session: &mut Session, name: &str, question: Value) -> Value {
    session.ask(name, &question.to_string()).unwrap().parse().unwrap()
}

/// The code and the words of a refusal.
#[track_caller]
fn refusal(session: &mut Session, name: &str, question: Value) -> String {
    let failure: Value = session.ask(name, &question.to_string()).unwrap_err().parse().unwrap();
    assert_eq!(failure["isError"], true);
    format!("{}: {}", failure["code"].as_str().unwrap(), failure["error"].as_str().unwrap())
}

#[test]
fn a_question_that_cannot_be_read_is_refused() {
    let session = &mut Session::default();
    assert!(session.ask("locate", "{").unwrap_err().contains("invalid-input"));
    assert!(refusal(session, "locate", json!(1)).contains("expected a string"));
    assert_eq!(refusal(session, "guess", json!(null)), "failed: The engine knows no question `guess`.");
}
