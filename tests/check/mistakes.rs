//! The packages in fixtures/mistakes get the diagnosis in their `expected.txt`.

use backoffice_navigator::{Backoffice, Change, Comparison, Context, Coverage, Loader, Umbraco, Verdict, formats};

use crate::support::{assert_finds, check};

#[rustfmt::skip]
const DIAGNOSES: &[(&str, &[&str])] = &[
    ("action-without-kind", &["error[nothing-to-render] Acme.EntityAction.Stamp: …never shows…no kind…no fallback…\"kind\": \"default\""]),
    ("alias-shared-across-types", &[
        "warning[broken-link] Acme.Rating: …defaultPropertyEditorUiAlias…propertyEditorUi is dropped",
        "error[duplicate-alias] Acme.Rating: …across all types…propertyEditorSchema…is kept…propertyEditorUi…is dropped",
    ]),
    ("dashboard-in-every-section", &["warning[shows-everywhere] Acme.Dashboard.Stock: …every section…`meta.sections` is not read…SectionAlias…Umb.Section.Content"]),
    ("duplicate-alias", &["error[duplicate-alias] Acme.EntityAction.Archive: …Archive Page…document…is kept…Archive File…media…is dropped"]),
    ("header-app-section-condition", &["error[absent-context] Acme.HeaderApp.Bell: …never shows…SectionAlias…section context…outside every section…drop the condition"]),
    ("localization-without-en", &[
        "warning[no-fallback-culture] Acme.Localization.EnUs: …`en-us`…fallback culture `en`…#acme_orders",
        "warning[missing-term] Acme.Dashboard.Orders: …only in `en-us`…raw key `#acme_orders`…`en`",
    ]),
    ("overwrite-loses-menu-items", &["warning[overwrite-loses-menu-items] Acme.WorkspaceAction.SignAndPublish: …SchedulePublishing…PublishWithDescendants…Unpublish…one level only…list `Umb.WorkspaceAction.Document.SaveAndPublish`"]),
    ("script-path-case", &["error[script-path-case] Acme.Bundle: …acme.js…Acme.js…404"]),
    ("trailing-comma", &["error[invalid-json] -: …trailing comma…server"]),
    ("unknown-condition", &["error[unknown-condition] Acme.WorkspaceView.Notes: …never shows…nothing is logged…Acme.Condition.OnlyArticles…register it"]),
    ("weight-reversed", &[]),
    ("workspace-entity-type-clash", &["warning[entity-type-clash] Acme.Workspace.Hooks: …Umb.Workspace.WebhookRoot…section/<any>/workspace/webhook-root…`Acme.Workspace.Hooks` wins with weight 100"]),
];

type Findings = &'static [&'static str];
const NO_FINDINGS: Findings = &[];

/// What these get on 17, and on 18 where that differs.
#[rustfmt::skip]
const ANSWERS: &[(&str, Findings, Option<Findings>)] = &[
    ("auth-provider-not-public", &["warning[private-login-provider] Tide.Login: …not on the login screen…allowPublicAccess"], None),
    ("bare-import-no-importmap", &["warning[missing-import] Tide.Ui: …import map has `@acme-forms/backoffice`"], None),
    ("block-editor-name", &["warning[unknown-block-editor] Tide.Block: …`blocklist`…did you mean `block-list`?"], None),
    ("deep-import", &["error[missing-import] Tide.Ui: …dist-cms…is not one of the backoffice's public modules"], None),
    ("dropped-entry-still-listed", &["error[duplicate-alias] Shared.Entry: …is dropped, and with it `Wind.Dashboard`"], None),
    ("element-name-mismatch", &["warning[undefined-element] Tide.Dashboard: …blank…exports no class, and defines `tide-view`, not `tied-view`"], None),
    ("entry-loaded-twice", NO_FINDINGS, Some(&["warning[loaded-twice] Tide.Entry: …entry.js…`?umb__rnd=`…runs twice…`tide-badge` throws"])),
    ("generated-vite-import", &["note[unresolved-import]"], None),
    ("importmap-lacks-export", &["error[missing-import] Tide.Dashboard: …public.js…does not export `FORM_CONTEXT`"], None),
    ("lazy-element-no-export", &["error[missing-export] Tide.Dashboard"], None),
    ("modal-token-unregistered", &["error[broken-link] Tide.Picker.Modal: …did you mean `Tide.Modal.Picker`?"], None),
    ("newer-17-minor", &["note[nearest-umbraco] -: Umbraco ^17.6.2", "note[unknown-condition] Tide.Action: …as 18.3.2 does; to be sure"], Some(NO_FINDINGS)),
    ("other-bundler", &["note[unbuilt-script] Tide.Bundle: …rsbuild.config.ts"], None),
    ("removed-export-in-bundle", NO_FINDINGS, Some(&["error[missing-import] Tide.Bundle: …none of its 2 manifests is registered…`UmbUniqueTreeStore`…17.1.0"])),
    ("removed-export-in-element", &["note[deprecated-import] -: …Umbraco 18 removes it"], Some(&["error[missing-import] Tide.Ui: …does not load…`UmbPropertyValueChangeEvent`…17.1.0"])),
    ("removed-module", &["error[missing-import] Tide.Mark: …external/tiptap…16.5.1…from `@umbraco-cms/backoffice/tiptap`"], None),
    ("same-name-repo", &["error[broken-link] Wind.Dashboard: …did you mean `Umb.Section.Content`?"], None),
    ("same-package-twice", &["warning[duplicate-package] -: …App_Plugins/Tide/umbraco-package.json…App_Plugins/Tide.Old/umbraco-package.json"], None),
    ("schema-key-misspelt", &["warning[misspelt-field] Tide.Ui: …left out of the data type's picker; write `meta.propertyEditorSchemaAlias`"], None),
    ("settings-twice", &["warning[invalid-setting] Tide.Ui: …`many` twice…`Tide.Schema` both declare it"], None),
    ("stale-query", &["note[stale-query] Tide.Dashboard: …never cache-busted…`v=0.9.0` is not the package's version"], None),
    ("ui-unknown-schema", &["note[broken-link] Tide.Ui: …`Tide.Schema`…C#"], None),
    ("unknown-icon", &["note[unknown-icon] Tide.View: …`icon-waves-big`; name one of core's"], None),
    ("unread-vite-entries", &["note[unbuilt-script] Tide.Bundle", "note[unread-value]"], None),
];

