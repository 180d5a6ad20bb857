//! The parts of a value, found by what they are and not by where they stand.

use std::collections::HashMap;

use serde_json::Value;

use crate::wire::wire;

/// What the server looks up or works out when it gives a link, a picked media item or a block.
const DERIVED: [&str; 8] =
    ["$type", "displayInline", "icon", "published", "trashed", "mediaTypeAlias", "editorAlias", "entityType"];

wire! { in
    pub struct Overwriting {
        #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
        #[serde(default)]
        stored: Value,
        #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
        #[serde(default)]
        current: Value,
        #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
        #[serde(default)]
        next: Value,
    }
}

/// What tells a block, one of its values or a property type from its siblings.
fn identity(item: &Value) -> Option<String> {
    let id = ["key", "contentKey", "id"].into_iter().find_map(|key| item[key].as_str());
    let id = id.or_else(|| item["alias"].as_str().filter(|_| item.get("value").is_some()))?;
    Some(format!("{id} {} {}", item["culture"], item["segment"]))
}

/// The items of a list by identity, if each has its own.
pub(super) fn keyed(list: &Value) -> Option<Vec<(String, &Value)>> {
    let items: Vec<_> = list.as_array()?.iter().map(|item| Some((identity(item)?, item))).collect::<Option<_>>()?;
    let is_distinct = items.iter().map(|(id, _)| (id, ())).collect::<HashMap<_, _>>().len() == items.len();
    is_distinct.then_some(items)
}

/// Each text, number and flag in a value, by its path. What is empty is left out, as the server leaves it out.
pub(super) fn leaves(value: &Value) -> HashMap<String, &Value> {
    fn collect<'a>(value: &'a Value, path: String, found: &mut HashMap<String, &'a Value>) {
        let members: Vec<(String, &Value)> = match value {
            Value::Null => Vec::new(),
            Value::String(text) if text.is_empty() => Vec::new(),
            Value::Array(items) => {
                keyed(value).unwrap_or_else(|| items.iter().enumerate().map(|(at, x)| (at.to_string(), x)).collect())
            }
            Value::Object(members) if members.contains_key("alias") && members.contains_key("value") => {
                vec![("value".to_owned(), &value["value"])]
            }
            Value::Object(members) => {
                let is_derived = |key: &str| DERIVED.contains(&key) || (key == "url" && value["unique"].is_string());
                members.iter().filter(|(key, _)| !is_derived(key)).map(|(key, x)| (key.clone(), x)).collect()
            }
            _ => {
                found.insert(path, value);
                return;
            }
        };
        for (step, member) in members {
            collect(member, format!("{path}/{step}"), found);
        }
    }
    let mut found = HashMap::new();
    collect(value, String::new(), &mut found);
    found
}

/// Whether two versions of a value say the same, in the same order.
pub(super) fn are_alike(a: &Value, b: &Value) -> bool {
    fn order(value: &Value) -> Vec<String> {
        let own = keyed(value).into_iter().flatten().map(|(id, _)| id);
        let members = value.as_object().into_iter().flatten().filter(|(key, _)| {
            ["blocks", "layout", "areas", "items"].contains(&key.as_str()) || key.starts_with("Umbraco.")
        });
        let inner = members.map(|(_, member)| member).chain(value.as_array().into_iter().flatten());
        own.chain(inner.flat_map(order)).collect()
    }
    a == b || (leaves(a) == leaves(b) && order(a) == order(b))
}

/// Rich text without the tags that stand for its blocks.
fn prose(markup: &str) -> String {
    let pieces = markup.split_inclusive('>').map(|piece| {
        piece
            .split_once("<umb-rte-block")
            .or_else(|| piece.split_once("</umb-rte-block"))
            .map_or(piece, |(text, _)| text)
    });
    pieces.collect::<String>().replace("<p></p>", "")
}

impl Overwriting {
    /// Whether writing `next` would undo any of what was entered since `stored`.
    pub fn loses_edits(&self) -> bool {
        let [stored, current, next] = [&self.stored, &self.current, &self.next].map(leaves);
        let text = |leaf: Option<&&Value>| leaf.and_then(|leaf| leaf.as_str()).map(prose);
        current.keys().chain(stored.keys()).any(|path| {
            let (was, is, will_be) = (stored.get(path), current.get(path), next.get(path));
            let keeps_prose = path.ends_with("/markup") && text(is) == text(will_be);
            was != is && is != will_be && !keeps_prose && !path.contains("/layout/")
        })
    }
}
