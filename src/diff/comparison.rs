//! Chooses what to compare, and gives the verdict.

use std::borrow::Cow;

use navigator::{Navigator, Revision};
use registry::Dump;
use serde::Serialize;

use super::access::{access_changes, mark_out_of_reach};
use super::side::without_core;
use super::{AccessChange, Change, Effect, Side, contracts, covers_core, edits, entries, tools, urls};
use crate::{Backoffice, Catalog, Context, Coverage};

/// One side of a [`Comparison`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Snapshot<'a> {
    /// Loaded inputs.
    Loaded(&'a Backoffice),
    /// A catalog that was saved earlier. It holds no positions, and too little to judge users by.
    Saved(&'a Catalog),
}

impl<'a> From<&'a Backoffice> for Snapshot<'a> {
    fn from(backoffice: &'a Backoffice) -> Self {
        Self::Loaded(backoffice)
    }
}

impl<'a> From<&'a Catalog> for Snapshot<'a> {
    fn from(catalog: &'a Catalog) -> Self {
        Self::Saved(catalog)
    }
}

impl<'a> Snapshot<'a> {
    fn loaded(self) -> Option<&'a Backoffice> {
        match self {
            Self::Loaded(backoffice) => Some(backoffice),
            Self::Saved(_) => None,
        }
    }

    fn can_cover_core(self) -> bool {
        !matches!(self, Self::Saved(catalog) if !covers_core(catalog))
    }

    fn is_live_dump(self) -> bool {
        self.loaded().is_some_and(|backoffice| backoffice.loaded.has_live_dump)
    }

    /// A live dump's navigator, with what the other side has read from code, so that its absence is no change.
    fn informed_by(self, other: Self) -> Option<Navigator> {
        let (own, other) = (self.loaded().filter(|_| self.is_live_dump())?, other.loaded()?);
        let mut registry = own.navigator.graph().registry().clone();
        // A dump of a built-in release has that release's own routes already.
        let knows_core = !registry.hints.routes.is_empty();
        let lent = Dump::of(other.navigator.graph().registry(), None, |origin| !(knows_core && origin.is_core()));
        registry.hints.extend(lent.hints);
        Some(own.loaded.navigator(registry))
    }

    fn description(self) -> String {
        match self {
            Self::Loaded(backoffice) => backoffice.description(),
            Self::Saved(Catalog { umbraco: Some(major), .. }) => format!("a catalog saved for Umbraco {major}"),
            Self::Saved(_) => "a saved catalog".to_owned(),
        }
    }
}

/// Why two sides cannot be compared in the way that was asked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiffError {
    /// Contexts were given, and a side is a saved catalog.
    #[error("a saved catalog cannot say who sees what; give the package, or its `manifests --format json`")]
    SavedCatalogWithContexts,
    /// Core's changes were asked for, and a side is a catalog of packages alone.
    #[error("core cannot be compared, as a catalog was saved without it; save that one with `--all`")]
    SavedCatalogWithoutCore,
}

/// Says what to compare. [`Comparison::diff`] gives the answer.
///
/// ```
/// use backoffice_navigator::{Comparison, Loader, Umbraco};
///
/// let old = Loader::new().umbraco(Umbraco::Major(17)).load()?;
/// let new = Loader::new().umbraco(Umbraco::Major(18)).load()?;
/// let diff = Comparison::new(&old, &new).diff()?;
/// assert!(diff.breaking);
/// assert!(diff.changes.iter().any(|change| change.alias == "Umb.Section.Library" && !change.breaking));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Comparison<'a> {
    sides: [Snapshot<'a>; 2],
    wants_core: bool,
    contexts: &'a [Context],
}

