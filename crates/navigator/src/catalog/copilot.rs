//! The tools that packages give to Umbraco.AI's Copilot.

use registry::Extension;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The type of their manifests.
pub const COPILOT_TOOL_TYPE: &str = "uaiAgentFrontendTool";

/// One `uaiAgentFrontendTool` manifest. Only Copilot can call it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CopilotTool {
    /// Its `meta.toolName`.
    pub name: String,
    /// The alias of its manifest.
    pub alias: String,
    /// What it does.
    pub description: String,
    /// The JSON Schema of its input.
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub parameters: Value,
    /// The scope by which an agent can be allowed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub scope: Option<String>,
    /// Whether it says that it is destructive.
    pub is_destructive: bool,
}

impl CopilotTool {
    /// None if it has no name, which `check` reports.
    pub(super) fn of(extension: Extension<'_>) -> Option<Self> {
        Some(Self {
            name: extension.meta_text("toolName")?.to_owned(),
            alias: extension.alias().to_owned(),
            description: extension.meta_text("description").unwrap_or_default().to_owned(),
            parameters: extension.meta("parameters").cloned().unwrap_or_default(),
            scope: extension.meta_text("scope").map(str::to_owned),
            is_destructive: extension.meta("isDestructive") == Some(&Value::Bool(true)),
        })
    }
}
