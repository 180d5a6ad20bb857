//! A block property that is given a whole value: a list of new blocks, HTML, or a value in the stored form.

use serde_json::{Value, json};

use super::layout::positions;
use super::markup;
use super::places::{Field, Tree};
use crate::editing::json::{at, items, reach, reach_list, text, with_key};
use crate::editing::structure::{Access, Property};
use crate::editing::{Answer, Content, Edit, invalid};

impl Content {
    pub(in crate::editing) fn accept_blocks(
        &self,
        property: &Property,
        given: &Value,
        stored: &Value,
    ) -> Answer<Value> {
        let layout = property.path_to("layout");
        if given.is_array() {
            if !items(at(stored, &layout)).is_empty() {
                let alias = &property.alias;
                return Err(invalid(format!("`{alias}` has blocks that a list would replace. Use the block tools")));
            }
            let mut tree = Tree { content: self, root: Field::top(property, Access::Write), value: Value::Null };
            tree.fill(given, None, None)?;
            return Ok(tree.value);
        }

        let mut value = given.clone();
        if property.is_rich_text() && !given["blocks"].is_object() {
            let empty = json!({ "layout": {}, "contentData": [], "settingsData": [], "expose": [] });
            value = json!({ "markup": given.get("markup").unwrap_or(given) });
            value["blocks"] = stored.get("blocks").filter(|blocks| blocks.is_object()).cloned().unwrap_or(empty);
        }
        if let Some(fault) = property.inconsistency(&value, stored) {
            return Err(invalid(format!("The value for `{}` {fault}", property.alias)));
        }
        for part in ["contentData", "settingsData"].map(|part| property.path_to(part)) {
            for data in reach_list(&mut value, &part)? {
                let before = with_key(at(stored, &part), text(&data["key"])).unwrap_or(&Value::Null);
                self.accept_data(data, before)?;
            }
        }
        reach_list(&mut value, &property.path_to("expose"))?;
        Ok(value)
    }

    /// Each value of a block that differs from before is checked as if it had been set by itself.
    fn accept_data(&self, data: &mut Value, before: &Value) -> Answer<()> {
        if data == before {
            return Ok(());
        }
        let element = self.content_type(&data["contentTypeKey"])?;
        let (entries, before) = (reach_list(data, "/values")?, items(&before["values"]));
        for lost in before.iter().filter(|entry| !entries.contains(entry)) {
            let property = element.properties.iter().find(|property| lost["alias"] == property.alias);
            property.map_or(Ok(()), |property| property.require_write(property.access))?;
        }
        for entry in entries.iter_mut().filter(|entry| !before.contains(entry)) {
            let property = element.property(text(&entry["alias"]))?;
            let is_same =
                |other: &&Value| ["alias", "culture", "segment"].iter().all(|name| other[name] == entry[name]);
            let stored = before.iter().find(is_same).map_or(&Value::Null, |other| &other["value"]);
            let has_culture = property.varies_by_culture && self.culture.is_some();
            if entry["culture"].is_string() != has_culture
                || (entry["segment"].is_string() && !property.varies_by_segment)
            {
                return Err(invalid(format!("`{}` does not vary as its `culture` and `segment` say", property.alias)));
            }
            *reach(entry, "/value")? = self.accept(property, property.access, &entry["value"], stored)?;
            *reach(entry, "/editorAlias")? = property.editor.as_str().into();
            // Umbraco tells a missing variant from a null one.
            reach(entry, "/culture")?;
            reach(entry, "/segment")?;
        }
        Ok(())
    }
}

impl Tree<'_> {
    /// Adds blocks that are written as they are read out.
    fn fill(&mut self, blocks: &Value, parent_key: Option<&String>, area: Option<&String>) -> Answer<()> {
        for block in blocks.as_array().ok_or_else(|| invalid("An area takes a list of blocks".to_owned()))? {
            let key = self.add(&Edit {
                block_type: block["blockType"].as_str().map(str::to_owned),
                values: block["values"].as_object().cloned(),
                settings: block["settings"].as_object().cloned(),
                parent_key: parent_key.cloned(),
                area: area.cloned(),
                ..Edit::default()
            })?;
            for (area, inside) in block["areas"].as_object().into_iter().flatten() {
                self.fill(inside, Some(&key), Some(area))?;
            }
        }
        Ok(())
    }
}

impl Property {
    /// The first way in which layout, content, settings, expose and markup disagree. Blocks that are `stored` may stay.
    fn inconsistency(&self, value: &Value, stored: &Value) -> Option<String> {
        let part = |name| at(value, &self.path_to(name));
        if !(if self.is_rich_text() { &value["blocks"] } else { value })["layout"].is_object() {
            return Some("has no `layout`. Use the block tools".to_owned());
        }
        let positions = positions(value, &self.path_to("layout"));
        let uses = |member: &str, key: &Value| positions.iter().filter(|x| x.entry[member] == *key).count();
        let tags = markup::tags(text(&value["markup"]));
        let type_of = |key: &str| with_key(part("contentData"), key).map_or(&Value::Null, |x| &x["contentTypeKey"]);
        let was_stored = |name: &str, data: &Value| items(at(stored, &self.path_to(name))).contains(data);

        for position in &positions {
            let (key, settings_key) = (position.key(), &position.entry["settingsKey"]);
            let area =
                position.parent.and_then(|(parent, area)| with_key(&self.block_config(type_of(parent))["areas"], area));
            let is_allowed = self.allowed_in(area.unwrap_or(&Value::Null)).contains(&self.block_config(type_of(key)));
            let fault = match with_key(part("contentData"), key) {
                None => "has no `contentData` for",
                Some(_) if uses("contentKey", &position.entry["contentKey"]) > 1 => "repeats",
                Some(data) if !is_allowed && !was_stored("contentData", data) => "does not allow the type of",
                Some(_) if !settings_key.is_null() && with_key(part("settingsData"), text(settings_key)).is_none() => {
                    "has no `settingsData` for"
                }
                Some(_) if self.is_rich_text() && !tags.iter().any(|tag| tag.key == key) => {
                    "must keep the tag of each block until umbraco_remove_block removes it, and lacks that of"
                }
                Some(_) => continue,
            };
            return Some(format!("{fault} the block `{key}`"));
        }
        for (name, member, in_layout) in super::edits::PARTS {
            let is_stray = |data: &&Value| uses(in_layout, &data[member]) == 0 && !was_stored(name, data);
            if let Some(stray) = items(part(name)).iter().find(is_stray) {
                return Some(format!("has {} in `{name}` but not in `layout`", stray[member]));
            }
        }
        let unknown = tags.iter().find(|tag| uses("contentKey", &tag.key.into()) == 0)?;
        Some(format!("has a tag for the block `{}`, which does not exist", unknown.key))
    }
}
