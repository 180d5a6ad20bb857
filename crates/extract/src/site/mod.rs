//! A .NET site or a NuGet package as an input.
//!
//! This comes before the search for packages. It lays the site's folders over one another as the server does, and names
//! the package files that the server lists. To everything after it, the site is then one ordinary `wwwroot`.

mod archive;
mod inputs;
mod libraries;
mod listing;
mod nuget;
mod part;
mod project;
mod web_root;
mod xml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::inputs::Opened;
use self::listing::Lister;
use self::web_root::WebRoot;
use crate::{CoreFolder, Files, Found, Report, Search, find};

/// The URL of Umbraco's own files.
const BACKOFFICE: &str = "umbraco/backoffice";
const INVALID: &str = "invalid-site";
const TWICE: &str = "duplicate-package";

/// The inputs, with each site and NuGet package among them opened.
#[derive(Debug)]
pub struct Sites {
    /// What to read through from here on.
    pub files: Files,
    /// What to search: the other inputs, and the sites' package files.
    inputs: Vec<PathBuf>,
    report: Report,
    /// The release of Umbraco, or a range of them, and the name of the file that says so.
    umbraco: Option<(String, String)>,
    /// The backoffice that the site serves. It can be linked against, but its manifests cannot be read.
    pub backoffice: Option<CoreFolder>,
    /// What the sites hold. None if there is no site.
    pub packages: Option<Vec<SitePackage>>,
    archives: Vec<PathBuf>,
}

/// A package in a site, whether it can be read or not.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SitePackage {
    /// From its package file, else that of its NuGet package or its folder.
    pub name: String,
    /// What the server makes of it.
    pub standing: Standing,
    /// The name of its package file, or of its folder if it has none.
    pub file: String,
}

/// What the server makes of a package.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It reads the package's file.
    Listed {
        /// Whether C# adds manifests too.
        has_manifest_reader: bool,
    },
    /// It never reads the package's file.
    Unlisted,
    /// There is no such file, so any manifests come from C#.
    Unseen,
    /// The package's files could not be read here.
    Unread,
}

/// Opens the sites among the inputs. They share one web root, so a `.nupkg` can be tried in a site.
pub fn open_sites(files: &Files, search: Search<'_>) -> Sites {
    let mut opened = Opened::new(files);
    let mut inputs = search.inputs.to_vec();
    // Vite asks about the one project that it builds, wherever that lies.
    inputs.retain(|input| search.vite.is_some() || !opened.add(&files.absolute(input)));
    let Opened { files, archives, mut report, parts, unread, release, range, backoffice } = opened;
    let umbraco = release.or(range);
    if parts.is_empty() {
        return Sites { files, inputs, report, umbraco, backoffice, packages: None, archives };
    }

    let mut web_root = WebRoot::new(&files);
    for (url, folder) in parts.iter().flat_map(|part| &part.served).filter(|(_, folder)| files.is_folder(folder)) {
        web_root.mount(url, folder);
    }
    let packages = unread.into_iter().map(|name| SitePackage { name, standing: Standing::Unread, file: String::new() });
    let mut lister = Lister { files: &files, search, report: &mut report, inputs, packages: packages.collect() };
    lister.list(&parts, &web_root.path);
    let Lister { inputs, packages, .. } = lister;
    Sites {
        files: Files::new(Arc::new(web_root)),
        inputs,
        report,
        umbraco,
        backoffice,
        packages: Some(packages),
        archives,
    }
}

impl Sites {
    /// Searches the sites' packages and the other inputs. A site knows its Umbraco better than any `package.json` does.
    pub fn find(&mut self, search: Search<'_>) -> Found {
        let mut found = find(&self.files, Search { inputs: &self.inputs, ..search });
        self.report.extend(found.report);
        found.report = std::mem::take(&mut self.report);
        found.wanted_range = self.umbraco.take().or(found.wanted_range);
        found
    }

    /// The file on disk that a path which was read stands for.
    pub fn on_disk(&self, path: &Path) -> PathBuf {
        let path = self.files.system.source(path).unwrap_or_else(|| path.to_owned());
        self.archives.iter().find(|archive| path.starts_with(archive)).cloned().unwrap_or(path)
    }
}
