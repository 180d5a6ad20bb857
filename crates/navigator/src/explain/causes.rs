//! What hides an extension, and what would reveal it.

use registry::{DropCause, Dropped, Extension, Origin, Relation};
use serde::Serialize;
use serde_json::Value;

use super::placement::Step;
use crate::conditions::Condition;
use crate::conditions::probes::ENTITY_TYPE;
use crate::context::Fact;
use crate::landmarks::menu_of;
use crate::lists::{Filter, is_listed};
use crate::nearest::{did_you_mean, nearest, quoted};
use crate::{Context, FactChange, Finding, Navigator, Verdict};

/// The kinds of thing that hide an extension.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CauseKind {
    /// A condition does not pass.
    FailedCondition,
    /// It has a condition that nothing registers.
    UnregisteredCondition,
    /// Its `conditions` is not a list.
    MalformedConditions,
    /// A permitted extension overwrites it.
    Overwritten,
    /// A heavier workspace claims its entity type.
    Outweighed,
    /// It is for other entity types.
    OtherEntityType,
    /// The user lacks the section.
    SectionNotAllowed,
    /// No section, sidebar, workspace or workspace action holds it.
    Unreachable,
    /// It lacks the element or api that its type needs.
    NothingToRender,
    /// Umbraco's filter throws on a manifest of its type, and lists none.
    FilterThrows,
    /// Another manifest had its alias first.
    DuplicateAlias,
    /// `exclude` named it.
    Excluded,
    /// `unregister` named it.
    Unregistered,
    /// The browser cannot load its code, or the script that would register it.
    NotLoaded,
}

/// One reason why an extension is hidden.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Cause {
    /// What kind of reason it is.
    pub kind: CauseKind,
    /// The alias of the condition, or of the extension, that is responsible.
    pub by: Option<String>,
    /// The container that it hides, if it hides the extension only through that.
    pub within: Option<String>,
    /// Where the responsible code is written.
    pub origin: Origin,
    /// The changes to the context that remove this cause. Empty if only a change to a package would.
    pub changes: Vec<FactChange>,
    /// The cause, in words.
    pub message: String,
    /// What would remove it, in words.
    pub remedy: String,
}

impl Cause {
    fn new(kind: CauseKind, origin: &Origin, message: String, remedy: impl Into<String>) -> Self {
        Self {
            kind,
            by: None,
            within: None,
            origin: origin.clone(),
            changes: Vec::new(),
            message,
            remedy: remedy.into(),
        }
    }

    fn by(self, alias: &str) -> Self {
        Self { by: Some(alias.to_owned()), ..self }
    }

    fn removed_by(self, changes: Vec<FactChange>) -> Self {
        let words: Vec<String> = changes.iter().map(FactChange::to_string).collect();
        if changes.is_empty() { self } else { Self { remedy: words.join(", and "), changes, ..self } }
    }

    pub(super) fn dropped(Dropped { manifest, cause, by }: &Dropped) -> Self {
        let loser = format!("the {} in {}", manifest.type_name(), manifest.origin());
        let (kind, message, remedy) = match cause {
            DropCause::Duplicate => {
                (CauseKind::DuplicateAlias, format!("{loser} is dropped, as {by} has the alias first"), "rename one")
            }
            DropCause::Excluded => (CauseKind::Excluded, format!("{by} excludes it"), "remove that `exclude` call"),
            DropCause::Unregistered => {
                (CauseKind::Unregistered, format!("{by} unregisters it"), "remove that `unregister` call")
            }
            DropCause::NotLoaded => {
                let failure = manifest.provenance.load_failure.as_deref();
                let (reason, remedy) = failure.map_or(("", ""), |x| (x.reason.as_str(), x.remedy.as_str()));
                (CauseKind::NotLoaded, format!("it is never registered, because {reason}"), remedy)
            }
        };
        Self::new(kind, by, message, remedy)
    }

    pub(super) fn not_loaded(extension: Extension<'_>) -> Option<Self> {
        let failure = extension.load_failure()?;
        Some(Self::new(CauseKind::NotLoaded, &failure.origin, failure.reason.clone(), &failure.remedy))
    }

    /// Why the code of a condition, or the script that would register it, does not load.
    fn lost_condition(navigator: &Navigator, alias: &str) -> Option<Self> {
        let graph = navigator.graph();
        let is_lost = |x: &&Dropped| x.cause == DropCause::NotLoaded && x.manifest.alias() == alias;
        match graph.get_of_type("condition", alias) {
            Some(condition) => Self::not_loaded(condition),
            None => graph.registry().dropped().iter().find(is_lost).map(Self::dropped),
        }
    }

