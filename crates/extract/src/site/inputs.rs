//! Opens each form that a site comes in: a restored project, a published folder or a `.nupkg`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use registry::{Diagnostic, Severity};

use super::archive::Archive;
use super::libraries::{Libraries, Library};
use super::nuget::{self, STATIC_ASSETS, members};
use super::part::{Part, names_manifest_reader};
use super::project::Project;
use super::{BACKOFFICE, INVALID, TWICE};
use crate::files::{extension, file_name, folder_of, join};
use crate::{CoreFolder, Files, Report};

const ASSETS: &str = "obj/project.assets.json";

type Outcome = Result<(), Box<Diagnostic>>;

/// What the inputs are made of.
#[derive(Debug)]
pub struct Opened {
    /// In these, each `.nupkg` is a folder.
    pub files: Files,
    pub archives: Vec<PathBuf>,
    pub report: Report,
    /// Where two serve one URL, the earlier is read.
    pub parts: Vec<Part>,
    /// The names of NuGet packages and projects whose files could not be read.
    pub unread: Vec<String>,
    /// The site's release of Umbraco, and the file that says so.
    pub release: Option<(String, String)>,
    /// The releases that a `.nupkg` allows, and its name.
    pub range: Option<(String, String)>,
    pub backoffice: Option<CoreFolder>,
}

impl Opened {
    pub fn new(files: &Files) -> Self {
        let (files, report) = (files.clone(), Report::default());
        Self {
            files,
            archives: vec![],
            report,
            parts: vec![],
            unread: vec![],
            release: None,
            range: None,
            backoffice: None,
        }
    }

    /// False if the input is no site or NuGet package.
    pub fn add(&mut self, input: &Path) -> bool {
        let is_file = |kind: &str| extension(input).eq_ignore_ascii_case(kind) && !self.files.is_folder(input);
        let folder = if input.ends_with(ASSETS) { folder_of(folder_of(input)) } else { input };
        let outcome = if is_file("nupkg") {
            self.add_archive(input)
        } else if is_file("csproj") {
            Project::read(&self.files, input, &mut self.report).and_then(|project| self.add_project(&project))
        } else if let Some(outcome) = self.add_folder(folder) {
            outcome
        } else {
            return false;
        };
        if let Err(diagnostic) = outcome {
            self.report.add_unread_file(&self.files.name(input), *diagnostic);
        }
        true
    }

    fn say(&mut self, rule: &str, message: String, path: &Path) {
        self.report.add(self.files.diagnostic(Severity::Warning, rule, message, path));
    }

    /// A library's folder is no site, though it is restored too: its author wants the source read.
    fn add_folder(&mut self, folder: &Path) -> Option<Outcome> {
        let members = members(&self.files, folder);
        let projects: Vec<_> = members.iter().filter(|path| extension(path) == "csproj").collect();
        let assets = folder.join(ASSETS);
        if projects.is_empty() && self.files.is_file(&assets) {
            return Some(self.add_restored(folder, &assets, None).map(|()| self.parts.push(Part::site(folder))));
        }
        let read = |path: &&PathBuf| Project::read(&self.files, path, &mut self.report).ok();
        if let Some(site) = projects.iter().filter_map(read).find(Project::is_site) {
            return site.assets_file(&self.files).map(|_| self.add_project(&site));
        }
        let lists: Vec<_> = members.iter().filter(|path| file_name(path).ends_with(".deps.json")).collect();
        let has = |path: &str| self.files.is_folder(&folder.join(path));
        let is_published =
            has(&format!("wwwroot/{BACKOFFICE}")) || (!lists.is_empty() && (has("wwwroot") || has("App_Plugins")));
        if let Some(map) = members.iter().find(|path| file_name(path).ends_with(".staticwebassets.runtime.json")) {
            let message = "this is a build's output, which lacks the files of NuGet packages; name the site's .csproj";
            self.say("nuget-packages-unseen", message.to_owned(), map);
        }
        (is_published && projects.is_empty()).then(|| self.add_published(folder, &lists))
    }

