//! What the UI needs in order to render an extension, and where it does.

use registry::{Extension, Graph};

use crate::releases::{Quirk, Quirks};

/// The menu that the header's help button draws.
pub const HELP_MENU: &str = "Umb.Menu.Help";

/// Where a type renders, from the outside in. A condition finds only the contexts that lie around its extension.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surroundings {
    /// Outside every section.
    Frame,
    /// In a modal that the header opens.
    FrameModal,
    /// In a section, and outside every workspace.
    Section,
    /// In a sidebar that gives its menu an entity.
    EntitySidebar,
    /// Where a workspace is about to be made.
    AroundWorkspace,
    /// In a workspace, and outside its collection.
    Workspace,
}

impl Surroundings {
    /// None where the type alone does not say.
    pub fn of(type_name: &str) -> Option<Self> {
        Some(match type_name {
            "headerApp" | "section" | "globalContext" | "store" | "itemStore" => Self::Frame,
            "userProfileApp" | "currentUserAction" | "globalSearch" => Self::FrameModal,
            "dashboard" | "sectionView" | "sectionRoute" | "sectionSidebarApp" | "sectionContext" => Self::Section,
            "workspace" => Self::AroundWorkspace,
            "workspaceView"
            | "workspaceAction"
            | "workspaceActionMenuItem"
            | "workspaceFooterApp"
            | "workspaceContext" => Self::Workspace,
            _ => return None,
        })
    }
}

/// What an English-speaking user reads: `meta.label`, else `name`, else the alias.
pub(crate) fn label(graph: &Graph, extension: Extension<'_>) -> String {
    let written = [extension.meta_text("label"), extension.text("name")];
    match written.into_iter().flatten().find(|text| !text.is_empty()) {
        Some(text) if text.contains('#') => graph.terms().localize(text),
        text => text.unwrap_or(extension.alias()).to_owned(),
    }
}

/// Whether Umbraco permits an extension of this type before it loads its code, so that it overwrites others even if
/// that fails.
pub(crate) fn loads_when_opened(type_name: &str) -> bool {
    matches!(type_name, "section" | "dashboard" | "sectionView" | "workspaceView")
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

/// What the UI needs of it and has no fallback for.
pub(crate) fn lacking(extension: Extension<'_>, quirks: Quirks) -> Option<&'static str> {
    let (needs_element, needs_api) = match extension.type_name() {
        "collectionAction" => (true, quirks.has(Quirk::CollectionApi)),
        "entityAction" | "workspaceAction" | "workspaceActionMenuItem" | "propertyAction" => (true, true),
        "sectionSidebarApp" | "workspace" | "headerApp" | "workspaceFooterApp" | "workspaceInfoApp" => (true, false),
        "entityCreateOptionAction" | "entityBulkAction" | "webMcpToolset" | "webMcpWorkspaceToolset" => (false, true),
        _ => (false, false),
    };
    match (needs_element && !has_element(extension), needs_api && !has_api(extension)) {
        (true, true) => Some("an element and an api"),
        (true, false) => Some("an element"),
        (false, true) => Some("an api"),
        (false, false) => None,
    }
}
