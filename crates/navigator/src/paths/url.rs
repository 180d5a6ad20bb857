//! Fills a workspace's path patterns.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::encoding::file_unique;
use super::pathname_of;
use super::routes::{Route, Routes};
use crate::Navigator;
use crate::nearest::{did_you_mean, nearest, quoted};

/// A workspace to link to. With neither a unique nor `create`, it is the entity type's root.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[must_use]
pub struct Destination {
    entity_type: String,
    unique: Option<String>,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    create: bool,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<BTreeMap<String, String>>", optional))]
    params: BTreeMap<String, String>,
    variant: Option<String>,
    view: Option<String>,
    section: Option<String>,
}

impl Destination {
    /// The workspace of an entity type, in its home section.
    pub fn new(entity_type: impl Into<String>) -> Self {
        Self { entity_type: entity_type.into(), ..Self::default() }
    }

    /// Opens one entity. A file may be named by its unique or by its path, such as `/lib/app.js`.
    pub fn unique(self, unique: impl Into<String>) -> Self {
        Self { unique: Some(unique.into()), ..self }
    }

    /// Starts a new entity: under its tree's root, unless `parentEntityType` and `parentUnique` are given.
    pub fn create(self) -> Self {
        Self { create: true, ..self }
    }

    /// Fills one parameter of the route.
    pub fn param(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.params.insert(name.into(), value.into());
        self
    }

    /// Opens a variant: a culture or `invariant`, and any segment after an underscore.
    pub fn variant(self, variant: impl Into<String>) -> Self {
        Self { variant: Some(variant.into()), ..self }
    }

    /// Opens the view with this pathname: of the `invariant` variant, where there are variants and none is given.
    pub fn view(self, pathname: impl Into<String>) -> Self {
        Self { view: Some(pathname.into()), ..self }
    }

    /// Opens it in the section with this pathname or alias.
    pub fn section(self, section: impl Into<String>) -> Self {
        Self { section: Some(section.into()), ..self }
    }
}

/// Why a [`Destination`] has no URL.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UrlError {
    /// No manifest names the entity type. The nearest ones follow.
    #[error("no manifest names the entity type `{0}`{suggestions}", suggestions = did_you_mean(.1))]
    UnknownEntityType(String, Vec<String>),
    /// No section has the pathname or alias. The nearest pathnames follow.
    #[error("no section has the pathname `{0}`{suggestions}", suggestions = did_you_mean(.1))]
    UnknownSection(String, Vec<String>),
    /// Nothing that was read ties the entity type to a section.
    #[error("nothing says which section `{0}` lives in; name the section, as its workspace opens in any")]
    NoHomeSection(String),
    /// No such route exists, or none could be read.
    #[error("{0}")]
    NoRoute(String),
    /// The route, and those of its parameters that have no value.
    #[error("the route `{0}` needs a value for {names}", names = quoted(.1, "and"))]
    MissingParameters(String, Vec<String>),
    /// A parameter is not the route's, or cannot be a path segment.
    #[error("{0}")]
    BadParameter(String),
}

const PARENT_TYPE: &str = "parentEntityType";
const PARENT_UNIQUE: &str = "parentUnique";

/// Umbraco substitutes without encoding, so a value with these would change the path's shape.
fn segment(name: &str, value: &str) -> Result<String, UrlError> {
    let is_unique = name.to_ascii_lowercase().ends_with("unique");
    if is_unique && value.starts_with('/') {
        Ok(file_unique(value))
    } else if ["", ".", ".."].contains(&value)
        || value.contains(['/', '\\', '?', '#'])
        || value.contains(char::is_control)
    {
        Err(UrlError::BadParameter(format!("{name} is {}, which cannot be one segment of a path", Value::from(value))))
    } else {
        Ok(value.to_owned())
    }
}

/// Some workspaces call the parent's type just `entityType`.
fn usual_name(param: &str) -> &str {
    if param == "entityType" { PARENT_TYPE } else { param }
}

fn fill(route: Route<'_>, value_of: impl Fn(&str) -> Option<String>) -> Result<Vec<String>, UrlError> {
    let missing: Vec<&str> = route.params().filter(|name| value_of(name).is_none()).map(usual_name).collect();
    if !missing.is_empty() {
        return Err(UrlError::MissingParameters(route.0.to_owned(), missing.into_iter().map(Into::into).collect()));
    }
    let filled = |pattern: &str| match pattern.strip_prefix(':') {
        Some(name) => segment(name, &value_of(name).unwrap_or_default()),
        None => Ok(pattern.to_owned()),
    };
    route.segments().map(filled).collect()
}

fn no_route(routes: &Routes<'_>, entity_type: &str, purpose: &str) -> UrlError {
    let known = quoted(routes.known.iter().map(|route| route.0), "and");
    let known = if known.is_empty() { known } else { format!("; it has {known}") };
    UrlError::NoRoute(match routes.workspace {
        None => format!("no workspace opens `{entity_type}`, so it has no route {purpose}"),
        Some(_) if routes.is_complete => format!("the workspace of `{entity_type}` has no route {purpose}{known}"),
        Some(_) => format!("no route {purpose} could be read from the code of the workspace of `{entity_type}`{known}"),
    })
}

impl Navigator {
    /// Refuses an entity type that no manifest, tree root or path pattern names.
    pub fn require_entity_type(&self, entity_type: &str) -> Result<(), UrlError> {
        if self.graph().has_entity_type(entity_type) || self.homes().of(entity_type).is_some() {
            return Ok(());
        }
        let nearest = nearest(entity_type, self.graph().entity_types()).into_iter().map(str::to_owned).collect();
        Err(UrlError::UnknownEntityType(entity_type.to_owned(), nearest))
    }

