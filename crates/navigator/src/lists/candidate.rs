use registry::{Extension, js};
use serde_json::Value;

use super::Filter;
use crate::conditions::probes::{ALLOWED_SECTIONS, SECTION, WORKSPACE_ALIAS};
use crate::conditions::{Compiler, Condition, Expected, Test, UNREAD};
use crate::rendering::{ignores_conditions, label, lacking, loads_when_opened};
use crate::verdict::all;
use crate::{Context, Risk};

/// The keys under which a list offers an extension: entity types, menus, workspace actions or sections.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Scope {
    Everywhere,
    Keys(Vec<String>),
    /// Text in place of a list, which `includes` searches for a part.
    Text(String),
    /// These keys, and perhaps others that could not be read.
    Partial(Vec<String>),
    /// The filter throws on it.
    Throws,
}

impl Scope {
    fn of(extension: Extension<'_>, conditions: &[Condition]) -> Self {
        let manifest = extension.manifest();
        let keys = |pointer| js::strings(manifest.pointer(pointer)).map(str::to_owned).collect();
        match Filter::of(extension.type_name()) {
            Filter::None => Self::Everywhere,
            Filter::BySection => conditions.iter().find_map(sections_of).map_or(Self::Everywhere, Self::Keys),
            Filter::Includes(field) | Filter::Names(field) | Filter::Equals(field) if manifest.is_unread(field) => {
                Self::Partial(keys(field))
            }
            Filter::Includes(field) => match manifest.pointer(field) {
                Some(Value::Array(_)) => Self::Keys(keys(field)),
                Some(Value::String(text)) => Self::Text(text.clone()),
                _ => Self::Throws,
            },
            Filter::Names(field) => Self::Keys(keys(field)),
            Filter::Equals(_) if manifest.pointer("/meta").is_none_or(Value::is_null) => Self::Throws,
            Filter::Equals(field) => {
                Self::Keys(manifest.pointer(field).and_then(Value::as_str).map(str::to_owned).into_iter().collect())
            }
        }
    }

    pub fn admits(&self, key: &str) -> Option<bool> {
        match self {
            Self::Everywhere => Some(true),
            Self::Keys(keys) => Some(keys.iter().any(|x| x == key)),
            Self::Text(text) => Some(text.contains(key)),
            Self::Partial(keys) => keys.iter().any(|x| x == key).then_some(true),
            Self::Throws => Some(false),
        }
    }

    pub fn keys(&self) -> &[String] {
        match self {
            Self::Keys(keys) | Self::Partial(keys) => keys,
            Self::Text(text) => std::slice::from_ref(text),
            Self::Everywhere | Self::Throws => &[],
        }
    }
}

fn sections_of(condition: &Condition) -> Option<Vec<String>> {
    let values = match &condition.test {
        Test::Fact(probe, Expected::Is(value)) if probe.path == SECTION.path => std::slice::from_ref(value),
        Test::Fact(probe, Expected::OneOf(values)) if probe.path == SECTION.path => values,
        _ => return None,
    };
    Some(values.iter().filter_map(Value::as_str).map(str::to_owned).collect())
}

/// An extension, compiled so that judging it reads no JSON.
#[derive(Debug, Clone)]
pub(crate) struct Candidate {
    pub alias: String,
    pub label: String,
    pub risk: Option<Risk>,
    pub scope: Scope,
    pub conditions: Vec<Condition>,
    /// What the UI asks before any condition.
    pub gate: Test,
    /// What it needs in order to render, and does not have.
    pub lacks: Option<&'static str>,
    /// The browser cannot load its code.
    pub fails_to_load: bool,
    loads_when_opened: bool,
    /// `conditions` is not a list, which makes the initializer throw.
    pub has_malformed_conditions: bool,
    /// It may have more conditions than were read.
    pub has_unread_conditions: bool,
    /// The members of its list that name it in `overwrites`.
    pub overwriters: Vec<usize>,
}

impl Candidate {
    pub(super) fn new(compiler: Compiler<'_>, extension: Extension<'_>) -> Self {
        let heeds_conditions = !ignores_conditions(extension.type_name());
        let indices = 0..if heeds_conditions { extension.conditions().len() } else { 0 };
        let conditions: Vec<Condition> = indices.map(|index| compiler.condition(extension, index)).collect();
        // The entry after the last is unread only when the list itself is.
        let next_entry = || format!("/conditions/{}", extension.conditions().len());
        let is_unread = || extension.is_unread(&next_entry()) || extension.is_unread("/kind");
        let is_malformed = extension.field("conditions").is_some_and(|list| !list.is_array() && !list.is_null());
        let gate = match extension.type_name() {
            "section" => Test::Fact(ALLOWED_SECTIONS, Expected::HasAll(vec![extension.alias().to_owned()])),
            "webMcpWorkspaceToolset" => Test::Fact(WORKSPACE_ALIAS, Expected::Provided),
            _ => Test::ALWAYS,
        };
        Self {
            alias: extension.alias().to_owned(),
            label: label(compiler.graph, extension),
            risk: Risk::of(extension),
            scope: Scope::of(extension, &conditions),
            conditions,
            gate,
            lacks: lacking(extension, compiler.quirks),
            fails_to_load: extension.load_failure().is_some(),
            loads_when_opened: loads_when_opened(extension.type_name()),
            has_malformed_conditions: heeds_conditions && is_malformed,
            has_unread_conditions: heeds_conditions && extension.has_unread() && is_unread(),
            overwriters: Vec::new(),
        }
    }

    /// Whether its own initializer permits it, before overwrites.
    pub fn is_permitted(&self, context: &Context) -> Option<bool> {
        if self.lacks.is_some() || self.has_malformed_conditions || (self.fails_to_load && !self.loads_when_opened) {
            return Some(false);
        }
        let conditions = self.conditions.iter().map(|condition| condition.passes(context));
        all(conditions.chain([self.gate.passes(context), (!self.has_unread_conditions).then_some(true)]))
    }

    pub fn needs<'a>(&'a self, context: &Context, visit: &mut impl FnMut(&'a str)) {
        self.gate.needs(context, &mut |fact| visit(fact));
        self.conditions.iter().for_each(|condition| condition.needs(context, visit));
        if self.has_unread_conditions {
            visit(UNREAD);
        }
    }
}
