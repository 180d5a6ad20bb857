//! Which area and card of the map each extension goes on.

use std::collections::HashMap;

use indexmap::IndexMap;
use navigator::Spot;
use registry::{Extension, Relation};

use super::{Area, Card, Item, Surveyor};
use crate::{Context, Coverage, Hidden, Landmark, Section, WorkspacePaths};

/// Each type that goes on the card of an entity type or collection, and its heading there.
const CONTROLS: [(&str, &str); 10] = [
    ("workspace", "Workspace"),
    ("workspaceView", "Views"),
    ("workspaceAction", "Buttons"),
    ("workspaceActionMenuItem", "Button menus"),
    ("entityAction", "Actions"),
    ("entityCreateOptionAction", "Create"),
    ("collectionAction", "Buttons"),
    ("entityBulkAction", "Bulk actions"),
    ("webMcpToolset", "Toolsets"),
    ("webMcpWorkspaceToolset", "Toolsets"),
];

impl Card {
    fn new(sort: &'static str, title: &str) -> Self {
        Self { sort, title: title.to_owned(), ..Self::default() }
    }

    fn add(&mut self, heading: &str, item: Item) {
        self.rows.entry(heading.to_owned()).or_default().push(item);
    }
}

pub(super) fn areas(surveyor: &mut Surveyor<'_>) -> Vec<Area> {
    let sections = surveyor.navigator.landmarks(&Context::default(), Hidden::Include).sections;
    let positions: HashMap<&str, usize> = sections.iter().enumerate().map(|(at, x)| (x.landmark.alias, at)).collect();
    let mut areas: Vec<Area> = sections.iter().map(|section| surveyor.section_area(section)).collect();
    let mut elsewhere = Vec::new();
    for (home, card) in surveyor.control_cards() {
        home.and_then(|alias| positions.get(alias)).map_or(&mut elsewhere, |at| &mut areas[*at].cards).push(card);
    }
    elsewhere.extend(surveyor.leftovers());
    areas.extend((!elsewhere.is_empty()).then(|| Area {
        title: "Elsewhere".to_owned(),
        section: None,
        cards: elsewhere,
    }));
    areas
}

impl<'a> Surveyor<'a> {
    fn landmark(&mut self, landmark: &Landmark<'_>, spot: &Spot) -> Option<Item> {
        Some(self.item(self.navigator.graph().get(landmark.alias)?, spot, landmark.href.clone()))
    }

    fn section_area(&mut self, section: &Section<'a>) -> Area {
        let (graph, spot) = (self.navigator.graph(), Spot::Section(section.landmark.alias.to_owned()));
        let mut fill = |card: &mut Card, heading: &str, landmarks: &[Landmark<'_>]| {
            landmarks.iter().filter_map(|x| self.landmark(x, &spot)).for_each(|item| card.add(heading, item));
            for tree in landmarks.iter().filter_map(|x| graph.get_of_type("tree", x.tree_alias?)) {
                card.add("Trees", self.item(tree, &spot, None));
            }
        };
        let mut cards = vec![Card::new("Pages", section.landmark.label)];
        fill(&mut cards[0], "Dashboards", &section.dashboards);
        fill(&mut cards[0], "Views", &section.section_views);
        for app in &section.sidebar_apps {
            let mut card = Card::new("Sidebar", app.landmark.label);
            fill(&mut card, "App", std::slice::from_ref(&app.landmark));
            fill(&mut card, "Menu items", &app.menu_items);
            cards.push(card);
        }
        cards.retain(|card| !card.rows.is_empty());
        Area { title: section.landmark.label.to_owned(), section: self.landmark(&section.landmark, &Spot::Here), cards }
    }

    /// The section of a workspace that shows a collection.
    fn collection_home(&self, alias: &str) -> Option<&'a str> {
        let (navigator, graph) = (self.navigator, self.navigator.graph());
        let views = graph.sources(graph.get(alias)?, Relation::Uses, "workspaceView");
        let mut workspaces = views.into_iter().flat_map(|view| graph.targets(view, Relation::ShownIn, "workspace"));
        workspaces.find_map(|workspace| navigator.home_section(workspace.meta_text("entityType")?))
    }

    /// A card for each entity type and collection, with the section where it lives.
    fn control_cards(&mut self) -> Vec<(Option<&'a str>, Card)> {
        let (navigator, graph) = (self.navigator, self.navigator.graph());
        let catalog = navigator.catalog(Coverage::All);
        let paths: HashMap<&str, &WorkspacePaths> = catalog.paths.iter().map(|x| (x.workspace.as_str(), x)).collect();
        let mut cards: IndexMap<(&str, String), (Option<&str>, Card)> = IndexMap::new();
        for (extension, heading) in
            CONTROLS.iter().flat_map(|(name, heading)| graph.of_type(name).map(move |x| (x, heading)))
        {
            for spot in navigator.spots(extension, &Context::default()) {
                let paths = if let Spot::Workspace(alias) = &spot { paths.get(alias.as_str()) } else { None };
                let (sort, title) = match (&spot, paths) {
                    (_, Some(paths)) => ("Entity type", paths.entity_type.clone()),
                    (Spot::EntityType(name), _) => ("Entity type", name.clone()),
                    (Spot::Collection(alias), _) => ("Collection", alias.clone()),
                    (Spot::Workspace(alias), _) => ("Workspace", alias.clone()),
                    _ => ("Controls", "Wherever their conditions pass".to_owned()),
                };
                let (_, card) = cards.entry((sort, title)).or_insert_with_key(|(sort, title)| match *sort {
                    "Collection" => {
                        let label = graph.get(title).map_or_else(|| title.clone(), |x| navigator.label(x));
                        (self.collection_home(title), Card::new(sort, &label))
                    }
                    _ => (navigator.home_section(title), Card::new(sort, title)),
                });
                let mut href = paths.and_then(|paths| paths.views.get(extension.alias()).cloned());
                if let Some(paths) = paths.filter(|paths| paths.workspace == extension.alias()) {
                    let own = paths.patterns().filter(|(purpose, _)| !paths.views.contains_key(*purpose));
                    card.urls.extend(own.map(|(purpose, pattern)| (purpose.to_owned(), pattern.to_owned())));
                    href = Some(paths.edit.clone().unwrap_or_else(|| paths.root.clone()));
                }
                card.add(heading, self.item(extension, &spot, href));
            }
        }
        cards.sort_by(|(a, a_title), _, (b, b_title), _| {
            (*a != "Entity type", a, a_title).cmp(&(*b != "Entity type", b, b_title))
        });
        cards.into_values().collect()
    }

    /// Every other extension of the packages, so that a search or a finding can lead to it.
    fn leftovers(&mut self) -> Option<Card> {
        let is_left = |x: &Extension<'_>| !x.origin().is_core() && !self.extensions.contains_key(x.alias());
        let mut left: Vec<Extension<'a>> = self.navigator.graph().extensions().filter(is_left).collect();
        left.sort_by_key(|extension| (extension.type_name(), extension.alias()));
        let mut card = Card::new("Extensions", "The packages' others");
        for extension in left {
            card.add(extension.type_name(), self.item(extension, &Spot::Here, None));
        }
        Some(card).filter(|card| !card.rows.is_empty())
    }
}
