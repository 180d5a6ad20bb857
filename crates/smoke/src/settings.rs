//! The `smoke` part of `backoffice-navigator.json`.

use std::str::FromStr;

use serde::Deserialize;
use wildmatch::WildMatch;

use crate::SmokeError;
use crate::report::{SmokeKind, SmokeProblem};

/// The problems that a site accepts. Parse the text of a `backoffice-navigator.json` to get one.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Settings {
    accept: Vec<Acceptance>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct File {
    #[serde(default)]
    smoke: Settings,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `reason`")]
struct Acceptance {
    kind: Option<SmokeKind>,
    alias: Option<String>,
    package: Option<String>,
    href: Option<String>,
    user: Option<String>,
    /// A part of it.
    message: Option<String>,
    reason: String,
}

pub fn matches(pattern: &str, text: Option<&str>) -> bool {
    text.is_some_and(|text| WildMatch::new(pattern).matches(text))
}

impl Acceptance {
    fn covers(&self, problem: &SmokeProblem) -> bool {
        let fits = |pattern: Option<&str>, text| pattern.is_none_or(|pattern| matches(pattern, text));
        self.kind.is_none_or(|kind| kind == problem.kind)
            && fits(self.alias.as_deref(), problem.alias.as_deref())
            && fits(self.package.as_deref(), problem.package.as_deref())
            && fits(self.href.as_deref(), problem.href.as_deref())
            && fits(self.user.as_deref(), Some(&problem.user))
            && fits(self.message.as_ref().map(|part| format!("*{part}*")).as_deref(), Some(&problem.message))
    }

    fn flaw(&self) -> Option<&'static str> {
        let has_pattern =
            [&self.alias, &self.package, &self.href, &self.message].into_iter().flatten().any(|x| !x.is_empty());
        if self.reason.trim().is_empty() {
            Some("its `reason` is empty")
        } else if self.kind.is_none() && !has_pattern {
            Some("it would accept every problem; give a `kind`, `alias`, `package`, `href` or `message`")
        } else {
            None
        }
    }
}

impl FromStr for Settings {
    type Err = SmokeError;

    fn from_str(json: &str) -> Result<Self, SmokeError> {
        let value: serde_json::Value =
            serde_json::from_str(json).map_err(|error| SmokeError(format!("invalid JSON: {error}")))?;
        let File { smoke } = serde_path_to_error::deserialize(value).map_err(|error| SmokeError(error.to_string()))?;
        match smoke.accept.iter().enumerate().find_map(|(index, each)| Some((index, each.flaw()?))) {
            Some((index, flaw)) => Err(SmokeError(format!("smoke.accept[{index}]: {flaw}"))),
            None => Ok(smoke),
        }
    }
}

impl Settings {
    pub(crate) fn reason_for(&self, problem: &SmokeProblem) -> Option<&str> {
        self.accept.iter().find(|acceptance| acceptance.covers(problem)).map(|acceptance| acceptance.reason.as_str())
    }
}
