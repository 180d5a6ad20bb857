//! What an agent is told of properties.

use serde_json::Value;

use super::json::{flag, items, record};
use super::structure::{Access, ContentType, Property};
use super::{Answer, Content, Edit};

impl Content {
    /// The properties that the user may see, or the one that `alias` names, with their values.
    pub fn properties(&self, edit: &Edit) -> Answer<Value> {
        let with_value = |property| {
            let mut description = self.describe(property);
            description["value"] = self.shown(property, self.value_in(&self.values, property));
            description
        };
        Ok(record(&mut [("properties", self.chosen(edit)?.into_iter().map(with_value).collect())]))
    }

    /// The schemas of the same properties, and of each type of block that can be in them at any depth.
    pub fn shapes(&self, edit: &Edit) -> Answer<Value> {
        let mut pending = self.chosen(edit)?;
        let properties = pending.iter().map(|property| self.shape(property)).collect();
        let mut seen: Vec<&ContentType> = Vec::new();
        while let Some(property) = pending.pop() {
            for config in items(&property.config["blocks"]) {
                let uniques = [&config["contentElementTypeKey"], &config["settingsElementTypeKey"]];
                for element in uniques.into_iter().filter_map(|unique| self.content_type(unique).ok()) {
                    if !seen.iter().any(|other| other.unique == element.unique) {
                        seen.push(element);
                        pending.extend(element.visible());
                    }
                }
            }
        }
        let shape_of_type = |element: &&ContentType| {
            record(&mut [
                ("alias", element.alias.as_str().into()),
                ("name", element.name.as_str().into()),
                ("properties", element.visible().map(|property| self.shape(property)).collect()),
            ])
        };
        let element_types = if seen.is_empty() { Value::Null } else { seen.iter().map(shape_of_type).collect() };
        Ok(record(&mut [("properties", properties), ("elementTypes", element_types)]))
    }

    fn chosen(&self, edit: &Edit) -> Answer<Vec<&Property>> {
        let own_type = self.own_type()?;
        Ok(match &edit.alias {
            Some(alias) => vec![own_type.property_called(alias)?],
            None => own_type.visible().collect(),
        })
    }

    fn describe(&self, property: &Property) -> Value {
        let (culture, segment) = self.variant(property.varies_by_culture, property.varies_by_segment);
        let is_telling = !property.name.replace(' ', "").eq_ignore_ascii_case(&property.alias);
        record(&mut [
            ("alias", property.alias.as_str().into()),
            ("name", is_telling.then_some(property.name.as_str()).into()),
            ("editor", property.editor.as_str().into()),
            ("culture", culture),
            ("segment", segment),
            ("mandatory", flag(property.mandatory)),
            ("readOnly", flag(property.access < Access::Write || property.is_display_only())),
        ])
    }

    fn shape(&self, property: &Property) -> Value {
        let mut shape = self.describe(property);
        shape["schema"] = property.schema();
        if shape["schema"].is_null() {
            shape["config"] = property.config.clone();
        } else if property.holds_blocks() {
            shape["blockTypes"] = self.block_types(property);
        }
        shape
    }
}
