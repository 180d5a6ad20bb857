//! Where and for whom an extension can appear, whatever the context.

use indexmap::IndexSet;
use registry::{Extension, Relation, Target};
use serde::{Deserialize, Serialize};

use super::placement::is_landmark;
use crate::{Context, Navigator, Verdict};

/// Where an extension can appear. An empty list means that nothing of that sort confines it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reach {
    /// The sections that show a landmark, or those where a control's entity types live.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<String>,
    /// The entity types that it is for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entity_types: Vec<String>,
    /// The menus that list it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub menus: Vec<String>,
    /// The workspaces that it is confined to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub workspaces: Vec<String>,
    /// The workspace actions whose split button lists it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub workspace_actions: Vec<String>,
    /// The collections that it is confined to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub collections: Vec<String>,
}

impl Navigator {
    /// Where an extension can appear.
    pub fn reach(&self, extension: Extension<'_>) -> Reach {
        let mut reach = Reach::default();
        let mut entity_types = IndexSet::new();
        for link in self.graph().links(extension) {
            let (type_name, alias) = match link.target {
                Target::Extension(target) => (target.type_name(), target.alias()),
                Target::Missing { type_name, alias } => (type_name, alias),
                // Umbraco does not read a bulk action's `forEntityTypes`.
                Target::EntityType(_) if extension.type_name() == "entityBulkAction" => continue,
                Target::EntityType(name) => {
                    entity_types.extend((link.relation != Relation::Supports).then_some(name));
                    continue;
                }
            };
            let names = match (link.relation, type_name) {
                (Relation::ShownIn, "section") => &mut reach.sections,
                (Relation::ShownIn, "workspace") => &mut reach.workspaces,
                (Relation::ShownIn, "collection") => &mut reach.collections,
                (Relation::MemberOf, "menu") => &mut reach.menus,
                (Relation::MemberOf, "workspaceAction") => &mut reach.workspace_actions,
                _ => continue,
            };
            names.push(alias.to_owned());
        }
        let workspaces = reach.workspaces.iter().filter_map(|alias| self.graph().get_of_type("workspace", alias));
        entity_types.extend(workspaces.filter_map(|workspace| workspace.meta_text("entityType")));

        if let Some(extension) = self.graph().get(extension.alias()).filter(|x| is_landmark(x.type_name())) {
            let placements = self.placements(extension, &Context::default());
            let possible = placements.iter().filter(|placement| placement.judgement.verdict != Verdict::Hidden);
            let sections: IndexSet<&str> = possible.filter_map(|placement| placement.section()).collect();
            reach.sections = sections.into_iter().map(str::to_owned).collect();
        } else if reach.sections.is_empty() {
            let homes: IndexSet<&str> = entity_types.iter().filter_map(|name| self.home_section(name)).collect();
            reach.sections = homes.into_iter().map(str::to_owned).collect();
        }
        Reach { entity_types: entity_types.into_iter().map(str::to_owned).collect(), ..reach }
    }
}
