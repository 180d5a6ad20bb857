//! What an upgrade changes, and what of that breaks a URL, a tool call, an alias or a permission.

mod access;
mod change;
mod comparison;
mod conditions;
mod contracts;
mod edits;
mod entries;
mod schema;
mod side;
mod tools;
mod urls;

pub use access::{AccessChange, Effect, Reason};
pub use change::{Aspect, Change, ChangeKind};
pub use comparison::{Comparison, Diff, DiffError, Snapshot};
use side::{Side, covers_core, missing_from};
