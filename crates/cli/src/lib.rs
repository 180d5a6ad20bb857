//! The `backoffice-nav` command, as a library so that it also runs as WebAssembly under Node.
//!
//! Internal to the command. The stable Rust API is the `backoffice-navigator` crate.

#![warn(missing_docs)]

mod commands;
mod context_flags;
mod inputs;
mod lookup;
mod machine;
mod mcp;
mod mcp_server;
mod output;
mod snapshot;
mod streams;

use std::ffi::OsString;

use backoffice_navigator::formats;
use clap::Parser;

pub use commands::smoke::SmokeJob;
pub use machine::{Machine, Stream};
pub use mcp_server::{McpListing, McpServer};

/// How a command that ran ends. One that could not run gives status 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
}

/// Runs the command with the arguments after its name, and gives its exit status. A process has one machine: the first.
pub fn run(machine: &'static dyn Machine, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    machine::install(machine);
    let answer = match commands::Command::try_parse_from(["backoffice-nav".into()].into_iter().chain(arguments)) {
        Ok(command) => command.run(),
        Err(usage) if usage.use_stderr() => {
            streams::tell(&usage.render().ansi().to_string());
            return 2;
        }
        Err(help) => streams::print(&help.render().ansi().to_string()).map(|()| Answer::Yes),
    };
    match answer {
        Ok(Answer::Yes) => 0,
        Ok(Answer::No) => 1,
        Err(error) => {
            streams::tell(&formats::text(format!("error: {error:#}").as_str()));
            2
        }
    }
}