    /// Why nothing holds an extension.
    pub(super) fn dead_end(navigator: &Navigator, extension: Extension<'_>, context: &Context) -> Self {
        let graph = navigator.graph();
        let keys = navigator.list(extension.type_name())[extension].scope.keys();
        let missing = |type_name: &str, names: &[String]| {
            let Some(first) = names.first() else { return format!("it names no {type_name}") };
            let nearest = nearest(first, graph.of_type(type_name).map(Extension::alias));
            format!("no {type_name} has the alias {}{}", quoted(names, "or"), did_you_mean(&nearest))
        };
        let menus = || keys.iter().filter_map(|alias| graph.get_of_type("menu", alias));
        let apps = |menu| graph.sources(menu, Relation::Uses, "sectionSidebarApp");
        let app = menus().flat_map(apps).find(|app| menu_of(*app).is_some());
        let (message, remedy) = match (extension.type_name(), &context.section) {
            ("workspaceActionMenuItem", _) => (missing("workspaceAction", keys), "correct `forWorkspaceActions`"),
            ("menuItem", _) if menus().next().is_none() => (missing("menu", keys), "correct `meta.menus`"),
            ("menuItem" | "menu", _) if app.is_none() => (
                format!("no sidebar app of a menu kind shows {}, so only other code could draw it", quoted(keys, "or")),
                "add a sectionSidebarApp of kind `menu` with that `meta.menu`",
            ),
            (_, Fact::Absent) => ("no section is open".to_owned(), "open a section"),
            (_, Fact::Known(section)) => (missing("section", std::slice::from_ref(section)), "open another section"),
            _ => {
                let sections = app.map_or(keys, |app| navigator.list("sectionSidebarApp")[app].scope.keys());
                (missing("section", sections), "correct the `Umb.Condition.SectionAlias` condition")
            }
        };
        Self::new(CauseKind::Unreachable, extension.origin(), message, remedy)
    }
}

/// A section's own condition usually repeats what the user's sections already say.
pub(super) fn distinct(causes: impl Iterator<Item = Cause>) -> Vec<Cause> {
    let mut kept: Vec<Cause> = Vec::new();
    for cause in causes {
        let repeats = |other: &Cause| other.kind == CauseKind::SectionNotAllowed && other.changes == cause.changes;
        if !kept.iter().any(repeats) {
            kept.push(cause);
        }
    }
    kept
}

fn describe(finding: &Finding) -> String {
    let Finding { fact, expected, found, decided_by, .. } = finding;
    let subject = decided_by.as_ref().map_or_else(|| fact.clone(), |id| format!("the permission entry for {id}"));
    match found {
        Some(Value::Null) => format!("{subject} must {expected}, but is null"),
        Some(Value::String(text)) => format!("{subject} must {expected}, but is `{text}`"),
        Some(Value::Bool(flag)) => format!("{subject} must {expected}, but is `{flag}`"),
        _ => format!("{subject} must {expected}"),
    }
}

