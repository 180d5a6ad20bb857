//! Stands in for `read` where the `scripts` feature is off. What only a script would tell is reported as unread.

use std::path::Path;

use registry::{Diagnostic, Manifest, Origin, Registry, Severity};

use crate::find::{Package, Start};
use crate::{Core, CoreFolder, CoreNames, Files, Found, LinkTarget, Report};

/// The types whose scripts register more.
const LOADERS: [&str; 5] = ["bundle", "entryPoint", "appEntryPoint", "backofficeEntryPoint", "userEntryPoint"];

fn unread(files: &Files, severity: Severity, what: &str, path: &Path) -> Diagnostic {
    let message =
        format!("{what} is not read, as this build lacks the `scripts` feature; turn that on, or give a dump");
    files.diagnostic(severity, "unreadable-file", message, path)
}

/// Without the linker, none are known.
pub fn core_names(_: &Files, _: LinkTarget<'_>) -> CoreNames {
    CoreNames::default()
}

/// Says that an npm package of core cannot be read.
pub fn read_core(files: &Files, folder: &CoreFolder, _: &mut Registry) -> Report {
    let mut report = Report::default();
    report.add_unread_file(registry::CORE_PACKAGE, unread(files, Severity::Error, "this backoffice", &folder.path));
    report
}

/// Registers the manifests that the package files in `found` hold themselves. The report includes that of the search.
pub fn read_packages(files: &Files, found: Found, _: Core<'_>, _: LinkTarget<'_>, registry: &mut Registry) -> Report {
    let Found { mut report, packages, .. } = found;
    for Package { name, path, start } in packages {
        let Start::File(file) = start else {
            report.add_unread_file(&name, unread(files, Severity::Error, "this script", &path));
            continue;
        };
        registry.hints.import_names.extend(file.imports.into_iter().map(|(specifier, _)| specifier));
        let origin = Origin { file: Some(files.name(&path).into()), ..Origin::package(&name) };
        let json = files.consult(&path, &mut report).unwrap_or_default();
        for value in json["extensions"].as_array().into_iter().flatten() {
            match Manifest::new(value.clone(), origin.clone()) {
                Ok(manifest) => {
                    if LOADERS.contains(&manifest.type_name()) {
                        let what = format!("the script of `{}`", manifest.alias());
                        report.add_unread_file(&name, unread(files, Severity::Warning, &what, &path));
                    }
                    registry.register(manifest);
                }
                Err(invalid) => report.add(invalid.diagnostic(&origin)),
            }
        }
        if !report.packages.contains(&name) {
            report.packages.push(name);
        }
    }
    report
}
