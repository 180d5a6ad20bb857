//! Landmarks, controls, conditions, paths and tools, derived from a registry.
//!
//! Internal to `backoffice-navigator`, which is the only stable API. This crate touches no file, clock or network.

mod catalog;
mod conditions;
mod context;
mod controls;
mod explain;
pub mod inspect;
mod landmarks;
mod lists;
mod navigator;
pub mod nearest;
mod paths;
mod releases;
mod risk;
pub mod schema;
pub mod tools;
mod verdict;

pub use catalog::{Catalog, CatalogAlias, CatalogChange, CatalogEntry, CatalogError, Coverage, is_landmark_or_control};
pub use conditions::{ConditionDoc, Expected, Finding, UNREAD, core_conditions};
pub use context::{Context, ContextError, Contexts, DEFAULT_USER_GROUPS, FactChange};
pub use controls::{Control, Controls, Hidden};
pub use explain::{Cause, CauseKind, ConditionReport, Explanation, Reach, Related, Sighting, Spot, UnknownAlias};
pub use landmarks::{Landmark, Landmarks, Section, SidebarApp};
pub use navigator::Navigator;
pub use paths::{Destination, Location, UrlError, WorkspacePaths};
pub use risk::{Risk, USER_PLACES};
pub use tools::Tool;
pub use verdict::Verdict;
