//! What a build's MCP SDK is given to serve.

use serde::Serialize;
use serde_json::Value;

/// What a server says of itself.
#[derive(Debug, Serialize)]
pub struct McpListing {
    /// The command's name.
    pub name: &'static str,
    /// Its version.
    pub version: &'static str,
    /// For the model.
    pub instructions: &'static str,
    /// As `tools/list` gives them.
    pub tools: Value,
}

/// All of an MCP server but its protocol.
pub trait McpServer: Send + Sync {
    /// The server's name and tools, which never change.
    fn listing(&self) -> McpListing;
    /// The result of `tools/call`.
    fn call(&self, name: &str, arguments: Value) -> Value;
}
