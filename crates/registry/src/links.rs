//! Which fields of a manifest point at something else.

use serde::Serialize;
use serde_json::Value;

use crate::{Extension, js};

/// What a link means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Relation {
    /// It has the target among its conditions.
    Condition,
    /// It overwrites the target.
    Overwrites,
    /// A condition confines it to the target: a section, workspace, collection or tree.
    ShownIn,
    /// It lists itself under the target: a menu, tree, workspace action or property editor.
    MemberOf,
    /// It shows or calls the target: a menu, tree, collection, repository, section, property editor and so on.
    Uses,
    /// It stands for the target entity type.
    Represents,
    /// It applies to the target entity type.
    AppliesTo,
    /// It accepts the target entity type as a child or a destination.
    Supports,
}

/// Stands in for a manifest type where a link points at an entity type.
pub(crate) const ENTITY_TYPE: &str = "entityType";

pub(crate) struct Reference<'a> {
    pub relation: Relation,
    pub target_type: &'a str,
    pub name: &'a str,
}

const FIELDS: &[(&str, Relation, &str)] = &[
    ("forEntityTypes", Relation::AppliesTo, ENTITY_TYPE),
    ("forTrees", Relation::MemberOf, "tree"),
    ("forWorkspaceActions", Relation::MemberOf, "workspaceAction"),
    ("forPropertyEditorUis", Relation::MemberOf, "propertyEditorUi"),
];

fn meta_link(type_name: &str, key: &str) -> Option<(Relation, &'static str)> {
    Some(match (type_name, key) {
        ("sectionSidebarApp", "menu") => (Relation::Uses, "menu"),
        ("menuItem", "menus") => (Relation::MemberOf, "menu"),
        ("sectionSidebarApp" | "menuItem" | "workspace", "entityType") => (Relation::Represents, ENTITY_TYPE),
        ("globalSearch", "sectionAlias") => (Relation::Uses, "section"),
        ("propertyEditorSchema", "defaultPropertyEditorUiAlias") => (Relation::Uses, "propertyEditorUi"),
        ("propertyEditorUi", "propertyEditorSchemaAlias") => (Relation::Uses, "propertyEditorSchema"),
        (_, "treeAlias") => (Relation::Uses, "tree"),
        (_, "collectionAlias") => (Relation::Uses, "collection"),
        (_, "menuItemAlias") => (Relation::Uses, "menuItem"),
        (_, "searchProviderAlias") => (Relation::Uses, "searchProvider"),
        (_, "supportedEntityTypes" | "destinationRootEntityType") => (Relation::Supports, ENTITY_TYPE),
        _ if key == "repositoryAlias" || key.ends_with("RepositoryAlias") => (Relation::Uses, "repository"),
        _ => return None,
    })
}

/// What a condition's config names, and whether it reads `oneOf` when `match` is empty.
fn condition_link(alias: &str) -> Option<(Relation, &'static str, bool)> {
    Some(match alias.strip_prefix("Umb.Condition.")? {
        "SectionAlias" => (Relation::ShownIn, "section", true),
        "SectionUserPermission" => (Relation::Uses, "section", false),
        "WorkspaceAlias" => (Relation::ShownIn, "workspace", true),
        "CollectionAlias" => (Relation::ShownIn, "collection", false),
        "TreeAlias" => (Relation::ShownIn, "tree", false),
        "WorkspaceEntityType" => (Relation::AppliesTo, ENTITY_TYPE, false),
        "Entity.Type" => (Relation::AppliesTo, ENTITY_TYPE, true),
        _ => return None,
    })
}

pub(crate) fn references(extension: Extension<'_>) -> Vec<Reference<'_>> {
    let mut found = Vec::new();
    let mut add = |relation: Relation, target_type, names: Option<_>| {
        found.extend(js::strings(names).map(|name| Reference { relation, target_type, name }));
    };
    add(Relation::Overwrites, extension.type_name(), extension.field("overwrites"));
    for (key, relation, target_type) in FIELDS {
        add(*relation, target_type, extension.field(key));
    }
    for (key, value) in extension.meta_entries() {
        if let Some((relation, target_type)) = meta_link(extension.type_name(), key) {
            add(relation, target_type, Some(value));
        }
    }
    for config in extension.conditions() {
        let alias = config.get("alias");
        add(Relation::Condition, "condition", alias);
        if let Some((relation, target_type, reads_one_of)) = alias.and_then(Value::as_str).and_then(condition_link) {
            let exact = config.get("match").filter(|value| js::is_truthy(value));
            add(relation, target_type, exact.or(config.get("oneOf").filter(|_| reads_one_of)));
        }
    }
    found
}
