//! The folder that a site's URLs lead into. No disk has it: the server lays many folders over one another.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::{Entry, EntryKind, FileSystem, Files};

/// How deep the folder of one package lies: `App_Plugins/Name`.
const PACKAGE_DEPTH: usize = 2;

/// A file system with one more folder, in which each file lies at its URL.
#[derive(Debug)]
pub struct WebRoot {
    pub path: PathBuf,
    files: Files,
    /// What lies at each path, the uppermost first.
    mounts: BTreeMap<PathBuf, Vec<PathBuf>>,
}

impl WebRoot {
    pub fn new(files: &Files) -> Self {
        Self { path: files.absolute(Path::new("/<site>/wwwroot")), files: files.clone(), mounts: BTreeMap::new() }
    }

    /// Lays a folder below those that are there. It is split by package, so that finding a file asks one of them.
    pub fn mount(&mut self, url: &Path, source: &Path) {
        if url.iter().count() < PACKAGE_DEPTH && self.files.is_folder(source) {
            for Entry { name, .. } in self.files.list(source) {
                self.mount(&url.join(&name), &source.join(&name));
            }
        } else {
            self.mounts.entry(self.path.join(url)).or_default().push(source.to_owned());
        }
    }

    /// Where `path` may lie.
    fn candidates<'s>(&'s self, path: &'s Path) -> impl Iterator<Item = PathBuf> + 's {
        let mounted = path.ancestors().filter_map(|at| Some((self.mounts.get(at)?, path.strip_prefix(at).ok()?)));
        mounted.flat_map(|(sources, rest)| sources.iter().map(move |source| source.iter().chain(rest).collect()))
    }

    /// The ways from `folder` to what is mounted below it.
    fn below<'s>(&'s self, folder: &'s Path) -> impl Iterator<Item = &'s Path> {
        self.mounts.range(folder.to_owned()..).map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

impl FileSystem for WebRoot {
    fn current_dir(&self) -> io::Result<PathBuf> {
        self.files.system.current_dir()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.files.system.read(self.source(path).as_deref().unwrap_or(path), limit)
    }

    fn kind(&self, path: &Path) -> io::Result<EntryKind> {
        if !path.starts_with(&self.path) {
            return self.files.system.kind(path);
        }
        let kind = self.candidates(path).find_map(|source| self.files.system.kind(&source).ok());
        kind.or_else(|| self.below(path).next().map(|_| EntryKind::Folder)).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, path: &Path) -> io::Result<Vec<Entry>> {
        if !path.starts_with(&self.path) {
            return self.files.system.list(path);
        }
        let mut kinds = BTreeMap::new();
        for Entry { name, kind } in self.candidates(path).flat_map(|source| self.files.list(&source)) {
            kinds.entry(name).or_insert(kind);
        }
        for name in self.below(path).filter_map(|way| way.iter().next()) {
            let kind = || self.kind(&path.join(name)).unwrap_or(EntryKind::Link);
            kinds.entry(name.to_string_lossy().into_owned()).or_insert_with(kind);
        }
        Ok(kinds.into_iter().map(|(name, kind)| Entry { name, kind }).collect())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        // A browser knows a module by its URL.
        if path.starts_with(&self.path) {
            self.kind(path).map(|_| path.to_owned())
        } else {
            self.files.system.canonicalize(path)
        }
    }

    fn source(&self, path: &Path) -> Option<PathBuf> {
        if !path.starts_with(&self.path) {
            return None;
        }
        let candidates: Vec<_> = self.candidates(path).collect();
        let found = candidates.iter().find(|x| candidates.len() == 1 || self.files.system.kind(x).is_ok());
        Some(found.or(candidates.first()).map_or(path, PathBuf::as_path).to_owned())
    }
}
