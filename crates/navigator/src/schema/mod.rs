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

/// Says whether a JavaScript pattern matches a text, or None if it is no pattern. A browser lends its own.
pub type Matcher = fn(pattern: &str, text: &str) -> Option<bool>;

/// The [`Matcher`] for everywhere else. Patterns that Unicode mode refuses, such as `\-`, are common, and read without it.
pub fn matches(pattern: &str, text: &str) -> Option<bool> {
    let regex = regress::Regex::with_flags(pattern, "u").or_else(|_| regress::Regex::new(pattern)).ok()?;
    Some(regex.find(text).is_some())
}
