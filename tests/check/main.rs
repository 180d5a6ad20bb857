//! `check`, through the front door.

mod editors;
mod formats;
mod generated;
mod judges;
mod linking;
mod mistakes;
mod ranges;
mod relatives;
mod rules;
mod settings;
mod silence;
mod sites;
mod support;
