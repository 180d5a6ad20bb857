//! Finds the packages that the inputs name.

mod copies;
#[cfg(feature = "scripts")]
mod vite;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use registry::{Diagnostic, Dump, DumpError, Severity};

pub(crate) use self::walk::walk;
use crate::files::{file_name, folder_of, is_script};
use crate::resolve::{PackageFile, Projects, ViteProject, package_file};
use crate::{EntryKind, Files, Report, threads};

/// What to look for.
#[derive(Debug, Clone, Copy, Default)]
pub struct Search<'s> {
    /// Folders, package files, scripts and registry dumps.
    pub inputs: &'s [PathBuf],
    /// Globs, one of which a file in a folder must match, if there are any.
    pub include: &'s [String],
    /// Globs for what to leave out of a folder.
    pub exclude: &'s [String],
    /// The names or ids of the packages to keep, if there are any.
    pub packages: &'s [String],
    /// The project that Vite is building, if it is Vite that asks.
    pub vite: Option<&'s Arc<ViteProject>>,
}

/// A registry dump among the inputs.
#[derive(Debug)]
pub struct FoundDump {
    /// The name of its file.
    pub file: String,
    /// Its content.
    pub dump: Dump,
}

/// What the inputs hold.
#[derive(Debug, Default)]
pub struct Found {
    /// The registry dumps.
    pub dumps: Vec<FoundDump>,
    /// The range of Umbraco's releases that the nearest `package.json` asks for, and the name of that file.
    pub wanted_range: Option<(String, String)>,
    /// What went wrong.
    pub report: Report,
    pub(crate) packages: Vec<Package>,
    pub(crate) projects: Projects,
}

#[derive(Debug)]
pub(crate) struct Package {
    pub name: String,
    pub path: PathBuf,
    pub start: Start,
}

#[derive(Debug)]
pub(crate) enum Start {
    File(PackageFile),
    /// A script that was named as an input.
    Script,
    /// An entry of a Vite config, which need not hold manifests at all.
    ViteEntry,
}

impl Found {
    /// Whether there is nothing to load.
    pub fn is_empty(&self) -> bool {
        self.dumps.is_empty() && self.packages.is_empty()
    }
}

/// Searches the inputs. Nothing is registered yet, so that the caller can first choose a core.
pub fn find(files: &Files, search: Search<'_>) -> Found {
    threads::with_stack(|| {
        let found = Found::default();
        #[cfg(feature = "scripts")]
        let found = Found { projects: Projects::read_by(vite::read), ..found };
        let mut finder = Finder { files, search, found };
        search.vite.inspect(|project| finder.found.projects.add(project));
        search.inputs.iter().for_each(|input| finder.add_input(&files.absolute(input)));
        finder.drop_platform();
        finder.keep_named();
        copies::drop_copies(files, &mut finder.found);
        finder.found.wanted_range = finder.wanted_range();
        finder.found
    })
}

/// Whether a package file is that of Umbraco's own backoffice or of our host, which a site has beside its packages.
pub(crate) fn is_platform(name: &str, id: Option<&str>) -> bool {
    name == registry::CORE_PACKAGE || id == Some("BackofficeNavigator")
}

struct Finder<'f> {
    files: &'f Files,
    search: Search<'f>,
    found: Found,
}

