//! JavaScript's coercions, for the places where Umbraco applies them to a manifest's fields.

use std::collections::BinaryHeap;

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
        Value::String(text) => parse_number(text.trim()),
        Value::Array(_) | Value::Object(_) => None,
    }
}

/// Rewrites a decimal as JSON has it. The standard library's parser would add 12 KB of tables to the browser's download.
fn parse_number(text: &str) -> Option<f64> {
    let (sign, unsigned) = text.strip_prefix('-').map_or((1.0, text.strip_prefix('+').unwrap_or(text)), |x| (-1.0, x));
    let (mantissa, exponent) = unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty()).unwrap_or("0");
    let json = serde_json::from_str::<Value>(&format!("{whole}.{fraction}0{exponent}")).ok();
    json?.as_f64().filter(|_| !digits.is_empty() && digits.bytes().all(|x| x.is_ascii_digit())).map(|x| x * sign)
}

/// `items.toSorted((a, b) => weight(b) - weight(a))`. Only the indexes are sorted, and by a heap, so that the
/// browser's engine holds one small sort instead of a large one for each type.
pub fn heaviest_first<T>(items: &[T], weight: impl Fn(&T) -> f64) -> impl Iterator<Item = &T> {
    fn order(weights: &[f64]) -> Vec<usize> {
        // A heavier weight gets a smaller rank. Adding zero turns -0 into 0.
        let rank = |weight: &f64| {
            let bits = (weight + 0.0).to_bits();
            if *weight < 0.0 { bits } else { bits ^ (u64::MAX >> 1) }
        };
        let heap: BinaryHeap<(u64, usize)> = weights.iter().map(rank).zip(0..).collect();
        heap.into_sorted_vec().into_iter().map(|(_, index)| index).collect()
    }
    order(&items.iter().map(weight).collect::<Vec<_>>()).into_iter().map(|index| &items[index])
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
