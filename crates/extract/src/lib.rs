//! Finds packages and reads their scripts statically.
//!
//! Internal to `backoffice-navigator`, which is the only stable API. A package's code is never run: `eval`
//! interprets what has a fixed outcome, and treats everything else as unknown.
//!
//! Modules import one way: `read` uses `find` and `link`, which use `eval`, which uses `resolve`.
//! `site` uses `find`.

mod eval;
mod files;
mod find;
mod fs;
mod limits;
mod link;
mod nesting;
mod read;
mod report;
mod resolve;
mod site;
mod text;
mod threads;

pub use files::Files;
pub use find::{Found, FoundDump, Search, find};
pub use fs::{Entry, EntryKind, FileSystem, MemoryFileSystem, OsFileSystem};
pub use link::{LinkTarget, StandIn};
pub use read::{Core, baseline, read_core, read_packages};
pub use report::Report;
pub use resolve::{CoreFolder, ViteProject};
pub use site::{SitePackage, Sites, Standing, open_sites};
