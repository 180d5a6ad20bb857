use std::collections::BTreeSet;

use backoffice_navigator::{
    Aspect, Backoffice, Catalog, Change, ChangeKind, Comparison, Coverage, Diff, DiffError, Effect, Loader, formats,
};
use expect_test::{Expect, expect};
use serde_json::{Value, json};

use crate::support::{action, context, core, example, items, package, package_on, recording, script};

fn diff(old: &Backoffice, new: &Backoffice) -> Diff {
    Comparison::new(old, new).diff().unwrap()
}

fn saved(backoffice: &Backoffice, coverage: Coverage) -> Catalog {
    formats::json(&backoffice.catalog(coverage)).parse().unwrap()
}

fn lines(diff: &Diff) -> String {
    let line = |x: &Change| format!("{} {}: {}\n", if x.breaking { "!" } else { "." }, x.alias, x.message);
    diff.changes.iter().map(line).collect()
}

/// A catalog of the package alone must tell the same as the loaded package.
#[track_caller]
fn check(old: Value, new: Value, expected: Expect) {
    let (old, new) = (package(old), package(new));
    let found = lines(&diff(&old, &new));
    expected.assert_eq(&found);
    let [old, new] = [&old, &new].map(|side| saved(side, Coverage::Packages));
    assert_eq!(lines(&Comparison::new(&old, &new).diff().unwrap()), found);
}

#[test]
fn from_17_to_18_every_removed_extension_is_named_and_no_other() {
    let aliases = |version| -> BTreeSet<String> {
        let is_loader = |x: &Value| ["bundle", "localization"].iter().any(|name| x["type"] == *name);
        let registry = recording("registry", version);
        let named = items(&registry["extensions"]).iter().filter(|x| !is_loader(x));
        named.map(|x| x["alias"].as_str().unwrap().to_owned()).collect()
    };
    let removed = &aliases("17.1.0") - &aliases("18.3.2");
    assert!(removed.iter().any(|alias| alias.contains("Action")));

    let changes = diff(core(17), core(18)).changes;
    let is_removal = |x: &&Change| x.breaking && x.change == ChangeKind::Removed && x.aspect == Aspect::Extension;
    assert_eq!(changes.iter().filter(is_removal).map(|x| x.alias.clone()).collect::<BTreeSet<_>>(), removed);
}

#[test]
fn anything_against_itself_gives_nothing() {
    let users = ["administrators", "writers"].map(|group| context(json!({ "user": group })));
    for side in [core(17), example()] {
        let diff = Comparison::new(side, side).contexts(&users).diff().unwrap();
        assert_eq!((diff.breaking, diff.changes, diff.access), (false, vec![], vec![]));
    }
    let [all, own] = [Coverage::All, Coverage::Packages].map(|coverage| saved(example(), coverage));
    for comparison in [Comparison::new(&all, example()), Comparison::new(example(), &own), Comparison::new(&all, &own)]
    {
        assert_eq!(comparison.diff().unwrap().changes, []);
    }
}

#[test]
fn a_catalog_without_core_is_compared_with_the_packages_part_of_one_with_it() {
    let all = saved(&package(json!([action("A", json!({})), action("B", json!({}))])), Coverage::All);
    let own = saved(&package(json!([action("A", json!({}))])), Coverage::Packages);
    let diff = Comparison::new(&all, &own).diff().unwrap();
    assert_eq!(diff.changes.iter().map(|x| x.alias.as_str()).collect::<Vec<_>>(), ["B"]);
    assert_eq!(diff.notes.len(), 1);
    assert_eq!(Comparison::new(&all, &own).with_core().diff(), Err(DiffError::SavedCatalogWithoutCore));
}

#[test]
fn packages_on_two_releases_leave_out_cores_changes_unless_asked() {
    let [old, new] = [17, 18].map(|major| package_on(major, json!([action("A", json!({}))])));
    assert!(diff(&old, &new).changes.iter().all(|change| change.alias == "A"));
    assert!(Comparison::new(&old, &new).with_core().diff().unwrap().changes.len() > 100);
}

