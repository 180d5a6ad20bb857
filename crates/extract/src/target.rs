//! The core that packages are read and linked against.

use crate::resolve::CoreFolder;

/// Where a package's imports from `@umbraco-cms/backoffice` lead.
#[derive(Debug, Clone, Copy)]
pub enum Core<'c> {
    /// To the `exports.json` of built-in releases, the preferred one first.
    BuiltIn(&'c [&'c str]),
    /// To an npm package.
    Folder(&'c CoreFolder),
}

/// What a package's imports from `@umbraco-cms/backoffice` are linked against. The default judges none of them.
#[derive(Debug, Clone, Copy, Default)]
pub struct LinkTarget<'c> {
    /// The version and `modules.json` of each built-in release, newest first.
    pub built_in: &'c [(&'c str, &'c str)],
    /// The version of the built-in release that is loaded, or that is nearest to `folder`.
    pub release: Option<&'c str>,
    /// A backoffice on disk, whose own modules then count.
    pub folder: Option<&'c CoreFolder>,
    /// What was asked for, if that is more than the loaded release, or another.
    pub stand_in: Option<&'c StandIn>,
}

/// How the releases that were asked for differ from the one that is loaded.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StandIn {
    /// As it was written: `^17.6.2`.
    pub asked: String,
    /// Whether the loaded release is one of them.
    pub is_met: bool,
    /// Whether some are later than it, and no built-in release is of their major version and later still.
    pub admits_later: bool,
    /// Whether all are of an earlier major version.
    pub is_earlier: bool,
}

/// The names that core offers to a package, beside its manifests.
#[derive(Debug, Clone, Default)]
pub struct CoreNames {
    /// By module.
    pub exports: Vec<CoreExport>,
    /// Those of the nearest built-in release.
    pub icons: Vec<String>,
}

/// Something that a script can import from core when it runs, and so no type.
#[derive(Debug, Clone)]
pub struct CoreExport {
    /// Its name.
    pub name: String,
    /// The whole specifier.
    pub module: String,
    /// What follows its `@deprecated`.
    pub deprecated: Option<String>,
}
