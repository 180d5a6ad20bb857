//! The tools of our own toolsets, one file for each. Their effects have the same names in `host/src/browser/toolsets`.

mod results;

use super::Definition;

/// Every tool of ours that is not on the stable surface.
pub fn toolset_tools() -> impl Iterator<Item = &'static Definition> {
    [results::TOOLS].into_iter().flatten()
}
