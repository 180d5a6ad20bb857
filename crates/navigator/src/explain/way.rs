//! The ways by which a user gets to an entity, a workspace or a collection.

use registry::{Extension, Relation, js};

use super::placement::Placement;
use super::{CauseKind, Spot};
use crate::paths::kebab_case;
use crate::{Context, Navigator, UNREAD, Verdict, Whereabouts};

/// The sections from which core's code opens the entity types that none of its manifests lead to.
fn opened_from(entity_type: &str) -> &'static [&'static str] {
    match entity_type {
        "block-grid-type" | "block-grid-area-type" | "block-list-type" | "block-rte-type" | "block-single-type" => {
            &["Settings"]
        }
        "relation-type" => &["Settings"],
        "package" | "package-builder" => &["Packages"],
        "block" | "clipboard-entry" | "clipboard-root" => &["Content", "Media", "Library", "Members", "Settings"],
        _ => &[],
    }
}

/// The entity type in the alias of one of core's collections: `Umb.Collection.DataType.…` lists `data-type`.
fn listed_by(collection: &str) -> Option<String> {
    collection.strip_prefix("Umb.Collection.")?.split('.').next().map(kebab_case)
}

impl Navigator {
    /// Each way to an extension's spot, judged for the viewer. There are none where no manifest says how to get there.
    pub(super) fn ways<'a>(&'a self, extension: Extension<'a>, spot: &Spot, viewer: &Context) -> Vec<Placement<'a>> {
        let viewer = &viewer.without_place();
        let mut ways = match spot {
            Spot::Here | Spot::Section(_) if extension.type_name() == "tree" => {
                let items = self.graph().sources(extension, Relation::Uses, "menuItem").into_iter();
                let is_at_spot = |way: &Placement<'_>| *spot == Spot::Here || way.section() == Some(&spot.to_string());
                return items.flat_map(|item| self.placements(item, viewer)).filter(is_at_spot).collect();
            }
            Spot::Here => return Vec::new(),
            Spot::Section(alias) => return Vec::from_iter(self.way_to_section(alias, viewer)),
            Spot::EntityType(name) => self.ways_to_entity(name, viewer),
            Spot::Workspace(alias) if alias == extension.alias() => {
                extension.meta_text("entityType").map(|name| self.ways_to_entity(name, viewer)).unwrap_or_default()
            }
            Spot::Workspace(alias) => self.ways_into_workspace(alias, viewer),
            Spot::Collection(alias) => self.ways_to_collection(alias, viewer),
        };
        // A workspace opens in any section, so also in one that the extension asks for.
        for section in self.graph().targets(extension, Relation::ShownIn, "section") {
            if ways.iter().all(|way| way.section() != Some(section.alias())) {
                ways.extend(self.way_to_section(section.alias(), viewer));
            }
        }
        ways
    }

