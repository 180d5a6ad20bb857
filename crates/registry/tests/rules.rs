//! Umbraco's registry rules, and the links of the graph.

use backoffice_navigator_registry::{
    Change, DropCause, Dump, DumpError, Edit, Graph, InvalidManifest, Manifest, Origin, Registry, Relation, Target,
};
use serde_json::{Value, json};

fn registry_of(manifests: Value) -> Registry {
    let mut registry = Registry::default();
    manifests.as_array().unwrap().iter().for_each(|manifest| register(&mut registry, manifest.clone()));
    registry
}

fn register(registry: &mut Registry, manifest: Value) {
    registry.register(Manifest::new(manifest, Origin::package("Acme")).unwrap());
}

fn edit(registry: &mut Registry, alias: &str, change: Change) {
    registry.edit(Edit { alias: alias.to_owned(), change, origin: Origin::package("Editor") });
}

fn append(registry: &mut Registry, alias: &str, condition: &str) {
    edit(registry, alias, Change::AppendCondition { condition: json!({ "alias": condition }), unread: false });
}

fn kind(alias: &str, match_type: &str, manifest: Value) -> Value {
    json!({ "type": "kind", "alias": alias, "matchType": match_type, "matchKind": "k", "manifest": manifest })
}

#[test]
fn a_manifest_needs_only_a_type_and_an_alias() {
    let error = |value| Manifest::new(value, Origin::default()).err();
    assert_eq!(error(json!({ "type": "unheardOf", "alias": "A" })), None);
    assert_eq!(error(json!({ "type": "menu" })), Some(InvalidManifest::NoAlias));
    assert_eq!(error(json!([])), Some(InvalidManifest::NotAnObject));
}

#[test]
fn the_first_alias_wins_across_types_and_case_matters() {
    let registry = registry_of(
        json!([{ "type": "menu", "alias": "A" }, { "type": "tree", "alias": "A" }, { "type": "tree", "alias": "a" }]),
    );
    assert_eq!(
        registry.manifests().map(|x| (x.alias(), x.type_name())).collect::<Vec<_>>(),
        [("A", "menu"), ("a", "tree")]
    );
    assert_eq!(registry.dropped()[0].cause, DropCause::Duplicate);
}

#[test]
fn the_last_kind_for_a_type_merges_and_only_meta_goes_deeper() {
    let registry = registry_of(json!([
        { "type": "menu", "kind": "k", "alias": "A", "conditions": [], "meta": { "label": "own" } },
        kind("First", "menu", json!({ "weight": 1 })),
        kind("Last", "menu", json!({ "weight": 2, "conditions": [{}], "meta": { "label": "kind", "icon": "kind" } })),
        kind("Other", "tree", json!({ "weight": 3 })),
    ]));
    let merged = registry.extension("A").unwrap();
    assert_eq!((merged.weight(), merged.conditions().len()), (2.0, 0));
    assert_eq!((merged.meta_text("label"), merged.meta_text("icon")), (Some("own"), Some("kind")));
}

#[test]
fn the_heaviest_comes_first_and_ties_keep_their_order() {
    let weights = [json!(null), json!("5"), json!(-1), json!(0), json!(10)];
    let manifests =
        weights.iter().zip("abcde".chars()).map(|(x, alias)| json!({ "type": "menu", "alias": alias, "weight": x }));
    let graph = Graph::new(registry_of(manifests.collect()));
    assert_eq!(graph.of_type("menu").map(|menu| menu.alias()).collect::<String>(), "ebadc");
}

#[test]
fn exclude_blocks_a_later_registration_and_unregister_does_not() {
    let manifests = [json!({ "type": "menu", "alias": "Out" }), json!({ "type": "menu", "alias": "Back" })];
    let mut registry = registry_of(json!(manifests));
    edit(&mut registry, "Out", Change::Exclude);
    edit(&mut registry, "Back", Change::Unregister);
    assert_eq!(registry.manifests().len(), 0);
    manifests.into_iter().for_each(|manifest| register(&mut registry, manifest));
    assert_eq!(registry.manifests().map(Manifest::alias).collect::<Vec<_>>(), ["Back"]);
}

