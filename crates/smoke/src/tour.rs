//! The plan for one user. It grows as it goes, since only trees and pages tell which entities there are.

use std::collections::{BTreeSet, HashSet, VecDeque};

use crate::creating::Address;
use crate::facts::{Incident, Item, Outcome, ShownLandmark, Step};
use crate::report::SmokeKind;
use crate::scope::Focus;
use crate::site::Site;
use crate::stack::frames;

/// How many of a tree's first rows are opened, beside one of each type.
const FIRST_ROWS: usize = 2;
/// A tree is listed no more often than this, however many types it goes on to show.
const MOST_LISTINGS: usize = 8;

/// A step, and the extension that it is for.
#[derive(Debug, Clone)]
pub struct Task {
    pub step: Step,
    pub alias: Option<String>,
}

/// A step that has been taken.
#[derive(Debug)]
pub struct Stop {
    pub number: usize,
    pub task: Task,
    pub outcome: Outcome,
}

impl Stop {
    pub fn href(&self) -> Option<&str> {
        match &self.task.step {
            Step::Visit { href, .. } => Some(href),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Tour {
    pub site: Site,
    pub focus: Focus,
    pub stops: Vec<Stop>,
    waiting: VecDeque<Task>,
    /// What has been planned, each as a purpose and a name.
    planned: HashSet<(&'static str, String)>,
    /// How many of the closing rounds have been planned.
    rounds: u8,
}

impl Tour {
    pub fn new(site: Site, focus: Focus, survey: Stop) -> Self {
        let landmarks = site.landmarks().to_vec();
        let mut tour =
            Self { site, focus, stops: vec![survey], waiting: VecDeque::new(), planned: HashSet::new(), rounds: 0 };
        let landmarks: Vec<_> = landmarks.into_iter().filter(|x| tour.focus.has_section(&x.section)).collect();
        // A tree that fails here is known to be the one at fault. In a sidebar it would be one of several.
        for ShownLandmark { tree_alias, section, .. } in &landmarks {
            if let Some(tree) = tree_alias.clone().filter(|tree| tour.is_new("tree", tree)) {
                tour.plan(Step::List { tree: tree.clone(), section: section.clone(), parent: None }, Some(tree));
            }
        }
        landmarks.iter().for_each(|landmark| tour.plan_landmark(landmark, &landmarks));
        tour
    }

    fn is_new(&mut self, purpose: &'static str, name: &str) -> bool {
        self.planned.insert((purpose, name.to_owned()))
    }

    fn plan(&mut self, step: Step, alias: Option<String>) {
        self.waiting.push_back(Task { step, alias });
    }

    fn visit(&self, alias: &str, href: &str) -> Task {
        let workspace = Address::of(href).map(|address| self.site.workspace_of(address.entity_type));
        let drawn = [Some(alias), self.site.front_of(alias), workspace.flatten()];
        let is_patient = drawn.into_iter().flatten().any(|alias| !self.site.owners.is_core(alias));
        let is_bare = self.site.get(alias).is_some_and(|x| x.type_name() == "section" && x.field("element").is_none());
        let can_draw = workspace != Some(None) && (!is_bare || self.site.front_of(alias).is_some());
        let step = Step::Visit { href: href.to_owned(), is_patient, can_draw };
        Task { step, alias: Some(alias.to_owned()) }
    }

    fn plan_visit(&mut self, alias: &str, href: &str) {
        if self.is_new("href", href) {
            self.waiting.push_back(self.visit(alias, href));
        }
    }

    fn plan_landmark(&mut self, landmark: &ShownLandmark, all: &[ShownLandmark]) {
        let ShownLandmark { alias, section, entity_type, .. } = landmark;
        let is_wanted = |alias: &str| self.focus.has(&self.site, alias);
        let is_on_the_way = match entity_type {
            Some(root) => [root.as_str(), root.trim_end_matches("-root")].iter().any(|x| self.focus.has_entity_type(x)),
            // What has no address of its own is drawn with its section, and a header app with any.
            None if landmark.r#type == "section" => {
                let has_header_app =
                    || self.site.navigator().graph().of_type("headerApp").any(|x| is_wanted(x.alias()));
                all.iter().any(|x| x.section == *section && x.href.is_none() && is_wanted(&x.alias))
                    || (all.first() == Some(landmark) && has_header_app())
            }
            None => false,
        };
        if landmark.tree_alias.is_some() || (!is_wanted(alias) && !is_on_the_way) {
            return;
        }
        if let Some(href) = landmark.href.as_deref().filter(|href| href.starts_with("section/")) {
            self.plan_visit(alias, href);
        }
        if let Some(entity_type) = entity_type.clone() {
            self.plan_menu(Item { entity_type, unique: None, href: None, row: None }, None, section);
        }
    }

    fn plan_menu(&mut self, item: Item, tree: Option<&str>, section: &str) {
        if self.is_new("menu", &item.entity_type) {
            let tree = tree.map(str::to_owned);
            self.plan(Step::Menu { item, tree: tree.clone(), section: section.to_owned() }, tree);
        }
    }

    fn follow_rows(&mut self, tree: &str, section: &str, outcome: &Outcome) {
        let item = self.site.landmarks().iter().find(|landmark| landmark.tree_alias.as_deref() == Some(tree));
        let item = item.map_or(tree, |landmark| &landmark.alias).to_owned();
        let is_own = self.focus.has(&self.site, tree) || self.focus.has(&self.site, &item);
        if let Some(root) = outcome.root.clone().filter(|root| is_own || self.focus.has_entity_type(&root.entity_type))
        {
            // Nobody can click a hidden root, so it needs no workspace.
            let is_hidden =
                self.site.get(&item).and_then(|x| x.meta("hideTreeRoot")).is_some_and(|hides| hides == true);
            if !is_hidden || self.site.workspace_of(&root.entity_type).is_some() {
                root.href.iter().for_each(|href| self.plan_visit(&item, href));
            }
            self.plan_menu(root, Some(tree), section);
        }
        for (index, row) in outcome.rows.iter().flatten().enumerate() {
            // A row above the user's start node is only the way to it.
            let is_open = !row.has("noAccess");
            let has_new_children = row.has("hasChildren")
                && (!is_open || self.is_new("children", &format!("{tree} {}", row.entity_type)))
                && (0..MOST_LISTINGS).any(|count| self.is_new("listing", &format!("{tree} {count}")));
            if has_new_children {
                let step = Step::List { tree: tree.to_owned(), section: section.to_owned(), parent: Some(row.clone()) };
                self.waiting.push_front(Task { step, alias: Some(tree.to_owned()) });
            }
            if !is_open || !(is_own || self.focus.has_entity_type(&row.entity_type)) {
                continue;
            }
            let is_among_first = is_own && outcome.root.is_some() && index < FIRST_ROWS;
            if self.is_new("entity", &row.entity_type) || is_among_first {
                let alias = self.site.workspace_of(&row.entity_type).unwrap_or(tree).to_owned();
                row.href.iter().for_each(|href| self.plan_visit(&alias, href));
                self.plan_menu(row.clone(), Some(tree), section);
            }
        }
    }

    /// A link leads to a kind of entity that no tree lists, such as a user, or to a new one.
    fn follow_link(&mut self, href: &str) {
        let Some(address) = Address::of(href).filter(|x| self.focus.has_entity_type(x.entity_type)) else { return };
        let home = format!("section/{}", address.section);
        let section = self.site.landmarks().iter().find(|landmark| landmark.href.as_ref() == Some(&home));
        let Some(section) = section.map(|x| x.section.clone()).filter(|x| self.focus.has_section(x)) else { return };
        let Some(workspace) = self.site.workspace_of(address.entity_type).map(str::to_owned) else { return };
        if address.creates() && self.is_new("create", address.entity_type) {
            self.plan_visit(&workspace, href);
        } else if address.edits() && self.is_new("entity", address.entity_type) {
            self.plan_visit(&workspace, href);
            let unique = address.route.split('/').nth(1).map(str::to_owned);
            self.plan_menu(
                Item { entity_type: address.entity_type.to_owned(), unique, href: None, row: None },
                None,
                &section,
            );
        }
    }

    fn follow_tabs(&mut self, href: &str, outcome: &Outcome) {
        let Some(address) = Address::of(href).filter(|address| !address.creates()) else { return };
        // They come next, while the entity is still loaded.
        for tab in outcome.look.iter().flat_map(|look| &look.tabs).rev() {
            let Some(href) = tab.href.as_deref().filter(|_| self.focus.has(&self.site, &tab.alias)) else { continue };
            if self.is_new("view", &format!("{} {}", address.entity_type, tab.alias)) {
                self.waiting.push_front(self.visit(&tab.alias, href));
            }
        }
    }

    pub fn record(&mut self, stop: Stop) {
        match &stop.task.step {
            Step::List { tree, section, .. } => self.follow_rows(tree, section, &stop.outcome),
            Step::Visit { href, .. } => self.follow_tabs(href, &stop.outcome),
            _ => {}
        }
        stop.outcome.links.iter().flatten().for_each(|href| self.follow_link(href));
        self.stops.push(stop);
    }

    /// An item whose menu offers this user to create something, in the tree of an entity type or at its root.
    fn parent_for(&self, entity_type: &str) -> Option<&Item> {
        let creates = |alias: &String| {
            self.site.get(alias).is_some_and(|x| x.kind() == Some("create")) || alias.contains("Create")
        };
        let menus = self.stops.iter().filter(|stop| stop.outcome.actions.iter().flatten().any(creates));
        let items = menus.filter_map(|stop| match &stop.task.step {
            Step::Menu { item, .. } => Some(item),
            _ => None,
        });
        let root = format!("{entity_type}-root");
        items
            .filter(|item| item.entity_type == root || item.entity_type == entity_type)
            .min_by_key(|item| item.unique.is_some())
    }

    /// Where a dialog leads to a create workspace, no link does. The routes of an open workspace tell its address.
    fn plan_creating(&mut self) {
        let hrefs = self.stops.iter().filter_map(|stop| {
            let (address, look) = (Address::of(stop.href()?)?, stop.outcome.look.as_ref()?);
            address.for_new(&look.routes, &look.references, self.parent_for(address.entity_type)?)
        });
        hrefs.collect::<Vec<_>>().iter().for_each(|href| self.follow_link(href));
    }

    fn others(&self) -> impl Iterator<Item = &str> {
        self.site.extensions().map(|x| x.alias()).filter(|alias| !self.site.owners.is_core(alias))
    }

    /// Last, so that no view is drawn only because another extension's module happened to be loaded.
    fn plan_loading(&mut self) {
        let is_wanted = |extension: &registry::Extension<'_>| {
            self.focus.has(&self.site, extension.alias())
                && self.focus.has_any_section(&self.site.navigator().reach(*extension).sections)
        };
        let wanted = self.site.extensions().filter(is_wanted).map(|x| x.alias());
        // Other packages' code is loaded too, to tell whose an error is.
        let aliases: BTreeSet<&str> = wanted.chain(self.others()).collect();
        self.plan(Step::Load { aliases: aliases.into_iter().map(str::to_owned).collect() }, None);
    }

    fn plan_locating(&mut self) {
        let stacks = self.stops.iter().flat_map(|stop| stop.outcome.incidents()).filter_map(|x| x.stack.as_deref());
        let scripts: BTreeSet<&str> =
            stacks.flat_map(frames).map(|x| x.script).filter(|x| self.site.owners.of_script(x).is_some()).collect();
        if !scripts.is_empty() {
            let scripts = scripts.into_iter().map(str::to_owned).collect();
            self.plan(Step::Locate { scripts, aliases: self.others().map(str::to_owned).collect() }, None);
        }
    }

    pub fn next(&mut self) -> Option<Task> {
        while self.waiting.is_empty() {
            match self.rounds {
                0 => self.plan_creating(),
                1 => self.plan_loading(),
                2 => self.plan_locating(),
                _ => return None,
            }
            self.rounds += 1;
        }
        self.waiting.pop_front()
    }

    /// Whether the last step may have left something behind that would colour the next. An error that was heard before
    /// comes on every page, as a header app's does, so a fresh page would be no better.
    pub fn is_page_spoilt(&self) -> bool {
        let Some((last, earlier)) = self.stops.split_last() else { return false };
        let is_new_crash = |incident: &Incident| {
            let mut calls = frames(incident.stack.as_deref().unwrap_or_default());
            incident.kind == SmokeKind::Uncaught
                && calls.any(|frame| self.site.owners.of_script(frame.script).is_some())
                && earlier.iter().flat_map(|stop| stop.outcome.incidents()).all(|old| old.message != incident.message)
        };
        last.outcome.silence.is_some() || (last.href().is_some() && last.outcome.incidents().iter().any(is_new_crash))
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }
}
