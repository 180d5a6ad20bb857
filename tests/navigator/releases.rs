//! Which release is loaded, and by whose rules it is judged.

use std::fs;
use std::path::Path;

use backoffice_navigator::Verdict::{Hidden, Shown};
use backoffice_navigator::{Backoffice, Destination, LoadError, Loader, Umbraco};
use serde_json::json;

use crate::support::context;

fn release(version: &str) -> Backoffice {
    Loader::new().umbraco(version.parse().unwrap()).load().unwrap()
}

fn project(range: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let package = json!({ "devDependencies": { "@umbraco-cms/backoffice": range } });
    fs::write(folder.path().join("package.json"), package.to_string()).unwrap();
    fs::write(folder.path().join("umbraco-package.json"), r#"{ "name": "Acme", "extensions": [] }"#).unwrap();
    folder
}

/// The description, without the way to the folder.
fn chosen(folder: &Path, umbraco: Umbraco) -> String {
    let backoffice = Loader::new().input(folder).umbraco(umbraco).load().unwrap();
    let stands_in = backoffice.diagnostics().iter().any(|x| x.rule == "nearest-umbraco");
    assert_eq!(stands_in, backoffice.umbraco().contains("nearest"));
    let words = backoffice.umbraco().split(' ').map(|word| word.rsplit('/').next().unwrap());
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_range_gets_the_oldest_built_in_release_that_it_admits_or_is_told_what_stood_in() {
    let asks = |version: &str| format!("Umbraco {version} (built in, as package.json asks)");
    for (range, version) in [
        ("^17.0.0", "17.1.0"),
        ("17.x", "17.1.0"),
        (">= 16", "16.5.1"),
        ("^17.6.2 || ^18.0.0", "18.3.2"),
        ("^18.0.0-rc1", "18.3.2"),
        ("npm:@umbraco-cms/backoffice@~17.1", "17.1.0"),
        ("*", "18.3.2"),
    ] {
        assert_eq!(chosen(project(range).path(), Umbraco::Auto), asks(version), "{range}");
    }
    for (range, version) in [("^17.6.2", "17.1.0"), (">17.1.0 <18", "17.1.0"), ("18.0.1", "18.3.2"), ("^14", "16.5.1")]
    {
        let expected = format!("Umbraco {version} (built in, the nearest to {range}, which package.json asks for)");
        assert_eq!(chosen(project(range).path(), Umbraco::Auto), expected);
    }
    assert_eq!(chosen(project("latest").path(), Umbraco::Auto), "Umbraco 18.3.2 (built in)");
}

#[test]
fn a_major_version_is_narrowed_by_the_packages_range() {
    let folder = project("^17.6.2 || ^18");
    assert!(chosen(folder.path(), Umbraco::Major(17)).starts_with("Umbraco 17.1.0 (built in, the nearest to ^17.6.2"));
    assert_eq!(chosen(folder.path(), Umbraco::Major(18)), "Umbraco 18.3.2 (built in)");
    assert_eq!(chosen(folder.path(), Umbraco::Major(16)), "Umbraco 16.5.1 (built in)");
}

#[test]
fn a_release_is_named_by_its_version() {
    assert_eq!(release("18.3.2").umbraco(), "Umbraco 18.3.2 (built in)");
    assert_eq!(release("17.1").umbraco(), "Umbraco 17.1.0 (built in)");
    assert_eq!(release("17.4").umbraco(), "Umbraco 17.1.0 (built in, the nearest to 17.4)");
    let nonsense = Loader::new().umbraco(Umbraco::Release("soon".into())).load();
    assert!(matches!(nonsense, Err(LoadError::InvalidUmbraco(_))));
}

#[cfg(unix)]
#[test]
fn the_installed_backoffice_is_used_where_no_built_in_release_will_do() {
    let real = fs::canonicalize("tests/backoffice/17/node_modules/@umbraco-cms/backoffice").unwrap();
    let install = |range: &str, has_code: bool| {
        let folder = project(range);
        let installed = folder.path().join("node_modules/@umbraco-cms/backoffice");
        fs::create_dir_all(&installed).unwrap();
        let package = fs::read_to_string(real.join("package.json")).unwrap().replace(r#""17.1.0""#, r#""17.6.3""#);
        fs::write(installed.join("package.json"), package).unwrap();
        match has_code {
            true => std::os::unix::fs::symlink(real.join("dist-cms"), installed.join("dist-cms")).unwrap(),
            false => fs::create_dir(installed.join("dist-cms")).unwrap(),
        }
        chosen(folder.path(), Umbraco::Auto)
    };
    assert_eq!(install("^17.6.2", true), "Umbraco 17.6.3 (installed, as package.json asks)");
    assert_eq!(install("^17.0.0", true), "Umbraco 17.1.0 (built in, as package.json asks)");
    assert!(install("^17.7.0", true).contains("the nearest to ^17.7.0"));
    assert!(install("^17.6.2", false).contains("the nearest to ^17.6.2"));
}

#[test]
fn behaviour_changes_in_minor_versions() {
    let user = json!({ "fallbackPermissions": ["Umb.Document.Move"], "permissions": [],
        "hasDocumentRootAccess": false, "documentStartNodeIds": [] });
    let outside = context(json!({ "user": user, "entity": { "entityType": "document", "isTrashed": false } }));
    let verdict = |version| release(version).explain("Umb.EntityAction.Document.MoveTo", &outside).unwrap().verdict;
    assert_eq!(["16", "17.5", "17.6", "18.0.1", "18.1"].map(verdict), [Shown, Shown, Hidden, Shown, Hidden]);

    let root = |version| release(version).url(&Destination::new("data-type-root")).unwrap();
    assert_eq!(["18.2.0", "18.3"].map(|version| root(version).ends_with("/edit/null")), [true, false]);
}
