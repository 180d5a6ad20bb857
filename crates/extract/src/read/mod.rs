//! Does with core and the packages what Umbraco does at start-up.

mod baseline;
mod code_facts;
mod core;
mod exports;
mod hints;
mod linking;
mod losses;
mod packages;
mod start_up;

pub use self::baseline::baseline;
pub use self::core::read_core;
pub use self::packages::read_packages;
