//! Values that only a running backoffice knows, and what is known of them all the same.

use super::value::cost;
use super::{Evaluator, ObjectId, Site, Value};

const MAX_CANDIDATES: usize = 64;

/// The reason for code that is there, but is not followed.
pub const OPAQUE: &str = "what `{}` does is known only at run time";

/// The reason for a package that is imported, but is not there.
pub const UNINSTALLED: &str = "the import `{}` does not resolve; install that package";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unknown {
    cause: u32,
    pub shape: Shape,
    /// An array of objects that it may be, for messages and hints.
    pub candidates: Option<ObjectId>,
    /// Whether it can be no other object than those. A gap then has no other members at all.
    pub has_all_candidates: bool,
    /// Whether it may be, or lead to, one of the values that its cause lists.
    leads_on: bool,
}

/// What is known of an unknown value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Any,
    /// Some object, such as the host or a context.
    Object,
    /// A function, a class or an instance of one.
    Code,
    /// The URL, as text, of the file that its cause names.
    Address,
}

impl Unknown {
    /// A member or a result of this value.
    pub fn derived<'a>(self) -> Value<'a> {
        Value::Unknown(self.shaped(Shape::Any))
    }

    /// A value that is unknown for the same reason, and holds nothing of this one: a sum or a comparison.
    pub fn computed(self) -> Self {
        Self { leads_on: false, ..self.shaped(Shape::Any) }
    }

    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, candidates: None, has_all_candidates: false, ..self }
    }
}

/// Why a value is unknown.
pub struct Cause<'a> {
    pub site: Site,
    /// `{}` stands for the subject.
    reason: &'static str,
    pub(super) subject: &'a str,
    /// Whether a diagnostic has already said so.
    pub is_reported: bool,
    /// Whether it comes from Umbraco, whose code is taken to leave its arguments as they are.
    pub(super) is_umbracos: bool,
    /// What a change that is made through the unknown may reach.
    reach: Vec<Value<'a>>,
}

impl Cause<'_> {
    pub fn is_uninstalled(&self) -> bool {
        self.reason == UNINSTALLED
    }

    pub fn is_opaque_code(&self) -> bool {
        self.reason == OPAQUE
    }

    pub fn reason(&self) -> String {
        let subject: String = self.subject.lines().map(str::trim).flat_map(str::chars).take(120).collect();
        self.reason.replace("{}", &subject)
    }
}

impl<'a> Evaluator<'a> {
    /// A new unknown. In `reason`, `{}` stands for `subject`.
    pub fn unknown(&mut self, reason: &'static str, subject: &'a str, site: Site) -> Unknown {
        self.add_cause(Cause { site, reason, subject, is_reported: false, is_umbracos: false, reach: Vec::new() })
    }

    fn add_cause(&mut self, cause: Cause<'a>) -> Unknown {
        self.budget.bytes += cost::<Cause<'_>>() + size_of_val(cause.reach.as_slice());
        let (index, leads_on) = (self.causes.len() as u32, !cause.reach.is_empty());
        self.causes.push(cause);
        Unknown { cause: index, shape: Shape::Any, candidates: None, has_all_candidates: false, leads_on }
    }

    /// A new unknown that Umbraco gives.
    pub fn umbracos_unknown(&mut self, reason: &'static str, subject: &'a str, site: Site) -> Unknown {
        self.add_cause(Cause { site, reason, subject, is_reported: false, is_umbracos: true, reach: Vec::new() })
    }

    /// An unknown whose cause has a diagnostic of its own.
    pub(super) fn reported_unknown(&mut self, reason: &'static str, subject: &'a str, site: Site) -> Unknown {
        self.add_cause(Cause { site, reason, subject, is_reported: true, is_umbracos: false, reach: Vec::new() })
    }

    /// The result of something that the reader does not model, and which may therefore throw.
    pub(super) fn unsupported(&mut self, what: &'a str, site: Site) -> Value<'a> {
        let unknown = self.unknown("the reader does not evaluate `{}`", what, site);
        self.may_throw(unknown);
        Value::Unknown(unknown)
    }

    pub fn cause(&self, unknown: Unknown) -> &Cause<'a> {
        &self.causes[unknown.cause as usize]
    }

