//! Files that release 0.1.0 wrote or read.

use std::fs;

use crate::support::{Run, folder_with, run_in, run_with_input};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/released");
const CATALOGS: [(&str, &str); 5] = [
    ("json", "catalog.json"),
    ("markdown", "catalog.md"),
    ("text", "catalog.txt"),
    ("mcp", "catalog.mcp.json"),
    ("ts", "catalog.ts.txt"),
];

fn run(arguments: &str) -> Run {
    run_with_input(STORED.as_ref(), arguments, b"")
}

fn read(name: &str) -> String {
    fs::read_to_string(format!("{STORED}/{name}")).unwrap()
}

#[test]
fn a_catalog_in_any_format_passes_until_its_package_changes() {
    let changed = read("package/umbraco-package.json").replace("Shop.Sell", "Shop.Offer");
    for (format, name) in CATALOGS {
        let check = format!("catalog package --format {format} --out {name} --check");
        let unchanged = run(&check);
        assert!(unchanged.status == 0 && unchanged.stderr.contains("without --check for the fuller"), "{unchanged:?}");
        let folder = folder_with(&[("package/umbraco-package.json", &changed), (name, &read(name))]);
        assert_eq!(run_in(&folder, &check).status, 1, "{name}");
    }
}

#[test]
fn a_catalog_keeps_its_keys_and_is_a_side_of_a_diff() {
    fn assert_has_keys(now: &serde_json::Value, stored: &serde_json::Value) {
        for (key, value) in stored.as_object().into_iter().flatten().filter(|(key, _)| *key != "inputSchema") {
            assert_has_keys(now.get(key).unwrap_or_else(|| panic!("{key}")), value);
        }
        stored.as_array().into_iter().flatten().enumerate().for_each(|(at, item)| assert_has_keys(&now[at], item));
    }
    assert_has_keys(&run("catalog package --format json").json(), &read("catalog.json").parse().unwrap());
    for sides in ["catalog.json package", "package catalog.json"] {
        let diff = run(&format!("diff {sides} --format json")).json();
        assert_eq!(diff["changes"], serde_json::json!([]));
        assert!(diff["notes"][0].as_str().unwrap().contains("save it again"));
    }
}

#[test]
fn a_dump_loads_as_its_package() {
    let manifests = |input| run(&format!("manifests {input} --format json")).json();
    let (dump, package) = (manifests("dump.json"), manifests("package"));
    assert_eq!([&dump["extensions"], &dump["provenance"]], [&package["extensions"], &package["provenance"]]);
    assert_eq!(run("diff dump.json package").status, 0);
    assert_eq!(run("catalog dump.json --out catalog.json --check").status, 0);
}

#[test]
fn contexts_get_the_answers_that_they_got() {
    let check = run("controls package --context contexts.json --out controls.md --check");
    assert_eq!(check.status, 0, "{check:?}");
}

#[test]
fn settings_still_apply() {
    let report = run("check package --format json").json();
    let is_lowered = |x: &serde_json::Value| x["rule"] == "nothing-to-render" && x["severity"] == "note";
    assert!(report["diagnostics"].as_array().unwrap().iter().any(is_lowered), "{report:#}");
}
