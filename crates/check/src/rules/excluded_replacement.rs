use registry::{DropCause, Dropped, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "excluded-replacement",
    level: Severity::Error,
    summary: "A package excludes an alias and registers its replacement under the same one, so neither shows.",
    explanation: "`exclude` removes an extension and blocks its alias for good, whoever registers it afterwards.",
    example: "\
 export const onInit = (host, registry) => {
   registry.exclude('Umb.HeaderApp.Search');
-  registry.register({ type: 'headerApp', alias: 'Umb.HeaderApp.Search', elementName: 'acme-search' });
+  registry.register({ type: 'headerApp', alias: 'Acme.HeaderApp.Search', elementName: 'acme-search' });
 };",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let judge = |Dropped { manifest, cause, by }: &Dropped| {
        let (alias, package) = (manifest.alias(), &manifest.origin().package);
        let is_replacement = || site.dropped(alias).any(|other| other.manifest.origin().package != *package);
        (*cause == DropCause::Excluded && site.blames(by) && by.package == *package && is_replacement()).then(|| {
            let what =
                format!("`{alias}` never shows: its package excludes that alias, which blocks this replacement too");
            let problem = Problem::at(manifest.origin_of("/alias"), alias, what);
            problem.beside(by, "excluded here").remedy("give the replacement an alias of its own")
        })
    };
    site.graph.registry().dropped().iter().filter_map(judge).collect()
}
