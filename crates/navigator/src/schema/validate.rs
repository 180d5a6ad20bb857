//! Applies a schema to a value.

use std::cell::Cell;

use registry::js;
use serde_json::{Map, Value};

use super::Matcher;
use super::formats::test_of;
use super::keywords::{resolve, unsupported};
use crate::nearest::{did_you_mean, nearest, quoted};

/// A `$ref` can lead back to itself, or double the work at each step.
const DEEPEST: usize = 200;
const MOST_STEPS: usize = 2_000_000;

/// What a schema that lists properties says of other keys, if it does not say.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum OtherKeys {
    /// They pass, as JSON Schema has it.
    Allowed,
    /// They are taken for slips.
    Refused,
}

type Checked = Result<(), String>;

/// Gives the first fault, in words. Some models send null for each optional property that they leave out, so a null
/// that the schema does not allow there is taken out instead.
pub fn validate(schema: &Value, value: &mut Value, path: &str, other_keys: OtherKeys, matcher: Matcher) -> Checked {
    if let Some(fault) = unsupported(schema, "schema", matcher) {
        return Err(format!("`{path}` cannot be checked, as {fault}"));
    }
    let steps = Cell::new(0);
    let checked = Walk { root: schema, other_keys, matcher, depth: 0, steps: &steps }.check(schema, value, path);
    if steps.get() > MOST_STEPS {
        Err(format!("`{path}` cannot be checked, as its schema does not end"))
    } else {
        checked
    }
}

#[derive(Clone, Copy)]
struct Walk<'a> {
    root: &'a Value,
    other_keys: OtherKeys,
    matcher: Matcher,
    depth: usize,
    steps: &'a Cell<usize>,
}

fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(fault()) }
}

impl Walk<'_> {
    fn check(self, schema: &Value, value: &mut Value, path: &str) -> Checked {
        self.steps.set(self.steps.get().saturating_add(if self.depth > DEEPEST { MOST_STEPS } else { 1 }));
        require(*schema != false && self.steps.get() <= MOST_STEPS, || format!("`{path}` is not allowed"))?;
        if value.is_null() && schema["nullable"] == true {
            return Ok(());
        }
        let inner = Self { depth: self.depth + 1, ..self };
        check_kind(schema, value, path)?;
        match value {
            Value::Object(object) => inner.check_object(schema, object, path),
            Value::Array(items) => inner.check_array(schema, items, path),
            Value::String(text) => check_text(schema, text, path, self.matcher),
            Value::Number(number) => check_number(schema, number.as_f64().unwrap_or_default(), path),
            _ => Ok(()),
        }?;
        Self { other_keys: OtherKeys::Allowed, ..inner }.check_parts(schema, value, path)
    }

    /// As `check`, for a schema that the value need not fit.
    fn fault(self, schema: &Value, value: &Value, path: &str) -> Option<String> {
        self.check(schema, &mut value.clone(), path).err()
    }

    /// The schemas that apply to the same value.
    fn check_parts(self, schema: &Value, value: &mut Value, path: &str) -> Checked {
        let branch = schema.get("if").map(|test| &schema[self.fault(test, value, path).map_or("then", |_| "else")]);
        let dependents = ["dependencies", "dependentSchemas"].into_iter().flat_map(|key| members(&schema[key]));
        let dependents = dependents.filter(|(name, part)| value.get(name).is_some() && !part.is_array());
        let parts: Vec<&Value> = (listed(&schema["allOf"]).iter())
            .chain(resolve(self.root, &schema["$ref"]))
            .chain(branch)
            .chain(dependents.map(|(_, part)| part))
            .collect();
        parts.into_iter().try_for_each(|part| self.check(part, value, path))?;

        for keyword in ["anyOf", "oneOf"] {
            let Some(choices) = schema[keyword].as_array() else { continue };
            let faults: Vec<String> = choices.iter().filter_map(|choice| self.fault(choice, value, path)).collect();
            let fitting = choices.len() - faults.len();
            require(fitting > 0, || faults.join(", or "))?;
            require(fitting == 1 || keyword == "anyOf", || format!("`{path}` must fit one of `oneOf`, not {fitting}"))?;
        }
        let is_ruled_out = schema.get("not").is_some_and(|not| self.fault(not, value, path).is_none());
        require(!is_ruled_out, || format!("`{path}` must not fit {}", schema["not"]))
    }

    fn check_object(self, schema: &Value, object: &mut Map<String, Value>, path: &str) -> Checked {
        let properties = schema["properties"].as_object();
        let required = || js::strings(schema.get("required"));
        let others = &schema["additionalProperties"];
        let is_closed = *others == false || (self.other_keys == OtherKeys::Refused && properties.is_some());

        let mut left_out = Vec::new();
        for (key, value) in object.iter_mut() {
            self.check(&schema["propertyNames"], &mut key.as_str().into(), &format!("the key {path}.{key}"))?;
            let patterned =
                members(&schema["patternProperties"]).filter(|(pattern, _)| (self.matcher)(pattern, key) == Some(true));
            let mut parts: Vec<&Value> =
                schema["properties"].get(key).into_iter().chain(patterned.map(|x| x.1)).collect();
            if parts.is_empty() {
                let known = properties.into_iter().flat_map(Map::keys).map(String::as_str);
                require(!is_closed, || {
                    format!("`{path}` has no property `{key}`{}", did_you_mean(&nearest(key, known)))
                })?;
                parts.push(others);
            }
            match parts.into_iter().try_for_each(|part| self.check(part, value, &format!("{path}.{key}"))) {
                Err(_) if value.is_null() && !required().any(|name| name == key) => left_out.push(key.clone()),
                outcome => outcome?,
            }
        }
        object.retain(|key, _| !left_out.contains(key));

        let dependents = ["dependencies", "dependentRequired"].into_iter().flat_map(|key| members(&schema[key]));
        let implied = dependents.filter(|(name, _)| object.contains_key(*name)).flat_map(|x| js::strings(Some(x.1)));
        let missing: Vec<&str> = required().chain(implied).filter(|name| !object.contains_key(*name)).collect();
        require(missing.is_empty(), || format!("`{path}` needs {}", quoted(&missing, "and")))?;
        check_size(schema, object.len() as f64, ["minProperties", "maxProperties"], path, " properties large")
    }

    fn check_array(self, schema: &Value, items: &mut [Value], path: &str) -> Checked {
        check_size(schema, items.len() as f64, ["minItems", "maxItems"], path, " items long")?;
        let (first, rest) = match schema["items"].as_array() {
            Some(first) => (first.as_slice(), &schema["additionalItems"]),
            None => (listed(&schema["prefixItems"]), &schema["items"]),
        };
        for (index, item) in items.iter_mut().enumerate() {
            self.check(first.get(index).unwrap_or(rest), item, &format!("{path}[{index}]"))?;
        }
        if let Some(wanted) = schema.get("contains") {
            let count = items.iter().filter(|item| self.fault(wanted, item, path).is_none()).count();
            require(count > 0 || schema.get("minContains").is_some(), || format!("`{path}` must contain {wanted}"))?;
            check_size(schema, count as f64, ["minContains", "maxContains"], path, " fitting items long")?;
        }
        let is_repeated = |index: &usize| items[..*index].iter().any(|other| are_equal(other, &items[*index]));
        let repeated = (schema["uniqueItems"] == true).then(|| (0..items.len()).find(is_repeated)).flatten();
        repeated.map_or(Ok(()), |index| Err(format!("`{path}[{index}]` is in the list twice")))
    }
}

