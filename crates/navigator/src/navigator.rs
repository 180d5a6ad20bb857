use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use registry::{Diagnostic, Extension, Graph, Registry, Severity};

use crate::conditions::Site;
use crate::inspect::filtered_field;
use crate::lists::List;
use crate::paths::Homes;
use crate::releases::Quirks;

/// Answers questions about one registry. Each part is worked out when first needed.
#[derive(Debug)]
pub struct Navigator {
    graph: Graph,
    pub(crate) version: Option<String>,
    pub(crate) quirks: Quirks,
    pub(crate) site: Site,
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

    pub(crate) fn may_register_more(&self) -> bool {
        self.is_partial
    }

    /// The registry, with its links.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn list(&self, type_name: &str) -> &List {
        static EMPTY: LazyLock<List> = LazyLock::new(List::default);
        self.lists.get(type_name).map_or(&EMPTY, |list| list.get_or_init(|| List::new(self, type_name)))
    }

    /// What an English-speaking user reads: `meta.label`, else `name`, else the alias.
    pub fn label(&self, extension: Extension<'_>) -> String {
        let written = [extension.meta_text("label"), extension.text("name")];
        match written.into_iter().flatten().find(|text| !text.is_empty()) {
            Some(text) if text.contains('#') => self.graph.terms().localize(text),
            text => text.unwrap_or(extension.alias()).to_owned(),
        }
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
