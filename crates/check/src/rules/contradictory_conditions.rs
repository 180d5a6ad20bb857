use registry::{Extension, Severity};

use crate::limits::Limits;
use crate::site::Site;
use crate::types::never_shows;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "contradictory-conditions",
    level: Severity::Error,
    summary: "An extension has conditions that cannot all pass at once.",
    explanation: "\
Every condition must pass. Two that name different sections, workspaces, collections or entity types never do, nor do
a condition and its opposite. That holds for appended conditions too.",
    example: "\
 { type: 'dashboard', alias: 'Acme.Dashboard.Stock', elementName: 'acme-stock', meta: { label: 'Stock' }, conditions: [
-  { alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Content' },
-  { alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Media' },
+  { alias: 'Umb.Condition.SectionAlias', oneOf: ['Umb.Section.Content', 'Umb.Section.Media'] },
 ] }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    site.graph.extensions().filter_map(|extension| judge(site, extension)).collect()
}

fn judge<'a>(site: &Site<'a>, extension: Extension<'a>) -> Option<Problem> {
    site.entries(extension).find(|entry| site.blames(entry.origin()))?;
    let mut limits = Limits::of_manifest(extension);
    let (last, fact) = site.entries(extension).find_map(|entry| {
        limits.add(site.graph, entry.demands);
        Some((entry, limits.conflicts().next()?))
    })?;
    let subject = |fact: &'static str| fact.split('.').next();
    let earlier = || site.entries(extension).take(last.index);
    let first = (earlier().find(|x| x.demands.facts.iter().any(|demand| demand.fact == fact)))
        .or_else(|| earlier().find(|x| x.demands.facts.iter().any(|demand| subject(demand.fact) == subject(fact))));
    let is_repeat = first.is_some_and(|first| first.demands.alias == last.demands.alias);
    let rivals = match first {
        _ if is_repeat => format!("its `{}` conditions", last.demands.alias),
        Some(first) => format!("`{}` and `{}`", first.demands.alias, last.demands.alias),
        None => format!("`forEntityTypes` and `{}`", last.demands.alias),
    };
    let what = format!(
        "`{}` {}: all conditions must pass, but {rivals} contradict each other about `{fact}`",
        extension.alias(),
        never_shows(extension.type_name()),
    );
    let reads_one_of =
        ["SectionAlias", "WorkspaceAlias", "Entity.Type", "Unique"].iter().any(|x| last.demands.alias.ends_with(x));
    let remedy = match (is_repeat, reads_one_of) {
        (true, true) => "write one condition with `oneOf`",
        (true, false) => "register one extension for each",
        (false, _) => "correct or drop one of them",
    };
    let problem = last.problem(what).remedy(remedy);
    Some(first.into_iter().fold(problem, |problem, first| problem.beside(first.origin(), "this must pass too")))
}
