//! The tool call that reaches each landmark, and runs each control.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt;

use registry::{Extension, Relation, js};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::TOOLSET_TYPES;
use crate::tools::declared_tools;
use crate::{CatalogEntry, Context, Navigator, Risk, Spot, WorkspacePaths};

/// A tool and its input. In the input, `:name` stands for a value that only the site has, such as `:unique`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ToolCall {
    /// The tool's name.
    pub tool: String,
    /// Its input.
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
    pub input: Value,
}

impl fmt::Display for ToolCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.tool, self.input)
    }
}

/// How an agent or a test reaches one landmark, or runs one control, at one of its places.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CatalogCall {
    /// The extension's alias.
    pub alias: String,
    /// Its label, in English.
    pub label: String,
    /// What the call can do.
    pub risk: Risk,
    /// The call.
    #[serde(flatten)]
    pub call: ToolCall,
    /// The call that must come first, to open the workspace or collection.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub after: Option<ToolCall>,
}

fn call(tool: &str, input: Value) -> ToolCall {
    ToolCall { tool: tool.to_owned(), input }
}

fn navigate(path: &str) -> ToolCall {
    call("umbraco_navigate", json!({ "path": path }))
}

fn in_toolset(name: &str, input: Value) -> ToolCall {
    call("umbraco_call_tool", json!({ "name": name, "input": input }))
}

/// Writes the calls of one catalog.
pub(super) struct Caller<'a> {
    navigator: &'a Navigator,
    /// By the alias of the workspace. Working them out goes through all its views, so each is done once.
    paths: HashMap<&'a str, OnceCell<Option<WorkspacePaths>>>,
}

impl<'a> Caller<'a> {
    pub fn new(navigator: &'a Navigator) -> Self {
        Self {
            navigator,
            paths: navigator.graph().of_type("workspace").map(|x| (x.alias(), OnceCell::new())).collect(),
        }
    }

    fn paths_of(&self, workspace: &str) -> Option<&WorkspacePaths> {
        let work_out = || self.navigator.workspace_paths(self.navigator.graph().get(workspace)?);
        self.paths.get(workspace)?.get_or_init(work_out).as_ref()
    }

    /// None for what never shows, or where no manifest says how to get there.
    pub fn calls(&self, extension: Extension<'_>, entry: &CatalogEntry) -> Vec<CatalogCall> {
        let listed = |call, after| CatalogCall {
            alias: entry.alias.clone(),
            label: entry.label.clone(),
            risk: entry.risk.unwrap_or(Risk::Read),
            call,
            after,
        };
        let spots = || self.navigator.spots(extension, &Context::default()).into_iter();
        let mut calls: Vec<CatalogCall> = match extension.type_name() {
            _ if entry.lacks.is_some() || entry.breaks_list || entry.not_loaded => Vec::new(),
            type_name if TOOLSET_TYPES.contains(&type_name) => {
                let after = spots().find_map(|spot| self.call_to(&spot));
                let of_tool = |tool: crate::Tool| {
                    let required = js::strings(tool.input_schema.get("required"));
                    let input: Map<_, _> = required.map(|name| (name.to_owned(), format!(":{name}").into())).collect();
                    let is_read_only = tool.annotations.get("readOnlyHint").is_some_and(|hint| *hint == true);
                    let risk = if is_read_only { Risk::Read } else { Risk::Unknown };
                    CatalogCall { risk, ..listed(in_toolset(&tool.name, input.into()), after.clone()) }
                };
                declared_tools(extension).map(of_tool).collect()
            }
            _ if entry.risk.is_some() => {
                spots().filter_map(|spot| self.call_of_control(extension, &spot)).map(|(x, y)| listed(x, y)).collect()
            }
            _ => self.calls_to_landmark(extension, entry).into_iter().map(|call| listed(call, None)).collect(),
        };
        calls.dedup();
        calls
    }

