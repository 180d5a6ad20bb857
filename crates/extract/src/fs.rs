//! The reader's only way to the outside.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// What a path names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    /// Anything that can be read as bytes.
    File,
    /// A folder.
    Folder,
    /// A symbolic link. Only [`FileSystem::list`] gives this.
    Link,
}

/// One member of a folder.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Its name within the folder.
    pub name: String,
    /// What it is.
    pub kind: EntryKind,
}

/// A read-only file system. Every path given to it is absolute.
pub trait FileSystem: Debug + Send + Sync {
    /// The folder that relative inputs, and the names in messages, start from.
    fn current_dir(&self) -> io::Result<PathBuf>;
    /// The first `limit` bytes of a file.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;
    /// What is at `path`, after following links.
    fn kind(&self, path: &Path) -> io::Result<EntryKind>;
    /// The members of a folder, in any order.
    fn list(&self, path: &Path) -> io::Result<Vec<Entry>>;
    /// `path` with every link followed.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;
    /// The file that `path` stands for, if it lies in a site's web root, which is laid together from many folders.
    #[doc(hidden)]
    fn source(&self, _path: &Path) -> Option<PathBuf> {
        None
    }
}

/// The machine's own files.
#[derive(Debug, Clone, Copy, Default)]
pub struct OsFileSystem;

impl FileSystem for OsFileSystem {
    fn current_dir(&self) -> io::Result<PathBuf> {
        std::env::current_dir()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        // Most scripts fit, which saves asking for their size.
        let mut bytes = Vec::with_capacity(16 * 1024);
        std::fs::File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn kind(&self, path: &Path) -> io::Result<EntryKind> {
        Ok(kind_of(std::fs::metadata(path)?.file_type()))
    }

    fn list(&self, path: &Path) -> io::Result<Vec<Entry>> {
        let entry = |entry: io::Result<std::fs::DirEntry>| {
            let entry = entry?;
            Ok(Entry { name: entry.file_name().to_string_lossy().into_owned(), kind: kind_of(entry.file_type()?) })
        };
        std::fs::read_dir(path)?.map(entry).collect()
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        std::fs::canonicalize(path)
    }
}

fn kind_of(file_type: std::fs::FileType) -> EntryKind {
    match file_type {
        _ if file_type.is_symlink() => EntryKind::Link,
        _ if file_type.is_dir() => EntryKind::Folder,
        _ => EntryKind::File,
    }
}

/// Files held in memory. The current folder is `/`.
#[derive(Debug, Clone, Default)]
pub struct MemoryFileSystem(BTreeMap<PathBuf, Vec<u8>>);

impl<P: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFileSystem {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (Path::new("/").join(path), bytes.into())).collect())
    }
}

impl MemoryFileSystem {
    fn below<'s>(&'s self, folder: &'s Path) -> impl Iterator<Item = &'s Path> {
        self.0.range(folder.to_owned()..).map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

impl FileSystem for MemoryFileSystem {
    fn current_dir(&self) -> io::Result<PathBuf> {
        Ok("/".into())
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..bytes.len().min(limit)].to_vec())
    }

    fn kind(&self, path: &Path) -> io::Result<EntryKind> {
        let first = self.below(path).next().ok_or(io::ErrorKind::NotFound)?;
        Ok(if first.as_os_str().is_empty() { EntryKind::File } else { EntryKind::Folder })
    }

    fn list(&self, path: &Path) -> io::Result<Vec<Entry>> {
        let entry = |below: &Path| {
            let mut parts = below.iter();
            let name = parts.next()?.to_string_lossy().into_owned();
            Some(Entry { name, kind: if parts.next().is_some() { EntryKind::Folder } else { EntryKind::File } })
        };
        let mut entries: Vec<Entry> = self.below(path).filter_map(entry).collect();
        entries.dedup();
        Ok(entries)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.kind(path).map(|_| path.to_owned())
    }
}
