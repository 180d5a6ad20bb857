//! What linking the packages' scripts showed. Only `check` reads it, and no dump keeps it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Origin;

/// Facts about the packages' code.
#[derive(Debug, Clone, Default)]
pub struct CodeFacts {
    /// The imports that lead nowhere.
    pub broken_imports: Vec<BrokenImport>,
    /// The entries of import maps that cannot work.
    pub import_map_faults: Vec<ImportMapFault>,
    /// The imports of what core marks `@deprecated`.
    pub deprecated_imports: Vec<DeprecatedImport>,
    /// The aliases that scripts open a modal by.
    pub modals: Vec<ModalUse>,
    /// The extensions whose `elementName` no script defines.
    pub undefined_elements: Vec<UndefinedElement>,
    /// The scripts that define an element and run twice.
    pub loaded_twice: Vec<LoadedTwice>,
    /// The names of core's icons.
    pub core_icons: Vec<String>,
    /// The names in each package's icon set that could be read whole, by the alias of its manifest.
    pub icon_sets: BTreeMap<String, Vec<String>>,
    /// What each `umbraco-package.json` says of itself.
    pub package_files: Vec<PackageFacts>,
}

/// How sure it is that an import fails.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Certainty {
    /// It fails wherever the loaded release runs.
    Sure,
    /// It depends on the site: on its other packages, or on its file system.
    Likely,
    /// It fails on the loaded release, which only stands in for another. The clause says what would make it work.
    Unless(String),
}

/// An import that leads nowhere.
#[derive(Debug, Clone)]
pub struct BrokenImport {
    /// Where it is written.
    pub origin: Origin,
    /// The extension that loses most by it.
    pub alias: Option<String>,
    /// What is lost, and why.
    pub what: String,
    /// What to write instead.
    pub remedy: String,
    /// How sure that is.
    pub certainty: Certainty,
}

/// An entry of an import map that cannot work.
#[derive(Debug, Clone)]
pub struct ImportMapFault {
    /// Where it is written.
    pub origin: Origin,
    /// What is wrong.
    pub what: String,
    /// What to do.
    pub remedy: &'static str,
}

/// An import of what core marks `@deprecated`.
#[derive(Debug, Clone)]
pub struct DeprecatedImport {
    /// Where it is written.
    pub origin: Origin,
    /// The name in core.
    pub name: String,
    /// The major version that lacks it, or that core says will.
    pub removed_in: Option<String>,
    /// What follows the tag.
    pub notice: String,
}

/// A modal's alias in a script.
#[derive(Debug, Clone)]
pub struct ModalUse {
    /// The alias.
    pub alias: String,
    /// Where it is written.
    pub origin: Origin,
}

/// An `elementName` that Umbraco falls back on, and that no script defines.
#[derive(Debug, Clone)]
pub struct UndefinedElement {
    /// The extension.
    pub alias: String,
    /// Whether it names a script. If not, `defined` holds the elements of every loaded script.
    pub has_script: bool,
    /// The elements that its script defines.
    pub defined: Arc<[String]>,
}

/// A script at two addresses.
#[derive(Debug, Clone)]
pub struct LoadedTwice {
    /// The script.
    pub file: String,
    /// An element that it defines as it loads.
    pub element: String,
    /// A manifest that points at it.
    pub alias: Option<String>,
    /// Each query, and where that address is written.
    pub addresses: [(String, Origin); 2],
}

/// The top-level fields of an `umbraco-package.json`.
#[derive(Debug, Clone)]
pub struct PackageFacts {
    /// Its name and file.
    pub origin: Origin,
    /// Its `version`.
    pub version: Option<String>,
    /// Its `allowPublicAccess`.
    pub is_public: bool,
}
