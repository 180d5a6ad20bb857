use std::collections::HashSet;

use navigator::inspect::has_own_element;
use registry::{Extension, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "missing-workspace",
    level: Severity::Warning,
    summary: "A menu item links to an entity type that has no workspace.",
    explanation: "\
A menu item with no kind and no element links to `workspace/{meta.entityType}`. Without a workspace for that entity type,
a click shows a spinner for ever.",
    example: "\
 { type: 'menuItem', alias: 'Acme.MenuItem.Stock',
   meta: { label: 'Stock', entityType: 'acme-stock', menus: ['Umb.Menu.AdvancedSettings'] } },
+{ type: 'workspace', kind: 'default', alias: 'Acme.Workspace.Stock', meta: { entityType: 'acme-stock' } },",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let workspaces = || site.graph.of_type("workspace");
    // Any of these may be the one that was meant.
    if !site.has_core || workspaces().any(|workspace| workspace.is_unread("/meta/entityType")) {
        return Vec::new();
    }
    let entity_types: HashSet<&str> = workspaces().filter_map(|x| x.meta_text("entityType")).collect();
    let judge = |item: Extension<'_>| {
        let is_plain = item.kind().is_none() && !has_own_element(item) && !item.has_unread();
        let entity_type =
            item.meta_text("entityType").filter(|name| is_plain && !name.is_empty() && !entity_types.contains(name))?;
        let what = format!(
            "a click on `{}` shows a spinner for ever: no workspace has the entity type `{entity_type}`",
            item.alias()
        );
        let remedy = site.speller.suggest(entity_type, entity_types.iter().copied());
        let remedy = remedy.unwrap_or_else(|| "register a workspace with that `meta.entityType`".to_owned());
        Some(site.given_no_more(Problem::new(item, "/meta/entityType", what).remedy(remedy)))
    };
    site.own_of_type("menuItem").filter_map(judge).collect()
}
