//! Loops, and what can be looped over.

use oxc_ast::ast::{
    Expression, ForInStatement, ForOfStatement, ForStatement, ForStatementInit, ForStatementLeft, Statement,
};

use super::guard::Escape;
use super::member::Lookup;
use super::pattern::Binding;
use super::scope::ScopeId;
use super::statement::Flow;
use super::timing::Slot;
use super::value::{ITEMS, first_gap};
use super::{Evaluator, Outcome, Site, Unknown, Value};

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
            Statement::ForOfStatement(repeat) => this.run_for_of(repeat, body(&repeat.body)),
            Statement::ForInStatement(repeat) => this.run_for_in(repeat, body(&repeat.body)),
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
                let turn = |this: &mut Self| {
                    let flow = this.run_turn(body)?;
                    this.evaluate_optional(update, body.scope)?;
                    this.evaluate_optional(test, body.scope).map(|_| flow)
                };
                self.again_and_again(|this| this.maybe_run(cause, turn).map(drop))?;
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

    fn run_for_in(&mut self, repeat: &'a ForInStatement<'a>, body: Body<'a>) -> Outcome<Flow<'a>> {
        let (subject, site) = (self.evaluate(&repeat.right, body.scope)?, self.site(repeat.span));
        let version = |this: &Self| subject.as_object().map(|id| this.object(id).version);
        let first_version = version(self);
        for mut key in self.all_keys(subject, site)? {
            // A key that has been deleted meanwhile is skipped.
            if let Some(name) = key.as_str().filter(|_| version(self) != first_version) {
                let is_there = self.has(subject, name, site).map(Value::Bool);
                match self.or_unknown(is_there)?.truth() {
                    Ok(true) => {}
                    Ok(false) => continue,
                    Err(cause) => key = Value::Gap(cause),
                }
            }
            let flow = self.run_with(&repeat.left, key, None, body)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    fn run_for_of(&mut self, repeat: &'a ForOfStatement<'a>, body: Body<'a>) -> Outcome<Flow<'a>> {
        let (subject, site) = (self.evaluate(&repeat.right, body.scope)?, self.site(repeat.span));
        let (mut items, mut next) = (self.iterate(subject, site)?, 0);
        // What holds the items of a collection or an iterator. `scripts/collections.ts` has the same key.
        let store = subject.as_object().and_then(|id| self.object(id).properties.get("\0\0store"));
        let store = store.map_or(subject, |store| store.value).as_object();
        let mut watched = store.map(|id| (id, self.object(id).version));
        if repeat.r#await {
            self.suspend(site);
        }
        while let Some(&item) = items.get(next) {
            next += 1;
            let flow = self.run_with(&repeat.left, item, repeat.r#await.then_some(site), body)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
            let Some((id, _)) = watched.filter(|(id, version)| self.object(*id).version != *version) else { continue };
            // A loop sees what its body changes. An array's methods do too, but keep to the first length.
            let now = self.items(subject).filter(|now| !self.frame.module.is_built_in() || now.len() == items.len());
            if now.is_some_and(|now| first_gap(now).or(first_gap(&items)).is_none()) {
                (items, watched) = (self.iterate(subject, site)?, Some((id, self.object(id).version)));
            } else {
                let cause = self.unknown("this changes what it loops over", "", site);
                let others = Value::Unknown(self.reaching(cause, &[Value::Object(id)]));
                let rest = self.gap(cause, &[&items[next..], &[others]].concat());
                (items, next, watched) = (vec![Value::Gap(rest)], 0, None);
            }
        }
        Ok(Flow::Next)
    }

    /// Runs the body with one item, or with all that a gap stands for. `Next` means that the loop goes on.
    fn run_with(
        &mut self,
        left: &'a ForStatementLeft<'a>,
        item: Value<'a>,
        awaited_at: Option<Site>,
        body: Body<'a>,
    ) -> Outcome<Flow<'a>> {
        let turn = |this: &mut Self, item: Value<'a>| {
            let item = awaited_at.map_or(Ok(item), |site| this.wait_for(item, site))?;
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
        let Value::Gap(cause) = item else { return turn(self, item) };
        // Its candidates are walked first, so that messages can name what may be registered.
        let others = (!cause.has_all_candidates).then(|| cause.derived());
        let items: Vec<_> = self.candidates(&item).iter().copied().chain(others).collect();
        self.again_and_again(|this| {
            items.iter().try_for_each(|x| this.maybe_run(cause, |this| turn(this, *x)).map(drop))
        })?;
        Ok(Flow::Next)
    }

    /// What looping over `value` gives. The built-in scripts get a gap for what may be a hole, which methods skip.
    pub(super) fn iterate(&mut self, value: Value<'a>, site: Site) -> Outcome<Vec<Value<'a>>> {
        let mut items = self.iterate_all(value, site)?;
        if self.frame.module.is_built_in() && value.as_object().is_some_and(|id| self.object(id).has_holes) {
            let hole = Value::Gap(self.unknown("this array may have holes", "", site));
            items.iter_mut().filter(|item| **item == Value::Undefined).for_each(|item| *item = hole);
        }
        Ok(items)
    }

    /// What spreading `value` gives.
    pub(super) fn iterate_all(&mut self, value: Value<'a>, site: Site) -> Outcome<Vec<Value<'a>>> {
        let items = match value {
            Value::Object(id) if let Some(items) = self.items(value).map(<[_]>::to_vec) => {
                self.note_read(Slot::Members(id), self.object(id).born);
                items
            }
            Value::String(text) => {
                self.afford(text.len() * size_of::<Value<'_>>())?;
                text.char_indices().map(|(at, c)| Value::String(&text[at..at + c.len_utf8()])).collect()
            }
            Value::Unknown(unknown) => vec![Value::Gap(self.unknown_items(unknown))],
            Value::Object(id) if let Lookup::Found(method) = self.lookup(id, ITEMS, site)? => {
                let items = self.call(method.value, value, &[], site)?;
                return self.nested(|this| this.iterate_all(items, site));
            }
            Value::Object(id) if !matches!(self.lookup(id, ITEMS, site)?, Lookup::Missing) => {
                self.give_up("this iterator", &[value], site)?.as_unknown().map(Value::Gap).into_iter().collect()
            }
            _ => {
                let cause = self.type_error("this loops over something that is not a list, which throws", "", site)?;
                cause.as_unknown().map(|cause| Value::Gap(self.reaching(cause, &[value]))).into_iter().collect()
            }
        };
        self.spend(items.len() / 8)?;
        Ok(items)
    }

    /// The gap for the items of an unknown value.
    fn unknown_items(&mut self, unknown: Unknown) -> Unknown {
        const MOST: usize = 1024;
        self.may_throw(unknown);
        let value = Value::Unknown(unknown);
        let arrays = self.candidates(&value).iter().map(|candidate| self.items(*candidate));
        let mut members: Vec<_> = arrays.clone().flatten().flatten().take(MOST).copied().collect();
        let are_arrays =
            unknown.has_all_candidates && unknown.candidates.is_some() && arrays.clone().all(|x| x.is_some());
        if !are_arrays || members.len() == MOST {
            members.push(unknown.derived());
        }
        self.gap(unknown, &members)
    }
}
