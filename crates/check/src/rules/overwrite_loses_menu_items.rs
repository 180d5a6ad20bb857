use std::collections::HashMap;

use indexmap::IndexSet;
use navigator::nearest::quoted;
use registry::{Extension, Relation, Severity, js};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "overwrite-loses-menu-items",
    level: Severity::Warning,
    summary: "A workspace action at the end of a chain of overwrites lacks the split-button items of the first.",
    explanation: "\
A workspace action shows the menu items of its own alias and of those in its `overwrites`, one level deep. If the action
that it overwrites overwrites another, both are hidden, and the other's items with them.",
    example: "\
 { type: 'workspaceAction', kind: 'default', alias: 'Acme.WorkspaceAction.Check', api: () => import('./check.js'),
   overwrites: 'Umb.WorkspaceAction.Document.SaveAndPublish',
   conditions: [{ alias: 'Umb.Condition.WorkspaceAlias', match: 'Umb.Workspace.Document' }] },
 { type: 'workspaceAction', kind: 'default', alias: 'Acme.WorkspaceAction.Sign', api: () => import('./sign.js'),
-  overwrites: 'Acme.WorkspaceAction.Check',
+  overwrites: ['Acme.WorkspaceAction.Check', 'Umb.WorkspaceAction.Document.SaveAndPublish'],
   conditions: [{ alias: 'Umb.Condition.WorkspaceAlias', match: 'Umb.Workspace.Document' }] }",
    find,
};

const ACTION: &str = "workspaceAction";
/// Keeps the search linear, however long a chain is.
const MOST_HIDDEN: usize = 32;
const MOST_NAMED: usize = 8;

fn find(site: &Site<'_>) -> Vec<Problem> {
    let mut items: HashMap<&str, Vec<Extension<'_>>> = HashMap::new();
    for item in site.graph.of_type("workspaceActionMenuItem") {
        js::strings(item.field("forWorkspaceActions")).for_each(|action| items.entry(action).or_default().push(item));
    }
    let judge = |action: Extension<'_>| {
        let is_kept = |alias: &str| alias == action.alias() || action.overwrites().any(|other| other == alias);
        let is_lost = |item: &&Extension<'_>| !js::strings(item.field("forWorkspaceActions")).any(is_kept);
        let lost_of = |hidden: &str| items.get(hidden).into_iter().flatten().take(MOST_NAMED).filter(is_lost);
        let owners: Vec<&str> = hidden_by(site, action).into_iter().filter(|x| lost_of(x).next().is_some()).collect();
        if owners.is_empty() || action.is_unread("/overwrites") || is_always_hidden(site, action) {
            return None;
        }
        let lost: IndexSet<&str> = owners.iter().flat_map(|owner| lost_of(owner)).map(|item| item.alias()).collect();
        let what = format!(
            "`{}` shows in place of {}, but without the split-button items {}: menu items follow `overwrites` one level only",
            action.alias(),
            quoted(&owners, "and"),
            quoted(lost, "and"),
        );
        let remedy = format!("list {} in its `overwrites` too", quoted(&owners, "and"));
        Some(Problem::new(action, "/overwrites", what).remedy(remedy))
    };
    site.own_of_type(ACTION).filter_map(judge).collect()
}

/// The actions that a chain of overwrites leads to from `action`.
fn hidden_by<'a>(site: &Site<'a>, action: Extension<'a>) -> IndexSet<&'a str> {
    let mut hidden: IndexSet<&str> = action.overwrites().collect();
    for index in 0..MOST_HIDDEN {
        let Some(alias) = hidden.get_index(index) else { break };
        let next =
            site.graph.get_of_type(ACTION, alias).filter(|next| !site.limits(action).excludes(&site.limits(*next)));
        hidden.extend(next.into_iter().flat_map(Extension::overwrites));
    }
    hidden
}

fn is_always_hidden<'a>(site: &Site<'a>, action: Extension<'a>) -> bool {
    site.graph
        .sources(action, Relation::Overwrites, ACTION)
        .into_iter()
        .any(|other| site.is_permitted_with(other, action))
}
