//! Why an extension shows, or does not.

mod causes;
mod placement;
mod reach;
mod sighting;
mod way;

use indexmap::IndexMap;
use registry::{DropCause, Extension, Origin};
use serde::Serialize;
use serde_json::Value;

pub use causes::{Cause, CauseKind};
use placement::{Placement, Step};
pub use reach::Reach;
pub use sighting::{Sighting, Spot, State};

use crate::nearest::{did_you_mean, nearest};
use crate::rendering::ignores_conditions;
use crate::{Context, Finding, Navigator, Verdict};

/// No manifest has the alias.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("no extension has the alias `{alias}`{}", did_you_mean(nearest))]
#[non_exhaustive]
pub struct UnknownAlias {
    /// The alias asked for.
    pub alias: String,
    /// The most similar ones, best first.
    pub nearest: Vec<String>,
}

/// One of an extension's conditions, and what it found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ConditionReport {
    /// The condition's alias.
    pub alias: String,
    /// Its entry in `conditions`.
    pub config: Value,
    /// Where the entry is written: in the manifest, its kind, or the call that appended it.
    pub origin: Origin,
    /// Whether it passes, if that can be told.
    pub passes: Option<bool>,
    /// The facts that it looked at.
    pub findings: Vec<Finding>,
    /// Why no fact decides it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub note: Option<String>,
}

/// Another extension that bears on this one.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Related {
    /// Its alias.
    pub alias: String,
    /// Its type.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Where it is written.
    pub origin: Origin,
    /// Its weight.
    pub weight: f64,
    /// Whether it is in force here.
    pub verdict: Verdict,
}

impl Related {
    fn new(extension: Extension<'_>, verdict: Verdict) -> Self {
        let (alias, type_name) = (extension.alias().to_owned(), extension.type_name().to_owned());
        Self { alias, type_name, origin: extension.origin().clone(), weight: extension.weight(), verdict }
    }
}

/// Why an extension shows, or does not.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Explanation {
    /// Its alias.
    pub alias: String,
    /// Whether it shows.
    pub verdict: Verdict,
    /// Its type.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Its label, in English.
    pub label: String,
    /// Where it is written.
    pub origin: Origin,
    /// Its weight. The heaviest comes first.
    pub weight: f64,
    /// Where it can appear at all.
    pub appears: Reach,
    /// Where the context names no place: the verdict in each of the extension's own sections, entity types, workspaces
    /// or collections. The rest of the explanation is of the first, where it comes nearest to showing.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<IndexMap<String, Verdict>>", optional))]
    pub places: IndexMap<String, Verdict>,
    /// Its own conditions.
    pub conditions: Vec<ConditionReport>,
    /// What it is reached through and drawn inside, outermost first.
    pub within: Vec<Related>,
    /// The nearest extensions that come before it in its list, in display order.
    pub after: Vec<Related>,
    /// The extensions that name it in `overwrites`.
    pub overwritten_by: Vec<Related>,
    /// Other manifests with its alias, which Umbraco dropped.
    pub duplicates: Vec<Related>,
    /// Everything that hides it.
    pub causes: Vec<Cause>,
    /// The facts that an undecided verdict lacks. `[code]` stands for what only running a package would tell.
    pub needs: Vec<String>,
    /// The verdict and its reasons in a sentence or two.
    pub summary: String,
}

const MOST_PREDECESSORS: usize = 5;

impl Navigator {
    /// Explains any manifest that was offered to the registry: at the place that the context names, or else at its own.
    pub fn explain(&self, alias: &str, context: &Context) -> Result<Explanation, UnknownAlias> {
        if context.names_a_subject() || !context.section.is_unknown() {
            return self.explain_as_given(alias, context);
        }
        self.explain_by(alias, |extension| {
            let mut sightings = self.sightings(extension, context, State::Usual);
            let named = sightings.iter().filter(|(spot, _)| *spot != Spot::Here);
            let places = named.map(|(spot, sighting)| (spot.to_string(), sighting.verdict())).collect();
            Explanation { places, ..self.explain_placed(&sightings.swap_remove(0).1.placement) }
        })
    }

    /// Explains by the context's facts alone, however few they are.
    pub fn explain_as_given(&self, alias: &str, context: &Context) -> Result<Explanation, UnknownAlias> {
        self.explain_by(alias, |extension| self.explain_placed(&self.best_placement(extension, context)))
    }

