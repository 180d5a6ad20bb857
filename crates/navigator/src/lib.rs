//! Landmarks, controls, conditions, paths and tools, derived from a registry.
//!
//! Internal to `backoffice-navigator`, which is the only stable API. This crate touches no file, clock or network.

mod catalog;
mod conditions;
mod context;
mod controls;
mod explain;
mod homes;
pub mod inspect;
mod landmarks;
mod lists;
mod navigator;
pub mod nearest;
mod paths;
mod releases;
mod rendering;
pub mod requests;
mod risk;
pub mod schema;
pub mod tools;
mod verdict;
mod whereabouts;
mod wire;

pub use catalog::{
    COPILOT_TOOL_TYPE, Catalog, CatalogAlias, CatalogCall, CatalogChange, CatalogEntry, CatalogError, CatalogSetting,
    CopilotTool, Coverage, Revision, ToolCall, is_landmark_or_control,
};
pub use conditions::{ConditionDoc, Expected, Finding, UNREAD, condition_words, core_conditions};
pub use context::{Context, ContextBuilder, ContextError, Contexts, DEFAULT_USER_GROUPS, FactChange, UserGroup};
pub use controls::{Control, Controls};
pub use explain::{
    Cause, CauseKind, ConditionReport, Explanation, Reach, Related, Sighting, Spot, State, UnknownAlias,
};
pub use landmarks::{Landmark, Landmarks, Section, SidebarApp};
pub use navigator::Navigator;
pub use paths::{Destination, Location, UrlError, WorkspacePaths};
pub use risk::{Risk, USER_PLACES};
pub use tools::Tool;
pub use verdict::{Hidden, Verdict};
pub use whereabouts::Whereabouts;