    /// The href of a workspace.
    pub fn url(&self, to: &Destination) -> Result<String, UrlError> {
        let entity_type = to.entity_type.as_str();
        self.require_entity_type(entity_type)?;
        let routes = self.routes(entity_type, self.workspace_for(entity_type));
        // A root's null unique is written out in some links.
        let unique = to.unique.as_deref().filter(|unique| *unique != "null");
        let mut path = vec![format!("section/{}/workspace/{entity_type}", self.section_pathname(to)?)];
        path.extend(match unique {
            Some(_) if to.create => return Err(UrlError::BadParameter("a new entity has no unique yet".to_owned())),
            Some(unique) => edit_route(&routes, to, unique)?,
            None if to.create => self.create_route(&routes, to)?,
            None => self.root_route(&routes, to)?,
        });
        let needs_variant = to.view.is_some() && routes.workspace.is_some_and(|x| self.has_variants(x));
        if let Some(variant) = to.variant.as_deref().or(needs_variant.then_some("invariant")) {
            path.push(segment("the variant", variant)?);
        }
        if let Some(view) = &to.view {
            path.extend(["view".to_owned(), segment("the view", view)?]);
        }
        Ok(path.join("/"))
    }

    fn section_pathname(&self, to: &Destination) -> Result<String, UrlError> {
        let by_alias = |alias: &str| pathname_of(self.graph().get_of_type("section", alias)?);
        let pathnames = &self.homes().sections_by_pathname;
        let Some(section) = to.section.as_deref() else {
            let home = self.home_section(&to.entity_type).and_then(by_alias);
            return home.ok_or_else(|| UrlError::NoHomeSection(to.entity_type.clone()));
        };
        // Without core, most sections are not there to be recognized.
        if pathnames.contains_key(section)
            || (self.graph().get("Umb.Section.Content").is_none() && by_alias(section).is_none())
        {
            return segment("the section", section);
        }
        by_alias(section).ok_or_else(|| {
            let nearest = nearest(section, pathnames.keys().map(String::as_str));
            UrlError::UnknownSection(section.to_owned(), nearest.into_iter().map(str::to_owned).collect())
        })
    }

    fn root_route(&self, routes: &Routes<'_>, to: &Destination) -> Result<Vec<String>, UrlError> {
        refuse_strays(to, &[])?;
        if routes.is_complete && routes.is_routed() && routes.known.iter().all(|route| !route.0.is_empty()) {
            return Err(no_route(routes, &to.entity_type, "without a unique"));
        }
        if to.variant.is_some() {
            return Err(UrlError::BadParameter("a root has no variants; give a unique, or create".to_owned()));
        }
        // A workspace without routes finds its views only straight after its own path.
        let suffix = Some(self.tree_root_suffix()).filter(|_| self.is_tree_root(&to.entity_type) && to.view.is_none());
        Ok(Route(suffix.unwrap_or_default()).segments().map(str::to_owned).collect())
    }

    fn create_route(&self, routes: &Routes<'_>, to: &Destination) -> Result<Vec<String>, UrlError> {
        let given = |name: &str| to.params.iter().find(|(key, _)| usual_name(key) == usual_name(name)).map(|x| x.1);
        let root = self.home_tree(&to.entity_type).and_then(|tree| self.tree_root(tree));
        let parent_is_root = given(PARENT_TYPE).is_none_or(|parent| self.is_tree_root(parent));
        let value_of = |name: &str| {
            let default = match usual_name(name) {
                PARENT_TYPE => root.filter(|_| given(PARENT_UNIQUE).is_none_or(|unique| unique == "null")),
                PARENT_UNIQUE => parent_is_root.then_some("null"),
                // Core's one optional parameter.
                "presetAlias" => Some("null"),
                _ => None,
            };
            given(name).cloned().or(default.map(str::to_owned))
        };
        let misfit = |route: &&Route<'_>| {
            let used = route.params().filter(|name| given(name).is_some()).count();
            (std::cmp::Reverse(used), route.params().filter(|name| value_of(name).is_none()).count(), route.0.len())
        };
        let best = routes.known.iter().filter(|route| route.creates()).min_by_key(misfit);
        let route = *best.ok_or_else(|| no_route(routes, &to.entity_type, "to create one"))?;
        // Naming the root as the parent does no harm where nothing else could be.
        let spare =
            [PARENT_TYPE, PARENT_UNIQUE].into_iter().filter(|_| given(PARENT_UNIQUE).is_none_or(|x| x == "null"));
        refuse_strays(to, &route.params().map(usual_name).chain(spare).collect::<Vec<_>>())?;
        fill(route, value_of)
    }
}

fn edit_route(routes: &Routes<'_>, to: &Destination, unique: &str) -> Result<Vec<String>, UrlError> {
    let route = routes.edit().ok_or_else(|| no_route(routes, &to.entity_type, "to open one"))?;
    refuse_strays(to, &route.params().map(usual_name).collect::<Vec<_>>())?;
    let unique = segment("the unique", unique)?;
    fill(
        route,
        |name| if route.unique_param() == Some(name) { Some(unique.clone()) } else { to.params.get(name).cloned() },
    )
}

fn refuse_strays(to: &Destination, allowed: &[&str]) -> Result<(), UrlError> {
    let stray = to.params.keys().find(|name| !allowed.contains(&usual_name(name)));
    let Some(stray) = stray else { return Ok(()) };
    let suggestions = did_you_mean(&nearest(stray, allowed.iter().copied()));
    Err(UrlError::BadParameter(format!("this route of `{}` has no parameter `{stray}`{suggestions}", to.entity_type)))
}
