//! Tools that come, go or change their input.

use std::collections::HashMap;

use navigator::Tool;

use super::ChangeKind::{Added, Changed, Removed};
use super::{Aspect, Change, ChangeKind, Side, schema};

fn change(tool: &Tool, kind: ChangeKind, words: &str) -> Change {
    let alias = tool.toolset.as_ref().unwrap_or(&tool.name);
    Change::new(alias, kind, Aspect::Tool, format!("the tool `{}` {words}", tool.name))
}

/// The stock tools are left out: they differ only by which of our releases saved a catalog.
fn declared<'a>(side: &Side<'a>) -> impl DoubleEndedIterator<Item = &'a Tool> + use<'a> {
    side.catalog.tools.iter().filter(|tool| tool.toolset.is_some())
}

/// Two toolsets may each declare a name. A tool is paired within its toolset if it can be, and else by name alone.
struct Tools<'a>(HashMap<(Option<&'a str>, &'a str), &'a Tool>);

impl<'a> Tools<'a> {
    fn of(side: &Side<'a>) -> Self {
        let keys =
            |tool: &'a Tool| [None, tool.toolset.as_deref()].map(|toolset| ((toolset, tool.name.as_str()), tool));
        Self(declared(side).rev().flat_map(keys).collect())
    }

    fn like(&self, tool: &'a Tool) -> Option<&'a Tool> {
        [tool.toolset.as_deref(), None].into_iter().find_map(|toolset| self.0.get(&(toolset, &tool.name))).copied()
    }
}

pub fn changes(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    let (before, after) = (Tools::of(old), Tools::of(new));
    let mut changes = Vec::new();
    for was in declared(old).filter_map(|tool| before.like(tool)) {
        let Some(tool) = after.like(was) else {
            changes.push(change(was, Removed, "is gone").was(&was.name).breaking_if(true));
            continue;
        };
        for (words, is_breaking) in schema::differences(&was.input_schema, &tool.input_schema) {
            let change = change(tool, Changed, &words).was(&was.input_schema).now(&tool.input_schema);
            changes.push(change.breaking_if(is_breaking));
        }
        if was.description != tool.description {
            changes.push(change(tool, Changed, "has a new description").was(&was.description).now(&tool.description));
        }
        if was.annotations != tool.annotations {
            changes.push(change(tool, Changed, "has new annotations").was(&was.annotations).now(&tool.annotations));
        }
    }
    let added = declared(new).filter(|tool| before.like(tool).is_none());
    changes.extend(added.map(|tool| change(tool, Added, "is new").now(&tool.name)));
    changes.extend(copilot_changes(old, new));
    changes
}

/// Umbraco.AI stores what an agent may call by a tool's name or scope. A manifest that comes or goes is told elsewhere.
fn copilot_changes(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    let after: HashMap<&str, _> = new.catalog.copilot_tools.iter().map(|tool| (tool.alias.as_str(), tool)).collect();
    let mut changes = Vec::new();
    for was in &old.catalog.copilot_tools {
        let Some(tool) = after.get(was.alias.as_str()) else { continue };
        let change = |words: &str| {
            Change::new(&tool.alias, Changed, Aspect::Tool, format!("the Copilot tool `{}` {words}", was.name))
        };
        if was.name != tool.name {
            changes.push(change(&format!("is now `{}`", tool.name)).was(&was.name).now(&tool.name).breaking_if(true));
        }
        if was.scope != tool.scope {
            changes.push(change("has another scope").was(&was.scope).now(&tool.scope).breaking_if(was.scope.is_some()));
        }
    }
    changes
}
