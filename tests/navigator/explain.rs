use backoffice_navigator::{Backoffice, CauseKind, Context, Verdict};
use expect_test::{Expect, expect};
use serde_json::{Value, json};

use crate::support::{action, context, core, package, script};

#[track_caller]
fn check(backoffice: &Backoffice, alias: &str, facts: Value, expected: Expect) {
    let explanation = backoffice.explain(alias, &context(facts)).unwrap();
    assert_eq!(explanation.verdict, Verdict::Hidden);
    let causes = explanation.causes.iter().map(|x| format!("{:?}: {} => {}", x.kind, x.message, x.remedy));
    expected.assert_eq(&causes.collect::<Vec<_>>().join("\n"));
}

fn on(entity_type: &str) -> Value {
    json!({ "entity": { "entityType": entity_type } })
}

#[test]
fn names_the_permission_entry_and_the_start_node_that_decided() {
    let entry = json!({ "$type": "DocumentPermissionPresentationModel", "document": { "id": "news" }, "verbs": [] });
    let user =
        json!({ "hasDocumentRootAccess": false, "documentStartNodeIds": [{ "id": "home" }], "permissions": [entry] });
    let entity =
        json!({ "entityType": "document", "unique": "post", "ancestors": ["home", "news"], "isTrashed": false });
    let facts = json!({ "user": user, "entity": entity });
    let explanation = core(18).explain("Umb.EntityAction.Document.MoveTo", &context(facts.clone())).unwrap();
    let deciders: Vec<_> =
        explanation.conditions[0].findings.iter().map(|x| (x.decided_by.as_deref(), x.passes)).collect();
    assert_eq!(deciders, [(Some("home"), Some(true)), (Some("news"), Some(false))]);
    check(
        core(18),
        "Umb.EntityAction.Document.MoveTo",
        facts,
        expect![
            "FailedCondition: `Umb.Condition.UserPermission.Document` fails: the permission entry for news must hold `Umb.Document.Move` => add `Umb.Document.Move` to user.permissions.0.verbs"
        ],
    );
}

#[test]
fn another_entity_type() {
    check(
        &package(json!([action("A", json!({}))])),
        "A",
        on("media"),
        expect!["OtherEntityType: it is for `document`, not `media` => set entity.entityType to `document`"],
    );
}

#[test]
fn an_overwriter() {
    let backoffice = package(json!([action("A", json!({})), action("B", json!({ "overwrites": ["A"] }))]));
    check(
        &backoffice,
        "A",
        on("document"),
        expect![
            "Overwritten: `B` overwrites it => take it out of that one's `overwrites`, or give that one a condition that fails here"
        ],
    );
}

#[test]
fn a_duplicate_alias() {
    let backoffice = package(json!([action("A", json!({})), action("A", json!({ "forEntityTypes": ["media"] }))]));
    let hidden = backoffice.explain("A", &context(on("media"))).unwrap();
    let kinds: Vec<_> = hidden.causes.iter().map(|cause| cause.kind).collect();
    assert_eq!(kinds, [CauseKind::OtherEntityType, CauseKind::DuplicateAlias]);
    let shown = backoffice.explain("A", &context(on("document"))).unwrap();
    assert!(shown.duplicates[0].origin.line > shown.origin.line);
    assert!(shown.summary.contains("dropped as a duplicate"));
}

#[test]
fn an_exclusion_and_an_appended_condition_point_at_their_calls() {
    let backoffice = script(
        "export function onInit(_, registry) {
           registry.exclude('Umb.Dashboard.UmbracoNews');
           registry.appendCondition('Umb.Dashboard.Telemetry', { alias: 'Umb.Condition.CurrentUser.IsAdmin' });
         }",
    );
    let cause = |alias, facts| backoffice.explain(alias, &context(facts)).unwrap().causes.remove(0);
    let excluded = cause("Umb.Dashboard.UmbracoNews", json!({}));
    assert_eq!((excluded.kind, excluded.origin.line), (CauseKind::Excluded, Some(2)));
    let appended = cause("Umb.Dashboard.Telemetry", json!({ "user": { "isAdmin": false } }));
    assert_eq!((appended.kind, appended.origin.line), (CauseKind::FailedCondition, Some(3)));
}

#[test]
fn a_section_that_the_user_lacks() {
    check(
        core(18),
        "Umb.MenuItem.Webhook",
        json!({ "user": "editors" }),
        expect![
            "SectionNotAllowed: the user lacks the section `Umb.Section.Settings` => add `Umb.Section.Settings` to user.allowedSections"
        ],
    );
}