    fn add_archive(&mut self, path: &Path) -> Outcome {
        let archive =
            Archive::open(self.files.system.clone(), path).map_err(|error| self.files.io_error(path, &error))?;
        self.files = Files::new(Arc::new(archive));
        self.archives.push(path.to_owned());
        self.report.files.push(path.to_owned());
        let (id, range) = nuget::read_nuspec(&self.files, path, &mut self.report)?;
        self.range = self.range.take().or(range.map(|range| (range, self.files.name(path))));
        let mut part = nuget::part(&self.files, &id, path, &mut self.report)?;
        let mut libraries = members(&self.files, &path.join("lib")).into_iter().flat_map(|x| members(&self.files, &x));
        part.has_manifest_reader = libraries.any(|x| extension(&x) == "dll" && names_manifest_reader(&self.files, &x));
        if part.served.is_empty() && !part.has_manifest_reader {
            let message =
                format!("`{id}` has no files for the backoffice; those of its dependencies are in their own packages");
            self.say("no-package", message, path);
            return Ok(());
        }
        // It is there to be tried, so it goes before a site's own version.
        self.parts.insert(self.parts.partition_point(|other| self.archives.contains(&other.folder)), part);
        Ok(())
    }

    fn add_project(&mut self, project: &Project) -> Outcome {
        match project.assets_file(&self.files) {
            Some(assets) => self.add_restored(folder_of(&project.path), &assets, Some(project))?,
            None if project.is_site() => {
                let message = "this site has not been restored, so its packages are not known; run `dotnet restore`";
                return Err(self.files.diagnostic(Severity::Error, INVALID, message.to_owned(), &project.path).into());
            }
            None => {}
        }
        self.parts.push(project.part(&self.files, &mut self.report));
        Ok(())
    }

    fn add_restored(&mut self, folder: &Path, assets: &Path, project: Option<&Project>) -> Outcome {
        let libraries = Libraries::read(&self.files, assets, &mut self.report)?;
        project.inspect(|project| self.compare_references(project, &libraries));
        libraries.umbraco().inspect(|core| self.set_release(core.version, assets));
        let caches: Vec<_> = libraries.package_folders.keys().map(|cache| join(folder, portable(cache))).collect();
        let built_on_umbraco = libraries.built_on_umbraco();
        for library in libraries.all() {
            let Library { id, version, location, .. } = library;
            let is_on_umbraco = built_on_umbraco.contains(id);
            let is_web = |file: &String| file.starts_with(STATIC_ASSETS) || file.contains("App_Plugins/");
            let has_web_files = location.files.as_ref().is_none_or(|files| files.iter().any(is_web));
            if !has_web_files && !is_on_umbraco {
                continue;
            }
            if let Some(framework) = libraries.lacked_by(&library) {
                let message = format!("`{id}` {version} is not read: of the site's frameworks, only {framework} is");
                self.say(TWICE, message, assets);
                continue;
            }
            let part = if location.kind == "project" {
                let project = Project::read(&self.files, &join(folder, portable(&location.path)), &mut self.report);
                project.map(|project| Some(project.part(&self.files, &mut self.report)))
            } else {
                self.package(&library, &caches, is_on_umbraco, assets)
            };
            match part {
                Ok(part) => self.parts.extend(part),
                Err(diagnostic) => {
                    self.report.add_unread_file(id, *diagnostic);
                    self.unread.push(id.to_owned());
                }
            }
        }
        Ok(())
    }

    fn package(
        &mut self,
        library: &Library<'_>,
        caches: &[PathBuf],
        is_on_umbraco: bool,
        assets: &Path,
    ) -> Result<Option<Part>, Box<Diagnostic>> {
        let Library { id, version, location, .. } = library;
        let folder = caches.iter().map(|cache| join(cache, &location.path)).find(|path| self.files.is_folder(path));
        if id.eq_ignore_ascii_case("Umbraco.Cms.StaticAssets") {
            folder.inspect(|folder| self.set_backoffice(&folder.join(STATIC_ASSETS)));
            return Ok(None);
        }
        let Some(folder) = folder else {
            let message = format!("`{id}` {version} is not in this machine's NuGet packages; run `dotnet restore`");
            return Err(self.files.diagnostic(Severity::Error, "missing-file", message, assets).into());
        };
        let mut part = nuget::part(&self.files, id, &folder, &mut self.report)?;
        if library.is_excluded_from_build() {
            part.served.clear();
        }
        part.has_manifest_reader =
            is_on_umbraco && library.assemblies().any(|file| names_manifest_reader(&self.files, &join(&folder, file)));
        Ok(Some(part))
    }

