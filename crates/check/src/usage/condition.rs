use indexmap::IndexSet;
use navigator::inspect::{Demands, Surroundings};
use navigator::{Navigator, core_conditions};
use registry::{Extension, Manifest, Origin};
use serde::Serialize;
use serde_json::{Value, json};

use crate::names::a;
use crate::rules::{contexts_needed, is_certain, lacks};
use crate::types::standard_types;

/// What a condition reads of its config, and where it can pass.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ConditionUsage {
    /// Completes "Passes when…".
    pub passes_when: String,
    /// The keys that it reads beside `alias`. None if only its code would tell.
    pub config_keys: Option<Vec<String>>,
    /// Where it can pass, in words.
    #[serde(rename = "where")]
    pub place: String,
    /// The types that render outside a context which it needs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub never_in: Vec<&'static str>,
    /// The types that have such a context only in a modal that was opened from it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub only_in_modals: Vec<&'static str>,
    /// The types of the loaded extensions that have it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub used_by: Vec<String>,
    /// An entry of a loaded extension's `conditions`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Value>,
}

impl ConditionUsage {
    /// None unless the alias is a registered condition's.
    pub fn of(navigator: &Navigator, alias: &str) -> Option<Self> {
        navigator.graph().get_of_type("condition", alias)?;
        let uses = navigator.graph().extensions().filter_map(|extension| {
            Some((extension, extension.conditions().iter().position(|config| config["alias"] == alias)?))
        });
        let uses: Vec<(Extension<'_>, usize)> = uses.collect();
        let used_by: IndexSet<&str> = uses.iter().map(|(extension, _)| extension.type_name()).collect();
        let example = uses.iter().find(|(extension, index)| navigator.demands(*extension)[*index].flaw.is_none());

        let demands = plainest_demands(navigator, alias)?;
        let contexts: IndexSet<&str> = contexts_needed(&demands).collect();
        let outside = |is_sure: bool| {
            let is_outside = |place| is_certain(place) == is_sure && contexts.iter().any(|x| lacks(place, x));
            standard_types().filter(|type_name| Surroundings::of(type_name).is_some_and(is_outside)).collect()
        };
        let doc = core_conditions().find(|doc| doc.alias == alias);
        let place = match demands.flaw {
            Some(flaw) => format!("nowhere, as {flaw}"),
            None if demands.is_opaque => "only its code can tell".to_owned(),
            None => place_of(&demands, &contexts),
        };
        Some(Self {
            passes_when: doc.map_or("its own code says so", |doc| doc.passes_when).to_owned(),
            config_keys: navigator.config_keys(alias).map(|keys| keys.iter().map(|&key| key.to_owned()).collect()),
            place,
            never_in: outside(true),
            only_in_modals: outside(false),
            used_by: used_by.into_iter().map(str::to_owned).collect(),
            example: example.map(|(extension, index)| extension.conditions()[*index].clone()),
        })
    }
}

/// The rule takes every workspace for one sort, and knows no type that lies outside every router.
fn place_of(demands: &Demands, contexts: &IndexSet<&str>) -> String {
    let needs = |fact: &str| demands.facts.iter().any(|demand| demand.fact.starts_with(fact) && demand.needs_context());
    let special = [
        ("blockWorkspace", "a block's workspace"),
        ("entity.userWorkspace", "a user's workspace"),
        ("entity.isTrashed", "an entity that can be trashed"),
        ("isRoutable", "a router"),
    ];
    match special.into_iter().find(|(fact, _)| needs(fact)) {
        Some((_, place)) => format!("only inside {place}"),
        None if contexts.is_empty() => "anywhere".to_owned(),
        None => format!("only inside {}", contexts.iter().map(|x| a(x)).collect::<Vec<_>>().join(" and ")),
    }
}

/// What it asks for with no config, or else with one that it accepts.
fn plainest_demands(navigator: &Navigator, alias: &str) -> Option<Demands> {
    let full = json!({ "alias": alias, "match": "x", "element": {}, "offset": 1, "frequency": 1 });
    let user = json!({ "type": "any", "alias": "any", "conditions": [{ "alias": alias }, full] });
    let user = Manifest::new(user, Origin::default()).ok()?;
    navigator.demands((&user).into()).into_iter().min_by_key(|demands| demands.flaw.is_some())
}