#[test]
fn aliases_that_come_go_and_change() {
    let named = |alias, label: &str| action(alias, json!({ "meta": { "label": label } }));
    check(
        json!([
            named("Renamed", "Purge"),
            named("Relabeled", "Old"),
            action("Moved", json!({ "forEntityTypes": ["document", "media"] })),
            action("Riskier", json!({ "meta": { "risk": "write" } })),
            action("Blank", json!({ "meta": { "label": "Blank", "risk": "read" } })),
            { "type": "propertyEditorUi", "alias": "Editor" },
            { "type": "entityUserPermission", "alias": "Grant", "forEntityTypes": [], "meta": { "verbs": ["Acme.Old"] } },
        ]),
        json!([
            named("Heir", "Purge"),
            named("Relabeled", "New"),
            action("Moved", json!({ "forEntityTypes": ["document", "member"] })),
            action("Riskier", json!({})),
            action("Blank", json!({ "kind": "default", "weight": 1100, "meta": { "label": "Blank", "risk": "read" } })),
            { "type": "entityUserPermission", "alias": "Grant", "forEntityTypes": [], "meta": { "verbs": ["Acme.New"] } },
            { "type": "entityAction", "alias": "Culprit" },
        ]),
        expect![[r#"
            ! Blank: it no longer shows, as it lacks an api
            ! Culprit: Umbraco's filter throws on it, so that no entityAction shows at all
            ! Editor: the propertyEditorUi is gone, so the data types that use it have no editor
            ! Grant: a group can no longer be granted `Acme.Old`
            ! Moved: it is no longer for `media`
            ! Renamed: the entityAction is gone, so `umbraco_run_entity_action` no longer takes it; `Heir` seems to take its place
            ! Riskier: its risk changes from `write` to `permanent`, so the default policy asks before a call
            . Blank: its kind changes from `delete` to `default`
            . Culprit: the entityAction is new
            . Grant: a group can now be granted `Acme.New`
            . Heir: the entityAction is new
            . Moved: it is now for `member`
            . Relabeled: its label changes from `Old` to `New`
        "#]],
    );
}

#[test]
fn a_condition_breaks_unless_it_lets_through_all_that_passed() {
    let is_breaking = |name: &str, old: Value, new: Value| {
        let [old, new] = [old, new].map(|mut config| {
            config["alias"] = name.replace('~', "Umb.Condition.").into();
            let mut catalog = saved(&package(json!([action("A", json!({}))])), Coverage::Packages);
            catalog.controls[0].conditions.push(config);
            catalog
        });
        Comparison::new(&old, &new).diff().unwrap().changes.first().map(|change| change.breaking)
    };
    let (one, two) = (json!(["a"]), json!(["a", "b"]));
    assert_eq!(is_breaking("~SectionAlias", json!({ "match": "a" }), json!({ "oneOf": one })), None);
    assert_eq!(is_breaking("~SectionAlias", json!({ "match": "a" }), json!({ "oneOf": two })), Some(false));
    assert_eq!(is_breaking("~SectionAlias", json!({ "oneOf": two }), json!({ "match": "a" })), Some(true));
    assert_eq!(is_breaking("~CollectionAlias", json!({ "match": "a" }), json!({ "oneOf": two })), Some(true));
    assert_eq!(is_breaking("~UserPermission.Document", json!({ "allOf": two }), json!({ "oneOf": one })), Some(false));
    assert_eq!(is_breaking("~UserPermission.Document", json!({ "allOf": one }), json!({ "allOf": two })), Some(true));
    assert_eq!(is_breaking("Acme.Own", json!({ "oneOf": one }), json!({ "oneOf": two })), Some(true));
}

#[test]
fn urls_that_stop_working() {
    let shop = |section: &str, dashboard: &str, view: &str| {
        let in_shop = json!([{ "alias": "Umb.Condition.SectionAlias", "match": "Shop" }]);
        let in_document = json!([{ "alias": "Umb.Condition.WorkspaceAlias", "match": "Umb.Workspace.Document" }]);
        json!([
            { "type": "section", "alias": "Shop", "meta": { "pathname": section } },
            { "type": "dashboard", "alias": "Sales", "meta": { "pathname": dashboard }, "conditions": in_shop },
            { "type": "workspaceView", "alias": "Stock", "meta": { "pathname": view }, "conditions": in_document },
        ])
    };
    check(
        shop("shop", "sales", "stock"),
        shop("store", "sales", "inventory"),
        expect![[r#"
        ! Sales: `section/shop/dashboard/sales` stops working; it is now `section/store/dashboard/sales`
        ! Shop: `section/shop` stops working; it is now `section/store`
        ! Stock: `section/content/workspace/document/edit/:unique/:variantId/view/stock` stops working; it is now `section/content/workspace/document/edit/:unique/:variantId/view/inventory`
    "#]],
    );
    check(
        shop("shop", "sales", "stock"),
        json!([shop("shop", "sales", "stock")[0]]),
        expect![[r#"
        ! Sales: the dashboard is gone
        ! Sales: `section/shop/dashboard/sales` stops working
        ! Stock: the workspaceView is gone
        ! Stock: `section/content/workspace/document/edit/:unique/:variantId/view/stock` stops working
    "#]],
    );
}

#[test]
fn a_workspace_still_opens_in_the_section_that_it_left() {
    let living_in = |section: &str| {
        let conditions = json!([{ "alias": "Umb.Condition.SectionAlias", "match": section }]);
        package(json!([
            { "type": "sectionSidebarApp", "kind": "menu", "alias": "App", "meta": { "menu": "Menu" }, "conditions": conditions },
            { "type": "menu", "alias": "Menu" },
            { "type": "menuItem", "alias": "Item", "meta": { "menus": ["Menu"], "entityType": "order" } },
            { "type": "workspace", "kind": "default", "alias": "Orders", "meta": { "entityType": "order" } },
        ]))
    };
    expect![[r#"
        ! App: it needs `SectionAlias match=Umb.Section.Media` in place of `SectionAlias match=Umb.Section.Content`
        . Item: `section/content/workspace/order` still works, but nothing links to it; it is now `section/media/workspace/order`
        . Orders: `section/content/workspace/order` still works, but nothing links to it; it is now `section/media/workspace/order`
    "#]].assert_eq(&lines(&diff(&living_in("Umb.Section.Content"), &living_in("Umb.Section.Media"))));
}

#[test]
fn tool_calls_that_stop_working() {
    let toolset = |tools: Value| json!([{ "type": "webMcpToolset", "alias": "Tools", "api": "/a.js", "meta": { "tools": tools } }]);
    let find = |properties: Value, required: Value| json!({ "name": "find", "inputSchema": { "type": "object", "properties": properties, "required": required } });
    let old = json!({ "query": {}, "sort": { "enum": ["a", "b"] }, "take": { "type": "integer", "maximum": 10 }, "old": {},
        "tags": { "items": { "type": "string" } } });
    let new = json!({ "query": {}, "sort": { "enum": ["a"] }, "take": { "type": "number", "maximum": 20 }, "new": {},
        "tags": { "items": { "type": "number" } } });
    check(
        toolset(json!([find(old, json!(["take"])), { "name": "gone" }])),
        toolset(json!([find(new, json!(["query"])), { "name": "fresh" }])),
        expect![[r#"
            ! Tools: the tool `find` now requires `query`
            ! Tools: the tool `find` changes the enum of `sort` from ["a","b"] to ["a"]
            ! Tools: the tool `find` no longer takes `old`
            ! Tools: the tool `find` changes the type of `tags[]` from "string" to "number"
            ! Tools: the tool `gone` is gone
            . Tools: the tool `find` no longer requires `take`
            . Tools: the tool `find` changes the type of `take` from "integer" to "number"
            . Tools: the tool `find` changes the maximum of `take` from 10 to 20
            . Tools: the tool `find` now takes `new`
            . Tools: the tool `fresh` is new
        "#]],
    );
}

#[test]
fn what_data_types_depend_on() {
    let editor = |schema: &str, settings: &[(&str, &str)], default: u32| {
        let properties = Vec::from_iter(settings.iter().map(|x| json!({ "alias": x.0, "propertyEditorUiAlias": x.1 })));
        let settings = json!({ "properties": properties, "defaultData": [{ "alias": "max", "value": default }] });
        json!({ "type": "propertyEditorUi", "alias": "Stars", "meta": { "propertyEditorSchemaAlias": schema, "settings": settings } })
    };
    let schema = |settings: Value| json!({ "type": "propertyEditorSchema", "alias": "Rating", "meta": { "settings": { "properties": settings } } });
    check(
        json!([
            editor("Umbraco.Integer", &[("max", "Number"), ("colour", "Picker"), ("half", "Toggle")], 5),
            schema(json!([])),
            { "type": "modal", "alias": "Dialog" },
        ]),
        json!([editor("Rating", &[("max", "Slider"), ("color", "Picker")], 10), schema(json!([{ "alias": "half" }]))]),
        expect![[r#"
            ! Dialog: the modal is gone, so code that opens it shows nothing
            ! Stars: its schema changes from `Umbraco.Integer` to `Rating`, but existing data types keep the old one, and their values may not fit the editor
            ! Stars: the setting `colour` is gone, so what data types have stored for it can no longer be seen or edited; `color` seems to take its place
            . Rating: the setting `half` is new
            . Stars: the setting `half` moves between the editor and its schema, and keeps its values
            . Stars: the setting `max` is edited by `Slider` in place of `Number`, which may store another shape
            . Stars: the setting `max` has another default
            . Stars: the setting `color` is new
        "#]],
    );
}

#[test]
fn a_name_that_leaves_an_import_map_breaks() {
    let mapping = |names: [&str; 2]| {
        let imports = Value::from_iter(names.map(|name| (name, "https://example.com/lib/")));
        let package = json!({ "name": "Acme", "extensions": [], "importmap": { "imports": imports } });
        Loader::new().in_memory([("umbraco-package.json", package.to_string())]).input(".").load().unwrap()
    };
    expect![[r#"
        ! @acme/core: no import map has this name any more, so a script that imports it does not load
        . @acme/base: an import map now has this name
        . @acme/ui/: an import map now has this name
    "#]]
    .assert_eq(&lines(&diff(&mapping(["@acme/core", "@acme/ui/a"]), &mapping(["@acme/base", "@acme/ui/"]))));
}

const DELETE: &str = "Umb.EntityAction.Document.RecycleBin.Trash";

fn entry_point(calls: &str) -> Backoffice {
    script(&format!(
        "export function onInit(host, registry) {{\n  registry.register({{ type: 'icons', alias: 'I' }});\n{calls}\n}}"
    ))
}

#[test]
fn what_a_package_does_to_core_is_a_change() {
    let (old, new) = (
        entry_point(""),
        entry_point(
            "registry.exclude('Umb.Dashboard.RedirectManagement');
            registry.appendCondition('Umb.EntityAction.Document.Publish', { alias: 'Umb.Condition.CurrentUser.IsAdmin' });
            registry.register({ type: 'workspaceView', alias: 'Info', overwrites: 'Umb.WorkspaceView.Document.Info' });",
        ),
    );
    expect![[r#"
        ! Umb.Dashboard.RedirectManagement: the dashboard is excluded
        ! Umb.Dashboard.RedirectManagement: `section/content/dashboard/redirect-management` stops working
        ! Umb.EntityAction.Document.Publish: it now needs `CurrentUser.IsAdmin`
        ! Umb.WorkspaceView.Document.Info: `Info` now overwrites it
        . Info: the workspaceView is new
    "#]]
    .assert_eq(&lines(&diff(&old, &new)));
    expect![[r#"
        ! Umb.Dashboard.RedirectManagement: `exclude` now removes it
        ! Umb.EntityAction.Document.Publish: it now needs `CurrentUser.IsAdmin`
        ! Umb.WorkspaceView.Document.Info: `Info` now overwrites it
        . Info: the workspaceView is new
    "#]]
    .assert_eq(&lines(&Comparison::new(&saved(&old, Coverage::Packages), &new).diff().unwrap()));
    assert!(!diff(&new, &old).changes.iter().any(|change| change.breaking && change.alias != "Info"));
}

#[test]
fn each_user_is_told_what_they_lose_and_by_which_line() {
    let new = entry_point(&format!(
        "registry.appendCondition('{DELETE}', {{ alias: 'Umb.Condition.CurrentUser.IsAdmin' }});"
    ));
    let users = ["administrators", "editors", "writers"].map(|group| context(json!({ "user": group })));
    let old = entry_point("");
    let access = Comparison::new(&old, &new).contexts(&users).diff().unwrap().access;
    let [loss] = access.as_slice() else { panic!("{access:#?}") };
    assert_eq!((loss.user.as_str(), loss.effect, loss.alias.as_str()), ("Editors", Effect::Loses, DELETE));
    assert_eq!((&loss.places[..], loss.reasons[0].origin.line), (&["document".to_owned()][..], Some(3)));

    let back = Comparison::new(&new, &old).contexts(&users).diff().unwrap();
    assert_eq!((back.breaking, back.access[0].effect), (false, Effect::Gains));
}

fn access(old: &Backoffice, new: &Backoffice, facts: Value) -> String {
    let diff = Comparison::new(old, new).contexts(&[context(facts)]).diff().unwrap();
    diff.access
        .iter()
        .map(|x| format!("{:?} {} {:?}: {}\n", x.effect, x.alias, x.places, x.reasons[0].message))
        .collect()
}

#[test]
fn who_loses_a_section_is_not_told_of_all_that_is_in_it() {
    let new =
        entry_point("registry.appendCondition('Umb.Section.Media', { alias: 'Umb.Condition.CurrentUser.IsAdmin' });");
    expect![[r#"
        Loses Umb.Section.Media []: `Umb.Condition.CurrentUser.IsAdmin` fails: user.isAdmin must be `true`, but is `false`
    "#]].assert_eq(&access(&entry_point(""), &new, json!({ "user": "editors" })));
    assert_eq!(access(&entry_point(""), &new, json!({ "user": "writers" })), "");
}

#[test]
fn a_loss_that_depends_on_the_entity_is_settled_by_a_context_that_names_one() {
    let both = json!({ "forEntityTypes": ["document", "media"] });
    let old = package(json!([action("A", both)]));
    let new = package(json!([action("A", json!({ "conditions": [{ "alias": "Umb.Condition.EntityHasChildren" }] }))]));
    expect![[r#"
        Loses A ["media"]: it is for `document`, not `media`
        MayLose A ["document"]: it now depends on `Umb.Condition.EntityHasChildren`, which is decided by `entity.hasChildren`
    "#]].assert_eq(&access(&old, &new, json!({ "user": "editors" })));
    let on = |has_children: bool| json!({ "user": "editors", "entity": { "entityType": "document", "hasChildren": has_children } });
    assert_eq!(access(&old, &new, on(true)), "");
    expect![[r#"
        Loses A []: `Umb.Condition.EntityHasChildren` fails: entity.hasChildren must be `true`, but is `false`
    "#]]
    .assert_eq(&access(&old, &new, on(false)));
}
