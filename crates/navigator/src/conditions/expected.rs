use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::probes::{Found, Probe, Shape};
use crate::FactChange;
use crate::nearest::quoted;

/// What a condition wants of one fact.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Expected {
    /// The context is provided, whatever it holds.
    Provided,
    /// The fact has this value.
    Is(Value),
    /// The fact has any other value, or is null.
    IsNot(Value),
    /// The fact is this text, in any case.
    IsIgnoringCase(String),
    /// The fact is one of these values.
    OneOf(Vec<Value>),
    /// The fact is a part of this text, which is how Umbraco reads text given in place of a list.
    PartOf(String),
    /// The list holds all of these.
    HasAll(Vec<String>),
    /// The list holds one of these.
    HasAny(Vec<String>),
    /// The list holds none of these.
    HasNone(Vec<String>),
    /// The list has more than one item.
    HasSeveral,
}

fn equals(found: Found<'_>, value: &Value) -> bool {
    match found {
        Found::Root => value.is_null(),
        Found::Flag(flag) => value == flag,
        Found::Text(text) => value == text,
        _ => false,
    }
}

impl Expected {
    pub(crate) fn accepts(&self, found: Found<'_>) -> Option<bool> {
        if matches!(found, Found::Unknown) {
            return None;
        }
        Some(match self {
            Self::Provided => !matches!(found, Found::Absent),
            Self::Is(value) => equals(found, value),
            Self::IsNot(value) => !equals(found, value),
            Self::IsIgnoringCase(wanted) => found.texts().any(|text| text.to_lowercase() == wanted.to_lowercase()),
            Self::OneOf(values) => values.iter().any(|value| equals(found, value)),
            Self::PartOf(whole) => found.texts().any(|text| !text.is_empty() && whole.contains(text)),
            Self::HasAll(items) => items.iter().all(|item| found.has(item)),
            Self::HasAny(items) => items.iter().any(|item| found.has(item)),
            Self::HasNone(items) => !items.iter().any(|item| found.has(item)),
            Self::HasSeveral => found.texts().nth(1).is_some(),
        })
    }

    /// The smallest change to the fact at `path` after which it is no longer refused.
    pub(crate) fn remedy(&self, probe: Probe, path: &str, found: Found<'_>) -> Option<FactChange> {
        let fact = path.to_owned();
        let items = |items: &[String], keep: &dyn Fn(&str) -> bool| {
            items.iter().filter(|item| keep(item)).map(|item| probe.item(item)).collect()
        };
        let value = match self {
            Self::HasAll(all) => return Some(FactChange::Add { fact, values: items(all, &|x| !found.has(x)) }),
            Self::HasAny(any) => return Some(FactChange::Add { fact, values: vec![probe.item(any.first()?)] }),
            Self::HasNone(none) => return Some(FactChange::Remove { fact, values: items(none, &|x| found.has(x)) }),
            Self::HasSeveral => {
                let cultures = ["en-US", "da-DK"].into_iter().filter(|culture| !found.has(culture));
                let values = cultures.take(2_usize.saturating_sub(found.texts().count())).map(Value::from).collect();
                return Some(FactChange::Add { fact, values });
            }
            Self::PartOf(whole) if probe.shape == Shape::Texts => vec![whole.as_str()].into(),
            Self::PartOf(text) | Self::IsIgnoringCase(text) => text.as_str().into(),
            Self::Is(value) => value.clone(),
            Self::OneOf(values) => values.first()?.clone(),
            Self::IsNot(Value::Bool(flag)) => (!flag).into(),
            Self::IsNot(Value::String(text)) => other_than(text).into(),
            Self::IsNot(_) => return None,
            Self::Provided => example_of(path),
        };
        Some(FactChange::Set { fact, value })
    }
}

/// The usual value of a fact that must not be `text`.
fn other_than(text: &str) -> String {
    match text {
        "Production" => "BackofficeDevelopment".to_owned(),
        "Disabled" => "Active".to_owned(),
        _ => format!("any but {text}"),
    }
}

fn example_of(path: &str) -> Value {
    match path {
        "entity.entityType" => "document".into(),
        "server.runtimeMode" => "BackofficeDevelopment".into(),
        "entity.userWorkspace.unique" => "a user's key".into(),
        _ => serde_json::json!({}),
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match self {
            Self::Provided => f.write_str("be provided"),
            Self::Is(value) => write!(f, "be `{}`", plain(value)),
            Self::IsNot(value) => write!(f, "not be `{}`", plain(value)),
            Self::IsIgnoringCase(text) => write!(f, "be `{text}`, in any case"),
            Self::OneOf(values) => write!(f, "be {}", quoted(values.iter().map(plain), "or")),
            Self::PartOf(text) => write!(f, "be part of the text `{text}`"),
            Self::HasAll(items) => write!(f, "hold {}", quoted(items, "and")),
            Self::HasAny(items) => write!(f, "hold {}", quoted(items, "or")),
            Self::HasNone(items) => write!(f, "not hold {}", quoted(items, "or")),
            Self::HasSeveral => f.write_str("hold more than one item"),
        }
    }
}
