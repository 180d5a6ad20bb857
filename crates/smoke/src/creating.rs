//! The addresses of workspaces: what one opens, and how to start a new entity in it.

use std::collections::BTreeMap;

use crate::facts::Item;

/// The parts of `section/{section}/workspace/{entity_type}/{route}`.
#[derive(Debug, PartialEq, Eq)]
pub struct Address<'a> {
    pub section: &'a str,
    pub entity_type: &'a str,
    pub route: &'a str,
}

fn creates(route: &str) -> bool {
    route.split('/').next().is_some_and(|first| first.starts_with("create") || first == "new")
}

impl<'a> Address<'a> {
    /// None for any other page, and for a modal over a workspace.
    pub fn of(href: &'a str) -> Option<Self> {
        let (section, rest) = href.strip_prefix("section/")?.split_once("/workspace/")?;
        let (entity_type, route) = rest.split_once('/').unwrap_or((rest, ""));
        (!href.contains("/modal/")).then_some(Self { section, entity_type, route })
    }

    pub fn creates(&self) -> bool {
        creates(self.route)
    }

    pub fn edits(&self) -> bool {
        self.route.strip_prefix("edit/").is_some_and(|unique| !unique.is_empty() && unique != "null")
    }

    /// Starts a sibling in kind of an open entity: by its workspace's `routes`, and of the types that it `references`.
    pub fn for_new(&self, routes: &[String], references: &BTreeMap<String, String>, parent: &Item) -> Option<String> {
        let fill = |segment: &str| {
            let Some(name) = segment.strip_prefix(':') else { return Some(segment.to_owned()) };
            match name {
                "entityType" | "parentEntityType" => Some(parent.entity_type.clone()),
                "parentUnique" => Some(parent.unique.as_deref().unwrap_or("null").to_owned()),
                "presetAlias" => Some("null".to_owned()),
                _ => references.get(name.strip_suffix("Unique")?).cloned(),
            }
        };
        let filled = routes.iter().filter(|route| creates(route));
        let route =
            filled.filter_map(|route| route.split('/').map(fill).collect::<Option<Vec<_>>>()).min_by_key(Vec::len)?;
        Some(format!("section/{}/workspace/{}/{}", self.section, self.entity_type, route.join("/")))
    }
}
