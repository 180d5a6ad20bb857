//! `explain`, `diff` and the map give one answer for a user at an extension's own place.

use std::collections::HashMap;

use backoffice_navigator::Verdict::{self, Hidden, Shown, Undecided};
use backoffice_navigator::{Backoffice, CheckSettings, Comparison, Context, Effect, Loader, formats};
use serde_json::{Value, json};

use crate::support::{action, context, core, example, items, package};

fn groups() -> Vec<Context> {
    navigator::DEFAULT_USER_GROUPS.map(|group| context(json!({ "user": group }))).into()
}

/// For each alias, the verdicts of each item that the map draws of it, by viewer.
pub fn drawn(backoffice: &Backoffice, viewers: &[Context]) -> HashMap<String, Vec<Vec<Verdict>>> {
    let page = formats::html(&backoffice.map(viewers, &CheckSettings::default()));
    let data = page.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    let at = |list: &str, index: &Value| &data[list][index.as_u64().unwrap() as usize];
    let mut drawn: HashMap<_, Vec<_>> = HashMap::new();
    for area in items(&data["areas"]) {
        let rows = items(&area["cards"]).iter().flat_map(|card| card["rows"].as_object().unwrap().values());
        for item in rows.flat_map(items).chain([&area["section"]]).filter(|item| !item.is_null()) {
            let verdict = |index| serde_json::from_value(at("judgements", index)["verdict"].clone()).unwrap();
            let alias = at("extensions", &item["of"])["alias"].as_str().unwrap().to_owned();
            drawn.entry(alias).or_default().push(items(&item["seen"]).iter().map(verdict).collect());
        }
    }
    drawn
}

#[test]
fn the_map_and_explain_agree_on_every_extension_for_every_default_group() {
    let viewers = [groups(), vec![Context::default()]].concat();
    for backoffice in [core(17), example()] {
        let drawn = drawn(backoffice, &viewers);
        assert!(drawn.len() > 350, "{}", drawn.len());
        for (alias, items) in &drawn {
            for (index, viewer) in viewers.iter().enumerate() {
                let explanation = backoffice.explain(alias, viewer).unwrap();
                let on_map: Vec<Verdict> = items.iter().map(|item| item[index]).collect();
                assert_eq!(on_map.iter().max(), Some(&explanation.verdict), "{alias} for {:?}", viewer.name());
                let is_explained =
                    |x: &Verdict| *x == explanation.verdict || explanation.places.values().any(|y| x == y);
                assert!(on_map.iter().all(is_explained), "{alias}: {on_map:?} {:?}", explanation.places);
            }
            // What shows to anyone shows to each group.
            assert!(items.iter().all(|item| item[4] == Undecided || item.iter().all(|x| *x == item[4])), "{alias}");
        }
    }
}

#[test]
fn a_user_sees_nothing_behind_a_section_that_they_cannot_open() {
    let verdicts = |alias| Vec::from_iter(groups().iter().map(|group| core(18).explain(alias, group).unwrap().verdict));
    assert_eq!(verdicts("Umb.EntityAction.DataType.MoveTo"), [Shown, Hidden, Hidden, Hidden]);
    assert_eq!(verdicts("Umb.EntityBulkAction.User.Disable"), [Shown, Hidden, Hidden, Hidden]);
    assert_eq!(verdicts("Umb.CollectionAction.Dictionary.Create"), [Shown, Hidden, Hidden, Shown]);
    assert_eq!(verdicts("Umb.WorkspaceAction.Document.Save"), [Shown, Shown, Shown, Hidden]);
    assert_eq!(verdicts("Umb.EntityBulkAction.Document.Publish"), [Shown, Shown, Hidden, Hidden]);
    assert_eq!(verdicts("Umb.Tree.Media"), [Shown, Shown, Hidden, Hidden]);
    // Its own place is the recycle bin.
    assert_eq!(verdicts("Umb.EntityAction.Document.Delete"), [Shown, Shown, Hidden, Hidden]);

    let closed = core(18).explain("Umb.EntityAction.DataType.MoveTo", &groups()[3]).unwrap();
    assert_eq!(closed.causes[0].remedy, "add `Umb.Section.Settings` to user.allowedSections");
    let nobody = context(json!({ "user": { "allowedSections": [] } }));
    for backoffice in backoffice_navigator::built_in_releases().map(|(major, _)| core(major)) {
        let catalog = backoffice.catalog(backoffice_navigator::Coverage::All);
        for entry in catalog.controls.iter().chain(catalog.landmarks.iter().filter(|x| x.type_name == "workspace")) {
            let is_in_header = entry.appears.entity_types == ["current-user"];
            assert!(is_in_header || backoffice.explain(&entry.alias, &nobody).unwrap().verdict != Shown, "{entry:?}");
        }
    }
}