#[test]
fn nothing_holds_it() {
    let backoffice = package(json!([
        { "type": "menu", "alias": "Acme.Menu" },
        { "type": "menuItem", "alias": "Orphan", "meta": { "menus": ["Acme.Menu"] } },
        { "type": "menuItem", "alias": "Typo", "meta": { "menus": ["Umb.Menu.Contnet"] } },
        { "type": "dashboard", "alias": "Lost", "conditions": [{ "alias": "Umb.Condition.SectionAlias", "match": "Umb.Section.Setting" }] },
    ]));
    check(
        &backoffice,
        "Orphan",
        json!({}),
        expect![
            "Unreachable: no sidebar app of a menu kind shows `Acme.Menu`, so only other code could draw it => add a sectionSidebarApp of kind `menu` with that `meta.menu`"
        ],
    );
    check(
        &backoffice,
        "Typo",
        json!({}),
        expect![
            "Unreachable: no menu has the alias `Umb.Menu.Contnet`; did you mean `Umb.Menu.Content`? => correct `meta.menus`"
        ],
    );
    check(
        &backoffice,
        "Lost",
        json!({}),
        expect![
            "Unreachable: no section has the alias `Umb.Section.Setting`; did you mean `Umb.Section.Settings`? => correct the `Umb.Condition.SectionAlias` condition"
        ],
    );
}

#[test]
fn nothing_to_render() {
    let manifest = action("A", json!({ "kind": "defualt", "api": "https://example.com/a.js" }));
    check(
        &package(json!([manifest])),
        "A",
        on("document"),
        expect![
            "NothingToRender: it has nothing to render: it lacks an element, and no entityAction kind is called `defualt` => give it an element, or a `kind` that has"
        ],
    );
}

#[test]
fn a_context_that_is_absent_where_the_type_renders() {
    let condition = json!({ "alias": "Umb.Condition.SectionAlias", "match": "Umb.Section.Content" });
    let backoffice =
        package(json!([{ "type": "headerApp", "kind": "button", "alias": "A", "conditions": [condition] }]));
    check(
        &backoffice,
        "A",
        json!({ "section": "Umb.Section.Content" }),
        expect![
            "FailedCondition: `Umb.Condition.SectionAlias` fails: section must be `Umb.Section.Content`, but is null => drop the condition: it cannot pass where a headerApp renders"
        ],
    );
}

#[test]
fn a_heavier_workspace() {
    let meta = json!({ "entityType": "webhook-root" });
    let backoffice =
        package(json!([{ "type": "workspace", "kind": "default", "alias": "A", "weight": 9, "meta": meta }]));
    check(
        &backoffice,
        "Umb.Workspace.WebhookRoot",
        json!({}),
        expect![
            "Outweighed: `A` has the same entity type and comes first => give it a higher weight, or an entity type of its own"
        ],
    );
}

#[test]
fn with_no_context_it_says_where_and_for_whom() {
    let explanation = core(18).explain("Umb.WorkspaceAction.Document.Save", &Context::default()).unwrap();
    assert_eq!(explanation.verdict, Verdict::Undecided);
    assert_eq!(explanation.appears.sections, ["Umb.Section.Content"]);
    assert_eq!(explanation.appears.workspaces, ["Umb.Workspace.Document"]);
    let action = core(18).explain("Umb.EntityAction.Document.Publish", &Context::default()).unwrap();
    assert!(
        backoffice_navigator::formats::text(&action)
            .contains("user.fallbackPermissions must hold `Umb.Document.Publish`")
    );
}

#[test]
fn a_light_dashboard_is_told_what_comes_first() {
    let condition = json!({ "alias": "Umb.Condition.SectionAlias", "match": "Umb.Section.Content" });
    let backoffice =
        package(json!([{ "type": "dashboard", "alias": "A", "weight": -10, "meta": {}, "conditions": [condition] }]));
    let after = backoffice.explain("A", &Context::default()).unwrap().after;
    let after: Vec<_> = after.iter().map(|other| (other.alias.as_str(), other.weight)).collect();
    assert_eq!(after, [("Umb.Dashboard.UmbracoNews", 20.0), ("Umb.Dashboard.RedirectManagement", 10.0)]);
}

#[test]
fn an_unknown_alias_gets_the_nearest() {
    let unknown = core(18).explain("umb.entityaction.document.delet", &Context::default()).unwrap_err();
    assert_eq!(unknown.nearest[0], "Umb.EntityAction.Document.Delete");
}

#[test]
fn all_of_core_is_explained_and_whatever_is_hidden_has_a_cause() {
    for facts in [json!({}), json!({ "user": "writers", "section": null, "entity": null, "workspace": null })] {
        let facts = context(facts);
        for extension in core(18).navigator().graph().extensions() {
            let explanation = core(18).explain(extension.alias(), &facts).unwrap();
            assert_eq!(explanation.verdict == Verdict::Hidden, !explanation.causes.is_empty(), "{explanation:#?}");
            assert_eq!(explanation.verdict == Verdict::Undecided, !explanation.needs.is_empty(), "{explanation:#?}");
        }
    }
}
