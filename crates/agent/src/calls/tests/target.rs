use proptest::prelude::*;

use super::*;

fn aim(session: &mut Session, tool: &str, input: Value, open: Value) -> Value {
    ask_in(session, "aim", json!({ "tool": tool, "input": input, "open": open, "isWorkspaceTool": false }))
}

#[test]
fn a_move_names_both_items_and_the_call_that_would_go_ahead() {
    let session = &mut Session::default();
    ask_in(session, "tell", page("a"));
    let moved = aim(session, "umbraco_save_document", json!({}), page("b"));
    assert!(
        moved["error"].as_str().unwrap().starts_with("This call is for \"A\" (document `a`), but \"B\" (document `b`)")
    );
    assert_eq!(moved["next"], json!({ "tool": "umbraco_save_document", "input": { "unique": "b" } }));
    assert_eq!(aim(session, "umbraco_save_document", json!({}), page("b"))["code"], "moved");
    assert_eq!(aim(session, "umbraco_save_document", moved["next"]["input"].clone(), page("b")), true);
    assert_eq!(aim(session, "umbraco_list_sections", json!({}), page("c")), false);
}

#[test]
fn another_culture_on_screen_is_a_move_too() {
    let session = &mut Session::default();
    let in_culture = |culture| json!({ "entityType": "document", "unique": "a", "culture": culture });
    ask_in(session, "tell", in_culture("en-US"));
    let moved = aim(session, "umbraco_set_document_name", json!({ "name": "x" }), in_culture("da-DK"));
    assert_eq!(moved["next"]["input"], json!({ "name": "x", "culture": "en-US" }));
    assert_eq!(aim(session, "umbraco_set_document_name", moved["next"]["input"].clone(), in_culture("da-DK")), true);
    assert_eq!(
        aim(session, "umbraco_save_document", json!({}), in_culture("da-DK"))["next"]["input"]["cultures"][0],
        "en-US"
    );
}

proptest! {
    #[test]
    fn a_call_goes_ahead_only_on_the_item_that_it_is_for(events in prop::collection::vec((0..4, "[a-c]"), 0..40)) {
        let session = &mut Session::default();
        let (mut open, mut meant) = ("a".to_owned(), "a".to_owned());
        ask_in(session, "tell", page(&open));
        for (event, unique) in events {
            match event {
                0 => open = unique,
                1 => {
                    (open, meant) = (unique.clone(), unique);
                    ask_in(session, "tell", page(&open));
                }
                _ => {
                    let named = (event == 2).then_some(unique);
                    let went_ahead = aim(session, "umbraco_save_document", json!({ "unique": named }), page(&open)) == true;
                    prop_assert_eq!(went_ahead, named.as_ref().unwrap_or(&meant) == &open);
                    if went_ahead {
                        meant.clone_from(&open);
                    }
                }
            }
        }
    }
}
