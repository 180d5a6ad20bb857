use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde_json::Value;

use crate::Catalog;

/// Fills the first pattern that has a value for each of its parameters.
const ROUTE: &str = r#"
const route =
  <Params = void>(...patterns: string[]) =>
  (params: Params): string => {
    const values = (params ?? {}) as Record<string, string | null | undefined>;
    const fill = (segment: string): string | undefined => {
      const value = segment.startsWith(":") ? values[segment.slice(1)] : segment;
      // A root's unique is null, and a file's is its encoded path.
      if (value === null) return "null";
      return value?.startsWith("/") ? encodeURIComponent(value.replace(".", "%dot%")) : value;
    };
    const filled = patterns.map((pattern) => pattern.split("/").map(fill));
    const whole = filled.find((segments) => segments.every((segment) => segment !== undefined));
    if (!whole) throw new TypeError(`a parameter of ${patterns.join(" or ")} has no value`);
    return whole.join("/");
  };
"#;

/// A TypeScript module that imports nothing, with the catalog's aliases, entity types, tool names and URL builders.
/// Code that uses a name stops compiling when the name is gone.
pub fn typescript(catalog: &Catalog) -> String {
    let entries = || catalog.landmarks.iter().chain(&catalog.controls);
    let mut by_type: IndexMap<&str, BTreeSet<&str>> = IndexMap::new();
    entries().for_each(|entry| _ = by_type.entry(&entry.type_name).or_default().insert(&entry.alias));
    let others = catalog.others.iter().filter(|other| other.is_depended_on() && !catalog.is_first_revision());
    others.for_each(|other| _ = by_type.entry(&other.type_name).or_default().insert(&other.alias));
    let aliases = object(by_type.into_iter().map(|(type_name, aliases)| (type_name, array(aliases, 1))), 0);

    let entity_types = entries().flat_map(|entry| &entry.appears.entity_types);
    let entity_types = entity_types.chain(catalog.paths.iter().map(|paths| &paths.entity_type));
    let entity_types = array(entity_types.map(String::as_str).collect(), 0);
    let tools = array(catalog.tools.iter().map(|tool| tool.name.as_str()).collect(), 0);
    let hrefs = catalog.landmarks.iter().filter_map(|entry| Some((entry.alias.as_str(), string(entry.hrefs.first()?))));
    let hrefs = object(hrefs, 0);
    let urls = urls(catalog);
    let (more, depended_on) = match catalog.is_first_revision() {
        true => ("", String::new()),
        false => (" So too of property editors, modals and conditions.", depended_on(catalog)),
    };
    let route = if catalog.paths.is_empty() { "" } else { ROUTE };

    format!(
        "// Written by `backoffice-nav catalog --format ts`. Do not edit.

/** The aliases of landmarks and controls, by their type.{more} */
export const aliases = {aliases} as const;
export type Alias<Type extends keyof typeof aliases = keyof typeof aliases> = (typeof aliases)[Type][number];
/** Gives the alias back, and compiles only while it is in the catalog. */
export const alias = <Known extends Alias>(known: Known): Known => known;

export const entityTypes = {entity_types} as const;
export type EntityType = (typeof entityTypes)[number];

export const toolNames = {tools} as const;
export type ToolName = (typeof toolNames)[number];

/** Where each landmark links to, in the first section that shows it. */
export const hrefs = {hrefs} as const;
{route}
/** Builds the hrefs of each entity type's workspace. A view is named by its alias. */
export const urls = {urls};
{depended_on}"
    )
}

fn depended_on(catalog: &Catalog) -> String {
    let editors = catalog.others.iter().filter(|other| !other.settings.is_empty());
    let settings = editors.map(|x| (x.alias.as_str(), array(x.settings.iter().map(|x| x.alias.as_str()).collect(), 1)));
    let schemas =
        catalog.others.iter().filter_map(|other| Some((other.alias.as_str(), string(other.schema.as_ref()?))));
    let (settings, schemas) = (object(settings, 0), object(schemas, 0));
    let import_names = array(catalog.import_names.iter().map(String::as_str).collect(), 0);
    format!(
        "
/** The settings of each property editor UI and schema that has any. */
export const settings = {settings} as const;
export type Setting<Editor extends keyof typeof settings> = (typeof settings)[Editor][number];

/** The schema under which each property editor UI stores its values. */
export const schemas = {schemas} as const;

/** The module names that the packages' import maps offer. */
export const importNames = {import_names} as const;
export type ImportName = (typeof importNames)[number];
"
    )
}

fn urls(catalog: &Catalog) -> String {
    // Several workspaces may open one entity type, and a workspace may have several routes for one purpose.
    let mut by_type: IndexMap<&str, IndexMap<&str, Vec<&str>>> = IndexMap::new();
    for paths in &catalog.paths {
        let purposes = by_type.entry(&paths.entity_type).or_default();
        paths.patterns().for_each(|(purpose, pattern)| purposes.entry(purpose).or_default().push(pattern));
    }
    let builders = |purposes: IndexMap<&str, Vec<&str>>| {
        object(purposes.into_iter().map(|(purpose, patterns)| (purpose, builder(patterns))), 1)
    };
    object(by_type.into_iter().map(|(entity_type, purposes)| (entity_type, builders(purposes))), 0)
}

fn parameters(pattern: &str) -> BTreeSet<&str> {
    pattern.split('/').filter_map(|segment| segment.strip_prefix(':')).collect()
}

fn builder(mut patterns: Vec<&str>) -> String {
    patterns.sort_by_key(|pattern| std::cmp::Reverse(parameters(pattern).len()));
    let field = |name: &str| format!("{}: string{}", key(name), if name == "parentUnique" { " | null" } else { "" });
    let shape = |pattern: &&str| match Vec::from_iter(parameters(pattern).into_iter().map(field)).join("; ") {
        fields if fields.is_empty() => "void".to_owned(),
        fields => format!("{{ {fields} }}"),
    };
    let shapes = Vec::from_iter(patterns.iter().map(shape)).join(" | ");
    let shapes = if shapes == "void" { String::new() } else { format!("<{shapes}>") };
    format!("route{shapes}({})", Vec::from_iter(patterns.into_iter().map(string)).join(", "))
}

/// JSON allows the two line separators in a string, and TypeScript does not.
fn string(text: &str) -> String {
    Value::from(text).to_string().replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
}

fn key(name: &str) -> String {
    match name {
        // Any other way of writing this one sets the prototype.
        "__proto__" => format!("[{}]", string(name)),
        _ if !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic()) => name.to_owned(),
        _ => string(name),
    }
}

fn block(open: char, members: impl Iterator<Item = String>, close: char, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let lines: String = members.map(|member| format!("{indent}  {member},\n")).collect();
    if lines.is_empty() { format!("{open}{close}") } else { format!("{open}\n{lines}{indent}{close}") }
}

fn array(names: BTreeSet<&str>, depth: usize) -> String {
    block('[', names.into_iter().map(string), ']', depth)
}

fn object<'a>(members: impl Iterator<Item = (&'a str, String)>, depth: usize) -> String {
    block('{', members.map(|(name, value)| format!("{}: {value}", key(name))), '}', depth)
}
