//! What a site is made of, as `project.assets.json` and a published `*.deps.json` list it.

use std::path::Path;

use indexmap::IndexMap;
use registry::Diagnostic;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::resolve::package_file;
use crate::{Files, Report};

/// Packages that have the version of Umbraco itself. Others of Umbraco's, such as its search, have their own.
const CORE: [&str; 12] = [
    "Umbraco.Cms.Core",
    "Umbraco.Cms.StaticAssets",
    "Umbraco.Cms.Targets",
    "Umbraco.Cms",
    "Umbraco.Cms.Api.Common",
    "Umbraco.Cms.Api.Delivery",
    "Umbraco.Cms.Api.Management",
    "Umbraco.Cms.Infrastructure",
    "Umbraco.Cms.Persistence.EFCore",
    "Umbraco.Cms.Web.BackOffice",
    "Umbraco.Cms.Web.Common",
    "Umbraco.Cms.Web.Website",
];

pub fn is_core(id: &str) -> bool {
    CORE.iter().any(|core| core.eq_ignore_ascii_case(id))
}

type Keys = IndexMap<String, IgnoredAny>;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Libraries {
    /// By `id/version`.
    libraries: IndexMap<String, Location>,
    /// What each framework takes from each library.
    #[serde(default)]
    targets: IndexMap<String, IndexMap<String, Assets>>,
    #[serde(default)]
    pub package_folders: Keys,
    /// What the project asked for when it was restored, as `id >= version`.
    #[serde(default)]
    pub project_file_dependency_groups: IndexMap<String, Vec<String>>,
}

#[derive(Debug, Deserialize)]
pub struct Location {
    #[serde(rename = "type", default)]
    pub kind: String,
    #[serde(default)]
    pub path: String,
    pub files: Option<Vec<String>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Assets {
    dependencies: Keys,
    runtime: Keys,
    build: Keys,
}

#[derive(Debug)]
pub struct Library<'l> {
    pub id: &'l str,
    pub version: &'l str,
    pub location: &'l Location,
    assets: Option<&'l Assets>,
}

impl<'l> Library<'l> {
    /// Its assemblies, relative to its folder.
    pub fn assemblies(&self) -> impl Iterator<Item = &'l str> + use<'l> {
        self.assets.into_iter().flat_map(|x| x.runtime.keys()).map(String::as_str).filter(|x| x.ends_with(".dll"))
    }

    /// Files reach a site through the package's build files. NuGet puts `_._` in the place of those that are excluded.
    pub fn is_excluded_from_build(&self) -> bool {
        self.assets.is_some_and(|x| !x.build.is_empty() && x.build.keys().all(|file| file.ends_with("_._")))
    }
}

impl Libraries {
    pub fn read(files: &Files, path: &Path, report: &mut Report) -> Result<Self, Box<Diagnostic>> {
        let text = files.read(path, report)?;
        serde_json::from_str(&text).map_err(|error| {
            let message =
                format!("this is not a list of libraries as .NET writes it ({error}); restore or publish again");
            package_file::json_error(files, super::INVALID, message, path, &text, &error).into()
        })
    }

    /// Every library, of every framework.
    pub fn all(&self) -> impl Iterator<Item = Library<'_>> {
        self.libraries.iter().map(|(key, location)| {
            let (id, version) = key.split_once('/').unwrap_or((key, ""));
            Library { id, version, location, assets: self.targets.values().find_map(|target| target.get(key)) }
        })
    }

    /// The first framework, if `library` is only for others.
    pub fn lacked_by(&self, library: &Library<'_>) -> Option<&str> {
        let (framework, target) = self.targets.first().filter(|_| self.targets.len() > 1)?;
        (!target.contains_key(&format!("{}/{}", library.id, library.version))).then_some(framework)
    }

    /// The package that tells Umbraco's version.
    pub fn umbraco(&self) -> Option<Library<'_>> {
        CORE.iter().find_map(|id| self.all().find(|x| x.id.eq_ignore_ascii_case(id) && self.lacked_by(x).is_none()))
    }

    /// The ids of the libraries that depend on Umbraco, directly or not, and are no part of it.
    pub fn built_on_umbraco(&self) -> FxHashSet<&str> {
        let (all, mut found): (Vec<_>, FxHashSet<&str>) = (self.all().collect(), FxHashSet::default());
        loop {
            let count = found.len();
            for library in &all {
                let mut dependencies = library.assets.iter().flat_map(|assets| assets.dependencies.keys());
                if dependencies.any(|id| is_core(id) || found.contains(id.as_str())) {
                    found.insert(library.id);
                }
            }
            if found.len() == count {
                break;
            }
        }
        let version = self.umbraco().map(|core| core.version);
        for library in all.iter().filter(|x| x.id.starts_with("Umbraco.Cms") && Some(x.version) == version) {
            found.remove(library.id);
        }
        found
    }
}
