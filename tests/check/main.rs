//! `check`, through the front door.

mod formats;
mod generated;
mod mistakes;
mod relatives;
mod rules;
mod settings;
mod silence;
mod sites;
mod support;
