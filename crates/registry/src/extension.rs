use serde_json::{Map, Value};

use crate::{LoadFailure, Manifest, Origin, js};

/// A manifest merged with its kind: its own top-level fields replace the kind's, and `meta` merges one level deep.
#[derive(Debug, Clone, Copy)]
pub struct Extension<'a> {
    manifest: &'a Manifest,
    kind: Option<&'a Manifest>,
}

/// A manifest that has no kind to merge with, as when it is not registered.
impl<'a> From<&'a Manifest> for Extension<'a> {
    fn from(manifest: &'a Manifest) -> Self {
        Self::new(manifest, None)
    }
}

impl<'a> Extension<'a> {
    pub(crate) fn new(manifest: &'a Manifest, kind: Option<&'a Manifest>) -> Self {
        Self { manifest, kind }
    }

    /// The manifest before merging, which is what Umbraco's filters see.
    pub fn manifest(self) -> &'a Manifest {
        self.manifest
    }

    /// The registered kind that it is merged with.
    pub fn kind_manifest(self) -> Option<&'a Manifest> {
        self.kind
    }

    /// Its `alias`.
    pub fn alias(self) -> &'a str {
        self.manifest.alias()
    }

    /// Its `type`.
    pub fn type_name(self) -> &'a str {
        self.manifest.type_name()
    }

    /// The kind that it asks for, registered or not.
    pub fn kind(self) -> Option<&'a str> {
        self.manifest.text("kind").filter(|kind| !kind.is_empty())
    }

    /// Where it is written.
    pub fn origin(self) -> &'a Origin {
        self.manifest.origin()
    }

    fn inherited(self) -> Option<&'a Map<String, Value>> {
        self.kind?.fields().get("manifest")?.as_object()
    }

    /// A top-level field.
    pub fn field(self, key: &str) -> Option<&'a Value> {
        self.manifest.fields().get(key).or_else(|| self.inherited()?.get(key))
    }

    /// A top-level field that holds text.
    pub fn text(self, key: &str) -> Option<&'a str> {
        self.field(key)?.as_str()
    }

    /// A field of `meta`.
    pub fn meta(self, key: &str) -> Option<&'a Value> {
        let within = |fields: &'a Map<String, Value>| fields.get("meta")?.get(key);
        within(self.manifest.fields()).or_else(|| within(self.inherited()?))
    }

    /// A field of `meta` that holds text.
    pub fn meta_text(self, key: &str) -> Option<&'a str> {
        self.meta(key)?.as_str()
    }

    /// Every field of `meta`.
    pub fn meta_entries(self) -> impl Iterator<Item = (&'a String, &'a Value)> {
        let meta = |fields: &'a Map<String, Value>| fields.get("meta")?.as_object();
        let own = meta(self.manifest.fields());
        let is_inherited = move |(key, _): &(&String, &Value)| !own.is_some_and(|own| own.contains_key(*key));
        own.into_iter().flatten().chain(self.inherited().and_then(meta).into_iter().flatten().filter(is_inherited))
    }

    /// The weight that it sorts by. Text that is not a number has no defined order in Umbraco, and counts as 0.
    pub fn weight(self) -> f64 {
        self.field("weight").and_then(js::to_number).unwrap_or(0.0)
    }

    /// The aliases in `overwrites`.
    pub fn overwrites(self) -> impl Iterator<Item = &'a str> {
        js::strings(self.field("overwrites"))
    }

    /// The configs in `conditions`.
    pub fn conditions(self) -> &'a [Value] {
        self.field("conditions").and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// Where the condition at `index` is written: in the manifest, its kind, or the call that appended it.
    pub fn condition_origin(self, index: usize) -> &'a Origin {
        let owner = self.kind.filter(|_| !self.manifest.fields().contains_key("conditions")).unwrap_or(self.manifest);
        owner.provenance.condition_origins.get(&index).unwrap_or(owner.origin())
    }

    /// Why the browser cannot load its code, or the code that it takes from its kind.
    pub fn load_failure(self) -> Option<&'a LoadFailure> {
        let inherited = || self.kind?.provenance.load_failure.as_deref();
        let is_inherited = |failure: &&LoadFailure| !self.manifest.fields().contains_key(failure.field);
        self.manifest.provenance.load_failure.as_deref().or_else(|| inherited().filter(is_inherited))
    }

    /// Whether any part of it or of its kind could not be read.
    pub fn has_unread(self) -> bool {
        [Some(self.manifest), self.kind].into_iter().flatten().any(|manifest| !manifest.provenance.unread.is_empty())
    }

    /// Whether the merged value at a JSON pointer, or a part of it, could not be read.
    pub fn is_unread(self, pointer: &str) -> bool {
        let kind_is_unread = |kind: &Manifest| {
            !kind.provenance.unread.is_empty()
                && self.manifest.pointer(pointer).is_none()
                && kind.is_unread(&format!("/manifest{pointer}"))
        };
        self.manifest.is_unread(pointer) || self.kind.is_some_and(kind_is_unread)
    }
}
