//! The user of a context: written out, or made of groups as Umbraco's server makes one.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::Fact::{self, Known};
use super::groups::ADMINISTRATORS;
use super::{ContextError, Permission, Reference, User, UserGroup};

fn united<'a>(lists: impl IntoIterator<Item = &'a Vec<String>>) -> Vec<String> {
    lists.into_iter().flatten().collect::<IndexSet<_>>().into_iter().cloned().collect()
}

/// What an entry is about.
fn subject(entry: &Permission) -> (&str, [Option<&str>; 4]) {
    let references = [&entry.document, &entry.element, &entry.element_container, &entry.property_type];
    (&entry.model, references.map(|reference| Some(reference.as_ref()?.id.as_str())))
}

/// On a node where one group has an entry, each of the others adds its fallback verbs.
fn merged_permissions(groups: &[UserGroup]) -> Vec<Permission> {
    let mut by_subject: IndexMap<_, Vec<(usize, &Permission)>> = IndexMap::new();
    for (index, group) in groups.iter().enumerate() {
        group.permissions.iter().for_each(|entry| by_subject.entry(subject(entry)).or_default().push((index, entry)));
    }
    let merged = |entries: Vec<(usize, &Permission)>| {
        let first = entries[0].1;
        let is_on_node = first.document.is_some() || first.element.is_some() || first.element_container.is_some();
        let others = groups.iter().enumerate().filter(|(index, _)| is_on_node && entries.iter().all(|x| x.0 != *index));
        let verbs = entries.iter().map(|(_, entry)| &entry.verbs).chain(others.map(|(_, x)| &x.fallback_permissions));
        Permission { verbs: united(verbs), ..first.clone() }
    };
    by_subject.into_values().map(merged).collect()
}

impl User {
    /// What `GET /user/current` gives for someone who is in these groups, and has no start node of their own.
    pub(super) fn member_of(groups: &[UserGroup]) -> Self {
        let any = |has: fn(&UserGroup) -> bool| Known(groups.iter().any(has));
        let all = |list: fn(&UserGroup) -> &Vec<String>| Known(united(groups.iter().map(list)));
        let references = |ids: IndexSet<&String>| ids.into_iter().map(|id| Reference { id: id.clone() }).collect();
        let has_root_access = groups.iter().any(|group| group.document_root_access);
        let start_nodes = groups.iter().filter_map(|x| x.document_start_node.as_ref()).filter(|_| !has_root_access);
        let keys: Option<IndexSet<&String>> = groups.iter().map(|group| group.id.as_ref()).collect();
        Self {
            name: Known(groups.iter().map(UserGroup::name).collect::<Vec<_>>().join(" + ")),
            is_admin: any(|group| group.id.as_deref() == Some(ADMINISTRATORS) || group.alias == "admin"),
            user_group_ids: keys.map_or(Fact::Unknown, |keys| Known(references(keys))),
            allowed_sections: all(|group| &group.sections),
            fallback_permissions: all(|group| &group.fallback_permissions),
            permissions: Known(merged_permissions(groups)),
            document_start_node_ids: Known(references(start_nodes.map(|node| &node.id).collect())),
            has_document_root_access: Known(has_root_access),
            has_media_root_access: any(|group| group.media_root_access),
            has_element_root_access: any(|group| group.element_root_access),
            languages: all(|group| &group.languages),
            has_access_to_all_languages: any(|group| group.has_access_to_all_languages),
            ..Self::default()
        }
    }
}

/// A user, written out or named by one of Umbraco's default groups. Every place in a sidebar shares it.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "User", type = "string | object"))]
pub(crate) struct SharedUser(pub(super) Arc<User>);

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

/// Reads a user's `groups`: each is a group's body, or the name of a default one.
fn groups_in(list: Value) -> Result<Vec<UserGroup>, ContextError> {
    let Value::Array(groups) = list else { return Err(ContextError("expected an array".to_owned())) };
    let group = |group| match group {
        Value::String(name) => UserGroup::named(&name, &UserGroup::defaults()).cloned(),
        body => body.try_into(),
    };
    groups.into_iter().map(group).collect()
}

struct UserVisitor;

impl<'de> Visitor<'de> for UserVisitor {
    type Value = User;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the body of GET /user/current, or the name of a default user group")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<User, E> {
        let defaults = UserGroup::defaults();
        Ok(User::member_of(std::slice::from_ref(UserGroup::named(name, &defaults).map_err(E::custom)?)))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<User, A::Error> {
        let mut user = User::deserialize(MapAccessDeserializer::new(map))?;
        let groups = user.other_keys.remove("groups").map(groups_in).transpose();
        let groups = groups.map_err(|error| A::Error::custom(format!("groups: {error}")))?;
        if let Some(flaw) = user.flaw() {
            return Err(A::Error::custom(flaw));
        }
        user.other_keys.clear();
        Ok(user.or(groups.map(|groups| User::member_of(&groups)).unwrap_or_default()))
    }
}
