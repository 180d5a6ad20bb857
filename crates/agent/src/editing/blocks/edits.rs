//! Adding, setting, moving and removing a block. Layout, content, settings, expose and markup change together.

use serde_json::{Map, Value};

use super::layout::{Position, positions};
use super::markup;
use super::places::{Field, Place, Tree, empty_area};
use crate::editing::json::{at, count, damaged, items, reach, reach_list, record, text};
use crate::editing::structure::{Access, ContentType};
use crate::editing::{Answer, Edit, invalid, not_found};

/// The lists beside the layout, each with the member that names a block in it and the one that does in the layout.
pub const PARTS: [(&str, &str, &str); 3] = [
    ("contentData", "key", "contentKey"),
    ("settingsData", "key", "settingsKey"),
    ("expose", "contentKey", "contentKey"),
];

impl<'c> Tree<'c> {
    /// Gives the new block's key.
    pub fn add(&mut self, edit: &Edit) -> Answer<String> {
        let place = self.destination(edit.parent_key.as_deref().unwrap_or_default(), edit.area.as_deref())?;
        let field = &place.field;
        let config = self.allowed_at(&place, edit.block_type.as_deref().unwrap_or_default())?;
        let element = self.content.content_type(&config["contentElementTypeKey"])?;
        let key = self.create(field, "contentData", element)?;
        let mut entry = record(&mut [("contentKey", key.as_str().into())]);
        if let Ok(settings) = self.content.content_type(&config["settingsElementTypeKey"]) {
            entry["settingsKey"] = self.create(field, "settingsData", settings)?.into();
        }
        self.insert(&place, entry, config, edit.index)?;
        self.set(&key, edit)?;
        for culture in self.content.mandatory_cultures.iter().filter(|_| element.varies_by_culture) {
            self.expose(field, &key, (culture.as_str().into(), Value::Null))?;
        }
        Ok(key)
    }

    pub fn set(&mut self, key: &str, edit: &Edit) -> Answer<()> {
        let field = self.find(key)?;
        let element = self.content.content_type(self.element_type_of(&field, key))?;
        if let Some(values) = &edit.values {
            self.set_part(&field, "contentData", key, values)?;
        }
        if let Some(settings) = edit.settings.as_ref().filter(|settings| !settings.is_empty()) {
            let settings_key = self.settings_key(&field, key, element)?;
            self.set_part(&field, "settingsData", &settings_key, settings)?;
        }
        if field.access < Access::Translate {
            field.require_write()?;
        }
        self.expose(&field, key, self.content.variant(element.varies_by_culture, element.varies_by_segment))
    }

    pub fn remove(&mut self, key: &str) -> Answer<()> {
        let field = self.find(key)?;
        let entry = self.detach(&field, key)?;
        self.drop_data(&field, &branch(entry))
    }

    pub fn relocate(&mut self, edit: &Edit) -> Answer<()> {
        let key = edit.key();
        let source = self.find(key)?;
        let Position { entry, parent, .. } = self.position(&source, key)?;
        let moved = branch(entry.clone());
        let parent = parent.map(|(key, _)| key.to_owned());
        let is_moved = |key: &str| moved.iter().any(|entry| entry["contentKey"] == key);
        if let Some(parent) = edit.parent_key.as_deref().filter(|parent| !parent.is_empty())
            && (is_moved(parent) || self.find(parent)?.owners.iter().any(|owner| is_moved(owner)))
        {
            return Err(invalid("A block cannot be moved into itself".to_owned()));
        }

        let entry = self.detach(&source, key)?;
        let place = match (&edit.parent_key, edit.area.as_deref()) {
            (Some(parent), area) => self.destination(parent, area)?,
            (None, None) => source.clone().top_level(),
            (None, area) => {
                self.destination(parent.as_ref().or(source.owners.last()).map_or("", String::as_str), area)?
            }
        };
        let element_type = self.element_type_of(&source, key).clone();
        let config = self.allowed_at(&place, text(&element_type))?;
        self.insert(&place, entry, config, edit.index)?;
        if place.field.path == source.path { Ok(()) } else { self.carry_data(&source, &place.field, &moved) }
    }

