mod blocks;
mod content_type;
mod page;
mod picks;
mod properties;
mod storable;
mod values;

use serde_json::{Value, json};

use super::json::items;
use super::*;

type Operation = fn(&Content, &Edit) -> Answer<Edited>;

fn page() -> Content {
    serde_json::from_value(page::page()).unwrap()
}

impl Content {
    /// Makes an edit and writes it, as the host does. Gives the new block's key.
    fn apply(&mut self, operation: Operation, edit: Value) -> Answer<String> {
        let Edited { writes, key, .. } = operation(self, &serde_json::from_value(edit).unwrap())?;
        for write in writes {
            let is_same = |entry: &Value| entry["alias"] == write["alias"] && entry["culture"] == write["culture"];
            match self.values.iter().position(is_same) {
                Some(index) => self.values[index] = write,
                None => self.values.push(write),
            }
        }
        Ok(key.unwrap_or_default())
    }

    fn refusal(&self, operation: Operation, edit: Value) -> String {
        self.clone().apply(operation, edit).unwrap_err().error
    }

    fn add(&mut self, edit: Value) -> String {
        self.apply(Content::add_block, edit).unwrap()
    }

    fn stored(&self, alias: &str) -> &Value {
        self.values.iter().find(|entry| entry["alias"] == alias).map_or(&Value::Null, |entry| &entry["value"])
    }

    fn read(&self, alias: &str) -> Value {
        self.properties(&Edit { alias: Some(alias.to_owned()), ..Edit::default() }).unwrap()["properties"][0]["value"]
            .take()
    }

    fn keys(&self, alias: &str) -> Vec<String> {
        let listed = self.list_blocks(&Edit { alias: Some(alias.to_owned()), ..Edit::default() }).unwrap();
        items(&listed["blocks"]).iter().map(|block| block["key"].as_str().unwrap().to_owned()).collect()
    }
}
