//! Versions of one item, compared field by field: what was loaded, what is on screen, and what the server holds.

mod merge;
mod parts;
mod stored;
#[cfg(test)]
mod tests;

pub use merge::{Merged, Versions};
pub use parts::Overwriting;
pub use stored::{Kept, Saved};

/// An item's name, values and settings, by keys that the host chooses.
type Fields = serde_json::Map<String, serde_json::Value>;
