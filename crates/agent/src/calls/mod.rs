//! The rules by which calls share a page with a person, other packages and a slow server.
//!
//! [`Target`] keeps a call to its item, and [`Ledger`] keeps it from acting twice or on a lapsed approval. The other
//! modules hold no state.

mod deed;
pub mod effect;
mod ledger;
pub mod outcome;
mod refusal;
mod target;
#[cfg(test)]
mod tests;
pub mod traffic;

pub use ledger::{Asking, Decided, Ledger, Recalled, Repeat, Resolved, Undelivered};
pub use target::{Aiming, Item, Target, is_key};
