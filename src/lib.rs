//! A map of the Umbraco backoffice, derived from its extension manifests.
//!
//! A [`Loader`] reads packages without running them. The [`Backoffice`] that it gives says where a user can go
//! (landmarks), what they can do there (controls), and why.
//!
//! ```
//! use backoffice_navigator::{Context, Hidden, Loader, Verdict};
//!
//! let backoffice = Loader::new().input("fixtures/manifests/acme-forms").load()?;
//! let writer: Context = r#"{
//!     "user": "writers",
//!     "entity": { "entityType": "document", "isTrashed": false }
//! }"#.parse()?;
//!
//! let actions = backoffice.controls(&writer, Hidden::Omit).entity_actions;
//! assert!(actions.iter().any(|action| action.alias == "Umb.EntityAction.Document.Create"));
//!
//! let publish = backoffice.explain("Umb.EntityAction.Document.Publish", &writer)?;
//! assert_eq!(publish.verdict, Verdict::Hidden);
//! assert_eq!(publish.causes[0].remedy, "add `Umb.Document.Publish` to user.fallbackPermissions");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Snapshot-test a package
//!
//! With [insta](https://insta.rs), a change to what a package adds shows up for review:
//!
//! ```
//! use backoffice_navigator::{Coverage, Loader};
//!
//! let backoffice = Loader::new().input("fixtures/manifests/acme-forms").load()?;
//! assert_eq!(backoffice.diagnostics(), []);
//!
//! let catalog = backoffice.catalog(Coverage::Packages);
//! let sections: Vec<_> = catalog.landmarks.iter().filter(|entry| entry.type_name == "section").collect();
//! insta::assert_compact_json_snapshot!(sections[0].hrefs, @r#"["section/forms"]"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Write a catalog from `build.rs`
//!
//! ```
//! use backoffice_navigator::{Coverage, Loader, formats};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let out_dir = scratch.path();
//! # /*
//! let out_dir = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
//! # */
//! let backoffice = Loader::new().input("fixtures/manifests/acme-forms").load()?;
//! for file in backoffice.files() {
//!     println!("cargo::rerun-if-changed={}", file.display());
//! }
//! std::fs::write(out_dir.join("catalog.json"), formats::json(&backoffice.catalog(Coverage::Packages)))?;
//! # assert!(std::fs::read_to_string(out_dir.join("catalog.json"))?.contains("section/forms"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod backoffice;
mod check;
mod diff;
pub mod formats;
mod load;
mod map;
mod matrix;
mod neighborhood;
mod site;

pub use ::check::diff::{AccessChange, Aspect, Change, ChangeKind, Effect, Reason};
pub use ::check::{CheckSettings, SettingsError};
pub use backoffice::{Backoffice, Manifests};
pub use check::CheckReport;
pub use diff::{Comparison, Diff, DiffError, Snapshot};
pub use load::{LoadError, Loader, Umbraco, built_in_releases};
pub use map::Map;
pub use matrix::{Matrix, MatrixRow};
pub use navigator::{
    Catalog, CatalogAlias, CatalogChange, CatalogEntry, CatalogError, Cause, CauseKind, ConditionReport, Context,
    ContextError, Control, Controls, Coverage, Destination, Expected, Explanation, FactChange, Finding, Hidden,
    Landmark, Landmarks, Location, Reach, Related, Risk, Section, SidebarApp, Tool, UnknownAlias, UrlError, Verdict,
    WorkspacePaths,
};
pub use neighborhood::Neighborhood;
pub use registry::{Diagnostic, Origin, Severity};
