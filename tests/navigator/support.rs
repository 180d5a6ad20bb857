use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use backoffice_navigator::{Backoffice, Context, Loader, Umbraco, built_in_releases};
use serde_json::{Value, json};

/// The releases that `tests/recordings` holds.
pub const VERSIONS: [(u32, &str); 2] = [(18, "18.3.2"), (17, "17.1.0")];

pub fn core(major: u32) -> &'static Backoffice {
    static CORES: LazyLock<HashMap<u32, OnceLock<Backoffice>>> =
        LazyLock::new(|| built_in_releases().map(|(major, _)| (major, OnceLock::new())).collect());
    CORES[&major].get_or_init(|| Loader::new().umbraco(Umbraco::Major(major)).load().unwrap())
}

pub fn example() -> &'static Backoffice {
    static EXAMPLE: LazyLock<Backoffice> =
        LazyLock::new(|| Loader::new().input("fixtures/manifests/acme-forms").load().unwrap());
    &EXAMPLE
}

fn load(major: u32, name: &str, content: &str) -> Backoffice {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    Loader::new().input(folder.path().join(name)).umbraco(Umbraco::Major(major)).load().unwrap()
}

pub fn package_on(major: u32, extensions: Value) -> Backoffice {
    load(major, "umbraco-package.json", &format!("{:#}", json!({ "name": "Acme", "extensions": extensions })))
}

pub fn package(extensions: Value) -> Backoffice {
    package_on(18, extensions)
}

pub fn script(source: &str) -> Backoffice {
    load(18, "acme.js", source)
}

pub fn context(json: Value) -> Context {
    json.try_into().unwrap()
}

/// An entity action for documents that can render, with more fields on top.
pub fn action(alias: &str, more: Value) -> Value {
    let mut manifest =
        json!({ "type": "entityAction", "kind": "delete", "alias": alias, "forEntityTypes": ["document"] });
    manifest.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    manifest
}

pub fn recording(name: &str, version: &str) -> Value {
    serde_json::from_slice(&std::fs::read(format!("tests/recordings/{name}-{version}.json")).unwrap()).unwrap()
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}
