//! What the rules look at, and who is to blame.

use std::collections::{HashMap, HashSet};

use navigator::Navigator;
use navigator::inspect::{Demands, ignores_conditions};
use registry::{CodeFacts, DropCause, Dropped, Extension, Graph, Manifest, Origin};

use crate::Problem;
use crate::fields::Fields;
use crate::limits::Limits;
use crate::menus::Menus;
use crate::names::Speller;
use crate::types::{is_umbracos, is_used_by_alias};

/// What to check.
#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    /// Core and the inputs.
    pub navigator: &'a Navigator,
    /// What linking the inputs' scripts showed.
    pub code: &'a CodeFacts,
    /// Whether the inputs can register nothing but what was read.
    pub is_read_whole: bool,
    /// Whether to report core's faults, in place of the inputs'.
    pub is_core: bool,
}

pub(crate) struct Site<'a> {
    pub navigator: &'a Navigator,
    pub graph: &'a Graph,
    pub code: &'a CodeFacts,
    pub fields: Fields<'a>,
    pub menus: Menus<'a>,
    pub speller: Speller,
    pub has_core: bool,
    subject: Subject<'a>,
    demands: HashMap<&'a str, Vec<Demands>>,
    dropped: HashMap<&'a str, Vec<&'a Dropped>>,
    /// Whether an input names its extensions as core does, as Umbraco's own add-ons do.
    shares_cores_vendor: bool,
    /// The packages with a bundle or entry point that does not run.
    stricken_packages: HashSet<&'a str>,
}

/// One entry of an extension's `conditions`.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub extension: Extension<'a>,
    pub index: usize,
    pub demands: &'a Demands,
}

impl<'a> Entry<'a> {
    pub fn config(self) -> &'a serde_json::Value {
        &self.extension.conditions()[self.index]
    }

    pub fn origin(self) -> &'a Origin {
        self.extension.condition_origin(self.index)
    }

    pub fn problem(self, what: String) -> Problem {
        Problem::at(self.origin(), self.extension.alias(), what)
    }
}

const CORE_VENDOR: &str = "Umb";

fn vendor(alias: &str) -> &str {
    alias.split('.').next().unwrap_or(alias)
}

/// Whether an alias begins as core's do or as the extension's own, and so is unlikely to be a third package's.
pub(crate) fn is_close_to_home(alias: &str, extension: Extension<'_>) -> bool {
    [CORE_VENDOR, vendor(extension.alias())].iter().any(|home| vendor(alias).eq_ignore_ascii_case(home))
}

impl<'a> Site<'a> {
    pub fn new(subject: Subject<'a>) -> Self {
        let (navigator, graph) = (subject.navigator, subject.navigator.graph());
        let heeds = |type_name| !ignores_conditions(type_name) && !is_used_by_alias(type_name);
        let conditional = graph.extensions().filter(|x| !x.conditions().is_empty() && heeds(x.type_name()));
        let mut dropped: HashMap<&str, Vec<&Dropped>> = HashMap::new();
        graph.registry().dropped().iter().for_each(|x| dropped.entry(x.manifest.alias()).or_default().push(x));
        let lost = graph.registry().dropped().iter().filter(|x| x.cause == DropCause::NotLoaded);
        let site = Self {
            menus: Menus::default(),
            dropped,
            navigator,
            graph,
            code: subject.code,
            stricken_packages: lost.map(|x| &*x.manifest.origin().package).collect(),
            fields: Fields::new(graph),
            speller: Speller::default(),
            has_core: graph.of_type("condition").any(|condition| condition.origin().is_core()),
            subject,
            demands: conditional.map(|extension| (extension.alias(), navigator.demands(extension))).collect(),
            shares_cores_vendor: graph.extensions().any(|x| vendor(x.alias()) == CORE_VENDOR && !x.origin().is_core()),
        };
        Self { menus: Menus::new(graph.of_type("sectionSidebarApp").map(|app| (app, site.limits(app)))), ..site }
    }

