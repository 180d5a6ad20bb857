use std::collections::HashMap;

use navigator::inspect::has_own_element;
use registry::{Extension, Severity, js};

use crate::clash::{MOST_RIVALS, both, outcome, overwrite_each_other};
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "entity-type-clash",
    level: Severity::Warning,
    summary: "Two workspaces, or two tree items, claim one entity type, and only one of them renders.",
    explanation: "\
Umbraco picks a workspace by its entity type alone, in any section, and takes the heaviest. It picks tree items and
entity references in the same way.

A replacement that is plainly meant is not reported: one that names the other in `overwrites`, a heavier workspace with
a condition of its own, or a heavier tree item with code of its own.",
    example: "\
 { type: 'workspace', kind: 'default', alias: 'Acme.Workspace.Hooks', weight: 100,
-  meta: { entityType: 'webhook-root', headline: 'Hooks' } }
+  meta: { entityType: 'acme-hook-root', headline: 'Hooks' } }",
    find,
};

const PICKED_BY_ENTITY_TYPE: [&str; 6] =
    ["workspace", "treeItem", "treeItemCard", "entityItemRef", "entityCollectionItemCard", "collectionMenuItem"];

fn find(site: &Site<'_>) -> Vec<Problem> {
    let mut problems = Vec::new();
    for type_name in PICKED_BY_ENTITY_TYPE {
        let pointer = if type_name == "workspace" { "/meta/entityType" } else { "/forEntityTypes" };
        let mut claimants: HashMap<&str, Vec<Extension<'_>>> = HashMap::new();
        for loser in site.graph.of_type(type_name) {
            for entity_type in js::strings(loser.manifest().pointer(pointer)) {
                let heavier = claimants.entry(entity_type).or_default();
                let winner = heavier.iter().take(MOST_RIVALS).find(|winner| hides(site, **winner, loser));
                problems.extend(winner.and_then(|winner| report(site, *winner, loser, entity_type, pointer)));
                heavier.push(loser);
            }
        }
    }
    problems
}

fn hides<'a>(site: &Site<'a>, winner: Extension<'a>, loser: Extension<'a>) -> bool {
    let is_heavier = winner.weight() > loser.weight();
    if winner.alias() == loser.alias() || overwrite_each_other(winner, loser) || !site.coincide(winner, loser) {
        return false;
    }
    if winner.type_name() == "workspace" {
        return !is_heavier || site.is_permitted_with(winner, loser);
    }
    let has_code = has_own_element(winner) || winner.manifest().fields().contains_key("api");
    !(is_heavier && has_code && winner.origin().package != loser.origin().package && site.blames(winner.origin()))
}

fn report<'a>(
    site: &Site<'a>,
    winner: Extension<'a>,
    loser: Extension<'a>,
    entity_type: &str,
    pointer: &str,
) -> Option<Problem> {
    let (type_name, claim) =
        (winner.type_name(), format!("{} both claim the entity type `{entity_type}`", both(winner, loser)));
    let place = match type_name {
        "workspace" => format!(" at `section/<any>/workspace/{entity_type}`, as the section plays no part"),
        _ => String::new(),
    };
    let what = format!("{claim}, and only one {type_name} renders{place}: {}", outcome(winner, loser));
    let remedy = match type_name {
        "workspace" => "use an entity type of your own, or say `overwrites` if it is to replace the other",
        _ => "use an entity type of your own, or a higher weight if it is to replace the other",
    };
    Some(site.clash(winner, loser, pointer, what)?.remedy(remedy))
}
