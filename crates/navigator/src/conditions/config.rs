//! The ways in which core's conditions read their configs, with what JavaScript makes of a wrong shape.

use registry::js::{is_truthy, strings};
use serde_json::Value;

use super::permissions::{Subject, Verbs};
use super::probes::{self as fact, Probe};
use super::{Expected, Test};
use crate::releases::{Quirk, Quirks};

const NO_MATCH: Test = Test::Never("its config has neither `match` nor `oneOf`");
const NOT_TEXT: Test = Test::Never("its `match` is not text");
const NOT_A_LIST: Test = Test::Never("it throws, as its config has something else where a list belongs");
const EMPTY_LIST: Test = Test::Never("its `oneOf` holds nothing that could match");
const STRAY_ITEM: Test = Test::Never("its `allOf` holds something that is not text");

/// One entry of a manifest's `conditions`, and the world that it runs in.
#[derive(Clone, Copy)]
pub(super) struct Config<'a> {
    pub value: &'a Value,
    pub quirks: Quirks,
    pub site: Site,
}

/// What core's conditions ask of the registry itself.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Site {
    pub has_mfa_provider: bool,
    pub has_linkable_login: bool,
}

pub(super) fn is(probe: Probe, value: impl Into<Value>) -> Test {
    Test::Fact(probe, Expected::Is(value.into()))
}

pub(super) fn is_not(probe: Probe, value: impl Into<Value>) -> Test {
    Test::Fact(probe, Expected::IsNot(value.into()))
}

pub(super) fn provided(probe: Probe) -> Test {
    Test::Fact(probe, Expected::Provided)
}

fn texts(list: &Value) -> Vec<String> {
    strings(Some(list)).map(str::to_owned).collect()
}

/// `list.some(…)` or `list.every(…)` over a list of the user's.
fn membership(list: &Value, expected: fn(Vec<String>) -> Expected) -> Result<Expected, Test> {
    let length = list.as_array().ok_or(NOT_A_LIST)?.len();
    match expected(texts(list)) {
        Expected::HasAny(items) if items.is_empty() => Err(EMPTY_LIST),
        Expected::HasAll(items) if items.len() < length => Err(STRAY_ITEM),
        expected => Ok(expected),
    }
}

