//! User groups, and those of a new Umbraco site.

use serde::Deserialize;
use serde_json::Value;

use super::{ContextError, Permission, Reference};
use crate::nearest::quoted;

/// The names that stand for a member of one of Umbraco's default user groups.
pub const DEFAULT_USER_GROUPS: [&str; 4] = ["administrators", "editors", "writers", "translators"];

pub(super) const ADMINISTRATORS: &str = "e5e7f6c8-7f9c-4b5b-8d5d-9e1e5a4f7e4d";

const EDITING: &str = "Create Read Update Delete CreateBlueprint Notifications Publish Unpublish Duplicate Move Sort PublicAccess Rollback";
const EVERY_ELEMENT_VERB: &str = "Create Read Update Delete Duplicate Move Publish Unpublish Rollback";
const EVERY_FOLDER_VERB: &str = "Create Read Update Delete Move";

/// A user group: one of a new site's, or one that the Management API gave. See [`ContextBuilder::groups`].
///
/// [`ContextBuilder::groups`]: crate::ContextBuilder::groups
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a user group, as GET /user-group gives it")]
pub struct UserGroup {
    pub(super) id: Option<String>,
    name: String,
    #[serde(default)]
    pub(super) alias: String,
    pub(super) sections: Vec<String>,
    pub(super) fallback_permissions: Vec<String>,
    pub(super) permissions: Vec<Permission>,
    pub(super) languages: Vec<String>,
    pub(super) has_access_to_all_languages: bool,
    pub(super) document_start_node: Option<Reference>,
    pub(super) document_root_access: bool,
    pub(super) media_root_access: bool,
    /// Elements came with 18.
    #[serde(default)]
    pub(super) element_root_access: bool,
}

impl TryFrom<Value> for UserGroup {
    type Error = ContextError;

    fn try_from(json: Value) -> Result<Self, ContextError> {
        Ok(serde_path_to_error::deserialize(&json)?)
    }
}

impl UserGroup {
    fn preset([name, alias, key]: [&str; 3], sections: &str, [documents, elements, folders]: [&str; 3]) -> Self {
        let prefixed = |(prefix, names): (&str, &str)| -> Vec<String> {
            names.split_whitespace().map(|name| format!("Umb.{prefix}.{name}")).collect()
        };
        let verbs = [
            ("Document", documents),
            ("Document.PropertyValue", "Read Write"),
            ("Element", elements),
            ("ElementContainer", folders),
        ];
        Self {
            id: Some(key.to_owned()),
            name: name.to_owned(),
            alias: alias.to_owned(),
            sections: prefixed(("Section", sections)),
            fallback_permissions: verbs.map(prefixed).concat(),
            permissions: Vec::new(),
            languages: Vec::new(),
            has_access_to_all_languages: true,
            document_start_node: None,
            document_root_access: true,
            media_root_access: true,
            element_root_access: true,
        }
    }

    /// The Administrators of a new site.
    pub fn administrators() -> Self {
        Self::preset(
            ["Administrators", "admin", ADMINISTRATORS],
            "Content Media Library Settings Packages Users Members Translation Forms",
            [&format!("{EDITING} Permissions CultureAndHostnames"), EVERY_ELEMENT_VERB, EVERY_FOLDER_VERB],
        )
    }

    /// The Editors of a new site.
    pub fn editors() -> Self {
        let names = ["Editors", "editor", "44dc260e-b4d4-4dd9-9081-eec5598f1641"];
        Self::preset(names, "Content Media Library Forms", [EDITING, EVERY_ELEMENT_VERB, EVERY_FOLDER_VERB])
    }

    /// The Writers of a new site.
    pub fn writers() -> Self {
        let verbs = ["Create Read Update Notifications", "Create Read Update", "Create Read Update"];
        Self::preset(["Writers", "writer", "9fc2a16f-528c-46d6-a014-75bf4ec2480c"], "Content Library", verbs)
    }

    /// The Translators of a new site.
    pub fn translators() -> Self {
        let names = ["Translators", "translator", "f2012e4c-d232-4bd1-8eae-4384032d97d8"];
        Self::preset(names, "Translation", ["Read Update"; 3])
    }

    #[doc(hidden)]
    pub fn defaults() -> Vec<Self> {
        vec![Self::administrators(), Self::editors(), Self::writers(), Self::translators()]
    }

    /// Reads the body of `GET /user-group`, its `items` alone, or the body of `GET /user-group/{id}`.
    pub fn parse_list(json: &str) -> Result<Vec<Self>, ContextError> {
        #[derive(Deserialize)]
        struct Page {
            items: Vec<UserGroup>,
        }
        let json: Value = serde_json::from_str(json).map_err(|error| ContextError(error.to_string()))?;
        let groups = match json {
            Value::Array(_) => serde_path_to_error::deserialize(&json)?,
            _ if json.get("items").is_some() => serde_path_to_error::deserialize::<_, Page>(&json)?.items,
            _ if json.get("allowedSections").is_some() => {
                return Err(ContextError("this is a user, and not a user group".to_owned()));
            }
            _ => vec![json.try_into()?],
        };
        if groups.is_empty() { Err(ContextError("this list holds no user group".to_owned())) } else { Ok(groups) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first group with this name, alias or key, in any case. Any start of a default group's name will do.
    #[doc(hidden)]
    pub fn named<'a>(name: &str, groups: &'a [Self]) -> Result<&'a Self, ContextError> {
        let wanted = name.to_lowercase();
        let in_full = DEFAULT_USER_GROUPS.into_iter().find(|full| wanted.len() > 2 && full.starts_with(&wanted));
        let find = |wanted: &str| {
            let names = |group: &'a Self| [&group.name, &group.alias].into_iter().chain(&group.id);
            groups.iter().find(|group| names(group).any(|name| !name.is_empty() && name.to_lowercase() == wanted))
        };
        find(&wanted).or_else(|| find(in_full?)).ok_or_else(|| {
            ContextError(if groups == Self::defaults() {
                format!("`{name}` is not a default user group; use {}", quoted(DEFAULT_USER_GROUPS, "or"))
            } else {
                format!("no user group is called `{name}`; use {}", quoted(groups.iter().map(Self::name), "or"))
            })
        })
    }
}
