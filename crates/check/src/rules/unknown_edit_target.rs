use registry::{Change, Edit, Manifest, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unknown-edit-target",
    level: Severity::Warning,
    summary: "`exclude`, `unregister` or `appendCondition` names an alias that nothing has.",
    explanation: "\
These calls accept any alias in silence, so the extension that was meant stays as it is. `exclude` and `appendCondition` do
not apply to kinds. A call that names an optional package's extension is right as it is: ignore that alias in the settings.",
    example: "\
 export const onInit = (host, registry) => {
-  registry.exclude('Umb.Dashboard.News');
+  registry.exclude('Umb.Dashboard.UmbracoNews');
 };",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let registry = site.graph.registry();
    let judge = |Edit { alias, change, origin }: &Edit| {
        if !site.blames(origin) || registry.manifest(alias).is_some() || site.dropped(alias).next().is_some() {
            return None;
        }
        let call = match change {
            Change::Exclude => "exclude",
            Change::Unregister => "unregister",
            Change::AppendCondition { .. } => "appendCondition",
        };
        let problem = |why: &str| Problem::at(origin, alias, format!("`{call}` has no effect on `{alias}`: {why}"));
        if registry.kinds().iter().any(|kind| kind.alias() == alias) {
            let remedy = "name the extensions that have that kind";
            return (*change != Change::Unregister).then(|| problem("it is a kind").remedy(remedy));
        }
        let remedy = site.speller.suggest(alias, registry.manifests().map(Manifest::alias));
        let remedy = remedy.unwrap_or_else(|| "remove the call, or load the package that has the alias".to_owned());
        site.given_no(alias, problem("no extension has that alias").remedy(remedy))
    };
    registry.edits().iter().filter_map(judge).collect()
}
