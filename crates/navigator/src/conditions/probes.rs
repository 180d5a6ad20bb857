//! Reads single facts out of a context.

use serde_json::{Value, json};

use crate::context::{Context, Fact, Reference};

/// The value of a fact.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Found<'a> {
    Unknown,
    Absent,
    /// A context that is provided, whatever it holds.
    Provided,
    /// The null `unique` of a root.
    Root,
    Flag(bool),
    Text(&'a str),
    Texts(&'a [String]),
    References(&'a [Reference]),
}

impl<'a> Found<'a> {
    /// The text, or each text of the list.
    pub fn texts(self) -> impl Iterator<Item = &'a str> {
        let (one, texts, references): (_, &[String], &[Reference]) = match self {
            Self::Text(text) => (Some(text), &[], &[]),
            Self::Texts(texts) => (None, texts, &[]),
            Self::References(references) => (None, &[], references),
            _ => (None, &[], &[]),
        };
        one.into_iter().chain(texts.iter().map(String::as_str)).chain(references.iter().map(|x| x.id.as_str()))
    }

    pub fn has(self, wanted: &str) -> bool {
        self.texts().any(|text| text == wanted)
    }

    /// None where it is unknown.
    pub fn to_json(self) -> Option<Value> {
        Some(match self {
            Self::Unknown => return None,
            Self::Absent | Self::Root => Value::Null,
            Self::Provided => json!({}),
            Self::Flag(flag) => flag.into(),
            Self::Text(text) => text.into(),
            Self::Texts(_) | Self::References(_) => self.texts().collect(),
        })
    }
}

fn found<'a, T>(fact: Fact<&'a T>, known: impl FnOnce(&'a T) -> Found<'a>) -> Found<'a> {
    match fact {
        Fact::Unknown => Found::Unknown,
        Fact::Absent => Found::Absent,
        Fact::Known(value) => known(value),
    }
}

/// The sort of value that a fact has when it is known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Provided,
    Flag,
    Text,
    Texts,
    References,
}

/// A fact's path in a context file, and how to read it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Probe {
    pub path: &'static str,
    pub shape: Shape,
    pub read: for<'a> fn(&'a Context) -> Found<'a>,
}

impl Probe {
    /// One item of this list, as a context file writes it.
    pub fn item(&self, text: &str) -> Value {
        if self.shape == Shape::References { json!({ "id": text }) } else { text.into() }
    }
}

macro_rules! probes {
    ($($name:ident $path:literal = $shape:ident($($field:ident).+);)*) => {
        $(pub(crate) const $name: Probe = Probe {
            path: $path,
            shape: Shape::$shape,
            read: |context| found(Fact::Known(context)$(.then(|x| &x.$field))+, probes!(@$shape)),
        };)*
    };
    (@Provided) => { |_| Found::Provided };
    (@Flag) => { |flag| Found::Flag(*flag) };
    (@$shape:ident) => { |value| Found::$shape(value) };
}