impl Finder<'_> {
    fn add_input(&mut self, path: &Path) {
        match self.files.system.kind(path) {
            Err(error) => self.fail(path, *self.files.io_error(path, &error)),
            Ok(EntryKind::Folder) => self.add_folder(path),
            Ok(_) if is_script(path) => self.add_script(path, Start::Script),
            Ok(_) => self.add_json(path),
        }
    }

    fn fail(&mut self, path: &Path, diagnostic: Diagnostic) {
        self.found.report.add_unread_file(&self.files.name(path), diagnostic);
    }

    fn add_folder(&mut self, folder: &Path) {
        let listing = walk(self.files, folder, self.search, &mut self.found.report);
        listing.projects.iter().for_each(|project| walk::warn_of_site(self.files, project, &mut self.found.report));
        let projects = listing
            .vite_configs
            .iter()
            .filter_map(|config| self.found.projects.in_folder(self.files, folder_of(config), &mut self.found.report));
        let projects: Vec<_> =
            projects.chain(self.search.vite.filter(|x| x.root.starts_with(folder)).cloned()).collect();
        let before = (self.found.packages.len(), self.found.report.has_unread_file);
        for path in &listing.package_files {
            if self.is_served(folder, path) {
                self.add_json(path);
            }
        }
        for project in projects.iter().filter(|project| project.is_for_umbraco) {
            project.entries.iter().for_each(|entry| self.add_script(&entry.source, Start::ViteEntry));
        }
        if before == (self.found.packages.len(), self.found.report.has_unread_file) {
            let message = format!(
                "`{}` holds no umbraco-package.json and no Vite config; name the script that declares the manifests",
                self.files.name(folder)
            );
            self.found.report.add(Diagnostic::new(Severity::Warning, "no-package", message));
        }
    }

    /// Umbraco's server looks no deeper than one folder below `App_Plugins`.
    fn is_served(&mut self, input: &Path, path: &Path) -> bool {
        let mut above = path.ancestors().skip(3).take_while(|folder| folder.starts_with(input));
        let is_too_deep = above.any(|folder| file_name(folder).eq_ignore_ascii_case("App_Plugins"));
        if !is_too_deep
            || file_name(folder_of(folder_of(path))) == "App_Plugins"
            || self.found.projects.publishing(path).is_some()
        {
            return true;
        }
        let message = "Umbraco's server does not read this file: it looks only one folder below App_Plugins".to_owned();
        self.found.report.add(self.files.diagnostic(Severity::Warning, "package-not-served", message, path));
        false
    }

    fn add_script(&mut self, path: &Path, start: Start) {
        if self.found.packages.iter().any(|package| package.path == path) {
            return;
        }
        let mut named = path
            .ancestors()
            .skip(1)
            .filter_map(|x| self.files.consult(&x.join("package.json"), &mut self.found.report));
        let name = named.next().and_then(|package| Some(package.get("name")?.as_str()?.to_owned()));
        let name = name.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        self.found.packages.push(Package { name, path: path.to_owned(), start });
    }

    fn add_json(&mut self, path: &Path) {
        let added = self.files.read(path, &mut self.found.report).and_then(|text| {
            let json = package_file::parse(self.files, path, &text)?;
            let is_dump =
                !package_file::has_its_name(path) && (json.get("kinds").is_some() || json.get("name").is_none());
            if is_dump {
                return self.add_dump(path, &text);
            }
            let file = PackageFile::new(self.files, path, &json, &mut self.found.report)?;
            self.found.packages.push(Package {
                name: file.name.clone(),
                path: path.to_owned(),
                start: Start::File(file),
            });
            Ok(())
        });
        match added {
            // The server skips a blank file.
            Err(diagnostic) if diagnostic.severity != Severity::Error => self.found.report.add(*diagnostic),
            Err(diagnostic) => self.fail(path, *diagnostic),
            Ok(()) => {}
        }
    }

    fn add_dump(&mut self, path: &Path, text: &str) -> Result<(), Box<Diagnostic>> {
        let dump = Dump::parse(text).map_err(|error| match &error {
            DumpError::Invalid(json) => {
                package_file::json_error(self.files, "invalid-dump", error.to_string(), path, text, json)
            }
            DumpError::TooNew(_) => self.files.diagnostic(Severity::Error, "invalid-dump", error.to_string(), path),
        })?;
        if dump.extensions.len() + dump.kinds.len() > crate::limits::MANIFESTS {
            let message = crate::limits::Limit::Manifests.refusal(&self.files.name(path));
            return Err(self.files.diagnostic(Severity::Error, crate::limits::RULE, message, path).into());
        }
        self.found.dumps.push(FoundDump { file: self.files.name(path), dump });
        Ok(())
    }

    /// They are read only where they are all that was asked for.
    fn drop_platform(&mut self) {
        let is_package =
            |x: &Package| !matches!(&x.start, Start::File(file) if is_platform(&x.name, file.id.as_deref()));
        if self.found.packages.iter().any(is_package) {
            self.found.packages.retain(is_package);
        }
    }

    fn keep_named(&mut self) {
        let is_named = |package: &Package, name: &String| {
            let id = if let Start::File(file) = &package.start { file.id.as_ref() } else { None };
            id.into_iter().chain([&package.name]).any(|own| own.eq_ignore_ascii_case(name))
        };
        let (packages, names) = (&mut self.found.packages, self.search.packages);
        for name in names.iter().filter(|name| !packages.iter().any(|package| is_named(package, name))) {
            let known: std::collections::BTreeSet<_> = packages.iter().map(|x| format!("`{}`", x.name)).collect();
            let message = format!("no package is called `{name}`; found: {}", Vec::from_iter(known).join(", "));
            self.found.report.add_unread_file(name, Diagnostic::new(Severity::Error, "unknown-package", message));
        }
        packages.retain(|package| names.is_empty() || names.iter().any(|name| is_named(package, name)));
    }

    fn wanted_range(&mut self) -> Option<(String, String)> {
        let beside = self.found.packages.iter().map(|package| folder_of(&package.path));
        let folders: Vec<_> = beside.chain(self.found.projects.all().map(|project| project.root.as_path())).collect();
        folders.into_iter().find_map(|folder| {
            let path =
                folder.ancestors().map(|folder| folder.join("package.json")).find(|path| self.files.is_file(path))?;
            let package = self.files.consult(&path, &mut self.found.report)?;
            Some((wanted_range(&package)?.to_owned(), self.files.name(&path)))
        })
    }
}

/// The range that a `package.json` gives for the backoffice.
fn wanted_range(package: &serde_json::Value) -> Option<&str> {
    let sections = ["devDependencies", "dependencies", "peerDependencies"];
    sections.iter().find_map(|section| package.get(section)?.get(registry::CORE_PACKAGE)?.as_str())
}
