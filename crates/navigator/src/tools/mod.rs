//! Tool definitions. They know nothing of how they are registered or carried out.

mod build;
mod declared;
mod signature;
mod stable;
mod toolsets;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub use build::{optional, required};
pub use declared::declared_tools;
pub use stable::STABLE_TOOLS;
pub use toolsets::toolset_tools;

use crate::Risk;

/// What a parameter takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Takes {
    /// A string.
    Text,
    /// A string, or null for a root.
    TextOrNull,
    /// A whole number from 0.
    Count,
    /// True or false.
    Flag,
    /// One of these words.
    OneOf(&'static [&'static str]),
    /// Any JSON value.
    Any,
    /// An array of these.
    List(&'static Takes),
    /// An object with these properties. With none listed, any object.
    Object(&'static [Parameter]),
}

/// The registered things that a parameter names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Names {
    /// Aliases of extensions of this type.
    Extensions(&'static str),
    /// The entity types that extensions of this type are for.
    EntityTypesOf(&'static str),
    /// The tools that toolsets declare.
    Tools,
}

/// One property of a tool's input.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Parameter {
    /// Its key.
    pub name: &'static str,
    /// Its type.
    pub takes: Takes,
    /// Whether a call must give it.
    pub is_required: bool,
    /// At most 150 characters, and empty where the name says it all.
    pub description: &'static str,
    /// What its values name, for the catalog.
    pub names: Option<Names>,
}

/// Every tool that changes or saves the open item takes this.
pub const OPEN_ITEM: Parameter = build::optional("unique", Takes::Text, "The item meant; by default the last opened.");

const ON_CONFLICT: Parameter =
    build::optional("onConflict", Takes::OneOf(&["merge", "overwrite"]), "If another user has saved it.");

// The answers to an action's modal.
const PICK: Parameter = build::optional("pick", Takes::List(&Takes::Text), "In its modal: names, paths or uniques.");
const FIELDS: Parameter = build::optional("fields", Takes::Object(&[]), "In its modal, by label.");
const SUBMIT: Parameter = build::optional("submit", Takes::Flag, "Submit its modal.");

/// One of our tools.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Definition {
    /// At most 40 letters, digits and underscores, since clients add a prefix.
    pub name: &'static str,
    /// The first sentence is all that gets registered, so it must stand alone.
    pub description: &'static str,
    /// Its input.
    pub parameters: &'static [Parameter],
    /// What it can do. `Unknown` where that depends on the control that it runs.
    pub risk: Risk,
    /// Whether its result holds text that the site's users wrote.
    pub returns_user_text: bool,
    /// Whether it stores on the server although its risk is only `Write`.
    pub stores: bool,
}

/// A tool as a client sees it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Tool {
    /// Its name.
    pub name: String,
    /// What it does.
    pub description: String,
    /// The JSON Schema of its input.
    #[cfg_attr(feature = "typescript", ts(type = "object"))]
    pub input_schema: Value,
    /// WebMCP's hints: `readOnlyHint`, `consequentialHint` and `untrustedContentHint`.
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, boolean>"))]
    pub annotations: Map<String, Value>,
    /// The alias of the toolset that declares it. The stable tools have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub toolset: Option<String>,
    /// The values that the catalogued packages add to each parameter.
    #[serde(default, skip_serializing_if = "indexmap::IndexMap::is_empty")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, string[]>"))]
    pub accepts: indexmap::IndexMap<String, Vec<String>>,
}

/// Whether MCP, OpenAI, Anthropic and Gemini all accept a tool's name.
pub fn is_portable_name(name: &str) -> bool {
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    starts_well && name.len() <= 64 && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

fn schema(takes: Takes) -> Value {
    match takes {
        Takes::Text => json!({ "type": "string" }),
        // Some consumers take no list of types.
        Takes::TextOrNull => json!({ "anyOf": [{ "type": "string" }, { "type": "null" }] }),
        Takes::Count => json!({ "type": "integer", "minimum": 0 }),
        Takes::Flag => json!({ "type": "boolean" }),
        Takes::OneOf(words) => json!({ "type": "string", "enum": words }),
        Takes::Any => json!({}),
        Takes::List(item) => json!({ "type": "array", "items": schema(*item) }),
        Takes::Object([]) => json!({ "type": "object" }),
        Takes::Object(parameters) => object_schema(parameters),
    }
}

/// The JSON Schema of an input with these properties.
pub fn object_schema(parameters: &[Parameter]) -> Value {
    let property = |parameter: &Parameter| {
        let mut schema = schema(parameter.takes);
        if !parameter.description.is_empty() {
            schema["description"] = parameter.description.into();
        }
        (parameter.name.to_owned(), schema)
    };
    let mut schema = json!({ "type": "object", "properties": parameters.iter().map(property).collect::<Map<_, _>>() });
    let required: Vec<&str> = parameters.iter().filter(|x| x.is_required).map(|x| x.name).collect();
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

impl From<&Definition> for Tool {
    fn from(definition: &Definition) -> Self {
        let hints = [
            ("readOnlyHint", definition.risk == Risk::Read),
            ("consequentialHint", definition.stores || !matches!(definition.risk, Risk::Read | Risk::Write)),
            ("untrustedContentHint", definition.returns_user_text),
        ];
        Self {
            name: definition.name.to_owned(),
            description: definition.description.to_owned(),
            input_schema: object_schema(definition.parameters),
            annotations: hints.into_iter().map(|(name, hint)| (name.to_owned(), hint.into())).collect(),
            toolset: None,
            accepts: indexmap::IndexMap::new(),
        }
    }
}

const LONGEST_DESCRIPTION: usize = 2000;

impl Tool {
    /// As it is registered: with the first sentence of its description, and a schema whose root is a plain object,
    /// since a union there makes some models refuse the whole conversation and some clients drop the tool.
    #[must_use]
    pub fn registered(&self) -> Self {
        let mut properties = Map::new();
        let unions = ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|key| self.input_schema[key].as_array());
        for part in unions.flatten().chain([&self.input_schema]) {
            properties.extend(part["properties"].as_object().cloned().unwrap_or_default());
        }
        let mut schema = self.input_schema.as_object().cloned().unwrap_or_default();
        schema.retain(|key, _| !["allOf", "anyOf", "oneOf", "not", "if", "then", "else"].contains(&key.as_str()));
        schema.extend([("type".to_owned(), "object".into()), ("properties".to_owned(), properties.into())]);
        let description = Some(self.first_sentence()).filter(|text| !text.is_empty()).unwrap_or(&self.name);
        Self {
            description: description.chars().take(LONGEST_DESCRIPTION).collect(),
            input_schema: schema.into(),
            ..self.clone()
        }
    }

    /// A sentence ends at a stop that a space follows, unless it is that of "e.g." or "i.e.".
    pub fn first_sentence(&self) -> &str {
        let text = self.description.trim();
        let is_end = |end: &usize| {
            let rest = &text[*end..];
            let is_abbreviation = ["e.g.", "i.e."].iter().any(|short| text[..*end].ends_with(short));
            rest.starts_with(char::is_whitespace) && !is_abbreviation
        };
        text.match_indices(['.', '!', '?']).map(|(index, _)| index + 1).find(is_end).map_or(text, |end| &text[..end])
    }
}
