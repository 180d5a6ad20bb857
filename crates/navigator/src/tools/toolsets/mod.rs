//! The tools of our own toolsets, one file for each. Their effects have the same names in `host/src/browser`.

mod blocks;
mod collection;
mod content;
mod content_type;
mod document;
mod files;
mod modal;
mod page;
mod results;

use super::Definition;

/// Every tool of ours that is not on the stable surface.
pub fn toolset_tools() -> impl Iterator<Item = &'static Definition> {
    [content::TOOLS, document::TOOLS, blocks::TOOLS, modal::TOOLS, collection::TOOLS, page::TOOLS, results::TOOLS]
        .into_iter()
        .chain([content_type::TOOLS, files::TOOLS])
        .flatten()
}
