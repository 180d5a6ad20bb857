//! Stored values are changed in place, so that whatever an edit does not concern stays as it is.

use serde_json::{Map, Value};

use super::Answer;
use crate::failure::{ErrorCode, Failure};

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Settings hold numbers as numbers or as text.
pub fn count(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| text(value).parse().ok())
}

pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| text(value).parse().ok())
}

/// An object of these members, leaving out those that are null.
pub fn record(members: &mut [(&str, Value)]) -> Value {
    let mut record = Map::new();
    for (name, value) in members.iter_mut().filter(|(_, value)| !value.is_null()) {
        record.insert((*name).to_owned(), value.take());
    }
    record.into()
}

/// Null in place of false, which [`record`] leaves out.
pub fn flag(is_set: bool) -> Value {
    if is_set { true.into() } else { Value::Null }
}

pub fn with_key<'a>(list: &'a Value, key: &str) -> Option<&'a Value> {
    items(list).iter().find(|item| item["key"] == key)
}

pub fn damaged() -> Failure {
    Failure::new(ErrorCode::Failed, "The stored value does not have its editor's shape, so it is left as it is")
}

/// What is at a path such as `/layout/0/areas`. Members that are missing on the way are made.
pub fn reach<'a>(mut value: &'a mut Value, path: &str) -> Answer<&'a mut Value> {
    for step in path.split('/').skip(1) {
        if value.is_null() {
            *value = Map::new().into();
        }
        value = match value {
            Value::Object(members) => members.entry(step).or_insert(Value::Null),
            Value::Array(items) => {
                step.parse().ok().and_then(|index: usize| items.get_mut(index)).ok_or_else(damaged)?
            }
            _ => return Err(damaged()),
        };
    }
    Ok(value)
}

pub fn reach_list<'a>(value: &'a mut Value, path: &str) -> Answer<&'a mut Vec<Value>> {
    let list = reach(value, path)?;
    if list.is_null() {
        *list = Value::Array(Vec::new());
    }
    list.as_array_mut().ok_or_else(damaged)
}

/// What is at a path, or null.
pub fn at<'a>(value: &'a Value, path: &str) -> &'a Value {
    value.pointer(path).unwrap_or(&Value::Null)
}
