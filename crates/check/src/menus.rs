//! Where each menu is drawn.

use std::collections::{BTreeSet, HashMap};

use navigator::inspect::menu_of;
use registry::Extension;

use crate::limits::{Limits, SECTION};

/// All the sidebar apps that draw one menu, taken together.
pub(crate) struct Sidebar {
    /// None if one of them shows in every section.
    pub sections: Option<BTreeSet<String>>,
    /// Whether one of them stands for an entity.
    pub has_entity: bool,
}

#[derive(Default)]
pub(crate) struct Menus<'a>(HashMap<&'a str, Sidebar>);

impl<'a> Menus<'a> {
    pub fn new(apps: impl Iterator<Item = (Extension<'a>, Limits)>) -> Self {
        let mut menus = HashMap::new();
        for (app, limits) in apps {
            let Some(menu) = menu_of(app) else { continue };
            let sidebar = menus.entry(menu).or_insert(Sidebar { sections: Some(BTreeSet::new()), has_entity: false });
            sidebar.has_entity |= app.kind() == Some("menuWithEntityActions");
            match (&mut sidebar.sections, limits.allowed(SECTION)) {
                (Some(all), Some(more)) => all.extend(more.iter().cloned()),
                (all, _) => *all = None,
            }
        }
        Self(menus)
    }

    pub fn sidebar_of(&self, menu: &str) -> Option<&Sidebar> {
        self.0.get(menu)
    }
}
