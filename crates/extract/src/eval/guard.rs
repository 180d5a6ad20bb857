//! Code that may or may not run.
//!
//! Such code is walked under a guard. What it makes for itself behaves as usual. What it writes to anything older
//! becomes unknown, and what it asks of the registry is reported instead of done.

use super::statement::Flow;
use super::{Evaluator, Outcome, Stop, Unknown, Value};

/// Under a guard, functions are no longer entered after this many steps: libraries branch without end.
const SPECULATIVE_STEPS: u64 = 50_000;
/// How often code that may run many times is walked, at most.
const PASSES: usize = 8;

#[derive(Debug, Clone, Copy)]
pub struct Guard {
    /// The value that decides whether the code runs.
    pub cause: Unknown,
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
    fn guards(&self) -> impl Iterator<Item = Guard> {
        self.guard.into_iter().chain(self.failure.risk)
    }

    /// The value that decides whether the current code runs at all.
    pub(super) fn doubt(&self) -> Option<Unknown> {
        self.guards().next().map(|guard| guard.cause)
    }

    /// The value that decides whether a write to something made at `born` happens.
    pub(super) fn write_doubt(&self, born: u32) -> Option<Unknown> {
        self.guards().find(|guard| born < guard.since).map(|guard| guard.cause)
    }

    pub(super) fn is_speculating_too_long(&self) -> bool {
        self.guards().any(|guard| self.budget.steps - guard.first_step > SPECULATIVE_STEPS)
    }

    /// A guard that starts now, within `outer`.
    pub(super) fn new_guard(&mut self, outer: Option<Guard>, cause: Unknown) -> Guard {
        self.clock += 1;
        let fresh = Guard { cause: cause.computed(), since: self.clock, first_step: self.budget.steps };
        Guard { since: self.clock, ..outer.unwrap_or(fresh) }
    }

    pub(super) fn enter_guard(&mut self, cause: Unknown) {
        self.guard = Some(self.new_guard(self.guard, cause));
    }

    /// Runs set-up that was put off until it was needed, and so does not depend on what needs it.
    pub(super) fn unguarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.guard.take(), std::mem::take(&mut self.failure));
        let result = work(self);
        (self.guard, self.failure) = outer;
        result
    }

    /// Walks an expression or a call that `cause` decides on.
    pub(super) fn maybe(
        &mut self,
        cause: Unknown,
        work: impl FnOnce(&mut Self) -> Outcome<Value<'a>>,
    ) -> Outcome<Value<'a>> {
        let outer = self.guard;
        self.enter_guard(cause);
        let outcome = work(self);
        self.guard = outer;
        let Err(Stop::Throw(_)) = outcome else { return outcome };
        self.may_throw(cause);
        Ok(Value::Unknown(cause.computed()))
    }

    /// Walks statements that `cause` decides on. If they jump, what they would skip stays guarded.
    pub(super) fn maybe_run(
        &mut self,
        cause: Unknown,
        work: impl FnOnce(&mut Self) -> Outcome<Flow<'a>>,
    ) -> Outcome<Flow<'a>> {
        let (outer, earlier) = (self.guard, std::mem::take(&mut self.frame.escape));
        self.enter_guard(cause);
        let outcome = work(self);
        self.guard = outer;
        let (flow, jump) = match outcome {
            Err(Stop::Throw(_)) => (Flow::Gone, self.throw_in_doubt(cause)),
            Err(stop) => return Err(stop),
            Ok(flow @ Flow::Next) => (flow, Escape::None),
            Ok(flow @ Flow::Continue(None)) => (flow, Escape::Iteration),
            Ok(flow @ Flow::Break(None)) => (flow, Escape::Loop),
            Ok(flow) => (flow, Escape::Function),
        };
        if let Flow::Return(value) = flow {
            self.frame.returns.push(value);
        }
        let escape = jump.max(self.frame.escape);
        if escape != Escape::None {
            self.enter_guard(cause);
        }
        self.frame.escape = escape.max(earlier);
        Ok(flow)
    }

    /// Notes a `throw` that may be reached, and gives how far it jumps. Within a `try`, that guards the rest itself.
    fn throw_in_doubt(&mut self, cause: Unknown) -> Escape {
        self.may_throw(cause);
        if self.failure.risk.is_some() { Escape::None } else { Escape::Function }
    }

    /// Runs the target of jumps up to `reach`, after which those jumps no longer guard anything.
    pub(super) fn jump_target(
        &mut self,
        reach: Escape,
        work: impl FnOnce(&mut Self) -> Outcome<Flow<'a>>,
    ) -> Outcome<Flow<'a>> {
        let (outer, earlier) = (self.guard, std::mem::take(&mut self.frame.escape));
        let mut outcome = work(self);
        // A guarded jump may have skipped whatever ended the work.
        if let Some(guard) = self.guard.filter(|_| self.frame.escape != Escape::None)
            && !matches!(outcome, Ok(Flow::Next))
        {
            outcome = self.maybe_run(guard.cause, |_| outcome).map(|_| Flow::Next);
        }
        if self.frame.escape <= reach {
            (self.guard, self.frame.escape) = (outer, Escape::None);
        }
        self.frame.escape = self.frame.escape.max(earlier);
        outcome
    }

    /// Walks guarded code that may run many times, until it makes nothing more unknown.
    pub(super) fn again_and_again(&mut self, mut work: impl FnMut(&mut Self) -> Outcome<()>) -> Outcome<()> {
        self.clock += 1;
        let (since, mut oldest) = (self.clock, self.oldest_blurred);
        for _ in 0..PASSES {
            self.oldest_blurred = u32::MAX;
            let outcome = work(self);
            let is_stable = self.oldest_blurred >= since || self.is_speculating_too_long();
            oldest = oldest.min(self.oldest_blurred);
            self.oldest_blurred = oldest;
            if outcome.is_err() || is_stable {
                return outcome;
            }
        }
        Ok(())
    }

    /// Notes that something known, which was made at `born`, has become unknown.
    pub(super) fn note_blur(&mut self, born: u32) {
        self.oldest_blurred = self.oldest_blurred.min(born);
    }

    /// What a place made at `born` holds after `new` may have been written over `old`.
    pub(super) fn blurred(&mut self, cause: Unknown, born: u32, old: Value<'a>, new: Value<'a>) -> Value<'a> {
        let value = self.one_of(cause, &[old, new]);
        if old.as_unknown().is_none() && value.as_unknown().is_some() {
            self.note_blur(born);
        }
        value
    }
}