/// The differences between two sides.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diff {
    /// The old side, in words.
    pub old: String,
    /// The new side, in words.
    pub new: String,
    /// The verdict: whether a change is breaking, or a user loses something or may.
    pub breaking: bool,
    /// Every change, the breaking ones first.
    pub changes: Vec<Change>,
    /// What each context gains and loses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub access: Vec<AccessChange>,
    /// What was left out of the comparison, or may be missing from it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl<'a> Comparison<'a> {
    /// Takes a [`Backoffice`] or a [`Catalog`] for each side.
    pub fn new(old: impl Into<Snapshot<'a>>, new: impl Into<Snapshot<'a>>) -> Self {
        Self { sides: [old.into(), new.into()], wants_core: false, contexts: &[] }
    }

    /// Lists Umbraco's own changes too, where packages are compared on different releases.
    pub fn with_core(self) -> Self {
        Self { wants_core: true, ..self }
    }

    /// Also tells what the user of each context gains and loses.
    pub fn contexts(self, contexts: &'a [Context]) -> Self {
        Self { contexts, ..self }
    }

    /// Whether these are packages on two releases, whose own changes would drown in core's.
    fn straddles_releases(&self) -> bool {
        let is_package = |x: &Backoffice| !x.loaded.is_site && !x.packages().is_empty();
        let [Some(old), Some(new)] = self.sides.map(Snapshot::loaded) else { return false };
        is_package(old) && is_package(new) && old.loaded.version != new.loaded.version
    }

    /// Compares the two sides.
    pub fn diff(&self) -> Result<Diff, DiffError> {
        let mut notes = Vec::new();
        let coverage = match self.sides.map(Snapshot::can_cover_core) {
            [true, true] if self.wants_core || !self.straddles_releases() => Coverage::All,
            _ if self.wants_core => return Err(DiffError::SavedCatalogWithoutCore),
            _ => Coverage::Packages,
        };
        if coverage == Coverage::Packages && self.straddles_releases() {
            notes.push("Umbraco's own changes are left out; `--all` lists them".to_owned());
        }
        let is_first = |side: &Snapshot<'_>| matches!(side, Snapshot::Saved(catalog) if catalog.is_first_revision());
        let revision = if self.sides.iter().any(is_first) { Revision::First } else { Revision::Latest };
        if revision == Revision::First {
            notes.push("a catalog is of an earlier release, which recorded no property editor's settings and no import names; save it again to compare those".to_owned());
        }
        if self.sides.iter().any(|side| side.is_live_dump()) && self.sides.iter().any(|side| side.loaded().is_none()) {
            notes.push("a dump of a running site has no routes, so the URLs of workspaces are not compared".to_owned());
        }
        let informed = [0, 1].map(|side| self.sides[side].informed_by(self.sides[1 - side]));
        let navigator = |side: usize, loaded: &'a Backoffice| informed[side].as_ref().unwrap_or(&loaded.navigator);
        let mut catalogs = [0, 1].map(|side| match self.sides[side] {
            Snapshot::Loaded(loaded) => Cow::Owned(navigator(side, loaded).catalog_as(revision, coverage)),
            Snapshot::Saved(catalog) => Cow::Borrowed(catalog),
        });
        if coverage == Coverage::Packages && catalogs.iter().any(|catalog| covers_core(catalog)) {
            catalogs = catalogs.map(|catalog| Cow::Owned(without_core(&catalog)));
            notes
                .push("only one catalog holds core, so core and the conditions appended to it are left out".to_owned());
        }
        let loaded = self.sides.map(Snapshot::loaded);
        for (name, backoffice) in ["old", "new"].into_iter().zip(loaded) {
            if backoffice.is_some_and(|x| !x.is_complete() || !x.loaded.partial_packages.is_empty()) {
                notes.push(format!("some of the {name} side could not be read, so it may register more"));
            }
        }

        let navigators = [0, 1].map(|side| loaded[side].map(|loaded| navigator(side, loaded)));
        let side =
            |at: usize| Side::new(&catalogs[at], navigators[at].map(Navigator::graph), self.sides[at].is_live_dump());
        let mut changes = changes(&side(0), &side(1));
        let access = match navigators {
            _ if self.contexts.is_empty() => Vec::new(),
            [Some(old), Some(new)] => {
                mark_out_of_reach(&mut changes, [old, new], self.contexts);
                access_changes(old, new, self.contexts, |origin| coverage.covers(origin))
            }
            _ => return Err(DiffError::SavedCatalogWithContexts),
        };
        let breaking = changes.iter().any(|change| change.breaking)
            || access.iter().any(|change| matches!(change.effect, Effect::Loses | Effect::MayLose));
        let [old, new] = self.sides.map(Snapshot::description);
        Ok(Diff { old, new, breaking, changes, access, notes })
    }
}

/// Every change, the breaking ones first. Both catalogs must have the same coverage.
fn changes(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    let parts = [entries::changes, urls::changes, contracts::changes, tools::changes, edits::changes];
    let mut changes: Vec<Change> = parts.into_iter().flat_map(|part| part(old, new)).collect();
    for change in &mut changes {
        let alias = change.alias.as_str();
        change.label = new.label(alias).or_else(|| old.label(alias)).map(str::to_owned);
        change.origin = change.origin.take().or_else(|| new.origin(alias).or_else(|| old.origin(alias)).cloned());
    }
    changes.sort_by(|a, b| (!a.breaking, &a.alias, a.aspect).cmp(&(!b.breaking, &b.alias, b.aspect)));
    changes.dedup();
    changes
}

impl Diff {
    /// The changes to tell of: the breaking ones or the others, less what none of the users can reach.
    pub(crate) fn told(&self, is_breaking: bool) -> Vec<&Change> {
        self.changes.iter().filter(|change| change.breaking == is_breaking && !change.out_of_reach).collect()
    }

    /// Its notes, and one on the changes that are not told of.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let untold: Vec<_> = self.changes.iter().filter(|change| change.out_of_reach).collect();
        let breaking = untold.iter().filter(|change| change.breaking).count();
        let note = format!(
            "changes to what these users do not reach are left out: {}, of which {breaking} breaking; name no user to list them",
            untold.len()
        );
        self.notes.iter().cloned().chain((!untold.is_empty()).then_some(note)).collect()
    }

    /// The verdict, as a sentence.
    pub(crate) fn verdict(&self) -> String {
        let breaking = self.changes.iter().filter(|change| change.breaking).count();
        let count = |count: usize| if count == 1 { "1 change".to_owned() } else { format!("{count} changes") };
        match (breaking, self.changes.len()) {
            (0, _) if self.breaking => "Breaking: a user loses something, or may.".to_owned(),
            (0, 0) => "No changes.".to_owned(),
            (0, all) => format!("Compatible: {}, none breaking.", count(all)),
            (_, all) => format!("Breaking: {breaking} of {}.", count(all)),
        }
    }
}
