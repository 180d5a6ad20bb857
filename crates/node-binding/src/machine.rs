//! Node's files and streams, as `host/src/node/machine.ts` gives them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backoffice_nav::{Machine, McpServer, Stream};
use extract::{Entry, EntryKind, FileSystem};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "navigator:machine")]
extern "C" {
    type Failure;
    #[wasm_bindgen(method, getter)]
    fn code(this: &Failure) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Failure) -> String;

    fn resolve(typed: &str) -> String;
    #[wasm_bindgen(catch)]
    fn read(path: &str, limit: usize) -> Result<Vec<u8>, Failure>;
    #[wasm_bindgen(catch, js_name = isFolder)]
    fn is_folder(path: &str) -> Result<Option<bool>, Failure>;
    #[wasm_bindgen(catch)]
    fn list(path: &str) -> Result<Vec<String>, Failure>;
    #[wasm_bindgen(catch)]
    fn canonicalize(path: &str) -> Result<String, Failure>;
    #[wasm_bindgen(catch, js_name = readStdin)]
    fn read_stdin() -> Result<Vec<u8>, Failure>;
    #[wasm_bindgen(catch)]
    fn replace(typed: &str, content: &str) -> Result<(), Failure>;
    #[wasm_bindgen(js_name = hasColor)]
    fn has_color(descriptor: u8) -> bool;
    #[wasm_bindgen(catch)]
    fn write(descriptor: u8, text: &str) -> Result<(), Failure>;
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        let kind = match failure.code().as_deref() {
            Some("ENOENT") => io::ErrorKind::NotFound,
            // Windows reports a closed pipe as the end of a file.
            Some("EPIPE" | "EOF") => io::ErrorKind::BrokenPipe,
            _ => io::ErrorKind::Other,
        };
        Self::new(kind, failure.message())
    }
}

/// Node's files, seen from a folder.
#[derive(Debug)]
pub struct Files(pub PathBuf);

impl FileSystem for Files {
    fn current_dir(&self) -> io::Result<PathBuf> {
        Ok(self.0.clone())
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        Ok(read(&path.to_string_lossy(), limit)?)
    }

    fn kind(&self, path: &Path) -> io::Result<EntryKind> {
        let is_folder = is_folder(&path.to_string_lossy())?.ok_or(io::ErrorKind::NotFound)?;
        Ok(if is_folder { EntryKind::Folder } else { EntryKind::File })
    }

    fn list(&self, path: &Path) -> io::Result<Vec<Entry>> {
        let entry = |mut name: String| {
            let kind = match name.pop() {
                Some('/') => EntryKind::Folder,
                Some('@') => EntryKind::Link,
                _ => EntryKind::File,
            };
            Entry { name, kind }
        };
        Ok(list(&path.to_string_lossy())?.into_iter().map(entry).collect())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(canonicalize(&path.to_string_lossy())?.into())
    }
}

pub struct Node;

fn descriptor(stream: Stream) -> u8 {
    match stream {
        Stream::Stdout => 1,
        Stream::Stderr => 2,
    }
}

impl Machine for Node {
    fn file_system(&self) -> Arc<dyn FileSystem> {
        Arc::new(Files(resolve(".").into()))
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        resolve(&path.to_string_lossy()).into()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(read(&resolve(&path.to_string_lossy()), usize::MAX)?)
    }

    fn read_stdin(&self) -> io::Result<Vec<u8>> {
        Ok(read_stdin()?)
    }

    fn replace(&self, path: &Path, content: &str) -> io::Result<()> {
        Ok(replace(&path.to_string_lossy(), content)?)
    }

    fn has_color(&self, stream: Stream) -> bool {
        has_color(descriptor(stream))
    }

    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        Ok(write(descriptor(stream), text)?)
    }

    fn serve(&self, server: Box<dyn McpServer>) -> io::Result<()> {
        crate::mcp::WAITING.set(Some(server));
        Ok(())
    }
}
