use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use registry::{Diagnostic, Extension, Graph, Registry, Severity};

use crate::conditions::{Compiler, Demands, Site};
use crate::homes::Homes;
use crate::lists::{List, filtered_field};
use crate::releases::Quirks;
use crate::rendering;

/// Answers questions about one registry. Each part is worked out when first needed.
#[derive(Debug)]
pub struct Navigator {
    graph: Graph,
    pub(crate) version: Option<String>,
    pub(crate) quirks: Quirks,
    site: Site,
    is_partial: bool,
    lists: HashMap<String, OnceLock<List>>,
    pub(crate) homes: OnceLock<Homes>,
}

impl Navigator {
    /// Follows the rules of that release of Umbraco, or of the newest.
    pub fn new(registry: Registry, version: Option<&str>) -> Self {
        let graph = Graph::new(registry);
        Self {
            version: version.map(str::to_owned),
            quirks: Quirks::of(version),
            site: Site::of(&graph),
            is_partial: false,
            lists: graph.type_names().map(|type_name| (type_name.to_owned(), OnceLock::new())).collect(),
            homes: OnceLock::new(),
            graph,
        }
    }

    /// Says that some code could not be read, so that a condition which seems unregistered may not be.
    #[must_use]
    pub fn partial(self, is_partial: bool) -> Self {
        Self { is_partial, ..self }
    }

    fn compiler(&self) -> Compiler<'_> {
        Compiler { graph: &self.graph, quirks: self.quirks, site: self.site, is_partial: self.is_partial }
    }

    /// The registry, with its links.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn list(&self, type_name: &str) -> &List {
        static EMPTY: LazyLock<List> = LazyLock::new(List::default);
        self.lists.get(type_name).map_or(&EMPTY, |list| list.get_or_init(|| List::new(self.compiler(), type_name)))
    }

    /// What an English-speaking user reads: `meta.label`, else `name`, else the alias.
    pub fn label(&self, extension: Extension<'_>) -> String {
        rendering::label(&self.graph, extension)
    }

    /// What the UI needs of it and has no fallback for.
    pub fn lacking(&self, extension: Extension<'_>) -> Option<&'static str> {
        rendering::lacking(extension, self.quirks)
    }

    /// What each entry of an extension's `conditions` asks for.
    pub fn demands(&self, extension: Extension<'_>) -> Vec<Demands> {
        self.compiler().demands(extension)
    }

    /// Reports each manifest on which the UI's filter throws, which hides every other extension of its type.
    pub fn broken_lists(&self) -> Vec<Diagnostic> {
        let broken = |type_name: &str| {
            let field = filtered_field(type_name)?;
            let culprit = self.graph.of_type(type_name).nth(self.list(type_name).broken_by?)?;
            let (alias, field) = (culprit.alias(), field[1..].replace('/', "."));
            let message = format!(
                "`{alias}` has no `{field}` of its own, so Umbraco's filter throws and shows no {type_name} at all"
            );
            Some(Diagnostic::new(Severity::Error, "filter-throws", message).at(culprit.origin()).about(alias))
        };
        ["entityAction", "entityCreateOptionAction", "menuItem", "workspace"].into_iter().filter_map(broken).collect()
    }
}
