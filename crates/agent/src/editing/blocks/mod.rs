//! Block lists, single blocks, grids and rich text, nested in each other to any depth.
//!
//! A stored value is `{layout, contentData, settingsData, expose}`; rich text has it under `blocks`, beside `markup`.

mod edits;
mod layout;
mod markup;
mod outline;
mod places;
mod whole;

use serde_json::Value;

use self::places::{Field, Tree};
use super::json::{items, text};
use super::structure::Property;
use super::{Answer, Content, Edit, Edited, not_found};
use crate::failure::ErrorCode;

impl Property {
    pub fn holds_blocks(&self) -> bool {
        ["Umbraco.BlockList", "Umbraco.SingleBlock"].contains(&self.editor.as_str())
            || self.is_grid()
            || self.is_rich_text()
    }

    fn is_grid(&self) -> bool {
        self.editor == "Umbraco.BlockGrid"
    }

    fn is_rich_text(&self) -> bool {
        self.editor == "Umbraco.RichText"
    }

    /// The path from its value to `layout`, `contentData`, `settingsData` or `expose`.
    fn path_to(&self, part: &str) -> String {
        let blocks = if self.is_rich_text() { "/blocks" } else { "" };
        if part == "layout" { format!("{blocks}/layout/{}", self.editor) } else { format!("{blocks}/{part}") }
    }

    /// How its data type sets up the blocks of an element type, or null.
    fn block_config(&self, element_type: &Value) -> &Value {
        let is_for_type = |config: &&Value| config["contentElementTypeKey"] == text(element_type);
        items(&self.config["blocks"]).iter().find(is_for_type).unwrap_or(&Value::Null)
    }
}

impl Content {
    /// The blocks of the property `alias`, and the types that it takes.
    pub fn list_blocks(&self, edit: &Edit) -> Answer<Value> {
        let Tree { root, value, .. } = self.tree(edit)?;
        Ok(super::json::record(&mut [
            ("markup", value["markup"].clone()),
            ("blocks", self.outline(root.property, &value)),
            ("blockTypes", self.block_types(root.property)),
        ]))
    }

    /// Adds a block of `block_type`, with its presets and then `values` and `settings`.
    pub fn add_block(&self, edit: &Edit) -> Answer<Edited> {
        let mut tree = self.tree(edit)?;
        let key = tree.add(edit)?;
        Ok(Edited { key: Some(key), ..tree.finish() })
    }

    /// Sets `values` and `settings` of the block `key`, and exposes it in this variant.
    pub fn set_block(&self, edit: &Edit) -> Answer<Edited> {
        let mut tree = self.tree(edit)?;
        tree.set(edit.key(), edit)?;
        Ok(tree.finish())
    }

    /// Moves the block `key` with all that is in it. With no `parent_key`, it stays in its list or grid.
    pub fn move_block(&self, edit: &Edit) -> Answer<Edited> {
        let mut tree = self.tree(edit)?;
        tree.relocate(edit)?;
        Ok(tree.finish())
    }

    /// Removes the block `key` with all that is in it.
    pub fn remove_block(&self, edit: &Edit) -> Answer<Edited> {
        let mut tree = self.tree(edit)?;
        tree.remove(edit.key())?;
        Ok(tree.finish())
    }

    fn tree(&self, edit: &Edit) -> Answer<Tree<'_>> {
        let alias = edit.alias.as_deref().unwrap_or_default();
        let holders = || self.types.iter().take(1).flat_map(|own| own.visible()).filter(|x| x.holds_blocks());
        let property = match self.own_type()?.property_called(alias) {
            Err(several) if several.code == ErrorCode::Ambiguous => return Err(several),
            found => found.ok().filter(|property| property.holds_blocks()),
        };
        let property = property
            .ok_or_else(|| not_found("block property", alias, holders().map(|x| x.alias.as_str()).collect()))?;
        let value = self.value_in(&self.values, property).clone();
        Ok(Tree { content: self, root: Field::top(property, property.access), value })
    }
}

impl Edit {
    fn key(&self) -> &str {
        self.key.as_deref().unwrap_or_default()
    }
}

impl Tree<'_> {
    fn finish(self) -> Edited {
        Edited { writes: vec![self.content.entry(self.root.property, self.value)], ..Edited::default() }
    }
}
