//! Checks input against a JSON Schema. No browser or client does.
//!
//! The validators on crates.io are each larger than the whole engine. This one knows the keywords that tools use, and
//! passes over `pattern`, `format` and `$ref`.

use registry::js;
use serde_json::{Map, Value};

use crate::nearest::{did_you_mean, nearest, quoted};

/// What a schema that lists properties says of other keys, if it does not say.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum OtherKeys {
    Allowed,
    Refused,
}

/// Gives the first fault, in words. Some models send null for each optional property that they leave out, so a null
/// that the schema does not allow there is taken out instead.
pub fn validate(schema: &Value, value: &mut Value, path: &str, other_keys: OtherKeys) -> Result<(), String> {
    if value.is_null() && schema["nullable"] == true {
        return Ok(());
    }
    let types: Vec<&str> = js::strings(schema.get("type")).collect();
    if !types.is_empty() && !types.iter().any(|name| has_type(value, name)) {
        return Err(format!("`{path}` must be of type {}, not {}", types.join(" or "), type_name(value)));
    }
    let constant = schema.get("const").map(std::slice::from_ref);
    if let Some(allowed) = schema["enum"].as_array().map(Vec::as_slice).or(constant)
        && !allowed.contains(value)
    {
        return Err(format!("`{path}` must be {}", quoted(allowed, "or")));
    }
    check_bounds(schema, value, path)?;

    for part in schema["allOf"].as_array().into_iter().flatten() {
        validate(part, value, path, OtherKeys::Allowed)?;
    }
    for choices in ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()) {
        let fault_of = |choice| validate(choice, &mut value.clone(), path, OtherKeys::Allowed).err();
        if let Some(faults) = choices.iter().map(fault_of).collect::<Option<Vec<_>>>().filter(|x| !x.is_empty()) {
            return Err(faults.join(", or "));
        }
    }
    match value {
        Value::Object(object) => check_object(schema, object, path, other_keys),
        Value::Array(items) => (items.iter_mut().enumerate())
            .try_for_each(|(index, item)| validate(&schema["items"], item, &format!("{path}[{index}]"), other_keys)),
        _ => Ok(()),
    }
}

fn check_object(
    schema: &Value,
    object: &mut Map<String, Value>,
    path: &str,
    other_keys: OtherKeys,
) -> Result<(), String> {
    let properties = schema["properties"].as_object();
    let required = || js::strings(schema.get("required"));
    let others = &schema["additionalProperties"];
    let is_closed = *others == false || (other_keys == OtherKeys::Refused && properties.is_some());

    let mut left_out = Vec::new();
    for (key, value) in object.iter_mut() {
        let property = properties.and_then(|properties| properties.get(key));
        if property.is_none() && is_closed {
            let known = properties.into_iter().flat_map(Map::keys).map(String::as_str);
            return Err(format!("`{path}` has no property `{key}`{}", did_you_mean(&nearest(key, known))));
        }
        match validate(property.unwrap_or(others), value, &format!("{path}.{key}"), other_keys) {
            Err(_) if value.is_null() && !required().any(|name| name == key) => left_out.push(key.clone()),
            outcome => outcome?,
        }
    }
    object.retain(|key, _| !left_out.contains(key));
    let missing: Vec<&str> = required().filter(|name| !object.contains_key(*name)).collect();
    if missing.is_empty() { Ok(()) } else { Err(format!("`{path}` needs {}", quoted(missing, "and"))) }
}

fn check_bounds(schema: &Value, value: &Value, path: &str) -> Result<(), String> {
    let (size, least, most, unit) = match value {
        Value::Number(number) => (number.as_f64().unwrap_or_default(), "minimum", "maximum", ""),
        Value::String(text) => (text.chars().count() as f64, "minLength", "maxLength", " characters long"),
        Value::Array(items) => (items.len() as f64, "minItems", "maxItems", " items long"),
        _ => return Ok(()),
    };
    let (least, most) = (&schema[least], &schema[most]);
    if least.as_f64().is_some_and(|least| size < least) {
        Err(format!("`{path}` must be at least {least}{unit}"))
    } else if most.as_f64().is_some_and(|most| size > most) {
        Err(format!("`{path}` must be at most {most}{unit}"))
    } else {
        Ok(())
    }
}

fn has_type(value: &Value, name: &str) -> bool {
    name == type_name(value) || (name == "integer" && (value.is_i64() || value.is_u64()))
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
