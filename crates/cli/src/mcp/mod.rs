//! The tools of `backoffice-nav mcp`.

mod answers;
mod paging;
mod tools;

use anyhow::anyhow;
use navigator::nearest::quoted;
use navigator::schema::{OtherKeys, matches, validate};
use serde_json::{Value, json};

use self::tools::{TOOLS, ToolEntry};
use crate::inputs::Inputs;
use crate::mcp_server::{McpListing, McpServer};

const INSTRUCTIONS: &str = "\
True answers about the Umbraco backoffice and the package in this project, read from its files as they are now. \
Do not guess an alias, a condition, a kind, an entity type, an icon or an import: `find` it. `explain` a condition or a \
kind before you use it, and run `check` after each edit to a manifest. \
An answer with `nextSkip` has more: repeat the call with that as `skip`.";

/// Read-only tools over some inputs. No argument of theirs names a file.
#[derive(Debug)]
pub struct McpTools {
    inputs: Inputs,
}

impl McpTools {
    pub fn new(inputs: Inputs) -> Self {
        Self { inputs }
    }

    fn answer(&self, name: &str, mut arguments: Value) -> anyhow::Result<Value> {
        let unknown = || anyhow!("no tool is called `{name}`; use {}", quoted(TOOLS.iter().map(|x| x.name), "or"));
        let tool = TOOLS.iter().find(|tool| tool.name == name).ok_or_else(unknown)?;
        validate(&tool.schema(), &mut arguments, "input", OtherKeys::Refused, matches).map_err(|x| anyhow!(x))?;
        let count = |key: &str| arguments[key].as_f64().map(|count| count as usize);
        let (skip, take) = (count("skip").unwrap_or(0), count("take").unwrap_or(tool.usual_take));
        paging::page((tool.answer)(&self.inputs, &arguments)?, skip, take)
    }
}

impl McpServer for McpTools {
    fn listing(&self) -> McpListing {
        let listed = |tool: &ToolEntry| {
            json!({
                "name": tool.name,
                "description": tool.description,
                "inputSchema": tool.schema(),
                "annotations": { "readOnlyHint": true, "openWorldHint": false },
            })
        };
        let tools = TOOLS.iter().map(listed).collect();
        McpListing { name: "backoffice-nav", version: env!("CARGO_PKG_VERSION"), instructions: INSTRUCTIONS, tools }
    }

    /// The inputs are read afresh, so an answer is never older than the files.
    fn call(&self, name: &str, arguments: Value) -> Value {
        let (text, is_error) = match self.answer(name, arguments) {
            Ok(answer) => (answer.to_string(), false),
            Err(error) => (format!("{error:#}"), true),
        };
        json!({ "content": [{ "type": "text", "text": text }], "isError": is_error })
    }
}
