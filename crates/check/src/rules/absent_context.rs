use navigator::inspect::{Demands, HELP_MENU, Surroundings};
use registry::{Extension, Severity, js};

use crate::names::a;
use crate::site::{Entry, Site};
use crate::types::never_shows;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "absent-context",
    level: Severity::Error,
    summary: "A condition needs a context that does not exist where the extension renders.",
    explanation: "\
A condition finds its context among the elements around the extension. If there is none it is never called back, and
stays false. The header, the user's profile, the search dialog and the list of sections lie outside every section.
Dashboards, section views and sidebars lie in a section, but outside every workspace, collection and tree.

A workspace's own extensions get a warning for a collection, a tree or a tree item: they have one only in a modal that
was opened from it.",
    example: "\
 { type: 'headerApp', alias: 'Acme.HeaderApp.Bell', elementName: 'acme-bell', conditions: [
-  { alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Media' },
+  { alias: 'Umb.Condition.SectionUserPermission', match: 'Umb.Section.Media' },
 ] }",
    find,
};

fn place_of(site: &Site<'_>, extension: Extension<'_>) -> Option<Surroundings> {
    match extension.type_name() {
        "menu" => in_menus(site, &[extension.alias()]),
        "menuItem" => in_menus(site, &js::strings(extension.meta("menus")).collect::<Vec<_>>()),
        type_name => Surroundings::of(type_name),
    }
}

fn in_menus(site: &Site<'_>, menus: &[&str]) -> Option<Surroundings> {
    if menus == [HELP_MENU] {
        return Some(Surroundings::Frame);
    }
    let sidebars: Vec<_> = menus.iter().map(|menu| site.menus.sidebar_of(menu)).collect::<Option<_>>()?;
    let has_entity = sidebars.iter().any(|sidebar| sidebar.has_entity);
    (!sidebars.is_empty()).then_some(if has_entity { Surroundings::EntitySidebar } else { Surroundings::Section })
}

/// The context that a fact comes from, in words.
fn context_of(fact: &str) -> Option<&'static str> {
    Some(match (fact.split('.').next()?, fact) {
        (_, "entity.hasChildren" | "entity.treeItemHasChildren") => "tree item",
        (_, "entity.isTrashed") => "recycle bin item",
        ("workspace" | "blockWorkspace", _) | (_, "entity.userWorkspace.unique") => "workspace",
        ("section", _) => "section",
        ("entity", _) => "entity",
        ("collection", _) => "collection",
        ("tree", _) => "tree",
        ("property" | "dataPicker", _) => "property",
        ("blockEntry", _) => "block",
        ("inModal", _) => "modal",
        _ => return None,
    })
}

/// The contexts without which a condition fails.
pub(crate) fn contexts_needed(demands: &Demands) -> impl Iterator<Item = &'static str> {
    demands.facts.iter().filter(|demand| demand.needs_context()).filter_map(|demand| context_of(demand.fact))
}

/// False where a modal can bring a context that the place lacks.
pub(crate) fn is_certain(place: Surroundings) -> bool {
    !matches!(place, Surroundings::AroundWorkspace | Surroundings::Workspace)
}

pub(crate) fn lacks(place: Surroundings, context: &str) -> bool {
    match place {
        Surroundings::Frame => true,
        Surroundings::FrameModal => context != "modal",
        Surroundings::Section => context != "section",
        Surroundings::EntitySidebar => !matches!(context, "section" | "entity"),
        Surroundings::AroundWorkspace => context == "workspace",
        Surroundings::Workspace => matches!(context, "collection" | "tree" | "tree item"),
    }
}

fn find(site: &Site<'_>) -> Vec<Problem> {
    site.own_entries().filter_map(|entry| judge(site, entry)).collect()
}

fn judge(site: &Site<'_>, entry: Entry<'_>) -> Option<Problem> {
    let (extension, condition) = (entry.extension, &entry.demands.alias);
    let (alias, type_name, place) = (extension.alias(), extension.type_name(), place_of(site, extension)?);
    let context = contexts_needed(entry.demands).find(|context| lacks(place, context))?;
    let is_certain = is_certain(place);
    let exception = if is_certain { String::new() } else { format!(", except in a modal opened from {}", a(context)) };
    let what = format!(
        "`{alias}` {}{exception}: `{condition}` needs the {context} context, and {} lies outside every {context}",
        never_shows(type_name),
        a(type_name),
    );
    let remedy = match (context, type_name) {
        ("section", "section") => "use `Umb.Condition.SectionUserPermission`",
        ("section", _) => {
            "drop the condition, or use `Umb.Condition.SectionUserPermission` or a condition of your own that reads \
             the active section"
        }
        (_, "dashboard" | "sectionView") => "drop the condition, or make it a workspaceView",
        _ => "drop the condition",
    };
    Some(entry.problem(what).remedy(remedy).warning_unless(is_certain))
}
