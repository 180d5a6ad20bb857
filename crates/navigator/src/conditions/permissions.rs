//! Which of a user's permission entries and start nodes speak for an entity.

use super::probes::{ANCESTORS, FALLBACK_VERBS, Found, PERMISSIONS, Probe, START_NODES, UNIQUE};
use super::{Expected, Finding};
use crate::Context;
use crate::context::{Fact, Permission};
use crate::verdict::all;

/// What a permission entry is about.
#[derive(Debug, Clone)]
pub(crate) enum Subject {
    Document,
    Element,
    ElementFolder,
    /// The property type with this key. Without one, Umbraco throws as soon as it compares an entry.
    PropertyType(Option<String>),
}

impl Subject {
    fn id_in<'a>(&self, entry: &'a Permission) -> Option<&'a str> {
        let (model, reference) = match self {
            Self::Document => ("DocumentPermissionPresentationModel", &entry.document),
            Self::Element => ("ElementPermissionPresentationModel", &entry.element),
            Self::ElementFolder => ("ElementContainerPermissionPresentationModel", &entry.element_container),
            Self::PropertyType(_) => ("DocumentPropertyValuePermissionPresentationModel", &entry.property_type),
        };
        reference.as_ref().filter(|_| entry.model == model).map(|reference| reference.id.as_str())
    }
}

/// The entity and its ancestors, nearest first. A None stands for steps that are not known.
fn path(context: &Context) -> impl Iterator<Item = Option<&str>> {
    let unique = match (UNIQUE.read)(context) {
        Found::Unknown => Some(None),
        Found::Text(unique) => Some(Some(unique)),
        _ => None,
    };
    let ancestors = context.entity.as_ref().then(|entity| &entity.ancestors);
    let known = ancestors.known().copied().into_iter().flatten().rev().flatten();
    unique.into_iter().chain(ancestors.is_unknown().then_some(None)).chain(known.map(|unique| Some(unique.as_str())))
}

pub(super) const START_NODE_PROBES: [Probe; 3] = [START_NODES, UNIQUE, ANCESTORS];

pub(super) fn is_within_start_node(context: &Context) -> Option<bool> {
    let start_nodes = (START_NODES.read)(context);
    crate::verdict::any(path(context).map(|step| match (start_nodes, step) {
        (Found::Unknown, _) => None,
        (_, Some(unique)) => Some(start_nodes.has(unique)),
        (_, None) => start_nodes.texts().next().is_none().then_some(false),
    }))
}

pub(super) fn start_node_finding(context: &Context) -> Option<Finding> {
    let steps: Vec<String> = path(context).flatten().map(str::to_owned).collect();
    let decided_by = steps.iter().find(|unique| (START_NODES.read)(context).has(unique)).cloned();
    let finding = Finding::of(START_NODES, Expected::HasAny(Some(steps).filter(|steps| !steps.is_empty())?), context);
    Some(Finding { decided_by, passes: is_within_start_node(context), ..finding })
}

/// What is asked of the verbs that the user holds for a subject.
#[derive(Debug, Clone)]
pub(crate) struct Verbs {
    pub subject: Subject,
    pub expected: Vec<Expected>,
}

/// Where the verbs come from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Entry(usize),
    Fallback,
    Throws,
}

impl Verbs {
    pub fn probes(&self) -> &'static [Probe] {
        match self.subject {
            Subject::PropertyType(_) => &[FALLBACK_VERBS, PERMISSIONS],
            _ => &[FALLBACK_VERBS, PERMISSIONS, UNIQUE, ANCESTORS],
        }
    }

    /// Every source that could decide, given what is known. None if the entries themselves are unknown.
    fn sources<'a>(&self, context: &'a Context) -> Option<(&'a [Permission], Vec<Source>)> {
        let entries: &[Permission] = match context.user().then(|user| &user.permissions) {
            Fact::Unknown => return None,
            Fact::Absent => &[],
            Fact::Known(entries) => entries,
        };
        let ids = entries.iter().enumerate().filter_map(|(index, entry)| Some((index, self.subject.id_in(entry)?)));
        let mut sources = Vec::new();
        let last = match &self.subject {
            Subject::PropertyType(None) => ids.clone().next().map(|_| Source::Throws),
            Subject::PropertyType(Some(key)) => ids.clone().find(|(_, id)| id == key).map(|x| Source::Entry(x.0)),
            // Umbraco puts the entries in a map, so the last for a node wins.
            _ => path(context).find_map(|step| {
                if step.is_none() {
                    sources.extend(ids.clone().map(|(index, _)| Source::Entry(index)));
                }
                ids.clone().rfind(|(_, id)| Some(*id) == step).map(|(index, _)| Source::Entry(index))
            }),
        };
        sources.push(last.unwrap_or(Source::Fallback));
        Some((entries, sources))
    }

    pub fn passes(&self, context: &Context) -> Option<bool> {
        if self.expected.is_empty() && !matches!(self.subject, Subject::PropertyType(None)) {
            return Some(true);
        }
        let (entries, sources) = self.sources(context)?;
        let accepts = |verbs: Found<'_>| all(self.expected.iter().map(|expected| expected.accepts(verbs)));
        let answers = sources.into_iter().map(|source| match source {
            Source::Entry(index) => accepts(Found::Texts(&entries[index].verbs)),
            Source::Fallback => accepts((FALLBACK_VERBS.read)(context)),
            Source::Throws => Some(false),
        });
        answers.reduce(|a, b| a.filter(|_| a == b)).flatten()
    }

    /// What the nearest known entry, or else the fallback, holds.
    pub fn findings(&self, context: &Context) -> Vec<Finding> {
        let (entries, sources) = self.sources(context).unwrap_or_default();
        let is_decided = self.passes(context).is_some();
        let finding = |expected: &Expected| match sources.last() {
            Some(Source::Throws) => None,
            Some(Source::Entry(index)) => {
                let (entry, path) = (&entries[*index], format!("user.permissions.{index}.verbs"));
                let finding = Finding::new(FALLBACK_VERBS, path, expected.clone(), Found::Texts(&entry.verbs));
                Some(Finding { decided_by: self.subject.id_in(entry).map(str::to_owned), ..finding })
            }
            _ => Some(Finding::of(FALLBACK_VERBS, expected.clone(), context)),
        };
        let findings = self.expected.iter().filter_map(finding);
        findings.map(|finding| Finding { passes: finding.passes.filter(|_| is_decided), ..finding }).collect()
    }
}
