//! Which landmarks and controls each user gains and loses, and why.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use navigator::nearest::quoted;
use navigator::{Cause, Context, Navigator, Sighting, Spot, State, UNREAD, Verdict, is_landmark_or_control};
use registry::{DropCause, Dropped, Extension, Origin};
use serde::Serialize;

use super::Change;

/// How a user's access to an extension changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Effect {
    /// It could show, and now cannot.
    Loses,
    /// It now depends on a fact that it did not depend on.
    MayLose,
    /// It could not show, and now can.
    Gains,
    /// It no longer depends on a fact.
    MayGain,
}

/// One reason for an [`AccessChange`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reason {
    /// The reason, in words.
    pub message: String,
    /// The code that is responsible: on the new side for a loss, and on the old for a gain or what is gone.
    pub origin: Origin,
}

/// A landmark or control that one user gains or loses.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AccessChange {
    /// The name of the context or of its user, or else its number.
    pub user: String,
    /// What changes for them.
    pub effect: Effect,
    /// The extension's alias.
    pub alias: String,
    /// Its type.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Its label, in English.
    pub label: String,
    /// The entity types, workspaces, collections or sections where it happens. Empty where the context says.
    pub places: Vec<String>,
    /// Why.
    pub reasons: Vec<Reason>,
}

struct Outcome {
    effect: Effect,
    reasons: Vec<Reason>,
    /// The containers that are the only things to hide it, or through which it is gained.
    within: Option<Vec<String>>,
}

impl Outcome {
    fn because(effect: Effect, message: String, origin: &Origin) -> Self {
        Self { effect, reasons: vec![Reason { message, origin: origin.clone() }], within: None }
    }

    fn of_causes(effect: Effect, lead: &str, causes: Vec<Cause>) -> Self {
        let within = causes.iter().map(|cause| cause.within.clone()).collect();
        let reason = |cause: Cause| Reason { message: format!("{lead}{}", cause.message), origin: cause.origin };
        Self { effect, within, reasons: causes.into_iter().map(reason).collect() }
    }

    fn reached_by(self, sighting: &Sighting<'_>) -> Self {
        Self { within: Some(sighting.way().map(str::to_owned).collect()), ..self }
    }

    /// None unless `sighting` needs a fact that `other` does not.
    fn of_needs(effect: Effect, lead: &str, sighting: &Sighting<'_>, other: &Sighting<'_>) -> Option<Self> {
        let mut by_asker: IndexMap<&str, (&Origin, Vec<&str>)> = IndexMap::new();
        for fact in sighting.needs().iter().filter(|fact| !other.needs().contains(fact)) {
            // What a container needs is that container's change.
            let Some((asker, origin)) = sighting.asker(fact) else { continue };
            by_asker.entry(asker).or_insert((origin, Vec::new())).1.push(fact);
        }
        let reason = |(asker, (origin, facts)): (&str, (&Origin, Vec<&str>))| {
            let is_code = facts.iter().all(|fact| *fact == UNREAD || fact.starts_with("conditions."));
            let facts = if is_code { "code".to_owned() } else { quoted(facts, "and") };
            Reason { message: format!("{lead} `{asker}`, which is decided by {facts}"), origin: origin.clone() }
        };
        let reasons: Vec<Reason> = by_asker.into_iter().map(reason).collect();
        (!reasons.is_empty()).then_some(Self { effect, reasons, within: None })
    }
}

struct Upgrade<'a> {
    sides: [&'a Navigator; 2],
    /// Why the new side does not register each alias that it is offered.
    removals: HashMap<&'a str, &'a Dropped>,
}

