//! The library's answers, against recordings of the real backoffice and against small packages.

mod catalog;
mod conditions;
mod contexts;
mod copilot;
mod diff;
mod dumps;
mod explain;
mod find;
mod formats;
mod groups;
mod imports;
mod landmarks;
mod map;
mod not_loaded;
mod own_place;
mod paths;
mod properties;
mod quirks;
mod recordings;
mod releases;
mod support;
mod tools;
