use std::collections::HashMap;

use navigator::tools::STABLE_TOOLS;
use registry::{Extension, Severity};
use serde_json::Value;

use crate::clash::{MOST_RIVALS, overwrite_each_other};
use crate::site::Site;
use crate::tool_faults::{Fault, portability_fault, root_fault};
use crate::types::TOOLSETS;
use crate::{Problem, Rule, copilot_tools};

pub(super) const RULE: Rule = Rule {
    name: "invalid-tool",
    level: Severity::Error,
    summary: "A toolset or a Copilot manifest declares a tool whose name or schema a consumer would reject.",
    explanation: "\
This reads a toolset's `meta.tools`. A name must suit MCP, OpenAI, Anthropic and Gemini alike: at most 64 letters,
digits, `_` and `-`, with a letter or `_` first. No other tool that is available at the same time may have it. A tool needs
a description. Its `inputSchema` must be a JSON Schema of `type: 'object'`, with no `oneOf`, `anyOf` or `allOf` at its root,
`items` on every array, and no required property that it does not describe. The host must be able to apply each of its
keywords.

It also reads each `uaiAgentFrontendTool`, which gives Umbraco.AI's Copilot one tool. The same holds for its
`meta.toolName`, `meta.description` and `meta.parameters`, but the schema may have any keyword. It needs an `api`.
Its `meta.scope` must be text, and its `meta.isDestructive` a boolean.",
    example: "\
 { type: 'webMcpToolset', alias: 'Acme.Toolset.Orders', api: () => import('./tools.js'), meta: { tools: [
-  { name: 'acme.orders.list', description: 'Lists the open orders.' },
+  { name: 'acme_list_orders', description: 'Lists the open orders.' },
 ] } }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let mut problems = copilot_tools::faults_in(site);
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
                tool.get("inputSchema").filter(|_| !is_unread("inputSchema")).and_then(input_fault),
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
        Some(name) if STABLE_TOOLS.iter().any(|tool| tool.name == name) => {
            ("is refused, as a built-in tool has that name", "begin the name with your package's")
        }
        Some(name) => return portability_fault(name),
    };
    Some((fault.to_owned(), remedy))
}

fn description_fault(tool: &Value) -> Option<Fault> {
    let is_blank = tool["description"].as_str().is_none_or(|text| text.trim().is_empty());
    is_blank.then(|| ("has no `description`, so WebMCP rejects it".to_owned(), "say what it does"))
}

fn input_fault(schema: &Value) -> Option<Fault> {
    root_fault(schema, "inputSchema").or_else(|| {
        let fault = navigator::schema::unsupported(schema, "inputSchema", navigator::schema::matches)?;
        Some((format!("is refused, as {fault}"), "correct it, or leave it out and check the input in the tool"))
    })
}