impl Config<'_> {
    fn truthy(&self, key: &str) -> Option<&Value> {
        self.value.get(key).filter(|value| is_truthy(value))
    }

    /// `fact === match`.
    pub fn equals_match(&self, probe: Probe) -> Test {
        self.value.get("match").and_then(Value::as_str).map_or(NOT_TEXT, |text| is(probe, text))
    }

    pub fn equals_match_ignoring_case(&self, probe: Probe) -> Test {
        let text = self.value.get("match").and_then(Value::as_str);
        text.map_or(NOT_TEXT, |text| Test::Fact(probe, Expected::IsIgnoringCase(text.to_owned())))
    }

    /// `list.includes(match)`.
    pub fn holds_match(&self, probe: Probe) -> Test {
        let text = self.value.get("match").and_then(Value::as_str);
        text.map_or(NOT_TEXT, |text| Test::Fact(probe, Expected::HasAll(vec![text.to_owned()])))
    }

    /// A truthy `match`, else `oneOf.includes(fact)`, which text has too.
    pub fn match_or_includes(&self, probe: Probe) -> Test {
        match (self.truthy("match"), self.truthy("oneOf")) {
            (None, Some(Value::String(text))) => Test::Fact(probe, Expected::PartOf(text.clone())),
            _ => self.match_or_some(probe),
        }
    }

    /// A truthy `match`, else `oneOf.some(…)`, which only a list has.
    pub fn match_or_some(&self, probe: Probe) -> Test {
        if self.truthy("match").is_some() { self.equals_match(probe) } else { self.one_of(probe, Value::is_string) }
    }

    fn one_of(&self, probe: Probe, can_match: fn(&Value) -> bool) -> Test {
        match self.truthy("oneOf") {
            None => NO_MATCH,
            Some(Value::Array(values)) if !values.iter().any(can_match) => EMPTY_LIST,
            Some(Value::Array(values)) => {
                Test::Fact(probe, Expected::OneOf(values.iter().filter(|value| can_match(value)).cloned().collect()))
            }
            Some(_) => NOT_A_LIST,
        }
    }

    /// As [`Self::match_or_includes`], for a fact that is a list.
    pub fn list_matches(&self, probe: Probe) -> Test {
        match (self.truthy("match"), self.truthy("oneOf")) {
            (Some(_), _) => self.holds_match(probe),
            (None, Some(Value::String(text))) => Test::Fact(probe, Expected::PartOf(text.clone())),
            (None, Some(list)) => membership(list, Expected::HasAny).map_or_else(|x| x, |x| Test::Fact(probe, x)),
            (None, None) => NO_MATCH,
        }
    }

    /// Null is a value here: it matches a root.
    pub fn entity_unique(&self) -> Test {
        match self.value.get("match") {
            Some(Value::Null) => is(fact::UNIQUE, Value::Null),
            Some(_) => self.equals_match(fact::UNIQUE),
            None => self.one_of(fact::UNIQUE, |value| value.is_string() || value.is_null()),
        }
    }

    /// `fact === (match !== undefined ? match : true)`.
    pub fn flag(&self, probe: Probe) -> Test {
        match self.value.get("match") {
            None => is(probe, true),
            Some(Value::Bool(wanted)) => is(probe, *wanted),
            Some(_) => Test::Never("its `match` is neither true nor false"),
        }
    }

    /// `fact === (match ?? true)`.
    pub fn nullable_flag(&self, probe: Probe) -> Test {
        if self.value.get("match") == Some(&Value::Null) { is(probe, true) } else { self.flag(probe) }
    }

    pub fn production_mode(&self) -> Test {
        match self.nullable_flag(fact::RUNTIME_MODE) {
            Test::Fact(probe, Expected::Is(Value::Bool(true))) => is(probe, "Production"),
            Test::Fact(probe, _) => Test::All(vec![provided(probe), is_not(probe, "Production")]),
            never => never,
        }
    }

    /// `permitted` is `!match` without the context and `match` with it, and only a true `false` blocks.
    pub fn presence(&self, probe: Probe) -> Test {
        match self.value.get("match") {
            Some(Value::Bool(false)) => is_not(probe, true),
            Some(other) if !other.is_null() && !is_truthy(other) => Test::ALWAYS,
            _ => is(probe, true),
        }
    }

    /// Whether `parseInt` makes a positive number of a field.
    pub fn is_positive(&self, key: &str) -> bool {
        // A list becomes text that starts with its first item.
        let value = std::iter::successors(self.value.get(key), |value| value.get(0)).last();
        let text = value.map(|x| x.as_str().map_or_else(|| x.to_string(), str::to_owned));
        let text = text.unwrap_or_default();
        let digits = text.trim_start().strip_prefix('+').unwrap_or(text.trim_start());
        digits.bytes().take_while(u8::is_ascii_digit).any(|digit| digit != b'0')
    }

    /// All of `allOf` and one of `oneOf`. One that has no length is skipped.
    fn all_and_one_of(&self) -> Result<Vec<Expected>, Test> {
        let has_length = |list: &&Value| list.as_array().map_or(list.is_string(), |items| !items.is_empty());
        let all_of = self.truthy("allOf").filter(has_length).map(|list| membership(list, Expected::HasAll));
        let one_of = self.truthy("oneOf").filter(has_length).map(|list| membership(list, Expected::HasAny));
        all_of.into_iter().chain(one_of).collect()
    }

    pub fn holds_all_and_one_of(&self, probe: Probe) -> Test {
        let tests = |expected: Vec<Expected>| expected.into_iter().map(|x| Test::Fact(probe, x));
        self.all_and_one_of()
            .map_or_else(|never| never, |x| Test::All([provided(fact::USER)].into_iter().chain(tests(x)).collect()))
    }

    fn verbs(&self, subject: Subject) -> Test {
        self.all_and_one_of().map_or_else(|never| never, |expected| Test::Verbs(Verbs { subject, expected }))
    }

    pub fn document_permission(&self) -> Test {
        let mut tests = vec![provided(fact::ENTITY_TYPE)];
        if self.quirks.has(Quirk::StartNodes) {
            tests.push(provided(fact::USER));
            // The spelling is Umbraco's.
            if self.value.get("ignorerUserStartNodes") != Some(&Value::Bool(true)) {
                tests.push(Test::Any(vec![Test::WithinStartNode, is(fact::DOCUMENT_ROOT_ACCESS, true)]));
            }
        }
        tests.push(self.verbs(Subject::Document));
        Test::All(tests)
    }

    pub fn element_permission(&self, subject: Subject) -> Test {
        Test::All(vec![provided(fact::ENTITY_TYPE), provided(fact::USER), self.verbs(subject)])
    }

    pub fn element_or_folder_permission(&self) -> Test {
        let part = |key, subject| Some(Config { value: self.truthy(key)?, ..*self }.element_permission(subject));
        let parts: Vec<Test> =
            part("element", Subject::Element).into_iter().chain(part("folder", Subject::ElementFolder)).collect();
        if parts.is_empty() { Test::Never("its config has neither `element` nor `folder`") } else { Test::Any(parts) }
    }

    pub fn property_value_permission(&self) -> Test {
        let property_type = self.value.pointer("/match/propertyType").filter(|value| !value.is_null());
        let key = property_type.map(|x| x.get("unique").and_then(Value::as_str).unwrap_or_default().to_owned());
        Test::All(vec![provided(fact::USER), self.verbs(Subject::PropertyType(key))])
    }

    /// Only the first truthy field counts.
    pub fn group_membership(&self) -> Test {
        let list = |key, expected| self.truthy(key).map(|list| membership(list, expected));
        let first = list("oneOf", Expected::HasAny as fn(_) -> _)
            .or_else(|| list("allOf", Expected::HasAll))
            .or_else(|| list("noneOf", Expected::HasNone));
        let test = match first {
            _ if self.truthy("match").is_some() => self.holds_match(fact::USER_GROUPS),
            Some(expected) => expected.map_or_else(|never| never, |x| Test::Fact(fact::USER_GROUPS, x)),
            None => Test::ALWAYS,
        };
        Test::All(vec![provided(fact::USER), test])
    }

    pub fn with_mfa_provider(&self, test: Test) -> Test {
        if self.site.has_mfa_provider { test } else { Test::Never("no package registers an `mfaLoginProvider`") }
    }
}
