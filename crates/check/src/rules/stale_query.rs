use registry::{Extension, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "stale-query",
    level: Severity::Note,
    summary: "A script's URL carries a version that is not the package's, so browsers may keep an old copy.",
    explanation: "\
Umbraco 18 adds a query to each URL in an `umbraco-package.json`, so that browsers fetch a new version. It leaves a URL
that has its own query alone. Only a query that looks like a version, such as `?v=1.2.0`, is reported.",
    example: "\
 {
   \"name\": \"Acme\", \"version\": \"2.0.0\",
-  \"extensions\": [{ \"type\": \"modal\", \"alias\": \"Acme.Modal\", \"element\": \"/App_Plugins/Acme/modal.js?v=1.0.0\" }]
+  \"extensions\": [{ \"type\": \"modal\", \"alias\": \"Acme.Modal\", \"element\": \"/App_Plugins/Acme/modal.js?v=2.0.0\" }]
 }",
    find,
};

fn is_version(value: &str) -> bool {
    let release = value.trim_start_matches('v').split(['-', '+']).next().unwrap_or_default();
    release.contains('.') && release.split('.').all(|number| number.parse::<u32>().is_ok())
}

/// Whether one is the other with more after it, as `1.2.0+abc` or `1.2.0.0` is to `1.2.0`.
fn agree(a: &str, b: &str) -> bool {
    let extends = |long: &str, short: &str| {
        long.strip_prefix(short).is_some_and(|x| x.is_empty() || x.starts_with(['.', '-', '+']))
    };
    let (a, b) = (a.trim_start_matches('v'), b.trim_start_matches('v'));
    extends(a, b) || extends(b, a)
}

fn judge(site: &Site<'_>, extension: Extension<'_>, field: &str) -> Option<Problem> {
    let (_, query) = extension.manifest().text(field)?.split_once('?')?;
    let package = site.code.package_files.iter().find(|package| package.origin.file == extension.origin().file)?;
    let version = package.version.as_deref().filter(|version| is_version(version))?;
    let value = |pair: &str| pair.rsplit('=').next().unwrap_or_default().to_owned();
    let pair = query.split(['&', '#']).find(|pair| is_version(&value(pair))).filter(|x| !agree(&value(x), version))?;
    let what = format!(
        "browsers may keep an old script for `{}`: a URL with its own query is never cache-busted, and `{pair}` is not \
        the package's version, {version}",
        extension.alias()
    );
    Some(Problem::new(extension, &format!("/{field}"), what).remedy("change the query with each release, or remove it"))
}

fn find(site: &Site<'_>) -> Vec<Problem> {
    let fields = site.own().flat_map(|extension| ["js", "api", "element"].map(|field| (extension, field)));
    fields.filter_map(|(extension, field)| judge(site, extension, field)).collect()
}
