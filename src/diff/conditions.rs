//! Conditions that come, go or change. One breaks unless it lets through all that passed before.

use navigator::{CatalogEntry, condition_words};
use serde_json::{Map, Value};

use super::ChangeKind::{Added, Changed, Removed};
use super::{Aspect, Change, Side};

const CORE: &str = "Umb.Condition.";

/// Those for which `match: x` means `oneOf: [x]`.
const MATCH_OR_ONE_OF: [&str; 8] = [
    "SectionAlias",
    "WorkspaceAlias",
    "WorkspaceContentTypeAlias",
    "WorkspaceContentTypeUnique",
    "Entity.Type",
    "Entity.Unique",
    "EntityContentType.Unique",
    "CurrentUser.GroupId",
];

fn alias_of(config: &Value) -> &str {
    config.get("alias").and_then(Value::as_str).unwrap_or_default()
}

pub(super) fn aspect_of(config: &Value) -> Aspect {
    let is_on_user = ["Permission", ".CurrentUser."].iter().any(|part| alias_of(config).contains(part));
    if is_on_user { Aspect::Permission } else { Aspect::Condition }
}

/// A config of core's, as its two lists and the rest.
#[derive(PartialEq)]
struct Parts {
    all_of: Vec<Value>,
    one_of: Option<Vec<Value>>,
    rest: Map<String, Value>,
}

impl Parts {
    fn of(config: &Value) -> Option<Self> {
        let name = alias_of(config).strip_prefix(CORE)?;
        let mut rest = config.as_object()?.clone();
        let mut take = |key: &str| rest.get(key).and_then(Value::as_array).cloned().inspect(|_| _ = rest.remove(key));
        if name.starts_with("UserPermission.") {
            let (all_of, one_of) = (take("allOf").unwrap_or_default(), take("oneOf").filter(|list| !list.is_empty()));
            return Some(Self { all_of, one_of, rest });
        }
        let one_of = MATCH_OR_ONE_OF.contains(&name).then(|| take("oneOf"))?;
        let matched = rest.remove("match").map(|value| vec![value]);
        Some(Self { all_of: Vec::new(), one_of: Some(matched.or(one_of)?), rest })
    }

    fn implies(&self, other: &Self) -> bool {
        let is_within = |part: &[Value], whole: &[Value]| part.iter().all(|item| whole.contains(item));
        let has_one = other.one_of.as_ref().is_none_or(|wanted| {
            self.one_of.as_ref().is_some_and(|had| is_within(had, wanted))
                || wanted.iter().any(|item| self.all_of.contains(item))
        });
        self.rest == other.rest && is_within(&other.all_of, &self.all_of) && has_one
    }
}

/// Whether whatever passes `config` is sure to pass `other`.
fn implies(config: &Value, other: &Value) -> bool {
    config == other || Parts::of(config).zip(Parts::of(other)).is_some_and(|(config, other)| config.implies(&other))
}

pub(super) fn changes(old: &CatalogEntry, new: &CatalogEntry, side: &Side<'_>) -> Vec<Change> {
    let has_equal = |configs: &[Value], config| configs.iter().any(|x| implies(x, config) && implies(config, x));
    let mut gone: Vec<&Value> = old.conditions.iter().filter(|config| !has_equal(&new.conditions, config)).collect();
    let mut changes = Vec::new();
    for (index, config) in new.conditions.iter().enumerate().filter(|(_, x)| !has_equal(&old.conditions, x)) {
        let change = |kind, message| Change::new(&new.alias, kind, aspect_of(config), message).now(config);
        let words = condition_words(config);
        let change = match gone.iter().position(|x| alias_of(x) == alias_of(config)).map(|at| gone.remove(at)) {
            Some(was) => change(Changed, format!("it needs `{words}` in place of `{}`", condition_words(was))).was(was),
            None => change(Added, format!("it now needs `{words}`")),
        };
        let origin = side.extension(&new.alias).map(|extension| extension.condition_origin(index));
        changes.push(change.breaking_if(!old.conditions.iter().any(|was| implies(was, config))).at(origin));
    }
    let is_unread = new.unread.iter().any(|pointer| pointer.is_empty() || pointer.starts_with("/conditions"));
    let doubt = if is_unread { ", as far as its conditions could be read" } else { "" };
    changes.extend(gone.into_iter().map(|config| {
        let message = format!("it no longer needs `{}`{doubt}", condition_words(config));
        Change::new(&new.alias, Removed, aspect_of(config), message).was(config)
    }));
    changes
}
