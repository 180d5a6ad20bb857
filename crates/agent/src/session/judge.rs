//! Applies policy to what the host is about to do.

use registry::{Extension, Relation};
use serde_json::json;

use super::trees::{is_core, stem};
use super::{Answer, ErrorCode, Failure, Session, wire};
use crate::policy::{Decision, Effect, Subject};
use navigator::Risk;
use navigator::USER_PLACES;
use navigator::inspect::pathname_of;
use navigator::nearest::{did_you_mean, nearest};

wire! { both
    /// One thing that a tool is about to do.
    #[derive(Default)]
    pub(super) struct Attempt {
        tool: String,
        /// The alias of the control that it runs.
        #[serde(skip_serializing_if = "Option::is_none")]
        action: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        entity_type: Option<String>,
        /// The alias of the section.
        #[serde(skip_serializing_if = "Option::is_none")]
        section: Option<String>,
        /// By default, that of the action, else of the tool.
        #[serde(skip_serializing_if = "Option::is_none")]
        risk: Option<Risk>,
        /// `confirm` if the caller has confirmed, and `ask` if the person has approved.
        #[serde(skip_serializing_if = "Option::is_none")]
        granted: Option<Vec<Effect>>,
    }
}

wire! { out
    pub(super) struct Ruling {
        /// What is still wanted, beyond what was granted.
        effect: Effect,
        risk: Risk,
        reason: String,
        /// Whether the action first opens a modal to ask where or how, so that its effect is not known yet.
        asks_first: bool,
    }
}

wire! { in
    pub(super) struct Visit {
        tool: String,
        href: String,
        /// The aliases of the user's sections.
        sections: Vec<String>,
        /// Whether a permitted action links here.
        by_action: bool,
    }
}

impl Session {
    fn risk_of(&self, attempt: &Attempt, action: Option<Extension<'_>>) -> Risk {
        if let Some(stated) = attempt.action.as_ref().and_then(|alias| self.policy.stated_risk(alias)) {
            return stated;
        }
        let of_action = action.map(|action| match action.type_name() {
            "currentUserAction" => Risk::Security,
            _ => Risk::of(action).unwrap_or(Risk::Unknown),
        });
        let of_tool = || self.available(&attempt.tool).map_or(Risk::Unknown, |tool| tool.risk);
        let risk = attempt.risk.or(of_action).unwrap_or_else(of_tool);
        let is_stated = action.is_some_and(|action| action.meta("risk").is_some());
        let concerns_users = attempt.entity_type.as_deref().is_some_and(|name| USER_PLACES.contains(&name));
        if risk != Risk::Read && concerns_users && !is_stated { Risk::Security } else { risk }
    }
}

pub(super) fn judge(session: &mut Session, attempt: Attempt) -> Answer<Ruling> {
    let graph = session.navigator().graph();
    let action = attempt.action.as_ref().and_then(|alias| graph.get(alias));
    let risk = session.risk_of(&attempt, action);
    let entity_type = attempt.entity_type.as_deref();
    let decide_in = |section: Option<&str>| {
        let pathname = section.and_then(|alias| pathname_of(graph.get(alias)?));
        session.policy.decide(&Subject {
            tool: &attempt.tool,
            action: attempt.action.as_deref(),
            entity_type: [entity_type, entity_type.map(stem)],
            section: [section, pathname.as_deref()],
            risk,
            acts_at_once: attempt.tool == "umbraco_click_page_button"
                || action.is_some_and(|x| matches!(x.type_name(), "entityAction" | "entityBulkAction")),
        })
    };
    // A workspace opens in any section, so the rules of its home hold wherever it is opened.
    let sections = [attempt.section.as_deref(), entity_type.and_then(|name| session.home_section(name))];
    let strictest = sections.into_iter().flatten().map(|x| decide_in(Some(x))).max_by_key(|x| x.effect);
    let Decision { effect, rule } = strictest.unwrap_or_else(|| decide_in(None));

    let is_granted = effect != Effect::Deny && attempt.granted.iter().flatten().any(|granted| *granted >= effect);
    let source = rule.map_or(format!("The preset for risk `{risk}`"), |index| format!("Rule {}", index + 1));
    let what = attempt.action.as_ref().unwrap_or(&attempt.tool);
    let on = entity_type.map(|name| format!(" on `{name}`")).unwrap_or_default();
    let verb = match effect {
        Effect::Allow => "allows",
        Effect::Confirm => "wants `confirm: true` for",
        Effect::Ask => "wants the person's approval for",
        Effect::Deny => "denies",
    };
    let reason = format!("{source} in this site's policy {verb} `{what}`{on}.");
    let asks_first = action.is_some_and(|x| {
        is_core(x.alias()) && [".MoveTo", ".DuplicateTo", ".SortChildrenOf"].iter().any(|end| x.alias().ends_with(end))
    });
    Ok(Ruling { effect: if is_granted { Effect::Allow } else { effect }, risk, reason, asks_first })
}