    fn explain_by<'a>(
        &'a self,
        alias: &str,
        explain_registered: impl FnOnce(Extension<'a>) -> Explanation,
    ) -> Result<Explanation, UnknownAlias> {
        let registry = self.graph().registry();
        let dropped = || registry.dropped().iter().filter(|dropped| dropped.manifest.alias() == alias);
        let mut explanation = if let Some(extension) = self.graph().get(alias) {
            explain_registered(extension)
        } else if let Some(kind) = registry.kinds().iter().find(|kind| kind.alias() == alias) {
            let causes = Vec::from_iter(Cause::not_loaded(kind.into()));
            Explanation { causes: causes.clone(), ..self.bare(kind.into(), Some(causes.is_empty()).into()) }
        } else if let Some(last) = dropped().rfind(|dropped| dropped.cause != DropCause::Duplicate) {
            Explanation { causes: vec![Cause::dropped(last)], ..self.bare((&last.manifest).into(), Verdict::Hidden) }
        } else {
            let offered = registry.manifests().chain(registry.dropped().iter().map(|dropped| &dropped.manifest));
            let nearest = nearest(alias, offered.map(|manifest| manifest.alias()));
            return Err(UnknownAlias {
                alias: alias.to_owned(),
                nearest: nearest.into_iter().map(Into::into).collect(),
            });
        };
        for duplicate in dropped().filter(|dropped| dropped.cause == DropCause::Duplicate) {
            explanation.duplicates.push(Related::new((&duplicate.manifest).into(), Verdict::Hidden));
            // The question may be about the one that lost.
            explanation.causes.extend((explanation.verdict == Verdict::Hidden).then(|| Cause::dropped(duplicate)));
        }
        Ok(Explanation { summary: summary(&explanation), ..explanation })
    }

    fn bare(&self, extension: Extension<'_>, verdict: Verdict) -> Explanation {
        let Related { alias, type_name, origin, weight, .. } = Related::new(extension, verdict);
        Explanation {
            label: self.label(extension),
            alias,
            verdict,
            type_name,
            origin,
            weight,
            appears: Reach::default(),
            places: IndexMap::new(),
            conditions: Vec::new(),
            within: Vec::new(),
            after: Vec::new(),
            overwritten_by: Vec::new(),
            duplicates: Vec::new(),
            causes: Vec::new(),
            needs: Vec::new(),
            summary: String::new(),
        }
    }

    fn explain_placed(&self, placement: &Placement<'_>) -> Explanation {
        let (own, extension) = (&placement.own, placement.own.extension);
        let related = |alias: &str, verdict| self.graph().get(alias).map(|other| Related::new(other, verdict));
        let overwriters = own.list.overwriters(own.member).filter_map(|other| {
            related(&other.alias, own.at(|place| own.list.is_active(other, place, &own.context)).into())
        });
        Explanation {
            conditions: own.condition_reports(),
            causes: placement.causes(self),
            needs: placement.judgement.needs.iter().map(|need| (*need).to_owned()).collect(),

            appears: self.reach(extension),
            within: placement.containers.iter().map(|x| Related::new(x.extension, x.judge().verdict)).collect(),
            after: own.predecessors().into_iter().filter_map(|(alias, verdict)| related(alias, verdict)).collect(),
            overwritten_by: overwriters.collect(),
            ..self.bare(extension, placement.judgement.verdict)
        }
    }
}

impl<'a> Step<'a> {
    fn condition_reports(&self) -> Vec<ConditionReport> {
        let configs = self.extension.conditions().iter().zip(&self.member.conditions).enumerate();
        let report = configs.map(|(index, (config, condition))| {
            let is_answered = condition.answer(&self.context).is_some();
            ConditionReport {
                alias: condition.alias().to_owned(),
                config: config.clone(),
                origin: self.extension.condition_origin(index).clone(),
                passes: condition.passes(&self.context),
                findings: if is_answered { Vec::new() } else { condition.test.findings(&self.context) },
                note: if is_answered { Some("the context answers it") } else { condition.test.note() }.map(Into::into),
            }
        });
        report.collect()
    }

    /// Only a list at a known place has an order worth telling.
    fn predecessors(&self) -> Vec<(&'a str, Verdict)> {
        let has_place = self.keys.as_ref().is_ok_and(Option::is_some) || self.context.workspace.known().is_some();
        if !has_place || ignores_conditions(self.extension.type_name()) || self.judge().verdict == Verdict::Hidden {
            return Vec::new();
        }
        self.at(|place| {
            let members = self.list.at(place);
            let before = members.iter().take_while(|member| member.alias != self.member.alias).count();
            let judged =
                members[..before].iter().map(|x| (x.alias.as_str(), self.list.judge(x, place, &self.context).verdict));
            let mut nearest: Vec<_> = judged.rev().filter(|x| x.1 != Verdict::Hidden).take(MOST_PREDECESSORS).collect();
            nearest.reverse();
            nearest
        })
    }
}

fn summary(explanation: &Explanation) -> String {
    let alias = &explanation.alias;
    let mut summary = match explanation.verdict {
        Verdict::Shown => format!("`{alias}` is shown."),
        Verdict::Hidden => {
            let causes: Vec<&str> = explanation.causes.iter().map(|cause| cause.message.as_str()).collect();
            format!("`{alias}` is hidden: {}.", causes.join("; also, "))
        }
        Verdict::Undecided => {
            let code = |need| if need == crate::conditions::UNREAD { "code that only a browser can run" } else { need };
            let needs: Vec<&str> = explanation.needs.iter().map(String::as_str).map(code).collect();
            format!("`{alias}` is undecided: it depends on {}.", needs.join(", "))
        }
    };
    for duplicate in explanation.duplicates.iter().filter(|_| explanation.verdict != Verdict::Hidden) {
        let Related { type_name, origin, .. } = duplicate;
        summary += &format!(" The {type_name} with the same alias in {origin} is dropped as a duplicate.");
    }
    summary
}
