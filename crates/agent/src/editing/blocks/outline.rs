//! Blocks as a person sees them: in order, nested, and with the values of one variant.

use serde_json::{Map, Value};

use super::markup;
use crate::editing::Content;
use crate::editing::json::{at, items, record, text, with_key};
use crate::editing::structure::Property;

impl Content {
    /// A value as it is read out: as it is stored, unless it holds blocks.
    pub(in crate::editing) fn shown(&self, property: &Property, value: &Value) -> Value {
        if !property.holds_blocks() || !value.is_object() {
            return value.clone();
        }
        let blocks = self.outline(property, value);
        match property.is_rich_text() {
            true if items(&blocks).is_empty() => record(&mut [("markup", value["markup"].clone())]),
            true => record(&mut [("markup", value["markup"].clone()), ("blocks", blocks)]),
            false => blocks,
        }
    }

    pub(super) fn outline(&self, property: &Property, value: &Value) -> Value {
        let layout = items(at(value, &property.path_to("layout")));
        let block = |entry| self.outline_block(property, value, entry);
        if property.is_rich_text() {
            let entry_of = |tag: markup::Tag<'_>| layout.iter().find(|entry| entry["contentKey"] == tag.key);
            return markup::tags(text(&value["markup"])).into_iter().filter_map(entry_of).map(block).collect();
        }
        layout.iter().map(block).collect()
    }

    fn outline_block(&self, property: &Property, value: &Value, entry: &Value) -> Value {
        let data =
            |part, key: &str| with_key(at(value, &property.path_to(part)), text(&entry[key])).unwrap_or(&Value::Null);
        let content = data("contentData", "contentKey");
        let element = self.content_type(&content["contentTypeKey"]).ok();
        let (culture, segment) =
            element.map(|x| self.variant(x.varies_by_culture, x.varies_by_segment)).unwrap_or_default();
        let is_exposed = items(at(value, &property.path_to("expose")))
            .iter()
            .any(|x| x["contentKey"] == entry["contentKey"] && x["culture"] == culture && x["segment"] == segment);

        let mut areas = Map::new();
        for area in items(&property.block_config(&content["contentTypeKey"])["areas"]) {
            let inside =
                with_key(&entry["areas"], text(&area["key"])).map_or(&[][..], |stored| items(&stored["items"]));
            let blocks = inside.iter().map(|entry| self.outline_block(property, value, entry)).collect();
            areas.insert(text(&area["alias"]).to_owned(), blocks);
        }
        record(&mut [
            ("key", entry["contentKey"].clone()),
            ("blockType", element.map_or(content["contentTypeKey"].clone(), |x| x.alias.as_str().into())),
            ("exposed", (!is_exposed).then_some(false).into()),
            ("values", self.outline_values(content)),
            ("settings", self.outline_values(data("settingsData", "settingsKey"))),
            ("areas", unless_empty(areas)),
        ])
    }

    fn outline_values(&self, data: &Value) -> Value {
        let mut values = Map::new();
        for property in self.content_type(&data["contentTypeKey"]).into_iter().flat_map(|element| element.visible()) {
            let value = self.value_in(items(&data["values"]), property);
            if !value.is_null() {
                values.insert(property.alias.clone(), self.shown(property, value));
            }
        }
        unless_empty(values)
    }

    /// The block types of a property, each with the alias of its settings' type and those of its areas.
    pub(in crate::editing) fn block_types(&self, property: &Property) -> Value {
        let alias = |unique: &Value| self.content_type(unique).ok().map(|element| element.alias.as_str()).into();
        let describe = |config: &Value| {
            let areas = config["areas"].as_array().filter(|areas| !areas.is_empty());
            record(&mut [
                ("blockType", alias(&config["contentElementTypeKey"])),
                ("settings", alias(&config["settingsElementTypeKey"])),
                ("areas", areas.map_or(Value::Null, |areas| areas.iter().map(|area| area["alias"].clone()).collect())),
            ])
        };
        items(&property.config["blocks"]).iter().map(describe).collect()
    }
}

fn unless_empty(members: Map<String, Value>) -> Value {
    if members.is_empty() { Value::Null } else { members.into() }
}