/// What going to an href amounts to. It is refused if its section or workspace does not exist.
pub(super) fn visit(session: &mut Session, Visit { tool, href, sections, by_action }: Visit) -> Answer<Vec<Attempt>> {
    let navigator = session.navigator();
    let location = navigator.locate(&href);
    if let Some(pathname) = &location.section_pathname
        && !location.section.as_ref().is_some_and(|alias| sections.contains(alias))
    {
        let open: Vec<String> =
            sections.iter().filter_map(|alias| pathname_of(navigator.graph().get(alias)?)).collect();
        let similar = did_you_mean(&nearest(pathname, open.iter().map(String::as_str)));
        let error = format!("This user has no section with the pathname `{pathname}`{similar}");
        return Err(Failure::new(ErrorCode::NotFound, error).then("umbraco_list_sections", json!({})));
    }
    if let Some(entity_type) = location.entity_type.as_ref().filter(|_| location.workspace.is_none()) {
        return Err(session.no_workspace(entity_type));
    }

    let (entity_type, section) = (location.entity_type, location.section);
    let creates = entity_type.as_deref().filter(|_| location.create && !by_action);
    let ways = creates.map(|name| session.ways_to_create(name, true)).unwrap_or_default();
    let going = Attempt { tool, entity_type, section, risk: Some(Risk::Read), ..Attempt::default() };
    Ok([going].into_iter().chain(ways).collect())
}

/// The Create actions that lead to a new entity of a type.
pub(super) fn creators(session: &mut Session, entity_type: String) -> Answer<Vec<Attempt>> {
    Ok(session.ways_to_create(&entity_type, false))
}

impl Session {
    /// An address does not tell which of these would lead to it, and its parent can be made up, so all of them count.
    fn ways_to_create(&self, entity_type: &str, with_options: bool) -> Vec<Attempt> {
        let graph = self.navigator().graph();
        let stem = stem(entity_type);
        let mut attempts = Vec::new();
        for parent in [stem.to_owned(), format!("{stem}-root"), format!("{stem}-folder")] {
            let of_type = |type_name| graph.for_entity_type(&parent, Relation::AppliesTo, type_name).into_iter();
            let creates = |x: &Extension<'_>| x.kind() == Some("create") || x.alias().ends_with(".Create");
            let actions = of_type("entityAction").filter(creates).map(|x| ("umbraco_run_entity_action", x));
            let options = of_type("entityCreateOptionAction").filter(|x| with_options && x.kind() != Some("folder"));
            attempts.extend(actions.chain(options.map(|x| ("umbraco_run_create_option", x))).map(|(tool, way)| {
                Attempt {
                    tool: tool.to_owned(),
                    action: Some(way.alias().to_owned()),
                    entity_type: Some(parent.clone()),
                    risk: Some(Risk::Write),
                    ..Attempt::default()
                }
            }));
        }
        attempts
    }
}
