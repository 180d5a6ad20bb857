//! Says why, beside what Umbraco's own initializer did, which has the last word.

use indexmap::IndexMap;
use registry::Relation;
use serde_json::Value;

use super::trees::is_core;
use super::{Answer, ErrorCode, Failure, Session, wire};
use navigator::{Context, Verdict};

wire! { in
    pub(super) struct Inquiry {
        alias: String,
        #[cfg_attr(feature = "typescript", ts(type = "object"))]
        context: Context,
        /// Whether Umbraco shows it, where the host could ask.
        is_shown: Option<bool>,
        /// What its conditions said when they were run.
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, boolean>"))]
        conditions: IndexMap<String, bool>,
    }

    pub(super) struct Menu {
        entity_type: String,
        /// The aliases of the actions and create options that are permitted so far.
        permitted: Vec<String>,
    }
}

wire! { out
    pub(super) struct Check {
        #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
        config: Value,
        #[serde(skip_serializing_if = "Option::is_none")]
        passes: Option<bool>,
    }

    pub(super) struct Reason {
        alias: String,
        verdict: Verdict,
        summary: String,
        conditions: Vec<Check>,
        /// Set when the engine's verdict is not Umbraco's.
        #[serde(skip_serializing_if = "Option::is_none")]
        disagreement: Option<String>,
    }
}

pub(super) fn explain(
    session: &mut Session,
    Inquiry { alias, context, is_shown, conditions }: Inquiry,
) -> Answer<Reason> {
    let explain = |context: &Context| {
        session
            .navigator()
            .explain_as_given(&alias, context)
            .map_err(|error| Failure::new(ErrorCode::NotFound, error.to_string()))
    };
    // A fact makes a better reason than a bare answer, so answers only fill the gaps.
    let by_facts = explain(&context)?;
    let mut answers = IndexMap::new();
    for open in by_facts.conditions.iter().filter(|x| x.passes.is_none()) {
        answers.extend(conditions.get(&open.alias).map(|answer| (open.alias.clone(), *answer)));
    }
    let explanation = explain(&context.answering(answers))?;

    let verdict = is_shown.map_or(explanation.verdict, |is_shown| Some(is_shown).into());
    let (summary, disagreement) = match explanation.verdict {
        ours if ours == verdict => (explanation.summary, None),
        Verdict::Undecided => (format!("`{alias}` is {verdict}, by code that did not say why."), None),
        _ => (format!("`{alias}` is {verdict}."), Some(format!("By its manifest, {}", explanation.summary))),
    };
    let conditions = explanation.conditions.into_iter().map(|x| Check { config: x.config, passes: x.passes }).collect();
    Ok(Reason { alias, verdict, summary, conditions, disagreement })
}

/// Whether some action that is not permitted has a condition which may take its time.
pub(super) fn may_permit_later(session: &mut Session, Menu { entity_type, permitted }: Menu) -> Answer<bool> {
    let graph = session.navigator().graph();
    let actions = ["entityAction", "entityCreateOptionAction"].into_iter();
    let actions = actions.flat_map(|type_name| graph.for_entity_type(&entity_type, Relation::AppliesTo, type_name));
    let waiting = actions.filter(|action| !permitted.iter().any(|alias| alias == action.alias()));
    let mut conditions = waiting.flat_map(|action| action.conditions()).filter_map(|config| config["alias"].as_str());
    Ok(conditions.any(|alias| !is_core(alias) || alias == "Umb.Condition.Delay"))
}
