use std::collections::HashMap;

use navigator::tools::{STABLE_TOOLS, is_portable_name};
use registry::{Extension, Severity, js};
use serde_json::Value;

use crate::clash::{MOST_RIVALS, overwrite_each_other};
use crate::site::Site;
use crate::types::TOOLSETS;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "invalid-tool",
    level: Severity::Error,
    summary: "A toolset declares a tool whose name or schema a consumer would reject.",
    explanation: "\
This reads a toolset's `meta.tools`. A name must suit MCP, OpenAI, Anthropic and Gemini alike: at most 64 letters,
digits, `_` and `-`, with a letter or `_` first. No other tool that is available at the same time may have it. A tool needs
a description. Its `inputSchema` must be a JSON Schema of `type: 'object'`, with no `oneOf`, `anyOf` or `allOf` at its root,
`items` on every array, and no required property that it does not describe. The host must be able to apply each of its
keywords.",
    example: "\
 { type: 'webMcpToolset', alias: 'Acme.Toolset.Orders', api: () => import('./tools.js'), meta: { tools: [
-  { name: 'acme.orders.list', description: 'Lists the open orders.' },
+  { name: 'acme_list_orders', description: 'Lists the open orders.' },
 ] } }",
    find,
};

const JSON_TYPES: [&str; 7] = ["object", "array", "string", "number", "integer", "boolean", "null"];
const UNIONS: [&str; 3] = ["oneOf", "anyOf", "allOf"];

type Fault = (String, &'static str);

fn find(site: &Site<'_>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut owners: HashMap<&str, Vec<Extension<'_>>> = HashMap::new();
    for toolset in TOOLSETS.into_iter().flat_map(|type_name| site.own_of_type(type_name)) {
        let Some(tools) = toolset.meta("tools") else { continue };
        let problem = |tool: &str, (fault, remedy): Fault| {
            Problem::new(toolset, "/meta/tools", format!("in `{}`, {tool} {fault}", toolset.alias())).remedy(remedy)
        };
        let Some(tools) = tools.as_array() else {
            problems
                .push(problem("`meta.tools`", ("is not a list, so no tool is declared".to_owned(), "write a list")));
            continue;
        };
        for (index, tool) in tools.iter().enumerate() {
            let is_unread = |key: &str| toolset.is_unread(&format!("/meta/tools/{index}/{key}"));
            let name = tool["name"].as_str();
            let title = name.map_or_else(|| format!("tool number {}", index + 1), |name| format!("the tool `{name}`"));
            let faults = [
                name_fault(name).filter(|_| !is_unread("name")),
                description_fault(tool).filter(|_| !is_unread("description")),
                tool.get("inputSchema").filter(|_| !is_unread("inputSchema")).and_then(root_fault),
            ];
            problems.extend(faults.into_iter().flatten().map(|fault| problem(&title, fault)));

            let Some(earlier) = name.map(|name| owners.entry(name).or_default()) else { continue };
            let competes =
                |other: &&Extension<'_>| !overwrite_each_other(**other, toolset) && site.coincide(**other, toolset);
            if let Some(other) = earlier.iter().take(MOST_RIVALS).find(competes) {
                let fault = format!("is refused, as `{}` has a tool of that name first", other.alias());
                problems.push(problem(&title, (fault, "rename it")).beside(other.origin(), "declared here first"));
            }
            earlier.push(toolset);
        }
    }
    problems
}

fn name_fault(name: Option<&str>) -> Option<Fault> {
    let (fault, remedy) = match name {
        None => ("has no `name`, so it is left out", "give it one"),
        Some(name) if !is_portable_name(name) => (
            "has a name that some consumers reject",
            "use at most 64 letters, digits, `_` and `-`, and begin with a letter",
        ),
        Some(name) if STABLE_TOOLS.iter().any(|tool| tool.name == name) => {
            ("is refused, as a built-in tool has that name", "begin the name with your package's")
        }
        Some(_) => return None,
    };
    Some((fault.to_owned(), remedy))
}

fn description_fault(tool: &Value) -> Option<Fault> {
    let is_blank = tool["description"].as_str().is_none_or(|text| text.trim().is_empty());
    is_blank.then(|| ("has no `description`, so WebMCP rejects it".to_owned(), "say what it does"))
}

fn root_fault(schema: &Value) -> Option<Fault> {
    if let Some(union) = UNIONS.into_iter().find(|key| schema.get(key).is_some()) {
        let fault = format!("has `{union}` at the root of its `inputSchema`, which some consumers reject");
        return Some((fault, "move it into a property, or make several tools"));
    }
    if schema["type"] != "object" {
        let fault = "has an `inputSchema` that is not of `type: 'object'`, which consumers reject".to_owned();
        return Some((fault, "make the input a property of an object"));
    }
    schema_fault(schema, "inputSchema").or_else(|| {
        let fault = navigator::schema::unsupported(schema, "inputSchema", navigator::schema::matches)?;
        Some((format!("is refused, as {fault}"), "correct it, or leave it out and check the input in the tool"))
    })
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
