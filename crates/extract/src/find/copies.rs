//! Tells a second copy of a package from another package with the same name.

use std::path::Path;

use registry::Severity;
use rustc_hash::FxHashMap;

use super::{Found, Package, Start};
use crate::Files;
use crate::files::{file_name, folder_of};
use crate::resolve::{PackageFile, Projects};

const RULE: &str = "duplicate-package";

/// Keeps one copy of each package: the one that Vite publishes, else the first. Only built output goes unmentioned.
pub fn drop_copies(files: &Files, found: &mut Found) {
    let Found { packages, projects, report, .. } = found;
    let mut by_name = FxHashMap::<String, Vec<usize>>::default();
    for mut package in std::mem::take(packages) {
        let namesakes = by_name.entry(package.name.clone()).or_default();
        let Some(&index) = namesakes.iter().find(|index| is_same(projects, &packages[**index], &package)) else {
            namesakes.push(packages.len());
            packages.push(package);
            continue;
        };
        let kept = &mut packages[index];
        if projects.publishing(&package.path).is_some() && projects.publishing(&kept.path).is_none() {
            std::mem::swap(kept, &mut package);
        }
        if kept.path == package.path || builds(projects, kept, &package) {
            continue;
        }
        let (name, first, second) = (&package.name, files.name(&kept.path), files.name(&package.path));
        if plugins_folder(&kept.path).is_some_and(|folder| plugins_folder(&package.path) == Some(folder)) {
            let message = format!(
                "`{name}` is in App_Plugins twice, as `{first}` and as `{second}`; the site loads both, and keeps \
                each alias from whichever comes first, so delete one"
            );
            report.add(files.diagnostic(Severity::Warning, RULE, message, &package.path));
            // What only the second one declares does reach the site.
            if file_of(kept).zip(file_of(&package)).is_some_and(|(a, b)| !declare_the_same(a, b)) {
                packages.push(package);
            }
        } else {
            let message = format!("`{second}` is not read: it is taken for a copy of `{name}` in `{first}`");
            report.add(files.diagnostic(Severity::Note, RULE, message, &package.path));
        }
    }
}

fn file_of(package: &Package) -> Option<&PackageFile> {
    if let Start::File(file) = &package.start { Some(file) } else { None }
}

fn declare_the_same(a: &PackageFile, b: &PackageFile) -> bool {
    a.aliases == b.aliases && a.imports == b.imports
}

/// Whether two packages with one name are one package, perhaps at two versions.
fn is_same(projects: &Projects, a: &Package, b: &Package) -> bool {
    let Some((first, second)) = file_of(a).zip(file_of(b)) else { return false };
    let are_named_apart = first.id.as_ref().zip(second.id.as_ref()).is_some_and(|(a, b)| a != b);
    let is_source = |package: &Package| projects.publishing(&package.path).is_some();
    let share_a_site = plugins_folder(&a.path).is_some_and(|folder| plugins_folder(&b.path) == Some(folder));
    let overlap = || first.aliases.iter().take(64).any(|alias| second.aliases.contains(alias));
    let is_other_version = (share_a_site || is_source(a) != is_source(b)) && overlap();
    builds(projects, a, b)
        || builds(projects, b, a)
        || (!are_named_apart && (declare_the_same(first, second) || is_other_version))
}

/// Whether `built` is where Vite copies `source` to.
fn builds(projects: &Projects, source: &Package, built: &Package) -> bool {
    projects.publishing(&source.path).is_some_and(|project| {
        source.path.strip_prefix(&project.public).is_ok_and(|rest| project.output.join(rest) == built.path)
    })
}

/// The `App_Plugins` that serves a package file.
fn plugins_folder(path: &Path) -> Option<&Path> {
    Some(folder_of(folder_of(path))).filter(|folder| file_name(folder).eq_ignore_ascii_case("App_Plugins"))
}
