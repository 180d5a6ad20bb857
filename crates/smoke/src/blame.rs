//! Whose code an incident came from.

use registry::Relation;

use crate::creating::Address;
use crate::facts::{Incident, RawKey, Span, Step, ViewState};
use crate::owners::scripts_of;
use crate::stack::{Frame, frames, path_of};
use crate::tour::{Stop, Tour};

#[derive(Debug, Default)]
pub struct Blame<'a> {
    pub alias: Option<&'a str>,
    pub package: Option<&'a str>,
    /// The innermost call in a package's script.
    pub frame: Option<Frame<'a>>,
    /// Whether it is only the view that was open at the time.
    pub is_guess: bool,
}

impl Tour {
    /// The innermost extension that a step was to draw.
    pub fn subject<'a>(&'a self, stop: &'a Stop) -> Option<&'a str> {
        let alias = stop.task.alias.as_deref()?;
        let Step::Visit { href, .. } = &stop.task.step else { return Some(alias) };
        let workspace = Address::of(href).and_then(|address| self.site.workspace_of(address.entity_type));
        let look = stop.outcome.look.as_ref().filter(|look| look.state != ViewState::NotFound);
        let inner = match self.site.type_of(alias) {
            "section" if self.site.get(alias)?.field("element").is_none() => self.site.front_of(alias),
            "section" | "dashboard" | "sectionView" | "workspaceView" => None,
            _ => look.and_then(|look| look.tabs.first()).map(|tab| tab.alias.as_str()).or(workspace),
        };
        inner.or(Some(alias))
    }

    /// Whether the view of a step may have nothing to draw when this extension fails.
    pub fn feeds(&self, alias: &str, stop: &Stop) -> bool {
        let Some(extension) = self.site.get(alias) else { return false };
        let workspace = stop.href().and_then(Address::of).map(|address| self.site.workspace_of(address.entity_type));
        let is_of_sidebar = || !self.site.navigator().graph().sources(extension, Relation::Uses, "tree").is_empty();
        match extension.type_name() {
            _ if workspace == Some(None) => false,
            "workspace" => workspace == Some(Some(alias)),
            "repository" => stop.href().is_none() || !is_of_sidebar(),
            other => ["store", "workspaceContext", "collection", "collectionView", "section"].contains(&other),
        }
    }

    pub fn blaming<'a>(&'a self, alias: Option<&'a str>) -> Blame<'a> {
        Blame { alias, package: alias.and_then(|alias| self.site.owners.of(alias)), ..Blame::default() }
    }

    /// Of several extensions that share some code, the one that the step was drawing.
    fn likeliest<'a>(&'a self, mut aliases: Vec<&'a str>, stop: &'a Stop) -> Option<&'a str> {
        aliases.dedup();
        let subject = self.subject(stop).filter(|subject| aliases.contains(subject));
        let is_offered = |alias: &str| stop.outcome.actions.iter().flatten().any(|action| action == alias);
        let present = aliases.iter().copied().find(|alias| stop.outcome.shows(alias) || is_offered(alias));
        subject.or(present).or(aliases.first().copied().filter(|_| aliases.len() == 1))
    }

    fn holder_of<'a>(&'a self, frame: Frame<'_>, stop: &'a Stop) -> Option<&'a str> {
        let spans = self.stops.iter().flat_map(|stop| stop.outcome.spans.iter().flatten());
        let holds = |span: &&Span| span.script == frame.script && (span.from..=span.to).contains(&frame.at);
        self.likeliest(spans.filter(holds).map(|span| span.alias.as_str()).collect(), stop)
    }

    /// A bundle's script holds the code of many extensions, so it says nothing of which.
    fn namer_of<'a>(&'a self, url: &str, stop: &'a Stop) -> Option<&'a str> {
        let namers = self.site.extensions().filter(|x| scripts_of(*x).any(|script| script == path_of(url)));
        self.likeliest(namers.filter(|x| x.type_name() != "bundle").map(|x| x.alias()).collect(), stop)
    }

    pub fn blame<'a>(&'a self, incident: &'a Incident, stop: &'a Stop) -> Blame<'a> {
        let owners = &self.site.owners;
        let calls = frames(incident.stack.as_deref().unwrap_or_default());
        let calls: Vec<Frame<'_>> = calls.filter(|frame| owners.of_script(frame.script).is_some()).collect();
        let frame = calls.first().copied();
        let is_named =
            |extension: &registry::Extension<'_>| incident.message.contains(&format!("\"{}\"", extension.alias()));
        let sure = (incident.alias.as_deref())
            .or_else(|| calls.iter().find_map(|frame| self.holder_of(*frame, stop)))
            .or_else(|| calls.iter().find_map(|frame| self.namer_of(frame.script, stop)))
            .or_else(|| self.namer_of(incident.url.as_deref()?, stop))
            // Umbraco's own complaints quote the alias.
            .or_else(|| self.site.extensions().find(is_named).map(|extension| extension.alias()));
        if sure.is_some() {
            return Blame { frame, ..self.blaming(sure) };
        }
        let subject = self.subject(stop);
        let script = frame.map(|frame| frame.script).or(incident.url.as_deref());
        let Some(package) = script.and_then(|script| owners.of_script(script)) else {
            return Blame { is_guess: true, ..self.blaming(subject) };
        };
        let is_its = |alias: &&str| owners.of(alias) == Some(package);
        let present: Vec<&str> =
            stop.outcome.look.iter().flat_map(|x| &x.present).map(String::as_str).filter(is_its).collect();
        let alias = subject.filter(is_its).or(present.first().copied().filter(|_| present.len() == 1));
        Blame { alias, package: Some(package), frame, is_guess: true }
    }

    /// A tab or a menu item is drawn by Umbraco's element, from the label in a package's manifest.
    pub fn blame_key<'a>(&'a self, RawKey { key, within }: &'a RawKey, stop: &'a Stop) -> Blame<'a> {
        let is_labelled = |extension: &registry::Extension<'_>| {
            extension
                .meta_entries()
                .any(|(_, value)| value.as_str().is_some_and(|text| text.trim_end_matches(['.', '…']) == key))
        };
        let labelled: Vec<&str> = self.site.extensions().filter(is_labelled).map(|x| x.alias()).collect();
        let within = within.as_deref();
        let by_label = within.filter(|alias| labelled.contains(alias)).or(labelled.first().copied());
        self.blaming(by_label.or(within).or(self.subject(stop)))
    }
}
