//! Setting the values of an item or of a block.

use serde_json::{Map, Value};

use super::json::reach;
use super::structure::{Access, ContentType, Property};
use super::{Answer, Content, Edit, Edited};

impl Content {
    /// Sets `values`, all or none. Each goes to the variant that its property has.
    pub fn set_values(&self, edit: &Edit) -> Answer<Edited> {
        let mut writes = Vec::new();
        for (property, given) in self.own_type()?.assign(edit.values.iter().flatten())? {
            let stored = self.value_in(&self.values, property);
            writes.push(self.entry(property, self.accept(property, property.access, given, stored)?));
        }
        Ok(Edited { writes, ..Edited::default() })
    }

    /// Sets values among the `entries` of a block.
    pub(super) fn set_entries(
        &self,
        content_type: &ContentType,
        outer: Access,
        entries: &mut Vec<Value>,
        values: &Map<String, Value>,
    ) -> Answer<()> {
        for (property, given) in content_type.assign(values)? {
            let value = self.accept(property, property.access_in(outer), given, self.value_in(entries, property))?;
            match self.entry_index(entries, property) {
                Some(index) => *reach(&mut entries[index], "/value")? = value,
                None => entries.push(self.entry(property, value)),
            }
        }
        Ok(())
    }

    /// What to store in place of `stored` when a caller gives `given`.
    pub(super) fn accept(&self, property: &Property, access: Access, given: &Value, stored: &Value) -> Answer<Value> {
        property.require_write(if property.is_display_only() { Access::Read } else { access })?;
        let mut value = property.storable(&self.with_uniques(property, given))?;
        if property.holds_blocks() && !given.is_null() {
            return self.accept_blocks(property, given, stored);
        }
        if property.editor == "Umbraco.MediaPicker3" {
            // The picker makes these itself, and fails without them.
            for picked in value.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
                picked.entry("key").or_insert(self.new_key().into());
                picked.entry("crops").or_insert(Value::Array(Vec::new()));
            }
        }
        Ok(value)
    }
}
