//! What packages add to the backoffice, in a form to commit and review. It holds no positions, which would churn.

mod build;
mod calls;
mod copilot;
mod others;

use std::fmt::Display;
use std::ops::Not;
use std::str::FromStr;

use registry::Origin;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use calls::{CatalogCall, ToolCall};
pub use copilot::{COPILOT_TOOL_TYPE, CopilotTool};
pub use others::{CatalogAlias, CatalogSetting};

use crate::{Reach, Risk, Tool, WorkspacePaths};

const FORMAT_VERSION: u32 = 1;

/// How much a catalog records. Each revision of a format has all the keys of the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Revision {
    /// What release 0.1.0 wrote: no calls, settings, import names or Copilot tools, and no risk for a package's Save button.
    First = 1,
    /// All of it.
    Latest = 2,
}

const LANDMARK_TYPES: [&str; 10] = [
    "section",
    "sectionRoute",
    "dashboard",
    "sectionView",
    "sectionSidebarApp",
    "menu",
    "menuItem",
    "tree",
    "collection",
    "workspace",
];
const CONTROL_TYPES: [&str; 7] = [
    "entityAction",
    "entityCreateOptionAction",
    "workspaceAction",
    "workspaceActionMenuItem",
    "workspaceView",
    "collectionAction",
    "entityBulkAction",
];
const TOOLSET_TYPES: [&str; 2] = ["webMcpToolset", "webMcpWorkspaceToolset"];

/// Whether a catalog has a whole entry for each extension of this type.
pub fn is_landmark_or_control(type_name: &str) -> bool {
    LANDMARK_TYPES.contains(&type_name) || CONTROL_TYPES.contains(&type_name) || TOOLSET_TYPES.contains(&type_name)
}

/// Whose manifests an answer covers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Coverage {
    /// What the inputs add or change.
    #[default]
    Packages,
    /// Core's too.
    All,
}

impl Coverage {
    #[doc(hidden)]
    pub fn covers(self, origin: &Origin) -> bool {
        self == Self::All || !origin.is_core()
    }
}

/// The tools, landmarks, controls and URLs of some packages. The same manifests always give the same catalog.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Catalog {
    /// The version of this format.
    pub format_version: u32,
    /// The major version of Umbraco that it was made for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub umbraco: Option<u32>,
    /// How much it records. A catalog of revision 1 has no calls, settings or import names.
    #[serde(default = "first_revision")]
    pub revision: u32,
    /// The call that reaches each landmark and runs each control.
    #[serde(default)]
    pub calls: Vec<CatalogCall>,
    /// Places to go, by type and then alias.
    pub landmarks: Vec<CatalogEntry>,
    /// Things to do, by type and then alias.
    pub controls: Vec<CatalogEntry>,
    /// The URL patterns of workspaces, by entity type.
    pub paths: Vec<WorkspacePaths>,
    /// What the packages do to extensions that the catalog does not list.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<CatalogChange>,
    /// The other extensions that stored data or another package can name, by type and then alias.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<CatalogAlias>,
    /// The module names that the packages' import maps offer to other packages.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub import_names: Vec<String>,
    /// The stable tools, then those that toolsets declare.
    pub tools: Vec<Tool>,
    /// The tools that the packages give to Umbraco.AI's Copilot, by alias.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub copilot_tools: Vec<CopilotTool>,
}

fn first_revision() -> u32 {
    Revision::First as u32
}

impl Catalog {
    #[doc(hidden)]
    pub fn is_first_revision(&self) -> bool {
        self.revision == first_revision()
    }
}

/// Why JSON is not a catalog.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CatalogError(String);

impl FromStr for Catalog {
    type Err = CatalogError;

    /// Reads the JSON of a catalog of this or an earlier format version.
    fn from_str(json: &str) -> Result<Self, CatalogError> {
        let invalid = |error: &dyn Display| CatalogError(format!("not a valid catalog: {error}"));
        let json: Value = serde_json::from_str(json).map_err(|error| invalid(&error))?;
        match json["formatVersion"].as_u64() {
            Some(version) if version > FORMAT_VERSION.into() => Err(CatalogError(format!(
                "this catalog has format version {version}, and this release reads up to {FORMAT_VERSION}; upgrade"
            ))),
            _ => serde_path_to_error::deserialize(json).map_err(|error| invalid(&error)),
        }
    }
}

/// One landmark or control, merged with its kind.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CatalogEntry {
    /// Its alias.
    pub alias: String,
    /// Its type.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Whether Umbraco itself registers it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub core: bool,
    /// Its kind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub kind: Option<String>,
    /// Its label, in English.
    pub label: String,
    /// Its weight, unless that is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub weight: Option<serde_json::Number>,
    /// What running a control can do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub risk: Option<Risk>,
    /// Where it can appear.
    #[serde(flatten)]
    pub appears: Reach,
    /// Where a landmark links to, in each section that shows it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hrefs: Vec<String>,
    /// The menu that a sidebar app shows, or the tree that a menu item does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub shows: Option<String>,
    /// The configs of its conditions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Value>,
    /// The aliases that it overwrites.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overwrites: Vec<String>,
    /// What it needs in order to render and does not have, so that it never shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub lacks: Option<String>,
    /// Whether Umbraco's filter throws on it, and so shows no extension of its type.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub breaks_list: bool,
    /// Whether the browser cannot load its code, so that it never shows.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub not_loaded: bool,
    /// JSON pointers to the parts of its manifest that could not be read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
}

/// A package's change to another's extension.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CatalogChange {
    /// The extension that is changed.
    pub alias: String,
    /// `exclude`, `unregister` or `appendCondition`.
    pub change: String,
    /// The config that is appended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub condition: Option<Value>,
}
