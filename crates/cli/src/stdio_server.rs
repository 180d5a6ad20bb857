//! MCP on stdio for the native command. `host/src/node/mcp.ts` is its twin.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use backoffice_nav::McpServer;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde::de::DeserializeOwned;
use serde_json::Value;

struct Handler(Box<dyn McpServer>);

fn typed<T: DeserializeOwned>(json: Value) -> Result<T, ErrorData> {
    serde_json::from_value(json).map_err(|error| ErrorData::internal_error(error.to_string(), None))
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let listing = self.0.listing();
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(listing.name, listing.version))
            .with_instructions(listing.instructions)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        typed(self.0.listing().tools).map(ListToolsResult::with_all_items)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        // The SDK would leave a call that panics unanswered.
        let call = AssertUnwindSafe(|| self.0.call(&request.name, request.arguments.unwrap_or_default().into()));
        let result = catch_unwind(call).map_err(|_| ErrorData::internal_error("backoffice-nav panicked", None))?;
        let CallToolResult { content, is_error, .. } = typed(result)?;
        Ok(if is_error == Some(true) { CallToolResult::error(content) } else { CallToolResult::success(content) }
            .into())
    }
}

/// Returns when the client closes stdin.
pub fn serve(server: Box<dyn McpServer>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let served = runtime.block_on(async {
        match Handler(server).serve((tokio::io::stdin(), tokio::io::stdout())).await {
            Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(io::Error::other(error)),
        }
    });
    // A read of stdin cannot be cancelled.
    runtime.shutdown_background();
    served
}
