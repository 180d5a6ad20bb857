//! The library and the command for Node. It holds no logic: arguments and answers cross as JSON.

mod backoffice;
mod diff;
mod machine;
mod mcp;
mod smoke_job;

use backoffice_nav::{Machine, Stream};
use wasm_bindgen::prelude::wasm_bindgen;

/// Without this, a panic would show only as `unreachable`.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| _ = machine::Node.write(Stream::Stderr, &format!("{panic}\n"))));
}

/// Runs the command, and gives its exit status.
#[wasm_bindgen]
pub fn run(words: Vec<String>) -> u8 {
    backoffice_nav::run(&machine::Node, words.into_iter().map(Into::into))
}
