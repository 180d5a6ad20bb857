//! The fields that Umbraco reads of each type, and keys that were meant to be one of them.

use std::collections::{BTreeSet, HashMap};

use registry::{Extension, Graph};
use serde_json::{Map, Value};

use crate::names::{dotted, intended};
use crate::types::TOOLSETS;

const OF_EVERY_TYPE: &[&str] = &[
    "type",
    "alias",
    "name",
    "kind",
    "weight",
    "conditions",
    "overwrites",
    "meta",
    "js",
    "element",
    "elementName",
    "api",
];

/// Core's own manifests show which fields a type has. These are read too, though core has no use for them.
const UNUSED_BY_CORE: &[(&str, &[&str])] = &[
    ("blockEditorCustomView", &["/forContentTypeAlias", "/forBlockEditor"]),
    ("collection", &["/meta/noItemsLabel"]),
    ("entityAction", &["/separatorBefore"]),
    ("headerApp", &["/meta/href"]),
    ("localization", &["/meta/localizations", "/meta/direction"]),
    ("mfaLoginProvider", &["/forProviderName", "/meta/label"]),
    ("packageView", &["/meta/packageName"]),
    ("section", &["/meta/preventUrlRetention"]),
    ("sectionRoute", &["/meta/path"]),
    ("workspaceAction", &["/meta/href", "/meta/additionalOptions"]),
    ("workspaceActionMenuItem", &["/separatorBefore"]),
    (TOOLSETS[0], &["/meta/tools"]),
    (TOOLSETS[1], &["/meta/tools"]),
];

/// Names from previews of Umbraco 14, and common guesses, that no spelling rule would find.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("entityTypes", "/forEntityTypes"),
    ("entityType", "/forEntityTypes"),
    ("workspaceActions", "/forWorkspaceActions"),
    ("propertyEditorUis", "/forPropertyEditorUis"),
    ("propertyEditors", "/forPropertyEditorUis"),
    ("loader", "/js"),
    ("overrides", "/overwrites"),
    ("override", "/overwrites"),
    ("menuAlias", "/meta/menu"),
    ("menuAlias", "/meta/menus"),
    ("path", "/meta/pathname"),
    ("schema", "/meta/propertyEditorSchemaAlias"),
    ("schemaAlias", "/meta/propertyEditorSchemaAlias"),
    ("propertyEditorAlias", "/meta/propertyEditorSchemaAlias"),
    ("propertyEditorModel", "/meta/propertyEditorSchemaAlias"),
    ("propertyEditorUiAlias", "/meta/defaultPropertyEditorUiAlias"),
    ("blockEditor", "/forBlockEditor"),
    ("contentTypeAlias", "/forContentTypeAlias"),
    ("forContentTypeAliases", "/forContentTypeAlias"),
    ("forContentType", "/forContentTypeAlias"),
];

/// A key that nothing reads, and the absent field that it was meant to be. Both are JSON pointers.
pub(crate) struct Stray {
    pub written: String,
    pub meant: String,
}

/// JSON pointers to the fields of each type.
pub(crate) struct Fields<'a>(HashMap<&'a str, BTreeSet<String>>);

pub(crate) fn pointers(fields: &Map<String, Value>) -> impl Iterator<Item = String> {
    let meta = fields.get("meta").and_then(Value::as_object).into_iter().flat_map(Map::keys);
    fields.keys().map(|key| format!("/{key}")).chain(meta.map(|key| format!("/meta/{key}")))
}

fn split(pointer: &str) -> (&str, &str) {
    pointer.rsplit_once('/').unwrap_or_default()
}

impl<'a> Fields<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut by_type: HashMap<&str, BTreeSet<String>> = HashMap::new();
        for manifest in graph.registry().manifests().filter(|manifest| manifest.origin().is_core()) {
            by_type.entry(manifest.type_name()).or_default().extend(pointers(manifest.fields()));
        }
        for (type_name, fields) in UNUSED_BY_CORE {
            by_type.entry(type_name).or_default().extend(fields.iter().map(|field| (*field).to_owned()));
        }
        for type_name in crate::types::standard_types() {
            by_type.entry(type_name).or_default().extend(OF_EVERY_TYPE.iter().map(|field| format!("/{field}")));
        }
        Self(by_type)
    }

    pub fn strays(&self, extension: Extension<'_>) -> Vec<Stray> {
        let manifest = extension.manifest();
        let Some(known) = self.0.get(extension.type_name()) else { return Vec::new() };
        let is_absent = |pointer: &&str| manifest.pointer(pointer).is_none() && !manifest.is_unread(pointer);
        let absent = || known.iter().map(String::as_str).filter(is_absent);
        let stray = |written: String| {
            let (parent, key) = split(&written);
            let siblings = absent().map(split).filter(|(other, _)| *other == parent).map(|(_, key)| key);
            // `meta` is free for a package's own use, and `name`, `kind` or `element` are natural keys there.
            let can_move = |pointer: &&str| {
                let (_, name) = split(pointer);
                let is_telling = name.starts_with("for") || matches!(name, "weight" | "conditions" | "overwrites");
                name == key && (parent.is_empty() || is_telling)
            };
            let lacks_alias = |pointer: &&str| split(pointer).1.strip_suffix("Alias") == Some(key);
            let renamed = OTHER_NAMES.iter().filter(|(name, _)| *name == key).map(|(_, pointer)| *pointer);
            let meant = (intended(key, siblings).map(|name| format!("{parent}/{name}")))
                .or_else(|| absent().find(lacks_alias).map(str::to_owned))
                .or_else(|| absent().find(can_move).map(str::to_owned))
                .or_else(|| renamed.into_iter().find(|x| absent().any(|y| y == *x)).map(str::to_owned))?;
            Some(Stray { written, meant })
        };
        pointers(manifest.fields()).filter(|pointer| !known.contains(pointer)).filter_map(stray).collect()
    }

    /// Where to report that a field is missing, and how to supply it.
    pub fn remedy_for(&self, extension: Extension<'_>, missing: &str) -> (String, String) {
        match self.strays(extension).into_iter().find(|stray| stray.meant == missing) {
            Some(stray) => (stray.written.clone(), stray.remedy()),
            None => (missing.to_owned(), format!("give it `{}`", dotted(missing))),
        }
    }
}

impl Stray {
    pub fn remedy(&self) -> String {
        format!("write `{}` in place of `{}`", dotted(&self.meant), dotted(&self.written))
    }
}
