use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Context, ContextError};
use crate::nearest::quoted;

/// A change to one fact of a context. `fact` is a path such as `entity.isTrashed` or `user.permissions.2.verbs`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "change", rename_all = "camelCase")]
#[non_exhaustive]
pub enum FactChange {
    /// Gives a fact a value.
    Set {
        /// The fact.
        fact: String,
        /// Its new value.
        value: Value,
    },
    /// Adds to a list.
    Add {
        /// The list.
        fact: String,
        /// What it gains.
        values: Vec<Value>,
    },
    /// Takes out of a list.
    Remove {
        /// The list.
        fact: String,
        /// What it loses.
        values: Vec<Value>,
    },
}

impl FactChange {
    pub(crate) fn fact(&self) -> &str {
        let (Self::Set { fact, .. } | Self::Add { fact, .. } | Self::Remove { fact, .. }) = self;
        fact
    }
}

impl fmt::Display for FactChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |value: &Value| {
            let value = value.get("id").unwrap_or(value);
            value.as_str().map_or_else(|| value.to_string(), str::to_owned)
        };
        match self {
            Self::Set { fact, value } => write!(f, "set {fact} to `{}`", plain(value)),
            Self::Add { fact, values } => write!(f, "add {} to {fact}", quoted(values.iter().map(plain), "and")),
            Self::Remove { fact, values } => {
                write!(f, "remove {} from {fact}", quoted(values.iter().map(plain), "and"))
            }
        }
    }
}

impl Context {
    /// This context after a change, such as one that an explanation proposes.
    pub fn with(&self, change: &FactChange) -> Result<Self, ContextError> {
        self.json_with(change)?.try_into()
    }

    /// For a change of the library's own, where nobody would read why it does not fit.
    pub(crate) fn trying(&self, change: &FactChange) -> Option<Self> {
        serde::Deserialize::deserialize(&self.json_with(change).ok()?).ok()
    }

    fn json_with(&self, change: &FactChange) -> Result<Value, ContextError> {
        let mut json = serde_json::to_value(self).map_err(|error| ContextError(error.to_string()))?;
        let fact = change.fact();
        let slot = slot(&mut json, fact).ok_or_else(|| ContextError(format!("there is no fact `{fact}`")))?;
        let items = slot.as_array().into_iter().flatten();
        *slot = match change {
            FactChange::Set { value, .. } => value.clone(),
            FactChange::Add { values, .. } => items.chain(values).cloned().collect(),
            FactChange::Remove { values, .. } => items.filter(|item| !values.contains(item)).cloned().collect(),
        };
        Ok(json)
    }
}

fn slot<'a>(context: &'a mut Value, fact: &str) -> Option<&'a mut Value> {
    // A condition's alias has dots of its own.
    let parts = if fact.starts_with("conditions.") { 2 } else { usize::MAX };
    fact.splitn(parts, '.').try_fold(context, |parent, key| {
        if parent.is_null() {
            *parent = Value::Object(Map::new());
        }
        match parent {
            Value::Object(members) => Some(members.entry(key).or_insert(Value::Null)),
            Value::Array(items) => items.get_mut(key.parse::<usize>().ok()?),
            _ => None,
        }
    })
}
