//! What is registered, and where it leads.

use navigator::condition_words;
use serde_json::Value;

use super::{BAD, Cell, DIM, LINK, PLAIN, Page, ToText};
use crate::formats::catalog::{depended_on, permission, tools};
use crate::{Catalog, CatalogEntry, Location, Manifests};

fn named(entry: &CatalogEntry) -> Vec<Cell> {
    vec![(DIM, entry.type_name.clone()), (PLAIN, entry.label.clone()), (DIM, entry.alias.clone())]
}

fn never(entry: &CatalogEntry) -> Cell {
    let lacks = entry.lacks.as_ref().map(|lacks| format!("never shows: it lacks {lacks}"));
    (BAD, lacks.or(entry.not_loaded.then(|| "never shows: its code does not load".to_owned())).unwrap_or_default())
}

impl ToText for Catalog {
    fn write_text(&self, page: &mut Page) {
        let calls = self.calls.iter().map(|x| {
            let steps = x.after.iter().chain([&x.call]).map(ToString::to_string).collect::<Vec<_>>();
            vec![(PLAIN, x.label.clone()), (DIM, x.risk.to_string()), (PLAIN, steps.join(", then "))]
        });
        page.section("Calls", calls);
        let landmarks = self.landmarks.iter().map(|x| [named(x), vec![(LINK, x.hrefs.join(" ")), never(x)]].concat());
        page.section("Landmarks", landmarks);
        let controls = self.controls.iter().map(|x| {
            let risk = x.risk.map(|risk| risk.to_string()).unwrap_or_default();
            let places = [&x.appears.entity_types[..], &x.appears.collections, &x.appears.workspace_actions].concat();
            [named(x), vec![(PLAIN, risk), (PLAIN, places.join(", ")), never(x)]].concat()
        });
        page.section("Controls", controls);
        let patterns = self.paths.iter().flat_map(|paths| {
            let unread = (!paths.complete).then_some(("", "(it may have routes that could not be read)"));
            paths.patterns().chain(unread).map(|(purpose, pattern)| {
                vec![(PLAIN, paths.entity_type.clone()), (LINK, pattern.to_owned()), (DIM, purpose.to_owned())]
            })
        });
        page.section("Paths", patterns);
        let changes = self.changes.iter().map(|x| {
            let condition = x.condition.as_ref().map(condition_words).unwrap_or_default();
            vec![(PLAIN, x.change.clone()), (DIM, x.alias.clone()), (PLAIN, condition)]
        });
        page.section("Changes to other extensions", changes);
        let offered = depended_on(self)
            .into_iter()
            .map(|[sort, name, details]| vec![(DIM, sort), (PLAIN, name), (PLAIN, details)]);
        page.section("What others depend on", offered);
        let for_copilot = self
            .copilot_tools
            .iter()
            .map(|x| vec![(PLAIN, x.name.clone()), (PLAIN, permission(x)), (DIM, x.description.clone())]);
        page.section("Copilot tools", for_copilot);
        let (own, stock) = tools(self);
        page.section("Tools", own.into_iter().map(|x| vec![(PLAIN, x.name.clone()), (DIM, x.description.clone())]));
        if !stock.is_empty() {
            page.gap();
            page.line(&[(DIM, "Stock tools: "), (DIM, &stock.join(", "))]);
        }
    }
}

impl ToText for Manifests<'_> {
    fn write_text(&self, page: &mut Page) {
        let row = |manifest: &Value| {
            let field = |key: &str| manifest.get(key).and_then(Value::as_str).unwrap_or_default().to_owned();
            let origin = self.dump.provenance.get(&field("alias")).map(|provenance| provenance.origin.to_string());
            vec![(PLAIN, field("type")), (PLAIN, field("alias")), (DIM, origin.unwrap_or_default())]
        };
        page.section(&format!("Kinds: {}", self.kinds().len()), self.kinds().iter().map(row));
        page.section(&format!("Extensions: {}", self.extensions().len()), self.extensions().iter().map(row));
        if self.kinds().is_empty() && self.extensions().is_empty() {
            page.line(&[(PLAIN, "No manifests.")]);
        }
    }
}

impl ToText for Location {
    fn write_text(&self, page: &mut Page) {
        let unknown_section = self.section_pathname.as_ref().map(|name| format!("none has the pathname {name}"));
        let parts = [
            ("section", self.section.clone().or(unknown_section)),
            ("dashboard", self.dashboard.clone()),
            ("section view", self.section_view.clone()),
            ("workspace", self.workspace.clone()),
            ("entity type", self.entity_type.clone()),
            ("unique", self.unique.clone().or(self.create.then(|| "none yet: it is being created".to_owned()))),
            ("file", self.file.clone()),
            ("variant", self.variant.clone()),
            ("view", self.view.clone()),
            ("rest", self.rest.clone()),
        ];
        let params = self.params.iter().map(|(name, value)| (name.as_str(), Some(value.clone())));
        let row = |(name, value): (&str, Option<String>)| Some(vec![(DIM, name.to_owned()), (PLAIN, value?)]);
        page.table("", &parts.into_iter().chain(params).filter_map(row).collect::<Vec<_>>());
        if !self.problems.is_empty() {
            page.gap();
        } else if self.section_pathname.is_none() {
            page.line(&[(PLAIN, "This URL names no section of the backoffice.")]);
        }
        self.problems.iter().for_each(|problem| page.line(&[(BAD, "problem: "), (PLAIN, problem)]));
    }
}
