//! The body of `GET /user/current`. Unlike the rest of a context it is Umbraco's format, so it may gain keys.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{DEFAULT_USER_GROUPS, Fact, groups};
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
            other_keys: BTreeMap<String, IgnoredAny>,
        }

        impl User {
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
    /// A strange key beside a whole body is a later release's. In the place of a missing one it is a slip.
    fn misspelling(&self) -> Option<String> {
        self.other_keys.keys().filter(|key| !UNREAD_KEYS.contains(&key.as_str())).find_map(|key| {
            let unread = UNREAD_KEYS.into_iter().filter(|key| !self.other_keys.contains_key(*key));
            let meant = *nearest(key, self.missing_keys().into_iter().chain(unread)).first()?;
            Some(format!("unknown field `{key}`; did you mean `{meant}`?"))
        })
    }
}

/// A user, written out or named by one of Umbraco's default groups. Every place in a sidebar shares it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "User", type = "string | object"))]
pub(crate) struct SharedUser(Arc<User>);

impl Deref for SharedUser {
    type Target = User;

    fn deref(&self) -> &User {
        &self.0
    }
}

impl<'de> Deserialize<'de> for SharedUser {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(UserVisitor).map(|user| Self(Arc::new(user)))
    }
}

struct UserVisitor;

impl<'de> Visitor<'de> for UserVisitor {
    type Value = User;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the body of GET /user/current, or the name of a default user group")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<User, E> {
        let unknown = || format!("`{name}` is not a default user group; use {}", quoted(DEFAULT_USER_GROUPS, "or"));
        let body = groups::member_of(name).ok_or_else(|| E::custom(unknown()))?;
        body.deserialize_any(self).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<User, A::Error> {
        let mut user = User::deserialize(MapAccessDeserializer::new(map))?;
        if let Some(misspelling) = user.misspelling() {
            return Err(A::Error::custom(misspelling));
        }
        user.other_keys.clear();
        Ok(user)
    }
}
