use navigator::Expected;
use navigator::inspect::Demand;
use registry::{Extension, Relation, Severity, js};

use crate::names::dotted;
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "shows-everywhere",
    level: Severity::Warning,
    summary: "Nothing confines an extension to a section, workspace or collection, so it shows in all of them.",
    explanation: "\
Only conditions place dashboards, section views, sidebar apps, and the views and actions of workspaces and collections.
`meta.sections` is not read, nor is a bulk action's `forEntityTypes`, and `Umb.Condition.SectionUserPermission` asks what the
user may open and not what is open. An extension with a condition of its package's own is not reported.",
    example: "\
 { type: 'dashboard', alias: 'Acme.Dashboard.Stock', elementName: 'acme-stock',
-  meta: { label: 'Stock', sections: ['Umb.Section.Content'] } }
+  meta: { label: 'Stock' },
+  conditions: [{ alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Content' }] }",
    find,
};

struct Container {
    name: &'static str,
    condition: &'static str,
    /// The beginnings of the facts that tell one from another.
    facts: &'static [&'static str],
    /// Keys that look as if they confined it.
    decoys: &'static [&'static str],
}

const SECTION: Container = Container {
    name: "section",
    condition: "SectionAlias",
    facts: &["section"],
    decoys: &["sections", "section", "sectionAlias"],
};
const WORKSPACE: Container = Container {
    name: "workspace",
    condition: "WorkspaceAlias",
    facts: &[
        "section",
        "workspace.alias",
        "workspace.entityType",
        "workspace.contentType",
        "workspace.has",
        "entity",
        "block",
    ],
    decoys: &["workspaces", "workspace", "workspaceAlias", "forEntityTypes", "entityType"],
};
const COLLECTION: Container = Container {
    name: "collection",
    condition: "CollectionAlias",
    facts: &["section", "collection.alias", "workspace", "entity.entityType", "entity.unique", "entity.contentType"],
    decoys: &["forEntityTypes", "entityType", "collections", "collectionAlias"],
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    site.own().filter_map(|extension| judge(site, extension)).collect()
}

fn judge<'a>(site: &Site<'a>, extension: Extension<'a>) -> Option<Problem> {
    let container = match extension.type_name() {
        "dashboard" | "sectionView" | "sectionSidebarApp" => SECTION,
        "workspaceView" | "workspaceAction" => WORKSPACE,
        "collectionView" | "collectionAction" | "entityBulkAction" => COLLECTION,
        _ => return None,
    };
    // A permission condition needs an entity, but takes any.
    let places = |demand: &Demand| {
        demand.expected != Expected::Provided
            && demand.needs_context()
            && container.facts.iter().any(|x| demand.fact.starts_with(x))
    };
    let is_hidden_or_placed =
        site.entries(extension).any(|x| x.demands.flaw.is_some() || x.demands.facts.iter().any(places));
    let is_malformed = extension.field("conditions").is_some_and(|list| !list.is_array() && !list.is_null());
    if is_hidden_or_placed || is_malformed || site.has_opaque_condition(extension) || site.lacks_its_kind(extension) {
        return None;
    }

    let Container { name, condition, decoys, .. } = container;
    let pointers = decoys.iter().flat_map(|key| [format!("/meta/{key}"), format!("/{key}")]);
    let decoy = pointers.into_iter().find_map(|pointer| Some((extension.manifest().pointer(&pointer)?, pointer)));
    let named =
        js::strings(decoy.as_ref().map(|(value, _)| *value)).filter_map(|alias| site.graph.get_of_type(name, alias));
    let meant = named
        .chain(site.graph.targets(extension, Relation::Uses, "section").into_iter().filter(|_| name == "section"))
        .next();
    let unread = decoy.as_ref().map(|(_, pointer)| format!(", and `{}` is not read", dotted(pointer)));
    let what = format!(
        "`{}` shows in every {name}: it has no {name} condition{}",
        extension.alias(),
        unread.unwrap_or_default()
    );
    let wanted = meant.map(|meant| format!(" with `match` `{}`", meant.alias())).unwrap_or_default();
    let problem = Problem::new(extension, decoy.as_ref().map_or("/conditions", |(_, pointer)| pointer), what);
    Some(problem.remedy(format!("add the condition `Umb.Condition.{condition}`{wanted}")))
}
