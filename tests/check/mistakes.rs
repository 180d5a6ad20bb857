//! The packages in fixtures/mistakes get the diagnosis in their `expected.txt`.

use backoffice_navigator::{Context, Loader, Umbraco, formats};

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

fn mistake(name: &str) -> Loader {
    Loader::new().input(format!("fixtures/mistakes/{name}"))
}

#[test]
fn each_gets_its_diagnosis_on_both_versions() {
    let folders = std::fs::read_dir("fixtures/mistakes").unwrap().map(|entry| entry.unwrap().path());
    let expectations = folders.filter(|folder| folder.join("expected.txt").exists());
    assert_eq!(expectations.count(), DIAGNOSES.len());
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
