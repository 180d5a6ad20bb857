//! Why a URL does not open what it seems to name.

use registry::{Extension, Relation};

use super::{Location, kebab_case, pathname_of};
use crate::Navigator;
use crate::lists::Place;
use crate::nearest::{did_you_mean, nearest, quoted};
use crate::rendering::has_own_element;

/// The section, tree, verb and id in the fragment of a URL of the AngularJS backoffice: `#/content/content/edit/1142`.
fn old_route(url: &str) -> Option<Vec<&str>> {
    let route = url.trim().split_once('#')?.1.trim_start_matches('!').strip_prefix('/')?;
    Some(route.split('?').next()?.split('/').filter(|segment| !segment.is_empty()).collect())
}

/// Today's entity type for what a tree of the AngularJS backoffice listed.
fn entity_type_of_old_tree(tree: &str) -> String {
    match tree.to_ascii_lowercase().as_str() {
        "content" => "document".to_owned(),
        "contentblueprints" => "document-blueprint".to_owned(),
        _ => kebab_case(tree.strip_suffix('s').unwrap_or(tree)),
    }
}

fn is_integer(text: &str) -> bool {
    text.parse::<i32>().is_ok()
}

/// What a script writes into a URL for a value that it does not have.
fn is_no_value(segment: &str) -> bool {
    matches!(segment, "null" | "undefined")
}

/// "; did you mean `a`?", or else all that there is.
fn alternatives(wrong: &str, mut known: Vec<String>) -> String {
    known.sort();
    known.dedup();
    let near = nearest(wrong, known.iter().map(String::as_str));
    if near.is_empty() && !known.is_empty() { format!("; use {}", quoted(&known, "or")) } else { did_you_mean(&near) }
}

impl Navigator {
    /// As [`Self::locate`], with the URL's `problems`.
    pub fn locate_and_judge(&self, url: &str) -> Location {
        let location = self.locate(url);
        let mut problems = Vec::from_iter(self.section_problem(url, &location));
        if let Some(entity_type) = &location.entity_type {
            problems.extend(self.workspace_problems(entity_type, &location));
        }
        let path = url.split(['?', '#']).next().unwrap_or_default();
        let unfilled = path.split('/').filter(|segment| segment.starts_with(':'));
        problems.extend(unfilled.map(|name| format!("`{name}` is a parameter of a pattern; put a value in its place")));
        Location { problems, ..location }
    }

    fn section_problem(&self, url: &str, location: &Location) -> Option<String> {
        let Some(pathname) = location.section_pathname.as_deref() else {
            return old_route(url).map(|route| self.old_url_problem(&route));
        };
        let Some(section) = location.section.as_deref().and_then(|alias| self.graph().get(alias)) else {
            let known = match self.section_called(pathname) {
                Some(meant) => vec![meant],
                None => self.homes().sections_by_pathname.keys().cloned().collect(),
            };
            let problem = format!("no section has the pathname `{pathname}`{}", alternatives(pathname, known));
            return Some(problem).filter(|_| !pathname.starts_with(':'));
        };
        let is_unread =
            location.entity_type.is_none() && location.dashboard.is_none() && location.section_view.is_none();
        let mut rest = location.rest.as_deref().filter(|_| is_unread && !has_own_element(section))?.split('/');
        let (type_name, wrong) = match (rest.next()?, rest.next()?) {
            ("dashboard", wrong) => ("dashboard", wrong),
            ("view", wrong) => ("sectionView", wrong),
            _ => return None,
        };
        let members = self.list(type_name).at(Place::At(&[section.alias()]));
        let known = members.into_iter().filter_map(|member| pathname_of(self.graph().get(&member.alias)?)).collect();
        Some(format!("no {type_name} of this section has the pathname `{wrong}`{}", alternatives(wrong, known)))
    }

