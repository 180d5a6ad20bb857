//! A baseline's `modules.json`: what a built-in release offers to a package's scripts.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::core_folder::FolderModules;
use crate::{CoreFolder, Files};

/// A module is parsed only when it is asked for, because this is on the path of every command.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "M: Deserialize<'de>"))]
pub struct ModulesFile<'t, M = Module<'t>> {
    busts_caches: bool,
    /// Separated by spaces.
    #[serde(borrow)]
    icons: Cow<'t, str>,
    modules: BTreeMap<String, M>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Module<'t> {
    /// Separated by spaces.
    #[serde(borrow)]
    names: Cow<'t, str>,
    /// Whether it may export more.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub open: bool,
    /// What follows `@deprecated`, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub deprecated: BTreeMap<String, String>,
}

impl Module<'_> {
    pub fn has(&self, name: &str) -> bool {
        let is_whole = |start: usize| {
            let (before, after) = (&self.names[..start], &self.names[start + name.len()..]);
            (before.is_empty() || before.ends_with(' ')) && (after.is_empty() || after.starts_with(' '))
        };
        !name.contains(' ') && self.names.match_indices(name).any(|(start, _)| is_whole(start))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.split_whitespace()
    }
}

impl ModulesFile<'static> {
    pub fn of(files: &Files, folder: &CoreFolder, icons: &[String]) -> Self {
        let mut reader = FolderModules::new(files, folder);
        let module = |subpath: &String| {
            let table = reader.module(subpath)?;
            let names = Vec::from_iter(table.names.keys().map(String::as_str));
            let deprecation = |name: &&str| Some(((*name).to_owned(), reader.deprecation(subpath, name)?));
            let deprecated = names.iter().filter_map(deprecation).collect();
            Some((subpath.clone(), Module { names: names.join(" ").into(), open: table.is_open, deprecated }))
        };
        let modules = folder.exports.keys().filter_map(module).collect();
        Self { busts_caches: reader.busts_caches() == Some(true), icons: icons.join(" ").into(), modules }
    }
}

type Unparsed<'t> = (&'t RawValue, OnceCell<Module<'t>>);

pub struct BuiltIn<'t> {
    pub version: &'t str,
    json: &'t str,
    file: OnceCell<ModulesFile<'t, Unparsed<'t>>>,
}

impl<'t> BuiltIn<'t> {
    pub fn new(version: &'t str, json: &'t str) -> Self {
        Self { version, json, file: OnceCell::new() }
    }

    fn file(&self) -> &ModulesFile<'t, Unparsed<'t>> {
        self.file.get_or_init(|| {
            let ModulesFile::<&RawValue> { busts_caches, icons, modules } =
                serde_json::from_str(self.json).expect("a test checks that each baseline is what the reader writes");
            let modules = modules.into_iter().map(|(subpath, json)| (subpath, (json, OnceCell::new()))).collect();
            ModulesFile { busts_caches, icons, modules }
        })
    }

    pub fn module(&self, subpath: &str) -> Option<&Module<'t>> {
        let (json, module) = self.file().modules.get(subpath)?;
        Some(module.get_or_init(|| serde_json::from_str(json.get()).unwrap_or_default()))
    }

    pub fn subpaths(&self) -> impl Iterator<Item = &str> {
        self.file().modules.keys().map(String::as_str)
    }

    /// Whether it has the module, and the name if one is given.
    pub fn has(&self, subpath: &str, name: Option<&str>) -> bool {
        self.module(subpath).is_some_and(|module| name.is_none_or(|name| module.has(name)))
    }

    pub fn icons(&self) -> impl Iterator<Item = &str> {
        self.file().icons.split_whitespace()
    }

    pub fn busts_caches(&self) -> bool {
        self.file().busts_caches
    }
}