impl Step<'_> {
    /// What hides this step. `container` is itself when it only holds the extension that was asked about.
    pub fn causes(&self, navigator: &Navigator, container: Option<Extension<'_>>) -> Vec<Cause> {
        let conditions = self.member.conditions.iter().enumerate();
        let failed = conditions.filter(|(_, condition)| condition.passes(&self.context) == Some(false));
        let failed = failed.map(|(index, condition)| self.condition_cause(navigator, index, condition));
        let causes = self.selection_causes(navigator).into_iter().chain(failed).chain(self.rival_causes(navigator));
        let within = |cause: Cause| match container {
            Some(container) if cause.kind == CauseKind::SectionNotAllowed => {
                Cause { within: Some(container.alias().to_owned()), ..cause }
            }
            Some(container) => Cause {
                message: format!(
                    "its {} `{}` is hidden, as {}",
                    container.type_name(),
                    container.alias(),
                    cause.message
                ),
                within: Some(container.alias().to_owned()),
                ..cause
            },
            None => cause,
        };
        causes.map(within).collect()
    }

    fn selection_causes(&self, navigator: &Navigator) -> Vec<Cause> {
        let (member, type_name) = (self.member, self.extension.type_name());
        let own = |kind, message, remedy: &str| Cause::new(kind, self.extension.origin(), message, remedy);
        let mut causes = Vec::new();
        if let (Some(index), Filter::Includes(field) | Filter::Equals(field)) =
            (self.list.broken_by, Filter::of(type_name))
        {
            let (culprit, field) = (&self.list.members[index].alias, field[1..].replace('/', "."));
            let origin = navigator.graph().get(culprit).unwrap_or(self.extension).origin();
            let message = format!("`{culprit}` has no `{field}`, so Umbraco's filter throws and lists no {type_name}");
            causes.push(Cause::new(CauseKind::FilterThrows, origin, message, format!("give it `{field}`")).by(culprit));
        } else if type_name.starts_with("entity") && self.at(|place| is_listed(member, place)) == Some(false) {
            let keys = member.scope.keys();
            let wanted = if keys.is_empty() { "no entity type".to_owned() } else { quoted(keys, "and") };
            let found = (ENTITY_TYPE.read)(&self.context).texts().next().map(|found| format!(", not `{found}`"));
            let message = format!("it is for {wanted}{}", found.unwrap_or_default());
            let change =
                keys.first().map(|key| FactChange::Set { fact: ENTITY_TYPE.path.into(), value: key.as_str().into() });
            causes.push(
                own(CauseKind::OtherEntityType, message, "fill `forEntityTypes`").removed_by(Vec::from_iter(change)),
            );
        } else if type_name == "workspace" && member.scope.keys().is_empty() {
            causes.push(own(CauseKind::Unreachable, "it names no entity type".to_owned(), "give it `meta.entityType`"));
        }
        if member.gate.passes(&self.context) == Some(false) {
            let cause = match type_name {
                "section" => {
                    own(CauseKind::SectionNotAllowed, format!("the user lacks the section `{}`", member.alias), "")
                        .by(&member.alias)
                        .removed_by(member.gate.remedy(&self.context).unwrap_or_default())
                }
                _ => own(CauseKind::Unreachable, "no workspace is open".to_owned(), "open a workspace"),
            };
            causes.push(cause);
        }
        if let Some(lacks) = member.lacks {
            let kind = self.extension.kind().filter(|_| self.extension.kind_manifest().is_none());
            let kind = kind.map(|kind| format!(", and no {type_name} kind is called `{kind}`")).unwrap_or_default();
            let message = format!("it has nothing to render: it lacks {lacks}{kind}");
            causes.push(own(CauseKind::NothingToRender, message, &format!("give it {lacks}, or a `kind` that has")));
        }
        causes.extend(Cause::not_loaded(self.extension));
        if member.has_malformed_conditions {
            let message = "its `conditions` is not a list, so Umbraco throws".to_owned();
            causes.push(own(CauseKind::MalformedConditions, message, "put the conditions in an array"));
        }
        causes
    }

    fn condition_cause(&self, navigator: &Navigator, index: usize, condition: &Condition) -> Cause {
        let (alias, origin) = (condition.alias(), self.extension.condition_origin(index));
        let failures = condition.test.findings(&self.context).into_iter().filter(|x| x.passes == Some(false));
        let failures: Vec<String> = failures.map(|finding| describe(&finding)).collect();
        let why = match condition.test.note() {
            _ if condition.answer(&self.context).is_some() => "the context says so".to_owned(),
            Some(note) if failures.is_empty() => note.to_owned(),
            None if failures.is_empty() => "no entity or permission entry satisfies it".to_owned(),
            _ => failures.join(", and "),
        };
        if !condition.is_registered {
            if let Some(lost) = Cause::lost_condition(navigator, alias) {
                return Cause { message: format!("its condition `{alias}` never passes: {}", lost.message), ..lost }
                    .by(alias);
            }
            let nearest = nearest(alias, navigator.graph().of_type("condition").map(Extension::alias));
            let nearest =
                if nearest.contains(&alias) { String::new() } else { did_you_mean(&nearest[..nearest.len().min(1)]) };
            let message = format!("its condition `{alias}` never passes: {why}");
            let remedy = format!("register that condition, or correct its alias{nearest}");
            return Cause::new(CauseKind::UnregisteredCondition, origin, message, remedy).by(alias);
        }
        let cause = |remedy: String| {
            Cause::new(CauseKind::FailedCondition, origin, format!("`{alias}` fails: {why}"), remedy).by(alias)
        };
        match condition.remedy(&self.context) {
            Some(changes) if changes.iter().all(|change| self.can_change(change)) => {
                cause(String::new()).removed_by(changes)
            }
            Some(_) => {
                cause(format!("drop the condition: it cannot pass where a {} renders", self.extension.type_name()))
            }
            None => cause("correct or drop the condition".to_owned()),
        }
    }

    fn can_change(&self, change: &FactChange) -> bool {
        match change.fact().split('.').next() {
            Some("user" | "server" | "conditions") => true,
            Some("section") if self.context.section != Fact::Absent => true,
            _ => !self.is_framed,
        }
    }

    fn rival_causes(&self, navigator: &Navigator) -> Vec<Cause> {
        let cause = |kind, alias: &str, message: String, remedy: &str| {
            Cause::new(kind, navigator.graph().get(alias).unwrap_or(self.extension).origin(), message, remedy).by(alias)
        };
        let is_active = |other: &&_| self.at(|place| self.list.is_active(other, place, &self.context)) == Some(true);
        let overwriters = self.list.overwriters(self.member).filter(|x| x.alias == self.member.alias || is_active(x));
        let overwritten = overwriters.map(|other| {
            let remedy = "take it out of that one's `overwrites`, or give that one a condition that fails here";
            cause(CauseKind::Overwritten, &other.alias, format!("`{}` overwrites it", other.alias), remedy)
        });
        let winner = self.rivals().into_iter().find(|(_, judgement)| judgement.verdict == Verdict::Shown);
        let outweighed = winner.map(|(other, _)| {
            let message = format!("`{}` has the same entity type and comes first", other.alias);
            cause(CauseKind::Outweighed, &other.alias, message, "give it a higher weight, or an entity type of its own")
        });
        overwritten.chain(outweighed).collect()
    }
}
