use super::*;

/// `done`, `open`, `cancelled` or the code of the failure.
fn conclusion(seen: Value) -> String {
    let mut observation = json!({
        "isNavigation": false, "exchanges": [], "notifications": [], "validation": [],
        "wasDismissed": false, "isModalOpen": false, "hasOpenedModal": false,
    });
    observation.as_object_mut().unwrap().extend(seen.as_object().unwrap().clone());
    let conclusion = answer(&mut Session::default(), "conclude", observation);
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
    let session = &mut Session::default();
    assert_eq!(answer(session, "checkServer", exchange("GET", 404)), Value::Null);
    assert_eq!(
        refusal(session, "checkServer", exchange("GET", 502)),
        "server-error: The server answered 502 to GET /order."
    );
}
