//! Registry dumps as inputs.

use serde_json::json;

use crate::*;

fn site(version: Option<&str>) -> Backoffice {
    let mut recording: Value = serde_json::from_str(include_str!("../recordings/registry-17.1.0.json")).unwrap();
    recording["version"] = json!(version);
    recording["extensions"].as_array_mut().unwrap().push(json!({ "type": "menu", "alias": "Acme.Menu" }));
    loader(&[("site.json", &recording.to_string())]).input("site.json").load().unwrap()
}

fn hint_names(backoffice: &Backoffice) -> Vec<String> {
    let all = serde_json::to_value(backoffice.manifests(Coverage::All)).unwrap();
    all["hints"].as_object().unwrap().keys().cloned().collect()
}

#[test]
fn a_dump_that_holds_core_takes_its_place() {
    let backoffice = site(Some("17.1.0"));
    assert_eq!(backoffice.umbraco(), "Umbraco 17.1.0 (from site.json)");
    assert_eq!((aliases(&backoffice), messages(&backoffice)), (vec!["Acme.Menu".into()], vec![]));
    assert!(hint_names(&backoffice).contains(&"routes".to_owned()));
}

#[test]
fn another_release_borrows_only_terms_and_the_roots_of_trees() {
    for version in [Some("17.0.2"), None] {
        assert_eq!(
            (hint_names(&site(version)), aliases(&site(version))),
            (vec!["treeRoots".into(), "terms".into()], vec!["Acme.Menu".into()])
        );
    }
}

#[test]
fn a_packages_dump_loads_like_the_package() {
    let first = dump(&Loader::new().input("tests/fixtures/load/bundled/src/index.ts").load().unwrap());
    let second = loader(&[("dump.json", &first.to_string())]).input("dump.json").load().unwrap();
    assert_eq!(dump(&second), first);
}
