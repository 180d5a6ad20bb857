use registry::Severity;

use crate::names::a;
use crate::site::{Entry, Site};
use crate::types::never_shows;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unknown-condition",
    level: Severity::Error,
    summary: "An extension has a condition that nothing registers, so it never shows.",
    explanation: "\
Umbraco holds an extension back until each of its conditions is registered, and logs nothing while it waits. Some of core's
conditions exist only in 18, and `Umb.Condition.Workspace.DocumentIsTrashed` and its opposite are registered in neither.",
    example: "\
 { type: 'workspaceView', alias: 'Acme.WorkspaceView.Notes', elementName: 'acme-notes',
   meta: { label: 'Notes', pathname: 'notes' },
-  conditions: [{ alias: 'Acme.Condition.OnlyArticles', match: 'article' }] }
+  conditions: [{ alias: 'Umb.Condition.WorkspaceContentTypeAlias', match: 'article' }] }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    site.own_entries().filter_map(|entry| judge(site, entry)).collect()
}

fn judge(site: &Site<'_>, entry: Entry<'_>) -> Option<Problem> {
    let (condition, extension) = (entry.demands.alias.as_str(), entry.extension);
    if condition.is_empty() || site.graph.get_of_type("condition", condition).is_some() {
        return None;
    }
    let other = site.graph.get(condition).map(|other| format!(" (that alias is {}'s)", a(other.type_name())));
    let what = format!(
        "`{}` {}, and nothing is logged: no loaded package registers the condition `{condition}`{}",
        extension.alias(),
        never_shows(extension.type_name()),
        other.unwrap_or_default(),
    );
    let nearest = site.suggest_alias("condition", condition).map(|nearest| format!(", or {nearest}"));
    let remedy = format!("register it{}", nearest.unwrap_or_else(|| ", or use one of core's conditions".to_owned()));
    site.given_no(condition, entry.problem(what).remedy(remedy))
}
