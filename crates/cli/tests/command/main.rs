//! The command, run as a process.

mod contexts;
mod reference;
mod snapshots;
mod status;
mod support;
