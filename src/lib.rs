//! A map of the Umbraco backoffice, derived from its extension manifests.

mod backoffice;
mod load;

pub use backoffice::Backoffice;
pub use load::{LoadError, Loader, Umbraco};
pub use registry::{Diagnostic, Severity};
