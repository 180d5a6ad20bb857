//! Every condition that Umbraco registers.

use serde_json::Value;

use super::config::{Config, is, is_not, provided};
use super::permissions::Subject;
use super::probes::*;
use super::{Expected, Test};
use crate::releases::Quirk;

pub(super) const PREFIX: &str = "Umb.Condition.";

pub(super) struct Definition {
    /// The alias, after [`PREFIX`].
    pub name: &'static str,
    /// Completes "Passes when…".
    pub passes_when: &'static str,
    pub compile: fn(Config<'_>) -> Test,
}

const fn define(name: &'static str, passes_when: &'static str, compile: fn(Config<'_>) -> Test) -> Definition {
    Definition { name, passes_when, compile }
}

fn another_user_and(state: Test) -> Test {
    Test::All(vec![provided(USER), provided(OPEN_USER), Test::AnotherUser, state])
}

#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define("SectionAlias", "the open section is `match`, else in `oneOf`",
        |x| x.match_or_includes(SECTION)),
    define("SectionUserPermission", "the user may open the section `match`",
        |x| x.holds_match(ALLOWED_SECTIONS)),
    define("WorkspaceAlias", "the workspace is `match`, else in `oneOf`",
        |x| x.match_or_includes(WORKSPACE_ALIAS)),
    define("WorkspaceEntityType", "the workspace's entity type is `match`, in any case",
        |x| x.equals_match_ignoring_case(WORKSPACE_ENTITY_TYPE)),
    define("WorkspaceEntityIsNew", "the workspace's entity is new (or is not, with `match: false`)",
        |x| x.flag(IS_NEW)),
    define("Workspace.ContentIsLoaded", "the workspace has loaded its entity",
        |_| is(IS_LOADED, true)),
    define("Workspace.ContentHasProperties", "the workspace's content type has properties",
        |_| is(HAS_PROPERTIES, true)),
    define("WorkspaceHasContentCollection", "the workspace's content has a collection",
        |_| is(HAS_COLLECTION, true)),
    define("WorkspaceContentTypeAlias", "the content type or a composition of it has the alias `match`, else one in `oneOf`",
        |x| x.list_matches(CONTENT_TYPE_ALIASES)),
    define("WorkspaceContentTypeUnique", "the content type or a composition of it has the key `match`, else one in `oneOf`",
        |x| x.list_matches(CONTENT_TYPE_UNIQUES)),
    define("CollectionAlias", "the collection is `match`; `oneOf` is not read",
        |x| x.equals_match(COLLECTION_ALIAS)),
    define("CollectionBulkActionPermission", "the function in `match` accepts the collection's settings, so it is undecided",
        |_| Test::Opaque("it is decided by the function in its `match`")),
    define("CollectionHasItems", "the collection is not empty",
        |_| is(COLLECTION_HAS_ITEMS, true)),
    define("TreeAlias", "the tree is `match`; `oneOf` is not read",
        |x| x.equals_match(TREE)),
    define("MenuAlias", "never: Umbraco has not implemented it",
        |_| Test::Never("Umbraco has not implemented it")),
    define("Entity.Type", "the entity's type is `match`, else in `oneOf`",
        |x| x.match_or_some(ENTITY_TYPE)),
    define("Entity.Unique", "the entity's unique is `match` (null is a root), else in `oneOf`",
        |x| x.entity_unique()),
    define("EntityContentType.Unique", "the entity's content type has the key `match`, else one in `oneOf`",
        |x| x.match_or_includes(CONTENT_TYPE_UNIQUE)),
    define("EntityHasChildren", "the entity has children; a workspace does not say so",
        |_| is(HAS_CHILDREN, true)),
    define("EntityIsTrashed", "the entity is in a recycle bin",
        |_| is(IS_TRASHED, true)),
    define("EntityIsNotTrashed", "the entity is not in a recycle bin, or nothing says whether it is",
        |_| is_not(IS_TRASHED, true)),
    define("InModal", "the extension is in a modal (or is not, with `match: false`)",
        |x| x.presence(IN_MODAL)),
    define("IsRoutableContext", "the extension is under a router (or is not, with `match: false`)",
        |x| x.presence(IS_ROUTABLE)),
    define("Server.IsProductionMode", "the server runs in Production mode (or does not, with `match: false`)",
        |x| x.production_mode()),
    define("MultipleAppLanguages", "the site has more than one language",
        |_| Test::Fact(SERVER_LANGUAGES, Expected::HasSeveral)),
    define("Property.HasValue", "the property's value is not `undefined`; null and empty text pass",
        |_| is(PROPERTY_HAS_VALUE, true)),
    define("Property.Writable", "the property is not read-only",
        |_| Test::All(vec![provided(PROPERTY), is_not(PROPERTY_IS_READ_ONLY, true)])),
    define("Delay", "`offset` milliseconds have passed, which counts as shown",
        |x| if x.is_positive("offset") { Test::ALWAYS } else { Test::Never("its `offset` is not a positive number") }),
    define("Switch", "it is on; it flips every `frequency` milliseconds, so it is undecided",
        |x| if x.is_positive("frequency") || !x.quirks.has(Quirk::SwitchFrequency) {
            Test::Opaque("it switches on and off with time")
        } else {
            Test::Never("its `frequency` is not a positive number")
        }),
    define("BlockWorkspaceHasSettings", "the open block has a settings type",
        |_| is(BLOCK_HAS_SETTINGS, true)),
    define("BlockWorkspaceIsExposed", "the open block is exposed (or is not, with `match: false`)",
        |x| x.flag(BLOCK_IS_EXPOSED)),
    define("BlockWorkspaceIsReadOnly", "the open block is read-only (or is not, with `match: false`)",
        |x| x.nullable_flag(BLOCK_IS_READ_ONLY)),
    define("BlockEntryHasSettings", "the block has a settings type",
        |_| is(ENTRY_HAS_SETTINGS, true)),
    define("BlockEntryIsExposed", "the block is exposed (or is not, with `match: false`)",
        |x| x.flag(ENTRY_IS_EXPOSED)),
    define("BlockEntryIsReadOnly", "the block is read-only (or is not, with `match: false`)",
        |x| x.flag(ENTRY_IS_READ_ONLY)),
    define("BlockEntryShowContentEdit", "the block's content can be edited (or cannot, with `match: false`, which is ignored before 18)",
        |x| if x.quirks.has(Quirk::ContentEditMatch) { x.flag(ENTRY_SHOWS_CONTENT_EDIT) } else { is(ENTRY_SHOWS_CONTENT_EDIT, true) }),
    define("UserPermission.Document", "the nearest permission entry on the document's path, else the fallback, has all of `allOf` and one of `oneOf`. \
            From 17.6 and from 18.1, the path must also hold a start node, unless the user has root access or `ignorerUserStartNodes` (sic) is true. Administrators get no bypass",
        |x| x.document_permission()),
    define("UserPermission.Document.PropertyValue", "the first entry for `match.propertyType.unique`, else the fallback, has all of `allOf` and one of `oneOf`",
        |x| x.property_value_permission()),
    define("UserPermission.Element", "the nearest element entry on the path, else the fallback, has all of `allOf` and one of `oneOf`",
        |x| x.element_permission(Subject::Element)),
    define("UserPermission.ElementFolder", "the nearest folder entry on the path, else the fallback, has all of `allOf` and one of `oneOf`",
        |x| x.element_permission(Subject::ElementFolder)),
    define("UserPermission.ElementOrElementFolder", "the config under `element` or the one under `folder` passes",
        |x| x.element_or_folder_permission()),
    define("UserPermission.Fallback", "the user's fallback permissions have all of `allOf` and one of `oneOf`",
        |x| x.holds_all_and_one_of(FALLBACK_VERBS)),
    define("UserPermission.Language", "the user has every language, or all of `allOf` and one of `oneOf`",
        |x| Test::Any(vec![x.holds_all_and_one_of(USER_LANGUAGES), is(ALL_LANGUAGES, true)])),
    define("CurrentUser.AllowDocumentRecycleBin", "the user has access to the root of the documents",
        |_| is(DOCUMENT_ROOT_ACCESS, true)),
    define("CurrentUser.AllowMediaRecycleBin", "the user has access to the root of the media",
        |_| is(MEDIA_ROOT_ACCESS, true)),
    define("CurrentUser.AllowElementRecycleBin", "the user has access to the root of the elements",
        |_| is(ELEMENT_ROOT_ACCESS, true)),
    define("CurrentUser.IsAdmin", "the user is an administrator",
        |_| is(IS_ADMIN, true)),
    define("CurrentUser.GroupId", "the user's group keys satisfy the first given of `match`, `oneOf`, `allOf` and `noneOf`",
        |x| x.group_membership()),
    define("CurrentUser.AllowChangePassword", "users may change their own password",
        |_| Test::Overridden(OWN_CHANGE_PASSWORD, CHANGE_PASSWORD)),
    define("CurrentUser.AllowMfaAction", "users may set up their own second factor, and an `mfaLoginProvider` is registered",
        |x| x.with_mfa_provider(Test::Overridden(OWN_TWO_FACTOR, TWO_FACTOR))),
    define("User.AllowChangePassword", "passwords may be changed",
        |_| is(CHANGE_PASSWORD, true)),
    define("User.AllowMfaAction", "second factors are allowed, and an `mfaLoginProvider` is registered",
        |x| x.with_mfa_provider(is(TWO_FACTOR, true))),
    define("User.AllowExternalLoginAction", "an `authProvider` has `meta.linking.allowManualLinking`",
        |x| if x.site.has_linkable_login { Test::ALWAYS } else { Test::Never("no `authProvider` allows manual linking") }),
    define("User.IsDefaultKind", "the open user is a person, not an API user",
        |_| is(OPEN_USER_KIND, "Default")),
    define("User.AllowDeleteAction", "the open user is not the one signed in",
        |_| another_user_and(Test::ALWAYS)),
    define("User.AllowDisableAction", "the open user is another, and is not disabled",
        |_| another_user_and(is_not(OPEN_USER_STATE, "Disabled"))),
    define("User.AllowEnableAction", "the open user is another, and is disabled",
        |_| another_user_and(is(OPEN_USER_STATE, "Disabled"))),
    define("User.AllowUnlockAction", "the open user is another, and is locked out",
        |_| another_user_and(is(OPEN_USER_STATE, "LockedOut"))),
    define("User.AllowResendInviteAction", "the open user is invited",
        |_| Test::All(vec![provided(OPEN_USER), is(OPEN_USER_STATE, "Invited")])),
    define("Template.AllowDeleteAction", "the tree item has no children; a workspace has no tree item",
        |_| is(TREE_ITEM_HAS_CHILDREN, false)),
    define("DataType.AllowDeleteAction", "the server does not call the data type undeletable, or the entity is a root",
        |_| Test::All(vec![provided(ENTITY), Test::Any(vec![is_not(IS_DELETABLE, false), is(UNIQUE, Value::Null)])])),
    define("EntityDataPicker.SupportsTextFilter", "the picker's source can filter by text",
        |_| is(SUPPORTS_TEXT_FILTER, true)),
];
