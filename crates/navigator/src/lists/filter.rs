//! How the UI selects the extensions of each type.

/// A field that the UI's filter reads, before the manifest is merged with its kind.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Filter {
    /// `field.includes(key)`, which throws for the whole list when one manifest lacks the field.
    Includes(&'static str),
    /// One name or a list of them.
    Names(&'static str),
    /// `meta.field === key`, which throws when one manifest has no `meta`.
    Equals(&'static str),
    /// None, but a `SectionAlias` condition says where to look.
    BySection,
    None,
}

impl Filter {
    pub fn of(type_name: &str) -> Self {
        match type_name {
            "entityAction"
            | "entityCreateOptionAction"
            | "entityItemRef"
            | "entityCollectionItemCard"
            | "entityCollectionItemRef"
            | "entityUserPermission"
            | "treeItem"
            | "treeItemCard"
            | "collectionMenuItem"
            | "searchResultItem"
            | "pickerSearchResultItem"
            | "auditLogAction" => Self::Includes("/forEntityTypes"),
            "propertyAction" | "propertyContext" => Self::Includes("/forPropertyEditorUis"),
            "menuItem" => Self::Includes("/meta/menus"),
            "workspaceActionMenuItem" => Self::Names("/forWorkspaceActions"),
            "workspace" => Self::Equals("/meta/entityType"),
            "menu" => Self::Names("/alias"),
            "dashboard" | "sectionView" | "sectionSidebarApp" | "sectionRoute" => Self::BySection,
            _ => Self::None,
        }
    }
}

/// A JSON pointer to the field that the UI's filter reads of every manifest of this type, before any kind is merged.
pub fn filtered_field(type_name: &str) -> Option<&'static str> {
    match Filter::of(type_name) {
        Filter::Includes(field) | Filter::Equals(field) => Some(field),
        _ => None,
    }
}