fn mistake(name: &str) -> Loader {
    Loader::new().input(format!("fixtures/mistakes/{name}"))
}

#[test]
fn each_gets_its_diagnosis_on_both_versions() {
    let folders = std::fs::read_dir("fixtures/mistakes").unwrap().map(|entry| entry.unwrap().path());
    let expectations = folders.filter(|folder| folder.join("expected.txt").exists());
    // The other one is `locate-bad-urls`.
    assert_eq!(expectations.count(), DIAGNOSES.len() + ANSWERS.len() + 1);
    for (name, patterns) in DIAGNOSES {
        let expected = std::fs::read_to_string(format!("fixtures/mistakes/{name}/expected.txt")).unwrap();
        for major in [17, 18] {
            let report = check(mistake(name).umbraco(Umbraco::Major(major)));
            assert_finds(&report, patterns);
            assert_eq!(report.has_errors(), expected.starts_with("Error"), "{name}");
            assert!(report.diagnostics().all(|x| x.file.is_some() && x.line.is_some()), "{name}");
        }
    }
}

#[test]
fn each_gets_its_answer_on_the_version_that_it_concerns() {
    for (name, on_17, on_18) in ANSWERS {
        assert_finds(&check(mistake(name).umbraco(Umbraco::Major(17))), on_17);
        assert_finds(&check(mistake(name).umbraco(Umbraco::Major(18))), on_18.unwrap_or(on_17));
    }
}

fn explained(backoffice: &Backoffice, alias: &str) -> (Verdict, String) {
    let context = r#"{ "user": "administrators", "section": "Umb.Section.Content" }"#.parse().unwrap();
    let explanation = backoffice.explain(alias, &context).unwrap();
    (explanation.verdict, formats::text(&explanation))
}

#[test]
fn a_dropped_entry_point_takes_its_manifests_along() {
    let backoffice = mistake("dropped-entry-still-listed").load().unwrap();
    assert_eq!(backoffice.packages(), ["Tide", "Wind"]);
    let (verdict, text) = explained(&backoffice, "Wind.Dashboard");
    assert!(verdict == Verdict::Hidden && text.contains("`Shared.Entry` is dropped"), "{text}");
    assert_eq!(explained(&backoffice, "Tide.Dashboard").0, Verdict::Shown);
}

#[test]
fn a_dead_bundles_dashboard_is_hidden_on_18_alone() {
    let on = |major| mistake("removed-export-in-bundle").umbraco(Umbraco::Major(major)).load().unwrap();
    assert_eq!(explained(&on(17), "Tide.Dashboard").0, Verdict::Shown);
    let (verdict, text) = explained(&on(18), "Tide.Dashboard");
    assert!(verdict == Verdict::Hidden && text.contains("UmbUniqueTreeStore"), "{text}");
}

#[test]
fn what_stops_loading_is_a_breaking_change() {
    for (name, alias) in [("removed-export-in-bundle", "Tide.Dashboard"), ("removed-export-in-element", "Tide.Ui")] {
        let [old, new] = [17, 18].map(|major| mistake(name).umbraco(Umbraco::Major(major)).load().unwrap());
        let diff = Comparison::new(&old, &new).diff().unwrap();
        let is_it = |x: &Change| x.alias == alias && x.breaking && x.message.contains("does not export");
        assert!(diff.changes.iter().any(is_it), "{}", formats::text(&diff));
    }
}

#[test]
fn an_old_or_broken_url_is_told_as_such() {
    let core = Loader::new().umbraco(Umbraco::Major(17)).load().unwrap();
    let old = formats::text(&core.locate("/umbraco#/content/content/edit/1142"));
    assert!(old.contains("Umbraco 13") && old.contains("section/content/workspace/document/edit/"), "{old}");
    let url = "/umbraco/section/content/workspace/document/edit/0a0a0a0a-0000-4000-8000-000000000001/null";
    let broken = formats::text(&core.locate(url));
    assert!(broken.contains("`null`") && broken.contains("invariant"), "{broken}");
}

#[test]
fn packages_that_share_a_name_both_load() {
    let backoffice = mistake("same-name-repo").load().unwrap();
    for alias in ["Tide.Dashboard", "Wind.Dashboard"] {
        assert!(backoffice.manifests(Coverage::Packages).extensions().iter().any(|x| x["alias"] == alias), "{alias}");
    }
}

#[test]
fn a_trailing_comma_is_reported_where_it_stands() {
    let report = check(mistake("trailing-comma"));
    assert_eq!(report.diagnostics().map(|x| (x.line, x.column)).collect::<Vec<_>>(), [(Some(9), Some(6))]);
}

#[test]
fn a_low_weight_is_no_finding_and_explain_gives_its_place() {
    let backoffice = mistake("weight-reversed").load().unwrap();
    let text = formats::text(&backoffice.explain("Acme.Dashboard.StartHere", &Context::default()).unwrap());
    for part in ["-10", "Umb.Dashboard.UmbracoNews", "Umb.Dashboard.RedirectManagement", "above 20"] {
        assert!(text.contains(part), "{part}: {text}");
    }
}
