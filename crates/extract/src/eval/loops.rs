//! Loops, and what can be looped over.

use oxc_ast::ast::{Expression, ForStatement, ForStatementInit, ForStatementLeft, Statement};

use super::guard::Escape;
use super::pattern::Binding;
use super::scope::ScopeId;
use super::statement::Flow;
use super::{Evaluator, Kind, Outcome, Site, Value};

/// The body of a loop, and what it runs in.
#[derive(Clone, Copy)]
struct Body<'a> {
    statement: &'a Statement<'a>,
    label: Option<&'a str>,
    scope: ScopeId,
}

impl<'a> Evaluator<'a> {
    /// Runs `statement` if it is a loop.
    pub(super) fn run_loop(
        &mut self,
        statement: &'a Statement<'a>,
        label: Option<&'a str>,
        scope: ScopeId,
    ) -> Outcome<Flow<'a>> {
        let body = |statement| Body { statement, label, scope };
        self.frame.loops += 1;
        let flow = self.jump_target(Escape::Loop, |this| match statement {
            Statement::ForStatement(repeat) => {
                this.scoped(scope, |this, scope| this.run_for(repeat, Body { scope, ..body(&repeat.body) }))
            }
            Statement::WhileStatement(repeat) => this.run_while(Some(&repeat.test), None, body(&repeat.body)),
            Statement::DoWhileStatement(repeat) => match this.run_turn(body(&repeat.body))? {
                Flow::Next => this.run_while(Some(&repeat.test), None, body(&repeat.body)),
                flow => Ok(flow),
            },
            Statement::ForOfStatement(repeat) => {
                let subject = this.evaluate(&repeat.right, scope)?;
                let items = this.iterate(subject, this.site(repeat.span))?;
                this.run_each(&repeat.left, items, repeat.r#await, body(&repeat.body))
            }
            Statement::ForInStatement(repeat) => {
                let subject = this.evaluate(&repeat.right, scope)?;
                let keys = this.keys(subject)?;
                this.run_each(&repeat.left, keys, false, body(&repeat.body))
            }
            _ => Ok(Flow::Next),
        });
        self.frame.loops -= 1;
        flow.map(|flow| if flow == Flow::Break(None) { Flow::Next } else { flow })
    }

    /// Runs the body once. `Next` means that the loop goes on.
    fn run_turn(&mut self, body: Body<'a>) -> Outcome<Flow<'a>> {
        Ok(match self.jump_target(Escape::Iteration, |this| this.run(body.statement, body.scope))? {
            Flow::Continue(label) if label.is_none() || label == body.label => Flow::Next,
            flow => flow,
        })
    }

    fn run_for(&mut self, repeat: &'a ForStatement<'a>, body: Body<'a>) -> Outcome<Flow<'a>> {
        match &repeat.init {
            Some(ForStatementInit::VariableDeclaration(variables)) => self.run_variables(variables, body.scope)?,
            Some(init) => _ = self.evaluate_optional(init.as_expression(), body.scope)?,
            None => {}
        }
        self.run_while(repeat.test.as_ref(), Some(repeat), body)
    }

    fn run_while(
        &mut self,
        test: Option<&'a Expression<'a>>,
        counted: Option<&'a ForStatement<'a>>,
        mut body: Body<'a>,
    ) -> Outcome<Flow<'a>> {
        let update = counted.and_then(|repeat| repeat.update.as_ref());
        loop {
            let verdict = test.map_or(Ok(Value::Bool(true)), |test| self.evaluate(test, body.scope))?.truth();
            let doubt = match verdict {
                Ok(false) => return Ok(Flow::Next),
                // `while (true)` with a guarded `break` would never end.
                Ok(true) => self.doubt().filter(|_| self.is_speculating_too_long()),
                Err(cause) => Some(cause),
            };
            if let Some(cause) = doubt {
                self.maybe_run(cause, |this| {
                    let flow = this.run_turn(body)?;
                    this.evaluate_optional(update, body.scope).map(|_| flow)
                })?;
                return Ok(Flow::Next);
            }
            let captures = self.captures;
            let flow = self.run_turn(body)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
            if counted.is_some() && self.captures != captures {
                body.scope = self.copy_scope(body.scope);
            }
            self.evaluate_optional(update, body.scope)?;
        }
    }

    fn run_each(
        &mut self,
        left: &'a ForStatementLeft<'a>,
        items: Vec<Value<'a>>,
        is_awaited: bool,
        body: Body<'a>,
    ) -> Outcome<Flow<'a>> {
        let turn = |this: &mut Self, item: Value<'a>| {
            let item = if is_awaited { this.awaited(item) } else { item };
            this.scoped(body.scope, |this, scope| {
                match left {
                    ForStatementLeft::VariableDeclaration(variables) => {
                        for declarator in &variables.declarations {
                            this.bind(&declarator.id, item, Binding::of(variables), scope)?;
                        }
                    }
                    target => this.assign(target.to_assignment_target(), item, scope)?,
                }
                this.run_turn(Body { scope, ..body })
            })
        };
        for item in items {
            if let Value::Gap(cause) = item {
                // Its candidates are walked too, so that messages can name what may be registered.
                let candidates = self.candidates(&item).to_vec();
                let items = if candidates.is_empty() { vec![cause.derived()] } else { candidates };
                for item in items {
                    self.maybe_run(cause, |this| turn(this, item))?;
                }
                continue;
            }
            let flow = turn(self, item)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    /// What spreading `value` gives.
    pub(super) fn iterate(&mut self, value: Value<'a>, site: Site) -> Outcome<Vec<Value<'a>>> {
        let items = match (value, self.kind(value)) {
            (_, Some(Kind::Array(items))) => items.clone(),
            (Value::String(text), _) => {
                self.afford(text.len() * size_of::<Value<'_>>())?;
                text.char_indices().map(|(at, c)| Value::String(&text[at..at + c.len_utf8()])).collect()
            }
            (Value::Unknown(unknown), _) => {
                let arrays = self.candidates(&value).iter().filter_map(|candidate| self.items(*candidate));
                let members: Vec<_> = arrays.flatten().take(1024).copied().collect();
                vec![Value::Gap(self.with_candidates(unknown.shaped(super::Shape::Any), &members))]
            }
            (_, Some(Kind::Instance { class, .. })) if self.object(*class).site.module.is_built_in() => {
                let items = self.call_method(value, "toArray", &[], site)?;
                return self.nested(|this| this.iterate(items, site));
            }
            _ => vec![Value::Gap(self.unknown("this is not an array", "", site))],
        };
        self.spend(items.len() / 8)?;
        Ok(items)
    }
}
