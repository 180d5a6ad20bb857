//! What the browser host needs decided: which tools exist, what policy says, what an edit writes and how a call ended.
//!
//! Internal to `backoffice-navigator`. This crate touches no file, clock or network.

mod calls;
mod drafts;
mod editing;
mod failure;
pub mod policy;
mod session;
mod wire;

pub use failure::ErrorCode;
pub use session::Session;
#[cfg(feature = "typescript")]
pub use session::{Declarations, typescript};
