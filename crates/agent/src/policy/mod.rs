//! What an agent may do. It narrows what the signed-in person can do; the server stays the security boundary.

mod schema;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

pub use schema::enable_schema;

use navigator::Risk;

/// What policy does with a call. The order runs from the mildest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// It runs.
    Allow,
    /// Without `confirm: true`, it only previews.
    Confirm,
    /// The signed-in person decides.
    Ask,
    /// It is not listed, and it is refused.
    Deny,
}

/// What decides when no rule matches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    /// Allows whatever can be undone.
    #[default]
    Default,
    /// Denies whatever changes the server.
    ReadOnly,
}

/// Matches a call when all of its fields do. Patterns take `*` and `?`, and ignore case.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Rule {
    tool: Option<String>,
    action: Option<String>,
    entity_type: Option<String>,
    section: Option<String>,
    risk: Option<Risk>,
    effect: Effect,
}

/// The part of an `enable` entry that judges calls.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Policy {
    preset: Option<Preset>,
    rules: Option<Vec<Rule>>,
    #[cfg_attr(feature = "typescript", ts(optional, type = "Record<string, Risk>"))]
    risks: Option<IndexMap<String, Risk>>,
}

/// The policy of each `enable` entry of a `backoffice-navigator.json`, read as the engine reads the one that applies.
pub fn read_config(text: &str) -> Result<Vec<Policy>, serde_json::Error> {
    let config: serde_json::Value = text.trim_start_matches('\u{feff}').parse()?;
    config.get("enable").map_or(Ok(Vec::new()), Vec::deserialize)
}

/// One thing that a tool is about to do.
#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    /// The tool's name.
    pub tool: &'a str,
    /// The alias of the control that it runs.
    pub action: Option<&'a str>,
    /// The type of the entity that it concerns, and the type whose root, folder or recycle bin that is.
    pub entity_type: [Option<&'a str>; 2],
    /// The alias and the pathname of the section.
    pub section: [Option<&'a str>; 2],
    /// What it can do.
    pub risk: Risk,
    /// Whether the control is an entity action, a bulk action or any button of a page, which may act at once.
    pub acts_at_once: bool,
}

/// An effect, and the index of the rule that gave it. The preset has none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decision {
    /// What to do.
    pub effect: Effect,
    /// Which rule says so.
    pub rule: Option<usize>,
}

fn fits(pattern: &str, name: &str) -> bool {
    WildMatch::new_case_insensitive(pattern).matches(name)
}

/// What it wraps is judged as if it had been called directly, so only a rule with its exact name concerns it.
const WRAPPER: &str = "umbraco_call_tool";

impl Rule {
    fn concerns(&self, tool: &str) -> bool {
        let pattern = self.tool.as_deref();
        if tool == WRAPPER { pattern == Some(WRAPPER) } else { pattern.is_none_or(|pattern| fits(pattern, tool)) }
    }

    fn matches(&self, subject: &Subject<'_>) -> bool {
        let accepts = |pattern: &Option<String>, names: &[Option<&str>]| {
            pattern.as_ref().is_none_or(|pattern| names.iter().flatten().any(|name| fits(pattern, name)))
        };
        accepts(&self.action, &[subject.action])
            && accepts(&self.entity_type, &subject.entity_type)
            && accepts(&self.section, &subject.section)
            && self.risk.is_none_or(|risk| risk == subject.risk)
    }
}

impl Policy {
    fn rules(&self) -> &[Rule] {
        self.rules.as_deref().unwrap_or_default()
    }

    /// The risk that the config states for a control's alias or a tool's name.
    pub fn stated_risk(&self, name: &str) -> Option<Risk> {
        self.risks.iter().flatten().find(|(pattern, _)| fits(pattern, name)).map(|(_, risk)| *risk)
    }

    /// The first rule that matches decides, then the preset.
    pub fn decide(&self, subject: &Subject<'_>) -> Decision {
        let rule = self.rules().iter().position(|rule| rule.concerns(subject.tool) && rule.matches(subject));
        let risk = if subject.tool == WRAPPER { Risk::Read } else { subject.risk };
        let by_preset = || self.preset_effect(risk, subject.acts_at_once);
        Decision { effect: rule.map_or_else(by_preset, |index| self.rules()[index].effect), rule }
    }

    fn preset_effect(&self, risk: Risk, acts_at_once: bool) -> Effect {
        match (self.preset.unwrap_or_default(), risk) {
            (_, Risk::Read) => Effect::Allow,
            (Preset::ReadOnly, _) => Effect::Deny,
            (_, Risk::Security) => Effect::Ask,
            (_, Risk::Permanent) => Effect::Confirm,
            (_, Risk::Unknown) if acts_at_once => Effect::Confirm,
            _ => Effect::Allow,
        }
    }

    /// Whether every call of a tool would be denied. `risk` is None where it depends on the control that is run.
    pub fn denies_outright(&self, tool: &str, risk: Option<Risk>) -> bool {
        let can_match =
            |rule: &&Rule| rule.concerns(tool) && rule.risk.zip(risk).is_none_or(|(wanted, risk)| wanted == risk);
        for rule in self.rules().iter().filter(can_match) {
            let is_narrow = [&rule.action, &rule.entity_type, &rule.section].into_iter().any(Option::is_some)
                || (rule.risk.is_some() && risk.is_none());
            if rule.effect != Effect::Deny || !is_narrow {
                return rule.effect == Effect::Deny;
            }
        }
        risk.is_some_and(|risk| self.preset_effect(risk, false) == Effect::Deny)
    }
}
