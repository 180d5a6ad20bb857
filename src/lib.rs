//! A map of the Umbraco backoffice, derived from its extension manifests.
//!
//! A [`Loader`] reads packages without running them. The [`Backoffice`] that it gives says where a user can go
//! (landmarks), what they can do there (controls), and why.
//!
//! ```
//! use backoffice_navigator::{Context, Hidden, Loader, UserGroup, Verdict};
//!
//! let backoffice = Loader::new().input("fixtures/manifests/acme-forms").load()?;
//! let writer = Context::builder().groups([UserGroup::writers()]).entity_type("document").trashed(false).build();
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
//! # Check a package, from disk or from memory
//!
//! ```
//! use backoffice_navigator::{CheckSettings, Loader};
//!
//! let package = r#"{ "name": "Acme", "extensions": [{ "type": "headerApp", "alias": "Acme.Bell", "name": "Bell" }] }"#;
//! let loader = Loader::new().in_memory([("umbraco-package.json", package)]).input(".");
//!
//! let report = loader.check(&CheckSettings::default())?;
//! assert!(report.has_errors());
//! assert!(report.diagnostics().any(|finding| finding.rule == "nothing-to-render"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # See what an upgrade breaks, and for whom
//!
//! ```
//! use backoffice_navigator::{Comparison, Context, Effect, Loader, UserGroup};
//!
//! let old = Loader::new().input("fixtures/upgrade/v1").load()?;
//! let new = Loader::new().input("fixtures/upgrade/v2").load()?;
//! let editors = [Context::builder().groups([UserGroup::editors()]).build()];
//!
//! let diff = Comparison::new(&old, &new).contexts(&editors).diff()?;
//! assert!(diff.breaking);
//! assert_eq!((diff.access[0].effect, diff.access[0].label.as_str()), (Effect::Loses, "Delete"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Snapshot-test a package
//!
//! With [insta](https://insta.rs), a change to what a package adds, or to who sees it, shows up for review. This is
//! the test of our own example package:
//!
//! ```test_harness,no_run
#![doc = include_str!("../tests/example.rs")]
//! ```
//!
//! # Leave out the script reader
//!
//! If you have only `umbraco-package.json` files or a registry dump, turn off the default feature, `scripts`. No
//! JavaScript parser is then built. A bundle or an entry point gets a diagnostic, and [`Backoffice::is_complete`] is
//! false. No script is linked, and manifests have a file but no line.
//!
//! ```toml
//! backoffice-navigator = { version = "0.1", default-features = false }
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
mod find;
mod first_revision;
pub mod formats;
mod load;
mod look_up;
mod map;
mod matrix;
mod neighborhood;
mod site;

pub use ::check::{CheckSettings, SettingsError};
pub use backoffice::{Backoffice, Manifests};
pub use check::CheckReport;
pub use diff::{AccessChange, Aspect, Change, ChangeKind, Comparison, Diff, DiffError, Effect, Reason, Snapshot};
#[doc(hidden)]
pub use find::{FindError, Matches};
pub use load::{LoadError, Loader, Umbraco, built_in_releases};
#[doc(hidden)]
pub use look_up::{Entry, NameError};
pub use map::Map;
pub use matrix::{Matrix, MatrixRow};
pub use navigator::{
    Catalog, CatalogAlias, CatalogCall, CatalogChange, CatalogEntry, CatalogError, CatalogSetting, Cause, CauseKind,
    ConditionReport, Context, ContextBuilder, ContextError, Control, Controls, CopilotTool, Coverage, Destination,
    Expected, Explanation, FactChange, Finding, Hidden, Landmark, Landmarks, Location, Reach, Related, Risk, Section,
    SidebarApp, Tool, ToolCall, UnknownAlias, UrlError, UserGroup, Verdict, WorkspacePaths,
};
pub use neighborhood::Neighborhood;
pub use registry::{Diagnostic, Origin, Severity};
#[cfg(feature = "internal-typescript")]
pub use site::PackageOutcome;
