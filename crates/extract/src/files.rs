//! Paths, the names that messages give them, and their text.

use std::borrow::Cow;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use registry::{Diagnostic, Severity};

use crate::limits::{self, Limit};
use crate::text::LineIndex;
use crate::{Entry, EntryKind, FileSystem, OsFileSystem, Report};

/// A file system, seen from its current folder.
#[derive(Debug, Clone)]
pub struct Files {
    pub(crate) system: Arc<dyn FileSystem>,
    current: PathBuf,
}

impl Default for Files {
    fn default() -> Self {
        Self::new(Arc::new(OsFileSystem))
    }
}

impl Files {
    /// Reads through `system`.
    pub fn new(system: Arc<dyn FileSystem>) -> Self {
        Self { current: system.current_dir().unwrap_or_else(|_| "/".into()), system }
    }

    /// The text of a line, counted from 1, in the file that a diagnostic or an origin names.
    pub fn source_line(&self, name: &str, line: u32) -> Option<String> {
        let text = self.read(&self.absolute(Path::new(name)), &mut Report::default()).ok()?;
        LineIndex::new(&text).line(&text, line).map(str::to_owned)
    }

    /// Every line of the file that a diagnostic or an origin names.
    pub fn source_lines(&self, name: &str) -> Option<Vec<String>> {
        let text = self.read(&self.absolute(Path::new(name)), &mut Report::default()).ok()?;
        let index = LineIndex::new(&text);
        Some((1..).map_while(|line| index.line(&text, line)).map(str::to_owned).collect())
    }

    /// The name and text of the nearest file with this name: in or above `start`, else in the current folder.
    pub fn nearest(&self, start: &Path, file_name: &str) -> Option<(String, Result<String, Box<Diagnostic>>)> {
        let start = self.absolute(start);
        let folders = start.ancestors().chain([self.current.as_path()]);
        let path = folders.map(|folder| folder.join(file_name)).find(|path| self.is_file(path))?;
        Some((self.name(&path), self.read(&path, &mut Report::default())))
    }

    pub(crate) fn absolute(&self, path: &Path) -> PathBuf {
        join(&self.current, path)
    }

    /// The way to `path` from the current folder, with forward slashes.
    pub(crate) fn name(&self, path: &Path) -> String {
        relative(&self.current, self.system.source(path).as_deref().unwrap_or(path))
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.system.kind(path).is_ok_and(|kind| kind == EntryKind::File)
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        self.system.kind(path).is_ok_and(|kind| kind == EntryKind::Folder)
    }

    /// The members of a folder by name, or none if it cannot be listed.
    pub(crate) fn list(&self, folder: &Path) -> Vec<Entry> {
        let mut entries = self.system.list(folder).unwrap_or_default();
        entries.sort_unstable();
        entries
    }

    /// A message about a whole file.
    pub(crate) fn diagnostic(&self, severity: Severity, rule: &str, message: String, path: &Path) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(severity, rule, message);
        diagnostic.file = Some(self.name(path));
        diagnostic
    }

    /// An error at a byte of a file's text.
    pub(crate) fn error_at(&self, rule: &str, message: String, path: &Path, text: &str, offset: usize) -> Diagnostic {
        let mut diagnostic = self.diagnostic(Severity::Error, rule, message, path);
        let (line, column) = LineIndex::new(text).position(offset as u32);
        (diagnostic.line, diagnostic.column) = (Some(line), Some(column));
        diagnostic
    }

    pub(crate) fn io_error(&self, path: &Path, error: &io::Error) -> Box<Diagnostic> {
        let name = self.name(path);
        let (rule, message) = match error.kind() {
            io::ErrorKind::NotFound => ("missing-file", format!("`{name}` does not exist")),
            _ => ("unreadable-file", format!("`{name}` cannot be read: {error}")),
        };
        self.diagnostic(Severity::Error, rule, message, path).into()
    }

    /// Reads a file as text, and notes in `report` that it was read.
    pub(crate) fn read(&self, path: &Path, report: &mut Report) -> Result<String, Box<Diagnostic>> {
        let bytes = self.system.read(path, limits::FILE_BYTES + 1).map_err(|error| self.io_error(path, &error))?;
        report.files.push(path.to_owned());
        if let Some(limit) = Limit::passed_by(&bytes, is_script(path)) {
            let message = limit.refusal(&self.name(path));
            return Err(self.diagnostic(Severity::Error, limits::RULE, message, path).into());
        }
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed || encoding != encoding_rs::UTF_8 {
            let found = if is_malformed { "not valid UTF-8" } else { encoding.name() };
            let message = format!("this file is {found}, and Umbraco and browsers expect UTF-8; save it as UTF-8");
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let mut diagnostic = self.error_at("file-encoding", message, path, &text, offset);
            diagnostic.severity = Severity::Warning;
            report.add(diagnostic);
        }
        Ok(Cow::into_owned(text))
    }

    /// Reads a JSON file that is only consulted, such as a `package.json`.
    pub(crate) fn consult(&self, path: &Path, report: &mut Report) -> Option<serde_json::Value> {
        serde_json::from_str(&self.read(path, report).ok()?).ok()
    }
}

/// `path` as seen from `base`, without `.` and `..`.
pub(crate) fn join(base: &Path, path: impl AsRef<Path>) -> PathBuf {
    let mut joined = base.to_owned();
    for component in path.as_ref().components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = joined.pop(),
            other => joined.push(other),
        }
    }
    joined
}

pub(crate) fn relative(base: &Path, path: &Path) -> String {
    let shared = shared_depth(base, path);
    let up = base.iter().skip(shared).map(|_| Cow::Borrowed(".."));
    let parts: Vec<_> = up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy())).collect();
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}

pub(crate) fn shared_depth(a: &Path, b: &Path) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub(crate) fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

pub(crate) fn extension(path: &Path) -> &str {
    path.extension().and_then(|name| name.to_str()).unwrap_or_default()
}

pub(crate) fn is_script(path: &Path) -> bool {
    ["js", "mjs", "jsx", "cjs", "ts", "mts", "tsx", "cts"].iter().any(|x| extension(path).eq_ignore_ascii_case(x))
}

/// Whether a search passes over a folder with this name.
pub(crate) fn is_skipped(name: &str) -> bool {
    name.starts_with('.') || ["node_modules", "bin", "obj"].contains(&name)
}
