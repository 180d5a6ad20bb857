//! The manifest types that Umbraco defines.

/// Those of both 17 and 18.
#[rustfmt::skip]
const LASTING: &[&str] = &[
    "appEntryPoint", "authProvider", "backofficeEntryPoint", "blockEditorCustomView", "bundle",
    "clipboardCopyPropertyValueTranslator", "clipboardPastePropertyValueTranslator", "collection", "collectionAction",
    "collectionMenu", "collectionMenuItem", "collectionView", "condition", "currentUserAction", "dashboard",
    "dataSourceDataMapping", "dynamicRootOrigin", "dynamicRootQueryStep", "entityAction", "entityBulkAction",
    "entityCollectionItemCard", "entityCollectionItemRef", "entityCreateOptionAction", "entityItemRef", "entitySign",
    "entityUserPermission", "entryPoint", "externalLoginProvider", "fileUploadPreview", "globalContext", "globalSearch",
    "headerApp", "healthCheck", "icons", "itemStore", "kind", "localization", "markedExtension", "menu", "menuItem",
    "mfaLoginProvider", "modal", "monacoMarkdownEditorAction", "packageView", "pickerSearchResultItem", "previewApp",
    "propertyAction", "propertyContext", "propertyEditorDataSource", "propertyEditorSchema", "propertyEditorUi",
    "propertyValidationPathTranslator", "propertyValueCloner", "propertyValuePreset", "propertyValueResolver",
    "repository", "searchProvider", "searchResultItem", "section", "sectionContext", "sectionRoute",
    "sectionSidebarApp", "sectionView", "store", "theme", "tiptapExtension", "tiptapStatusbarExtension",
    "tiptapToolbarExtension", "tree", "treeItem", "ufmComponent", "ufmFilter", "userGranularPermission",
    "userProfileApp", "workspace", "workspaceAction", "workspaceActionMenuItem", "workspaceContext",
    "workspaceFooterApp", "workspaceInfoApp", "workspaceView",
];

/// Types that some releases lack, each with a type that core registers in exactly the releases that have it.
pub(crate) const OF_SOME_RELEASES: &[(&str, &str)] = &[
    ("auditLogAction", "auditLogAction"),
    ("blockAction", "blockAction"),
    ("collectionTextFilter", "collectionTextFilter"),
    ("treeAction", "treeAction"),
    ("treeItemCard", "treeItemCard"),
    ("treeStore", "treeStore"),
    ("treeView", "treeView"),
    ("userEntryPoint", "treeView"),
    ("valueSummary", "valueSummary"),
];

pub(crate) const TOOLSETS: [&str; 2] = ["webMcpToolset", "webMcpWorkspaceToolset"];

/// Every type that Umbraco or the browser host reads.
pub fn standard_types() -> impl Iterator<Item = &'static str> {
    LASTING.iter().copied().chain(OF_SOME_RELEASES.iter().map(|(name, _)| *name)).chain(TOOLSETS)
}

pub(crate) fn is_umbracos(type_name: &str) -> bool {
    standard_types().any(|name| name == type_name)
}

/// Umbraco takes these straight from the registry, which heeds neither conditions nor overwrites.
pub(crate) fn is_used_by_alias(type_name: &str) -> bool {
    matches!(type_name, "modal" | "propertyEditorUi" | "propertyEditorSchema" | "icons" | "theme")
}

/// What an extension that is never permitted fails to do.
pub(crate) fn never_shows(type_name: &str) -> &'static str {
    let is_unseen = ["Context", "EntryPoint", "tore", "Toolset"].iter().any(|end| type_name.ends_with(end));
    if is_unseen || matches!(type_name, "repository" | "condition" | "bundle") { "never loads" } else { "never shows" }
}
