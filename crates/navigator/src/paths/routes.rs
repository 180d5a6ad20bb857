//! The routes beneath `section/{pathname}/workspace/{entityType}`.

use std::collections::BTreeMap;

use registry::{Extension, Relation};
use serde::{Deserialize, Serialize};

use super::pathname_of;
use crate::lists::Place;
use crate::rendering::has_own_element;
use crate::{Context, Navigator, Verdict};

/// Where every tree item links to, whether or not its workspace has such a route.
const GENERIC_EDIT: Route<'static> = Route("edit/:unique");

/// A pattern such as `edit/:unique`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Route<'a>(pub &'a str);

impl<'a> Route<'a> {
    pub fn segments(self) -> impl Iterator<Item = &'a str> {
        self.0.split('/').filter(|segment| !segment.is_empty())
    }

    pub fn params(self) -> impl Iterator<Item = &'a str> {
        self.segments().filter_map(|segment| segment.strip_prefix(':'))
    }

    pub fn creates(self) -> bool {
        self.segments().next().is_some_and(|first| first.starts_with("create") || first == "new")
    }

    /// The parameter that holds the entity's unique.
    pub fn unique_param(self) -> Option<&'a str> {
        let is_edit = self.segments().next() == Some("edit");
        let is_unique = |name: &&str| ["unique", "id", "key"].contains(&name.to_ascii_lowercase().as_str());
        self.params().find(is_unique).or(self.params().next().filter(|_| is_edit)).filter(|_| !self.creates())
    }

    /// Umbraco's router matches whole segments at the start of a path. Gives the parameters and what is left.
    pub fn matches<'p>(self, path: &'p [&'p str]) -> Option<(BTreeMap<String, String>, &'p [&'p str])> {
        let (own, rest) = path.split_at_checked(self.segments().count())?;
        let mut params = BTreeMap::new();
        for (pattern, segment) in self.segments().zip(own) {
            match pattern.strip_prefix(':') {
                Some(name) => _ = params.insert(name.to_owned(), (*segment).to_owned()),
                None if pattern == *segment => {}
                None => return None,
            }
        }
        Some((params, rest))
    }
}

/// What is known of the routes of one entity type.
pub(super) struct Routes<'a> {
    pub workspace: Option<Extension<'a>>,
    /// Those read from code, in the order that the router tries them.
    pub known: Vec<Route<'a>>,
    /// Whether there are no others.
    pub is_complete: bool,
    /// Whether the workspace's code was looked at.
    is_read: bool,
    is_in_tree: bool,
}

impl<'a> Routes<'a> {
    /// Whether the workspace has routes of its own in place of plain views.
    pub fn is_routed(&self) -> bool {
        self.known.iter().any(|route| route.segments().next().is_some())
    }

    fn read_edit(&self) -> Option<Route<'a>> {
        let edits = self.known.iter().filter(|route| route.unique_param().is_some());
        edits.min_by_key(|route| (route.params().count(), route.segments().next() != Some("edit"))).copied()
    }

    /// The route that opens an entity: the one read from code, else the one that Umbraco links to.
    pub fn edit(&self) -> Option<Route<'a>> {
        let has_no_routes = self.is_complete && !self.is_routed();
        self.read_edit().or((self.is_in_tree || !self.is_read || has_no_routes).then_some(GENERIC_EDIT))
    }
}

/// The URL patterns of one entity type. `:sectionName` stands for a section that is not known.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WorkspacePaths {
    /// The entity type.
    pub entity_type: String,
    /// The alias of the workspace that opens it.
    pub workspace: String,
    /// The alias of its home section.
    pub section: Option<String>,
    /// The workspace itself.
    pub root: String,
    /// Opens one entity.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub edit: Option<String>,
    /// Opens one variant of an entity.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub variant: Option<String>,
    /// Each starts a new entity.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub create: Vec<String>,
    /// The workspace's other routes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other: Vec<String>,
    /// Opens a view, by the view's alias.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub views: BTreeMap<String, String>,
    /// False when the workspace may have routes that could not be read.
    pub complete: bool,
}

impl WorkspacePaths {
    /// Each pattern, after what it opens: `root`, `edit`, `variant`, `create`, `other`, or the alias of a view.
    #[doc(hidden)]
    pub fn patterns(&self) -> impl Iterator<Item = (&str, &str)> {
        fn labelled<'a>(purpose: &'a str, patterns: &'a [String]) -> impl Iterator<Item = (&'a str, &'a str)> {
            patterns.iter().map(move |pattern| (purpose, pattern.as_str()))
        }
        // A workspace with routes of its own has no page at its root.
        let root = Some(("root", self.root.as_str())).filter(|_| self.edit.is_none() && self.create.is_empty());
        (root.into_iter())
            .chain(labelled("edit", self.edit.as_slice()))
            .chain(labelled("variant", self.variant.as_slice()))
            .chain(labelled("create", &self.create))
            .chain(labelled("other", &self.other))
            .chain(self.views.iter().map(|(alias, pattern)| (alias.as_str(), pattern.as_str())))
    }
}

