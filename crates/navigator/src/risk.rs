//! What running a control can do. Manifests carry no such flag, so this is a judgement by kind and by alias.

use std::fmt;

use registry::{Extension, js};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What running a control or a tool can do. A manifest may state it in `meta.risk`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Risk {
    /// Changes nothing on the server.
    Read,
    /// Adds or saves something.
    Write,
    /// Changes the live site, or is awkward to undo.
    Publish,
    /// Removes something that can be restored.
    Restorable,
    /// Cannot be undone.
    Permanent,
    /// Changes users, groups or credentials.
    Security,
    /// Only its code knows.
    Unknown,
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_ascii_lowercase())
    }
}

impl Risk {
    /// Every class.
    pub const ALL: [Self; 7] =
        [Self::Read, Self::Write, Self::Publish, Self::Restorable, Self::Permanent, Self::Security, Self::Unknown];

    /// The class of a control. None for every other type of extension.
    pub fn of(extension: Extension<'_>) -> Option<Self> {
        let is_save_button = extension.meta("risk").is_none() && is_save_button(extension);
        Self::by_kind_and_alias(extension)
            .map(|risk| if risk == Self::Unknown && is_save_button { Self::Write } else { risk })
    }

    pub(crate) fn by_kind_and_alias(extension: Extension<'_>) -> Option<Self> {
        let inferred = match extension.type_name() {
            "workspaceView" => return Some(Self::Read),
            "entityCreateOptionAction" => Self::Write,
            "entityAction"
            | "entityBulkAction"
            | "collectionAction"
            | "workspaceAction"
            | "workspaceActionMenuItem" => {
                extension.kind().and_then(of_kind).or_else(|| of_core_alias(extension.alias())).unwrap_or(Self::Unknown)
            }
            _ => return None,
        };
        let stated = extension.meta("risk").and_then(|risk| Self::deserialize(risk).ok());
        Some(stated.unwrap_or(if inferred != Self::Read && concerns_users(extension) {
            Self::Security
        } else {
            inferred
        }))
    }
}

fn of_kind(kind: &str) -> Option<Risk> {
    Some(match kind {
        "delete" | "deleteWithRelation" | "folderDelete" | "emptyRecycleBin" => Risk::Permanent,
        "trash" | "trashWithRelation" | "trashFolder" => Risk::Restorable,
        "moveTo" | "contentPublish" | "contentUnpublish" | "contentRollback" | "renameServerFile" => Risk::Publish,
        "sortChildrenOf" | "sortChildrenOfContent" | "restoreFromRecycleBin" => Risk::Publish,
        "create" | "folderCreate" | "folderUpdate" | "duplicate" | "duplicateTo" | "previewOption" => Risk::Write,
        "reloadTreeItemChildren" => Risk::Read,
        _ => return None,
    })
}

/// Whether a workspace's button is labelled Save, or has an alias that ends so and a label that promises no more.
/// Its class is no evidence, since neither a dump nor a bundle names it.
fn is_save_button(extension: Extension<'_>) -> bool {
    let label = extension.meta_text("label").unwrap_or_default();
    let term = label.strip_prefix('#').and_then(|key| key.split_once('_')).map_or(label, |(_, key)| key);
    let words: String = term.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let says_save = matches!(words.as_str(), "save" | "savechanges" | "saveandclose" | "saveclose");
    let says_more = ["publish", "delete", "send", "deploy", "saveand"].iter().any(|word| words.contains(word));
    let is_called_save = extension.alias().rsplit('.').next().is_some_and(|verb| verb.eq_ignore_ascii_case("save"));
    extension.type_name() == "workspaceAction" && (says_save || (is_called_save && !says_more))
}

/// Core's aliases end in their verb.
fn of_core_alias(alias: &str) -> Option<Risk> {
    Some(match alias.strip_prefix("Umb.")?.rsplit('.').next()? {
        "Export" | "ProductionMode" => Risk::Read,
        "Create" | "CreateBlueprint" | "CreateOptions" | "Notifications" | "Unregister" => Risk::Write,
        "Save" | "SaveAndPreview" | "Submit" | "SubmitCreate" | "SubmitUpdate" => Risk::Write,
        "Publish" | "SaveAndPublish" | "PublishWithDescendants" | "SchedulePublishing" | "Unpublish" => Risk::Publish,
        "Rollback" | "CultureAndHostnames" | "PublicAccess" => Risk::Publish,
        // An import overwrites what has the same key.
        "Import" => Risk::Permanent,
        _ => return None,
    })
}

/// The entity types, workspaces and collections in which any change is one of security.
pub const USER_PLACES: [&str; 11] = [
    "user",
    "user-root",
    "user-group",
    "user-group-root",
    "current-user",
    "Umb.Workspace.User",
    "Umb.Workspace.UserGroup",
    "Umb.Workspace.CurrentUser",
    "Umb.Collection.User",
    "Umb.Collection.UserGroup",
    "Umb.WorkspaceAction.User.Save",
];

/// Whether it is offered for users and their groups, and for nothing else.
fn concerns_users(extension: Extension<'_>) -> bool {
    let names_a_place = |config: &&Value| {
        let alias = config.get("alias").and_then(Value::as_str).and_then(|alias| alias.strip_prefix("Umb.Condition."));
        matches!(alias, Some("WorkspaceAlias" | "WorkspaceEntityType" | "CollectionAlias"))
    };
    let configs = extension.conditions().iter().filter(names_a_place);
    let fields = ["forEntityTypes", "forWorkspaceActions"].map(|field| extension.field(field));
    let lists = fields.into_iter().chain(configs.map(|config| config.get("match").or(config.get("oneOf"))));
    lists.flatten().any(|list| {
        js::strings(Some(list)).next().is_some() && js::strings(Some(list)).all(|place| USER_PLACES.contains(&place))
    })
}