    /// The pathname of the section that has this one, or whose alias ends in this word or its plural.
    fn section_called(&self, word: &str) -> Option<String> {
        let is_called = |section: &Extension<'_>| {
            let name = section.alias().rsplit('.').next().unwrap_or_default();
            let names = [Some(name), name.strip_suffix('s'), section.meta_text("pathname")];
            names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case(word))
        };
        self.graph().of_type("section").find(is_called).and_then(pathname_of)
    }

    fn old_url_problem(&self, route: &[&str]) -> String {
        let workspace = route.get(1).and_then(|tree| {
            let wanted = entity_type_of_old_tree(tree).replace('-', "");
            self.workspace_for(self.graph().entity_types().find(|name| name.replace('-', "") == wanted)?)
        });
        let paths = workspace.and_then(|workspace| self.workspace_paths(workspace));
        let pattern = paths.and_then(|paths| match route.get(2) {
            Some(&"edit" | &"user") => paths.edit,
            _ => None,
        });
        let id = route.get(3).filter(|id| is_integer(id) && pattern.is_some());
        let id = id.map(|id| format!(", with the item's key in place of the id {id}")).unwrap_or_default();
        let section = || Some(format!("section/{}", self.section_called(route.first()?)?));
        let pattern = pattern.or_else(section).unwrap_or_else(|| "section/:sectionName".to_owned());
        format!("this is a URL of Umbraco 13 or earlier, which routed after the `#`; it is now `{pattern}`{id}")
    }

    fn workspace_problems(&self, entity_type: &str, location: &Location) -> Vec<String> {
        let graph = self.graph();
        let Some(workspace) = self.workspace_for(entity_type) else {
            let opened = graph.of_type("workspace").filter_map(|workspace| workspace.meta_text("entityType"));
            return vec![format!("no workspace opens `{entity_type}`{}", did_you_mean(&nearest(entity_type, opened)))];
        };
        let (routes, has_variants) = (self.routes(entity_type, Some(workspace)), self.has_variants(workspace));
        let Location { unique, variant, view, rest, create, params, .. } = location;
        let edits = routes.edit().is_some() && routes.is_routed() && !self.is_tree_root(entity_type);
        let mut problems = Vec::new();

        let has_route = unique.is_some() || !params.is_empty() || (*create && rest.is_none()) || variant.is_some();
        let has_bare_route = routes.known.iter().any(|route| route.params().next().is_none() && !route.creates());
        if edits && routes.is_complete && !has_route && !has_bare_route {
            let known = quoted(routes.known.iter().map(|route| route.0), "and");
            problems.push(format!("this opens no `{entity_type}`: its workspace has only the routes {known}"));
        }
        match unique.as_deref() {
            Some(unique) if is_no_value(unique) => {
                problems.push(format!("`{unique}` is no unique; use the item's key"))
            }
            Some(id) if is_integer(id) && workspace.origin().is_core() => {
                problems.push(format!("`{id}` is an integer id, and Umbraco's URLs take the item's key"));
            }
            _ => {}
        }
        match variant.as_deref() {
            Some(variant)
                if has_variants && variant.split("_&_").flat_map(|x| x.split('_').next()).any(is_no_value) =>
            {
                problems.push(format!("`{variant}` is no variant; use `invariant`, or a culture such as `en-US`"));
            }
            None if has_variants && view.is_some() && unique.is_some() => {
                problems.push(
                    "a variant must come before `view`; use `invariant`, or a culture such as `en-US`".to_owned(),
                );
            }
            _ => {}
        }
        let may_be_here = |view: &Extension<'_>| {
            let named = graph.targets(*view, Relation::ShownIn, "workspace");
            named.is_empty() || named.iter().any(|named| named.alias() == workspace.alias())
        };
        let known: Vec<String> = graph.of_type("workspaceView").filter(may_be_here).filter_map(pathname_of).collect();
        if let Some(view) = view.as_ref().filter(|view| !known.contains(view) && !view.starts_with(':')) {
            let own = self.views_of(workspace).into_iter().filter_map(pathname_of).collect();
            problems.push(format!("no view of this workspace has the pathname `{view}`{}", alternatives(view, own)));
        }
        problems
    }
}
