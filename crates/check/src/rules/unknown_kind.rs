use std::collections::HashSet;

use navigator::nearest::quoted;
use registry::{Extension, Severity};

use super::nothing_to_render::lack;
use crate::site::Site;
use crate::types::is_umbracos;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unknown-kind",
    level: Severity::Error,
    summary: "A manifest asks for a kind that is not registered for its type.",
    explanation: "\
A kind belongs to one type, and its name is case-sensitive. Without it Umbraco uses the manifest as it is. That is an error
if the manifest then has nothing to render, and a warning if it has. The few unregistered kinds that core itself asks for,
such as `menuStructure`, are not reported.",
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
    let judge = |extension: Extension<'_>| {
        let (alias, type_name, kind) = (extension.alias(), extension.type_name(), extension.kind()?);
        let lack = lack(site, extension);
        if lack.is_none() && (customary.contains(&(type_name, Some(kind))) || !is_umbracos(type_name)) {
            return None;
        }
        let effect = lack
            .map_or("gets nothing from its kind".to_owned(), |(lacks, effect)| format!("lacks {lacks}, and {effect}"));
        let what = format!("`{alias}` {effect}: no kind `{kind}` is registered for the type {type_name}");
        let kinds = || site.kinds_of(type_name).filter_map(|kind| kind.text("matchKind"));
        let remedy =
            site.speller.suggest(kind, kinds()).unwrap_or_else(|| match kinds().take(MOST_NAMED + 1).count() {
                0 => "remove `kind`, as that type has none".to_owned(),
                1..=MOST_NAMED => format!("use {}", quoted(kinds(), "or")),
                _ => format!("use a kind that is, such as {}", quoted(kinds().take(MOST_NAMED), "or")),
            });
        Some(site.given_no_more(Problem::new(extension, "/kind", what).remedy(remedy).warning_unless(lack.is_some())))
    };
    kindless().filter(|extension| site.blames(extension.origin())).filter_map(judge).collect()
}
