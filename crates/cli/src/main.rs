//! The `backoffice-nav` command.

mod commands;
mod context_flags;
mod inputs;
mod output;
mod snapshot;

use std::process::ExitCode;

use backoffice_navigator::formats;
use clap::Parser;

/// How a command that ran ends. One that could not run gives status 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
}

fn main() -> ExitCode {
    match commands::Command::parse().run() {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) => {
            output::tell(&formats::text(format!("error: {error:#}").as_str()));
            ExitCode::from(2)
        }
    }
}
