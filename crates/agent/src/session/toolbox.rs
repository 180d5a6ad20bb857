//! Which tools there are, and whether a call of one may begin.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, ErrorCode, Failure, Session, wire};
use navigator::nearest::{did_you_mean, nearest};
use navigator::schema::{OtherKeys, unsupported, validate};
use navigator::tools::{STABLE_TOOLS, toolset_tools};
use navigator::{Risk, Tool};

const MOST_REGISTERED: usize = 64;
const LONGEST_NAME: usize = 128;
/// Agents add up to 24 characters, and models take 64.
const LONGEST_REGISTERED_NAME: usize = 40;
const LARGEST_SCHEMA: usize = 16 * 1024;
const LARGEST_INPUT: usize = 256 * 1024;
/// These store nothing, but take the page from under the person's hands.
const MOVING: [&str; 6] = [
    "umbraco_navigate",
    "umbraco_open_entity",
    "umbraco_open_document",
    "umbraco_close_modal",
    "umbraco_list_collection_items",
    "umbraco_select_collection_items",
];
const HINTS: [&str; 3] = ["readOnlyHint", "consequentialHint", "untrustedContentHint"];

/// A tool that exists at the moment, whether or not policy lists it.
#[derive(Debug, Clone)]
pub(super) struct Available {
    pub tool: Tool,
    pub risk: Risk,
    is_ours: bool,
}

wire! { in
    /// A tool that a toolset gives. Of several with one name, the first wins.
    pub(super) struct Offer {
        toolset: String,
        /// Our own tools give only their name, since the engine has their definitions.
        is_ours: bool,
        #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
        declaration: Value,
        /// The `meta.risk` of the toolset's manifest.
        #[cfg_attr(feature = "typescript", ts(optional, type = "unknown"))]
        risk: Option<Value>,
    }

    pub(super) struct Request {
        name: String,
        /// As JSON.
        input: String,
    }
}

wire! { out
    pub(super) struct Listed {
        /// Which offer it is.
        index: usize,
        /// As it is registered.
        tool: Tool,
        /// Its signature and first sentence.
        announcement: String,
        /// False if it is past a limit of some client, so that only `umbraco_call_tool` and the page API reach it.
        can_register: bool,
    }

    pub(super) struct Offered {
        tools: Vec<Listed>,
        problems: Vec<String>,
    }

    pub(super) struct Admitted {
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        input: Value,
        confirmed: bool,
        /// Whether it changes anything, or moves what the person is looking at.
        acts: bool,
    }
}

impl Session {
    pub(super) fn available(&self, name: &str) -> Option<Available> {
        let stable = STABLE_TOOLS.iter().find(|definition| definition.name == name);
        let stable = stable.map(|x| Available { tool: x.into(), risk: x.risk, is_ours: true });
        stable.or_else(|| self.toolset_tools.iter().find(|available| available.tool.name == name).cloned())
    }

    fn is_listed(&self, Available { tool, risk, is_ours }: &Available) -> bool {
        let depends_on_control = *is_ours && *risk == Risk::Unknown;
        !self.policy.denies_outright(&tool.name, (!depends_on_control).then_some(*risk))
    }

    fn listed(&self, name: &str) -> Answer<Available> {
        let unknown = |error| Failure::new(ErrorCode::UnknownTool, error).then("umbraco_get_location", json!({}));
        match self.available(name) {
            Some(available) if self.is_listed(&available) => Ok(available),
            Some(_) => Err(Failure::new(ErrorCode::Denied, format!("This site's policy denies `{name}`"))),
            None if toolset_tools().any(|definition| definition.name == name) => {
                Err(unknown(format!("`{name}` is not available here. Open what it works on first")))
            }
            None => {
                let offered = self.toolset_tools.iter().map(|x| x.tool.name.as_str());
                let names = STABLE_TOOLS.iter().map(|definition| definition.name).chain(offered);
                let similar = nearest(name, names.filter(|x| self.available(x).is_some_and(|x| self.is_listed(&x))));
                Err(unknown(format!("No available tool is called `{name}`{}", did_you_mean(&similar))))
            }
        }
    }

