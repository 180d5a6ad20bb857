//! The JSON Schema validator, for tools' inputs and properties' values. No browser or client checks either.
//!
//! The validators on crates.io are each larger than the browser's whole engine. This one applies every keyword of
//! drafts 7 and 2020-12 that [`unsupported`] lets through.

mod formats;
mod keywords;
#[cfg(test)]
mod tests;
mod validate;

pub use keywords::unsupported;
pub use validate::{OtherKeys, validate};