    /// The manifests with this alias that are not in the registry.
    pub fn dropped(&self, alias: &str) -> impl Iterator<Item = &'a Dropped> {
        self.dropped.get(alias).into_iter().flatten().copied()
    }

    /// The aliases that are not registered, because what is written there keeps their script from running.
    pub fn lost_by(&self, origin: &Origin) -> impl Iterator<Item = &'a str> {
        let dropped = if self.stricken_packages.is_empty() { &[] } else { self.graph.registry().dropped() }.iter();
        dropped.filter(move |x| x.cause == DropCause::NotLoaded && x.by == *origin).map(|x| x.manifest.alias())
    }

    pub fn kinds_of(&self, type_name: &str) -> impl Iterator<Item = &'a Manifest> {
        self.graph.registry().kinds().iter().filter(move |kind| kind.text("matchType") == Some(type_name))
    }

    /// Whether what is written there is being checked.
    pub fn blames(&self, origin: &Origin) -> bool {
        origin.is_core() == self.subject.is_core
    }

    /// The extensions that are being checked.
    pub fn own(&self) -> impl Iterator<Item = Extension<'a>> {
        self.graph.extensions().filter(|extension| self.blames(extension.origin()))
    }

    /// Those of them whose type Umbraco defines. A package's own type means whatever its code says.
    pub fn own_standard(&self) -> impl Iterator<Item = Extension<'a>> {
        self.own().filter(|extension| is_umbracos(extension.type_name()))
    }

    pub fn own_of_type(&self, type_name: &str) -> impl Iterator<Item = Extension<'a>> {
        self.graph.of_type(type_name).filter(|extension| self.blames(extension.origin()))
    }

    /// What each of the conditions that Umbraco evaluates for an extension asks for.
    pub fn demands(&self, extension: Extension<'_>) -> &[Demands] {
        self.demands.get(extension.alias()).map_or(&[], Vec::as_slice)
    }

    /// The conditions that Umbraco evaluates for an extension.
    pub fn entries(&self, extension: Extension<'a>) -> impl Iterator<Item = Entry<'_>> {
        self.demands(extension).iter().enumerate().map(move |(index, demands)| Entry { extension, index, demands })
    }

    /// The conditions that are being checked, those appended to others' extensions included.
    pub fn own_entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let entries = self.graph.extensions().flat_map(|extension| self.entries(extension));
        entries.filter(|entry| self.blames(entry.origin()))
    }

    /// What an extension's conditions together allow.
    pub fn limits(&self, extension: Extension<'a>) -> Limits {
        let mut limits = Limits::of_manifest(extension);
        self.entries(extension).for_each(|entry| limits.add(self.graph, entry.demands));
        limits
    }

    /// Whether something that only running code would tell decides where it shows.
    pub fn has_opaque_condition(&self, extension: Extension<'a>) -> bool {
        self.navigator.has_unread_conditions(extension) || self.entries(extension).any(|entry| entry.demands.is_opaque)
    }

    /// A problem that rests on nothing being registered under `alias`. None if core is not loaded and may have it,
    /// or if a script that does not load has it, for that is then the finding.
    pub fn given_no(&self, alias: &str, problem: Problem) -> Option<Problem> {
        match (vendor(alias) == CORE_VENDOR || alias.starts_with("Umbraco."), self.has_core) {
            (true, false) => None,
            _ if self.dropped(alias).any(|dropped| dropped.cause == DropCause::NotLoaded) => None,
            _ if vendor(alias) == CORE_VENDOR && !self.shares_cores_vendor => Some(problem),
            _ => Some(self.given_all_is_read(problem)),
        }
    }

    /// A problem that rests on the inputs registering no more than was read.
    pub fn given_no_more(&self, problem: Problem) -> Problem {
        let extension = problem.diagnostic.alias.as_deref().and_then(|alias| self.graph.get(alias));
        let has_lost = extension.is_some_and(|x| self.stricken_packages.contains(&*x.origin().package));
        if has_lost && self.subject.is_read_whole {
            return problem.unsure("the script that does not load is to supply it");
        }
        self.given_all_is_read(problem)
    }

    fn given_all_is_read(&self, problem: Problem) -> Problem {
        if self.subject.is_read_whole { problem } else { problem.unsure("code that could not be read supplies it") }
    }

    /// Whether it asks for a kind that is not registered, and so may lack much that the kind would give.
    pub fn lacks_its_kind(&self, extension: Extension<'a>) -> bool {
        let is_missing = extension.kind().is_some() && extension.kind_manifest().is_none();
        is_missing || (extension.has_unread() && extension.is_unread("/kind"))
    }

    /// "did you mean …?", with the nearest alias of that type.
    pub fn suggest_alias(&self, type_name: &str, alias: &str) -> Option<String> {
        self.speller.suggest(alias, self.graph.of_type(type_name).map(Extension::alias))
    }
}
