//! Names and paths in the values of pickers. The engine cannot look one up, so it asks the host and is asked again.

use serde_json::{Value, json};

use super::Content;
use super::json::text;
use super::structure::Property;
use crate::calls::is_key;
use crate::wire::wire;

/// Lets the rest of a value be checked while a name in it is unknown. It is never written.
const STAND_IN: &str = "00000000-0000-0000-0000-000000000000";

wire! { both
    /// An item that a value names.
    pub struct NamedItem {
        entity_type: String,
        name: String,
        /// The picker's start node.
        #[serde(skip_serializing_if = "Option::is_none")]
        under: Option<String>,
        /// Once the host has found it.
        #[serde(skip_serializing_if = "Option::is_none")]
        unique: Option<String>,
    }
}

/// A list of items may be given as one text, and each item as a text.
fn entries(value: &mut Value, entry: impl Fn(Value) -> Value) -> impl Iterator<Item = &mut Value> {
    if value.is_string() {
        *value = json!([value.take()]);
    }
    value.as_array_mut().into_iter().flatten().map(move |each| {
        if each.is_string() {
            *each = entry(each.take());
        }
        each
    })
}

impl Content {
    /// `given` in its editor's own form, with a unique in place of each name.
    pub(super) fn with_uniques(&self, property: &Property, given: &Value) -> Value {
        let (mut value, config) = (given.clone(), &property.config);
        let start = [&config["startNodeId"], &config["startNode"]["id"]].into_iter().map(text).find(|id| is_key(id));
        let resolve = |entity_type: &str, slot: Option<&mut Value>| {
            if let Some(Value::String(name)) = slot {
                *name = self.unique_of(entity_type, name, start);
            }
        };
        let resolve_typed = |each: &mut Value| {
            let entity_type = text(&each["type"]).to_owned();
            if ["document", "media", "member"].contains(&entity_type.as_str()) {
                resolve(&entity_type, each.get_mut("unique"));
            }
        };
        match property.core_editor() {
            "ContentPicker" => resolve("document", Some(&mut value)),
            "MemberPicker" => resolve("member", Some(&mut value)),
            "UserPicker" => resolve("user", Some(&mut value)),
            "ElementPicker" => entries(&mut value, |name| name).for_each(|each| resolve("element", Some(each))),
            "MediaPicker3" => entries(&mut value, |name| json!({ "mediaKey": name }))
                .for_each(|each| resolve("media", each.get_mut("mediaKey"))),
            "MultiNodeTreePicker" => {
                let tree = Some(text(&config["startNode"]["type"])).filter(|tree| !["", "content"].contains(tree));
                entries(&mut value, |name| json!({ "type": tree.unwrap_or("document"), "unique": name }))
                    .for_each(resolve_typed);
            }
            "MultiUrlPicker" => value.as_array_mut().into_iter().flatten().for_each(resolve_typed),
            "MemberGroupPicker" if value.is_string() => {
                let groups = text(given).split_terminator(',').map(|name| self.unique_of("member-group", name, None));
                value = groups.collect::<Vec<_>>().join(",").into();
            }
            _ => {}
        }
        value
    }

    fn unique_of(&self, entity_type: &str, name: &str, under: Option<&str>) -> String {
        if is_key(name) || name.trim().is_empty() {
            return name.to_owned();
        }
        let (entity_type, name, under) = (entity_type.to_owned(), name.to_owned(), under.map(str::to_owned));
        let wanted = NamedItem { entity_type, name, under, unique: None };
        let found = self.named.iter().flatten().find(|item| NamedItem { unique: None, ..(*item).clone() } == wanted);
        found.and_then(|item| item.unique.clone()).unwrap_or_else(|| {
            let mut unknown = self.unknown.borrow_mut();
            if !unknown.contains(&wanted) {
                unknown.push(wanted);
            }
            STAND_IN.to_owned()
        })
    }

    /// The names that edits have met and `named` lacks. While there are any, those edits must not be written.
    pub fn unknown_names(&self) -> Vec<NamedItem> {
        self.unknown.take()
    }
}
