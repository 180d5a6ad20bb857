use std::collections::HashMap;

use navigator::inspect::pathname_of;
use registry::{Extension, Severity};

use crate::clash::{MOST_RIVALS, both, outcome, overwrite_each_other};
use crate::limits::{SECTION, WORKSPACE, WORKSPACE_TYPE};
use crate::site::{Entry, Site};
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "pathname-clash",
    level: Severity::Error,
    summary: "Two sections, dashboards or views have one address, so one of them cannot be opened.",
    explanation: "\
Both tabs show, and both open the heavier one. A route also takes every address below it, so `orders` hides a lighter
`orders/open`. A dashboard or section view without a `pathname` gets one from its label. Extensions that never show in the
same section or workspace may share a pathname.",
    example: "\
 { type: 'workspaceView', alias: 'Acme.WorkspaceView.Info', elementName: 'acme-info',
-  meta: { label: 'Shop info', pathname: 'info' },
+  meta: { label: 'Shop info', pathname: 'shop-info' },
   conditions: [{ alias: 'Umb.Condition.WorkspaceAlias', match: 'Umb.Workspace.Document' }] }",
    find,
};

const ROUTED: [(&str, &str); 4] =
    [("section", "section"), ("dashboard", "dashboard"), ("sectionView", "view"), ("workspaceView", "view")];

/// The workspaces in which a condition about content types, properties or a content collection can pass.
const CONTENT_WORKSPACES: [&str; 5] = ["document", "document-blueprint", "element", "media", "member"];

/// Which claimants of a pathname to look at.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Among {
    All,
    Unconfined,
    In(String),
}

fn find(site: &Site<'_>) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (type_name, prefix) in ROUTED {
        let mut claimants: HashMap<(String, Among), Vec<Extension<'_>>> = HashMap::new();
        for loser in site.graph.of_type(type_name) {
            let Some(pathname) = pathname_of(loser) else { continue };
            let pathname = pathname.trim_end_matches('/');
            let places = places_of(site, loser);
            let (sought, claimed) =
                if places.is_empty() { (Among::All, Some(Among::Unconfined)) } else { (Among::Unconfined, None) };
            let among = || places.iter().cloned().map(Among::In);

            let routes = pathname.match_indices('/').map(|(end, _)| &pathname[..end]).chain([pathname]);
            let keys = routes.flat_map(|route| among().chain([sought.clone()]).map(|among| (route.to_owned(), among)));
            let mut heavier = keys.flat_map(|key| claimants.get(&key).into_iter().flatten().take(MOST_RIVALS));
            let winner = heavier.find(|winner| compete(site, **winner, loser)).copied();
            problems.extend(winner.and_then(|winner| {
                let (claim, outcome) = (both(winner, loser), outcome(winner, loser));
                let what =
                    format!("{claim} both answer to `{prefix}/{pathname}`, so only one can be opened: {outcome}");
                Some(site.clash(winner, loser, "/meta/pathname", what)?.remedy("give it a `meta.pathname` of its own"))
            }));
            for among in among().chain(claimed).chain([Among::All]) {
                claimants.entry((pathname.to_owned(), among)).or_default().push(loser);
            }
        }
    }
    problems
}

/// The sections, or the workspaces by their entity types, that it is confined to.
fn places_of<'a>(site: &Site<'a>, extension: Extension<'a>) -> Vec<String> {
    let limits = site.limits(extension);
    let allowed = |fact| limits.allowed(fact).into_iter().flatten().cloned();
    if extension.type_name() != "workspaceView" {
        return allowed(SECTION).collect();
    }
    let entity_type = |alias: String| {
        let workspace = site.graph.get_of_type("workspace", &alias);
        workspace.and_then(|workspace| workspace.meta_text("entityType")).map_or(alias, str::to_lowercase)
    };
    if limits.allowed(WORKSPACE).is_some() {
        allowed(WORKSPACE).map(entity_type).collect()
    } else if limits.allowed(WORKSPACE_TYPE).is_none() && site.entries(extension).any(asks_about_content) {
        CONTENT_WORKSPACES.map(str::to_owned).into()
    } else {
        allowed(WORKSPACE_TYPE).collect()
    }
}

fn asks_about_content(entry: Entry<'_>) -> bool {
    let is_about_content = |fact: &str| ["workspace.has", "workspace.contentType"].iter().any(|x| fact.starts_with(x));
    entry.demands.facts.iter().any(|demand| is_about_content(demand.fact))
}

fn compete<'a>(site: &Site<'a>, winner: Extension<'a>, loser: Extension<'a>) -> bool {
    // A condition in code is most likely what confines an extension that nothing else does.
    let may_be_elsewhere =
        |x: Extension<'a>| x.type_name() != "section" && site.has_opaque_condition(x) && places_of(site, x).is_empty();
    !overwrite_each_other(winner, loser)
        && site.coincide(winner, loser)
        && !may_be_elsewhere(winner)
        && !may_be_elsewhere(loser)
}
