//! The command, run as a process.

mod check;
mod contexts;
mod diff;
mod map;
mod reference;
mod snapshots;
mod status;
mod support;
