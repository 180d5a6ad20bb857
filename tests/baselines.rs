//! Core, read from its npm package and built in, against recordings of the real backoffice.

use std::collections::BTreeMap;
use std::path::PathBuf;

use backoffice_navigator::{Backoffice, Coverage, Loader, Umbraco, built_in_releases};
use extract::{CoreFolder, Files};
use serde_json::Value;

/// The built-in releases that were recorded in a browser.
fn recorded() -> Vec<(u32, &'static str)> {
    let is_recorded = |version: &str| std::fs::exists(format!("tests/recordings/registry-{version}.json")).unwrap();
    let recorded: Vec<_> = built_in_releases().filter(|(_, version)| is_recorded(version)).collect();
    assert!(recorded.len() >= 2);
    recorded
}

fn npm_package(major: u32) -> PathBuf {
    format!("tests/backoffice/{major}/node_modules/@umbraco-cms/backoffice").into()
}

fn by_alias(manifests: &[Value]) -> BTreeMap<String, &Value> {
    manifests.iter().map(|x| (format!("{} {} {}", x["alias"], x["matchType"], x["matchKind"]), x)).collect()
}

fn assert_is_recorded(backoffice: &Backoffice, version: &str) {
    let recording = std::fs::read_to_string(format!("tests/recordings/registry-{version}.json")).unwrap();
    let recording: Value = serde_json::from_str(&recording).unwrap();
    let manifests = backoffice.manifests(Coverage::All);
    for (list, read) in [("kinds", manifests.kinds()), ("extensions", manifests.extensions())] {
        let (read, recorded) = (by_alias(read), by_alias(recording[list].as_array().unwrap()));
        recorded.iter().for_each(|(alias, manifest)| assert_eq!(read.get(alias), Some(manifest), "{version}"));
        assert_eq!(read.len(), recorded.len(), "{list} of {version}");
    }
    assert_eq!(backoffice.diagnostics(), []);
}

#[test]
fn core_is_what_the_real_backoffice_registers() {
    for (major, version) in recorded() {
        for umbraco in [Umbraco::Folder(npm_package(major)), Umbraco::Major(major)] {
            assert_is_recorded(&Loader::new().umbraco(umbraco).load().unwrap(), version);
        }
    }
}

#[test]
fn the_baselines_are_fresh() {
    let files = Files::default();
    for (major, version) in built_in_releases() {
        let (contents, _) = extract::baseline(&files, &CoreFolder::open(&files, &npm_package(major)).unwrap());
        for (name, content) in contents {
            let path = format!("baselines/{version}/{name}");
            assert!(std::fs::read_to_string(&path).unwrap() == content, "{path} is stale: run `cargo xtask baseline`");
        }
    }
}

#[test]
fn core_has_a_hint_for_each_tree_and_routable_workspace() {
    for (major, _) in built_in_releases() {
        let backoffice = Loader::new().umbraco(Umbraco::Major(major)).load().unwrap();
        let manifests = backoffice.manifests(Coverage::All);
        let hints = &serde_json::to_value(&manifests).unwrap()["hints"];
        let lacks_hint = |manifest: &&Value| match (manifest["type"].as_str(), manifest["kind"].as_str()) {
            (Some("tree"), _) => hints["treeRoots"][manifest["meta"]["repositoryAlias"].as_str().unwrap()].is_null(),
            (Some("workspace"), Some("routable")) => hints["routes"][manifest["alias"].as_str().unwrap()].is_null(),
            _ => false,
        };
        let without: Vec<_> = manifests.extensions().iter().filter(lacks_hint).map(|x| &x["alias"]).collect();
        // That tree shows whatever its data source gives.
        assert_eq!(without, if major == 18 { vec!["Umb.Tree.EntityDataPicker"] } else { vec![] });
        assert_eq!(hints["treeRoots"]["Umb.Repository.Document.Tree"], "document-root");
        assert_eq!(
            hints["pathPatterns"]["UMB_USER_GROUP_WORKSPACE_PATH"],
            "section/user-management/workspace/user-group"
        );
        assert_eq!(
            hints["pathPatterns"]["UMB_EDIT_MEDIA_WORKSPACE_PATH_PATTERN"],
            "section/media/workspace/media/edit/:unique"
        );
    }
}

#[test]
fn built_in_core_answers_a_package_as_the_real_one_does() {
    for (major, _) in built_in_releases() {
        let read = |umbraco| {
            let backoffice =
                Loader::new().input("tests/fixtures/load/core-imports.ts").umbraco(umbraco).load().unwrap();
            assert_eq!(backoffice.diagnostics(), []);
            backoffice.manifests(Coverage::Packages).extensions().to_vec()
        };
        let real = read(Umbraco::Folder(npm_package(major)));
        assert_eq!(real[0]["words"][0][0], "mySeoBerblick2");
        assert_eq!(read(Umbraco::Major(major)), real);
    }
}