#[test]
fn only_unregister_removes_a_kind() {
    let mut registry = registry_of(json!([kind("K", "menu", json!({}))]));
    edit(&mut registry, "K", Change::Exclude);
    assert_eq!(registry.kinds().len(), 1);
    edit(&mut registry, "K", Change::Unregister);
    assert_eq!(registry.kinds().len(), 0);
}

#[test]
fn an_appended_condition_waits_applies_once_and_hides_the_kinds() {
    let mut registry = registry_of(json!([kind("K", "menu", json!({ "conditions": [{ "alias": "Inherited" }] }))]));
    let conditions = |registry: &Registry| registry.extension("A").unwrap().conditions().to_vec();
    append(&mut registry, "A", "Appended");
    register(&mut registry, json!({ "type": "menu", "kind": "k", "alias": "A" }));
    assert_eq!(conditions(&registry), [json!({ "alias": "Appended" })]);
    assert_eq!(&*registry.extension("A").unwrap().condition_origin(0).package, "Editor");

    edit(&mut registry, "A", Change::Unregister);
    register(&mut registry, json!({ "type": "menu", "kind": "k", "alias": "A" }));
    assert_eq!(conditions(&registry), [json!({ "alias": "Inherited" })]);
}

#[test]
fn a_link_to_nothing_or_to_another_type_is_kept() {
    let graph = Graph::new(registry_of(json!([
        { "type": "menu", "alias": "Menu" },
        { "type": "tree", "alias": "Tree" },
        { "type": "menuItem", "alias": "Item", "meta": { "menus": ["Menu", "Tree", "None"] } },
    ])));
    let missing = graph.links(graph.get("Item").unwrap()).filter_map(|link| match link.target {
        Target::Missing { type_name: "menu", alias } => Some(alias),
        _ => None,
    });
    assert_eq!(missing.collect::<Vec<_>>(), ["Tree", "None"]);
    assert_eq!(graph.sources(graph.get("Menu").unwrap(), Relation::MemberOf, "menuItem")[0].alias(), "Item");
}

#[test]
fn the_lightest_localization_wins_and_an_empty_term_falls_through() {
    let terms = |alias, culture, weight, terms| json!({ "type": "localization", "alias": alias, "weight": weight, "meta": { "culture": culture, "localizations": { "a": terms } } });
    let graph = Graph::new(registry_of(json!([
        terms("Light", "en", 1, json!({ "one": "light", "two": "colour" })),
        terms("Heavy", "EN", 200, json!({ "one": "heavy", "three": "kept" })),
        terms("American", "en-US", 500, json!({ "two": "color", "three": "" })),
        terms("Danish", "da", 0, json!({ "one": "let" })),
    ])));
    assert_eq!(graph.terms().localize("#a_one, #a_two, #a_three, #a_four #"), "light, color, kept, #a_four #");
}

#[test]
fn a_dump_restores_its_manifests_and_its_edits_to_others() {
    let mut registry =
        registry_of(json!([kind("K", "menu", json!({})), { "type": "menu", "alias": "A", "extra": [1] }]));
    append(&mut registry, "A", "Own");
    edit(&mut registry, "Foreign", Change::Exclude);
    let saved = serde_json::to_string(&Dump::of(&registry, Some("18.0.0"), |_| true)).unwrap();

    let mut restored = registry_of(json!([{ "type": "menu", "alias": "Foreign" }]));
    assert_eq!(Dump::parse(&saved).unwrap().load_into(&mut restored, |_| Origin::default()), []);
    assert!(restored.manifests().eq(registry.manifests()));
    assert_eq!(restored.kinds(), registry.kinds());
}

#[test]
fn a_dump_from_a_later_release_is_refused_by_its_version() {
    assert!(matches!(Dump::parse(r#"{ "formatVersion": 99, "extensions": {} }"#), Err(DumpError::TooNew(99))));
}
