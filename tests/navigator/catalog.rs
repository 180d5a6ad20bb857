use backoffice_navigator::{Catalog, Coverage, Loader, Risk, ToolCall, formats};
use serde_json::{Value, json};

use crate::support::{VERSIONS, action, core, example, package, script};

#[test]
fn each_landmark_and_control_of_the_example_has_a_call_that_its_tool_accepts() {
    let catalog = example().catalog(Coverage::Packages);
    for entry in catalog.landmarks.iter().chain(&catalog.controls) {
        let declares_tools = catalog.tools.iter().any(|tool| tool.toolset.as_ref() == Some(&entry.alias));
        let has_call = catalog.calls.iter().any(|call| call.alias == entry.alias);
        assert!(has_call || (entry.type_name.contains("Toolset") && !declares_tools), "{}", entry.alias);
    }
    let all = example().catalog(Coverage::All);
    for ToolCall { tool, input, .. } in all.calls.iter().flat_map(|call| call.after.iter().chain([&call.call])) {
        let schema = &all.tools.iter().find(|known| known.name == *tool).unwrap().input_schema;
        let mut keys = input.as_object().unwrap().keys();
        assert!(keys.all(|key| schema["properties"].get(key).is_some()), "{tool} {input}");
        let required = schema["required"].as_array().into_iter().flatten();
        required.for_each(|key| assert!(input.get(key.as_str().unwrap()).is_some(), "{tool} {input}"));
        if let Some(path) = input["path"].as_str().filter(|path| !path.contains(':')) {
            assert_eq!(example().locate(path).problems, [""; 0], "{path}");
        }
    }
}

#[test]
fn a_packages_save_button_is_a_write() {
    let risk = |alias: &str, label: &str| {
        let button =
            json!({ "type": "workspaceAction", "kind": "default", "alias": alias, "meta": { "label": label } });
        package(json!([button])).catalog(Coverage::Packages).controls[0].risk.unwrap()
    };
    let saving = [("A", "#buttons_save"), ("A", "Save changes"), ("A", "#acme_save"), ("A.Save", "Gem")];
    assert_eq!(saving.map(|(alias, label)| risk(alias, label)), [Risk::Write; 4]);
    let more = [("A.Save", "#buttons_saveAndPublish"), ("A", "Save and send"), ("A.Submit", "Submit")];
    assert_eq!(more.map(|(alias, label)| risk(alias, label)), [Risk::Unknown; 3]);
}

#[test]
fn every_format_records_what_others_depend_on() {
    let backoffice = Loader::new().input("tests/fixtures/released/package").load().unwrap();
    let catalog = backoffice.catalog(Coverage::Packages);
    let (text, markdown) = (formats::text(&catalog), formats::markdown(&catalog));
    for page in [&text, &markdown, &formats::json(&catalog), &formats::typescript(&catalog)] {
        for name in ["Shop.Price", "Umbraco.Decimal", "currency", "Shop.Modal", "Shop.Condition", "@shop/money"] {
            assert!(page.contains(name), "{name} in {page}");
        }
    }
    for page in [text, markdown] {
        assert_eq!(
            page.lines().filter(|line| line.contains("umbraco_list_modals") || line.contains("_explain")).count(),
            1
        );
    }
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
