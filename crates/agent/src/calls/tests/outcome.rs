use super::*;

fn conclude(seen: Value) -> Value {
    let mut observation = json!({
        "isNavigation": false, "exchanges": [], "notifications": [], "validation": [], "isBackingOut": false,
        "wasDismissed": false, "isModalOpen": false, "hasOpenedModal": false,
    });
    observation.as_object_mut().unwrap().extend(seen.as_object().unwrap().clone());
    let is_packages = observation["action"].is_null();
    let stake = json!({ "isPackages": is_packages, "acts": true, "entityType": "document", "uniques": [ABOUT] });
    observation["traffic"] = json!({ "stake": stake, "exchanges": observation["exchanges"] });
    ask("conclude", observation)
}

/// `done`, `open`, `cancelled` or the code of the failure.
fn conclusion(seen: Value) -> String {
    let conclusion = conclude(seen);
    let word = match (conclusion["completed"] == true, conclusion["cancelled"] == true, conclusion["code"].as_str()) {
        (true, false, None) => "done",
        (false, false, None) => "open",
        (false, true, None) => "cancelled",
        (false, false, Some(code)) => code,
        _ => panic!("it contradicts itself: {conclusion}"),
    };
    word.to_owned()
}

fn exchange(method: &str, status: u16) -> Value {
    json!([{ "method": method, "path": "/order", "status": status }])
}

#[test]
fn a_failure_that_the_button_swallowed_is_a_failure() {
    let invalid = json!([{ "path": "$.name", "message": "Required" }]);
    for (seen, expected) in [
        (json!({ "exchanges": exchange("PUT", 500) }), "server-error"),
        (json!({ "exchanges": exchange("PUT", 0) }), "server-error"),
        (json!({ "exchanges": exchange("PUT", 401) }), "session-expired"),
        (json!({ "exchanges": exchange("PUT", 400), "validation": invalid }), "validation-failed"),
        (json!({ "exchanges": exchange("DELETE", 403), "wasDismissed": true }), "server-error"),
        (json!({ "exchanges": exchange("GET", 503), "thrown": "" }), "server-error"),
        (json!({ "validation": invalid }), "validation-failed"),
        (json!({ "thrown": "" }), "failed"),
        (json!({ "uncaught": "Oops" }), "failed"),
        (json!({ "notifications": [{ "color": "danger", "message": "No" }] }), "failed"),
    ] {
        assert_eq!(conclusion(seen.clone()), expected, "{seen}");
    }
}

#[test]
fn a_dismissed_modal_is_cancelled_unless_it_did_its_work_first() {
    assert_eq!(conclusion(json!({ "wasDismissed": true, "thrown": "" })), "cancelled");
    assert_eq!(conclusion(json!({ "wasDismissed": true, "exchanges": exchange("POST", 200) })), "done");
}

#[test]
fn messages_fail_a_step_in_a_modal_unless_it_opened_that_modal() {
    let invalid = json!([{ "path": "$.name", "message": "Required" }]);
    let in_modal = |is_new| conclusion(json!({ "validation": invalid, "isModalOpen": true, "hasOpenedModal": is_new }));
    assert_eq!([in_modal(false), in_modal(true)], ["validation-failed", "open"]);
}

#[test]
fn what_else_the_page_loads_does_not_fail_a_step() {
    assert_eq!(conclusion(json!({ "exchanges": exchange("GET", 404) })), "done");
    assert_eq!(conclusion(json!({ "isNavigation": true, "exchanges": exchange("POST", 500) })), "done");
    assert_eq!(conclusion(json!({ "isModalOpen": true })), "open");
}

#[test]
fn a_read_fails_only_if_the_server_could_not_answer() {
    let check = |status, is_packages| {
        let stake = json!({ "isPackages": is_packages, "acts": false, "uniques": [] });
        ask("checkServer", json!({ "stake": stake, "exchanges": exchange("GET", status) }))["error"].take()
    };
    assert_eq!([check(404, true), check(401, true), check(502, false)], [Value::Null, Value::Null, Value::Null]);
    assert_eq!(check(502, true), "The server answered 502 to GET /order.");
}

fn core(method: &str, path: &str, status: u16) -> Value {
    json!({ "method": method, "path": format!("/umbraco/management/api/v1/{}", path.replace("ID", ABOUT)), "status": status })
}

