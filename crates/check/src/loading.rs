//! What the loader reports, as rules that take part in levels and ignores.

use registry::Diagnostic;
use registry::Severity::{self, Error, Note};

use crate::Problem;

/// A kind of message that reading the inputs gives.
#[derive(Debug)]
pub struct LoadingRule {
    /// The `rule` of its diagnostics.
    pub name: &'static str,
    /// One sentence.
    pub summary: &'static str,
    /// Its level under `check`, which asks whether the package is right and not whether it could be read.
    /// None keeps the loader's.
    pub level: Option<Severity>,
}

const fn rule(name: &'static str, level: Option<Severity>, summary: &'static str) -> LoadingRule {
    LoadingRule { name, summary, level }
}

/// Every kind of message that the loader gives and no other rule repeats.
#[rustfmt::skip]
pub const LOADING_RULES: &[LoadingRule] = &[
    rule("duplicate-package", None, "A package lies in two folders: a site loads both, or only one was read."),
    rule("empty-file", None, "A package file is empty, so it adds nothing."),
    rule("external-script", Some(Note), "A bundle or entry point lies outside its package, so it was not checked."),
    rule("file-encoding", None, "A file is not in the UTF-8 encoding."),
    rule("invalid-dump", None, "A registry dump has the wrong shape, or a later release wrote it."),
    rule("invalid-glob", None, "A pattern given to `--include` or `--exclude` is not a glob."),
    rule("invalid-json", None, "A file is not strict JSON. Umbraco's server throws on such an `umbraco-package.json`."),
    rule("invalid-manifest", Some(Error), "A manifest has no `type` or no `alias`, so Umbraco does not register it."),
    rule("invalid-package", None, "An `umbraco-package.json` lacks `name` or `extensions`, or has a field of the wrong type."),
    rule("invalid-site", None, "A project, a `.nupkg` or a site's list of libraries cannot be read, or the site is not restored."),
    rule("invalid-umbraco", None, "The folder given to `--umbraco` cannot be read as a backoffice."),
    rule("limit-exceeded", None, "A file is too large or too deep, or a script takes too many steps, to be read."),
    rule("missing-export", None, "A script does not export what Umbraco takes from it."),
    rule("missing-file", None, "An input does not exist."),
    rule("missing-script", Some(Error), "A manifest points at a script that does not exist and that no Vite entry builds."),
    rule("nearest-umbraco", None, "The package asks for an Umbraco that is not built in, so the nearest was used."),
    rule("no-package", None, "An input holds no package."),
    rule("nuget-packages-unseen", Some(Note), "A site is not restored, or is a build's output, so its NuGet packages were not checked."),
    rule("package-not-served", None, "A package's file is not where the server looks: in `App_Plugins`, or one folder below."),
    rule("runtime-registration", Some(Note), "What is registered depends on the running site, so it was not checked."),
    rule("script-path-case", None, "A script's URL differs in case from its file, which gives 404 on Linux."),
    rule("script-throws", None, "A bundle or entry point throws while it loads."),
    rule("stale-restore", None, "A project asks for other NuGet packages than it was last restored with."),
    rule("syntax-error", None, "A script cannot be parsed."),
    rule("unbuilt-script", Some(Note), "A script is not there, and a build that could not be read may make it."),
    rule("unknown-package", None, "No package has the name given to `--package`."),
    rule("unread-value", Some(Note), "A value is known only when the package runs, so it was not checked."),
    rule("unreadable-file", None, "A file exists, but cannot be read."),
    rule("unresolved-import", None, "A script imports a file that does not exist."),
];

pub(crate) fn problem(diagnostic: &Diagnostic) -> Problem {
    let mut diagnostic = diagnostic.clone();
    let level = LOADING_RULES.iter().find(|rule| rule.name == diagnostic.rule).and_then(|rule| rule.level);
    diagnostic.severity = level.unwrap_or(diagnostic.severity);
    diagnostic.into()
}
