//! Which schemas the validator can apply in full.

use registry::js;
use serde_json::Value;

use super::Matcher;
use super::formats::test_of;
use crate::nearest::{did_you_mean, nearest};

/// What a keyword's value must be.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Anything,
    Flag,
    Number,
    List,
    Names,
    Types,
    Pattern,
    Format,
    Reference,
    /// One schema, or a list of them.
    Schemas,
    SchemasByName,
    SchemasByPattern,
    /// For each name, a schema or a list of other names.
    Dependencies,
}

const KEYWORDS: [(Holds, &str); 13] = [
    (
        Holds::Anything,
        "const $schema $id $comment title description markdownDescription enumDescriptions default example examples \
         deprecated readOnly writeOnly contentEncoding contentMediaType",
    ),
    (Holds::Flag, "uniqueItems nullable"),
    (
        Holds::Number,
        "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems \
         minContains maxContains minProperties maxProperties",
    ),
    (Holds::List, "enum"),
    (Holds::Names, "required"),
    (Holds::Types, "type"),
    (Holds::Pattern, "pattern"),
    (Holds::Format, "format"),
    (Holds::Reference, "$ref"),
    (
        Holds::Schemas,
        "allOf anyOf oneOf not if then else items prefixItems additionalItems contains additionalProperties \
         propertyNames",
    ),
    (Holds::SchemasByName, "properties $defs definitions"),
    (Holds::SchemasByPattern, "patternProperties"),
    (Holds::Dependencies, "dependencies dependentRequired dependentSchemas"),
];

const TYPES: [&str; 7] = ["object", "array", "string", "number", "integer", "boolean", "null"];

/// What a `$ref` points at. Only a pointer into the same schema is followed.
pub(super) fn resolve<'a>(root: &'a Value, reference: &Value) -> Option<&'a Value> {
    let pointer = percent_encoding::percent_decode_str(reference.as_str()?.strip_prefix('#')?).decode_utf8().ok()?;
    root.pointer(&pointer).filter(|target| target.is_object() || target.is_boolean())
}

/// The first part of a schema that could not be applied, in words. `path` names the schema.
pub fn unsupported(schema: &Value, path: &str, matcher: Matcher) -> Option<String> {
    fault_in(schema, schema, path, matcher)
}

fn fault_in(root: &Value, schema: &Value, path: &str, matcher: Matcher) -> Option<String> {
    let Some(keywords) = schema.as_object() else {
        return (!schema.is_boolean()).then(|| format!("`{path}` is not a schema"));
    };
    keywords.iter().filter(|(keyword, _)| !keyword.starts_with("x-")).find_map(|(keyword, value)| {
        match KEYWORDS.iter().find(|(_, names)| names.split(' ').any(|name| name == keyword)) {
            Some((holds, _)) => fault_of(root, *holds, value, &format!("{path}.{keyword}"), matcher),
            None => {
                let similar = nearest(keyword, KEYWORDS.iter().flat_map(|(_, names)| names.split(' ')));
                Some(format!("`{path}` has the unsupported keyword `{keyword}`{}", did_you_mean(&similar)))
            }
        }
    })
}

fn fault_of(root: &Value, holds: Holds, value: &Value, path: &str, matcher: Matcher) -> Option<String> {
    let is_names = |value: &Value| value.as_array().is_some_and(|names| names.iter().all(Value::is_string));
    let is_type = |name| TYPES.contains(&name);
    let (fits, wanted) = match holds {
        Holds::Anything => return None,
        Holds::Flag => (value.is_boolean(), "true or false"),
        Holds::Number => (value.is_number(), "a number"),
        Holds::List => (value.is_array(), "a list"),
        Holds::Names => (is_names(value), "a list of names"),
        Holds::Types => {
            ((value.is_string() || is_names(value)) && js::strings(Some(value)).all(is_type), "a JSON type")
        }
        Holds::Pattern => (value.as_str().and_then(|pattern| matcher(pattern, "")).is_some(), "a regular expression"),
        Holds::Format => (value.as_str().and_then(test_of).is_some(), "a supported format"),
        Holds::Reference => (resolve(root, value).is_some(), "a pointer to a part of the same schema"),
        Holds::Schemas => {
            let schemas = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            return schemas.iter().find_map(|schema| fault_in(root, schema, path, matcher));
        }
        Holds::SchemasByName | Holds::SchemasByPattern | Holds::Dependencies => match value.as_object() {
            None => (false, "an object"),
            Some(members) => {
                return members.iter().find_map(|(name, member)| match holds {
                    Holds::Dependencies if is_names(member) => None,
                    Holds::SchemasByPattern if matcher(name, "").is_none() => {
                        Some(format!("`{name}` in `{path}` is not a regular expression"))
                    }
                    _ => fault_in(root, member, &format!("{path}.{name}"), matcher),
                });
            }
        },
    };
    (!fits).then(|| format!("`{path}` is {value}, which is not {wanted}"))
}
