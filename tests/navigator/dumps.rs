//! The dump of a running site holds manifests, and nothing that is read from code.

use backoffice_navigator::{Backoffice, Catalog, CheckSettings, Comparison, Coverage, Loader, Verdict, formats};
use serde_json::{Value, json};

use crate::support::{context, core, example, recording};

/// What the browser's `dump()` gives on a server of this version.
fn site(version: &str, packages: &[Value]) -> Backoffice {
    let mut dump = recording("registry", "18.3.2");
    dump["version"] = format!("{version}+3e30ca2").into();
    dump["hints"] = json!({ "treeRoots": {} });
    dump["extensions"].as_array_mut().unwrap().extend(packages.iter().cloned());
    Loader::new().in_memory([("site.json", dump.to_string())]).input("site.json").load().unwrap()
}

#[test]
fn a_clean_site_has_no_findings_and_no_changes() {
    let users = [context(json!({ "user": "editors" }))];
    for site in ["18.3.2", "18.4.0"].map(|version| site(version, &[])) {
        assert_eq!(site.check(&CheckSettings::default()).diagnostics().next(), None);
        for comparison in [Comparison::new(core(18), &site), Comparison::new(&site, core(18))] {
            let diff = comparison.contexts(&users).diff().unwrap();
            assert_eq!((diff.changes, diff.access), (vec![], vec![]));
        }
        assert_eq!(site.explain("Umb.EntityAction.DataType.MoveTo", &users[0]).unwrap().verdict, Verdict::Hidden);
    }
}

#[test]
fn what_a_dump_cannot_know_of_a_package_is_no_change_and_the_rest_is() {
    let mut manifests = example().manifests(Coverage::Packages).extensions().to_vec();
    let saved: Catalog = formats::json(&example().catalog(Coverage::Packages)).parse().unwrap();
    let changed = |site: &Backoffice| {
        let comparisons =
            [Comparison::new(example(), site), Comparison::new(&saved, site), Comparison::new(site, &saved)];
        comparisons.map(|x| Vec::from_iter(x.diff().unwrap().changes.into_iter().map(|change| change.alias)))
    };
    assert_eq!(changed(&site("18.3.2", &manifests)), [[""; 0]; 3]);

    let dashboard = manifests.iter_mut().find(|x| x["alias"] == "Acme.Dashboard.Licence").unwrap();
    dashboard["meta"]["pathname"] = "terms".into();
    assert_eq!(changed(&site("18.3.2", &manifests)), [["Acme.Dashboard.Licence"]; 3]);
}
