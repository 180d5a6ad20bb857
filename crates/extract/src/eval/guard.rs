//! Code that may or may not run.
//!
//! Such code is walked once, under a guard. What it makes for itself behaves as usual. What it writes to anything
//! older becomes unknown, and what it asks of the registry is reported instead of done.

use super::statement::Flow;
use super::{Evaluator, Outcome, Shape, Stop, Unknown, Value};

/// Under a guard, functions are no longer entered after this many steps: libraries branch without end.
const SPECULATIVE_STEPS: u64 = 50_000;
const MAX_CANDIDATES: usize = 64;

#[derive(Debug, Clone, Copy)]
pub struct Guard {
    /// The value that decides whether the code runs.
    pub cause: Unknown,
    /// The code does run, but nothing says when.
    pub is_certain: bool,
    /// The clock when it was entered.
    since: u32,
    /// The step count when the outermost guard was entered.
    first_step: u64,
}

/// How far guarded code may have jumped. What it would skip stays under a guard.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Escape {
    #[default]
    None,
    Iteration,
    Loop,
    Function,
}

impl<'a> Evaluator<'a> {
    /// The value that decides whether the current code runs at all.
    pub(super) fn doubt(&self) -> Option<Unknown> {
        self.guard.filter(|guard| !guard.is_certain).map(|guard| guard.cause)
    }

    pub(super) fn is_speculating_too_long(&self) -> bool {
        self.guard.is_some_and(|guard| !guard.is_certain && self.budget.steps - guard.first_step > SPECULATIVE_STEPS)
    }

    pub(super) fn enter_guard(&mut self, cause: Unknown, is_certain: bool) {
        self.clock += 1;
        let outer = self.guard.filter(|outer| !outer.is_certain);
        self.guard = Some(Guard {
            cause: outer.map_or(cause, |outer| outer.cause),
            is_certain: is_certain && outer.is_none(),
            since: self.clock,
            first_step: outer.map_or(self.budget.steps, |outer| outer.first_step),
        });
    }

    /// Walks an expression or a call that `cause` decides on.
    pub(super) fn maybe(
        &mut self,
        cause: Unknown,
        work: impl FnOnce(&mut Self) -> Outcome<Value<'a>>,
    ) -> Outcome<Value<'a>> {
        self.under_guard(cause, false, work)
    }

    pub(super) fn under_guard(
        &mut self,
        cause: Unknown,
        is_certain: bool,
        work: impl FnOnce(&mut Self) -> Outcome<Value<'a>>,
    ) -> Outcome<Value<'a>> {
        let outer = self.guard;
        self.enter_guard(cause, is_certain);
        let outcome = work(self);
        self.guard = outer;
        if let Err(Stop::Throw(_)) = outcome { Ok(cause.derived()) } else { outcome }
    }

    /// Walks statements that `cause` decides on. If they jump, what they would skip stays guarded.
    pub(super) fn maybe_run(
        &mut self,
        cause: Unknown,
        work: impl FnOnce(&mut Self) -> Outcome<Flow<'a>>,
    ) -> Outcome<Flow<'a>> {
        let (outer, earlier) = (self.guard, std::mem::take(&mut self.frame.escape));
        self.enter_guard(cause, false);
        let outcome = work(self);
        self.guard = outer;
        let flow = if let Err(Stop::Throw(_)) = outcome { Flow::Gone } else { outcome? };
        let jump = match flow {
            Flow::Next => Escape::None,
            Flow::Continue(None) => Escape::Iteration,
            Flow::Break(None) => Escape::Loop,
            Flow::Return(value) => {
                self.frame.returns.push(value);
                Escape::Function
            }
            _ => Escape::Function,
        };
        let escape = jump.max(self.frame.escape);
        if escape != Escape::None {
            self.enter_guard(cause, false);
        }
        self.frame.escape = escape.max(earlier);
        Ok(flow)
    }

    /// Runs the target of jumps up to `reach`, after which those jumps no longer guard anything.
    pub(super) fn jump_target<T>(&mut self, reach: Escape, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, earlier) = (self.guard, std::mem::take(&mut self.frame.escape));
        let result = work(self);
        if self.frame.escape <= reach {
            (self.guard, self.frame.escape) = (outer, Escape::None);
        }
        self.frame.escape = self.frame.escape.max(earlier);
        result
    }

    /// The value that decides whether a write to something made at `born` happens.
    pub(super) fn write_doubt(&self, born: u32) -> Option<Unknown> {
        self.guard.filter(|guard| born < guard.since).map(|guard| guard.cause)
    }

    /// What a place made at `born` holds after `new` is written over `old`.
    pub(super) fn written(&mut self, born: u32, old: Value<'a>, new: Value<'a>) -> Value<'a> {
        self.write_doubt(born).map_or(new, |cause| self.one_of(cause, &[old, new]))
    }

    /// One of `values`; `cause` decides which.
    pub(super) fn one_of(&mut self, cause: Unknown, values: &[Value<'a>]) -> Value<'a> {
        match values {
            [first, rest @ ..] if rest.iter().all(|other| other == first) => *first,
            _ => {
                let shape = if values.iter().all(|value| self.is_code(*value)) { Shape::Code } else { Shape::Any };
                let mut unknown = self.with_candidates(cause.shaped(shape), values);
                let is_listed =
                    |value: &Value<'a>| !matches!(value, Value::Unknown(other) if !other.has_all_candidates);
                unknown.has_all_candidates =
                    values.iter().all(is_listed) && self.candidates(&Value::Unknown(unknown)).len() < MAX_CANDIDATES;
                Value::Unknown(unknown)
            }
        }
    }

    pub(super) fn with_candidates(&mut self, unknown: Unknown, values: &[Value<'a>]) -> Unknown {
        let known = values.iter().flat_map(|value| self.candidates(value)).copied();
        let known: Vec<_> = known.filter(|value| value.as_object().is_some()).take(MAX_CANDIDATES).collect();
        let site = self.cause(unknown).site;
        let mut unknown = unknown;
        unknown.candidates = if known.is_empty() { None } else { self.new_array(known, site).as_object() };
        unknown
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
        match value {
            Value::Unknown(unknown) | Value::Gap(unknown) => {
                unknown.candidates.and_then(|id| self.items(Value::Object(id))).unwrap_or_default()
            }
            known => std::slice::from_ref(known),
        }
    }
}
