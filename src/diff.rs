//! What an upgrade changes, and whether that breaks anything.

use std::borrow::Cow;

use check::diff::{self, Side};
use serde::Serialize;

use crate::{AccessChange, Backoffice, Catalog, Change, Context, Coverage, Effect};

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
        !matches!(self, Self::Saved(catalog) if !diff::covers_core(catalog))
    }

    fn catalog(self, coverage: Coverage) -> Cow<'a, Catalog> {
        match self {
            Self::Loaded(backoffice) => Cow::Owned(backoffice.catalog(coverage)),
            Self::Saved(catalog) => Cow::Borrowed(catalog),
        }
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
        let mut catalogs = self.sides.map(|side| side.catalog(coverage));
        if coverage == Coverage::Packages && catalogs.iter().any(|catalog| diff::covers_core(catalog)) {
            catalogs = catalogs.map(|catalog| Cow::Owned(diff::without_core(&catalog)));
            notes
                .push("only one catalog holds core, so core and the conditions appended to it are left out".to_owned());
        }
        let loaded = self.sides.map(Snapshot::loaded);
        for (name, backoffice) in ["old", "new"].into_iter().zip(loaded) {
            if backoffice.is_some_and(|x| !x.is_complete() || !x.loaded.partial_packages.is_empty()) {
                notes.push(format!("some of the {name} side could not be read, so it may register more"));
            }
        }

        let access = match loaded {
            _ if self.contexts.is_empty() => Vec::new(),
            [Some(old), Some(new)] => {
                diff::access_changes(&old.navigator, &new.navigator, self.contexts, |origin| coverage.covers(origin))
            }
            _ => return Err(DiffError::SavedCatalogWithContexts),
        };
        let [old, new] = [0, 1].map(|side| Side::new(&catalogs[side], loaded[side].map(|x| x.navigator.graph())));
        let changes = diff::changes(&old, &new);
        let breaking = changes.iter().any(|change| change.breaking)
            || access.iter().any(|change| matches!(change.effect, Effect::Loses | Effect::MayLose));
        let [old, new] = self.sides.map(Snapshot::description);
        Ok(Diff { old, new, breaking, changes, access, notes })
    }
}

impl Diff {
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
