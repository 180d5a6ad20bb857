//! What is known of the old or the new side.

use std::collections::{HashMap, HashSet};

use navigator::{Catalog, CatalogAlias, CatalogEntry};
use registry::{Extension, Graph, Origin};

/// A catalog indexed by alias, and the registry that it was made from if that is at hand.
pub struct Side<'a> {
    pub catalog: &'a Catalog,
    pub graph: Option<&'a Graph>,
    /// It comes from a running backoffice, which knows nothing of routes, terms in scripts or import maps.
    pub is_live_dump: bool,
    pub entries: HashMap<&'a str, &'a CatalogEntry>,
    pub others: HashMap<&'a str, &'a CatalogAlias>,
}

impl<'a> Side<'a> {
    /// Indexes a catalog.
    pub fn new(catalog: &'a Catalog, graph: Option<&'a Graph>, is_live_dump: bool) -> Self {
        let entries = catalog.landmarks.iter().chain(&catalog.controls).map(|x| (x.alias.as_str(), x)).collect();
        Self {
            catalog,
            graph,
            is_live_dump,
            entries,
            others: catalog.others.iter().map(|x| (x.alias.as_str(), x)).collect(),
        }
    }

    /// In the catalog's order.
    pub fn all_entries(&self) -> impl Iterator<Item = &'a CatalogEntry> + use<'a> {
        self.catalog.landmarks.iter().chain(&self.catalog.controls)
    }

    pub fn type_of(&self, alias: &str) -> Option<&'a str> {
        let entry = self.entries.get(alias).map(|entry| entry.type_name.as_str());
        entry.or_else(|| Some(&self.others.get(alias)?.type_name))
    }

    pub fn label(&self, alias: &str) -> Option<&'a str> {
        self.entries.get(alias).map(|entry| entry.label.as_str()).filter(|label| *label != alias)
    }

    pub fn extension(&self, alias: &str) -> Option<Extension<'a>> {
        self.graph?.get(alias)
    }

    pub fn origin(&self, alias: &str) -> Option<&'a Origin> {
        self.extension(alias).map(Extension::origin)
    }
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
pub fn missing_from<'a>(all: &'a [String], others: &[String]) -> Vec<&'a str> {
    let others: HashSet<&String> = others.iter().collect();
    all.iter().filter(|item| !others.contains(item)).map(String::as_str).collect()
}
