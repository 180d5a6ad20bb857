//! What changes between two catalogs, and what of that breaks a URL, a tool call, an alias or a permission.

mod access;
mod conditions;
mod edits;
mod entries;
mod schema;
mod tools;
mod urls;

use std::collections::{HashMap, HashSet};

use navigator::{Catalog, CatalogAlias, CatalogEntry};
use registry::{Extension, Graph, Origin};
use serde::Serialize;
use serde_json::Value;

pub use access::{AccessChange, Effect, Reason, access_changes};
pub use conditions::condition_words;

/// What happened to the subject of a [`Change`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChangeKind {
    /// Only the old side has it.
    Removed,
    /// Both have it, and it differs.
    Changed,
    /// Only the new side has it.
    Added,
}

/// What a [`Change`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Aspect {
    /// The extension as a whole: its alias, type and kind, and whether it can render.
    Extension,
    /// A link or a URL pattern.
    Url,
    /// A tool, or its input.
    Tool,
    /// A permission's verb, or a condition on the user.
    Permission,
    /// Any other condition.
    Condition,
    /// The entity types, menus and buttons that it is for, or what it shows.
    Place,
    /// Another extension's `overwrites`.
    Overwrite,
    /// What running it can do.
    Risk,
    /// Its label or weight.
    Appearance,
}

/// One difference between two sides.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Change {
    /// The extension that is affected. For one of the stable tools, its name.
    pub alias: String,
    /// Its label in English, if it is a landmark or a control.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub label: Option<String>,
    /// Whether something that worked before no longer does, for someone.
    pub breaking: bool,
    /// What happened.
    pub change: ChangeKind,
    /// What it happened to.
    pub aspect: Aspect,
    /// The change, in words.
    pub message: String,
    /// The value before.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub old: Option<Value>,
    /// The value after.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub new: Option<Value>,
    /// Where it is written: on the new side, or on the old for what is gone. A saved catalog does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub origin: Option<Origin>,
}

impl Change {
    fn new(alias: &str, change: ChangeKind, aspect: Aspect, message: impl Into<String>) -> Self {
        let (alias, message) = (alias.to_owned(), message.into());
        Self { alias, label: None, breaking: false, change, aspect, message, old: None, new: None, origin: None }
    }

    fn breaking_if(self, breaking: bool) -> Self {
        Self { breaking, ..self }
    }

    fn was(self, old: impl Serialize) -> Self {
        Self { old: serde_json::to_value(old).ok(), ..self }
    }

    fn now(self, new: impl Serialize) -> Self {
        Self { new: serde_json::to_value(new).ok(), ..self }
    }

    fn at(self, origin: Option<&Origin>) -> Self {
        Self { origin: origin.cloned(), ..self }
    }
}

/// A catalog indexed by alias, and the registry that it was made from if that is at hand.
pub struct Side<'a> {
    catalog: &'a Catalog,
    graph: Option<&'a Graph>,
    entries: HashMap<&'a str, &'a CatalogEntry>,
    others: HashMap<&'a str, &'a CatalogAlias>,
}

impl<'a> Side<'a> {
    /// Indexes a catalog.
    pub fn new(catalog: &'a Catalog, graph: Option<&'a Graph>) -> Self {
        let entries = catalog.landmarks.iter().chain(&catalog.controls).map(|x| (x.alias.as_str(), x)).collect();
        Self { catalog, graph, entries, others: catalog.others.iter().map(|x| (x.alias.as_str(), x)).collect() }
    }

    /// In the catalog's order.
    fn all_entries(&self) -> impl Iterator<Item = &'a CatalogEntry> + use<'a> {
        self.catalog.landmarks.iter().chain(&self.catalog.controls)
    }

    fn type_of(&self, alias: &str) -> Option<&'a str> {
        let entry = self.entries.get(alias).map(|entry| entry.type_name.as_str());
        entry.or_else(|| Some(&self.others.get(alias)?.type_name))
    }

    fn label(&self, alias: &str) -> Option<&'a str> {
        self.entries.get(alias).map(|entry| entry.label.as_str()).filter(|label| *label != alias)
    }

    fn extension(&self, alias: &str) -> Option<Extension<'a>> {
        self.graph?.get(alias)
    }

    fn origin(&self, alias: &str) -> Option<&'a Origin> {
        self.extension(alias).map(Extension::origin)
    }
}

/// Every change, the breaking ones first. Both catalogs must have the same coverage.
pub fn changes(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    let parts = [entries::changes, urls::changes, tools::changes, edits::changes];
    let mut changes: Vec<Change> = parts.into_iter().flat_map(|part| part(old, new)).collect();
    for change in &mut changes {
        let alias = change.alias.as_str();
        change.label = new.label(alias).or_else(|| old.label(alias)).map(str::to_owned);
        change.origin = change.origin.take().or_else(|| new.origin(alias).or_else(|| old.origin(alias)).cloned());
    }
    changes.sort_by(|a, b| (!a.breaking, &a.alias, a.aspect).cmp(&(!b.breaking, &b.alias, b.aspect)));
    changes.dedup();
    changes
}

/// Whether a catalog covers core too.
pub fn covers_core(catalog: &Catalog) -> bool {
    catalog.landmarks.iter().any(|entry| entry.core)
}

/// What a catalog says of packages alone. Conditions appended to core are left out: with core, they cannot be told apart.
pub fn without_core(catalog: &Catalog) -> Catalog {
    let core: HashSet<&str> =
        catalog.landmarks.iter().chain(&catalog.controls).filter(|x| x.core).map(|x| x.alias.as_str()).collect();
    let mut narrowed = catalog.clone();
    narrowed.landmarks.retain(|entry| !entry.core);
    narrowed.controls.retain(|entry| !entry.core);
    narrowed.others.retain(|other| !other.core);
    narrowed.changes.retain(|change| change.condition.is_none());
    narrowed.paths.iter_mut().for_each(|paths| paths.views.retain(|view, _| !core.contains(view.as_str())));
    narrowed
}

/// The items of `all` that `others` lacks, in order.
fn missing_from<'a>(all: &'a [String], others: &[String]) -> Vec<&'a str> {
    let others: HashSet<&String> = others.iter().collect();
    all.iter().filter(|item| !others.contains(item)).map(String::as_str).collect()
}
