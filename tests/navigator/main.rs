//! The library's answers, against recordings of the real backoffice and against small packages.

mod catalog;
mod conditions;
mod contexts;
mod diff;
mod explain;
mod formats;
mod landmarks;
mod map;
mod paths;
mod properties;
mod quirks;
mod recordings;
mod releases;
mod support;
mod tools;
