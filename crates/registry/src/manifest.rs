use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Diagnostic, LoadFailure, Origin, Severity};

/// Stands for a function, a class, an instance of one, or an imported module.
pub const CODE: &str = "[code]";

/// What is known about a manifest beyond its fields.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Provenance {
    /// Where the manifest is written.
    pub origin: Origin,
    /// Where its conditions are written, by their index.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub condition_origins: BTreeMap<usize, Origin>,
    /// Where its fields and those of its `meta` are written, by JSON pointer. A dump does not keep these.
    #[serde(skip)]
    pub field_origins: Vec<(String, Origin)>,
    /// JSON pointers to what could not be read. An unread field is left out of the manifest. A pointer to an array
    /// or object that is there means that it may have more members (`""` is the manifest itself).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    /// Equal for manifests whose `conditions` is one and the same array: `appendConditions` pushes onto that array,
    /// so it changes them all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub shared_conditions: Option<String>,
    /// Why its code, or the script that registers it, does not load. That holds for one release, so no dump keeps it.
    #[serde(skip)]
    pub load_failure: Option<Arc<LoadFailure>>,
}

impl From<Origin> for Provenance {
    fn from(origin: Origin) -> Self {
        Self { origin, ..Self::default() }
    }
}

/// Why Umbraco refuses to register a value.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum InvalidManifest {
    /// It is a string, a number, an array or null.
    #[error("this is not an object, so Umbraco does not register it")]
    NotAnObject,
    /// `alias` is missing, empty or not text.
    #[error("this manifest has no `alias`, so Umbraco does not register it")]
    NoAlias,
    /// `type` is missing, empty or not text.
    #[error("`{alias}` has no `type`, so Umbraco does not register it")]
    NoType {
        /// The manifest's alias.
        alias: String,
    },
}

impl InvalidManifest {
    /// Reports the manifest written at `origin`.
    pub fn diagnostic(&self, origin: &Origin) -> Diagnostic {
        let diagnostic = Diagnostic::new(Severity::Warning, "invalid-manifest", self.to_string()).at(origin);
        match self {
            Self::NoType { alias } => diagnostic.about(alias),
            _ => diagnostic,
        }
    }
}

/// A manifest as it was registered: not merged with its kind, and with unknown fields kept.
#[derive(Debug, Clone, PartialEq)]
pub struct Manifest {
    alias: String,
    type_name: String,
    fields: Map<String, Value>,
    /// Where it comes from, and what could not be read.
    pub provenance: Provenance,
}

impl Manifest {
    /// Accepts what Umbraco accepts: any object with a `type` and an `alias`.
    pub fn new(value: Value, provenance: impl Into<Provenance>) -> Result<Self, InvalidManifest> {
        let Value::Object(fields) = value else { return Err(InvalidManifest::NotAnObject) };
        let text = |key: &str| fields.get(key)?.as_str().filter(|text| !text.is_empty()).map(str::to_owned);
        let alias = text("alias").ok_or(InvalidManifest::NoAlias)?;
        let Some(type_name) = text("type") else { return Err(InvalidManifest::NoType { alias }) };
        Ok(Self { alias, type_name, fields, provenance: provenance.into() })
    }

    /// Its `alias`.
    pub fn alias(&self) -> &str {
        &self.alias
    }

    /// Its `type`.
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// Every field, in the order written.
    pub fn fields(&self) -> &Map<String, Value> {
        &self.fields
    }

    /// A top-level field that holds text.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.fields.get(key)?.as_str()
    }

    /// Where it is written.
    pub fn origin(&self) -> &Origin {
        &self.provenance.origin
    }

    /// Where the field at a JSON pointer is written, else the nearest thing around it whose position is known.
    pub fn origin_of(&self, pointer: &str) -> &Origin {
        let index = pointer.strip_prefix("/conditions/").and_then(|rest| rest.split('/').next()?.parse().ok());
        let holds = |outer: &str| pointer.strip_prefix(outer).is_some_and(|x| x.is_empty() || x.starts_with('/'));
        let field = self.provenance.field_origins.iter().rfind(|(outer, _)| holds(outer)).map(|(_, origin)| origin);
        index.and_then(|index| self.provenance.condition_origins.get(&index)).or(field).unwrap_or(self.origin())
    }

    /// The value at a JSON pointer.
    pub fn pointer(&self, pointer: &str) -> Option<&Value> {
        let path = pointer.strip_prefix('/')?;
        let (key, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        self.fields.get(key)?.pointer(rest)
    }

    /// Whether the value at `pointer`, or a part of it, could not be read.
    pub fn is_unread(&self, pointer: &str) -> bool {
        let is_within =
            |inner: &str, outer: &str| inner.strip_prefix(outer).is_some_and(|x| x.is_empty() || x.starts_with('/'));
        self.provenance
            .unread
            .iter()
            .any(|unread| is_within(unread, pointer) || (is_within(pointer, unread) && self.pointer(pointer).is_none()))
    }

    pub(crate) fn append_condition(&mut self, condition: Value, origin: Origin) {
        if !self.fields.get("conditions").is_some_and(Value::is_array) {
            self.fields.insert("conditions".to_owned(), Value::Array(Vec::new()));
        }
        if let Some(Value::Array(conditions)) = self.fields.get_mut("conditions") {
            self.provenance.condition_origins.insert(conditions.len(), origin);
            conditions.push(condition);
        }
    }
}
