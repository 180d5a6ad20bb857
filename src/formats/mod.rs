//! Answers as text. Each format ends with a newline, and keeps labels and names as plain text whatever they hold.

mod catalog;
mod github;
mod html;
mod markdown;
mod mcp;
mod mermaid;
mod sarif;
mod text;
mod ts;

use serde::Serialize;

pub use github::github;
pub use html::html;
pub use markdown::{ToMarkdown, markdown};
pub use mcp::mcp;
pub use mermaid::mermaid;
pub use sarif::sarif;
pub use text::{ToText, colored_text, text};
pub use ts::typescript;

/// Indented JSON.
pub fn json(answer: &impl Serialize) -> String {
    // Every answer's keys are text, which is all that serializing to a string can fail on.
    serde_json::to_string_pretty(answer).unwrap_or_default() + "\n"
}
