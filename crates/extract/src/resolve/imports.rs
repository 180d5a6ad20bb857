//! From an import's specifier to a file.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use registry::CORE_PACKAGE;
use rustc_hash::FxHashMap;

use super::aliases::{self, Alias};
use super::installed::Installed;
use super::{CoreFolder, Located, PackageFile, Projects};
use crate::files::{extension, folder_of, is_script, join};
use crate::{Files, Report};

/// What an import leads to.
#[derive(Debug)]
pub enum Target {
    /// A file of the importing package.
    Own(PathBuf),
    /// A file of core or of another package.
    Library(PathBuf),
    /// A subpath of core, which is built in.
    BuiltIn(String),
    /// One of Node's or Vite's modules, for a config.
    Node,
    /// A style sheet, an image or the like.
    Asset,
    /// A package that is not there.
    Uninstalled,
    /// A file that should be there and is not.
    Missing,
}

pub struct Resolver {
    pub files: Files,
    pub core: Option<CoreFolder>,
    pub projects: Projects,
    /// Specifier, URL and the folder of the package file that maps them.
    import_map: Vec<(String, String, PathBuf)>,
    /// `None` while reading configs, which have no aliases themselves.
    aliases: Option<FxHashMap<PathBuf, Rc<[Alias]>>>,
    installed: Installed,
    pub(super) listings: FxHashMap<PathBuf, Vec<crate::Entry>>,
    /// The package folders around which builds have been looked for, each with the file of one that is not read.
    pub(super) searched: FxHashMap<PathBuf, Option<PathBuf>>,
}

impl Resolver {
    pub fn new(files: &Files, core: Option<CoreFolder>, projects: Projects) -> Self {
        Self {
            files: files.clone(),
            core,
            projects,
            import_map: Vec::new(),
            aliases: Some(FxHashMap::default()),
            installed: Installed::default(),
            listings: FxHashMap::default(),
            searched: FxHashMap::default(),
        }
    }

    pub fn for_configs(files: &Files) -> Self {
        Self { aliases: None, ..Self::new(files, None, Projects::default()) }
    }

    pub fn add_import_map(&mut self, file: &PackageFile, folder: &Path) {
        self.import_map
            .extend(file.imports.iter().cloned().map(|(specifier, url)| (specifier, url, folder.to_owned())));
    }

    /// `served_from` is the folder that the importing package's own URLs start from.
    pub fn import(
        &mut self,
        specifier: &str,
        importer: &Path,
        is_core: bool,
        served_from: &Path,
        report: &mut Report,
    ) -> Target {
        let folder = folder_of(importer);
        if let Some(subpath) = specifier.strip_prefix(CORE_PACKAGE).and_then(|rest| rest.strip_prefix('/')) {
            return match &self.core {
                Some(core) => core.module(subpath).map_or(Target::Uninstalled, Target::Library),
                None => Target::BuiltIn(subpath.to_owned()),
            };
        }
        let (path, query) = specifier.split_once('?').unwrap_or((specifier, ""));
        if matches!(query, "raw" | "inline" | "url" | "worker") {
            return Target::Asset;
        }
        if matches!(path.split('/').next(), Some("." | "..")) {
            let path = join(folder, path);
            return match is_core {
                // Core is built, so its imports name their files exactly.
                true if extension(&path) == "js" => Target::Library(path),
                true => Target::Asset,
                false => self.own(&path).unwrap_or(Target::Missing),
            };
        }
        if is_core || self.aliases.is_none() {
            return Target::Uninstalled;
        }
        if path.starts_with('/') {
            return match self.script(specifier, served_from, report) {
                Located::Found(path) | Located::WrongCase(path) => self.own(&path).unwrap_or(Target::Asset),
                Located::Missing | Located::Unbuilt(_) | Located::Elsewhere => Target::Uninstalled,
            };
        }
        self.bare(path, folder, report)
    }

    /// What a path within the importing package leads to.
    pub fn own(&self, path: &Path) -> Option<Target> {
        let is_asset = || extension(path).len() <= 5 && ASSETS.split(' ').any(|asset| asset == extension(path));
        script_at(&self.files, path)
            .map(Target::Own)
            .or_else(|| (is_asset() || self.files.is_file(path)).then_some(Target::Asset))
    }

