//! Finding a block, and a place for one, at any depth of a property's value.

use serde_json::Value;

use super::layout::{Position, positions};
use crate::editing::json::{at, damaged, items, reach_list, record, text, with_key};
use crate::editing::structure::{Access, Property};
use crate::editing::{Answer, Content, list, not_found};
use crate::failure::{ErrorCode, Failure};

/// A copy of one property's value, to be edited. A refusal drops it, so nothing is left half done.
pub struct Tree<'c> {
    pub content: &'c Content,
    pub root: Field<'c>,
    pub value: Value,
}

/// A value that holds blocks: the tree's own, or that of a property of a block in it.
#[derive(Clone)]
pub struct Field<'c> {
    pub property: &'c Property,
    pub access: Access,
    /// From the tree's value.
    pub path: String,
    /// The keys of the blocks that it is inside.
    pub owners: Vec<String>,
    /// Whether it belongs to this culture alone, and to this segment alone.
    pub varies: (bool, bool),
}

/// A list that a block can go in.
pub struct Place<'c> {
    pub field: Field<'c>,
    /// The path to the list.
    pub list: String,
    /// The settings of the grid area, or null at a field's top level.
    pub area: &'c Value,
}

impl<'c> Field<'c> {
    pub fn top(property: &'c Property, access: Access) -> Self {
        let varies = (property.varies_by_culture, property.varies_by_segment);
        Self { property, access, path: String::new(), owners: Vec::new(), varies }
    }

    fn inner(&self, owner: &str, property: &'c Property, path: String) -> Self {
        let varies = (self.varies.0 || property.varies_by_culture, self.varies.1 || property.varies_by_segment);
        let mut owners = self.owners.clone();
        owners.push(owner.to_owned());
        Self { property, access: property.access_in(self.access), path, owners, varies }
    }

    pub fn path_to(&self, part: &str) -> String {
        format!("{}{}", self.path, self.property.path_to(part))
    }

    pub fn top_level(self) -> Place<'c> {
        Place { list: self.path_to("layout"), field: self, area: &Value::Null }
    }

    pub fn require_write(&self) -> Answer<()> {
        self.property.require_write(self.access)
    }
}

impl<'c> Tree<'c> {
    pub fn position(&self, field: &Field<'_>, key: &str) -> Answer<Position<'_>> {
        positions(&self.value, &field.path_to("layout")).into_iter().find(|x| x.key() == key).ok_or_else(damaged)
    }

    /// The path to the entry of `contentData` or `settingsData` with this key.
    pub fn data_path(&self, field: &Field<'_>, part: &str, key: &str) -> Option<String> {
        let path = field.path_to(part);
        items(at(&self.value, &path)).iter().position(|data| data["key"] == key).map(|index| format!("{path}/{index}"))
    }

    pub fn element_type_of(&self, field: &Field<'_>, key: &str) -> &Value {
        with_key(at(&self.value, &field.path_to("contentData")), key).map_or(&Value::Null, |x| &x["contentTypeKey"])
    }

    /// The one field that has this block. Other cultures' values are not searched, as a copy there has the same keys.
    pub fn find(&self, key: &str) -> Answer<Field<'c>> {
        let (mut pending, mut found) = (vec![self.root.clone()], Vec::new());
        while let Some(field) = pending.pop() {
            for position in positions(&self.value, &field.path_to("layout")) {
                if position.key() == key {
                    found.push(field.clone());
                }
                for (part, name) in [("contentData", "contentKey"), ("settingsData", "settingsKey")] {
                    if let Some(data) = self.data_path(&field, part, text(&position.entry[name])) {
                        pending.extend(self.fields_in(&field, position.key(), &data));
                    }
                }
            }
        }
        let refusal = |code, words: &str| {
            let alias = self.root.property.alias.as_str();
            Failure::new(code, format!("{words} in `{alias}` has the key `{key}`"))
                .then("umbraco_list_blocks", record(&mut [("alias", alias.into())]))
        };
        match found.pop() {
            Some(field) if found.is_empty() => Ok(field),
            Some(_) => Err(refusal(ErrorCode::Ambiguous, "More than one block")),
            None => Err(refusal(ErrorCode::NotFound, "No block")),
        }
    }

    fn fields_in(&self, field: &Field<'c>, owner: &str, data_path: &str) -> Vec<Field<'c>> {
        let data = at(&self.value, data_path);
        let element = self.content.content_type(&data["contentTypeKey"]);
        let holders = element.into_iter().flat_map(|element| element.visible()).filter(|x| x.holds_blocks());
        let stored = |property| {
            let index = self.content.entry_index(items(&data["values"]), property)?;
            Some(field.inner(owner, property, format!("{data_path}/values/{index}/value")))
        };
        holders.filter_map(stored).collect()
    }

    /// The grid area or block property of a block that `name` names, or its only one. An empty one is made.
    pub fn place_in(&mut self, parent: &str, name: Option<&str>) -> Answer<Place<'c>> {
        let field = self.find(parent)?;
        let element = self.content.content_type(self.element_type_of(&field, parent))?;
        let config = field.property.block_config(self.element_type_of(&field, parent));
        let areas = if field.property.is_grid() { items(&config["areas"]) } else { &[] };
        let takes_blocks = |x: &&Property| x.holds_blocks() && !items(&x.config["blocks"]).is_empty();
        let holders: Vec<&Property> = element.visible().filter(takes_blocks).collect();
        let names: Vec<&str> =
            areas.iter().map(|area| text(&area["alias"])).chain(holders.iter().map(|x| x.alias.as_str())).collect();
        let name = match (name, names.as_slice()) {
            (Some(name), _) | (None, &[name]) => name,
            (None, []) => return Err(Failure::new(ErrorCode::InvalidInput, format!("`{parent}` holds no blocks"))),
            (None, _) => return Err(Failure::new(ErrorCode::Ambiguous, format!("Give an `area`: {}", list(names)))),
        };

        if let Some(area) = areas.iter().find(|area| area["alias"] == name || area["key"] == name) {
            let Position { list, index, .. } = self.position(&field, parent)?;
            let path = format!("{list}/{index}/areas");
            let stored = reach_list(&mut self.value, &path)?;
            let number = stored.iter().position(|x| x["key"] == area["key"]).unwrap_or(stored.len());
            if number == stored.len() {
                stored.push(empty_area(area));
            }
            return Ok(Place { field, list: format!("{path}/{number}/items"), area });
        }
        let property = holders.into_iter().find(|x| x.alias == name).ok_or_else(|| not_found("area", name, names))?;
        let path = self.data_path(&field, "contentData", parent).ok_or_else(damaged)? + "/values";
        let entries = reach_list(&mut self.value, &path)?;
        let index = self.content.entry_index(entries, property).unwrap_or(entries.len());
        if index == entries.len() {
            entries.push(self.content.entry(property, Value::Null));
        }
        Ok(field.inner(parent, property, format!("{path}/{index}/value")).top_level())
    }
}

pub fn empty_area(config: &Value) -> Value {
    record(&mut [("key", config["key"].clone()), ("items", Value::Array(Vec::new()))])
}
