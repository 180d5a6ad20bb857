//! A package's own tools for Umbraco.AI's Copilot.

use backoffice_navigator::{Backoffice, Catalog, Comparison, Coverage, formats};
use serde_json::json;

use crate::support::package;

fn with_tool(name: &str, scope: &str) -> Backoffice {
    let meta = json!({ "toolName": name, "description": "Ships <it>.", "parameters": { "type": "object" }, "scope": scope, "isDestructive": true });
    package(json!([{ "type": "uaiAgentFrontendTool", "alias": "Acme.Ship", "meta": meta }]))
}

#[test]
fn the_catalog_lists_them_apart_from_the_tools_that_the_host_can_call() {
    let catalog = with_tool("acme_ship", "entity-write").catalog(Coverage::Packages);
    assert_eq!(
        json!(catalog)["copilotTools"],
        json!([{ "name": "acme_ship", "alias": "Acme.Ship", "description": "Ships <it>.", "parameters": { "type": "object" }, "scope": "entity-write", "isDestructive": true }])
    );
    assert_eq!(formats::json(&catalog).parse::<Catalog>().unwrap(), catalog);
    assert!(formats::text(&catalog).contains("acme_ship  entity-write, destructive  Ships <it>."));
    assert!(formats::markdown(&catalog).contains("| `acme_ship` | entity-write, destructive | Ships &lt;it&gt;. |"));
    assert!(!formats::mcp(&catalog).contains("acme_ship"));
}

#[test]
fn a_new_name_or_scope_is_breaking() {
    let old = with_tool("acme_ship", "entity-write");
    let breaks = |name, scope| Comparison::new(&old, &with_tool(name, scope)).diff().unwrap().breaking;
    assert_eq!(
        [breaks("acme_ship", "entity-write"), breaks("acme_send", "entity-write"), breaks("acme_ship", "web")],
        [false, true, true]
    );
}