impl<'a> Upgrade<'a> {
    fn outcome(&self, pair: [Option<Extension<'a>>; 2], spot: &Spot, viewer: &Context) -> Option<Outcome> {
        let [before, after] =
            [0, 1].map(|side| pair[side].map(|x| self.sides[side].sight(x, spot, viewer, State::Any)));
        let can_show = |sighting: &Sighting<'_>| sighting.verdict() != Verdict::Hidden;
        match (before, after) {
            (Some(before), Some(after)) => match (can_show(&before), can_show(&after)) {
                (true, false) => Some(Outcome::of_causes(Effect::Loses, "", after.causes())),
                (false, true) => {
                    Some(Outcome::of_causes(Effect::Gains, "before, ", before.causes()).reached_by(&after))
                }
                _ => Outcome::of_needs(Effect::MayLose, "it now depends on", &after, &before)
                    .or_else(|| Outcome::of_needs(Effect::MayGain, "it no longer depends on", &before, &after)),
            },
            (Some(before), None) if can_show(&before) => Some(match self.removals.get(pair[0]?.alias()) {
                Some(Dropped { manifest, by, .. }) => match &manifest.provenance.load_failure {
                    Some(failure) => Outcome::because(
                        Effect::Loses,
                        format!("it is never registered, because {}", failure.reason),
                        by,
                    ),
                    None => Outcome::because(Effect::Loses, format!("{} removes it", by.package), by),
                },
                None => Outcome::because(Effect::Loses, "it is no longer registered".to_owned(), pair[0]?.origin()),
            }),
            (None, Some(after)) if can_show(&after) => {
                Some(Outcome::because(Effect::Gains, "it is new".to_owned(), pair[1]?.origin()).reached_by(&after))
            }
            _ => None,
        }
    }

    fn changes_for(&self, user: &str, viewer: &Context, aliases: &IndexSet<&'a str>) -> Vec<AccessChange> {
        let mut found: IndexMap<(&str, Effect), Contained> = IndexMap::new();
        for alias in aliases {
            let pair = self.sides.map(|side| side.graph().get(alias));
            let present = || (0..2).rev().filter_map(|side| Some((self.sides[side], pair[side]?)));
            let Some((navigator, extension)) = present().next() else { continue };
            let spots: IndexSet<Spot> = present().flat_map(|(side, x)| side.spots(x, viewer)).collect();
            for spot in &spots {
                let Some(Outcome { effect, reasons, within }) = self.outcome(pair, spot, viewer) else { continue };
                let (change, _) = found.entry((alias, effect)).or_insert_with(|| {
                    let (type_name, label) = (extension.type_name().to_owned(), navigator.label(extension));
                    let (user, alias) = (user.to_owned(), (*alias).to_owned());
                    (AccessChange { user, effect, alias, type_name, label, places: Vec::new(), reasons }, within)
                });
                change.places.extend((*spot != Spot::Here).then(|| spot.to_string()));
            }
        }
        // Who loses a section loses all that is in it, which need not be listed.
        let keys: HashSet<(&str, Effect)> = found.keys().copied().collect();
        let follows_container = |(change, within): &Contained| {
            within.iter().flatten().any(|container| keys.contains(&(container.as_str(), change.effect)))
        };
        let mut changes: Vec<AccessChange> =
            found.into_values().filter(|x| !follows_container(x)).map(|x| x.0).collect();
        changes.sort_by(|a, b| (a.effect, &a.alias).cmp(&(b.effect, &b.alias)));
        changes
    }
}

/// A change, and the aliases of what its extension is drawn in.
type Contained = (AccessChange, Option<Vec<String>>);

/// Marks the changes that are of no concern to the user of any context.
pub fn mark_out_of_reach(changes: &mut [Change], sides: [&Navigator; 2], contexts: &[Context]) {
    for of_alias in changes.chunk_by_mut(|a, b| (&a.alias, a.breaking) == (&b.alias, b.breaking)) {
        let Change { alias, breaking, .. } = &of_alias[0];
        let registered: Vec<_> = sides.into_iter().filter_map(|side| Some((side, side.graph().get(alias)?))).collect();
        let concerns_them = |&(side, extension): &(&Navigator, Extension<'_>)| {
            let can_show = |viewer| side.sightings(extension, viewer, State::Any)[0].1.verdict() != Verdict::Hidden;
            // Nobody goes to a repository or a store, though anyone may miss one.
            let is_noticed = *breaking || is_landmark_or_control(extension.type_name());
            side.breaks_its_list(extension) || (is_noticed && contexts.iter().any(can_show))
        };
        let is_out = !registered.is_empty() && !registered.iter().any(concerns_them);
        of_alias.iter_mut().for_each(|change| change.out_of_reach = is_out);
    }
}

/// What each context gains and loses, of the landmarks and controls whose origin `covers` accepts.
pub fn access_changes(
    old: &Navigator,
    new: &Navigator,
    contexts: &[Context],
    covers: impl Fn(&Origin) -> bool,
) -> Vec<AccessChange> {
    let dropped = new.graph().registry().dropped().iter().filter(|x| x.cause != DropCause::Duplicate);
    let upgrade = Upgrade { sides: [old, new], removals: dropped.map(|x| (x.manifest.alias(), x)).collect() };
    // A menu, tree or collection is not seen itself, but through the item or view that shows it.
    let is_seen = |name: &str| is_landmark_or_control(name) && !matches!(name, "menu" | "tree" | "collection");
    let extensions = || upgrade.sides.into_iter().flat_map(|side| side.graph().extensions());
    let edits = upgrade.sides.into_iter().flat_map(|side| side.graph().registry().edits());
    let touched: HashSet<&str> = (extensions().filter(|x| covers(x.origin())))
        .flat_map(|x| x.overwrites().chain([x.alias()]))
        .chain(edits.filter(|edit| covers(&edit.origin)).map(|edit| edit.alias.as_str()))
        .collect();
    let seen = extensions().filter(|x| is_seen(x.type_name())).map(Extension::alias);
    let aliases: IndexSet<&str> = seen.filter(|alias| touched.contains(alias)).collect();
    let for_context = |(index, context): (usize, &Context)| {
        let user = context.name().map_or_else(|| format!("Context {}", index + 1), str::to_owned);
        upgrade.changes_for(&user, context, &aliases)
    };
    contexts.iter().enumerate().flat_map(for_context).collect()
}
