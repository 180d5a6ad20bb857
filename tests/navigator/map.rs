use std::collections::BTreeSet;

use backoffice_navigator::{CheckSettings, Coverage, formats};
use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{action, example, items, package};

#[test]
fn every_extension_of_a_package_and_every_control_of_core_is_on_the_page() {
    let page = formats::html(&example().map(&[], &CheckSettings::default()));
    let data = page.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    let drawn: BTreeSet<&str> = items(&data["extensions"]).iter().map(|x| x["alias"].as_str().unwrap()).collect();

    let (own, all) = (example().manifests(Coverage::Packages), example().catalog(Coverage::All));
    let own = own.extensions().iter().map(|x| x["alias"].as_str().unwrap());
    let missing: Vec<_> =
        own.chain(all.controls.iter().map(|x| x.alias.as_str())).filter(|x| !drawn.contains(x)).collect();
    assert_eq!(missing, [""; 0]);
}

fn shop() -> backoffice_navigator::Backoffice {
    let conditions = json!([{ "alias": "Umb.Condition.SectionAlias", "match": "Shop.Section" }]);
    package(json!([
        { "type": "sectionSidebarApp", "kind": "menu", "alias": "App", "meta": { "menu": "Menu" }, "conditions": conditions },
        { "type": "menu", "alias": "Menu" },
        { "type": "menuItem", "alias": "Item", "meta": { "menus": ["Menu"], "entityType": "order" } },
    ]))
}

#[test]
fn a_graph_follows_links_both_ways_to_the_depth_asked_for() {
    let around = |depth| formats::mermaid(&shop().neighborhood("Menu", depth).unwrap());
    expect![[r#"
        flowchart LR
          n0["Menu<br>menu"]:::package
          n1["App<br>sectionSidebarApp"]:::package
          n2["Item<br>menuItem"]:::package
          n1 -->|uses| n0
          n2 -->|listed in| n0
          classDef package fill:#d7f2ec,stroke:#0b7a66,color:#111
          classDef missing fill:#fde4e2,stroke:#c0281c,color:#111,stroke-dasharray:4
    "#]]
    .assert_eq(&around(1));
    assert!(around(2).contains("Shop.Section<br>section, not registered\"]:::missing"));
    // Sharing a condition makes nothing a neighbor.
    assert_eq!(around(usize::MAX), around(2));
}

#[test]
fn an_alias_cannot_leave_its_box() {
    let chart = formats::mermaid(&package(json!([action("A\"]\nclick <b>%%`", json!({}))])).packages_neighborhood());
    assert!(chart.contains(r#"n0["A#34;#93;#10;click #60;b#62;#37;#37;#96;<br>entityAction"]"#), "{chart}");
}
