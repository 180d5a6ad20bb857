//! An `@umbraco-cms/backoffice` package on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use registry::CORE_PACKAGE;

use crate::files::join;
use crate::{Files, Report};

/// The folder of an `@umbraco-cms/backoffice` package.
#[derive(Debug, Clone)]
pub struct CoreFolder {
    /// The release.
    pub version: String,
    pub(crate) path: PathBuf,
    /// The file of each subpath.
    pub(crate) exports: Arc<BTreeMap<String, String>>,
}

impl CoreFolder {
    /// Opens the package at `path`, or the one unpacked or installed there. The error is a message.
    pub fn open(files: &Files, path: &Path) -> Result<Self, String> {
        let given = files.absolute(path);
        let open = |path: PathBuf| {
            let package = files.consult(&path.join("package.json"), &mut Report::default())?;
            let exports = package["exports"].as_object().filter(|_| package["name"] == CORE_PACKAGE)?;
            let exports = exports.iter().filter_map(|(subpath, file)| {
                Some((subpath.strip_prefix("./")?.to_owned(), file.as_str().filter(|x| x.ends_with(".js"))?.to_owned()))
            });
            let version = package["version"].as_str()?.to_owned();
            files.is_folder(&path.join("dist-cms")).then(|| Self {
                version,
                exports: Arc::new(exports.collect()),
                path,
            })
        };
        let places = [given.clone(), given.join("package"), given.join("node_modules").join(CORE_PACKAGE)];
        places
            .into_iter()
            .find_map(open)
            .ok_or_else(|| format!("`{}` is not the folder of an {CORE_PACKAGE} package from npm", files.name(&given)))
    }

    /// The built backoffice that a site serves, from the import map in its package file.
    pub(crate) fn served(files: &Files, web_root: &Path, package_file: &Path, report: &mut Report) -> Option<Self> {
        let package = files.consult(package_file, report).filter(|package| package["name"] == CORE_PACKAGE)?;
        let exports = package["importmap"]["imports"].as_object()?.iter().filter_map(|(specifier, url)| {
            let file = url.as_str()?.split(['?', '#']).next()?.trim_start_matches('/');
            Some((specifier.strip_prefix(CORE_PACKAGE)?.strip_prefix('/')?.to_owned(), file.to_owned()))
        });
        let version = package["version"].as_str()?.split('+').next()?.to_owned();
        Some(Self { version, path: web_root.to_owned(), exports: Arc::new(exports.collect()) })
    }

    pub(crate) fn module(&self, subpath: &str) -> Option<PathBuf> {
        self.exports.get(subpath).map(|file| join(&self.path, file))
    }
}
