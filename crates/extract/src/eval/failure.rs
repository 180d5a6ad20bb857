//! Exceptions.
//!
//! Unknown code is taken to succeed, unless the script itself expects otherwise: within a `try`, or before a
//! `.catch()`, whatever follows something that may throw is in doubt.

use oxc_ast::ast::{CatchClause, TryStatement};
use registry::Severity;

use super::guard::Guard;
use super::pattern::Binding;
use super::scope::ScopeId;
use super::statement::Flow;
use super::{Evaluator, Outcome, Purpose, Site, Stop, Unknown, Value};

#[derive(Default, Clone, Copy)]
pub struct Failure {
    /// Whether some caller would catch an exception.
    pub is_expected: bool,
    /// Guards what follows a possible exception, up to where it would be caught.
    pub risk: Option<Guard>,
    /// Why an exception may have been thrown since this was last cleared.
    pub possible: Option<Unknown>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn may_throw(&mut self, cause: Unknown) {
        self.failure.possible.get_or_insert(cause.computed());
        if self.failure.is_expected {
            self.failure.risk = Some(self.new_guard(self.failure.risk, cause));
        }
    }

    /// Makes the unknown that an operation stopped at its result.
    pub(super) fn or_unknown(&mut self, outcome: Outcome<Value<'a>>) -> Outcome<Value<'a>> {
        let Err(Stop::Unknown(unknown)) = outcome else { return outcome };
        self.may_throw(unknown);
        Ok(Value::Unknown(unknown.computed()))
    }

    /// An error that the language raises. One within the built-in scripts may be of their own making.
    pub(super) fn type_error(&mut self, reason: &'static str, subject: &'a str, site: Site) -> Outcome<Value<'a>> {
        if !self.frame.module.is_built_in() {
            return self.raise(reason, subject, site);
        }
        let cause = self.unknown(reason, subject, site);
        self.or_unknown(Err(Stop::Unknown(cause)))
    }

    /// Throws if that is caught. Otherwise it is reported and the script goes on, so that its manifests are seen.
    pub(super) fn raise(&mut self, reason: &'static str, subject: &'a str, site: Site) -> Outcome<Value<'a>> {
        let cause = self.unknown(reason, subject, site);
        // A library runs only in part, so it may lack what another of its modules sets up.
        let is_sure = self.purpose == Purpose::Registering
            && self.is_walked(site.module)
            && !self.module(self.frame.module).is_core;
        if is_sure && self.failure.is_expected {
            self.thrown = Value::Unknown(cause);
            return Err(Stop::Throw(site));
        }
        if is_sure && self.doubt().is_none() {
            let message = format!("{}, so what follows may not run", self.cause(cause).reason());
            // Late code is read early, when what it needs may not be there yet.
            let rule = if self.timing.is_late() { "unread-value" } else { "script-throws" };
            self.report.add(self.diagnostic(Severity::Warning, rule, message, site));
            self.mark_partial();
        }
        self.or_unknown(Err(Stop::Unknown(cause)))
    }

    /// Runs `work`, and gives why it may have thrown. No caller is affected by that.
    pub(super) fn apart<T>(&mut self, is_caught: bool, work: impl FnOnce(&mut Self) -> T) -> (T, Option<Unknown>) {
        let outer = self.failure;
        self.failure = Failure { is_expected: is_caught, possible: None, ..outer };
        let result = work(self);
        (result, std::mem::replace(&mut self.failure, outer).possible)
    }

    /// What a handler is given. It may be the value that was last thrown.
    pub(super) fn caught(&mut self, site: Site) -> Value<'a> {
        let error = self.unknown("whether this fails, and how, is known only at run time", "", site);
        Value::Unknown(self.reaching(error, &[self.thrown, Value::Unknown(error)]))
    }

    pub(super) fn run_try(&mut self, attempt: &'a TryStatement<'a>, scope: ScopeId) -> Outcome<Flow<'a>> {
        let outcome = match &attempt.handler {
            Some(handler) => self.run_caught(attempt, handler, scope),
            None => self.run_block(&attempt.block.body, scope),
        };
        match &attempt.finalizer {
            Some(block) if !matches!(outcome, Err(Stop::Limit(_))) => match self.run_block(&block.body, scope)? {
                Flow::Next => outcome,
                flow => Ok(flow),
            },
            _ => outcome,
        }
    }

    fn run_caught(
        &mut self,
        attempt: &'a TryStatement<'a>,
        handler: &'a CatchClause<'a>,
        scope: ScopeId,
    ) -> Outcome<Flow<'a>> {
        let (outcome, possible) = self.apart(true, |this| this.run_block(&attempt.block.body, scope));
        let run_handler = |this: &mut Self| {
            this.scoped(scope, |this, scope| {
                if let Some(parameter) = &handler.param {
                    let error = this.caught(this.site(handler.span));
                    this.bind(&parameter.pattern, error, Binding::Variable, scope)?;
                }
                this.run_all(&handler.body.body, scope)
            })
        };
        match (outcome, possible) {
            (Err(Stop::Throw(_)), _) => run_handler(self),
            (Ok(flow), Some(cause)) => {
                let flows = [self.maybe_run(cause, run_handler)?, self.maybe_run(cause, |_| Ok(flow))?];
                Ok(if flows.into_iter().all(Flow::leaves_function) { Flow::Gone } else { Flow::Next })
            }
            (outcome, _) => outcome,
        }
    }
}
