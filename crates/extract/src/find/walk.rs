//! Searches a folder for package files and Vite configs.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};
use registry::{Diagnostic, Severity};
use rustc_hash::FxHashSet;

use super::Search;
use crate::files::{extension, is_skipped, relative};
use crate::resolve::{is_vite_config, package_file};
use crate::{EntryKind, Files, Report};

/// What a folder holds, in the order of the paths.
#[derive(Default)]
pub struct Listing {
    pub package_files: Vec<PathBuf>,
    pub vite_configs: Vec<PathBuf>,
    /// The .NET projects in the folder itself.
    pub projects: Vec<PathBuf>,
}

pub fn walk(files: &Files, root: &Path, search: Search<'_>, report: &mut Report) -> Listing {
    let mut listing = Listing::default();
    let (Some(include), Some(exclude)) = (globs(search.include, report), globs(search.exclude, report)) else {
        return listing;
    };
    let matches = |globs: &GlobSet, path: &Path| {
        !globs.is_empty() && (globs.is_match(relative(root, path)) || globs.is_match(files.name(path)))
    };
    let is_named = |name: &str| search.include.iter().any(|glob| glob.split('/').any(|part| part == name));
    // Links come last, so that a folder is known by its real name if it has one here.
    let (mut seen, mut pending) = (FxHashSet::default(), VecDeque::from([root.to_owned()]));
    while let Some(folder) = pending.pop_front() {
        if !files.system.canonicalize(&folder).is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        let entries = files.system.list(&folder).unwrap_or_else(|error| {
            report.add_unread_file(&files.name(&folder), *files.io_error(&folder, &error));
            Vec::new()
        });
        let mut entries = entries;
        entries.sort_unstable();
        for entry in entries {
            let path = folder.join(&entry.name);
            let is_link = entry.kind == EntryKind::Link;
            if matches(&exclude, &path) {
                continue;
            }
            if entry.kind == EntryKind::Folder || (is_link && files.is_folder(&path)) {
                if !is_skipped(&entry.name) || is_named(&entry.name) {
                    if is_link { pending.push_back(path) } else { pending.push_front(path) }
                }
            } else if extension(&path) == "csproj" && folder == root {
                listing.projects.push(path);
            } else if include.is_empty() || matches(&include, &path) {
                if package_file::has_its_name(&path) {
                    listing.package_files.push(path);
                } else if is_vite_config(&entry.name) {
                    listing.vite_configs.push(path);
                }
            }
        }
    }
    listing.package_files.sort();
    listing.vite_configs.sort();
    listing
}

/// A glob also matches what is below a folder that it matches, and one without a slash matches at any depth.
fn globs(patterns: &[String], report: &mut Report) -> Option<GlobSet> {
    let forms = patterns.iter().flat_map(|pattern| {
        let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
        let anywhere = if pattern.contains('/') { "" } else { "**/" };
        [format!("{anywhere}{pattern}"), format!("{anywhere}{pattern}/**")]
    });
    let globs: Result<Vec<_>, _> = forms.map(|form| GlobBuilder::new(&form).literal_separator(true).build()).collect();
    let report_error = |error: globset::Error| {
        report.add_unread_file("", Diagnostic::new(Severity::Error, "invalid-glob", error.to_string()));
    };
    globs.and_then(GlobSet::new).map_err(report_error).ok()
}

pub fn warn_of_site(files: &Files, project: &Path, report: &mut Report) {
    let is_restored = files.is_file(&project.with_file_name("obj/project.assets.json"));
    let text = files.read(project, report).unwrap_or_default();
    if text.contains("Microsoft.NET.Sdk.Web") && text.contains("Umbraco.Cms") && !is_restored {
        let message = "this .NET site has not been restored, so the packages that it gets from NuGet are not known; \
            run `dotnet restore`";
        report.add(files.diagnostic(Severity::Warning, "nuget-packages-unseen", message.to_owned(), project));
    }
}
