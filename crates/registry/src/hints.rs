use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Facts that no manifest states, read from the code that manifests point at. What is absent is unknown.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct Hints {
    /// The `entityType` that `requestTreeRoot()` answers, by the alias of the repository.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tree_roots: BTreeMap<String, String>,
    /// The routes that a workspace's code declares, by the alias of the workspace.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub routes: BTreeMap<String, Routes>,
    /// Exported workspace paths and `UmbPathPattern`s, each joined to its base, by the name of the export.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub path_patterns: BTreeMap<String, String>,
    /// The package that each path pattern comes from. A dump does not keep these.
    #[serde(skip)]
    pub path_pattern_owners: BTreeMap<String, Arc<str>>,
    /// The aliases that each of core's bundles registers, and that go when the bundle is removed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub bundles: BTreeMap<String, Vec<String>>,
    /// The terms in the scripts of English `localization` manifests, as `area_key`, by the alias of the manifest.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub terms: BTreeMap<String, BTreeMap<String, String>>,
    /// The module names in the packages' import maps.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub import_names: BTreeSet<String>,
}

/// The routes of one workspace.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Routes {
    /// Patterns such as `edit/:unique`, relative to the workspace, in the order that the router tries them.
    pub paths: Vec<String>,
    /// False when some route could not be read, so that there may be more.
    pub complete: bool,
}

impl Hints {
    /// Adds `other`'s facts. As in the registry, the first claim on an alias wins.
    pub fn extend(&mut self, other: Self) {
        fn add<T>(known: &mut BTreeMap<String, T>, mut more: BTreeMap<String, T>) {
            more.append(known);
            *known = more;
        }
        add(&mut self.tree_roots, other.tree_roots);
        add(&mut self.routes, other.routes);
        add(&mut self.path_patterns, other.path_patterns);
        add(&mut self.path_pattern_owners, other.path_pattern_owners);
        add(&mut self.bundles, other.bundles);
        add(&mut self.terms, other.terms);
        self.import_names.extend(other.import_names);
    }

    /// Adds a package's path pattern. One whose name is minified, or means another pattern, goes by its own text.
    pub fn add_path_pattern(&mut self, name: &str, pattern: &str, package: &Arc<str>) {
        let is_free = name.len() > 3 && self.path_patterns.get(name).is_none_or(|known| known == pattern);
        let name = if is_free { name } else { pattern };
        self.path_patterns.insert(name.to_owned(), pattern.to_owned());
        self.path_pattern_owners.entry(name.to_owned()).or_insert_with(|| package.clone());
    }
}
