//! The command, run as a process.

mod contexts;
mod snapshots;
mod status;
mod support;
