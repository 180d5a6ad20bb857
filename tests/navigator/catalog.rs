use backoffice_navigator::{Catalog, Coverage, Risk, formats};
use serde_json::{Value, json};

use crate::support::{VERSIONS, action, core, example, package, script};

#[test]
fn the_example_matches_its_snapshot() {
    let catalog = formats::json(&example().catalog(Coverage::Packages));
    expect_test::expect_file!["../../fixtures/manifests/acme-forms.catalog.json"].assert_eq(&catalog);
}

#[test]
fn a_saved_catalog_opens_whole() {
    let catalog = example().catalog(Coverage::All);
    assert_eq!(serde_json::from_str::<Catalog>(&formats::json(&catalog)).unwrap(), catalog);
}

#[test]
fn a_package_catalog_holds_only_what_the_package_adds_or_changes() {
    let backoffice = script(
        "export function onInit(_, registry) {
           registry.register({ type: 'entityAction', kind: 'trash', alias: 'Acme.Shelve', forEntityTypes: ['media'] });
           registry.exclude('Umb.Dashboard.UmbracoNews');
         }",
    );
    let catalog = backoffice.catalog(Coverage::Packages);
    assert!(catalog.landmarks.is_empty() && catalog.paths.is_empty());
    assert_eq!(
        catalog.controls.iter().map(|x| (&*x.alias, x.risk)).collect::<Vec<_>>(),
        [("Acme.Shelve", Some(Risk::Restorable))]
    );
    assert_eq!(json!(catalog.changes), json!([{ "alias": "Umb.Dashboard.UmbracoNews", "change": "exclude" }]));
    let tool = catalog.tools.iter().find(|tool| tool.name == "umbraco_run_entity_action").unwrap();
    assert_eq!(json!(tool.accepts), json!({ "entityType": ["media"], "action": ["Acme.Shelve"] }));
}

#[test]
fn the_order_of_registration_does_not_change_a_catalog() {
    let (a, b) = (action("A", json!({})), action("B", json!({})));
    assert_eq!(package(json!([a, b])).catalog(Coverage::Packages), package(json!([b, a])).catalog(Coverage::Packages));
}

#[test]
fn every_control_of_core_has_a_known_risk() {
    for (major, _) in VERSIONS {
        let controls = core(major).catalog(Coverage::All).controls;
        let unclassed: Vec<_> = controls.iter().filter(|x| x.risk.is_none_or(|risk| risk == Risk::Unknown)).collect();
        assert!(unclassed.is_empty(), "{unclassed:#?}");
        let risk = |alias: &str| controls.iter().find(|control| control.alias == alias).unwrap().risk.unwrap();
        assert_eq!(risk("Umb.EntityAction.Document.Delete"), Risk::Permanent);
        assert_eq!(risk("Umb.WorkspaceAction.Document.SaveAndPublish"), Risk::Publish);
        assert_eq!(risk("Umb.EntityAction.User.Delete"), Risk::Security);
        assert_eq!(risk("Umb.EntityBulkAction.User.Disable"), Risk::Security);
        assert_eq!(risk("Umb.WorkspaceAction.UserGroup.Save"), Risk::Security);
    }
}

#[test]
fn a_manifests_own_risk_wins_over_its_kinds() {
    let stated = action("A", json!({ "meta": { "risk": "read" } }));
    let catalog = package(json!([stated, action("B", json!({ "kind": "default" }))])).catalog(Coverage::Packages);
    assert_eq!(catalog.controls.iter().map(|x| x.risk.unwrap()).collect::<Vec<_>>(), [Risk::Read, Risk::Unknown]);
}

#[test]
fn tools_stay_within_every_consumers_limits() {
    let listing: Value = serde_json::from_str(&formats::mcp(&example().catalog(Coverage::All))).unwrap();
    let tools = listing["tools"].as_array().unwrap();
    assert!((19..=64).contains(&tools.len()));
    for tool in tools {
        let (name, schema) = (tool["name"].as_str().unwrap(), &tool["inputSchema"]);
        assert!(name.len() <= 40 && name.chars().all(|c| c.is_ascii_lowercase() || c == '_'), "{name}");
        assert!((1..=500).contains(&tool["description"].as_str().unwrap().len()), "{name}");
        assert_eq!(schema["type"], "object");
        assert!(["oneOf", "anyOf", "allOf"].iter().all(|union| schema.get(union).is_none()), "{name}");
        for (key, property) in schema["properties"].as_object().unwrap() {
            assert!(key.len() <= 30 && !property["type"].is_array(), "{name}.{key}");
            assert!(property["description"].as_str().unwrap_or_default().len() <= 150, "{name}.{key}");
        }
    }
}
