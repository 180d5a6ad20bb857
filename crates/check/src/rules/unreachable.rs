use std::collections::HashSet;

use navigator::inspect::{filtered_field, has_own_element};
use navigator::nearest::quoted;
use registry::{Extension, Severity, js};

use crate::limits::SECTION;
use crate::names::dotted;
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unreachable",
    level: Severity::Error,
    summary: "Nothing leads to an extension: its list is empty, or what holds it is not shown.",
    explanation: "\
An empty `forEntityTypes` or `meta.menus` means none, not all. A menu item needs a sidebar app that draws its menu, in a
section that the item's own conditions allow. A create option needs a Create action on the parent's entity type.

Code can draw a menu or list create options too, so those two are warnings. A menu is a note if its package has a sidebar
app or header app with an element of its own.",
    example: "\
 { type: 'menu', alias: 'Acme.Menu' },
 { type: 'menuItem', kind: 'link', alias: 'Acme.MenuItem.Docs', meta: { label: 'Docs', href: '/docs', menus: ['Acme.Menu'] } },
+{ type: 'sectionSidebarApp', kind: 'menu', alias: 'Acme.Sidebar', meta: { label: 'Acme', menu: 'Acme.Menu' },
+  conditions: [{ alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Settings' }] },",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let unlisted = site.own().filter_map(in_no_list);
    let elsewhere = site.own_of_type("menuItem").filter_map(|item| in_other_section(site, item));
    unlisted.chain(elsewhere).chain(in_undrawn_menus(site)).chain(without_create_action(site)).collect()
}

fn in_no_list(extension: Extension<'_>) -> Option<Problem> {
    let field = match extension.type_name() {
        "workspaceActionMenuItem" => "/forWorkspaceActions",
        "entityUserPermission" => return None,
        type_name => filtered_field(type_name)?,
    };
    extension.manifest().pointer(field)?.as_array().filter(|list| list.is_empty() && !extension.is_unread(field))?;
    let what = format!("`{}` never shows: its `{}` is empty, which means none", extension.alias(), dotted(field));
    Some(Problem::new(extension, field, what).remedy("list where it belongs"))
}

fn menus_of(item: Extension<'_>) -> Vec<&str> {
    if item.is_unread("/meta/menus") { Vec::new() } else { js::strings(item.meta("menus")).collect() }
}

fn in_other_section<'a>(site: &Site<'a>, item: Extension<'a>) -> Option<Problem> {
    let (limits, menus) = (site.limits(item), menus_of(item));
    let wanted = limits.allowed(SECTION).filter(|sections| sections.iter().any(|x| site.graph.get(x).is_some()))?;
    let shown = menus.iter().map(|menu| site.menus.sidebar_of(menu)?.sections.as_ref()).collect::<Option<Vec<_>>>()?;
    if shown.is_empty() || shown.iter().any(|sections| !sections.is_disjoint(wanted)) {
        return None;
    }
    let what = format!(
        "`{}` never shows: its condition asks for {}, where no sidebar draws {}",
        item.alias(),
        quoted(wanted, "or"),
        quoted(menus, "or"),
    );
    Some(site.given_no_more(
        Problem::new(item, "/conditions", what).remedy("drop the condition, or name a menu of that section"),
    ))
}

fn in_undrawn_menus(site: &Site<'_>) -> Vec<Problem> {
    // Whatever names a menu, as a toolbar button or a package's own kind can, is taken to draw it.
    let holders = site.graph.extensions().filter(|extension| extension.type_name() != "menuItem");
    let named: HashSet<&str> = holders
        .flat_map(|x| x.meta_entries().map(|(_, value)| value).chain(x.field("menu")))
        .filter_map(|x| x.as_str())
        .collect();
    let apps =
        ["sectionSidebarApp", "headerApp", "section"].into_iter().flat_map(|type_name| site.own_of_type(type_name));
    let with_code: HashSet<&str> =
        apps.filter(|app| has_own_element(*app) || app.has_unread()).map(|app| &*app.origin().package).collect();
    let is_undrawn = |alias: &&str| {
        !named.contains(alias) && site.graph.get_of_type("menu", alias).is_some_and(|x| !x.origin().is_core())
    };

    let judge = |item: Extension<'_>| {
        let menus = Some(menus_of(item)).filter(|menus| !menus.is_empty() && menus.iter().all(is_undrawn))?;
        let what = format!("`{}` never shows: no sidebar app draws the menu {}", item.alias(), quoted(&menus, "or"));
        let problem = Problem::new(item, "/meta/menus", what).at_most(Severity::Warning);
        let problem = problem.remedy("add a sectionSidebarApp of the kind `menu` with that `meta.menu`");
        let has_code = with_code.contains(&*site.graph.get(menus[0])?.origin().package);
        Some(if has_code { problem.unsure("an element of its package does") } else { site.given_no_more(problem) })
    };
    site.own_of_type("menuItem").filter_map(judge).collect()
}

fn without_create_action(site: &Site<'_>) -> Vec<Problem> {
    // Core's documents and media have a Create action that lists their allowed types, and no options.
    let may_list_options = |action: &Extension<'_>| action.kind() == Some("create") || site.lacks_its_kind(*action);
    let creators = site.graph.of_type("entityAction").filter(may_list_options);
    let creatable: HashSet<&str> = creators.flat_map(|action| js::strings(action.field("forEntityTypes"))).collect();
    let has_button = ["collectionAction", "treeAction"]
        .into_iter()
        .flat_map(|x| site.own_of_type(x))
        .any(|x| x.kind() == Some("create"));
    let judge = |option: Extension<'_>| {
        let parents: Vec<&str> = js::strings(option.field("forEntityTypes")).collect();
        let is_stranded =
            !parents.is_empty() && !option.has_unread() && !parents.iter().any(|parent| creatable.contains(parent));
        is_stranded.then(|| {
            let what = format!(
                "`{}` never shows: {} has no action of the kind `create` to list it",
                option.alias(),
                quoted(parents, "or")
            );
            let problem = Problem::new(option, "/forEntityTypes", what).at_most(Severity::Warning);
            site.given_no_more(
                problem.remedy("name the parent's entity type, and give that an entityAction of the kind `create`"),
            )
        })
    };
    site.own_of_type("entityCreateOptionAction").filter(|_| site.has_core && !has_button).filter_map(judge).collect()
}