#[test]
fn a_place_that_the_caller_names_is_judged_as_given() {
    let there = context(json!({ "user": "translators", "entity": { "entityType": "data-type" } }));
    assert_eq!(core(18).explain("Umb.EntityAction.DataType.MoveTo", &there).unwrap().verdict, Shown);
}

#[test]
fn any_open_way_will_do_and_each_step_of_it_counts() {
    let only = |alias: &str, config: Value| json!([{ "alias": format!("Umb.Condition.{alias}"), "oneOf": config }]);
    let admins = json!([{ "alias": "Umb.Condition.CurrentUser.IsAdmin" }]);
    let sections = only("SectionAlias", json!(["Umb.Section.Settings", "Umb.Section.Media"]));
    let backoffice = package(json!([
        { "type": "sectionSidebarApp", "kind": "menu", "alias": "App", "meta": { "menu": "Menu" }, "conditions": sections },
        { "type": "menu", "alias": "Menu" },
        { "type": "menuItem", "alias": "Orders", "meta": { "menus": ["Menu"], "entityType": "order" } },
        { "type": "menuItem", "alias": "Keys", "meta": { "menus": ["Menu"], "entityType": "key" }, "conditions": admins },
        { "type": "workspace", "kind": "default", "alias": "Order", "meta": { "entityType": "order" }, "conditions": admins },
        { "type": "workspaceView", "alias": "Lines", "meta": {}, "conditions": only("WorkspaceAlias", json!(["Order"])) },
        action("Refund", json!({ "forEntityTypes": ["order"] })),
        action("Revoke", json!({ "forEntityTypes": ["key"] })),
    ]));
    let verdicts = |alias| Vec::from_iter(groups()[..3].iter().map(|x| backoffice.explain(alias, x).unwrap().verdict));
    assert_eq!(verdicts("Refund"), [Shown, Shown, Hidden]);
    assert_eq!(verdicts("Revoke"), [Shown, Hidden, Hidden]);
    assert_eq!(verdicts("Lines"), [Shown, Hidden, Hidden]);
}

#[test]
fn what_check_says_never_shows_is_not_shown() {
    let backoffice = Loader::new().input("fixtures/mistakes/never-shows").load().unwrap();
    let (report, drawn) = (backoffice.check(&CheckSettings::default()), drawn(&backoffice, &groups()));
    let never: Vec<_> = report.diagnostics().filter(|x| x.message.contains("never shows")).collect();
    assert!(never.len() > 30);
    for alias in never.iter().filter_map(|finding| finding.alias.as_deref()) {
        assert!(drawn.get(alias).into_iter().flatten().flatten().all(|x| *x != Shown), "{alias}");
        assert_ne!(backoffice.explain(alias, &groups()[0]).unwrap().verdict, Shown, "{alias}");
    }
}

#[test]
fn diff_tells_a_group_only_of_what_it_can_reach() {
    for group in &groups()[1..] {
        let diff = Comparison::new(core(17), core(18)).contexts(std::slice::from_ref(group)).diff().unwrap();
        assert!(!diff.access.is_empty());
        for change in &diff.access {
            let side = core(if matches!(change.effect, Effect::Loses | Effect::MayLose) { 17 } else { 18 });
            let explanation = side.explain(&change.alias, group).unwrap();
            assert_ne!(explanation.verdict, Hidden, "{change:#?}");
            assert!(change.places.iter().all(|place| explanation.places[place] != Hidden), "{change:#?}");
        }
        let text = formats::text(&diff);
        for closed in
            ["Umb.EntityAction.DataType.", "Umb.EntityAction.User.", "Umb.WorkspaceView.Template", "Webhook.Create"]
        {
            assert!(!text.contains(closed), "{closed} in {text}");
        }
        assert!(diff.changes.iter().any(|change| change.out_of_reach && change.alias.contains("Action.DataType.")));
    }
}
