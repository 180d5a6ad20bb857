//! The release that scripts are linked against, among the others that are known.

use std::cell::RefCell;

use super::built_in::BuiltIn;
use super::core_folder::FolderModules;
use crate::{Files, LinkTarget, StandIn};

pub struct Release<'c> {
    built_in: Vec<BuiltIn<'c>>,
    index: Option<usize>,
    folder: Option<RefCell<FolderModules>>,
    stand_in: Option<&'c StandIn>,
}

/// What the other releases have of a module or name that this one lacks.
pub struct History<'r, 'c> {
    pub last: Option<&'r BuiltIn<'c>>,
    pub next: Option<&'r BuiltIn<'c>>,
    /// Why the release that was asked for may have it all the same.
    pub doubt: Option<String>,
}

fn numbers(version: &str) -> Vec<u32> {
    version.split(['.', '-', '+']).take(3).map_while(|number| number.parse().ok()).collect()
}

impl<'c> Release<'c> {
    pub fn new(files: &Files, target: LinkTarget<'c>) -> Self {
        let built_in: Vec<_> = target.built_in.iter().map(|(version, json)| BuiltIn::new(version, json)).collect();
        Self {
            index: built_in.iter().position(|release| Some(release.version) == target.release),
            built_in,
            folder: target.folder.map(|folder| RefCell::new(FolderModules::new(files, folder))),
            stand_in: target.stand_in,
        }
    }

    pub fn nearest(&self) -> Option<&BuiltIn<'c>> {
        self.built_in.get(self.index?)
    }

    fn version(&self) -> Vec<u32> {
        match &self.folder {
            Some(modules) => numbers(&modules.borrow().folder.version),
            None => numbers(self.nearest().map_or("", |release| release.version)),
        }
    }

    pub fn major(&self) -> Option<u32> {
        self.version().first().copied()
    }

    pub fn may_have_module(&self, subpath: &str) -> bool {
        match &self.folder {
            Some(modules) => modules.borrow().file(subpath).is_some(),
            None => self.nearest().is_none_or(|release| release.has(subpath, None)),
        }
    }

    /// `None` if that cannot be told.
    pub fn exports(&self, subpath: &str, name: &str) -> Option<bool> {
        let (has, is_open) = match &self.folder {
            Some(modules) => modules.borrow_mut().module(subpath).map(|x| (x.names.contains_key(name), x.is_open)),
            None => self.nearest()?.module(subpath).map(|module| (module.has(name), module.open)),
        }
        .unwrap_or_default();
        (has || !is_open).then_some(has)
    }

    /// Each public module's subpath, with each name that it exports.
    pub fn all_exports(&self) -> Vec<(String, String)> {
        let Some(modules) = &self.folder else {
            let of = |subpath: &str| {
                self.candidates(Some(subpath))
                    .into_iter()
                    .map(|name| (subpath.to_owned(), name.to_owned()))
                    .collect::<Vec<_>>()
            };
            return self.candidates(None).into_iter().flat_map(of).collect();
        };
        let (mut modules, mut exports) = (modules.borrow_mut(), Vec::new());
        for subpath in modules.folder.exports.keys().cloned().collect::<Vec<_>>() {
            let table = modules.module(&subpath).unwrap_or_default();
            exports.extend(table.names.keys().map(|name| (subpath.clone(), name.clone())));
        }
        exports
    }

    pub fn deprecation(&self, subpath: &str, name: &str) -> Option<String> {
        match &self.folder {
            // A site's build has no comments.
            Some(modules) if modules.borrow().busts_caches().is_some() => {
                modules.borrow_mut().deprecation(subpath, name)
            }
            _ => self.nearest()?.module(subpath)?.deprecated.get(name).cloned(),
        }
    }

    /// The modules that export a name. The nearest built-in release says where to look.
    pub fn exporters<'r>(&'r self, name: &'r str) -> impl Iterator<Item = &'r str> {
        let has = move |release: &'r BuiltIn<'c>| release.subpaths().filter(move |x| release.has(x, Some(name)));
        self.nearest().into_iter().flat_map(has).filter(move |subpath| self.exports(subpath, name) == Some(true))
    }

    /// The module through which core shares a library that it has itself.
    pub fn shared_module(&self, specifier: &str) -> Option<String> {
        let library = match specifier.split('/').collect::<Vec<_>>()[..] {
            ["@umbraco-ui", ..] => "uui",
            ["@tiptap", "core"] => "tiptap",
            ["@microsoft", library] | [library, ..] => library,
            [] => return None,
        };
        let subpaths = [format!("external/{library}")].into_iter().chain((library == "tiptap").then(|| library.into()));
        subpaths.into_iter().find(|subpath| self.nearest().is_some_and(|release| release.has(subpath, None)))
    }

    /// The names that a misspelt module, or a misspelt name in one, may stand for.
    pub fn candidates(&self, subpath: Option<&str>) -> Vec<&str> {
        let Some(release) = self.nearest() else { return Vec::new() };
        match subpath {
            Some(subpath) => release.module(subpath).into_iter().flat_map(|module| module.names()).collect(),
            None => release.subpaths().collect(),
        }
    }

    /// The built-in releases after this one, the earliest first.
    pub fn later(&self) -> impl Iterator<Item = &BuiltIn<'c>> {
        let version = self.version();
        self.built_in.iter().rev().filter(move |release| numbers(release.version) > version)
    }

    pub fn history(&self, subpath: &str, name: Option<&str>) -> History<'_, 'c> {
        let version = self.version();
        let last = self.built_in.iter().find(|x| numbers(x.version) < version && x.has(subpath, name));
        let next = self.later().find(|release| release.has(subpath, name));
        let may_have = |asked: &&StandIn| {
            let is_coming = self.later().next().map_or(!asked.is_met, |release| release.has(subpath, name));
            asked.is_earlier || (asked.admits_later && last.is_none() && is_coming)
        };
        let doubt = self.stand_in.filter(may_have).map(|asked| match asked.is_met {
            true => format!("a later release within {} has it", asked.asked),
            false => format!("Umbraco {}, which is asked for, has it", asked.asked),
        });
        History { last, next, doubt }
    }

    pub fn icons(&self) -> Option<impl Iterator<Item = &str>> {
        // Core keeps its old icons, so a release that is not built in may have any of the next one's.
        let next = self.later().next().filter(|_| self.folder.is_some());
        Some(self.nearest()?.icons().chain(next.into_iter().flat_map(BuiltIn::icons)))
    }

    pub fn busts_caches(&self) -> bool {
        let own = self.folder.as_ref().and_then(|modules| modules.borrow().busts_caches());
        own.unwrap_or_else(|| self.nearest().is_some_and(BuiltIn::busts_caches))
    }
}
