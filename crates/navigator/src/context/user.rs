//! The body of `GET /user/current`. Unlike the rest of a context it is Umbraco's format, so it may gain keys.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Fact;
use crate::nearest::{nearest, quoted};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "an object with an `id`")]
pub(crate) struct Reference {
    pub id: String,
}

/// One entry of a user's granular permissions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a permission entry")]
pub(crate) struct Permission {
    #[serde(rename = "$type")]
    pub model: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document: Option<Reference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<Reference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element_container: Option<Reference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property_type: Option<Reference>,
    pub verbs: Vec<String>,
}

macro_rules! user {
    ($($key:literal $field:ident: $kind:ty,)*) => {
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub(crate) struct User {
            $(#[serde(rename = $key, skip_serializing_if = "Fact::is_unknown")] pub $field: Fact<$kind>,)*
            #[serde(flatten, skip_serializing)]
            pub(super) other_keys: BTreeMap<String, Value>,
        }

        impl User {
            /// Its own facts, and those of `other` where it has none.
            pub(super) fn or(mut self, other: Self) -> Self {
                $(self.$field.assume(other.$field);)*
                self
            }

            fn missing_keys(&self) -> Vec<&'static str> {
                [$(self.$field.is_unknown().then_some($key)),*].into_iter().flatten().collect()
            }
        }
    };
}

user! {
    "id" id: String,
    "name" name: String,
    "isAdmin" is_admin: bool,
    "userGroupIds" user_group_ids: Vec<Reference>,
    "allowedSections" allowed_sections: Vec<String>,
    "fallbackPermissions" fallback_permissions: Vec<String>,
    "permissions" permissions: Vec<Permission>,
    "documentStartNodeIds" document_start_node_ids: Vec<Reference>,
    "hasDocumentRootAccess" has_document_root_access: bool,
    "hasMediaRootAccess" has_media_root_access: bool,
    "hasElementRootAccess" has_element_root_access: bool,
    "languages" languages: Vec<String>,
    "hasAccessToAllLanguages" has_access_to_all_languages: bool,
}

/// Keys of the body that no condition reads.
const UNREAD_KEYS: [&str; 7] = [
    "userName",
    "email",
    "languageIsoCode",
    "avatarUrls",
    "mediaStartNodeIds",
    "elementStartNodeIds",
    "hasAccessToSensitiveData",
];

impl User {
    /// Why it is not the body of `GET /user/current`, nor a part of one.
    pub(super) fn flaw(&self) -> Option<String> {
        let has = |key: &str| self.other_keys.contains_key(key);
        let strange = Vec::from_iter(self.other_keys.keys().filter(|key| !UNREAD_KEYS.contains(&key.as_str())).take(3));
        let says_nothing = self.missing_keys() == Self::default().missing_keys();
        let how = "give groups to `--group`, or as `{\"groups\": […]}` for a user who is in them";
        match self.misspelling() {
            _ if has("items") && says_nothing => Some(format!("this is a list, and not one user; {how}")),
            _ if has("sections") && has("documentRootAccess") => {
                Some(format!("this is a user group, and not a user; {how}"))
            }
            None if says_nothing && !strange.is_empty() => {
                Some(format!("this has none of a user's keys, but {}", quoted(strange, "and")))
            }
            misspelling => misspelling,
        }
    }

    /// A strange key beside a whole body is a later release's. In the place of a missing one it is a slip.
    fn misspelling(&self) -> Option<String> {
        self.other_keys.keys().filter(|key| !UNREAD_KEYS.contains(&key.as_str())).find_map(|key| {
            let unread = UNREAD_KEYS.into_iter().filter(|key| !self.other_keys.contains_key(*key));
            let meant = *nearest(key, self.missing_keys().into_iter().chain(unread)).first()?;
            Some(format!("unknown field `{key}`; did you mean `{meant}`?"))
        })
    }
}
