//! Turns inputs and a choice of Umbraco into one registry.

mod asked;
mod built_in;
mod core;
mod dumps;
mod linking;

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use extract::{FileSystem, Files, FoundDump, LinkTarget, MemoryFileSystem, Report, Search, ViteProject};
use registry::{Diagnostic, Registry, Severity};

pub use built_in::built_in_releases;

/// Which Umbraco the inputs are loaded into.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Umbraco {
    /// What the input's `package.json` asks for, else the newest built in.
    #[default]
    Auto,
    /// A major version. One that is neither built in nor installed in `node_modules` gets the nearest that is built in.
    Major(u32),
    /// A release, such as `17.4` or `18.3.2`. It is looked for as a major version is.
    Release(String),
    /// The folder of an `@umbraco-cms/backoffice` package, of any release.
    Folder(PathBuf),
    /// No core at all.
    None,
}

impl FromStr for Umbraco {
    type Err = Infallible;

    /// Reads a version, `none`, or else a folder.
    fn from_str(source: &str) -> Result<Self, Infallible> {
        Ok(match source.parse() {
            Ok(major) => Self::Major(major),
            Err(_) if source == "none" => Self::None,
            Err(_) if is_release(source) => Self::Release(source.to_owned()),
            Err(_) => Self::Folder(source.into()),
        })
    }
}

fn is_release(text: &str) -> bool {
    let is_minor =
        text.split_once('.').is_some_and(|(major, minor)| [major, minor].iter().all(|x| x.parse::<u32>().is_ok()));
    is_minor || js_semver::Version::parse(text).is_ok()
}

/// Why nothing could be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// None of the inputs could be read. The diagnostics say why.
    #[error("no input could be read")]
    NoInput(Vec<Diagnostic>),
    /// [`Umbraco::Folder`] names something other than Umbraco's npm package, or [`Umbraco::Release`] no version.
    #[error("{0}")]
    InvalidUmbraco(String),
}

/// Says what to load. [`Loader::load`] then gives a [`Backoffice`](crate::Backoffice) to ask.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Loader {
    pub(crate) inputs: Vec<PathBuf>,
    umbraco: Umbraco,
    include: Vec<String>,
    exclude: Vec<String>,
    packages: Vec<String>,
    file_system: Option<Arc<dyn FileSystem>>,
    vite: Option<Arc<ViteProject>>,
    /// Whether to take every import from core as good.
    is_unlinked: bool,
}

/// What a [`Loader`] read.
#[derive(Debug, Default)]
pub(crate) struct Loaded {
    pub registry: Registry,
    pub diagnostics: Vec<Diagnostic>,
    /// The release of the core in `registry`, if it is known.
    pub version: Option<String>,
    /// The release whose rules hold. It differs from `version` where that only stands in.
    pub behaves_as: Option<String>,
    /// Which core was used and why, in words: `Umbraco 18.3.2 (built in)`.
    pub umbraco: String,
    /// The names of the inputs' packages, in loading order.
    pub packages: Vec<String>,
    /// Every file that was read, for build scripts and watchers.
    pub files: Vec<PathBuf>,
    /// Whether some file could not be read at all, so that whole manifests may be missing.
    pub has_unread_file: bool,
    /// The packages that were not read whole: they may register or change more than `registry` shows.
    pub partial_packages: BTreeSet<String>,
    /// Whether an input is the dump of a whole site, core included.
    pub is_site: bool,
    /// What linking the inputs' scripts showed.
    pub code: registry::CodeFacts,
    /// The core that they were linked against, if there is one.
    pub linked_core: Option<linking::LinkedCore>,
    /// Where a later release than the loaded one is asked for too.
    pub later: Option<linking::Later>,
    /// What the .NET sites and NuGet packages among the inputs hold. None if there are none.
    pub site: Option<Vec<extract::SitePackage>>,
    /// Whether an input is the dump of a running backoffice, which holds nothing that is read from code.
    pub has_live_dump: bool,
    /// Gives the text of a line in the file that a diagnostic names.
    pub sources: Files,
}