    fn calls_to_landmark(&self, landmark: Extension<'_>, entry: &CatalogEntry) -> Vec<ToolCall> {
        let list_tree = |alias: &str| vec![call("umbraco_get_tree_items", json!({ "treeAlias": alias }))];
        let list_menu = |section: &String| call("umbraco_list_section_menu", json!({ "section": section }));
        // A link may leave the backoffice, where the tool does not go.
        let pages: Vec<_> =
            entry.hrefs.iter().filter(|href| href.starts_with("section/")).map(|x| navigate(x)).collect();
        match (landmark.type_name(), &entry.shows) {
            ("tree", _) => list_tree(landmark.alias()),
            ("menuItem", Some(tree)) => list_tree(tree),
            ("workspace", _) => Vec::from_iter(self.call_to(&Spot::Workspace(entry.alias.clone()))),
            ("collection", _) => Vec::from_iter(self.call_to(&Spot::Collection(entry.alias.clone()))),
            _ if pages.is_empty() => entry.appears.sections.iter().map(list_menu).collect(),
            _ => pages,
        }
    }

    /// The call, and the one that must come first.
    fn call_of_control(&self, control: Extension<'_>, spot: &Spot) -> Option<(ToolCall, Option<ToolCall>)> {
        let action = control.alias();
        let on_entity = |tool| {
            let Spot::EntityType(name) = spot else { return None };
            Some((call(tool, json!({ "entityType": name, "unique": self.unique_of(name), "action": action })), None))
        };
        let there = match control.type_name() {
            "entityAction" => return on_entity("umbraco_run_entity_action"),
            "entityCreateOptionAction" => return on_entity("umbraco_run_create_option"),
            "workspaceView" => return Some((self.call_to_view(control, spot)?, None)),
            "collectionAction" => in_toolset("umbraco_run_collection_action", json!({ "action": action })),
            "entityBulkAction" => {
                in_toolset("umbraco_run_bulk_action", json!({ "action": action, "items": [":unique"] }))
            }
            _ => call("umbraco_run_workspace_action", json!({ "action": action })),
        };
        Some((there, self.call_to(spot)))
    }

    /// The view's own URL where that is known, and else its workspace.
    fn call_to_view(&self, view: Extension<'_>, spot: &Spot) -> Option<ToolCall> {
        let Spot::Workspace(alias) = spot else { return None };
        let paths = self.paths_of(alias)?;
        paths.views.get(view.alias()).map(|pattern| navigate(pattern)).or_else(|| self.call_to(spot))
    }

    fn call_to(&self, spot: &Spot) -> Option<ToolCall> {
        let graph = self.navigator.graph();
        match spot {
            Spot::Here | Spot::EntityType(_) => None,
            Spot::Section(alias) => {
                graph.get_of_type("section", alias).and_then(|x| self.navigator.href(x, x)).map(|x| navigate(&x))
            }
            Spot::Workspace(alias) => {
                let name = graph.get_of_type("workspace", alias)?.meta_text("entityType")?;
                let mut input = json!({ "entityType": name, "unique": self.unique_of(name) });
                if self.navigator.home_section(name).is_none() {
                    input["section"] = ":sectionName".into();
                }
                Some(call("umbraco_open_entity", input))
            }
            Spot::Collection(alias) => {
                let collection = graph.get_of_type("collection", alias)?;
                let types = ["workspaceView", "dashboard", "sectionView"].into_iter();
                types.flat_map(|name| graph.sources(collection, Relation::Uses, name)).find_map(|page| {
                    match self.navigator.spots(page, &Context::default()).swap_remove(0) {
                        Spot::Section(section) => Some(navigate(&self.navigator.href(page, graph.get(&section)?)?)),
                        spot => self.call_to_view(page, &spot),
                    }
                })
            }
        }
    }

    /// Null for a root: that of a tree, or an entity type whose workspace opens no single entity.
    fn unique_of(&self, entity_type: &str) -> Value {
        let paths = self.navigator.workspace_for(entity_type).and_then(|workspace| self.paths_of(workspace.alias()));
        let has_no_items = paths.is_some_and(|paths| paths.complete && paths.edit.is_none());
        let is_root = self.navigator.is_tree_root(entity_type) || entity_type.ends_with("-root") || has_no_items;
        if is_root { Value::Null } else { ":unique".into() }
    }
}
