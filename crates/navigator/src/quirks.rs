//! Everything in which the major versions of Umbraco differ, beyond their manifests.

/// How one major version behaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Quirks {
    /// `UserPermission.Document` needs a user, and a start node on the document's path.
    pub checks_start_nodes: bool,
    /// `BlockEntryShowContentEdit` reads its `match`.
    pub content_edit_reads_match: bool,
    /// `Switch` throws unless its frequency is positive.
    pub switch_checks_frequency: bool,
    /// A tree's root links to `…/edit/null`, not to its bare workspace.
    pub roots_link_to_edit_null: bool,
    /// A `menuWithEntityActions` sidebar app gives its entity to its menu, not just to its header.
    pub sidebar_provides_entity: bool,
    /// A collection action is built with an api, not as an element alone.
    pub collection_actions_need_api: bool,
}

impl Quirks {
    /// The rules of the known version nearest to `version`, or of the newest.
    pub fn of(version: Option<&str>) -> Self {
        let major = version.and_then(|version| version.split('.').next()?.parse::<u32>().ok());
        let since_18 = major.is_none_or(|major| major >= 18);
        Self {
            checks_start_nodes: since_18,
            content_edit_reads_match: since_18,
            switch_checks_frequency: since_18,
            roots_link_to_edit_null: !since_18,
            sidebar_provides_entity: since_18,
            collection_actions_need_api: since_18,
        }
    }
}
