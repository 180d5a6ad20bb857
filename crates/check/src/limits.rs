//! What a set of conditions leaves possible.

use std::collections::{BTreeMap, BTreeSet};

use navigator::Expected;
use navigator::inspect::{Demand, Demands};
use registry::{Extension, Graph, js};
use serde_json::Value;

pub(crate) const SECTION: &str = "section";
pub(crate) const WORKSPACE: &str = "workspace.alias";
pub(crate) const WORKSPACE_TYPE: &str = "workspace.entityType";
const ENTITY_TYPE: &str = "entity.entityType";

#[derive(Debug, Clone, Default)]
pub(crate) struct Limits {
    /// The values that a fact may have.
    only: BTreeMap<&'static str, BTreeSet<String>>,
    /// What a list must hold.
    held: BTreeSet<(&'static str, String)>,
    /// What a fact must not be, or a list must not hold.
    barred: BTreeSet<(&'static str, String)>,
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Limits {
    /// What its list's filter allows, where a condition can ask about the same.
    pub fn of_manifest(extension: Extension<'_>) -> Self {
        let mut limits = Self::default();
        let listed = extension.field("forEntityTypes").filter(|x| x.as_array().is_some_and(|list| !list.is_empty()));
        if extension.type_name() == "entityAction" && listed.is_some() && !extension.is_unread("/forEntityTypes") {
            limits.confine(ENTITY_TYPE, js::strings(listed).map(str::to_owned));
        }
        limits
    }

    fn confine(&mut self, fact: &'static str, values: impl IntoIterator<Item = String>) {
        let values: BTreeSet<String> = values.into_iter().collect();
        self.only.entry(fact).and_modify(|allowed| allowed.retain(|x| values.contains(x))).or_insert(values);
    }

    pub fn add(&mut self, graph: &Graph, demands: &Demands) {
        for Demand { fact, expected } in &demands.facts {
            match expected {
                Expected::Is(value) => self.confine(fact, [plain(value)]),
                Expected::OneOf(values) => self.confine(fact, values.iter().map(plain)),
                Expected::IsIgnoringCase(text) => self.confine(fact, [text.to_lowercase()]),
                Expected::IsNot(value) => _ = self.barred.insert((fact, plain(value))),
                Expected::HasAll(items) => self.held.extend(items.iter().map(|item| (*fact, item.clone()))),
                Expected::HasNone(items) => self.barred.extend(items.iter().map(|item| (*fact, item.clone()))),
                _ => {}
            }
            // A package's workspace may answer any entity type, as its code decides.
            let entity_type = |alias: &String| {
                let workspace = graph.get_of_type("workspace", alias).filter(|x| x.origin().is_core())?;
                workspace.meta_text("entityType").map(str::to_lowercase)
            };
            let workspaces = self.only.get(WORKSPACE).filter(|aliases| *fact == WORKSPACE && !aliases.is_empty());
            if let Some(types) = workspaces.and_then(|x| x.iter().map(entity_type).collect::<Option<Vec<_>>>()) {
                self.confine(WORKSPACE_TYPE, types);
            }
        }
    }

    /// The values that a fact may have. None if it may have any.
    pub fn allowed(&self, fact: &str) -> Option<&BTreeSet<String>> {
        self.only.get(fact)
    }

    /// The facts that no value satisfies.
    pub fn conflicts(&self) -> impl Iterator<Item = &'static str> {
        let is_barred = |fact, value: &String| self.barred.contains(&(fact, value.clone()));
        let exhausted = self.only.iter().filter(move |(fact, values)| values.iter().all(|x| is_barred(**fact, x)));
        exhausted.map(|(fact, _)| *fact).chain(self.held.intersection(&self.barred).map(|(fact, _)| *fact))
    }

    /// Whether no context satisfies both.
    pub fn excludes(&self, other: &Self) -> bool {
        let mut both = self.clone();
        other.only.iter().for_each(|(fact, values)| both.confine(fact, values.iter().cloned()));
        both.held.extend(other.held.iter().cloned());
        both.barred.extend(other.barred.iter().cloned());
        both.conflicts().next().is_some()
    }
}
