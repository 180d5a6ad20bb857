use indexmap::IndexMap;
use navigator::inspect::ignores_conditions;
use navigator::nearest::quoted;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use registry::{Extension, Severity};

use crate::site::Site;
use crate::types::is_used_by_alias;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "overwrite-cycle",
    level: Severity::Error,
    summary: "Extensions overwrite each other, or one overwrites itself, so none of them shows.",
    explanation: "\
An extension that is overwritten still overwrites, so a cycle removes all its members. It is a warning if their conditions
differ, as one can then show where another is not permitted.",
    example: "\
 { type: 'headerApp', alias: 'Acme.HeaderApp.New', elementName: 'acme-new', overwrites: 'Acme.HeaderApp.Old' },
-{ type: 'headerApp', alias: 'Acme.HeaderApp.Old', elementName: 'acme-old', overwrites: 'Acme.HeaderApp.New' }
+{ type: 'headerApp', alias: 'Acme.HeaderApp.Old', elementName: 'acme-old' }",
    find,
};

const MOST_NAMED: usize = 5;

fn find(site: &Site<'_>) -> Vec<Problem> {
    let heeds = |x: &Extension<'_>| !ignores_conditions(x.type_name()) && !is_used_by_alias(x.type_name());
    let overwriters = site.graph.extensions().filter(|x| x.overwrites().next().is_some()).filter(heeds);
    let overwriters: IndexMap<&str, Extension<'_>> = overwriters.map(|x| (x.alias(), x)).collect();
    let mut graph = DiGraph::<Extension<'_>, ()>::new();
    overwriters.values().for_each(|extension| _ = graph.add_node(*extension));
    for (from, extension) in overwriters.values().enumerate() {
        for (to, _, target) in extension.overwrites().filter_map(|alias| overwriters.get_full(alias)) {
            if target.type_name() == extension.type_name() && !site.limits(*extension).excludes(&site.limits(*target)) {
                graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
            }
        }
    }

    let mut problems = Vec::new();
    for mut cycle in kosaraju_scc(&graph).into_iter().filter(|x| x.len() > 1 || graph.contains_edge(x[0], x[0])) {
        cycle.sort_unstable();
        let members: Vec<Extension<'_>> = cycle.iter().map(|node| graph[*node]).collect();
        let is_certain =
            members.iter().all(|x| site.is_permitted_with(*x, members[0]) && site.is_permitted_with(members[0], *x));
        let own = members.iter().filter(|member| site.blames(member.origin()));
        problems.extend(own.map(|member| report(*member, &members, is_certain)));
    }
    problems
}

fn report(member: Extension<'_>, cycle: &[Extension<'_>], is_certain: bool) -> Problem {
    let others = cycle.iter().map(|other| other.alias()).filter(|other| *other != member.alias()).take(MOST_NAMED);
    let more = if cycle.len() > MOST_NAMED + 1 { ", among others," } else { "" };
    let why = match cycle {
        [_] => "it overwrites itself".to_owned(),
        _ => format!("it and {}{more} overwrite each other in a cycle, which removes them all", quoted(others, "and")),
    };
    let extent = if is_certain { "never shows" } else { "does not show where the others are permitted too" };
    let problem = Problem::new(member, "/overwrites", format!("`{}` {extent}: {why}", member.alias()));
    problem.remedy("remove `overwrites` from the one that is to be replaced").warning_unless(is_certain)
}
