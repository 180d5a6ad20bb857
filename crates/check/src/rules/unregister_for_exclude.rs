use std::collections::HashSet;

use registry::{Change, DropCause, Edit, Origin, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unregister-for-exclude",
    level: Severity::Warning,
    summary: "A package removes another's extension with `unregister`, which works only if that has loaded already.",
    explanation: "\
Core and packages load at the same time. `unregister` does nothing about an extension that registers a moment later, and
`exclude` blocks it whenever it comes. To unregister your own extension, or one that you register again under the same alias,
is not reported.",
    example: "\
 export const onInit = (host, registry) => {
-  registry.unregister('Umb.Dashboard.UmbracoNews');
+  registry.exclude('Umb.Dashboard.UmbracoNews');
 };",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let registry = site.graph.registry();
    let position = |origin: &Origin| (origin.file.clone(), origin.line, origin.column);
    // When a bundle is removed, Umbraco itself unregisters what the bundle brought.
    let bundles = registry.dropped().iter().filter(|dropped| dropped.manifest.type_name() == "bundle");
    let unloadings: HashSet<_> = bundles.map(|dropped| position(&dropped.by)).collect();

    let judge = |edit: &Edit| {
        let (alias, origin) = (edit.alias.as_str(), &edit.origin);
        let is_others = |owner: &Origin| owner.package != origin.package;
        let removed = site.dropped(alias).find(|x| x.cause == DropCause::Unregistered && x.by == *origin);
        let registered = registry.manifest(alias);
        let target = removed.map(|dropped| &dropped.manifest).or(registered).filter(|x| is_others(x.origin()))?;
        let is_replaced = registered.is_some_and(|manifest| !is_others(manifest.origin()));
        let is_unloading = target.type_name() != "bundle" && unloadings.contains(&position(origin));
        (!is_replaced && !is_unloading && target.type_name() != "kind").then(|| {
            let what = format!(
                "`unregister` removes `{alias}` only if {} has registered it by then, so it can still show",
                target.origin().package
            );
            Problem::at(origin, alias, what).remedy("call `exclude`, which also blocks a later registration")
        })
    };
    let excluded: HashSet<&str> =
        registry.edits().iter().filter(|x| x.change == Change::Exclude).map(|x| x.alias.as_str()).collect();
    let calls = registry.edits().iter().filter(|edit| edit.change == Change::Unregister && site.blames(&edit.origin));
    calls.filter(|edit| !excluded.contains(edit.alias.as_str())).filter_map(judge).collect()
}
