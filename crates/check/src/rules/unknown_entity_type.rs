use std::collections::BTreeSet;

use registry::{Extension, Graph, Relation, Severity, Target};

use crate::names::{did_you_mean, intended};
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unknown-entity-type",
    level: Severity::Warning,
    summary: "An extension is for an entity type that no workspace, menu item or tree item has.",
    explanation: "\
Entity types are not registered, are case-sensitive, and have no wildcard. A near miss of a known one is a warning, as is
`content` for `document`. Any other is a note, since a collection's code can bring entity types that no manifest names.",
    example: "\
 { type: 'entityAction', kind: 'default', alias: 'Acme.EntityAction.Stamp', api: () => import('./stamp.js'),
-  forEntityTypes: ['Document'], meta: { label: 'Stamp' } }
+  forEntityTypes: ['document'], meta: { label: 'Stamp' } }",
    find,
};

const NAMES_FOR_DOCUMENT: [&str; 3] = ["content", "page", "node"];

fn entity_types<'a>(graph: &'a Graph, extension: Extension<'a>) -> impl Iterator<Item = (Relation, &'a str)> {
    graph.links(extension).filter_map(|link| match link.target {
        Target::EntityType(name) => Some((link.relation, name)),
        _ => None,
    })
}

/// The entity types that something has, as against those that a package's extension only asks for.
pub fn declared_entity_types(graph: &Graph) -> BTreeSet<&str> {
    let declared_by = |extension| {
        let is_source = Extension::origin(extension).is_core() || extension.type_name() == "treeItem";
        entity_types(graph, extension).filter(move |(relation, _)| is_source || *relation != Relation::AppliesTo)
    };
    let roots = graph.registry().hints.tree_roots.values().map(String::as_str);
    graph.extensions().flat_map(declared_by).map(|(_, name)| name).chain(roots).collect()
}

fn find(site: &Site<'_>) -> Vec<Problem> {
    let known = declared_entity_types(site.graph);
    let judge = |extension: Extension<'_>, name: &str| {
        let condition =
            site.entries(extension).find(|entry| entry.config().to_string().contains(&format!("\"{name}\"")));
        let ignores_case = condition.is_some_and(|entry| entry.demands.alias.ends_with("WorkspaceEntityType"));
        if known.contains(name) || (ignores_case && known.contains(name.to_lowercase().as_str())) {
            return None;
        }
        let what = format!("`{}` does not show for `{name}`: nothing has that entity type", extension.alias());
        let problem = condition
            .map_or_else(|| Problem::new(extension, "/forEntityTypes", what.clone()), |x| x.problem(what.clone()));
        if name.contains('*') {
            return Some(problem.remedy("list the entity types, as there is no wildcard"));
        }
        let meant = NAMES_FOR_DOCUMENT.contains(&name).then_some("document");
        Some(match meant.or_else(|| intended(name, site.speller.within_bound(known.iter().copied()))) {
            Some(meant) => site.given_no_more(problem.remedy(did_you_mean(meant))),
            None => problem.unsure("code or another package brings it"),
        })
    };
    // Umbraco does not read a bulk action's `forEntityTypes`, and a permission's only groups it in a form.
    let applied = site
        .own_standard()
        .filter(|x| site.has_core && x.type_name() != "entityBulkAction" && !x.type_name().ends_with("Permission"));
    applied
        .flat_map(|extension| entity_types(site.graph, extension).filter_map(move |(_, name)| judge(extension, name)))
        .collect()
}