    /// An upgrade begins with an edit to the project, and what was restored before it is the old site.
    fn compare_references(&mut self, project: &Project, libraries: &Libraries) {
        let asked = libraries.project_file_dependency_groups.values().flatten();
        let asked: Vec<_> = asked.map(|line| line.split_once(" >= ").unwrap_or((line, ""))).collect();
        let is_plain =
            |version: &&str| version.starts_with(char::is_numeric) && !version.contains(['*', '$', '+', ' ']);
        for (id, version) in project.references().filter(|(id, _)| !id.contains(['$', '@', ';'])) {
            let before = asked.iter().find(|(other, _)| other.eq_ignore_ascii_case(id)).map(|(_, version)| *version);
            let message = match (version.filter(is_plain), before.filter(is_plain)) {
                (Some(now), Some(before))
                    if !now.trim_end_matches(".0").eq_ignore_ascii_case(before.trim_end_matches(".0")) =>
                {
                    format!("the project asks for `{id}` {now}, but was restored with {before}, which is what is read")
                }
                _ if libraries.all().any(|library| library.id.eq_ignore_ascii_case(id)) => continue,
                _ => format!("the project asks for `{id}`, but was restored without it, so it is not read"),
            };
            self.say("stale-restore", format!("{message}; run `dotnet restore`"), &project.path);
        }
    }

    fn add_published(&mut self, folder: &Path, lists: &[&PathBuf]) -> Outcome {
        self.parts.push(Part::site(folder));
        for list in lists {
            let libraries = Libraries::read(&self.files, list, &mut self.report)?;
            libraries.umbraco().inspect(|core| self.set_release(core.version, list));
            let built_on_umbraco = libraries.built_on_umbraco();
            for library in libraries.all().filter(|library| built_on_umbraco.contains(library.id)) {
                let mut assemblies = library.assemblies().map(|file| folder.join(file_name(Path::new(file))));
                if assemblies.any(|assembly| names_manifest_reader(&self.files, &assembly)) {
                    self.parts.push(Part { has_manifest_reader: true, ..Part::packed(library.id, folder) });
                }
            }
        }
        self.set_backoffice(&folder.join("wwwroot"));
        Ok(())
    }

    fn set_backoffice(&mut self, web_root: &Path) {
        let file = web_root.join(BACKOFFICE).join("umbraco-package.json");
        if let Some(core) = CoreFolder::served(&self.files, web_root, &file, &mut self.report) {
            self.set_release(&core.version, &file);
            // Against a folder that has lost its modules, every import would fail.
            if core.exports.keys().filter_map(|subpath| core.module(subpath)).any(|path| self.files.is_file(&path)) {
                self.backoffice.get_or_insert(core);
            }
        }
    }

    fn set_release(&mut self, version: &str, path: &Path) {
        let version = version.split('+').next().unwrap_or_default();
        let (first, file) = self.release.get_or_insert_with(|| (version.to_owned(), self.files.name(path)));
        if first != version {
            let message = format!("this file is of Umbraco {version}, but `{file}` says {first}, which is taken");
            self.say(TWICE, message, path);
        }
    }
}

/// A path that .NET wrote, as `FileSystem` spells it. Under Node on Windows, `C:\a` is `/C:/a` and `\\a\b` is `/UNC/a/b`.
fn portable(path: &str) -> String {
    let path = path.replace('\\', "/");
    match path.as_bytes() {
        _ if cfg!(windows) => path,
        [drive, b':', ..] => format!("/{}{}", char::from(*drive).to_ascii_uppercase(), &path[1..]),
        [b'/', b'/', ..] => format!("/UNC{}", &path[1..]),
        _ => path,
    }
}
