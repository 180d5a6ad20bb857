//! Reads a URL as Umbraco's routers do.

use std::collections::BTreeMap;

use registry::Extension;
use serde::Serialize;

use super::encoding::file_path;
use super::pathname_of;
use super::routes::Route;
use crate::Navigator;
use crate::lists::Place;

/// What a URL points at. Whatever it does not name is None.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Location {
    /// The alias of the section.
    pub section: Option<String>,
    /// The section's segment, even if no section has it.
    pub section_pathname: Option<String>,
    /// The alias of the dashboard.
    pub dashboard: Option<String>,
    /// The alias of the section view.
    pub section_view: Option<String>,
    /// The alias of the workspace.
    pub workspace: Option<String>,
    /// The workspace's entity type.
    pub entity_type: Option<String>,
    /// The entity's unique, encoded as its tree gives it. A root and a new entity have none.
    pub unique: Option<String>,
    /// The path that a file's unique stands for.
    pub file: Option<String>,
    /// Whether it starts a new entity.
    pub create: bool,
    /// The route's other parameters.
    pub params: BTreeMap<String, String>,
    /// The variant, or two joined by `_&_` in split view.
    pub variant: Option<String>,
    /// The pathname of the workspace view.
    pub view: Option<String>,
    /// What follows all that is named here, such as a content tab or a routed modal.
    pub rest: Option<String>,
    /// Why the backoffice would not open it, each with what to use in its place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<String>,
}

impl Navigator {
    /// Reads a whole URL, a path or an href, under any backoffice path.
    pub fn locate(&self, url: &str) -> Location {
        let path = url.trim().split(['?', '#']).next().unwrap_or_default();
        let path = path.split_once("://").map_or(path, |(_, rest)| rest.split_once('/').map_or("", |(_, path)| path));
        let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        let sections = &self.homes().sections_by_pathname;
        // The base path may itself hold a segment called `section`.
        let starts = (1..segments.len()).filter(|index| segments[index - 1] == "section");
        let start = starts.clone().find(|index| sections.contains_key(segments[*index])).or(starts.clone().next());
        let Some([pathname, within @ ..]) = start.map(|start| &segments[start..]) else { return Location::default() };

        let section = sections.get(*pathname);
        let mut location = Location {
            section: section.cloned(),
            section_pathname: Some((*pathname).to_owned()),
            ..Location::default()
        };
        let find = |type_name, pathname| self.by_pathname(type_name, section?, pathname);
        let rest = match within {
            ["workspace", entity_type, route @ ..] => self.locate_workspace(entity_type, route, &mut location),
            ["dashboard", pathname, rest @ ..] => {
                location.dashboard = find("dashboard", pathname);
                if location.dashboard.is_some() { rest } else { within }
            }
            ["view", pathname, rest @ ..] => {
                location.section_view = find("sectionView", pathname);
                if location.section_view.is_some() { rest } else { within }
            }
            _ => within,
        };
        Location { rest: Some(rest.join("/")).filter(|rest| !rest.is_empty()), ..location }
    }

    fn by_pathname(&self, type_name: &str, section: &str, pathname: &str) -> Option<String> {
        let members = self.list(type_name).at(Place::At(&[section]));
        let has_pathname = |extension: &Extension<'_>| pathname_of(*extension).as_deref() == Some(pathname);
        let found = members.into_iter().filter_map(|member| self.graph().get(&member.alias)).find(has_pathname)?;
        Some(found.alias().to_owned())
    }

    fn locate_workspace<'p>(&self, entity_type: &str, path: &'p [&'p str], location: &mut Location) -> &'p [&'p str] {
        let routes = self.routes(entity_type, self.workspace_for(entity_type));
        location.entity_type = Some(entity_type.to_owned());
        location.workspace = routes.workspace.map(|workspace| workspace.alias().to_owned());

        let own = routes.known.iter().copied().filter(|route| route.segments().next().is_some());
        let mut rest = path;
        if let Some((route, (params, after))) =
            own.chain([Route("edit/:unique")]).find_map(|route| Some((route, route.matches(path)?)))
        {
            for (name, value) in &params {
                if route.unique_param() == Some(name) {
                    location.unique = Some(value.clone()).filter(|unique| unique != "null");
                } else {
                    location.params.insert(name.clone(), value.clone());
                }
            }
            location.file = location.unique.as_deref().and_then(file_path);
            (location.create, rest) = (route.creates(), after);
            if let [variant, after @ ..] = rest
                && !["view", "modal", "root", "tab"].contains(variant)
                && routes
                    .workspace
                    .is_none_or(|x| self.has_variants(x) || after.first().is_none_or(|next| *next == "view"))
            {
                (location.variant, rest) = (Some((*variant).to_owned()), after);
            }
        } else {
            location.create = path.first() == Some(&"create");
        }
        if let ["view", view, after @ ..] = rest {
            (location.view, rest) = (Some((*view).to_owned()), after);
        }
        rest
    }
}
