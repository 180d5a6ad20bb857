//! Code that the browser cannot load.

use crate::Origin;

/// Why a manifest's code never runs, or why the script that would register it never does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LoadFailure {
    /// A clause, such as "its script does not load: `@umbraco-cms/backoffice/tree` does not export `X` in Umbraco 18.3.2".
    pub reason: String,
    /// What to do about it.
    pub remedy: String,
    /// Where the import, or the manifest that is dropped, is written.
    pub origin: Origin,
    /// The field that leads to the code: `js`, `api` or `element`.
    pub field: &'static str,
}
