//! What a user sees of an extension when they go to where it belongs.

use std::fmt;

use indexmap::IndexSet;
use registry::{Extension, Origin, Relation};

use super::placement::{Placement, is_landmark};
use crate::conditions::Demand;
use crate::context::Fact;
use crate::lists::Judgement;
use crate::rendering::Surroundings;
use crate::{Cause, Context, Navigator, UNREAD, Verdict, Whereabouts};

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

/// The state of the entity at a spot, where the viewer's context does not say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// Saved, not trashed and in no modal, unless the extension is for the opposite.
    Usual,
    /// Not known, so that what shows in some state is undecided.
    Any,
}

/// An extension at one spot, for one user.
pub struct Sighting<'a> {
    navigator: &'a Navigator,
    /// Its containers start with the way there.
    pub(super) placement: Placement<'a>,
}

impl<'a> Sighting<'a> {
    /// Whether it shows.
    pub fn verdict(&self) -> Verdict {
        self.placement.judgement.verdict
    }

    /// The facts that an undecided verdict lacks.
    pub fn needs(&self) -> &[&'a str] {
        &self.placement.judgement.needs
    }

    /// Everything that hides it.
    pub fn causes(&self) -> Vec<Cause> {
        self.placement.causes(self.navigator)
    }

    /// The aliases of what it is drawn inside and reached through.
    pub fn way(&self) -> impl Iterator<Item = &'a str> {
        self.placement.containers.iter().map(|step| step.extension.alias())
    }

    /// The least is the nearest to showing.
    pub(super) fn distance(&self) -> impl Ord + use<> {
        let obstacles = self.placement.steps().filter(|step| step.judge().verdict == Verdict::Hidden).count();
        (std::cmp::Reverse(self.verdict()), obstacles, self.needs().len())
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

impl Navigator {
    /// Where to look for an extension. For a control, that is where the context is, if it says.
    pub fn spots(&self, extension: Extension<'_>, context: &Context) -> Vec<Spot> {
        let (reach, type_name) = (self.reach(extension), extension.type_name());
        let surroundings = Surroundings::of(type_name);
        let workspace_of = |name: &String| Some(Spot::Workspace(self.workspace_for(name)?.alias().to_owned()));
        let spots: IndexSet<Spot> = match type_name {
            _ if is_landmark(type_name) => reach.sections.into_iter().map(Spot::Section).collect(),
            _ if matches!(surroundings, Some(Surroundings::Frame | Surroundings::FrameModal)) => IndexSet::new(),
            _ if context.names_a_subject() => IndexSet::new(),
            "entityAction" | "entityCreateOptionAction" => {
                reach.entity_types.into_iter().map(Spot::EntityType).collect()
            }
            "workspace" => [Spot::Workspace(extension.alias().to_owned())].into(),
            "collection" => [Spot::Collection(extension.alias().to_owned())].into(),
            "workspaceActionMenuItem" if reach.workspaces.is_empty() => {
                let buttons = self.graph().targets(extension, Relation::MemberOf, "workspaceAction");
                buttons.into_iter().flat_map(|button| self.spots(button, context)).collect()
            }
            _ if !reach.collections.is_empty() && surroundings != Some(Surroundings::Workspace) => {
                reach.collections.into_iter().map(Spot::Collection).collect()
            }
            _ if !reach.workspaces.is_empty() => reach.workspaces.into_iter().map(Spot::Workspace).collect(),
            _ if reach.entity_types.is_empty() => reach.sections.into_iter().map(Spot::Section).collect(),
            _ if type_name.starts_with("workspace") || type_name == "webMcpWorkspaceToolset" => {
                reach.entity_types.iter().filter_map(workspace_of).collect()
            }
            _ => IndexSet::new(),
        };
        if spots.is_empty() { vec![Spot::Here] } else { spots.into_iter().collect() }
    }

    /// Judges an extension at one of its own spots, for the user of a context, by the best of the ways there.
    ///
    /// This is the one answer to "does this user get to see it": `explain`, `diff` and the map all give it.
    pub fn sight<'a>(&'a self, extension: Extension<'a>, spot: &Spot, viewer: &Context, state: State) -> Sighting<'a> {
        let there = self.context_at_spot(extension, spot, viewer, state);
        let is_contained = is_landmark(extension.type_name());
        let ways = if is_contained { Vec::new() } else { self.ways(extension, spot, viewer) };
        let by = |way: Option<&Placement<'a>>| {
            let mut context = there.clone();
            context
                .section
                .assume(way.and_then(Placement::section).map_or(Fact::Unknown, |x| Fact::Known(x.to_owned())));
            let mut placement = way.into_iter().fold(self.best_placement(extension, &context), Placement::reached_by);
            if self.is_left_to_code(extension, spot) {
                placement.judgement = placement.judgement.within(&Judgement::undecided(UNREAD));
            }
            Sighting { navigator: self, placement }
        };
        ways.iter().map(Some).map(by).min_by_key(Sighting::distance).unwrap_or_else(|| by(None))
    }

    /// [`Self::sight`] at each of an extension's spots, the nearest to showing first. There is at least one.
    pub fn sightings<'a>(
        &'a self,
        extension: Extension<'a>,
        viewer: &Context,
        state: State,
    ) -> Vec<(Spot, Sighting<'a>)> {
        let at = |spot| {
            let sighting = self.sight(extension, &spot, viewer, state);
            (spot, sighting)
        };
        let mut sightings: Vec<_> = self.spots(extension, viewer).into_iter().map(at).collect();
        sightings.sort_by_cached_key(|(_, sighting)| sighting.distance());
        sightings
    }

    fn context_at_spot(&self, extension: Extension<'_>, spot: &Spot, viewer: &Context, state: State) -> Context {
        let mut place = Whereabouts::default();
        match spot {
            Spot::Here => return viewer.clone(),
            Spot::Section(alias) => return Context { section: Fact::Known(alias.clone()), ..viewer.clone() },
            Spot::EntityType(name) => place.entity_type = Some(name.clone()),
            Spot::Workspace(alias) => place.workspace = Some(alias.clone()),
            Spot::Collection(alias) => place.collection = Some(alias.clone()),
        }
        // An action may be for an entity only while that is open, or listed.
        let is_in_workspace = Surroundings::of(extension.type_name()) == Some(Surroundings::Workspace);
        let asked_for = |type_name| self.graph().targets(extension, Relation::ShownIn, type_name).into_iter();
        let opens_it =
            |x: &Extension<'_>| place.entity_type.as_deref().is_none_or(|name| x.meta_text("entityType") == Some(name));
        let workspace = asked_for("workspace").find(opens_it).map(|x| x.alias().to_owned());
        let collection = asked_for("collection").find(|_| !is_in_workspace).map(|x| x.alias().to_owned());
        let workspace = workspace.or_else(|| Some(self.host_of(place.collection.as_ref()?)?.to_owned()));
        (place.workspace, place.collection) = (place.workspace.or(workspace), place.collection.or(collection));

        let mut context = self.enter(viewer, &place);
        if is_in_workspace {
            context.collection.assume(Fact::Absent);
        }
        if state == State::Usual {
            let button = |x: Extension<'_>| self.graph().targets(x, Relation::MemberOf, "workspaceAction");
            let asking = [extension].into_iter().chain(button(extension));
            let demands: Vec<Demand> = asking.flat_map(|x| self.demands(x)).flat_map(|x| x.facts).collect();
            self.assume_the_usual(&mut context, &demands);
        }
        context
    }

    /// Whether no manifest makes the spot, or lists the extension there, so that only code could.
    fn is_left_to_code(&self, extension: Extension<'_>, spot: &Spot) -> bool {
        let graph = self.graph();
        match spot {
            Spot::Workspace(alias) => graph.get_of_type("workspace", alias).is_none(),
            Spot::Collection(alias) => graph.get_of_type("collection", alias).is_none(),
            Spot::EntityType(name) if extension.type_name() == "entityCreateOptionAction" => graph
                .for_entity_type(name, Relation::AppliesTo, "entityAction")
                .iter()
                .all(|x| x.kind() != Some("create")),
            _ => false,
        }
    }

    /// A place that a caller has named in part, with the rest of it if the extension can be at just one.
    pub fn completed_for(&self, alias: &str, mut place: Whereabouts) -> Whereabouts {
        let is_named =
            [&place.section, &place.entity_type, &place.workspace, &place.collection].iter().any(|x| x.is_some());
        let Some(extension) = self.graph().get(alias).filter(|_| is_named) else { return place };
        let reach = self.reach(extension);
        let only = |names: &[String]| names.first().filter(|_| names.len() == 1).cloned();
        let fill = |part: &mut Option<String>, aliases: &[String]| {
            *part = part.take().or(only(aliases).filter(|alias| self.graph().get(alias).is_some()));
        };
        fill(&mut place.section, &reach.sections);
        fill(&mut place.collection, &reach.collections);
        if place.entity_type.is_none() || place.entity_type == only(&reach.entity_types) {
            fill(&mut place.workspace, &reach.workspaces);
        }
        if extension.type_name().starts_with("entity") && place.workspace.is_none() {
            place.entity_type = place.entity_type.or(only(&reach.entity_types));
        }
        place
    }
}
