use std::collections::HashMap;

use proptest::prelude::*;

use super::*;

fn recall(session: &mut Session, tool: &str, input: Value) -> Value {
    ask_in(session, "recall", json!({ "tool": tool, "input": input.to_string() }))
}

fn saved_late(session: &mut Session) {
    ask_in(session, "tell", page("a"));
    let id = ask_in(session, "remember", json!({ "tool": "save", "input": {}, "target": "a", "about": "a" }));
    ask_in(session, "resolve", json!({ "id": id, "outcome": { "completed": true } }));
}

#[test]
fn a_repeat_is_known_however_it_is_written() {
    let session = &mut Session::default();
    saved_late(session);
    ask_in(session, "tell", page("b"));
    assert_eq!(recall(session, "save", json!({}))["state"], "new");
    let wrapped = json!({ "name": "save", "input": { "confirm": true, "cultures": null, "unique": "a" } });
    assert_eq!(recall(session, "umbraco_call_tool", wrapped.clone())["outcome"]["completed"], true);
    assert_eq!(recall(session, "umbraco_call_tool", wrapped)["state"], "new");
}

#[test]
fn an_old_outcome_does_not_pass_for_that_of_newer_edits() {
    let session = &mut Session::default();
    saved_late(session);
    ask_in(session, "supersede", json!("a"));
    assert_eq!(recall(session, "save", json!({}))["state"], "new");
}

#[test]
fn an_approval_is_of_one_situation_and_runs_once() {
    let session = &mut Session::default();
    let asking = |tool| json!({ "call": { "tool": tool, "input": {} }, "situation": "row 1" });
    let id = ask_in(session, "askPerson", asking("trash"));
    assert_eq!(ask_in(session, "askPerson", asking("publish"))["next"]["tool"], "trash");
    assert_eq!(ask_in(session, "approve", json!({ "id": id, "situation": "row 2" })), false);
    assert_eq!(recall(session, "trash", json!({}))["state"], "asking");
    assert_eq!(ask_in(session, "approve", json!({ "id": id, "situation": "row 1" })), true);
    assert_eq!(ask_in(session, "approve", json!({ "id": id, "situation": "row 1" })), false);
    assert_eq!(recall(session, "trash", json!({}))["state"], "running");
}

proptest! {
    /// An agent creates pages. Calls time out, end late and are repeated in any order.
    #[test]
    fn each_write_is_heard_of_once_before_the_same_call_acts_again(events in prop::collection::vec((0..4, "[a-d]"), 0..80)) {
        let session = &mut Session::default();
        let (mut unheard, mut running) = (HashMap::new(), HashMap::new());
        for (write, (event, name)) in events.into_iter().enumerate() {
            let input = json!({ "name": name });
            if event == 0 {
                if let Some(id) = running.remove(&name) {
                    ask_in(session, "resolve", json!({ "id": id, "outcome": { "write": unheard[&name] } }));
                }
                ask_in(session, "supersede", json!(name));
                continue;
            }
            let recalled = recall(session, "create", input.clone());
            match recalled["state"].as_str().unwrap() {
                "new" => {
                    prop_assert!(!unheard.contains_key(&name));
                    if event == 1 {
                        unheard.insert(name.clone(), write);
                        running.insert(name, ask_in(session, "remember", json!({ "tool": "create", "input": input })));
                    }
                }
                "running" => prop_assert_eq!(&recalled["id"], &running[&name]),
                _ => prop_assert_eq!(&recalled["outcome"]["write"], &json!(unheard.remove(&name).unwrap())),
            }
        }
    }
}
