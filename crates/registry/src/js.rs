//! JavaScript's coercions, for the places where Umbraco applies them to a manifest's fields.

use serde_json::Value;

/// `Boolean(value)`.
pub fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(_) | Value::Object(_) => true,
    }
}

/// `Number(value)`, or `None` where that is not finite.
pub fn to_number(value: &Value) -> Option<f64> {
    match value {
        Value::Null => Some(0.0),
        Value::Bool(flag) => Some(f64::from(u8::from(*flag))),
        Value::Number(number) => number.as_f64(),
        Value::String(text) if text.trim().is_empty() => Some(0.0),
        Value::String(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
        Value::Array(_) | Value::Object(_) => None,
    }
}

/// `items.sort((a, b) => weight(b) - weight(a))`.
pub fn heaviest_first<T>(mut items: Vec<T>, weight: fn(&T) -> f64) -> Vec<T> {
    // Adding zero turns -0 into 0.
    items.sort_by(|a, b| (weight(b) + 0.0).total_cmp(&(weight(a) + 0.0)));
    items
}

/// `value.includes(wanted)`, which on a string looks for a substring. `None` where it throws.
pub fn includes(value: &Value, wanted: &str) -> Option<bool> {
    match value {
        Value::Array(items) => Some(items.iter().any(|item| item == wanted)),
        Value::String(text) => Some(text.contains(wanted)),
        _ => None,
    }
}

/// The text in a field that takes one string or an array of them.
pub fn strings(value: Option<&Value>) -> impl Iterator<Item = &str> {
    let items = match value {
        Some(Value::Array(items)) => items.as_slice(),
        Some(one) => std::slice::from_ref(one),
        None => &[],
    };
    items.iter().filter_map(Value::as_str)
}
