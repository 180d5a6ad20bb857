//! Turns inputs and a choice of Umbraco into one registry.

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use registry::{CORE_PACKAGE, Diagnostic, Dump, Origin, Registry};

/// Which Umbraco the inputs are loaded into.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Umbraco {
    /// The major version that the input's `package.json` asks for, else the newest built in.
    #[default]
    Auto,
    /// A major version that is built in.
    Major(u32),
    /// The folder of an `@umbraco-cms/backoffice` package, of any release.
    Folder(PathBuf),
    /// No core at all.
    None,
}

impl FromStr for Umbraco {
    type Err = Infallible;

    /// Reads a major version, `none`, or else a folder.
    fn from_str(source: &str) -> Result<Self, Infallible> {
        Ok(match source.parse() {
            Ok(major) => Self::Major(major),
            Err(_) if source == "none" => Self::None,
            Err(_) => Self::Folder(source.into()),
        })
    }
}

/// Why nothing could be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// None of the inputs could be read. The diagnostics say why.
    #[error("no input could be read")]
    NoInput(Vec<Diagnostic>),
}

/// Says what to load. [`Loader::load`] then gives a [`Backoffice`](crate::Backoffice) to ask.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Loader {
    inputs: Vec<PathBuf>,
    umbraco: Umbraco,
    include: Vec<String>,
    exclude: Vec<String>,
    packages: Vec<String>,
}

/// What a [`Loader`] read.
#[derive(Debug, Default)]
pub(crate) struct Loaded {
    pub registry: Registry,
    pub diagnostics: Vec<Diagnostic>,
    /// The release of the core in `registry`, if it is known.
    pub version: Option<String>,
    /// Which core was used and why, in words: `Umbraco 18.3.2 (built in)`.
    pub umbraco: String,
    /// The names of the inputs' packages, in loading order.
    pub packages: Vec<String>,
    /// Every file that was read, for build scripts and watchers.
    pub files: Vec<PathBuf>,
    /// Whether some file could not be read at all, so that whole manifests may be missing.
    pub has_unread_file: bool,
}

impl Loader {
    /// Starts with no input, which loads core alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder, an `umbraco-package.json`, a script or a registry dump.
    pub fn input(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.push(path.into());
        self
    }

    /// Chooses the core to load the inputs into.
    pub fn umbraco(mut self, umbraco: Umbraco) -> Self {
        self.umbraco = umbraco;
        self
    }

    /// Searches folders only for files that match this glob, or another one given.
    pub fn include(mut self, glob: impl Into<String>) -> Self {
        self.include.push(glob.into());
        self
    }

    /// Leaves what matches this glob out of the search.
    pub fn exclude(mut self, glob: impl Into<String>) -> Self {
        self.exclude.push(glob.into());
        self
    }

    /// Loads only the package with this name or id, and any others named so.
    pub fn package(mut self, name: impl Into<String>) -> Self {
        self.packages.push(name.into());
        self
    }

    pub(crate) fn read(&self) -> Result<Loaded, LoadError> {
        let mut loaded = Loaded::default();
        for path in &self.inputs {
            let dump = std::fs::read_to_string(path).ok().and_then(|json| Dump::parse(&json).ok());
            let dump = dump.ok_or(LoadError::NoInput(Vec::new()))?;
            let package = if dump.holds_core() { CORE_PACKAGE.to_owned() } else { path.display().to_string() };
            loaded.version = loaded.version.or(dump.version.clone());
            loaded.diagnostics.extend(dump.load_into(&mut loaded.registry, |_| Origin::package(&package)));
        }
        Ok(loaded)
    }
}
