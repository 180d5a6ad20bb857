//! The section and tree where each entity type lives. No manifest says so, and a workspace opens in any section.

use std::collections::HashMap;

use registry::{Extension, Relation, Target, js};

use super::pathname_of;
use crate::Navigator;
use crate::homes::{Home, Homes};

impl Navigator {
    pub(crate) fn homes(&self) -> &Homes {
        self.homes.get_or_init(|| {
            let mut homes = Homes::default();
            for section in self.graph().of_type("section") {
                if let Some(pathname) = pathname_of(section) {
                    homes.sections_by_pathname.entry(pathname).or_insert_with(|| section.alias().to_owned());
                }
            }
            let menu_items = self.settle_sidebars(&mut homes);
            self.settle_tree_siblings(&mut homes);
            self.settle_workspaces(&mut homes, &menu_items);
            self.settle_path_patterns(&mut homes);
            homes
        })
    }

    /// The alias of the section where an entity type lives.
    pub fn home_section(&self, entity_type: &str) -> Option<&str> {
        self.homes().of(entity_type)?.section.as_deref()
    }

    /// The alias of the tree that lists an entity type.
    pub fn home_tree(&self, entity_type: &str) -> Option<&str> {
        self.homes().of(entity_type)?.tree.as_deref()
    }

    fn first_section_of(&self, extension: Extension<'_>) -> Option<String> {
        let sections = self.graph().targets(extension, Relation::ShownIn, "section");
        sections.first().map(|section| section.alias().to_owned())
    }

    /// Settles the types that sidebar apps, menu items and tree roots stand for, and gives each menu item's home.
    fn settle_sidebars(&self, homes: &mut Homes) -> HashMap<&str, Home> {
        let graph = self.graph();
        let any_section = graph.of_type("section").next().map(|section| section.alias().to_owned());
        let mut apps: Vec<_> = graph.of_type("sectionSidebarApp").map(|x| (self.first_section_of(x), x)).collect();
        // One that shows in every section says less about where things live.
        apps.sort_by_key(|(section, _)| section.is_none());
        let mut menu_items = HashMap::new();
        for (section, app) in apps {
            let menus = graph.targets(app, Relation::Uses, "menu");
            for item in menus.into_iter().flat_map(|menu| graph.sources(menu, Relation::MemberOf, "menuItem")) {
                let tree = item.meta_text("treeAlias");
                let section = self.first_section_of(item).or(section.clone()).or(any_section.clone());
                let home = Home { section, tree: tree.map(str::to_owned), doors: [item.alias().to_owned()].into() };
                let entity_types = tree.and_then(|tree| self.tree_root(tree)).into_iter();
                entity_types.chain(item.meta_text("entityType")).for_each(|name| homes.settle(name, &home));
                menu_items.entry(item.alias()).or_insert(home);
            }
            if let Some(entity_type) = app.meta_text("entityType") {
                homes.settle(
                    entity_type,
                    &Home {
                        section: section.or(any_section.clone()),
                        tree: None,
                        doors: [app.alias().to_owned()].into(),
                    },
                );
            }
        }
        menu_items
    }

    /// The types that one `treeItem` draws share a tree.
    fn settle_tree_siblings(&self, homes: &mut Homes) {
        for tree_item in self.graph().of_type("treeItem") {
            let siblings = || js::strings(tree_item.field("forEntityTypes"));
            if let Some(home) = siblings().find_map(|name| homes.of(name).filter(|home| home.tree.is_some())).cloned() {
                let doors = siblings().filter_map(|name| homes.of(name)).flat_map(|home| home.doors.clone()).collect();
                let shared = Home { doors, ..home };
                for name in siblings() {
                    // The root of another tree is not reached through this one's menu item.
                    let own = homes.of(name).map(|own| own.doors.clone()).filter(|doors| !doors.is_empty());
                    homes.settle(name, &own.map_or_else(|| shared.clone(), |doors| Home { doors, ..shared.clone() }));
                }
            }
        }
    }

    /// A workspace's context may name the menu item to reveal it under, and a workspace may name its section.
    fn settle_workspaces(&self, homes: &mut Homes, menu_items: &HashMap<&str, Home>) {
        let graph = self.graph();
        for context in graph.of_type("workspaceContext") {
            let Some(home) = context.meta_text("menuItemAlias").and_then(|alias| menu_items.get(alias)) else {
                continue;
            };
            let workspaces = graph.targets(context, Relation::ShownIn, "workspace");
            workspaces.iter().filter_map(|x| x.meta_text("entityType")).for_each(|name| homes.settle(name, home));
        }
        for workspace in graph.of_type("workspace") {
            let Some(section) = self.first_section_of(workspace) else { continue };
            for link in graph.links(workspace).filter(|link| link.relation == Relation::Represents) {
                if let Target::EntityType(name) = link.target {
                    homes.settle(name, &Home { section: Some(section.clone()), ..Home::default() });
                }
            }
        }
    }

    /// Exported paths and manifests' hrefs come last, because core's own put some types in the wrong section.
    fn settle_path_patterns(&self, homes: &mut Homes) {
        let exported = self.graph().registry().hints.path_patterns.values().map(|pattern| (pattern.as_str(), true));
        let linked = self.graph().extensions().filter_map(|extension| Some((extension.meta_text("href")?, false)));
        for (pattern, is_exported) in exported.chain(linked) {
            let segments: Vec<&str> = pattern.split('/').filter(|segment| !segment.is_empty()).collect();
            let ["section", pathname, "workspace", entity_type, route @ ..] = segments.as_slice() else { continue };
            if entity_type.starts_with(':') {
                continue;
            }
            let section = homes.sections_by_pathname.get(*pathname).cloned();
            homes.settle(entity_type, &Home { section, ..Home::default() });
            if is_exported && !route.is_empty() {
                homes.exported_routes.entry((*entity_type).to_owned()).or_default().push(route.join("/"));
            }
        }
    }
}
