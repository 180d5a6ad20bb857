//! Finding packages and reading them, through the front door.

mod bad_input;
mod dumps;
mod exactness;
mod finding;
mod hints;
mod language;
mod limits;
mod random;
mod registering;

use std::sync::Arc;

use backoffice_navigator::{Backoffice, Coverage, Diagnostic, Loader};
use extract::MemoryFileSystem;
use serde_json::Value;

fn loader(files: &[(&str, &str)]) -> Loader {
    Loader::new().file_system(Arc::new(files.iter().copied().collect::<MemoryFileSystem>()))
}

/// Loads the folder that holds `files`.
fn folder(files: &[(&str, &str)]) -> Backoffice {
    loader(files).input(".").load().unwrap()
}

/// Loads the first of `files` as a script.
fn script(files: &[(&str, &str)]) -> Backoffice {
    loader(files).input(files[0].0).load().unwrap()
}

/// An `umbraco-package.json` with one bundle, whose alias is the package's name.
fn package(name: &str, url: &str) -> String {
    format!(r#"{{ "name": "{name}", "extensions": [{{ "type": "bundle", "alias": "{name}", "js": "{url}" }}] }}"#)
}

/// A bundle with one manifest.
fn bundle(alias: &str) -> String {
    format!("export const manifests = [{{ type: 'menu', alias: '{alias}' }}];")
}

fn dump(backoffice: &Backoffice) -> Value {
    serde_json::to_value(backoffice.manifests(Coverage::Packages)).unwrap()
}

fn aliases(backoffice: &Backoffice) -> Vec<String> {
    let manifests = backoffice.manifests(Coverage::Packages);
    manifests.extensions().iter().map(|manifest| manifest["alias"].as_str().unwrap().to_owned()).collect()
}

/// Each diagnostic as `rule file:line:column`.
fn places(diagnostics: &[Diagnostic]) -> Vec<String> {
    let place = |x: &Diagnostic| {
        let position = x.line.zip(x.column).map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
        format!("{} {}{position}", x.rule, x.file.as_deref().unwrap_or("-"))
    };
    diagnostics.iter().map(place).collect()
}

fn messages(backoffice: &Backoffice) -> Vec<&str> {
    backoffice.diagnostics().iter().map(|diagnostic| diagnostic.message.as_str()).collect()
}
