//! Looks around a package for whatever builds its scripts.

use std::path::{Path, PathBuf};

use registry::CORE_PACKAGE;

use super::{Resolver, is_vite_config};
use crate::files::{is_script, is_skipped};
use crate::{EntryKind, Report};

/// How far above a package file, and then how far down again, a build is looked for.
const SEARCH_UP: usize = 5;
const SEARCH_DOWN: usize = 2;
/// A project's own package file lies no deeper than `public/App_Plugins/Name`.
const OWN_DEPTH: usize = 3;

const BUNDLERS: [&str; 12] = [
    "esbuild", "farm", "gulp", "gulpfile", "parcel", "rolldown", "rollup", "rsbuild", "rspack", "tsdown", "tsup",
    "webpack",
];

impl Resolver {
    /// Reads the Vite configs around a package's folder. Gives the file of a build there that could not be read.
    pub(super) fn find_builds_near(&mut self, folder: &Path, report: &mut Report) -> Option<PathBuf> {
        if let Some(known) = self.searched.get(folder) {
            return known.clone();
        }
        let mut above = folder.ancestors().take(OWN_DEPTH + 1);
        let home = above.find(|folder| self.files.is_file(&folder.join("package.json")) || self.has_config(folder));
        let mut unread = home.and_then(|home| self.unread_build(home, report));
        for near in self.folders_near(folder) {
            let mut ignored = Report::default();
            self.projects.in_folder(&self.files, &near, &mut ignored);
            // A package with a project of its own is not built by its neighbour's.
            if home.is_none() && unread.is_none() {
                unread = self.unread_build(&near, &mut ignored).filter(|file| self.is_for_umbraco(file));
            }
            report.files.extend(ignored.files);
        }
        self.searched.insert(folder.to_owned(), unread.clone());
        unread
    }

    /// The folders around a package, without leaving its repository.
    fn folders_near(&self, folder: &Path) -> Vec<PathBuf> {
        let marks = |name: &str| name == ".git" || [".csproj", ".sln", ".slnx"].iter().any(|x| name.ends_with(x));
        let is_root = |folder: &&Path| self.files.list(folder).iter().any(|entry| marks(&entry.name));
        let Some(root) = folder.ancestors().take(SEARCH_UP).find(is_root) else { return Vec::new() };
        // A client often lies beside the .NET project that it builds into.
        let start = root.parent().filter(|_| !self.files.is_folder(&root.join(".git"))).unwrap_or(root);
        let (mut folders, mut level) = (vec![start.to_owned()], 0);
        for _ in 0..SEARCH_DOWN {
            for index in std::mem::replace(&mut level, folders.len())..level {
                let (folder, entries) = (folders[index].clone(), self.files.list(&folders[index]));
                let below = entries.iter().filter(|x| x.kind == EntryKind::Folder && !is_skipped(&x.name));
                folders.extend(below.map(|entry| folder.join(&entry.name)));
            }
        }
        folders
    }

    fn has_config(&self, folder: &Path) -> bool {
        self.files.list(folder).iter().any(|entry| is_vite_config(&entry.name) || is_other_config(&entry.name))
    }

    /// The file in `folder` that describes a build whose output is not known.
    fn unread_build(&mut self, folder: &Path, report: &mut Report) -> Option<PathBuf> {
        let project = self.projects.in_folder(&self.files, folder, report);
        if let Some(config) = project.as_ref().and_then(|project| project.unread_config.clone()) {
            return Some(config);
        }
        if let Some(config) = self.files.list(folder).iter().find(|entry| is_other_config(&entry.name)) {
            return Some(folder.join(&config.name));
        }
        let path = folder.join("package.json");
        let package = self.files.consult(&path, report)?;
        let builds = |(name, command): (&String, &serde_json::Value)| {
            let words: Vec<_> = command.as_str().unwrap_or_default().split([' ', '=']).collect();
            let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
            let varies_vite = has(&["vite"]) && has(&["build"]) && has(&["--config", "-c", "--mode", "-m"]);
            has(&BUNDLERS) || varies_vite || (name == "build" && project.is_none())
        };
        package["scripts"].as_object()?.iter().any(builds).then_some(path)
    }

    fn is_for_umbraco(&self, config: &Path) -> bool {
        let text = |path: &Path| self.files.read(path, &mut Report::default()).unwrap_or_default();
        text(config).contains("App_Plugins") || text(&config.with_file_name("package.json")).contains(CORE_PACKAGE)
    }
}

/// Whether a file with this name configures a bundler, other than as Vite's default config.
fn is_other_config(name: &str) -> bool {
    let tool = name.split('.').next().unwrap_or_default();
    let is_variant = tool == "vite" && name.contains(".config.") && !is_vite_config(name);
    ((BUNDLERS.contains(&tool) || is_variant) && is_script(Path::new(name)))
        || [".parcelrc", "angular.json"].contains(&name)
}
