//! The tools of `backoffice-nav mcp`, for `host/src/node/mcp.ts` to serve.

use std::cell::Cell;

use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

thread_local! {
    /// Node cannot wait inside `run`, so the server is left here for after it.
    pub static WAITING: Cell<Option<Box<dyn backoffice_nav::McpServer>>> = const { Cell::new(None) };
}

#[wasm_bindgen]
pub struct McpServer(Box<dyn backoffice_nav::McpServer>);

#[wasm_bindgen]
impl McpServer {
    /// The server that `run` was asked to start, if it was.
    pub fn waiting() -> Option<McpServer> {
        WAITING.take().map(Self)
    }

    pub fn listing(&self) -> String {
        json!(self.0.listing()).to_string()
    }

    pub fn call(&self, name: &str, input: &str) -> Result<String, JsError> {
        Ok(self.0.call(name, serde_json::from_str(input)?).to_string())
    }
}
