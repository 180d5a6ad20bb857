//! How to use a condition or a kind. It is what the rules know, said before the mistake is made.

mod condition;
mod kind;

pub use condition::ConditionUsage;
pub use kind::{KindUsage, NeededField};
