//! The folder of one NuGet package.

use std::path::{Path, PathBuf};

use registry::{Diagnostic, Severity};

use super::part::Part;
use super::{libraries, xml};
use crate::files::{extension, file_name};
use crate::{Files, Report};

pub const STATIC_ASSETS: &str = "staticwebassets";
const BASE_PATH_FILE: &str = "Microsoft.AspNetCore.StaticWebAssets.props";

/// The paths of a folder's members.
pub fn members(files: &Files, folder: &Path) -> Vec<PathBuf> {
    files.list(folder).into_iter().map(|entry| folder.join(entry.name)).collect()
}

/// What the package gives to a site that restores it.
pub fn part(files: &Files, id: &str, folder: &Path, report: &mut Report) -> Result<Part, Box<Diagnostic>> {
    let mut part = Part::packed(id, folder);
    // Each may have a folder for each framework.
    let mut build_files: Vec<_> =
        ["build", "buildTransitive"].iter().flat_map(|x| members(files, &folder.join(x))).collect();
    build_files.extend(build_files.clone().iter().filter(|x| files.is_folder(x)).flat_map(|x| members(files, x)));

    if files.is_folder(&folder.join(STATIC_ASSETS)) {
        let base_path = |props: &PathBuf| {
            xml::read(files, props, report, |root| {
                xml::elements(root, "BasePath").next().map(|x| xml::text(x).to_owned())
            })
        };
        let props = build_files.iter().find(|path| file_name(path).eq_ignore_ascii_case(BASE_PATH_FILE));
        let Some(base_path) = props.map(base_path).transpose()?.flatten() else {
            let message =
                format!("`{id}` has no base path in a `{BASE_PATH_FILE}`, so the URLs of its files are not known");
            return Err(files.diagnostic(Severity::Warning, super::INVALID, message, folder).into());
        };
        part.serve(&base_path, folder.join(STATIC_ASSETS));
    }

    // Before there were static web assets, a package brought a target that copies its folder into the site.
    let has_target = build_files.iter().any(|path| extension(path) == "targets");
    let copied = [folder.to_owned(), folder.join("content")].into_iter().filter(|_| has_target);
    let mut plugins = copied.chain(members(files, &folder.join("contentFiles/any"))).map(|x| x.join("App_Plugins"));
    if let Some(plugins) = plugins.find(|path| files.is_folder(path)) {
        part.serve("App_Plugins", plugins);
    }
    Ok(part)
}

/// A package's id, and the releases of Umbraco that it depends on, in npm's notation.
pub fn read_nuspec(
    files: &Files,
    folder: &Path,
    report: &mut Report,
) -> Result<(String, Option<String>), Box<Diagnostic>> {
    let Some(nuspec) = members(files, folder).into_iter().find(|path| extension(path) == "nuspec") else {
        let message = format!("`{}` is not a NuGet package: it has no .nuspec", files.name(folder));
        return Err(files.diagnostic(Severity::Error, super::INVALID, message, folder).into());
    };
    xml::read(files, &nuspec, report, |root| {
        let id = xml::elements(root, "id").next().map_or(file_name(folder), xml::text).to_owned();
        let on_core = xml::elements(root, "dependency").filter(|x| x.attribute("id").is_some_and(libraries::is_core));
        let mut ranges: Vec<_> = on_core.filter_map(|x| x.attribute("version")).map(npm_range).collect();
        ranges.dedup();
        (id, Some(ranges.join(" || ")).filter(|range| !range.is_empty()))
    })
}

/// To NuGet, `17.1.0` is that or later, `[17.1.0]` is that alone, and `[17.1.0, 18.0.0)` is an interval.
fn npm_range(nuget: &str) -> String {
    let inner = nuget.trim_matches(['[', '(', ']', ')', ' ']);
    let Some((lower, upper)) = inner.split_once(',') else {
        return if nuget.starts_with('[') { inner.to_owned() } else { format!(">={inner}") };
    };
    let signs = [if nuget.starts_with('[') { ">=" } else { ">" }, if nuget.ends_with(']') { "<=" } else { "<" }];
    let bounds = signs.iter().zip([lower.trim(), upper.trim()]).filter(|(_, version)| !version.is_empty());
    bounds.map(|(sign, version)| format!("{sign}{version}")).collect::<Vec<_>>().join(" ")
}
