//! Other npm packages: in `node_modules`, or members of the same workspace.

use std::io;
use std::path::{Path, PathBuf};

use oxc_resolver::{FileMetadata, ResolveError, ResolveOptions, ResolverGeneric};
use rustc_hash::FxHashMap;

use crate::files::join;
use crate::{EntryKind, Files, Report, limits};

#[derive(Default)]
pub struct Installed {
    /// One for scripts, and one for packages that hold only type declarations.
    resolvers: Option<[ResolverGeneric<Adapter>; 2]>,
    /// The folders of each workspace's members, by name.
    workspaces: FxHashMap<PathBuf, FxHashMap<String, PathBuf>>,
}

impl Installed {
    pub fn resolve(&mut self, files: &Files, specifier: &str, folder: &Path) -> Option<PathBuf> {
        let resolver = |conditions: &str, fields: &str, extensions: &str| {
            let words = |text: &str| text.split(' ').map(str::to_owned).collect();
            let options = ResolveOptions {
                condition_names: words(conditions),
                main_fields: words(fields),
                extensions: words(extensions),
                symlinks: false,
                node_path: false,
                ..ResolveOptions::default()
            };
            ResolverGeneric::new_with_file_system(Adapter(files.clone()), options)
        };
        let resolvers = self.resolvers.get_or_insert_with(|| {
            [
                resolver("browser import module", "module main", ".js .mjs .ts"),
                resolver("types import", "types typings", ".d.ts"),
            ]
        });
        resolvers
            .iter()
            .find_map(|resolver| resolver.resolve(folder, specifier).ok())
            .map(|found| found.into_path_buf())
    }

    pub fn workspace_member(
        &mut self,
        files: &Files,
        name: &str,
        folder: &Path,
        report: &mut Report,
    ) -> Option<PathBuf> {
        folder.ancestors().find_map(|root| {
            self.workspaces.entry(root.to_owned()).or_insert_with(|| members(files, root, report)).get(name).cloned()
        })
    }
}

fn members(files: &Files, root: &Path, report: &mut Report) -> FxHashMap<String, PathBuf> {
    let package = files.consult(&root.join("package.json"), report).unwrap_or_default();
    let folders =
        registry::js::strings(package.get("workspaces")).flat_map(|pattern| match pattern.strip_suffix("/*") {
            Some(parent) => {
                files.list(&join(root, parent)).iter().map(|entry| join(root, parent).join(&entry.name)).collect()
            }
            None => vec![join(root, pattern)],
        });
    let named = |folder: PathBuf| {
        Some((files.consult(&folder.join("package.json"), report)?.get("name")?.as_str()?.to_owned(), folder))
    };
    folders.filter_map(named).collect()
}

/// Lets oxc_resolver read through our file system, which follows links by itself.
struct Adapter(Files);

impl oxc_resolver::FileSystem for Adapter {
    fn new() -> Self {
        Self(Files::default())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.system.read(path, limits::FILE_BYTES)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        String::from_utf8(self.read(path)?).map_err(io::Error::other)
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.0
            .system
            .kind(path)
            .map(|kind| FileMetadata::new(kind == EntryKind::File, kind == EntryKind::Folder, false))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.metadata(path)
    }

    fn read_link(&self, _: &Path) -> Result<PathBuf, ResolveError> {
        Err(io::Error::from(io::ErrorKind::InvalidInput).into())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.system.canonicalize(path)
    }
}
