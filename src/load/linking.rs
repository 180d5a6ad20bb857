//! What the inputs' imports from core are linked against, and how far that may be from what they will run on.

use extract::{LinkTarget, StandIn};

use super::asked::Asked;
use super::built_in::{RELEASES, major_of};
use super::core::Core;
use super::{Loader, Umbraco};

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

impl Loader {
    pub(super) fn with_link_target<T>(
        &self,
        core: &Core,
        stand_in: Option<&StandIn>,
        read: impl FnOnce(LinkTarget<'_>) -> T,
    ) -> T {
        if self.is_unlinked || self.umbraco == Umbraco::None && core.version.is_none() {
            return read(LinkTarget::default());
        }
        let built_in: Vec<_> = RELEASES.iter().map(|release| (release.version, release.modules)).collect();
        let (release, folder) = (Some(core.release.version), core.folder.as_ref().or(core.served.as_ref()));
        read(LinkTarget { built_in: &built_in, release, folder, stand_in: stand_in.filter(|_| folder.is_none()) })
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