probes! {
    USER "user" = Provided(user);
    USER_ID "user.id" = Text(user.id);
    IS_ADMIN "user.isAdmin" = Flag(user.is_admin);
    USER_GROUPS "user.userGroupIds" = References(user.user_group_ids);
    ALLOWED_SECTIONS "user.allowedSections" = Texts(user.allowed_sections);
    FALLBACK_VERBS "user.fallbackPermissions" = Texts(user.fallback_permissions);
    PERMISSIONS "user.permissions" = Provided(user.permissions);
    START_NODES "user.documentStartNodeIds" = References(user.document_start_node_ids);
    DOCUMENT_ROOT_ACCESS "user.hasDocumentRootAccess" = Flag(user.has_document_root_access);
    MEDIA_ROOT_ACCESS "user.hasMediaRootAccess" = Flag(user.has_media_root_access);
    ELEMENT_ROOT_ACCESS "user.hasElementRootAccess" = Flag(user.has_element_root_access);
    USER_LANGUAGES "user.languages" = Texts(user.languages);
    ALL_LANGUAGES "user.hasAccessToAllLanguages" = Flag(user.has_access_to_all_languages);
    RUNTIME_MODE "server.runtimeMode" = Text(server.runtime_mode);
    CHANGE_PASSWORD "server.allowChangePassword" = Flag(server.allow_change_password);
    TWO_FACTOR "server.allowTwoFactor" = Flag(server.allow_two_factor);
    OWN_CHANGE_PASSWORD "server.currentUser.allowChangePassword" = Flag(server.current_user.allow_change_password);
    OWN_TWO_FACTOR "server.currentUser.allowTwoFactor" = Flag(server.current_user.allow_two_factor);
    SERVER_LANGUAGES "server.languages" = Texts(server.languages);
    SECTION "section" = Text(section);
    ENTITY "entity" = Provided(entity);
    ENTITY_TYPE "entity.entityType" = Text(entity.entity_type);
    IS_TRASHED "entity.isTrashed" = Flag(entity.is_trashed);
    HAS_CHILDREN "entity.hasChildren" = Flag(entity.has_children);
    ANCESTORS "entity.ancestors" = Provided(entity.ancestors);
    TREE_ITEM_HAS_CHILDREN "entity.treeItemHasChildren" = Flag(entity.tree_item_has_children);
    IS_DELETABLE "entity.isDeletable" = Flag(entity.is_deletable);
    CONTENT_TYPE_UNIQUE "entity.contentTypeUnique" = Text(entity.content_type_unique);
    OPEN_USER "entity.userWorkspace.unique" = Text(entity.user_workspace.unique);
    OPEN_USER_STATE "entity.userWorkspace.state" = Text(entity.user_workspace.state);
    OPEN_USER_KIND "entity.userWorkspace.kind" = Text(entity.user_workspace.kind);
    WORKSPACE_ALIAS "workspace.alias" = Text(workspace.alias);
    WORKSPACE_ENTITY_TYPE "workspace.entityType" = Text(workspace.entity_type);
    IS_NEW "workspace.isNew" = Flag(workspace.is_new);
    IS_LOADED "workspace.isLoaded" = Flag(workspace.is_loaded);
    HAS_COLLECTION "workspace.hasCollection" = Flag(workspace.has_collection);
    HAS_PROPERTIES "workspace.hasProperties" = Flag(workspace.has_properties);
    CONTENT_TYPE_ALIASES "workspace.contentTypeAliases" = Texts(workspace.content_type_aliases);
    CONTENT_TYPE_UNIQUES "workspace.contentTypeUniques" = Texts(workspace.content_type_uniques);
    COLLECTION_ALIAS "collection.alias" = Text(collection.alias);
    COLLECTION_HAS_ITEMS "collection.hasItems" = Flag(collection.has_items);
    TREE "tree" = Text(tree);
    PROPERTY "property" = Provided(property);
    PROPERTY_HAS_VALUE "property.hasValue" = Flag(property.has_value);
    PROPERTY_IS_READ_ONLY "property.isReadOnly" = Flag(property.is_read_only);
    ENTRY_HAS_SETTINGS "blockEntry.hasSettings" = Flag(block_entry.has_settings);
    ENTRY_IS_EXPOSED "blockEntry.isExposed" = Flag(block_entry.is_exposed);
    ENTRY_IS_READ_ONLY "blockEntry.isReadOnly" = Flag(block_entry.is_read_only);
    ENTRY_SHOWS_CONTENT_EDIT "blockEntry.showContentEdit" = Flag(block_entry.show_content_edit);
    BLOCK_HAS_SETTINGS "blockWorkspace.hasSettings" = Flag(block_workspace.has_settings);
    BLOCK_IS_EXPOSED "blockWorkspace.isExposed" = Flag(block_workspace.is_exposed);
    BLOCK_IS_READ_ONLY "blockWorkspace.isReadOnly" = Flag(block_workspace.is_read_only);
    SUPPORTS_TEXT_FILTER "dataPicker.supportsTextFilter" = Flag(data_picker.supports_text_filter);
    IN_MODAL "inModal" = Flag(in_modal);
    IS_ROUTABLE "isRoutable" = Flag(is_routable);
}

pub(crate) const UNIQUE: Probe = Probe {
    path: "entity.unique",
    shape: Shape::Text,
    read: |context| {
        found(context.entity.as_ref(), |entity| match &entity.unique {
            Fact::Unknown => Found::Unknown,
            Fact::Absent => Found::Root,
            Fact::Known(unique) => Found::Text(unique),
        })
    },
};