    fn read_offer(&self, offer: &Offer) -> Result<Available, String> {
        let mut tool = Tool::declared(&offer.declaration, &offer.toolset).ok_or("one of its tools has no name")?;
        let name = tool.name.clone();
        let is_legal = |c: char| c.is_ascii_alphanumeric() || ['_', '-', '.'].contains(&c);
        if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_legal) {
            return Err(format!("`{name}` is not 1 to {LONGEST_NAME} letters, digits, `_`, `-` and `.`"));
        }
        if STABLE_TOOLS.iter().any(|definition| definition.name == name) {
            return Err(format!("`{name}` is the name of a stable tool"));
        }
        let risk = if offer.is_ours {
            let definition = toolset_tools().find(|x| x.name == name).ok_or(format!("`{name}` has no definition"))?;
            tool = definition.into();
            tool.toolset = Some(offer.toolset.clone());
            definition.risk
        } else {
            if let Some(fault) = unsupported(&tool.input_schema, "inputSchema", self.matcher) {
                return Err(format!("the input of `{name}` cannot be checked, as {fault}"));
            }
            tool.annotations.retain(|hint, value| HINTS.contains(&hint.as_str()) && value.is_boolean());
            let stated = offer.risk.as_ref().and_then(|risk| Risk::deserialize(risk).ok());
            let is_read_only = tool.annotations.get("readOnlyHint").is_some_and(|hint| *hint == true);
            if is_read_only { Risk::Read } else { stated.unwrap_or(Risk::Unknown) }
        };
        Ok(Available { tool, risk: self.policy.stated_risk(&name).unwrap_or(risk), is_ours: offer.is_ours })
    }
}

pub(super) fn stable_tools(session: &mut Session, (): ()) -> Answer<Vec<Tool>> {
    Ok(STABLE_TOOLS
        .iter()
        .filter_map(|definition| session.listed(definition.name).ok())
        .map(|x| x.tool.registered())
        .collect())
}

/// Replaces the toolset tools.
pub(super) fn offer(session: &mut Session, offers: Vec<Offer>) -> Answer<Offered> {
    session.toolset_tools.clear();
    let mut offered = Offered { tools: Vec::new(), problems: Vec::new() };
    let mut registered = STABLE_TOOLS.len();
    for (index, offer) in offers.iter().enumerate() {
        let available = match session.read_offer(offer) {
            Ok(available) if session.available(&available.tool.name).is_some() => continue,
            Ok(available) => available,
            Err(problem) => {
                offered.problems.push(format!("The toolset `{}` has lost a tool: {problem}.", offer.toolset));
                continue;
            }
        };
        if session.is_listed(&available) {
            let tool = available.tool.registered();
            let can_register = registered < MOST_REGISTERED
                && tool.name.len() <= LONGEST_REGISTERED_NAME
                && tool.input_schema.to_string().len() <= LARGEST_SCHEMA;
            registered += usize::from(can_register);
            let announcement = format!("{}: {}", tool.signature(), tool.description);
            offered.tools.push(Listed { index, tool, announcement, can_register });
        }
        session.toolset_tools.push(available);
    }
    Ok(offered)
}

pub(super) fn describe(session: &mut Session, name: String) -> Answer<Tool> {
    Ok(session.listed(&name)?.tool)
}

pub(super) fn admit(session: &mut Session, Request { name, input }: Request) -> Answer<Admitted> {
    let Available { tool, risk, is_ours } = session.listed(&name)?;
    let invalid = |fault: String| {
        Failure::new(ErrorCode::InvalidInput, format!("The input does not fit {}: {fault}", tool.signature()))
            .then("umbraco_get_tool_description", json!({ "name": name }))
    };
    if input.len() > LARGEST_INPUT {
        return Err(invalid(format!("it has {} bytes, and the limit is {LARGEST_INPUT}", input.len())));
    }
    let mut input: Value = serde_json::from_str(&input).map_err(|error| invalid(format!("`input`: {error}")))?;
    let object = input.as_object_mut().ok_or_else(|| invalid("`input` must be an object".to_owned()))?;

    // Policy can want any call confirmed, so every tool takes `confirm`.
    let confirmed = object.get("confirm").is_some_and(|confirm| *confirm == true);
    let is_its_own = !is_ours && tool.input_schema["properties"].get("confirm").is_some();
    if !is_its_own && object.shift_remove("confirm").is_some_and(|x| !x.is_boolean() && !x.is_null()) {
        return Err(invalid("`input.confirm` must be of type boolean".to_owned()));
    }
    let other_keys = if is_ours { OtherKeys::Refused } else { OtherKeys::Allowed };
    // The host takes `unique` for a package's tool too, unless that has its own.
    let is_ours_to_take = !is_ours
        && tool.input_schema["additionalProperties"] == false
        && tool.input_schema["properties"].get("unique").is_none();
    let unique = is_ours_to_take.then(|| object.shift_remove("unique")).flatten();
    validate(&tool.input_schema, &mut input, "input", other_keys, session.matcher).map_err(invalid)?;
    if let Some(unique) = unique {
        input["unique"] = unique;
    }
    Ok(Admitted { input, confirmed, acts: risk != Risk::Read || MOVING.contains(&name.as_str()) })
}
