use std::collections::{HashMap, HashSet};

use navigator::nearest::quoted;
use registry::{Change, Edit, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "shared-conditions",
    level: Severity::Warning,
    summary: "An appended condition also lands on other extensions, which share their target's `conditions` array.",
    explanation: "\
`appendCondition` pushes onto the array that the manifest holds. If several manifests were written with one and the same
array, they all get the condition.",
    example: "\
 const inContent = [{ alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Content' }];
 const dashboard = (label) => ({
   type: 'dashboard', alias: `Acme.Dashboard.${label}`, elementName: 'acme-list', meta: { label },
-  conditions: inContent,
+  conditions: [...inContent],
 });
 export const onInit = (host, registry) => {
   registry.registerMany([dashboard('Orders'), dashboard('Refunds')]);
   registry.appendCondition('Acme.Dashboard.Refunds', { alias: 'Umb.Condition.CurrentUser.IsAdmin' });
 };",
    find,
};

const MOST_NAMED: usize = 5;

fn find(site: &Site<'_>) -> Vec<Problem> {
    let registry = site.graph.registry();
    let mut sharers: HashMap<&str, Vec<&str>> = HashMap::new();
    for manifest in registry.manifests() {
        let array = manifest.provenance.shared_conditions.as_deref();
        array.into_iter().for_each(|array| sharers.entry(array).or_default().push(manifest.alias()));
    }
    let appends = || {
        registry.edits().iter().filter(|x| matches!(x.change, Change::AppendCondition { .. }) && site.blames(&x.origin))
    };
    let targets: HashSet<&str> = appends().map(|edit| edit.alias.as_str()).collect();
    sharers.values_mut().for_each(|aliases| aliases.retain(|alias| !targets.contains(alias)));

    let judge = |Edit { alias, origin, .. }: &Edit| {
        let manifest = registry.manifest(alias)?;
        let others =
            sharers.get(manifest.provenance.shared_conditions.as_deref()?).filter(|others| !others.is_empty())?;
        let others = quoted(others.iter().take(MOST_NAMED), "and");
        let what =
            format!("the condition appended to `{alias}` also hides {others}: they share one `conditions` array");
        let shared = manifest.origin_of("/conditions");
        Some(
            Problem::at(origin, alias, what)
                .beside(shared, "this array is shared")
                .remedy("give it a copy of the array"),
        )
    };
    appends().filter_map(judge).collect()
}
