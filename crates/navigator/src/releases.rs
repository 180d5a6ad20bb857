//! Everything in which the releases of Umbraco differ, beyond their manifests and exports.

use Quirk::*;

/// A behaviour that some releases have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quirk {
    /// `UserPermission.Document` needs a user, and a start node on the document's path.
    StartNodes,
    /// `BlockEntryShowContentEdit` reads its `match`.
    ContentEditMatch,
    /// `Switch` throws unless its frequency is positive.
    SwitchFrequency,
    /// A collection action is built with an api, not as an element alone.
    CollectionApi,
    /// A `menuWithEntityActions` sidebar app gives its entity to its menu, not just to its header.
    SidebarEntity,
    /// A tree's root links to its bare workspace, not to `…/edit/null`.
    BareRoots,
}

/// A row holds from its major and minor version up to those of the next.
///
/// The rows are read from the npm packages of 16.1, 16.5, 17.0, 17.1, 18.0, 18.2 and 18.3. Of 17.6 and 18.1 it is only
/// known that they brought start nodes; otherwise a release that was not read is taken to be like the one before it.
#[rustfmt::skip]
const RELEASES: &[((u32, u32), &[Quirk])] = &[
    ((0, 0),  &[]),
    ((17, 6), &[StartNodes]),
    ((18, 0), &[ContentEditMatch, SwitchFrequency, CollectionApi]),
    ((18, 1), &[ContentEditMatch, SwitchFrequency, CollectionApi, StartNodes]),
    ((18, 2), &[ContentEditMatch, SwitchFrequency, CollectionApi, StartNodes, SidebarEntity]),
    ((18, 3), &[ContentEditMatch, SwitchFrequency, CollectionApi, StartNodes, SidebarEntity, BareRoots]),
];

/// How one release behaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Quirks(&'static [Quirk]);

impl Quirks {
    /// The row of `version`. Without one it is the newest, and without a minor version the newest of that major.
    pub fn of(version: Option<&str>) -> Self {
        let mut numbers = version.unwrap_or_default().split('.').map(|number| number.parse().ok());
        let mut next = || numbers.next().flatten().unwrap_or(u32::MAX);
        let version = (next(), next());
        Self(RELEASES.iter().rfind(|(from, _)| *from <= version).map_or(&[], |(_, quirks)| quirks))
    }

    pub fn has(self, quirk: Quirk) -> bool {
        self.0.contains(&quirk)
    }
}