    pub(super) fn reach(&self, unknown: Unknown) -> &[Value<'a>] {
        if unknown.leads_on { &self.cause(unknown).reach } else { &[] }
    }

    /// An unknown with the reason of `like`, which may be one of `values` or a part of one.
    pub(super) fn reaching(&mut self, like: Unknown, values: &[Value<'a>]) -> Unknown {
        let leads_on = |value: &Value<'a>| value.as_unknown().map_or(!value.is_primitive(), |unknown| unknown.leads_on);
        let reach: Vec<_> = values.iter().copied().filter(leads_on).collect();
        let mut sources = values.iter().filter(|value| !value.is_primitive()).peekable();
        let is_umbracos = sources.peek().is_some()
            && sources.all(|x| x.as_unknown().map_or(*x == Value::Registry, |unknown| self.cause(unknown).is_umbracos));
        if reach.is_empty() && is_umbracos == self.cause(like).is_umbracos {
            return like.computed();
        }
        self.add_cause(Cause { reach, is_umbracos, ..*self.cause(like) })
    }

    /// One of `values`; `cause` decides which.
    pub(super) fn one_of(&mut self, cause: Unknown, values: &[Value<'a>]) -> Value<'a> {
        let is_same = |a: &Value<'a>, b: &Value<'a>| match (a, b) {
            (Value::Number(a), Value::Number(b)) => a.to_bits() == b.to_bits(),
            _ => a == b,
        };
        match values {
            [first, rest @ ..] if rest.iter().all(|other| is_same(other, first)) => *first,
            _ => Value::Unknown(self.unknown_among(cause, values)),
        }
    }

    pub(super) fn unknown_among(&mut self, cause: Unknown, values: &[Value<'a>]) -> Unknown {
        let is_code = !values.is_empty() && values.iter().all(|value| self.is_code(*value));
        let is_listed = |value: &Value<'a>| {
            value.as_unknown().map_or(value.is_primitive() || value.as_object().is_some(), |x| x.has_all_candidates)
        };
        let unknown = self.with_candidates(cause, values, values.iter().all(is_listed));
        Unknown { shape: if is_code { Shape::Code } else { Shape::Any }, ..unknown }
    }

    /// Any number of `items`, in any order.
    pub(super) fn gap(&mut self, cause: Unknown, items: &[Value<'a>]) -> Unknown {
        let is_listed =
            |item: &Value<'a>| matches!(item, Value::Object(_) | Value::Gap(Unknown { has_all_candidates: true, .. }));
        self.with_candidates(cause, items, items.iter().all(is_listed))
    }

    fn with_candidates(&mut self, cause: Unknown, values: &[Value<'a>], are_all: bool) -> Unknown {
        self.budget.steps += values.len() as u64 / 8;
        let mut known = Vec::new();
        for value in values.iter().flat_map(|value| self.candidates(value)).filter(|x| x.as_object().is_some()) {
            if known.len() < MAX_CANDIDATES && !known.contains(value) {
                known.push(*value);
            }
        }
        let (has_all_candidates, site) = (are_all && known.len() < MAX_CANDIDATES, self.cause(cause).site);
        let candidates = if known.is_empty() { None } else { self.new_array(known, site).as_object() };
        Unknown { candidates, has_all_candidates, ..self.reaching(cause, values) }
    }

    /// Every object that `value` can be, if they are all known; else `value` itself.
    pub fn outcomes(&self, value: Value<'a>) -> Vec<Value<'a>> {
        match value {
            Value::Unknown(unknown) if unknown.has_all_candidates => self.candidates(&value).to_vec(),
            _ => vec![value],
        }
    }

    /// The value itself if it is known, else the objects that it is known to be sometimes.
    pub(super) fn candidates<'s>(&'s self, value: &'s Value<'a>) -> &'s [Value<'a>] {
        match value.as_unknown() {
            Some(unknown) => unknown.candidates.and_then(|id| self.items(Value::Object(id))).unwrap_or_default(),
            None => std::slice::from_ref(value),
        }
    }
}
