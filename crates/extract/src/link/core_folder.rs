//! What the public modules of a backoffice on disk export, be it the npm package or a site's own build.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use oxc_allocator::Allocator;
use oxc_span::SourceType;
use registry::CORE_PACKAGE;
use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Depth, Outline};
use crate::files::{extension, folder_of, join};
use crate::resolve::{Installed, script_at};
use crate::{CoreFolder, Files, Report, nesting};

/// How many modules may pass a name on before the search for its `@deprecated` ends.
const MOST_HOPS: usize = 16;

/// A module's exports, each with the file that names it.
#[derive(Default)]
pub struct Table {
    pub names: BTreeMap<String, Rc<Path>>,
    /// Whether it passes on the exports of a module that cannot be read.
    pub is_open: bool,
}

pub struct FolderModules {
    files: Files,
    pub folder: CoreFolder,
    installed: Installed,
    arena: Allocator,
    outlines: FxHashMap<PathBuf, Rc<Outline>>,
    tables: FxHashMap<PathBuf, Rc<Table>>,
}

impl FolderModules {
    pub fn new(files: &Files, folder: &CoreFolder) -> Self {
        Self {
            files: files.clone(),
            folder: folder.clone(),
            installed: Installed::default(),
            arena: Allocator::default(),
            outlines: FxHashMap::default(),
            tables: FxHashMap::default(),
        }
    }

    pub fn file(&self, subpath: &str) -> Option<PathBuf> {
        self.folder.module(subpath).filter(|path| self.files.is_file(path))
    }

    pub fn module(&mut self, subpath: &str) -> Option<Rc<Table>> {
        self.file(subpath).map(|path| self.table(&path))
    }

    fn outline(&mut self, path: &Path) -> Rc<Outline> {
        if let Some(outline) = self.outlines.get(path) {
            return outline.clone();
        }
        self.arena.reset();
        let text = self.files.read(path, &mut Report::default()).ok().filter(|text| nesting::too_deep(text).is_none());
        let outline = text.and_then(|text| Outline::of(&text, SourceType::mjs(), Depth::Exports, &self.arena));
        self.outlines.entry(path.to_owned()).or_insert(Rc::new(outline.unwrap_or_default())).clone()
    }

    fn resolve(&mut self, specifier: &str, importer: &Path) -> Option<PathBuf> {
        let path = match specifier.strip_prefix(CORE_PACKAGE).and_then(|rest| rest.strip_prefix('/')) {
            Some(subpath) => self.folder.module(subpath)?,
            None if specifier.starts_with('.') => {
                let path = join(folder_of(importer), specifier);
                if extension(&path) == "js" { path } else { script_at(&self.files, &path)? }
            }
            None => self.installed.resolve(&self.files, specifier, folder_of(importer))?,
        };
        matches!(extension(&path), "js" | "mjs").then_some(path)
    }

    fn table(&mut self, root: &Path) -> Rc<Table> {
        if let Some(table) = self.tables.get(root) {
            return table.clone();
        }
        let (mut table, mut seen) = (Table::default(), FxHashSet::default());
        let mut pending = VecDeque::from([Rc::<Path>::from(root)]);
        while let Some(path) = pending.pop_front() {
            if !seen.insert(path.clone()) {
                continue;
            }
            let outline = self.outline(&path);
            table.is_open |= !outline.has_known_exports;
            for name in outline.exports.keys().filter(|name| *name != "default" || *path == *root) {
                table.names.entry(name.clone()).or_insert_with(|| path.clone());
            }
            for request in &outline.stars {
                match self.resolve(&outline.requests[*request].specifier, &path) {
                    Some(source) => pending.push_back(source.into()),
                    None => table.is_open = true,
                }
            }
        }
        self.tables.entry(root.to_owned()).or_insert(Rc::new(table)).clone()
    }

    /// What follows `@deprecated` where the name is declared, or where it is passed on.
    pub fn deprecation(&mut self, subpath: &str, name: &str) -> Option<String> {
        let (mut module, mut name) = (self.file(subpath)?, name.to_owned());
        for _ in 0..MOST_HOPS {
            let path = self.table(&module).names.get(&name)?.clone();
            let outline = self.outline(&path);
            if let Some(notice) = outline.deprecations.get(&name) {
                return Some(notice.clone());
            }
            let import = outline.bindings[*outline.exports.get(&name)?].import.as_ref()?;
            (module, name) = (self.resolve(&outline.requests[import.request].specifier, &path)?, import.name.clone()?);
        }
        None
    }

    /// Whether it adds `?umb__rnd=` to the URLs in an `umbraco-package.json`. A site's build does not tell.
    pub fn busts_caches(&self) -> Option<bool> {
        let functions = self.folder.path.join("dist-cms/libs/extension-api/functions");
        self.files.is_folder(&functions).then(|| self.files.is_file(&functions.join("append-cache-bust.function.js")))
    }
}
