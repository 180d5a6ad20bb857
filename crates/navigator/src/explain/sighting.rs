//! What a user sees of an extension when they go to where it belongs.

use std::fmt;

use registry::{Extension, Origin, Relation};

use super::placement::{Placement, is_landmark};
use crate::context::Fact;
use crate::{Cause, Context, Navigator, Verdict};

/// One of the places that an extension is for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Spot {
    /// Wherever the context is.
    Here,
    /// In the section with this alias.
    Section(String),
    /// On an entity of this type.
    EntityType(String),
    /// In the workspace with this alias.
    Workspace(String),
    /// In the collection with this alias.
    Collection(String),
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Here => Ok(()),
            Self::Section(name) | Self::EntityType(name) | Self::Workspace(name) | Self::Collection(name) => {
                f.pad(name)
            }
        }
    }
}

/// An extension at one spot, for one user.
pub struct Sighting<'a> {
    navigator: &'a Navigator,
    placement: Placement<'a>,
    /// The section on the way to a control, if the user cannot open it.
    closed_section: Option<Placement<'a>>,
}

impl<'a> Sighting<'a> {
    /// Whether it shows.
    pub fn verdict(&self) -> Verdict {
        if self.closed_section.is_some() { Verdict::Hidden } else { self.placement.judgement.verdict }
    }

    /// The facts that an undecided verdict lacks.
    pub fn needs(&self) -> &[&'a str] {
        if self.closed_section.is_some() { &[] } else { &self.placement.judgement.needs }
    }

    /// Everything that hides it.
    pub fn causes(&self) -> Vec<Cause> {
        let mut causes = self.placement.causes(self.navigator);
        if let Some(section) = &self.closed_section {
            let within = |cause| Cause { within: Some(section.own.extension.alias().to_owned()), ..cause };
            causes.extend(section.causes(self.navigator).into_iter().map(within));
        }
        causes
    }

    /// The alias and origin of the undecided condition or overwriter that lacks this fact, if it is the extension's own.
    pub fn asker(&self, fact: &str) -> Option<(&'a str, &'a Origin)> {
        let own = &self.placement.own;
        let by_condition = own.member.conditions.iter().enumerate().find_map(|(index, condition)| {
            let mut asks = false;
            condition.needs(&own.context, &mut |need| asks |= need == fact);
            asks.then(|| (condition.alias(), own.extension.condition_origin(index)))
        });
        by_condition.or_else(|| {
            let is_undecided = |x: &&_| own.at(|place| own.list.is_active(x, place, &own.context)).is_none();
            let overwriter = self.navigator.graph().get(&own.list.overwriters(own.member).find(is_undecided)?.alias)?;
            Some((overwriter.alias(), overwriter.origin()))
        })
    }
}

impl Context {
    /// Whether it says what is being looked at, and not just who is looking.
    fn has_place(&self) -> bool {
        !(self.entity.is_unknown() && self.workspace.is_unknown() && self.collection.is_unknown())
    }
}

impl Navigator {
    /// Where to look for an extension. For a control, that is where the context is, if it says.
    pub fn spots(&self, extension: Extension<'_>, context: &Context) -> Vec<Spot> {
        let (reach, type_name) = (self.reach(extension), extension.type_name());
        let spots: Vec<Spot> = match type_name {
            _ if is_landmark(type_name) => reach.sections.into_iter().map(Spot::Section).collect(),
            _ if context.has_place() => Vec::new(),
            "entityAction" | "entityCreateOptionAction" => {
                reach.entity_types.into_iter().map(Spot::EntityType).collect()
            }
            "workspace" => vec![Spot::Workspace(extension.alias().to_owned())],
            "workspaceActionMenuItem" if reach.workspaces.is_empty() => {
                let buttons = self.graph().targets(extension, Relation::MemberOf, "workspaceAction");
                buttons.into_iter().flat_map(|button| self.spots(button, context)).collect()
            }
            _ if reach.collections.is_empty() => reach.workspaces.into_iter().map(Spot::Workspace).collect(),
            _ => reach.collections.into_iter().map(Spot::Collection).collect(),
        };
        if spots.is_empty() { vec![Spot::Here] } else { spots }
    }

    /// Judges an extension for the user of a context, who goes to the spot through the section where that lives.
    pub fn sight<'a>(&'a self, extension: Extension<'a>, spot: &Spot, viewer: &Context) -> Sighting<'a> {
        let known = |text: &str| Fact::Known(text.to_owned());
        let mut context = viewer.clone();
        let mut entity_type = None;
        match spot {
            Spot::Here => {}
            Spot::Section(alias) => context.section = known(alias),
            Spot::EntityType(name) => entity_type = Some(name.as_str()),
            Spot::Workspace(alias) => {
                entity_type = self.graph().get(alias).and_then(|workspace| workspace.meta_text("entityType"));
                let mut workspace = context.workspace.known().cloned().unwrap_or_default();
                (workspace.alias, workspace.entity_type) = (known(alias), entity_type.map_or(Fact::Unknown, known));
                workspace.is_loaded = Fact::Known(true);
                context.workspace = Fact::Known(workspace);
            }
            Spot::Collection(alias) => {
                let mut collection = context.collection.known().cloned().unwrap_or_default();
                collection.alias = known(alias);
                context.collection = Fact::Known(collection);
            }
        }
        if let Some(name) = entity_type {
            let mut entity = context.entity.known().cloned().unwrap_or_default();
            entity.entity_type = known(name);
            context.entity = Fact::Known(entity);
        }
        let home = entity_type.and_then(|name| self.graph().get(self.home_section(name)?));
        let section = home.map(|section| self.best_placement(section, viewer));
        Sighting {
            navigator: self,
            placement: self.best_placement(extension, &context),
            closed_section: section.filter(|section| section.judgement.verdict == Verdict::Hidden),
        }
    }
}
