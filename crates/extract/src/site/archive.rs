//! A `.nupkg`, read as the folder that NuGet would unpack it to.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use rustc_hash::FxHashMap;

use crate::{Entry, EntryKind, FileSystem, MemoryFileSystem};

/// The most that nuget.org takes.
const MOST_BYTES: usize = 250 << 20;

/// A file system in which one zip file is a folder. A member is inflated only when it is read.
#[derive(Debug)]
pub struct Archive {
    outer: Arc<dyn FileSystem>,
    path: PathBuf,
    zip: ZipSliceArchive<Vec<u8>>,
    members: FxHashMap<PathBuf, (ZipArchiveEntryWayfinder, CompressionMethod)>,
    /// The members' names, with no content.
    names: MemoryFileSystem,
}

impl Archive {
    pub fn open(outer: Arc<dyn FileSystem>, path: &Path) -> io::Result<Self> {
        let bytes = outer.read(path, MOST_BYTES + 1)?;
        if bytes.len() > MOST_BYTES {
            return Err(io::Error::other(format!("it passes the size limit of {} MiB", MOST_BYTES >> 20)));
        }
        let damaged = |error| io::Error::other(format!("it is not a whole zip file ({error})"));
        let (zip, mut members) = (ZipArchive::from_slice(bytes).map_err(damaged)?, FxHashMap::default());
        for entry in zip.entries() {
            let entry = entry.map_err(damaged)?;
            // NuGet escapes names as parts of a URL.
            let name = entry.file_path();
            let name = percent_encoding::percent_decode(name.as_ref()).decode_utf8_lossy().replace('\\', "/");
            if name.split('/').all(|part| !matches!(part, "" | "." | "..")) {
                members.insert(path.join(name), (entry.wayfinder(), entry.compression_method()));
            }
        }
        let names = members.keys().map(|name| (name, "")).collect();
        Ok(Self { outer, path: path.to_owned(), zip, members, names })
    }

    fn holder(&self, path: &Path) -> &dyn FileSystem {
        if path.starts_with(&self.path) { &self.names } else { &*self.outer }
    }
}

impl FileSystem for Archive {
    fn current_dir(&self) -> io::Result<PathBuf> {
        self.outer.current_dir()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let Some(&(place, method)) = self.members.get(path) else { return self.holder(path).read(path, limit) };
        let entry = self.zip.get_entry(place).map_err(io::Error::other)?;
        let content: Box<dyn Read> = match method {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => return Err(io::Error::other(format!("it is compressed with {method}, which NuGet does not read"))),
        };
        let mut bytes = Vec::new();
        entry.verifying_reader(content).take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn kind(&self, path: &Path) -> io::Result<EntryKind> {
        self.holder(path).kind(path)
    }

    fn list(&self, path: &Path) -> io::Result<Vec<Entry>> {
        self.holder(path).list(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.holder(path).canonicalize(path)
    }
}
