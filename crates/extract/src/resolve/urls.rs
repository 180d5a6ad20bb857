//! From a script's URL to the source that builds it, or to the file itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Resolver;
use super::imports::script_at;
use super::projects::Project;
use crate::Report;
use crate::files::{file_name, join, shared_depth};

#[derive(Debug)]
pub enum Located {
    Found(PathBuf),
    /// Only a file system that ignores case finds it.
    WrongCase(PathBuf),
    Missing,
    /// It is not there, but the build that this file describes may make it.
    Unbuilt(PathBuf),
    /// It is not under `/App_Plugins/`, so only the server knows where it is.
    Elsewhere,
}

impl Resolver {
    /// `folder` holds the package's `umbraco-package.json`.
    pub fn script(&mut self, url: &str, folder: &Path, report: &mut Report) -> Located {
        let path = url.split(['?', '#']).next().unwrap_or_default();
        let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let parts = match parts.split_first() {
            // In a site's web root, a file is at its URL or nowhere.
            Some((first, _))
                if first.eq_ignore_ascii_case("App_Plugins") && self.files.system.source(folder).is_some() =>
            {
                return self.in_web_root(&parts, folder).unwrap_or(Located::Missing);
            }
            Some((first, rest)) if first.eq_ignore_ascii_case("App_Plugins") && !rest.is_empty() => rest,
            _ => return self.in_web_root(&parts, folder).filter(|_| !url.contains("//")).unwrap_or(Located::Elsewhere),
        };
        self.projects.above(&self.files, folder, report);
        let beside = self.beside(parts, folder);
        if let Some(source) = self.source(parts, folder, beside.as_ref()) {
            return source;
        }
        beside.unwrap_or_else(|| {
            let unread = self.find_builds_near(folder, report);
            self.source(parts, folder, None).or(unread.map(Located::Unbuilt)).unwrap_or(Located::Missing)
        })
    }

    fn in_web_root(&mut self, parts: &[&str], folder: &Path) -> Option<Located> {
        let root = folder.ancestors().find(|folder| file_name(folder) == "wwwroot")?;
        self.file(root, parts)
    }

    /// The file that is served as it lies. The package's folder need not have the name that its URLs give it.
    fn beside(&mut self, parts: &[&str], folder: &Path) -> Option<Located> {
        let plugins = folder.ancestors().take(3).find(|x| file_name(x).eq_ignore_ascii_case("App_Plugins"));
        let public = self.projects.above(&self.files, folder, &mut Report::default()).map(|x| x.public.clone());
        let mut places: Vec<(&Path, &[&str])> = plugins.map(|plugins| (plugins, parts)).into_iter().collect();
        places.extend(parts.get(1..).filter(|rest| !rest.is_empty()).map(|rest| (folder, rest)));
        // A package that is served from deeper down, such as /App_Plugins/Vendor/Product/.
        places
            .extend((2..parts.len()).filter(|at| parts[at - 1] == file_name(folder)).map(|at| (folder, &parts[at..])));
        places.extend(public.iter().map(|public| (public.as_path(), &parts[1.min(parts.len() - 1)..])));
        places.extend(folder.parent().map(|parent| (parent, parts)));
        places.push((folder, parts));
        places.into_iter().find_map(|(base, parts)| self.file(base, parts))
    }

    /// Compares names with the folder's listing, so that the answer is the same on every file system.
    pub fn file(&mut self, base: &Path, parts: &[&str]) -> Option<Located> {
        let (mut path, mut is_exact) = (base.to_owned(), true);
        for (index, part) in parts.iter().enumerate() {
            let entries = self.listings.entry(path.clone()).or_insert_with(|| self.files.list(&path));
            let is_listed = *part == ".." || entries.binary_search_by(|entry| entry.name.as_str().cmp(part)).is_ok();
            let near =
                || entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(part)).map(|entry| entry.name.as_str());
            let name = if is_listed { Some(*part) } else { near() };
            is_exact &= name.is_none_or(|name| name == *part);
            path = match name {
                Some(name) => join(&path, name),
                // TypeScript that is compiled in place.
                None if index + 1 == parts.len() && part.ends_with("js") => script_at(&self.files, &path.join(part))?,
                None => return None,
            };
        }
        self.files.is_file(&path).then_some(if is_exact { Located::Found(path) } else { Located::WrongCase(path) })
    }

    /// The Vite entry that builds the URL's file. If that file exists, only the project that wrote it counts.
    fn source(&self, parts: &[&str], folder: &Path, existing: Option<&Located>) -> Option<Located> {
        let url = format!("/{}", parts.join("/"));
        let existing = existing
            .and_then(|x| if let Located::Found(path) | Located::WrongCase(path) = x { Some(path) } else { None });
        let is_home = |project: &Project| folder.starts_with(&project.root) || project.output.starts_with(folder);
        let mut projects: Vec<&Arc<Project>> = self.projects.all().collect();
        let nearness =
            |project: &Project| shared_depth(&project.root, folder).max(shared_depth(&project.output, folder));
        projects.sort_by_key(|project| std::cmp::Reverse((is_home(project), nearness(project))));
        let nearest = projects.first().map(|project| nearness(project));
        projects.retain(|project| {
            is_home(project) || Some(nearness(project)) == nearest || folder.starts_with(&project.output)
        });

        for project in &projects {
            for entry in &project.entries {
                let Some(built) = entry.built.as_deref() else { continue };
                let wrote_it = existing.is_none_or(|path| {
                    *path == join(&project.output, built) || (is_home(project) && !path.starts_with(&project.public))
                });
                // Vite writes `.mjs` unless the package is of type `module`.
                let (url, built) = (url.replace(".mjs", ".js"), format!("/{}", built.replace(".mjs", ".js")));
                if wrote_it && url.ends_with(&built) {
                    return Some(Located::Found(entry.source.clone()));
                }
                if wrote_it && existing.is_none() && url.to_lowercase().ends_with(&built.to_lowercase()) {
                    return Some(Located::WrongCase(entry.source.clone()));
                }
            }
        }
        // Where the built name cannot be told, the source's own name or a lone entry decides.
        let project = projects.first().filter(|project| existing.is_none() && is_home(project))?;
        let stem = Path::new(&url).file_stem();
        let mut unnamed = project.entries.iter().filter(|entry| entry.built.is_none());
        let entry = unnamed.find(|entry| project.entries.len() == 1 || entry.source.file_stem() == stem)?;
        Some(Located::Found(entry.source.clone()))
    }
}
