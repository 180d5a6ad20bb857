//! A condition's config, compiled to the questions that it asks of a context.

use serde::Serialize;
use serde_json::Value;

use super::Expected;
use super::permissions::{self, Verbs};
use super::probes::{Found, OPEN_USER, Probe, USER_ID};
use crate::verdict::{all, any};
use crate::{Context, FactChange};

#[derive(Debug, Clone)]
pub(crate) enum Test {
    /// No context passes, for this reason.
    Never(&'static str),
    /// Only the context's `conditions` can answer, for this reason.
    Opaque(&'static str),
    Fact(Probe, Expected),
    /// The first fact must be true if it is given, and the second if not.
    Overridden(Probe, Probe),
    /// The open user is not the one signed in.
    AnotherUser,
    /// A start node of the user's is on the entity's path.
    WithinStartNode,
    Verbs(Verbs),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// One fact that a condition looked at.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Finding {
    /// Its path in a context, such as `entity.isTrashed`.
    pub fact: String,
    /// What the condition wants of it.
    pub expected: Expected,
    /// Its value. Left out when the context does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub found: Option<Value>,
    /// Whether that is enough, if it can be told.
    pub passes: Option<bool>,
    /// The node or property type whose permission entry decided, or the start node that did.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub decided_by: Option<String>,
    #[serde(skip)]
    pub(crate) remedy: Option<FactChange>,
}

impl Finding {
    pub(super) fn new(probe: Probe, path: String, expected: Expected, found: Found<'_>) -> Self {
        let passes = expected.accepts(found);
        let remedy = expected.remedy(probe, &path, found).filter(|_| passes == Some(false));
        Self { fact: path, found: found.to_json(), expected, passes, decided_by: None, remedy }
    }

    pub(crate) fn of(probe: Probe, expected: Expected, context: &Context) -> Self {
        Self::new(probe, probe.path.to_owned(), expected, (probe.read)(context))
    }
}

fn in_force(first: Probe, second: Probe, context: &Context) -> Probe {
    if matches!((first.read)(context), Found::Flag(_)) { first } else { second }
}

impl Test {
    pub const ALWAYS: Self = Self::All(Vec::new());

    /// None where it depends on what the context does not say.
    pub fn passes(&self, context: &Context) -> Option<bool> {
        match self {
            Self::Never(_) => Some(false),
            Self::Opaque(_) => None,
            Self::Fact(probe, expected) => expected.accepts((probe.read)(context)),
            Self::Overridden(first, second) => {
                Expected::Is(true.into()).accepts((in_force(*first, *second, context).read)(context))
            }
            Self::AnotherUser => match ((OPEN_USER.read)(context), (USER_ID.read)(context)) {
                (Found::Unknown, _) | (_, Found::Unknown) => None,
                (open, signed_in) => Some(!signed_in.texts().any(|id| open.has(id))),
            },
            Self::WithinStartNode => permissions::is_within_start_node(context),
            Self::Verbs(verbs) => verbs.passes(context),
            Self::All(tests) => all(tests.iter().map(|test| test.passes(context))),
            Self::Any(tests) => any(tests.iter().map(|test| test.passes(context))),
        }
    }

    /// Visits every fact that it can read.
    pub fn probes(&self, visit: &mut impl FnMut(Probe)) {
        match self {
            Self::Never(_) | Self::Opaque(_) => {}
            Self::Fact(probe, _) => visit(*probe),
            Self::Overridden(first, second) => [*second, *first].into_iter().for_each(visit),
            Self::AnotherUser => [OPEN_USER, USER_ID].into_iter().for_each(visit),
            Self::WithinStartNode => permissions::START_NODE_PROBES.into_iter().for_each(visit),
            Self::Verbs(verbs) => verbs.probes().iter().copied().for_each(visit),
            Self::All(tests) | Self::Any(tests) => tests.iter().for_each(|test| test.probes(visit)),
        }
    }

    /// Visits the missing facts that leave it undecided.
    pub fn needs(&self, context: &Context, visit: &mut impl FnMut(&'static str)) {
        match self {
            _ if self.passes(context).is_some() => {}
            Self::All(tests) | Self::Any(tests) => tests.iter().for_each(|test| test.needs(context, visit)),
            Self::Overridden(_, second) => visit(second.path),
            _ => self.probes(&mut |probe| {
                if matches!((probe.read)(context), Found::Unknown) {
                    visit(probe.path);
                }
            }),
        }
    }

    /// Why no fact matters to it, if none does.
    pub fn note(&self) -> Option<&'static str> {
        match self {
            Self::Never(why) | Self::Opaque(why) => Some(why),
            Self::All(tests) | Self::Any(tests) => tests.iter().find_map(Self::note),
            _ => None,
        }
    }

    /// The facts that bear on its answer.
    pub fn findings(&self, context: &Context) -> Vec<Finding> {
        match self {
            Self::Never(_) | Self::Opaque(_) => Vec::new(),
            Self::Fact(probe, expected) => vec![Finding::of(*probe, expected.clone(), context)],
            Self::Overridden(first, second) => {
                vec![Finding::of(in_force(*first, *second, context), Expected::Is(true.into()), context)]
            }
            Self::AnotherUser => match (USER_ID.read)(context) {
                Found::Text(id) => vec![Finding::of(OPEN_USER, Expected::IsNot(id.into()), context)],
                _ => Vec::new(),
            },
            Self::WithinStartNode => permissions::start_node_finding(context).into_iter().collect(),
            Self::Verbs(verbs) => verbs.findings(context),
            Self::All(tests) => {
                let is_mere_guard = |x: &Finding| x.expected == Expected::Provided && x.passes != Some(false);
                tests.iter().flat_map(|test| test.findings(context)).filter(|x| !is_mere_guard(x)).collect()
            }
            Self::Any(tests) => match tests.iter().find(|test| test.passes(context) == Some(true)) {
                Some(passing) => passing.findings(context),
                None => tests.iter().flat_map(|test| test.findings(context)).collect(),
            },
        }
    }

    /// The changes after which it no longer fails. None if no context would do.
    pub fn remedy(&self, context: &Context) -> Option<Vec<FactChange>> {
        match self {
            _ if self.passes(context) != Some(false) => Some(Vec::new()),
            // One change can decide what the next must be, as a new start node's path does.
            Self::All(tests) => {
                let mut changed = context.clone();
                let mut changes = Vec::new();
                for test in tests {
                    for change in test.remedy(&changed)? {
                        changed = changed.trying(&change)?;
                        changes.push(change);
                    }
                }
                Some(changes)
            }
            Self::Any(tests) => tests.iter().find_map(|test| test.remedy(context)),
            _ => {
                let failures = self.findings(context).into_iter().filter(|finding| finding.passes == Some(false));
                failures.map(|finding| finding.remedy).collect::<Option<Vec<_>>>().filter(|changes| !changes.is_empty())
            }
        }
    }
}
