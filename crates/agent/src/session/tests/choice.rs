use super::*;

fn choices(labels: &[&str]) -> Vec<Value> {
    labels.iter().enumerate().map(|(index, label)| json!({ "id": format!("id{index}"), "label": label })).collect()
}

fn choosing(wanted: &str) -> Value {
    json!({ "what": "action", "wanted": wanted, "choices": choices(&["Move…", "Delete", "Delete", "id0"]) })
}

#[test]
fn an_id_comes_before_a_label_and_a_label_reads_in_any_case() {
    let session = &mut Session::default();
    for (wanted, index) in [("id0", 0), (" move ", 0), ("Move...", 0), ("id2", 2)] {
        assert_eq!(answer(session, "choose", choosing(wanted)), index, "{wanted}");
    }
}

#[test]
fn a_near_miss_or_a_shared_label_is_never_taken() {
    let session = &mut Session::default();
    assert_eq!(
        refusal(session, "choose", choosing("Delet")),
        "not-found: There is no action `Delet` here; did you mean `Delete`?"
    );
    assert_eq!(
        refusal(session, "choose", choosing("delete")),
        "ambiguous: `delete` fits more than one action; say `id1` or `id2`."
    );
}

#[test]
fn a_ranking_forgives_slips_and_plurals_and_prefers_the_whole_label() {
    let choices = choices(&["Media Types", "Media", "Health Check", "Log Viewer"]);
    let rank = |query: &str| answer(&mut Session::default(), "rank", json!({ "query": query, "choices": choices }));
    assert_eq!(rank("media"), json!([1, 0]));
    assert_eq!(rank("media type")[0], 0);
    assert_eq!(rank("helth"), json!([2]));
    assert_eq!(rank("LogViewer"), json!([3]));
    assert_eq!(rank("zebra"), json!([]));
}