impl Loader {
    /// Starts with no input, which loads core alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder, an `umbraco-package.json`, a script, a registry dump, a site's `.csproj` or a `.nupkg`.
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

    /// Reads these files in place of the machine's: each is a relative path and its content. [`Self::input`] then names
    /// one of them, or a folder such as `.`.
    pub fn in_memory<P: AsRef<Path>, B: Into<Vec<u8>>>(self, files: impl IntoIterator<Item = (P, B)>) -> Self {
        self.file_system(Arc::new(files.into_iter().collect::<MemoryFileSystem>()))
    }

    /// Reads through another file system than the machine's.
    #[doc(hidden)]
    pub fn file_system(mut self, file_system: Arc<dyn FileSystem>) -> Self {
        self.file_system = Some(file_system);
        self
    }

    /// Takes a Vite project as Vite has resolved it, in place of reading its config.
    #[doc(hidden)]
    pub fn vite_project(mut self, project: ViteProject) -> Self {
        self.vite = Some(Arc::new(project));
        self
    }

    pub(crate) fn files(&self) -> Files {
        self.file_system.clone().map_or_else(Files::default, Files::new)
    }

    pub(crate) fn read(&self) -> Result<Loaded, LoadError> {
        let Self { inputs, include, exclude, packages, .. } = self;
        let search = Search { inputs, include, exclude, packages, vite: self.vite.as_ref() };
        let mut sites = extract::open_sites(&self.files(), search);
        let files = sites.files.clone();
        let mut found = sites.find(search);
        // A site with no package is still an Umbraco to load.
        let needs_package = !inputs.is_empty() && sites.packages.is_none();
        if found.is_empty() && needs_package {
            return Err(LoadError::NoInput(found.report.diagnostics));
        }
        let has_dumps = !found.dumps.is_empty();
        let is_site = found.dumps.iter().any(|found| found.dump.holds_core());
        let has_live_dump = found.dumps.iter().any(|found| found.dump.provenance.is_empty());
        let (mut registry, mut report) = (Registry::default(), Report::default());
        let asked = core::asked(&self.umbraco, &found);
        let core = core::load(&sites, inputs, &self.umbraco, &mut found, &mut registry, &mut report)?;
        for FoundDump { file, dump } in std::mem::take(&mut found.dumps) {
            dumps::load_part(&file, dump, &mut registry, &mut report);
        }
        let exports = core.release.exports();
        let imports = core.folder.as_ref().map_or(extract::Core::BuiltIn(&exports), extract::Core::Folder);
        let stand_in = linking::stand_in(&core, asked, is_site);
        let later = self.later(&core, stand_in.as_ref()).filter(|_| !is_site);
        let linked_core = self.linked_core(&core);
        let read = |to: LinkTarget<'_>| extract::read_packages(&files, found, imports, to, &mut registry);
        report.extend(match &linked_core {
            Some(core) => core.with_target(stand_in.as_ref(), read),
            None => read(LinkTarget::default()),
        });
        if report.packages.is_empty() && !has_dumps && needs_package {
            let message = "no input registers anything; name the script that declares the manifests";
            let fallback =
                report.diagnostics.is_empty().then(|| Diagnostic::new(Severity::Error, "no-package", message));
            return Err(LoadError::NoInput(report.diagnostics.into_iter().chain(fallback).collect()));
        }

        let Report { mut diagnostics, files: mut read, packages, partial_packages, has_unread_file, code, .. } = report;
        diagnostics.extend(registry.duplicate_diagnostics());
        read.iter_mut().for_each(|path| *path = sites.on_disk(path));
        read.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        read.dedup();
        Ok(Loaded {
            linked_core,
            registry,
            diagnostics,
            version: core.version,
            behaves_as: core.behaves_as,
            umbraco: core.description,
            packages,
            files: read,
            has_unread_file,
            partial_packages,
            is_site,
            has_live_dump,
            code: code.unwrap_or_default(),
            later,
            site: sites.packages,
            sources: files,
        })
    }
}
