//! The tools that a toolset's manifest lists in `meta.tools`.

use registry::Extension;
use serde_json::{Value, json};

use super::Tool;

/// Those entries that have a name. `check` reports the others.
pub fn declared_tools(toolset: Extension<'_>) -> impl Iterator<Item = Tool> {
    toolset
        .meta("tools")
        .and_then(Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(move |tool| Tool::declared(tool, toolset.alias()))
}

impl Tool {
    /// Reads what a toolset says of a tool, in its manifest or at run time.
    #[doc(hidden)]
    pub fn declared(tool: &Value, toolset: &str) -> Option<Self> {
        let object = |key: &str| tool.get(key).and_then(Value::as_object).cloned();
        Some(Self {
            name: tool.get("name")?.as_str()?.to_owned(),
            description: tool.get("description").and_then(Value::as_str).unwrap_or_default().to_owned(),
            input_schema: object("inputSchema")
                .map_or_else(|| json!({ "type": "object", "properties": {} }), Value::from),
            annotations: object("annotations").unwrap_or_default(),
            toolset: Some(toolset.to_owned()),
            accepts: indexmap::IndexMap::new(),
        })
    }
}
