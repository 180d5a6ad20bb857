//! Any block edits, on any stored value however damaged, give a value or a refusal. Each 8 bytes are one step.

#![no_main]

#[path = "../../crates/navigator/src/editing/tests/page.rs"]
mod page;

use agent::Session;
use serde_json::{Value, json};

const MOST_STEPS: usize = 40;
const CHANGES: [&str; 6] = ["addBlock", "addBlock", "setBlock", "moveBlock", "removeBlock", "setValues"];
const ALIASES: [&str; 4] = ["list", "grid", "body", "hero"];
const AREAS: [Option<&str>; 6] = [None, Some("left"), Some("right"), Some("list"), Some("grid"), Some("body")];

fn pick<T: Clone>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()].clone()
}

fn pointers(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => (0..).zip(items).for_each(|(index, x)| pointers(x, format!("{path}/{index}"), found)),
        Value::Object(members) => members.iter().for_each(|(name, x)| pointers(x, format!("{path}/{name}"), found)),
        _ => {}
    }
    found.push(path);
}

/// Puts something of the wrong shape, or a copy of another part, in place of one part.
fn damage(value: &mut Value, place: u8, with: u8) {
    let mut parts = Vec::new();
    pointers(value, String::new(), &mut parts);
    let copy = value.pointer(&pick(&parts, with)).filter(|part| part.to_string().len() < 2000).cloned();
    let junk = [json!(null), json!(-1), json!([]), json!({}), json!("æ<umb-rte-block data-content-key='"), json!(copy)];
    *value.pointer_mut(&pick(&parts, place)).unwrap() = pick(&junk, with);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (mut session, mut content) = (Session::default(), page::page());
    let Some((&first, steps)) = input.split_first() else { return };
    let alias = pick(&ALIASES, first);
    let (mut stored, mut keys, mut is_damaged) = (Value::Null, vec![json!("")], false);

    for (number, step) in steps.as_chunks().0.iter().take(MOST_STEPS).enumerate() {
        let [change, key, parent, area, block_type, index, culture, harm] = *step;
        if harm >= 224 {
            damage(&mut stored, key, parent);
            is_damaged = true;
        }
        content["seed"] = format!("{number:06x}00-0000-4000-8000-000000000000").into();
        content["culture"] = pick(&["en-US", "da-DK"], culture).into();
        let change = pick(&CHANGES, change);
        let mut edit = json!({
            "alias": alias, "key": pick(&keys, key), "parentKey": (parent < 224).then(|| pick(&keys, parent)),
            "area": pick(&AREAS, area), "index": (index < 128).then_some(index % 4),
            "blockType": pick(&["quote", "box", "row"], block_type), "values": { "text": String::from_utf8_lossy(step) },
        });
        if change == "setValues" {
            edit["values"] = json!({ alias: stored });
        } else {
            content["values"] = json!([{ "alias": alias, "value": stored }]);
        }

        let question = json!({ "change": change, "content": content, "edit": edit });
        if let Ok(answer) = session.ask("changeContent", &question.to_string()) {
            let Ok(mut answer) = answer.parse::<Value>() else { return };
            keys.extend(answer.get("key").cloned());
            stored = answer["writes"][0]["value"].take();
        }
        content["values"] = json!([{ "alias": alias, "value": stored }]);
        let question = json!({ "reading": "blocks", "content": content, "alias": alias });
        let listed = session.ask("readContent", &question.to_string());

        // What the edits make of a sound value is sound: an empty item accepts it whole. JSON is read 128 levels deep.
        if !is_damaged && listed.is_ok() {
            let mut empty = content.clone();
            empty["values"] = json!([]);
            let question = json!({ "change": "setValues", "content": empty, "edit": { "values": { alias: stored } } });
            session.ask("changeContent", &question.to_string()).unwrap();
        }
    }
});
