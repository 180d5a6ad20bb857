use navigator::tools::is_portable_name;
use serde_json::{Value, json};

use crate::{Catalog, Tool};

/// The catalog's tools as the result of MCP's `tools/list`. One whose name a client would reject is left out, as it
/// would make that client refuse the whole list.
pub fn mcp(catalog: &Catalog) -> String {
    // Of two tools with one name, the later is the one that answers.
    let by_name: indexmap::IndexMap<&str, Value> = (catalog.tools.iter())
        .filter(|tool| is_portable_name(&tool.name))
        .map(|tool| (tool.name.as_str(), listing(tool)))
        .collect();
    super::json(&json!({ "tools": by_name.into_values().collect::<Vec<_>>() }))
}

fn listing(tool: &Tool) -> Value {
    let hint = |name: &str| tool.annotations.get(name).and_then(Value::as_bool);
    let is_read_only = hint("readOnlyHint").unwrap_or(false);
    let mut listing = json!({
        "name": tool.name,
        "description": tool.description,
        "inputSchema": tool.input_schema,
        "annotations": {
            "readOnlyHint": is_read_only,
            "destructiveHint": hint("consequentialHint").unwrap_or(!is_read_only),
            "openWorldHint": false,
        },
    });
    if !tool.accepts.is_empty() {
        listing["_meta"] = json!({ "backoffice-navigator/accepts": tool.accepts });
    }
    listing
}
