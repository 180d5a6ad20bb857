//! Umbraco's conditions, evaluated on the facts of a context.

mod config;
mod core;
mod demands;
mod expected;
mod permissions;
pub(crate) mod probes;
mod test;

use registry::{Extension, Graph, js};
use serde_json::{Value, json};

use self::core::{DEFINITIONS, PREFIX};
use config::Config;
pub(crate) use config::Site;
pub(crate) use demands::config_keys;
pub use demands::{Demand, Demands};
pub use expected::Expected;
pub use test::Finding;
pub(crate) use test::Test;

use crate::releases::Quirks;
use crate::rendering::has_api;
use crate::{Context, FactChange};

/// Stands among an extension's needs for a part of it that only running its code would reveal.
pub const UNREAD: &str = "[code]";

/// One entry of an extension's `conditions`.
#[derive(Debug, Clone)]
pub(crate) struct Condition {
    /// `conditions.` and its alias: where a context answers it outright.
    answer_path: String,
    pub is_registered: bool,
    pub test: Test,
}

const ANSWERS: &str = "conditions.";

impl Condition {
    pub fn alias(&self) -> &str {
        &self.answer_path[ANSWERS.len()..]
    }

    /// The context's own word on it, which nothing can give for a condition that is not registered.
    pub fn answer(&self, context: &Context) -> Option<bool> {
        context.answer(self.alias()).filter(|_| self.is_registered)
    }

    pub fn passes(&self, context: &Context) -> Option<bool> {
        self.answer(context).or_else(|| self.test.passes(context))
    }

    pub fn needs<'a>(&'a self, context: &Context, visit: &mut impl FnMut(&'a str)) {
        match self.test {
            _ if self.answer(context).is_some() => {}
            Test::Opaque(_) => visit(if self.alias().is_empty() { UNREAD } else { &self.answer_path }),
            _ => self.test.needs(context, &mut |fact| visit(fact)),
        }
    }

    pub fn remedy(&self, context: &Context) -> Option<Vec<FactChange>> {
        match self.answer(context) {
            Some(false) => Some(vec![FactChange::Set { fact: self.answer_path.clone(), value: true.into() }]),
            Some(true) => Some(Vec::new()),
            None => self.test.remedy(context),
        }
    }
}

impl Site {
    /// A site that has registered all that a condition can ask for.
    const EQUIPPED: Self = Self { has_mfa_provider: true, has_linkable_login: true };

    pub fn of(graph: &Graph) -> Self {
        let is_linkable = |provider: Extension<'_>| {
            provider.meta("linking").and_then(|linking| linking.get("allowManualLinking")).is_some_and(js::is_truthy)
        };
        Self {
            has_mfa_provider: graph.of_type("mfaLoginProvider").next().is_some(),
            has_linkable_login: graph.of_type("authProvider").any(is_linkable),
        }
    }
}

/// What turns the manifests of one registry into tests.
#[derive(Clone, Copy)]
pub(crate) struct Compiler<'a> {
    pub graph: &'a Graph,
    pub quirks: Quirks,
    pub site: Site,
    /// Some code could not be read, so a condition which seems unregistered may not be.
    pub is_partial: bool,
}

impl Compiler<'_> {
    /// Compiles the entry at `index` of an extension's `conditions`.
    pub fn condition(self, extension: Extension<'_>, index: usize) -> Condition {
        let value = &extension.conditions()[index];
        let alias = value.get("alias").and_then(Value::as_str).unwrap_or_default();
        let is_unread = |field: &str| {
            let pointer = format!("/conditions/{index}{field}");
            extension.has_unread() && extension.is_unread(&pointer)
        };
        let manifest = self.graph.get_of_type("condition", alias);
        let definition = alias.strip_prefix(PREFIX).and_then(|name| DEFINITIONS.iter().find(|x| x.name == name));
        let (is_registered, test) = match (manifest, definition) {
            (None, _) if alias.is_empty() && is_unread("/alias") => (true, Test::Opaque("it could not be read")),
            (None, _) if alias.is_empty() => (false, Test::Never("it is not an object with an `alias`")),
            (None, None) if self.is_partial && !alias.starts_with(PREFIX) => {
                (true, Test::Opaque("nothing that could be read registers it"))
            }
            (None, _) => (false, Test::Never("no loaded package registers it")),
            (Some(manifest), _) if !has_api(manifest) => {
                (false, Test::Never("its manifest has neither `api` nor `js`"))
            }
            (Some(manifest), _) if manifest.load_failure().is_some() => (false, Test::Never("its code does not load")),
            // A manifest with no position comes from a dump, where a later release's core looks like a package.
            (Some(manifest), Some(definition)) if manifest.origin().is_core() || manifest.origin().line.is_none() => {
                let config = Config { value, quirks: self.quirks, site: self.site };
                let test = (definition.compile)(config);
                (true, if is_unread("") { Test::Opaque("its config could not be read") } else { test })
            }
            (Some(_), _) => (true, Test::Opaque("it is decided by its own code")),
        };
        Condition { answer_path: format!("{ANSWERS}{alias}"), is_registered, test }
    }
}

/// What one of core's conditions means.
#[derive(Debug, Clone, PartialEq)]
pub struct ConditionDoc {
    /// Its alias.
    pub alias: String,
    /// Completes "Passes when…".
    pub passes_when: &'static str,
    /// The facts that it can need.
    pub facts: Vec<&'static str>,
}

/// Describes every condition of core's that can be evaluated.
pub fn core_conditions() -> impl Iterator<Item = ConditionDoc> {
    DEFINITIONS.iter().map(|definition| {
        let mut facts = Vec::new();
        // Between them, these configs make each condition ask for all that it can.
        for value in [json!({ "element": {}, "folder": {}, "allOf": ["x"] }), json!({ "match": "x" })] {
            let site = Site::EQUIPPED;
            (definition.compile)(Config { value: &value, quirks: Quirks::of(None), site }).probes(&mut |probe| {
                facts.extend(Some(probe.path).filter(|path| !facts.contains(path)));
            });
        }
        let has_part = |whole: &str, facts: &[&str]| facts.iter().any(|x| x.starts_with(&format!("{whole}.")));
        let facts = facts.iter().copied().filter(|fact| !has_part(fact, &facts)).collect();
        ConditionDoc { alias: format!("{PREFIX}{}", definition.name), passes_when: definition.passes_when, facts }
    })
}

/// A condition's alias without core's prefix, and its config.
pub fn condition_words(config: &Value) -> String {
    let alias = config.get("alias").and_then(Value::as_str).unwrap_or_default();
    let fields = config.as_object().into_iter().flatten().filter(|(key, _)| *key != "alias");
    let fields: String = fields.map(|(key, value)| format!(" {key}={}", value.to_string().replace('"', ""))).collect();
    format!("{}{fields}", alias.strip_prefix(PREFIX).unwrap_or(alias))
}
