//! Finds packages and reads their scripts statically.
//!
//! Internal to `backoffice-navigator`, which is the only stable API. A package's code is never run: `eval`
//! interprets what has a fixed outcome, and treats everything else as unknown.
//!
//! Modules import one way: `read` uses `find` and `link`, which use `eval`, which uses `resolve`.
//! `site` uses `find`.

// Finding and resolving keep helpers that only the script reader calls.
#![cfg_attr(not(feature = "scripts"), allow(dead_code, unused_imports))]

#[cfg(feature = "scripts")]
mod eval;
mod files;
mod find;
mod fs;
#[cfg(not(feature = "scripts"))]
mod json_only;
mod limits;
#[cfg(feature = "scripts")]
mod link;
mod nesting;
#[cfg(feature = "scripts")]
mod read;
mod report;
mod resolve;
mod site;
mod target;
mod text;
mod threads;

pub use files::Files;
pub use find::{Found, FoundDump, Search, find};
pub use fs::{Entry, EntryKind, FileSystem, MemoryFileSystem, OsFileSystem};
#[cfg(not(feature = "scripts"))]
pub use json_only::{core_names, read_core, read_packages};
#[cfg(feature = "scripts")]
pub use link::core_names;
#[cfg(feature = "scripts")]
pub use read::{baseline, read_core, read_packages};
pub use report::Report;
pub use resolve::{CoreFolder, ViteProject};
pub use site::{SitePackage, Sites, Standing, open_sites};
pub use target::{Core, CoreExport, CoreNames, LinkTarget, StandIn};
