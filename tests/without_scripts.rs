//! The library without its `scripts` feature: `cargo test --package backoffice-navigator --no-default-features --test without_scripts`.

use backoffice_navigator::{Coverage, Loader};

#[test]
fn a_package_file_and_its_dump_are_read_whole() {
    let load = |name| Loader::new().input(format!("tests/fixtures/released/{name}")).load().unwrap();
    let (package, dump) = (load("package"), load("dump.json"));
    assert!(package.is_complete() && package.diagnostics().is_empty());
    assert_eq!(package.manifests(Coverage::Packages).extensions(), dump.manifests(Coverage::Packages).extensions());
    assert_eq!(package.catalog(Coverage::Packages).import_names, ["@shop/money"]);
}

#[cfg(not(feature = "scripts"))]
#[test]
fn a_script_is_said_to_be_unread() {
    let backoffice = Loader::new().input("fixtures/manifests/acme-forms").load().unwrap();
    assert!(!backoffice.is_complete());
    assert!(backoffice.diagnostics()[0].message.contains("lacks the `scripts` feature"));
    assert!(Loader::new().input("fixtures/manifests/acme-forms/src/index.ts").load().is_err());
}
