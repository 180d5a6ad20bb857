//! The facts that hold at a place: one that a caller names, or an extension's own.

use registry::Extension;

use crate::conditions::Demand;
use crate::conditions::probes::{IN_MODAL, IS_NEW, IS_ROUTABLE, IS_TRASHED, Probe};
use crate::context::Fact::{self, Absent, Known};
use crate::nearest::{did_you_mean, nearest};
use crate::{Context, ContextBuilder, ContextError, Navigator};

/// A place, in the few words that a person would use for it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Whereabouts {
    /// The open section, by alias or pathname.
    pub section: Option<String>,
    /// The entity's type.
    pub entity_type: Option<String>,
    /// The entity's unique, or `null` for a root.
    pub unique: Option<String>,
    /// The uniques of its ancestors, from the top.
    pub ancestors: Vec<String>,
    /// Whether it is in a recycle bin.
    pub is_trashed: Option<bool>,
    /// Whether it has children.
    pub has_children: Option<bool>,
    /// It is open in its workspace.
    pub is_open: bool,
    /// It is open in its workspace, and not yet saved.
    pub is_new: bool,
    /// The alias of the open workspace.
    pub workspace: Option<String>,
    /// The alias of the open collection.
    pub collection: Option<String>,
}

impl Navigator {
    /// The alias of the extension of one type that has this alias or pathname.
    pub fn alias_of(&self, type_name: &str, name: &str) -> Result<&str, ContextError> {
        let all = || self.graph().of_type(type_name);
        let found = all().find(|x| x.alias() == name || x.meta_text("pathname") == Some(name));
        found.map(Extension::alias).ok_or_else(|| {
            let nearest = nearest(name, all().map(Extension::alias));
            ContextError(format!("no {type_name} is called `{name}`{}", did_you_mean(&nearest)))
        })
    }

    /// A user whom only their verbs hold back: one with root access and no granular permissions, who may open every
    /// section if `has_every_section`.
    pub fn unconfined_user(&self, has_every_section: bool) -> Context {
        let mut context = Context::default();
        let user = context.user_mut();
        user.permissions = Known(Vec::new());
        (user.has_document_root_access, user.has_media_root_access) = (Known(true), Known(true));
        user.has_element_root_access = Known(true);
        if has_every_section {
            user.allowed_sections = Known(self.graph().of_type("section").map(|x| x.alias().to_owned()).collect());
        }
        context
    }

    /// A viewer's context at a place. With `assumes`, an entity is an ordinary tree item in its home section unless
    /// something says otherwise.
    pub fn context_at(&self, viewer: &Context, place: &Whereabouts, assumes: bool) -> Result<Context, ContextError> {
        let registered = |type_name, name: &Option<String>| {
            name.as_ref().map(|name| self.alias_of(type_name, name).map(str::to_owned)).transpose()
        };
        let mut place = Whereabouts {
            section: registered("section", &place.section)?,
            workspace: registered("workspace", &place.workspace)?,
            collection: registered("collection", &place.collection)?,
            ..place.clone()
        };
        if let Some(name) = &place.entity_type {
            self.require_entity_type(name).map_err(|error| ContextError(error.to_string()))?;
            if place.workspace.is_none() && (place.is_open || place.is_new) {
                let opener =
                    self.workspace_for(name).ok_or_else(|| ContextError(format!("no workspace opens `{name}`")));
                place.workspace = Some(opener?.alias().to_owned());
            }
        }
        let mut context = self.enter(viewer, &place);
        if let Some(home) = entity_type_of(&context).filter(|_| assumes).map(|name| self.home_section(name)) {
            context.section.assume(home.map_or(Fact::Unknown, |alias| Known(alias.to_owned())));
            self.assume_the_usual(&mut context, &[]);
        }
        Ok(context)
    }

    /// Sets the facts that a place names, by alias.
    pub(crate) fn enter(&self, viewer: &Context, place: &Whereabouts) -> Context {
        let opened = place.workspace.as_ref().and_then(|alias| self.graph().get(alias)?.meta_text("entityType"));
        let mut at = ContextBuilder::from(viewer.clone());
        at = place.section.iter().fold(at, ContextBuilder::section);
        at = place.entity_type.as_deref().or(opened).into_iter().fold(at, ContextBuilder::entity_type);
        at = place.unique.iter().fold(at, |at, unique| at.unique(Some(unique.as_str()).filter(|x| *x != "null")));
        at = if place.ancestors.is_empty() { at } else { at.ancestors(&place.ancestors) };
        at = place.is_trashed.into_iter().fold(at, ContextBuilder::trashed);
        at = place.has_children.into_iter().fold(at, ContextBuilder::has_children);
        at = place.workspace.iter().fold(at, |at, alias| at.workspace(Some(alias)));
        at = if place.is_new { at.new_entity(true) } else { at };
        let mut context = place.collection.iter().fold(at, |at, alias| at.collection(Some(alias))).build();
        if let Some(name) = opened {
            context.workspace.provide().entity_type = Known(name.to_owned());
        }
        context
    }

    /// Fills in what goes without saying: the entity is saved and not trashed, and nothing else is open. Each of these
    /// gives way to a demand for the opposite.
    pub(crate) fn assume_the_usual(&self, context: &mut Context, demands: &[Demand]) {
        let flag = |probe: Probe, usual: bool| {
            Known(usual != demands.iter().any(|demand| demand.fact == probe.path && demand.refuses(usual)))
        };
        let is_needed =
            |name: &str| demands.iter().any(|x| x.fact.split('.').next() == Some(name) && x.needs_context());
        context.in_modal.assume(flag(IN_MODAL, false));
        context.is_routable.assume(flag(IS_ROUTABLE, true));
        context.entity.provide().is_trashed.assume(flag(IS_TRASHED, false));
        if let Known(workspace) = &mut context.workspace {
            workspace.is_new.assume(flag(IS_NEW, false));
        }
        let Some(is_root) = entity_type_of(context).map(|name| self.is_tree_root(name)) else { return };
        if is_root {
            context.entity.provide().unique.assume(Absent);
        }
        if !is_needed("workspace") {
            context.workspace.assume(Absent);
        }
        if !is_needed("collection") {
            context.collection.assume(Absent);
        }
    }
}

fn entity_type_of(context: &Context) -> Option<&str> {
    context.entity.known()?.entity_type.known().map(String::as_str)
}
