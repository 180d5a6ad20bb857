//! Reading and changing the property values of a document, a media item or other content.
//!
//! An edit changes nothing by itself. It gives the values to write, or a refusal.

mod blocks;
mod content_type;
mod dates;
mod json;
mod picks;
mod shapes;
mod state;
mod storable;
mod structure;
#[cfg(test)]
mod tests;
mod values;

use std::cell::{Cell, RefCell};

use serde_json::{Map, Value};

pub use self::content_type::{TypeEdited, TypeEditing};
use self::picks::NamedItem;
use self::structure::ContentType;
use crate::failure::{Answer, ErrorCode, Failure};
use crate::wire::wire;

wire! { in
    /// An item's values as one culture and segment sees them, with its structure.
    pub struct Content {
        /// The item's own type, then the element types that its blocks can have.
        types: Vec<ContentType>,
        /// Of every variant, as the workspace holds them.
        #[cfg_attr(feature = "typescript", ts(type = "Array<unknown>"))]
        values: Vec<Value>,
        culture: Option<String>,
        segment: Option<String>,
        /// A new block is exposed in these too.
        mandatory_cultures: Vec<String>,
        /// A random GUID, which new keys are counted on from.
        seed: String,
        #[serde(skip)]
        keys_made: Cell<u32>,
        /// The items that the edit's values name, as the host has found them.
        named: Option<Vec<NamedItem>>,
        #[serde(skip)]
        unknown: RefCell<Vec<NamedItem>>,
    }

    /// What a tool was given. Each edit reads the fields that it has a use for.
    #[derive(Default)]
    pub struct Edit {
        /// The property of the item itself, however deep the block is.
        pub alias: Option<String>,
        /// The block's key.
        pub key: Option<String>,
        /// The alias, name or key of an element type.
        pub block_type: Option<String>,
        /// By alias.
        #[cfg_attr(feature = "typescript", ts(optional, type = "Record<string, unknown>"))]
        pub values: Option<Map<String, Value>>,
        /// By alias.
        #[cfg_attr(feature = "typescript", ts(optional, type = "Record<string, unknown>"))]
        pub settings: Option<Map<String, Value>>,
        /// Among its siblings. The end by default.
        pub index: Option<usize>,
        /// The block to put it in. Empty for the top level.
        pub parent_key: Option<String>,
        /// A grid area of the parent, or one of the parent's block properties.
        pub area: Option<String>,
    }
}

wire! { out
    /// What to write.
    #[derive(Default)]
    pub struct Edited {
        /// Whole entries of the item's `values`.
        #[cfg_attr(
            feature = "typescript",
            ts(type = "Array<{ alias: string, culture: string | null, segment: string | null, value: unknown }>")
        )]
        pub writes: Vec<Value>,
        /// The key of the block that was added.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub key: Option<String>,
        /// If there are any, there is nothing to write. Ask again with them in `named`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub unknown: Option<Vec<NamedItem>>,
    }
}

impl Content {
    fn new_key(&self) -> String {
        next_key(&self.seed, &self.keys_made)
    }
}

fn next_key(seed: &str, keys_made: &Cell<u32>) -> String {
    let count = keys_made.replace(keys_made.get().wrapping_add(1));
    let first = seed.get(..8).and_then(|digits| u32::from_str_radix(digits, 16).ok()).unwrap_or_default();
    format!("{:08x}{}", first.wrapping_add(count), seed.get(8..).unwrap_or_default())
}

fn invalid(error: String) -> Failure {
    Failure::new(ErrorCode::InvalidInput, error)
}

/// "There is no area `x`; use `a` or `b`."
fn not_found(what: &str, wanted: &str, valid: Vec<&str>) -> Failure {
    let help = if valid.is_empty() { "none exists".to_owned() } else { format!("use {}", list(valid)) };
    Failure::new(ErrorCode::NotFound, format!("There is no {what} `{wanted}` here; {help}"))
}

fn list(names: Vec<&str>) -> String {
    navigator::nearest::quoted(names, "or")
}
