use serde_json::{Value, json};

use crate::{Expected, Run, Scope, Settings, SmokeReport, formats, must_block};

const SCRIPT: &str = "https://site.test/App_Plugins/Shop/shop.js";

/// Runs over a site with one package's dashboard, whose visit has these incidents.
fn run_with(settings: &str, incidents: &[Value]) -> SmokeReport {
    let conditions = [json!({ "alias": "Umb.Condition.SectionAlias", "match": "Umb.Section.Content" })];
    let extensions = json!([
        { "type": "condition", "alias": "Umb.Condition.SectionAlias", "name": "Section", "api": "[code]" },
        { "type": "section", "alias": "Umb.Section.Content", "name": "Content", "meta": { "pathname": "content" } },
        { "type": "dashboard", "alias": "Shop.Orders", "name": "Orders", "js": SCRIPT, "meta": {}, "conditions": conditions },
    ]);
    let survey = json!({
        "dump": { "version": "18.3.2", "extensions": extensions }, "user": { "userName": "ann" }, "runtimeMode": "Development",
        "packages": [{ "name": "Shop", "aliases": ["Shop.Orders"] }], "bundles": {}, "registrations": {},
        "landmarks": [{ "alias": "Shop.Orders", "type": "dashboard", "section": "Umb.Section.Content", "href": "section/content/dashboard/orders" }],
    });
    let mut run = Run::new(Scope::default(), settings.parse().unwrap(), Expected::default());
    while let Some(order) = run.next_order().unwrap() {
        let numbered = |incident: &Value| {
            let mut incident = incident.clone();
            incident["number"] = order.number.into();
            incident
        };
        let outcome = match json!(order.step)["step"].as_str().unwrap() {
            "survey" => json!({ "survey": survey, "secrets": ["hunter2!", "en"] }),
            "visit" => json!({ "incidents": Vec::from_iter(incidents.iter().map(numbered)) }),
            _ => json!({}),
        };
        run.record(serde_json::from_value(outcome).unwrap()).unwrap();
    }
    run.report()
}

fn incident(kind: &str, message: &str) -> Value {
    json!({ "kind": kind, "message": message, "stack": format!("Error\n    at draw ({SCRIPT}:3:7)") })
}

fn messages(problems: &[crate::report::SmokeProblem]) -> Vec<&str> {
    problems.iter().map(|problem| problem.message.as_str()).collect()
}

#[test]
fn only_writes_to_the_management_api_are_blocked() {
    let api = |method, path: &str| must_block(method, &format!("/umbraco/management/api/v1/{path}"));
    assert!(api("POST", "document") && api("put", "document/1/publish") && api("DELETE", "acme/thing"));
    assert!(api("POST", "security/back-office/revoke") && must_block("POST", "/cms/Umbraco/Management/API/v1/user/"));
    assert!(
        !api("GET", "document/1") && !api("POST", "document/validate") && !api("POST", "security/back-office/token")
    );
    assert!(!must_block("POST", "/umbraco/serverEventHub/negotiate"));
}

#[test]
fn accepting_a_failed_request_does_not_accept_an_unrelated_error() {
    let settings =
        r#"{ "smoke": { "accept": [{ "kind": "failed-request", "alias": "Shop.*", "reason": "No licence." }] } }"#;
    let incidents = [
        incident("failed-request", "GET /licence answered 402"),
        incident("error-toast", "An error occurred"),
        incident("uncaught-error", "TypeError: total is undefined"),
    ];
    let report = run_with(settings, &incidents);
    assert_eq!(messages(&report.problems), ["TypeError: total is undefined"]);
    assert_eq!(report.accepted[0].effects, ["An error occurred"]);
    assert_eq!(report.accepted[0].reason.as_deref(), Some("No licence."));
}

#[test]
fn what_umbraco_is_known_for_is_a_problem_in_a_package() {
    let report = run_with("{}", &[incident("uncaught-error", "Sorter could not find #property-list")]);
    assert_eq!((report.problems.len(), report.known.len()), (1, 0));
}

#[test]
fn no_format_holds_a_secret_or_takes_a_message_for_markup() {
    let report = run_with("{}", &[incident("console-error", "open hunter2! <b>&\u{1b}[2J\n::error::100%")]);
    let all = [formats::text(&report), formats::github(&report), formats::junit(&report), formats::html(&report, true)];
    assert!(all.iter().all(|output| output.contains("open [redacted]") && !output.contains("hunter2")));
    let [text, github, junit, html] = all;
    assert!(!text.contains('\u{1b}') && !junit.contains('\u{1b}'));
    assert_eq!(github.lines().filter(|line| line.starts_with("::error")).count(), 1);
    assert!(github.contains("100%25%0Apackage: Shop"));
    assert!(junit.contains(r#"tests="1" failures="1""#) && junit.contains("&lt;b&gt;&amp;"));
    assert!(!html.contains("<b>"));
}

#[test]
fn bad_settings_name_the_entry() {
    let error = |accept: Value| {
        json!({ "smoke": { "accept": [accept] } }).to_string().parse::<Settings>().unwrap_err().to_string()
    };
    assert_eq!(error(json!({ "alias": "A" })), "smoke.accept[0]: missing field `reason`");
    assert!(error(json!({ "reason": "Why not?" })).contains("it would accept every problem"));
    assert!(error(json!({ "kind": "blank", "reason": "Known." })).contains("`blank-view`"));
}
