//! How the UI selects the extensions of each type, and what it needs to render one.

use registry::Extension;

use crate::Navigator;
use crate::releases::Quirk;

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

/// Umbraco loads these whatever their conditions and whoever overwrites them.
pub fn ignores_conditions(type_name: &str) -> bool {
    matches!(
        type_name,
        "bundle"
            | "entryPoint"
            | "appEntryPoint"
            | "backofficeEntryPoint"
            | "userEntryPoint"
            | "localization"
            | "condition"
    )
}

fn has_any(extension: Extension<'_>, fields: &[&str]) -> bool {
    let is_unread = |field: &str| extension.has_unread() && extension.is_unread(&format!("/{field}"));
    is_unread("kind")
        || fields.iter().any(|field| extension.field(field).is_some_and(registry::js::is_truthy) || is_unread(field))
}

/// Whether it has an api, or may have in a part that could not be read.
pub fn has_api(extension: Extension<'_>) -> bool {
    has_any(extension, &["api", "js"])
}

/// Whether it has an element, or may have in a part that could not be read.
pub fn has_element(extension: Extension<'_>) -> bool {
    has_any(extension, &["element", "js", "elementName"])
}

/// Whether its element is not that of one of core's kinds, and so may draw anything.
pub fn has_own_element(extension: Extension<'_>) -> bool {
    let own = |field| extension.manifest().fields().get(field).is_some_and(registry::js::is_truthy);
    let kind_has_element = extension.kind_manifest().is_some_and(|kind| kind.pointer("/manifest/element").is_some());
    let has_foreign_kind = extension.kind_manifest().is_some_and(|kind| !kind.origin().is_core());
    own("element")
        || (has_foreign_kind && has_element(extension))
        || (!kind_has_element && (own("js") || own("elementName")))
}

impl Navigator {
    /// What the UI needs of it and has no fallback for.
    pub fn lacking(&self, extension: Extension<'_>) -> Option<&'static str> {
        let (needs_element, needs_api) = match extension.type_name() {
            "collectionAction" => (true, self.quirks.has(Quirk::CollectionApi)),
            "entityAction" | "workspaceAction" | "workspaceActionMenuItem" | "propertyAction" => (true, true),
            "sectionSidebarApp" | "workspace" | "headerApp" | "workspaceFooterApp" | "workspaceInfoApp" => {
                (true, false)
            }
            "entityCreateOptionAction" | "entityBulkAction" | "webMcpToolset" | "webMcpWorkspaceToolset" => {
                (false, true)
            }
            _ => (false, false),
        };
        match (needs_element && !has_element(extension), needs_api && !has_api(extension)) {
            (true, true) => Some("an element and an api"),
            (true, false) => Some("an element"),
            (false, true) => Some("an api"),
            (false, false) => None,
        }
    }
}
