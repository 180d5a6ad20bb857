use serde_json::{Value, json};

use crate::Session;

fn ask(name: &str, question: Value) -> Value {
    Session::default().ask(name, &question.to_string()).unwrap().parse().unwrap()
}

/// A block list, from each block's key and text.
fn blocks(blocks: &[(&str, &str)]) -> Value {
    let layout: Value = blocks.iter().map(|(key, _)| json!({ "contentKey": key })).collect();
    let data = |(key, text): &(&str, &str)| json!({ "key": key, "values": [{ "alias": "text", "value": text }] });
    json!({ "layout": { "Umbraco.BlockList": layout }, "contentData": blocks.iter().map(data).collect::<Value>() })
}

/// What the field becomes: `untouched` if there is no conflict.
fn merged(base: &Value, ours: &Value, theirs: &Value) -> Value {
    let [base, ours, theirs] = [base, ours, theirs].map(|value| json!({ "f": value }));
    let merged = ask("merge", json!({ "base": base, "ours": ours, "theirs": theirs, "theirsLoaded": theirs }));
    if merged["clashes"][0] == "f" {
        "clash".into()
    } else {
        merged["kept"].get("f").cloned().unwrap_or("untouched".into())
    }
}

#[test]
fn edits_of_different_parts_are_both_kept() {
    let base = blocks(&[("a", "1"), ("b", "2")]);
    for (ours, theirs, expected) in [
        (blocks(&[("a", "x"), ("b", "2")]), blocks(&[("a", "1"), ("b", "y")]), blocks(&[("a", "x"), ("b", "y")])),
        (blocks(&[("a", "x"), ("b", "2")]), blocks(&[("a", "1"), ("c", "3")]), blocks(&[("a", "x"), ("c", "3")])),
        (blocks(&[("a", "x"), ("b", "2")]), blocks(&[("b", "2"), ("a", "1")]), blocks(&[("b", "2"), ("a", "x")])),
        (blocks(&[("a", "x"), ("b", "2")]), blocks(&[("a", "y"), ("b", "2")]), "clash".into()),
        (blocks(&[("a", "x"), ("b", "2")]), blocks(&[("b", "2")]), "clash".into()),
        (blocks(&[("a", "x")]), base.clone(), "untouched".into()),
    ] {
        assert_eq!(merged(&base, &ours, &theirs), expected);
    }
    assert_eq!(merged(&json!("a"), &json!("a"), &Value::Null), Value::Null);
    assert_eq!(
        merged(&json!({ "from": 1, "to": 9 }), &json!({ "from": 8, "to": 9 }), &json!({ "from": 1, "to": 2 })),
        "clash"
    );
}

#[test]
fn what_the_server_or_the_workspace_fills_in_is_no_conflict() {
    let link = |url, published| json!([{ "unique": "a", "url": url, "published": published }]);
    assert_eq!(merged(&link("/a/", true), &link("/a/", true), &link("/b/", false)), "untouched");
    let preset = json!({ "base": { "f": true }, "ours": { "f": false }, "theirs": {}, "theirsLoaded": { "f": true } });
    assert_eq!(ask("merge", preset), json!({ "kept": {}, "clashes": [] }));
}

#[test]
fn a_stored_value_is_held_against_the_one_that_was_sent() {
    for (base, sent, stored, expected) in [
        (json!(1), json!("4"), json!(4), "stored"),
        (json!(null), json!(1), json!(true), "stored"),
        (json!("a"), json!(""), json!(null), "stored"),
        (json!(null), json!("2026-03-04T05:06:00Z"), json!("2026-03-04 05:06:00"), "stored"),
        (json!(null), json!([{ "unique": "a" }]), json!([{ "unique": "a", "name": "A" }]), "stored"),
        (json!(null), json!({ "src": "blob:a", "temporaryFileId": "t" }), json!({ "src": "/media/a.png" }), "stored"),
        (json!(null), json!({ "src": "blob:a", "temporaryFileId": "t" }), json!({ "src": "blob:a" }), "dropped"),
        (json!(null), json!({ "src": "", "temporaryFileId": "t" }), json!(null), "dropped"),
        (json!("Team"), json!("History"), json!("History (1)"), "altered"),
        (json!(1), json!("007"), json!(7), "altered"),
        (json!(7), json!(3_000_000_000_u64), json!(null), "dropped"),
        (json!("One"), json!("Two"), json!("One"), "dropped"),
        (json!("One"), json!(null), json!("One"), "dropped"),
        (json!(null), json!([{ "name": "x", "url": "/x" }]), json!([{ "name": "x", "url": "" }]), "dropped"),
        (blocks(&[]), blocks(&[("a", "1")]), blocks(&[("a", "")]), "dropped"),
    ] {
        let kept =
            ask("compareStored", json!({ "base": { "f": base }, "sent": { "f": sent }, "stored": { "f": stored } }));
        assert_eq!(kept[expected], json!(["f"]), "{sent}: {kept}");
    }
}

#[test]
fn a_block_edit_loses_only_what_it_writes_over() {
    let loses = |stored: &Value, current: &Value, next: Value| {
        ask("losesEdits", json!({ "stored": stored, "current": current, "next": next }))
    };
    let (stored, typed) = (blocks(&[("a", "1"), ("b", "2")]), blocks(&[("a", "typed"), ("b", "2")]));
    assert_eq!(loses(&stored, &typed, blocks(&[("b", "x"), ("a", "typed"), ("c", "3")])), false);
    assert_eq!(loses(&stored, &typed, blocks(&[("a", "x"), ("b", "2")])), true);
    assert_eq!(loses(&stored, &typed, blocks(&[("b", "2")])), true);
    let (stored, typed) = (json!({ "markup": "<p>a</p>" }), json!({ "markup": "<p>ab</p>" }));
    assert_eq!(
        loses(&stored, &typed, json!({ "markup": "<p>ab</p><umb-rte-block data-content-key=\"k\"></umb-rte-block>" })),
        false
    );
    assert_eq!(loses(&stored, &typed, json!({ "markup": "<p>c</p>" })), true);
}
