//! Manifests, Umbraco's registry rules, and the graph that joins them.
//!
//! Internal to `backoffice-navigator`, which is the only stable API. This crate touches no file, clock or network.

mod code;
mod diagnostic;
mod dump;
mod extension;
mod failure;
mod graph;
mod hints;
pub mod js;
mod links;
mod manifest;
mod origin;
mod registry;
pub mod spelling;
mod terms;

pub use code::{
    BrokenImport, Certainty, CodeFacts, DeprecatedImport, ImportMapFault, LoadedTwice, ModalUse, PackageFacts,
    UndefinedElement,
};
pub use diagnostic::{Diagnostic, Severity};
pub use dump::{Dump, DumpError};
pub use extension::Extension;
pub use failure::LoadFailure;
pub use graph::{Graph, Link, Target};
pub use hints::{Hints, Routes};
pub use links::Relation;
pub use manifest::{CODE, InvalidManifest, Manifest, Provenance};
pub use origin::{CORE_PACKAGE, Origin};
pub use registry::{Change, DropCause, Dropped, Edit, Registry};
pub use terms::Terms;
