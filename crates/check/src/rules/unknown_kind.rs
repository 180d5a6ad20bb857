use std::collections::HashSet;

use navigator::nearest::quoted;
use registry::{Extension, Severity};

use super::nothing_to_render::lack;
use crate::names::{did_you_mean, intended};
use crate::site::Site;
use crate::types::is_umbracos;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unknown-kind",
    level: Severity::Error,
    summary: "A manifest asks for a kind that is not registered for its type.",
    explanation: "\
A kind belongs to one type, and its name is case-sensitive. Without it Umbraco uses the manifest as it is. That is an error
if the manifest then has nothing to render, and the name is a near miss or one of core's for another type. Any other name may
belong to a package that was not loaded, and is a warning. The few unregistered kinds that core itself asks for, such as
`menuStructure`, are not reported.",
    example: "\
-{ type: 'headerApp', kind: 'default', alias: 'Acme.HeaderApp.Docs',
+{ type: 'headerApp', kind: 'button', alias: 'Acme.HeaderApp.Docs',
   meta: { label: 'Docs', icon: 'icon-book', href: '/docs' } }",
    find,
};

const MOST_NAMED: usize = 6;

fn find(site: &Site<'_>) -> Vec<Problem> {
    let kindless =
        || site.graph.extensions().filter(|x| site.has_core && x.kind().is_some() && x.kind_manifest().is_none());
    let customary: HashSet<_> =
        kindless().filter(|x| x.origin().is_core()).map(|x| (x.type_name(), x.kind())).collect();
    let cores = site.graph.registry().kinds().iter().filter(|kind| kind.origin().is_core());
    let cores: HashSet<&str> = cores.filter_map(|kind| kind.text("matchKind")).collect();
    let judge = |extension: Extension<'_>| {
        let (alias, type_name, kind) = (extension.alias(), extension.type_name(), extension.kind()?);
        let lack = lack(site.navigator, extension);
        if lack.is_none() && (customary.contains(&(type_name, Some(kind))) || !is_umbracos(type_name)) {
            return None;
        }
        let effect = lack
            .map_or("gets nothing from its kind".to_owned(), |(lacks, effect)| format!("lacks {lacks}, and {effect}"));
        let what = format!("`{alias}` {effect}: no loaded package has the kind `{kind}` for the type {type_name}");
        let kinds = || site.kinds_of(type_name).filter_map(|kind| kind.text("matchKind"));
        let nearest = intended(kind, site.speller.within_bound(kinds())).map(did_you_mean);
        let is_mistaken = nearest.is_some() || cores.contains(kind);
        let remedy = nearest.unwrap_or_else(|| match kinds().take(MOST_NAMED + 1).count() {
            0 => "remove `kind`, as that type has none".to_owned(),
            1..=MOST_NAMED => format!("use {}", quoted(kinds(), "or")),
            _ => format!("use one of that type's, such as {}", quoted(kinds().take(MOST_NAMED), "or")),
        });
        let elsewhere = if is_mistaken { "" } else { "load the package that has it, or " };
        let problem = Problem::new(extension, "/kind", what).remedy(format!("{elsewhere}{remedy}"));
        Some(site.given_no_more(problem.warning_unless(lack.is_some() && is_mistaken)))
    };
    kindless().filter(|extension| site.blames(extension.origin())).filter_map(judge).collect()
}