fn check_kind(schema: &Value, value: &Value, path: &str) -> Checked {
    let types: Vec<&str> = js::strings(schema.get("type")).collect();
    let is_whole = value.as_f64().is_some_and(|number| number.fract() == 0.0);
    let has_type = |name: &&str| *name == type_name(value) || (*name == "integer" && is_whole);
    require(types.is_empty() || types.iter().any(has_type), || {
        format!("`{path}` must be of type {}, not {}", types.join(" or "), type_name(value))
    })?;
    let lists = [schema["enum"].as_array().map(Vec::as_slice), schema.get("const").map(std::slice::from_ref)];
    lists.into_iter().flatten().try_for_each(|allowed| {
        require(allowed.iter().any(|x| are_equal(x, value)), || format!("`{path}` must be {}", quoted(allowed, "or")))
    })
}

fn check_text(schema: &Value, text: &str, path: &str, matcher: Matcher) -> Checked {
    check_size(schema, text.chars().count() as f64, ["minLength", "maxLength"], path, " characters long")?;
    if let Some(pattern) = schema["pattern"].as_str() {
        require(matcher(pattern, text) == Some(true), || format!("`{path}` must match /{pattern}/"))?;
    }
    let format = schema["format"].as_str().unwrap_or_default();
    require(test_of(format).is_none_or(|test| test(text)), || format!("`{path}` is not a {format}"))
}

fn check_number(schema: &Value, number: f64, path: &str) -> Checked {
    check_size(schema, number, ["minimum", "maximum"], path, "")?;
    let bound = |keyword: &str, words: &str, holds: fn(f64, f64) -> bool| {
        let limit = &schema[keyword];
        require(limit.as_f64().is_none_or(|limit| holds(number, limit)), || format!("`{path}` must be {words} {limit}"))
    };
    bound("exclusiveMinimum", "more than", |number, limit| number > limit)?;
    bound("exclusiveMaximum", "less than", |number, limit| number < limit)?;
    // 0.3 is a multiple of 0.1, though not in binary.
    bound("multipleOf", "a multiple of", |number, step| (number / step - (number / step).round()).abs() < 1e-9)
}

fn check_size(schema: &Value, size: f64, keywords: [&str; 2], path: &str, unit: &str) -> Checked {
    let [least, most] = keywords.map(|keyword| &schema[keyword]);
    require(least.as_f64().is_none_or(|least| size >= least), || format!("`{path}` must be at least {least}{unit}"))?;
    require(most.as_f64().is_none_or(|most| size <= most), || format!("`{path}` must be at most {most}{unit}"))
}

/// JSON has one kind of number, so 1 is 1.0.
fn are_equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_equal(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| are_equal(a, b)))
        }
        _ => a == b,
    }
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