#[test]
fn other_packages_decide_nothing_about_umbracos_own_actions() {
    let other = "document/00000000-0000-0000-0000-000000000001";
    for status in [0, 200, 401, 500] {
        let analytics = json!({ "method": "POST", "path": "/acme/analytics", "status": status });
        let noise =
            [analytics, core("POST", "acme/log", status), core("PUT", "user-data", status), core("PUT", other, status)];
        let with_noise = |own: &[Value], more: Value| {
            let toast = json!([{ "color": "danger", "message": "Acme is down" }]);
            let mut seen = json!({ "action": "Umb.Document.Save", "notifications": toast, "uncaught": "Oops" });
            seen["exchanges"] = [&noise, own].concat().into();
            seen.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
            conclusion(seen)
        };
        assert_eq!(with_noise(&[core("PUT", "document/ID", 200)], json!({})), "done");
        assert_eq!(with_noise(&[core("PUT", "document/ID", 500)], json!({})), "server-error");
        assert_eq!(with_noise(&[], json!({ "wasDismissed": true })), "cancelled");
        assert_eq!(with_noise(&[], json!({})), "failed");
    }
}

#[test]
fn a_save_that_the_server_took_is_done_but_is_no_publish() {
    let saved = json!([core("PUT", "document/ID", 200), core("GET", "document/ID", 500)]);
    assert_eq!(conclusion(json!({ "action": "Umb.Document.Save", "exchanges": saved, "thrown": "" })), "done");
    assert_eq!(conclusion(json!({ "action": "Umb.Document.SaveAndPublish", "exchanges": saved })), "server-error");
}

#[test]
fn a_packages_action_is_not_judged_by_habits_and_doubt_is_said() {
    let failed = |mark: Value| {
        let mut other = json!({ "method": "POST", "path": "/acme/beat", "status": 500 });
        other.as_object_mut().unwrap().extend(mark.as_object().unwrap().clone());
        conclusion(json!({ "exchanges": [other, { "method": "PUT", "path": "/order", "status": 200 }] }))
    };
    for mark in [json!({ "isOverheard": true }), json!({ "wasUnderWay": true }), json!({ "unprompted": 2 })] {
        assert_eq!(failed(mark), "done");
    }
    assert_eq!(failed(json!({})), "uncertain");
}

#[test]
fn a_refusal_has_the_servers_reason() {
    let error = |status, problem: Value| {
        let exchange =
            super::super::traffic::Exchange { status: Some(status), problem: Some(problem), ..Default::default() };
        exchange.failure(None).error.split_once(": ").unwrap().1.to_owned()
    };
    let invalid = json!({ "title": "Invalid document", "detail": "It is not valid.", "invalidProperties": ["title"] });
    assert_eq!(error(400, invalid), "Invalid document. It is not valid. Not valid: title.");
    assert_eq!(error(400, json!({ "errors": [{ "$.name": ["Required."] }] })), "$.name: Required.");
    assert_eq!(error(403, Value::Null), "This user is not permitted to do that.");
}

#[test]
fn a_step_says_in_a_word_what_the_server_took() {
    for (action, requests, word) in [
        ("Save", "PUT document/_/validate 200, PUT document/_ 200", json!("saved")),
        ("Save", "POST document 201", json!("saved")),
        ("SaveAndPublish", "PUT document/_ 200, PUT document/_/publish 200", json!("published")),
        ("SaveAndPublish", "PUT document/_ 200, PUT document/_/publish 400", json!(null)),
        ("SchedulePublishing", "PUT document/_ 200, PUT document/_/publish 200", json!("scheduled")),
        ("Trash", "PUT document/_/move-to-recycle-bin 200", json!("trashed")),
        ("Delete", "DELETE recycle-bin/document/_ 200", json!("deleted")),
        ("Empty", "DELETE recycle-bin/document 200", json!("emptied")),
        ("PublicAccess", "DELETE document/_/public-access 200", json!(null)),
        ("Reload", "GET document/_ 200", json!(null)),
    ] {
        let exchange = |request: &str| {
            let parts: Vec<&str> = request.split(' ').collect();
            let path = format!("/umbraco/management/api/v1/{}", parts[1].replace('_', ABOUT));
            json!({ "method": parts[0], "path": path, "status": parts[2].parse::<u16>().unwrap() })
        };
        let exchanges: Value = requests.split(", ").map(exchange).collect();
        let seen = json!({ "action": format!("Umb.{action}"), "exchanges": exchanges });
        assert_eq!(conclude(seen)["outcome"], word, "{requests}");
    }
}
