//! Registry dumps as inputs.

use std::collections::{BTreeSet, HashSet};

use extract::Report;
use registry::{CORE_PACKAGE, Dump, Hints, Origin, Registry};

use super::built_in::{RELEASES, Release, major_of};

fn aliases(dump: &Dump) -> impl Iterator<Item = &str> {
    dump.kinds.iter().chain(&dump.extensions).filter_map(|manifest| manifest.get("alias")?.as_str())
}

fn origin_in(file: &str) -> Origin {
    Origin { file: Some(file.into()), ..Origin::package(file) }
}

/// Loads a dump of some packages.
pub fn load_part(file: &str, dump: Dump, registry: &mut Registry, report: &mut Report) {
    load(dump, registry, report, |_| origin_in(file));
}

/// Loads a dump that holds core, and gives the built-in release nearest to it.
pub fn load_site(file: &str, dump: Dump, registry: &mut Registry, report: &mut Report) -> &'static Release {
    let release = match dump.release().and_then(major_of) {
        None => most_alike(&dump),
        major => Release::nearest(major),
    };
    let (baseline, is_exact) = (release.dump(), dump.release() == Some(release.version));
    let known: HashSet<&str> =
        aliases(&baseline).chain(baseline.hints.path_patterns.keys().map(String::as_str)).collect();
    // Another release has aliases of its own, and Umbraco's prefix is all there is to tell them by.
    let is_core =
        |name: &str| known.contains(name) || (!is_exact && (name.starts_with("Umb.") || name.starts_with("UMB_")));
    load(dump, registry, report, |name| if is_core(name) { Origin::package(CORE_PACKAGE) } else { origin_in(file) });
    let hints = baseline.hints;
    // Routes differ between releases. The root of a tree does not, and says where its entities live.
    let lasting = |hints: Hints| Hints { terms: hints.terms, tree_roots: hints.tree_roots, ..Hints::default() };
    registry.hints.extend(if is_exact { hints } else { lasting(hints) });
    release
}

fn most_alike(dump: &Dump) -> &'static Release {
    let own: HashSet<&str> = aliases(dump).collect();
    let difference = |release: &&Release| own.symmetric_difference(&aliases(&release.dump()).collect()).count();
    RELEASES.iter().min_by_key(difference).unwrap_or(Release::nearest(None))
}

fn load(dump: Dump, registry: &mut Registry, report: &mut Report, origin_of: impl Fn(&str) -> Origin) {
    let origin = |alias| dump.provenance.get(alias).map_or_else(|| origin_of(alias), |known| known.origin.clone());
    let packages: BTreeSet<_> = aliases(&dump).map(origin).filter(|x| !x.is_core()).map(|x| x.package).collect();
    report.packages.extend(packages.iter().map(ToString::to_string));
    dump.load_into(registry, &origin_of).into_iter().for_each(|diagnostic| report.add(diagnostic));
}
