//! What the real backoffice showed.

use backoffice_navigator::{Backoffice, Context, Control, Coverage, Destination, Hidden, Landmark, Verdict};
use serde_json::{Value, json};

use crate::support::{VERSIONS, context, core, items, recording};

/// In a recording, a key that a row leaves out is null.
fn context_of(file: &Value, row: &Value) -> Context {
    let mut entity = row["entity"].clone();
    for key in ["isDeletable", "userWorkspace"].iter().filter(|_| row["entity"].is_object()) {
        entity[key] = entity[key].take();
    }
    context(json!({
        "user": file["users"][row["user"].as_str().unwrap()],
        "server": file["servers"][row["server"].as_str().unwrap()],
        "section": row["section"],
        "entity": entity,
        "workspace": row["workspace"],
    }))
}

/// Umbraco orders equal weights by which loads first, so only the weights' order is compared.
#[track_caller]
fn assert_same(backoffice: &Backoffice, ours: Vec<(&str, Verdict)>, recorded: &Value, row: &Value) {
    assert!(ours.iter().all(|(_, verdict)| *verdict == Verdict::Shown), "{ours:?} in {row}");
    let mut ours: Vec<&str> = ours.into_iter().map(|(alias, _)| alias).collect();
    let mut theirs: Vec<&str> = items(recorded).iter().map(|x| x.as_str().or(x["alias"].as_str()).unwrap()).collect();
    let weights = |aliases: &[&str]| -> Vec<f64> {
        aliases.iter().map(|alias| backoffice.navigator().graph().get(alias).unwrap().weight()).collect()
    };
    let (our_weights, their_weights) = (weights(&ours), weights(&theirs));
    ours.sort_unstable();
    theirs.sort_unstable();
    assert_eq!(ours, theirs, "in {row}");
    assert_eq!(our_weights, their_weights, "in {row}");
}

fn of_controls<'a>(controls: &[Control<'a>]) -> Vec<(&'a str, Verdict)> {
    controls.iter().map(|control| (control.alias, control.verdict)).collect()
}

fn of_landmarks<'a, 'b: 'a>(landmarks: impl IntoIterator<Item = &'a Landmark<'b>>) -> Vec<(&'b str, Verdict)> {
    landmarks.into_iter().map(|landmark| (landmark.alias, landmark.verdict)).collect()
}

#[test]
fn entity_actions_and_create_options() {
    for (major, version) in VERSIONS {
        let file = recording("entity-actions", version);
        assert!(items(&file["cases"]).len() > 400);
        for row in items(&file["cases"]) {
            let controls = core(major).controls(&context_of(&file, row), Hidden::Omit);
            assert_same(core(major), of_controls(&controls.entity_actions), &row["expected"]["entityActions"], row);
            assert_same(core(major), of_controls(&controls.create_options), &row["expected"]["createOptions"], row);
        }
    }
}

#[test]
fn workspace_actions_and_views() {
    for (major, version) in VERSIONS {
        let file = recording("workspaces", version);
        assert!(items(&file["workspaces"]).len() > 100);
        for row in items(&file["workspaces"]) {
            let (controls, expected) = (core(major).controls(&context_of(&file, row), Hidden::Omit), &row["expected"]);
            assert_same(core(major), of_controls(&controls.workspace_actions), &expected["workspaceActions"], row);
            assert_same(core(major), of_controls(&controls.workspace_views), &expected["workspaceViews"], row);
        }
    }
}

fn href_in(recorded: &Value) -> Option<&str> {
    recorded.as_str().map(|href| href.trim_start_matches("/umbraco/"))
}

