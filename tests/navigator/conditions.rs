use std::collections::BTreeSet;
use std::fmt::Write;

use backoffice_navigator::Verdict::{self, Hidden, Shown, Undecided};
use backoffice_navigator::built_in_releases;
use serde_json::{Value, json};

use crate::support::{action, context, core, package, package_on, script};

fn registered(major: u32) -> BTreeSet<String> {
    core(major).navigator().graph().of_type("condition").map(|condition| condition.alias().to_owned()).collect()
}

#[test]
fn every_condition_of_the_built_in_releases_is_known() {
    let known: BTreeSet<String> = navigator::core_conditions().map(|condition| condition.alias).collect();
    assert_eq!(built_in_releases().flat_map(|(major, _)| registered(major)).collect::<BTreeSet<_>>(), known);
    assert_eq!((registered(18).len(), registered(17).len()), (61, 43));
}

#[test]
fn the_conditions_page_is_fresh() {
    let mut page = "\
# Conditions

<!-- Generated from crates/navigator/src/conditions/core.rs. UPDATE_EXPECT=1 cargo test rewrites it. -->

To see which facts a condition needs, and what it found for one user, explain an extension that has it:

```sh
backoffice-nav explain Umb.EntityAction.Document.Publish --group writers
```

Below are all the conditions that Umbraco registers, with the [facts of a context](contexts.md) that each can need.
Aliases leave out `Umb.Condition.`, and the versions are the [built-in ones](releases.md). A condition is undecided only
when a missing fact could change its answer. Where a fact is `null`, Umbraco provides no such context, and the condition
fails unless its row says otherwise.

| Alias | Versions | Passes when | Facts |
|---|---|---|---|
"
    .to_owned();
    let mut conditions: Vec<_> = navigator::core_conditions().collect();
    conditions.sort_by(|a, b| a.alias.cmp(&b.alias));
    for condition in conditions {
        let majors: BTreeSet<u32> = built_in_releases().map(|(major, _)| major).collect();
        let having = majors.iter().filter(|major| registered(**major).contains(&condition.alias));
        let versions = having.map(u32::to_string).collect::<Vec<_>>().join(", ");
        let facts: Vec<String> = condition.facts.iter().map(|fact| format!("`{fact}`")).collect();
        let name = condition.alias.trim_start_matches("Umb.Condition.");
        writeln!(page, "| `{name}` | {versions} | {} | {} |", condition.passes_when, facts.join(", ")).unwrap();
    }
    expect_test::expect_file!["../../docs/conditions.md"].assert_eq(&page);
}

/// Judges one condition in several contexts.
#[track_caller]
fn check(major: u32, name: &str, mut config: Value, cases: &[(Value, Verdict)]) {
    config["alias"] = format!("Umb.Condition.{name}").into();
    let backoffice = package_on(major, json!([{ "type": "workspaceView", "alias": "A", "conditions": [config] }]));
    for (facts, expected) in cases {
        assert_eq!(backoffice.explain("A", &context(facts.clone())).unwrap().verdict, *expected, "{facts}");
    }
}

fn on_document(id: &str, verbs: &[&str]) -> Value {
    json!({ "$type": "DocumentPermissionPresentationModel", "document": { "id": id }, "verbs": verbs })
}

#[test]
fn missing_is_undecided_and_null_is_umbracos_default() {
    let cases =
        |absent| [(json!({}), Undecided), (json!({ "entity": {} }), Undecided), (json!({ "entity": null }), absent)];
    check(18, "EntityIsTrashed", json!({}), &cases(Hidden));
    check(18, "EntityIsNotTrashed", json!({}), &cases(Shown));
}

#[test]
fn the_nearest_permission_entry_replaces_the_fallback() {
    let facts = |permissions: &[Value], entity: Value| {
        let user = json!({ "hasDocumentRootAccess": true, "fallbackPermissions": ["Go"], "permissions": permissions });
        json!({ "user": user, "entity": entity })
    };
    let placed = || json!({ "entityType": "document", "unique": "page", "ancestors": ["top", "parent"] });
    let unplaced = || json!({ "entityType": "document", "unique": "page" });
    check(
        18,
        "UserPermission.Document",
        json!({ "allOf": ["Go"] }),
        &[
            (facts(&[on_document("top", &[])], placed()), Hidden),
            (facts(&[on_document("top", &[]), on_document("parent", &["Go"])], placed()), Shown),
            (facts(&[on_document("page", &["Go"]), on_document("page", &[])], placed()), Hidden),
            // Unknown ancestors matter only if one of them could disagree.
            (facts(&[on_document("top", &[])], unplaced()), Undecided),
            (facts(&[on_document("top", &["Go"])], unplaced()), Shown),
            (facts(&[on_document("top", &["Go"]), on_document("page", &[])], unplaced()), Hidden),
        ],
    );
}

