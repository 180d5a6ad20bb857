//! How each package of a site fares.

use std::collections::HashSet;

use check::Problem;
use extract::{SitePackage, Standing};
use indexmap::IndexMap;
use registry::DropCause;
use serde::Serialize;

use crate::{Backoffice, Diagnostic, Severity};

/// Errors that cost a manifest its code, beyond those that the linker finds.
const LOSSES: [&str; 5] = ["missing-export", "missing-script", "script-path-case", "script-throws", "syntax-error"];
/// Manifests that only bring others.
const LOADERS: [&str; 4] = ["appEntryPoint", "backofficeEntryPoint", "bundle", "entryPoint"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    DoesNotLoad,
    WorksInPart,
    NotSeen,
    Works,
}

/// How one package of a site fares on one release.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[doc(hidden)]
pub struct PackageOutcome {
    pub name: String,
    /// The release that it was checked on.
    pub umbraco: String,
    pub outcome: Outcome,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

/// What one package registers, and what is wrong with it.
#[derive(Default)]
struct Tally {
    manifests: usize,
    lost: usize,
    loaders: usize,
    lost_loaders: usize,
    errors: usize,
}

impl Tally {
    fn count(&mut self, type_name: &str, is_lost: bool) {
        let (all, lost) = if LOADERS.contains(&type_name) {
            (&mut self.loaders, &mut self.lost_loaders)
        } else {
            (&mut self.manifests, &mut self.lost)
        };
        *all += 1;
        *lost += usize::from(is_lost);
    }

    /// `is_partial` is whether it may register more than was read.
    fn outcome(&self, has_manifest_reader: bool, is_partial: bool) -> (Outcome, String) {
        let Self { manifests, lost, loaders, lost_loaders, errors } = *self;
        let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let loss = match (lost, lost_loaders) {
            (0, 0) => None,
            (0, _) => Some(format!("it loses {lost_loaders} of its {}", counted(loaders, "start-up script"))),
            _ => Some(format!("it loses {lost} of its {}", counted(manifests, "manifest"))),
        };
        let is_all_lost = lost == manifests && (lost > 0 || lost_loaders == loaders) && !has_manifest_reader;
        match loss {
            Some(loss) if is_all_lost => (Outcome::DoesNotLoad, loss),
            Some(loss) => (Outcome::WorksInPart, loss),
            None if errors > 0 => (Outcome::WorksInPart, counted(errors, "error")),
            None if has_manifest_reader && manifests + loaders == 0 => unseen(),
            None if is_partial && manifests == 0 => {
                (Outcome::NotSeen, "only the running site knows its manifests".to_owned())
            }
            None if has_manifest_reader => {
                (Outcome::Works, "but those of its manifests that come from C# are not seen".to_owned())
            }
            None if is_partial => (Outcome::Works, "as far as it could be read".to_owned()),
            None => (Outcome::Works, String::new()),
        }
    }
}

fn unseen() -> (Outcome, String) {
    (Outcome::NotSeen, "it has no package file, so its manifests come from C#".to_owned())
}

impl Backoffice {
    /// One outcome for each package, the worst first. There are none unless an input is a site or a NuGet package.
    pub(crate) fn package_outcomes(&self, problems: &[Problem], umbraco: &str) -> Vec<PackageOutcome> {
        let Some(site) = &self.loaded.site else { return Vec::new() };
        let errors: Vec<_> = problems.iter().map(|x| &x.diagnostic).filter(|x| x.severity == Severity::Error).collect();
        let tallies = self.tallies(site, &errors);
        let is_fatal = |error: &&&Diagnostic| ["invalid-json", "invalid-package"].contains(&error.rule.as_str());
        let is_listed =
            |file: &&str| site.iter().any(|x| x.file == *file && matches!(x.standing, Standing::Listed { .. }));
        let fatal = errors.iter().filter(is_fatal).filter_map(|error| error.file.as_deref()).find(is_listed);

        let mut standings: IndexMap<&str, Standing> =
            site.iter().rev().map(|x| (x.name.as_str(), x.standing)).collect();
        for name in self.packages() {
            standings.entry(name).or_insert(Standing::Listed { has_manifest_reader: false });
        }
        let judge = |(name, standing): (&str, Standing)| {
            let (outcome, reason) = match (standing, fatal) {
                (Standing::Unlisted, _) => (Outcome::DoesNotLoad, "the server does not list it".to_owned()),
                (_, Some(file)) => {
                    (Outcome::DoesNotLoad, format!("the server lists no package while `{file}` is invalid"))
                }
                (Standing::Unseen, _) => unseen(),
                (Standing::Unread, _) => (Outcome::NotSeen, "its files could not be read".to_owned()),
                (Standing::Listed { has_manifest_reader }, _) => {
                    let is_partial =
                        self.loaded.partial_packages.contains(name) || !self.packages().iter().any(|x| x == name);
                    tallies.get(name).unwrap_or(&Tally::default()).outcome(has_manifest_reader, is_partial)
                }
            };
            PackageOutcome { name: name.to_owned(), umbraco: umbraco.to_owned(), outcome, reason }
        };
        let mut outcomes: Vec<_> = standings.into_iter().map(judge).collect();
        outcomes.sort_by(|a, b| (a.outcome, &a.name).cmp(&(b.outcome, &b.name)));
        outcomes
    }

    fn tallies<'a>(&'a self, site: &'a [SitePackage], errors: &[&Diagnostic]) -> IndexMap<&'a str, Tally> {
        let graph = self.navigator.graph();
        let losses = errors.iter().filter(|error| LOSSES.contains(&error.rule.as_str()));
        let lost: HashSet<&str> = losses.filter_map(|error| error.alias.as_deref()).collect();
        let mut tallies = IndexMap::<&str, Tally>::new();
        for extension in graph.extensions() {
            let is_lost = extension.load_failure().is_some() || lost.contains(extension.alias());
            tallies.entry(&extension.origin().package).or_default().count(extension.type_name(), is_lost);
        }
        for dropped in graph.registry().dropped() {
            let package = &dropped.manifest.origin().package;
            let is_displaced = dropped.cause == DropCause::Duplicate && dropped.by.package != *package;
            if is_displaced || dropped.cause == DropCause::NotLoaded {
                tallies.entry(package).or_default().count(dropped.manifest.type_name(), true);
            }
        }
        for error in errors {
            // An alias that is declared twice is the first declarer's, so the file tells better.
            let by_file = error.file.as_deref().and_then(|file| owner(site, file));
            let by_alias = || Some(&*graph.get(error.alias.as_deref()?)?.origin().package);
            if let Some(package) = by_file.or_else(by_alias) {
                tallies.entry(package).or_default().errors += 1;
            }
        }
        tallies
    }
}

/// The package whose folder holds a file. One that lies right in `App_Plugins` does not own its neighbours' folders.
fn owner<'s>(site: &'s [SitePackage], file: &str) -> Option<&'s str> {
    let depth = |package: &'s SitePackage| {
        let folder = package.file.rsplit_once('/')?.0;
        let rest = file.strip_prefix(folder)?.strip_prefix('/')?;
        (!folder.ends_with("App_Plugins") || !rest.contains('/')).then_some((folder.len(), package.name.as_str()))
    };
    let listed = site.iter().filter(|package| matches!(package.standing, Standing::Listed { .. }));
    listed.filter_map(depth).max().map(|(_, name)| name)
}
