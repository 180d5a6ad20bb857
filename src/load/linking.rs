//! What the inputs' imports from core are linked against, and how far that may be from what they will run on.

use extract::{CoreFolder, CoreNames, LinkTarget, StandIn};

use super::asked::Asked;
use super::built_in::{RELEASES, Release, major_of};
use super::core::Core;
use super::{Loaded, Loader, Umbraco};

/// The built-in releases that no minor version of their major follows.
const FINISHED: [&str; 1] = ["16.5.1"];

/// The next built-in release, which shows what a later minor version than the loaded one may have gained.
#[derive(Debug)]
pub struct Later {
    /// Loads the same inputs there.
    pub loader: Loader,
    /// Completes "unless …".
    pub doubt: String,
}

/// How the releases that are wanted differ from the built-in one. A site's dump says itself which is wanted.
pub fn stand_in(core: &Core, asked: Option<Asked>, is_dumped: bool) -> Option<StandIn> {
    let (release, version) = (core.release, core.version.as_deref()?);
    let asked = if is_dumped { Asked::new(version, None)? } else { asked.filter(|_| version == release.version)? };
    let (is_met, oldest) = (asked.admits(release.version), asked.oldest());
    // A major version alone names the built-in release.
    if is_met && asked.asker.is_none() && asked.text.parse::<u32>().is_ok() {
        return None;
    }
    let is_later = oldest.as_ref().is_some_and(|oldest| release.version.parse().is_ok_and(|loaded| *oldest > loaded));
    let admits_later =
        is_later || (!FINISHED.contains(&release.version) && asked.admits(&format!("{}.999.0", release.major)));
    let is_earlier = !is_met && oldest.is_none_or(|oldest| oldest.major < u64::from(release.major));
    Some(StandIn { asked: asked.text, is_met, admits_later, is_earlier })
}

/// The core that imports lead to.
#[derive(Debug)]
pub struct LinkedCore {
    release: &'static Release,
    folder: Option<CoreFolder>,
}

impl LinkedCore {
    pub(super) fn with_target<T>(&self, stand_in: Option<&StandIn>, read: impl FnOnce(LinkTarget<'_>) -> T) -> T {
        let built_in: Vec<_> = RELEASES.iter().map(|release| (release.version, release.modules)).collect();
        let (release, folder) = (Some(self.release.version), self.folder.as_ref());
        read(LinkTarget { built_in: &built_in, release, folder, stand_in: stand_in.filter(|_| folder.is_none()) })
    }
}

impl Loaded {
    /// Core's exports and icons. They are read only now, as few questions need them.
    pub fn core_names(&self) -> CoreNames {
        let names = |core: &LinkedCore| core.with_target(None, |target| extract::core_names(&self.sources, target));
        self.linked_core.as_ref().map(names).unwrap_or_default()
    }
}

impl Loader {
    pub(super) fn linked_core(&self, core: &Core) -> Option<LinkedCore> {
        let is_unlinked = self.is_unlinked || self.umbraco == Umbraco::None && core.version.is_none();
        (!is_unlinked).then(|| LinkedCore {
            release: core.release,
            folder: core.folder.as_ref().or(core.served.as_ref()).cloned(),
        })
    }

    pub(super) fn later(&self, core: &Core, stand_in: Option<&StandIn>) -> Option<Later> {
        let StandIn { asked, is_met, .. } = stand_in.filter(|stand_in| stand_in.admits_later)?;
        let next = RELEASES.iter().rfind(|release| Some(release.major) > core.version.as_deref().and_then(major_of))?;
        let wanted = if *is_met { format!("a later release within {asked}") } else { format!("Umbraco {asked}") };
        Some(Later {
            // What that release has removed must not hide the manifests in question.
            loader: Self { umbraco: Umbraco::Major(next.major), is_unlinked: true, ..self.clone() },
            doubt: format!("{wanted} has it, as {} does", next.version),
        })
    }
}
