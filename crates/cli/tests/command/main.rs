//! The command, run as a process.

mod check;
mod contexts;
mod diff;
mod map;
mod reference;
mod released;
mod snapshots;
mod status;
mod support;
