//! Where each entity type lives. `paths` works it out.

use std::collections::HashMap;

use indexmap::IndexSet;

#[derive(Debug, Clone, Default)]
pub(crate) struct Home {
    /// The alias of the section.
    pub section: Option<String>,
    /// The alias of the tree that lists it.
    pub tree: Option<String>,
    /// The aliases of the menu items and sidebar apps that lead to it, in any section.
    pub doors: IndexSet<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Homes {
    by_entity_type: HashMap<String, Home>,
    /// What exported path patterns hold after `workspace/{type}/`, by entity type.
    pub exported_routes: HashMap<String, Vec<String>>,
    pub sections_by_pathname: HashMap<String, String>,
}

impl Homes {
    pub fn of(&self, entity_type: &str) -> Option<&Home> {
        self.by_entity_type.get(entity_type)
    }

    /// The first evidence for the section and for the tree wins.
    pub fn settle(&mut self, entity_type: &str, found: &Home) {
        let home = self.by_entity_type.entry(entity_type.to_owned()).or_default();
        home.section = home.section.take().or_else(|| found.section.clone());
        home.tree = home.tree.take().or_else(|| found.tree.clone());
        home.doors.extend(found.doors.iter().cloned());
    }
}