impl Navigator {
    /// The heaviest workspace for an entity type that is not hidden from everyone.
    pub fn workspace_for(&self, entity_type: &str) -> Option<Extension<'_>> {
        let (list, keys, anyone) = (self.list("workspace"), [entity_type], Context::default());
        let members = list.at(Place::At(&keys));
        let can_show = |member: &&_| list.judge(member, Place::At(&keys), &anyone).verdict != Verdict::Hidden;
        let sure = members.into_iter().filter(|member| member.scope.admits(entity_type) == Some(true));
        self.graph().get(&sure.clone().find(can_show).or(sure.clone().next())?.alias)
    }

    pub(super) fn routes<'a>(&'a self, entity_type: &str, workspace: Option<Extension<'a>>) -> Routes<'a> {
        let read = workspace.and_then(|workspace| self.graph().registry().hints.routes.get(workspace.alias()));
        let has_only_views = workspace.is_some_and(|x| x.kind() == Some("default") && !has_own_element(x));
        let is_complete = has_only_views || read.is_some_and(|routes| routes.complete);
        let exported = self.homes().exported_routes.get(entity_type).filter(|_| !is_complete).into_iter().flatten();
        let mut known: Vec<Route<'_>> = Vec::new();
        for path in read.into_iter().flat_map(|routes| &routes.paths).chain(exported) {
            known.extend(Some(Route(path)).filter(|route| !route.0.contains('*') && !known.contains(route)));
        }
        let is_in_tree = self.home_tree(entity_type).is_some();
        Routes { workspace, known, is_complete, is_read: read.is_some(), is_in_tree }
    }

    /// The views that name a workspace, or its entity type, in a condition.
    pub(crate) fn views_of(&self, workspace: Extension<'_>) -> Vec<Extension<'_>> {
        let mut views = self.graph().sources(workspace, Relation::ShownIn, "workspaceView");
        let entity_type = workspace.meta_text("entityType").unwrap_or_default();
        views.extend(self.graph().for_entity_type(entity_type, Relation::AppliesTo, "workspaceView"));
        views
    }

    /// Whether a variant stands between the entity and the view, as it does wherever Umbraco's content editor is.
    pub(super) fn has_variants(&self, workspace: Extension<'_>) -> bool {
        self.views_of(workspace).iter().any(|view| view.kind() == Some("contentEditor"))
    }

    /// Whether it is the root of a tree.
    pub fn is_tree_root(&self, entity_type: &str) -> bool {
        self.home_tree(entity_type).and_then(|tree| self.tree_root(tree)) == Some(entity_type)
    }

    /// The URL patterns of a workspace.
    pub(crate) fn workspace_paths(&self, workspace: Extension<'_>) -> Option<WorkspacePaths> {
        let entity_type = workspace.meta_text("entityType")?;
        let routes = self.routes(entity_type, self.graph().get(workspace.alias()));
        let section = self.home_section(entity_type);
        let pathname = section.and_then(|alias| pathname_of(self.graph().get(alias)?));
        let root = format!("section/{}/workspace/{entity_type}", pathname.as_deref().unwrap_or(":sectionName"));
        let full =
            |route: &Route<'_>| [root.as_str()].into_iter().chain(route.segments()).collect::<Vec<_>>().join("/");

        let is_tree_item = routes.is_in_tree && !self.is_tree_root(entity_type);
        let edit_route = routes.read_edit().or(is_tree_item.then_some(GENERIC_EDIT));
        let edit = edit_route.as_ref().map(full);
        let variant = edit.as_ref().filter(|_| self.has_variants(workspace)).map(|edit| format!("{edit}/:variantId"));
        let unrouted = (routes.is_complete && !routes.is_routed()).then_some(&root);
        let view_base = variant.as_ref().or(unrouted).or(edit.as_ref());
        let view = |view: Extension<'_>| {
            Some((view.alias().to_owned(), format!("{}/view/{}", view_base?, pathname_of(view)?)))
        };
        let is_other = |route: &&Route<'_>| !route.creates() && Some(**route) != edit_route && !route.0.is_empty();
        Some(WorkspacePaths {
            entity_type: entity_type.to_owned(),
            workspace: workspace.alias().to_owned(),
            section: section.map(str::to_owned),
            create: routes.known.iter().filter(|route| route.creates()).map(full).collect(),
            other: routes.known.iter().filter(is_other).map(full).collect(),
            views: self.views_of(workspace).into_iter().filter_map(view).collect(),
            complete: routes.is_complete,
            edit,
            variant,
            root,
        })
    }
}