#[test]
fn only_18_checks_start_nodes() {
    let user = json!({ "hasDocumentRootAccess": false, "documentStartNodeIds": [{ "id": "other" }] });
    let facts = json!({ "user": user, "entity": { "entityType": "document", "unique": "page", "ancestors": [] } });
    check(18, "UserPermission.Document", json!({}), &[(facts.clone(), Hidden)]);
    check(18, "UserPermission.Document", json!({ "ignorerUserStartNodes": true }), &[(facts.clone(), Shown)]);
    check(17, "UserPermission.Document", json!({}), &[(facts, Shown)]);
}

#[test]
fn the_current_users_settings_override_the_servers() {
    let server = json!({ "server": { "allowChangePassword": true, "currentUser": { "allowChangePassword": false } } });
    let plain = json!({ "server": { "allowChangePassword": true } });
    check(18, "CurrentUser.AllowChangePassword", json!({}), &[(server.clone(), Hidden), (plain, Shown)]);
    check(18, "User.AllowChangePassword", json!({}), &[(server, Shown)]);
}

#[test]
fn a_condition_that_17_lacks_hides_there() {
    let outside = json!({ "inModal": false });
    check(18, "InModal", json!({ "match": false }), &[(outside.clone(), Shown)]);
    check(17, "InModal", json!({ "match": false }), &[(outside, Hidden)]);
}

#[test]
fn a_packages_condition_waits_for_the_context_and_an_unregistered_one_hides() {
    let backoffice = package(json!([
        { "type": "condition", "alias": "Acme.Licensed", "api": "https://example.com/licensed.js" },
        action("Own", json!({ "conditions": [{ "alias": "Acme.Licensed" }] })),
        action("Both", json!({ "conditions": [{ "alias": "Acme.Licensed" }, { "alias": "Umb.Condition.MenuAlias" }] })),
        action("Lost", json!({ "conditions": [{ "alias": "Acme.Missing" }] })),
    ]));
    let explain = |alias, answers: Value| {
        backoffice
            .explain(alias, &context(json!({ "entity": { "entityType": "document" }, "conditions": answers })))
            .unwrap()
    };
    assert_eq!(explain("Own", json!({})).needs, ["conditions.Acme.Licensed"]);
    assert_eq!(explain("Own", json!({ "Acme.Licensed": true })).verdict, Shown);
    assert_eq!(explain("Own", json!({ "Acme.Licensed": false })).verdict, Hidden);
    assert_eq!(explain("Both", json!({})).verdict, Hidden);
    assert_eq!(explain("Lost", json!({ "Acme.Missing": true })).verdict, Hidden);
}

#[test]
fn an_undecided_overwriter_leaves_its_target_undecided() {
    let trashed = json!([{ "alias": "Umb.Condition.EntityIsTrashed" }]);
    let backoffice = package(json!([
        action("Old", json!({})),
        action("New", json!({ "overwrites": "Old", "conditions": trashed }))
    ]));
    let old = |entity: Value| backoffice.explain("Old", &context(json!({ "entity": entity }))).unwrap();
    assert_eq!(old(json!({ "entityType": "document" })).needs, ["entity.isTrashed"]);
    assert_eq!(old(json!({ "entityType": "document", "isTrashed": true })).verdict, Hidden);
    assert_eq!(old(json!({ "entityType": "document", "isTrashed": false })).verdict, Shown);
}

#[test]
fn what_could_not_be_read_is_undecided() {
    let backoffice = script(
        "const section = { alias: 'Umb.Condition.SectionAlias', match: window.section };
         export const manifests = [
           { type: 'workspaceView', alias: 'Config', conditions: [section] },
           { type: 'workspaceView', alias: 'List', conditions: window.conditions },
           { type: 'workspaceView', alias: 'More', conditions: [...window.conditions] },
           { type: 'workspaceView', alias: 'Label', meta: { label: window.label } },
         ];",
    );
    let verdict = |alias| backoffice.explain(alias, &context(json!({ "section": "x" }))).unwrap().verdict;
    assert_eq!(["Config", "List", "More", "Label"].map(verdict), [Undecided, Undecided, Undecided, Shown]);
}