    fn destination(&mut self, parent: &str, area: Option<&str>) -> Answer<Place<'c>> {
        match (parent, area) {
            ("", None) => Ok(self.root.clone().top_level()),
            ("", Some(_)) => Err(invalid("An `area` needs a `parentKey`".to_owned())),
            _ => self.place_in(parent, area),
        }
    }

    /// The settings of the block type with this key, alias or name, if it may go there.
    fn allowed_at(&self, place: &Place<'c>, wanted: &str) -> Answer<&'c Value> {
        place.field.require_write()?;
        let mut allowed = Vec::new();
        for config in place.field.property.allowed_in(place.area) {
            allowed.extend(self.content.content_type(&config["contentElementTypeKey"]).ok().map(|x| (x, config)));
        }
        let by_alias = allowed.iter().find(|(x, _)| x.unique == wanted || x.alias.eq_ignore_ascii_case(wanted));
        let found = by_alias.or(allowed.iter().find(|(x, _)| x.name.eq_ignore_ascii_case(wanted)));
        found.map(|(_, config)| *config).ok_or_else(|| {
            let name = self.content.content_type(&wanted.into()).map_or(wanted, |element| &element.alias);
            not_found("allowed block type", name, allowed.iter().map(|(x, _)| x.alias.as_str()).collect())
        })
    }

    fn create(&mut self, field: &Field<'_>, part: &str, element: &ContentType) -> Answer<String> {
        let key = self.content.new_key();
        reach_list(&mut self.value, &field.path_to(part))?.push(record(&mut [
            ("key", key.as_str().into()),
            ("contentTypeKey", element.unique.as_str().into()),
            ("values", element.presets.clone().into()),
        ]));
        Ok(key)
    }

    /// A block that is older than its type's settings gets them now.
    fn settings_key(&mut self, field: &Field<'c>, key: &str, element: &ContentType) -> Answer<String> {
        let Position { entry, list, index, .. } = self.position(field, key)?;
        let stored = text(&entry["settingsKey"]);
        if self.data_path(field, "settingsData", stored).is_some() {
            return Ok(stored.to_owned());
        }
        let config = field.property.block_config(&element.unique.as_str().into());
        let settings = self.content.content_type(&config["settingsElementTypeKey"]);
        let settings = settings.map_err(|_| invalid(format!("A block of type `{}` has no settings", element.alias)))?;
        let created = self.create(field, "settingsData", settings)?;
        *reach(&mut self.value, &format!("{list}/{index}/settingsKey"))? = created.as_str().into();
        Ok(created)
    }

    fn set_part(&mut self, field: &Field<'_>, part: &str, key: &str, values: &Map<String, Value>) -> Answer<()> {
        let path = self.data_path(field, part, key).ok_or_else(damaged)?;
        let element = self.content.content_type(&at(&self.value, &path)["contentTypeKey"])?;
        self.content.set_entries(element, field.access, reach_list(&mut self.value, &(path + "/values"))?, values)
    }

    fn expose(&mut self, field: &Field<'_>, key: &str, (culture, segment): (Value, Value)) -> Answer<()> {
        let exposed = reach_list(&mut self.value, &field.path_to("expose"))?;
        if !exposed.iter().any(|x| x["contentKey"] == key && x["culture"] == culture && x["segment"] == segment) {
            let mut entry = record(&mut [("contentKey", key.into())]);
            (entry["culture"], entry["segment"]) = (culture, segment);
            exposed.push(entry);
        }
        Ok(())
    }

    /// Puts an entry in the layout, in the form that this editor has.
    fn insert(&mut self, place: &Place<'_>, mut entry: Value, config: &Value, index: Option<usize>) -> Answer<()> {
        let Place { field, list, area } = place;
        let property = field.property;
        let members = entry.as_object_mut().ok_or_else(damaged)?;
        if property.is_grid() {
            let columns = property.column_span(config, area, members.get("columnSpan").unwrap_or(&Value::Null));
            members.insert("columnSpan".to_owned(), columns.into());
            members.entry("rowSpan").or_insert(count(&config["rowMinSpan"]).unwrap_or(1).max(1).into());
            members.entry("areas").or_insert(items(&config["areas"]).iter().map(empty_area).collect());
        } else {
            members.retain(|name, _| !["columnSpan", "rowSpan", "areas"].contains(&name.as_str()));
        }

        for (part, ..) in PARTS {
            reach_list(&mut self.value, &field.path_to(part))?;
        }
        let siblings = reach_list(&mut self.value, list)?;
        let length = siblings.len();
        let index = index.unwrap_or(length);
        if index > length {
            return Err(invalid(format!("`index` must be from 0 to {length}")));
        }
        if let Some(most) = property.most_blocks_in(area).filter(|most| length as u64 >= *most) {
            return Err(invalid(format!("That place is full: it takes {most} at most")));
        }
        let key = text(&entry["contentKey"]).to_owned();
        siblings.insert(index, entry);
        self.change_markup(field, &|html| markup::with(html, &key, config["displayInline"] == true, index))
    }

    /// Takes a block out of the layout, and leaves its data.
    fn detach(&mut self, field: &Field<'_>, key: &str) -> Answer<Value> {
        field.require_write()?;
        let Position { list, index, .. } = self.position(field, key)?;
        self.change_markup(field, &|html| markup::without(html, key))?;
        Ok(reach_list(&mut self.value, &list)?.remove(index))
    }

    fn change_markup(&mut self, field: &Field<'_>, change: &dyn Fn(&str) -> String) -> Answer<()> {
        if field.property.is_rich_text() {
            let html = reach(&mut self.value, &format!("{}/markup", field.path))?;
            *html = change(html.as_str().or(html.is_null().then_some("")).ok_or_else(damaged)?).into();
        }
        Ok(())
    }

    /// Moves the data of blocks whose layout entries have gone to another field.
    fn carry_data(&mut self, source: &Field<'_>, target: &Field<'_>, moved: &[Value]) -> Answer<()> {
        if source.varies != target.varies {
            return Err(invalid("A block cannot move between a shared property and a variant's own".to_owned()));
        }
        for entry in moved {
            let element_type = self.element_type_of(source, text(&entry["contentKey"]));
            let [from, to] = [source, target].map(|field| field.property.block_config(element_type));
            let keeps_areas = moved.len() == 1 || (target.property.is_grid() && from["areas"] == to["areas"]);
            let keeps_settings =
                entry["settingsKey"].is_null() || from["settingsElementTypeKey"] == to["settingsElementTypeKey"];
            if to.is_null() || !keeps_areas || !keeps_settings {
                let alias = &target.property.alias;
                return Err(invalid(format!("`{alias}` cannot hold this block's settings or the blocks in its areas")));
            }
        }
        for part in PARTS {
            let stored = items(at(&self.value, &source.path_to(part.0)));
            let carried: Vec<Value> = stored.iter().filter(|data| belongs(data, part, moved)).cloned().collect();
            reach_list(&mut self.value, &target.path_to(part.0))?.extend(carried);
        }
        self.drop_data(source, moved)
    }

    fn drop_data(&mut self, field: &Field<'_>, entries: &[Value]) -> Answer<()> {
        for part in PARTS {
            reach_list(&mut self.value, &field.path_to(part.0))?.retain(|data| !belongs(data, part, entries));
        }
        // Umbraco's editors store no empty layout.
        if items(at(&self.value, &field.path_to("layout"))).is_empty() {
            match field.property.is_rich_text() {
                true => *reach(&mut self.value, &format!("{}/blocks/layout", field.path))? = Map::new().into(),
                false => *reach(&mut self.value, &field.path)? = Value::Null,
            }
        }
        Ok(())
    }
}

/// A layout entry, and those in its areas at any depth.
fn branch(entry: Value) -> Vec<Value> {
    positions(&Value::Array(vec![entry]), "").into_iter().map(|position| position.entry.clone()).collect()
}

fn belongs(data: &Value, (_, member, in_layout): (&str, &str, &str), entries: &[Value]) -> bool {
    entries.iter().any(|entry| entry[in_layout].is_string() && entry[in_layout] == data[member])
}
