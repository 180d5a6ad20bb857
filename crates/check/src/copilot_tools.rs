//! The tools that Umbraco.AI's Copilot takes, one to a manifest.

use std::collections::HashMap;

use navigator::COPILOT_TOOL_TYPE;
use registry::{Extension, js};
use serde_json::Value;

use crate::Problem;
use crate::clash::MOST_RIVALS;
use crate::site::Site;
use crate::tool_faults::{Fault, portability_fault, root_fault};

/// What `invalid-tool` finds in them.
pub(crate) fn faults_in(site: &Site<'_>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut owners: HashMap<&str, Vec<Extension<'_>>> = HashMap::new();
    for tool in site.own_of_type(COPILOT_TOOL_TYPE).filter(|tool| !site.lacks_its_kind(*tool)) {
        let problem = |pointer: &str, (fault, remedy): Fault| {
            Problem::new(tool, pointer, format!("the Copilot tool `{}` {fault}", tool.alias())).remedy(remedy)
        };
        let read = faults(tool).into_iter().filter(|(pointer, _)| !tool.is_unread(pointer));
        problems.extend(read.map(|(pointer, fault)| problem(pointer, fault)));

        let name = tool.meta_text("toolName").filter(|_| !tool.is_unread("/meta/toolName"));
        let Some(earlier) = name.map(|name| owners.entry(name).or_default()) else { continue };
        // Copilot reads the registry's plain list, so overwriting the other does not help.
        if let Some(other) = earlier.iter().take(MOST_RIVALS).find(|other| site.coincide(**other, tool)) {
            let fault = format!("has the `meta.toolName` of `{}`, so only one of them can run", other.alias());
            problems
                .push(problem("/meta/toolName", (fault, "rename it")).beside(other.origin(), "declared here first"));
        }
        earlier.push(tool);
    }
    problems
}

/// Each fault, with a pointer to its field.
fn faults(tool: Extension<'_>) -> Vec<(&'static str, Fault)> {
    let fault = |what: &str, remedy| Some((what.to_owned(), remedy));
    if !tool.field("meta").is_some_and(js::is_truthy) && tool.kind_manifest().is_none() {
        let what = "has no `meta`, so Copilot throws as it lists the tools".to_owned();
        return vec![("/meta", (what, "give it `meta.toolName`, `meta.description` and `meta.parameters`"))];
    }
    let given = |key| tool.meta(key).filter(|value| !value.is_null());
    let name = match tool.meta_text("toolName") {
        Some(name) => portability_fault(name),
        None => fault("has no `meta.toolName`, so no model can call it", "give it one"),
    };
    let description = match tool.meta_text("description").map(str::trim) {
        None | Some("") => fault("has no `meta.description`, which Copilot requires", "say what it does"),
        Some(_) => None,
    };
    let parameters = match given("parameters") {
        Some(schema) => root_fault(&as_served(schema), "meta.parameters"),
        None => fault("has no `meta.parameters`, which Copilot requires", "write `{ type: 'object', properties: {} }`"),
    };
    let scope = given("scope")
        .filter(|scope| !scope.is_string())
        .and_then(|_| fault("has a `meta.scope` that is not text", "name one scope, such as `entity-write`"));
    let is_destructive = given("isDestructive")
        .filter(|flag| !flag.is_boolean())
        .and_then(|_| fault("has a `meta.isDestructive` that is not a boolean", "write `true` or `false`"));
    let api = match tool.field("api").filter(|api| js::is_truthy(api)) {
        None => fault("has no `api`, so every call of it fails", "give it `api`, as Copilot does not read `js`"),
        Some(_) => None,
    };
    let all = [
        ("/meta/toolName", name),
        ("/meta/description", description),
        ("/meta/parameters", parameters),
        ("/meta/scope", scope),
        ("/meta/isDestructive", is_destructive),
        ("/api", api),
    ];
    all.into_iter().filter_map(|(pointer, fault)| Some((pointer, fault?))).collect()
}

/// Umbraco.AI's server supplies the root's `type`.
fn as_served(schema: &Value) -> Value {
    let mut schema = schema.clone();
    if let Some(root) = schema.as_object_mut() {
        root.entry("type").or_insert("object".into());
    }
    schema
}
