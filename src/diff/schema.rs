//! Whether every input that one JSON Schema accepted is accepted by the next.

use indexmap::IndexSet;
use serde_json::{Map, Value};

/// Keywords that refuse nothing.
const NOTES: [&str; 7] = ["description", "title", "default", "examples", "deprecated", "$comment", "$schema"];

/// Each difference in words, and whether it can refuse a call that worked.
pub fn differences(old: &Value, new: &Value) -> Vec<(String, bool)> {
    let mut found = Vec::new();
    compare(old, new, "", &mut found);
    found
}

fn listed(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

fn keys<'a>(old: &'a Value, new: &'a Value) -> IndexSet<&'a String> {
    [old, new].into_iter().filter_map(Value::as_object).flat_map(Map::keys).collect()
}

fn is_no_stricter(keyword: &str, old: &Value, new: &Value) -> bool {
    let bounds = old.as_f64().zip(new.as_f64());
    match keyword {
        "nullable" => *old != true,
        _ if new.is_null() || NOTES.contains(&keyword) => true,
        "additionalProperties" => *old == false || *new == true,
        _ if old.is_null() => false,
        "type" | "enum" | "anyOf" => {
            let is_kept = |item: &Value| listed(new).iter().any(|x| x == item || (item == "integer" && x == "number"));
            listed(old).iter().all(is_kept)
        }
        "minimum" | "exclusiveMinimum" | "minLength" | "minItems" => bounds.is_some_and(|(old, new)| new <= old),
        "maximum" | "exclusiveMaximum" | "maxLength" | "maxItems" => bounds.is_some_and(|(old, new)| new >= old),
        _ => false,
    }
}

fn compare(old: &Value, new: &Value, path: &str, found: &mut Vec<(String, bool)>) {
    let inner = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
    let is_required = |schema: &Value, name: &str| listed(&schema["required"]).iter().any(|x| x == name);
    let mut names: IndexSet<&str> =
        keys(&old["properties"], &new["properties"]).into_iter().map(String::as_str).collect();
    names.extend([old, new].into_iter().flat_map(|schema| listed(&schema["required"])).filter_map(Value::as_str));
    for name in names {
        let (before, after) = (old["properties"].get(name), new["properties"].get(name));
        let difference = match (is_required(old, name), is_required(new, name)) {
            (false, true) => Some(("now requires", true)),
            _ if before.is_some() && after.is_none() => Some(("no longer takes", true)),
            _ if before.is_none() && after.is_some() => Some(("now takes", false)),
            (true, false) => Some(("no longer requires", false)),
            _ => None,
        };
        found.extend(difference.map(|(words, is_breaking)| (format!("{words} `{}`", inner(name)), is_breaking)));
        if let Some((before, after)) = before.zip(after) {
            compare(before, after, &inner(name), found);
        }
    }
    for keyword in keys(old, new) {
        let (before, after) = (&old[keyword], &new[keyword]);
        let is_same_set = |x: &[Value], y: &[Value]| x.len() == y.len() && x.iter().all(|item| y.contains(item));
        match keyword.as_str() {
            "properties" | "required" => {}
            _ if is_same_set(listed(before), listed(after)) => {}
            "items" if before.is_object() && after.is_object() => compare(before, after, &format!("{path}[]"), found),
            _ => {
                let subject = if path.is_empty() { "its input".to_owned() } else { format!("`{path}`") };
                let shown = |value: &Value| if value.is_null() { "none".to_owned() } else { value.to_string() };
                let words = format!("changes the {keyword} of {subject} from {} to {}", shown(before), shown(after));
                found.push((words, !is_no_stricter(keyword, before, after)));
            }
        }
    }
}