    fn way_to_section(&self, alias: &str, viewer: &Context) -> Option<Placement<'_>> {
        Some(self.best_placement(self.graph().get_of_type("section", alias)?, viewer))
    }

    /// Through a menu item or sidebar app if any leads to it, else through its section.
    fn ways_to_entity(&self, entity_type: &str, viewer: &Context) -> Vec<Placement<'_>> {
        let homes = self.homes();
        let Some(home) = homes.of(entity_type).or_else(|| homes.of(&format!("{entity_type}-root"))) else {
            let sections = opened_from(entity_type).iter().map(|name| format!("Umb.Section.{name}"));
            return sections.filter_map(|alias| self.way_to_section(&alias, viewer)).collect();
        };
        let doors = home.doors.iter().filter_map(|alias| self.graph().get(alias));
        let ways: Vec<_> = doors.flat_map(|door| self.placements(door, viewer)).collect();
        match &home.section {
            Some(section) if ways.is_empty() => Vec::from_iter(self.way_to_section(section, viewer)),
            _ => ways,
        }
    }

    fn ways_into_workspace(&self, alias: &str, viewer: &Context) -> Vec<Placement<'_>> {
        let Some(workspace) = self.graph().get_of_type("workspace", alias) else { return Vec::new() };
        let ways = workspace.meta_text("entityType").map(|name| self.ways_to_entity(name, viewer)).unwrap_or_default();
        // Conditions read the alias that a workspace's code gives, which the one that replaces it may well keep.
        let is_replaced = |step: &Placement<'_>| {
            step.own.causes(self, None).iter().any(|x| matches!(x.kind, CauseKind::Overwritten | CauseKind::Outweighed))
        };
        let onward = self.onward(ways.clone(), workspace, alias, viewer);
        if onward.iter().any(is_replaced) { ways } else { onward }
    }

    fn ways_to_collection(&self, alias: &str, viewer: &Context) -> Vec<Placement<'_>> {
        let graph = self.graph();
        let Some(collection) = graph.get_of_type("collection", alias) else { return Vec::new() };
        let showing = |type_name| graph.sources(collection, Relation::Uses, type_name);
        let pages = ["dashboard", "sectionView"].into_iter().flat_map(showing);
        let mut ways: Vec<_> = pages.flat_map(|page| self.placements(page, viewer)).collect();
        for view in showing("workspaceView") {
            for workspace in graph.targets(view, Relation::ShownIn, "workspace").into_iter().map(Extension::alias) {
                ways.extend(self.onward(self.ways_into_workspace(workspace, viewer), view, workspace, viewer));
            }
        }
        if !ways.is_empty() {
            return ways;
        }
        // Code shows it, so it is looked for where its items live.
        let actions = graph.sources(collection, Relation::ShownIn, "entityBulkAction");
        let items = actions.into_iter().flat_map(|action| js::strings(action.field("forEntityTypes")));
        let items = listed_by(alias).or_else(|| items.into_iter().next().map(str::to_owned));
        items.map(|name| self.ways_to_entity(&name, viewer)).unwrap_or_default()
    }

    /// The workspace that shows a collection, if just one does and no page of a section.
    pub(super) fn host_of(&self, collection: &str) -> Option<&str> {
        let graph = self.graph();
        // Core's code chooses this one for a document's own view.
        if collection == "Umb.Collection.Document" {
            return graph.get("Umb.Workspace.Document").map(Extension::alias);
        }
        let showing = |type_name| Some(graph.sources(graph.get(collection)?, Relation::Uses, type_name));
        let has_page = !showing("dashboard")?.is_empty() || !showing("sectionView")?.is_empty();
        let hosts =
            showing("workspaceView")?.into_iter().flat_map(|x| graph.targets(x, Relation::ShownIn, "workspace"));
        let hosts: Vec<&str> = hosts.map(Extension::alias).collect();
        hosts.first().copied().filter(|first| !has_page && hosts.iter().all(|host| host == first))
    }

    /// Continues each way through a workspace or one of its views.
    fn onward<'a>(
        &'a self,
        ways: Vec<Placement<'a>>,
        next: Extension<'a>,
        workspace: &str,
        viewer: &Context,
    ) -> Vec<Placement<'a>> {
        let step = |section: Option<&str>| {
            let section = section.map(str::to_owned);
            let place = Whereabouts { section, workspace: Some(workspace.to_owned()), ..Whereabouts::default() };
            let mut step = self.best_placement(next, &self.enter(viewer, &place));
            // Whoever is there has an entity open for which it shows.
            let judgement = &mut step.judgement;
            judgement
                .needs
                .retain(|need| matches!(need.split('.').next(), Some("user" | "server" | "conditions" | UNREAD)));
            if judgement.verdict == Verdict::Undecided && judgement.needs.is_empty() {
                judgement.verdict = Verdict::Shown;
            }
            step
        };
        if ways.is_empty() {
            vec![step(None)]
        } else {
            ways.iter().map(|way| step(way.section()).reached_by(way)).collect()
        }
    }
}
