//! What makes a model's provider or an MCP client reject a tool.

use navigator::tools::is_portable_name;
use registry::js;
use serde_json::Value;

const JSON_TYPES: [&str; 7] = ["object", "array", "string", "number", "integer", "boolean", "null"];
const UNIONS: [&str; 3] = ["oneOf", "anyOf", "allOf"];

/// What is wrong, to follow the tool's name, and the remedy.
pub(crate) type Fault = (String, &'static str);

pub(crate) fn portability_fault(name: &str) -> Option<Fault> {
    let remedy = "use at most 64 letters, digits, `_` and `-`, and begin with a letter";
    (!is_portable_name(name)).then(|| ("has a name that some consumers reject".to_owned(), remedy))
}

pub(crate) fn root_fault(schema: &Value, field: &str) -> Option<Fault> {
    if let Some(union) = UNIONS.into_iter().find(|key| schema.get(key).is_some()) {
        let fault = format!("has `{union}` at the root of its `{field}`, which some consumers reject");
        return Some((fault, "move it into a property, or make several tools"));
    }
    if schema["type"] != "object" {
        let article = if field.starts_with('i') { "an" } else { "a" };
        let fault = format!("has {article} `{field}` that is not of `type: 'object'`, which consumers reject");
        return Some((fault, "make the input a property of an object"));
    }
    schema_fault(schema, field)
}

fn schema_fault(schema: &Value, path: &str) -> Option<Fault> {
    let fault = |what: String, remedy| Some((format!("has a schema that consumers reject: {what}"), remedy));
    if !schema.is_object() && !schema.is_boolean() {
        return fault(format!("`{path}` is not a schema"), "write an object with a `type`");
    }
    let types = || js::strings(schema.get("type"));
    if let Some(unknown) = types().find(|name| !JSON_TYPES.contains(name)) {
        return fault(format!("`{path}` has the type `{unknown}`"), "use one of JSON Schema's seven types");
    }
    if types().any(|name| name == "array") && schema.get("items").is_none() {
        return fault(format!("`{path}` is an array without `items`"), "describe its items");
    }
    if schema.get("properties").is_some_and(|properties| !properties.is_object()) {
        return fault(format!("`{path}.properties` is not an object"), "map each name to its schema");
    }
    if schema.get("required").is_some_and(|required| !required.is_array()) {
        return fault(format!("`{path}.required` is not a list"), "list the names on the object that has them");
    }
    let mut required = js::strings(schema.get("required")).filter(|_| types().any(|name| name == "object"));
    if let Some(name) = required.find(|name| schema["properties"].get(name).is_none()) {
        return fault(
            format!("`{path}` requires `{name}`, which is not among its `properties`"),
            "describe it, or correct the name",
        );
    }
    let properties =
        schema["properties"].as_object().into_iter().flatten().map(|(name, x)| (format!("properties.{name}"), x));
    let items = schema.get("items").map(|items| ("items".to_owned(), items));
    let branches = UNIONS
        .into_iter()
        .flat_map(|key| schema[key].as_array().into_iter().flatten().map(move |x| (key.to_owned(), x)));
    properties.chain(items).chain(branches).find_map(|(step, inner)| schema_fault(inner, &format!("{path}.{step}")))
}