#[test]
fn sections_dashboards_and_menus() {
    for (major, version) in VERSIONS {
        let (backoffice, file) = (core(major), recording("navigation", version));
        for row in items(&file["navigation"]) {
            let sections = backoffice.landmarks(&context_of(&file, row), Hidden::Omit).sections;
            let assert_list = |ours: Vec<&Landmark<'_>>, recorded: &Value, has_every_href: bool| {
                assert_same(backoffice, of_landmarks(ours.iter().copied()), recorded, &row["user"]);
                for theirs in items(recorded) {
                    let ours = ours.iter().find(|ours| theirs["alias"] == ours.alias).unwrap();
                    // A lone dashboard has no tab, and so no recorded link.
                    if has_every_href || !theirs["href"].is_null() {
                        assert_eq!(ours.href.as_deref(), href_in(&theirs["href"]), "{theirs}");
                    }
                    // A tree's root is drawn with a name that its repository gives.
                    if let Some(label) = theirs["label"].as_str().filter(|_| ours.tree_alias.is_none()) {
                        assert_eq!(ours.label, label);
                    }
                }
            };
            assert_list(sections.iter().map(|section| &section.landmark).collect(), &row["sections"], true);
            for recorded in items(&row["sections"]) {
                let section = sections.iter().find(|x| recorded["alias"] == x.landmark.alias).unwrap();
                assert_list(section.dashboards.iter().collect(), &recorded["dashboards"], false);
                assert_list(section.section_views.iter().collect(), &recorded["sectionViews"], false);
                assert_list(section.sidebar_apps.iter().map(|x| &x.landmark).collect(), &recorded["sidebarApps"], true);
                for recorded in items(&recorded["sidebarApps"]) {
                    let app = section.sidebar_apps.iter().find(|x| recorded["alias"] == x.landmark.alias).unwrap();
                    assert_list(app.menu_items.iter().collect(), &recorded["menuItems"], true);
                }
            }
        }
    }
}

#[test]
fn links_are_built_and_located_without_their_section() {
    for (major, version) in VERSIONS {
        let file = recording("links", version);
        let links = items(&file["links"]).iter().filter(|link| link["href"].is_string());
        assert!(links.clone().count() > 80);
        for link in links {
            let href = link["href"].as_str().unwrap();
            let location = core(major).locate(href);
            assert_eq!(location.section.as_deref(), link["section"].as_str(), "{link}");
            for opened in [href].into_iter().chain(href_in(&link["urlAfterOpening"])) {
                let problems = core(major).locate(opened).problems;
                assert!(
                    problems.iter().all(|problem| problem.starts_with("no workspace opens")),
                    "{link} {problems:?}"
                );
            }
            if link["source"] == "treeItem" {
                assert_eq!(location.entity_type.as_deref(), link["entityType"].as_str(), "{link}");
                assert_eq!(location.unique.as_deref(), link["unique"].as_str(), "{link}");
            }
            let mut to = Destination::new(location.entity_type.unwrap());
            to = location.unique.into_iter().fold(to, Destination::unique);
            to = location.params.into_iter().fold(to, |to, (name, value)| to.param(name, value));
            to = if location.create { to.create() } else { to };
            assert_eq!(core(major).url(&to).as_deref(), Ok(href));

            if let Some(opened) = href_in(&link["urlAfterOpening"]).filter(|opened| opened.ends_with("/invariant")) {
                assert_eq!(core(major).locate(opened).variant.as_deref(), Some("invariant"));
                assert_eq!(core(major).url(&to.variant("invariant")).as_deref(), Ok(opened));
            }
        }
    }
}

#[test]
fn a_create_pattern_starts_every_url_that_creating_opened() {
    for (major, version) in VERSIONS {
        let (catalog, file) = (core(major).catalog(Coverage::All), recording("create-urls", version));
        let opened: Vec<_> =
            items(&file["created"]).iter().filter_map(|x| Some((x, href_in(&x["urlAfterOpening"])?))).collect();
        assert!(opened.len() > 20);
        for (row, url) in opened {
            let starts_it = |pattern: &String| {
                let mut segments = url.split('/');
                pattern.split('/').all(|part| segments.next().is_some_and(|x| part.starts_with(':') || part == x))
            };
            assert!(catalog.paths.iter().flat_map(|paths| &paths.create).any(starts_it), "{url}");

            let location = core(major).locate(url);
            assert!(location.create && location.unique.is_none() && location.problems.is_empty(), "{location:?}");
            let mut to = Destination::new(location.entity_type.unwrap()).create();
            to = location.params.into_iter().fold(to, |to, (name, value)| to.param(name, value));
            assert!(url.starts_with(&core(major).url(&to).unwrap()), "{row}");
        }
    }
}
