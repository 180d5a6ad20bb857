//! Finds packages and reads their scripts statically.
//!
//! Internal to `backoffice-navigator`, which is the only stable API. A package's code is never run: `eval`
//! interprets what has a fixed outcome, and treats everything else as unknown.

mod eval;
mod files;
mod find;
mod fs;
mod limits;
mod nesting;
mod read;
mod report;
mod text;
mod threads;

pub use files::Files;
pub use find::{Found, FoundDump, Search, ViteProject, find};
pub use fs::{Entry, EntryKind, FileSystem, MemoryFileSystem, OsFileSystem};
pub use read::{Core, CoreFolder, baseline, read_core, read_packages};
pub use report::Report;