    fn bare(&mut self, specifier: &str, folder: &Path, report: &mut Report) -> Target {
        let aliases = self.aliases_in(folder, report);
        let applied = || aliases.iter().filter_map(|alias| Some((alias, alias.apply(specifier)?)));
        let is_installed = |path: &Path| path.iter().any(|part| part == "node_modules");
        match applied().find_map(|(_, path)| self.own(&path)) {
            Some(Target::Own(path)) if is_installed(&path) && !is_installed(folder) => return Target::Library(path),
            Some(target) => return target,
            None => {}
        }
        let other = self.mapped(specifier, report).or_else(|| self.in_workspace(specifier, folder, report));
        match other.or_else(|| self.installed.resolve(&self.files, specifier, folder)) {
            Some(path) if is_script(&path) || extension(&path) == "json" => Target::Library(path),
            Some(_) => Target::Asset,
            // An alias for a whole folder that is there promises its files; other aliases often point at a build.
            None if applied().any(|(alias, path)| {
                alias.is_specific() && !is_installed(&path) && self.files.is_folder(folder_of(&path))
            }) =>
            {
                Target::Missing
            }
            None => Target::Uninstalled,
        }
    }

    pub(super) fn aliases_in(&mut self, folder: &Path, report: &mut Report) -> Rc<[Alias]> {
        if let Some(known) = self.aliases.as_ref().and_then(|aliases| aliases.get(folder)) {
            return known.clone();
        }
        let tsconfig =
            ["tsconfig.json", "jsconfig.json"].map(|x| folder.join(x)).into_iter().find(|x| self.files.is_file(x));
        let project = self.projects.in_folder(&self.files, folder, report);
        let mut aliases = project.map(|project| project.aliases.clone()).unwrap_or_default();
        aliases.extend(tsconfig.iter().flat_map(|path| aliases::of_tsconfig(&self.files, path, report)));
        if let Some(parent) = folder.parent().filter(|_| !self.files.is_file(&folder.join("package.json"))) {
            aliases.extend_from_slice(&self.aliases_in(parent, report));
        }
        let aliases: Rc<[Alias]> = aliases.into();
        self.aliases.get_or_insert_default().insert(folder.to_owned(), aliases.clone());
        aliases
    }

    /// The file that some package's import map gives for `specifier`.
    fn mapped(&mut self, specifier: &str, report: &mut Report) -> Option<PathBuf> {
        let (url, folder) = self.import_map.iter().find_map(|(prefix, url, folder)| {
            let rest = specifier.strip_prefix(prefix).filter(|rest| rest.is_empty() || prefix.ends_with('/'))?;
            Some((format!("{url}{rest}"), folder.clone()))
        })?;
        if let Located::Found(path) | Located::WrongCase(path) = self.script(&url, &folder, report) {
            Some(path)
        } else {
            None
        }
    }

    /// The source of a package in the same npm workspace, which needs no `npm install` to be found.
    fn in_workspace(&mut self, specifier: &str, folder: &Path, report: &mut Report) -> Option<PathBuf> {
        let member = self.installed.workspace_member(&self.files, specifier, folder, report)?;
        let project = self.projects.in_folder(&self.files, &member, report)?;
        let path = project.public.join("umbraco-package.json");
        let json = self.files.consult(&path, report);
        let file = json.and_then(|json| PackageFile::new(&self.files, &path, &json, &mut Report::default()).ok());
        file.inspect(|file| self.add_import_map(file, &project.public));
        self.mapped(specifier, report).or_else(|| Some(project.entries.first()?.source.clone()))
    }
}

const ASSETS: &str = "css scss sass less svg png jpg jpeg gif webp ico woff woff2 ttf html md txt wasm";

/// The script or JSON file that a path stands for, by the rules of Vite and TypeScript. Source wins over built output.
pub fn script_at(files: &Files, path: &Path) -> Option<PathBuf> {
    let replacements: &[&str] = match extension(path) {
        "js" => &["ts", "tsx", "js", "d.ts"],
        "mjs" => &["mts", "mjs", "d.mts"],
        "jsx" => &["tsx", "jsx"],
        _ if is_script(path) || extension(path) == "json" => return files.is_file(path).then(|| path.to_owned()),
        _ => &[],
    };
    let endings = ["ts", "js", "mts", "mjs", "tsx", "jsx", "json", "d.ts"];
    let replaced = replacements.iter().map(|ending| path.with_extension(ending));
    let added = endings.iter().map(|ending| path.with_added_extension(ending));
    let index = endings.iter().map(|ending| path.join("index").with_extension(ending));
    replaced.chain(added).chain(index).find(|candidate| files.is_file(candidate))
}
