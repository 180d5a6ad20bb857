//! The plan and the judging of `backoffice-nav smoke`. A driver asks a [`Run`] for each step, takes it in a browser and
//! tells what it saw.
//!
//! Internal to `backoffice-navigator`. This crate touches no file, clock or network.

mod blame;
mod creating;
mod expected;
mod facts;
pub mod formats;
mod guard;
mod judge;
mod known;
mod owners;
mod report;
mod run;
mod scope;
mod settings;
mod site;
mod stack;
#[cfg(test)]
mod tests;
mod tour;

pub use expected::Expected;
pub use facts::{Order, Outcome};
pub use guard::must_block;
pub use report::SmokeReport;
pub use run::{Run, SmokeError};
pub use scope::Scope;
pub use settings::Settings;
