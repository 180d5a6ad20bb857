//! Calls, to functions that can be read and to those that cannot.

use oxc_ast::ast::{Argument, ArrowFunctionBody, CallExpression, Expression, FormalParameters, Statement};
use oxc_span::GetSpan;

use super::pattern::Binding;
use super::scope::ScopeId;
use super::statement::Flow;
use super::value::{Closure, Code};
use super::{Evaluator, Frame, Kind, ObjectId, Outcome, Purpose, Site, Stop, Unknown, Value, promise};

impl<'a> Evaluator<'a> {
    /// `None` if `?.` cuts the call short.
    pub(super) fn call_expression(
        &mut self,
        call: &'a CallExpression<'a>,
        is_awaited: bool,
        scope: ScopeId,
    ) -> Outcome<Option<Value<'a>>> {
        let site = self.site(call.span);
        if self.apply_compiled_member_decorators(call, scope)? {
            return Ok(Some(Value::Undefined));
        }
        if let Expression::Super(_) = call.callee {
            let arguments = self.arguments(&call.arguments, scope)?;
            return self.call_super(&arguments, site, scope).map(Some);
        }
        let member = call.callee.get_inner_expression().as_member_expression();
        let name = member.and_then(|member| member.static_property_name()).unwrap_or_default();
        let is_chained = is_awaited && promise::METHODS.contains(&name);
        let link = |this: &mut Self| this.link(&call.callee, is_chained, scope);
        let callee = if name == "catch" || (name == "then" && call.arguments.len() > 1) {
            let (callee, possible) = self.apart(true, link);
            possible.into_iter().for_each(|cause| self.may_throw(cause));
            callee?
        } else {
            link(self)?
        };
        let Some((this, callee)) = callee.filter(|(_, callee)| !call.optional || self.goes_on(*callee)) else {
            return Ok(None);
        };
        let arguments = self.arguments(&call.arguments, scope)?;
        if this == Value::Registry {
            self.note_registry_call(call);
        }
        let Value::Unknown(mut unknown) = callee else {
            return self.call_with(callee, this, &arguments, is_awaited, site).map(Some);
        };
        // The call explains more than the import or the base class that it goes back to.
        if self.cause(unknown).is_opaque_code() && self.reach(unknown).is_empty() {
            let answer = self.umbracos_unknown("`{}` answers only at run time", self.source(call.callee.span()), site);
            unknown = answer.shaped(unknown.shape);
        }
        if call.callee.is_specific_id("eval") && self.purpose == Purpose::Registering {
            self.report_unapplied("what this `eval` does", &[], unknown, site);
        }
        self.call_unknown(unknown, (this, name), &arguments, is_awaited, site).map(Some)
    }

    pub(super) fn arguments(&mut self, arguments: &'a [Argument<'a>], scope: ScopeId) -> Outcome<Vec<Value<'a>>> {
        let mut values = Vec::with_capacity(arguments.len());
        for argument in arguments {
            match argument {
                Argument::SpreadElement(spread) => self.spread_onto(&mut values, &spread.argument, scope)?,
                other => values.push(self.evaluate(other.to_expression(), scope)?),
            }
        }
        Ok(values)
    }

    pub fn call_method(
        &mut self,
        this: Value<'a>,
        name: &'a str,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<Value<'a>> {
        let method = self.get(this, name, site)?;
        self.call(method, this, arguments, site)
    }

    pub fn call(
        &mut self,
        callee: Value<'a>,
        this: Value<'a>,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<Value<'a>> {
        self.call_with(callee, this, arguments, false, site)
    }

    /// Calls a function for a caller that does nothing until the result is there, and gives that result.
    pub fn call_awaited(
        &mut self,
        callee: Value<'a>,
        this: Value<'a>,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<Value<'a>> {
        let result = self.call_with(callee, this, arguments, true, site)?;
        self.wait_for(result, site)
    }

    fn call_with(
        &mut self,
        callee: Value<'a>,
        this: Value<'a>,
        arguments: &[Value<'a>],
        is_awaited: bool,
        site: Site,
    ) -> Outcome<Value<'a>> {
        match (callee, self.kind(callee)) {
            (Value::Object(id), Some(&Kind::Function(closure))) => {
                self.nested(|x| x.call_function(id, closure, (this, arguments), is_awaited, site))
            }
            (Value::Native(name), _) if promise::METHODS.contains(&name) => {
                self.nested(|x| x.call_promise(name, this, arguments, is_awaited, site))
            }
            (Value::Native(name), _) => {
                let result = self.nested(|x| x.call_native(name, this, arguments, site));
                self.or_unknown(result)
            }
            (Value::Unknown(unknown), _) => self.call_unknown(unknown, (Value::Undefined, ""), arguments, false, site),
            _ => self.type_error("this calls something that is not a function, which throws", "", site),
        }
    }

    fn call_function(
        &mut self,
        id: ObjectId,
        closure: Closure<'a>,
        (this, arguments): (Value<'a>, &[Value<'a>]),
        is_awaited: bool,
        site: Site,
    ) -> Outcome<Value<'a>> {
        let body = self.object(id).site;
        if let Some(cause) = self.doubt().filter(|_| !body.module.is_built_in()) {
            let is_too_long = self.is_speculating_too_long();
            if is_too_long {
                self.report_unwalked(id, cause);
            }
            let is_recursive = self.active.contains(&body);
            if is_too_long || self.recursing.contains(&body) || (is_recursive && self.is_reading_core()) {
                return self.pass_over(cause, arguments, site);
            }
            // One more walk with unknown arguments stands for all deeper calls.
            if is_recursive {
                let given = [Value::Gap(self.reaching(cause, arguments))];
                self.recursing.push(body);
                let result = self.maybe(cause, |x| x.start(id, closure, (this, &given), is_awaited, site));
                self.recursing.pop();
                return Ok(Value::Unknown(self.reaching(cause, &[result?])));
            }
        }
        self.start(id, closure, (this, arguments), is_awaited, site)
    }

    /// Enters a function in the way that its kind asks for.
    fn start(
        &mut self,
        id: ObjectId,
        closure: Closure<'a>,
        (this, arguments): (Value<'a>, &[Value<'a>]),
        is_awaited: bool,
        site: Site,
    ) -> Outcome<Value<'a>> {
        let body = self.object(id).site;
        let (is_async, is_generator) = match closure.code {
            Code::Function(function) => (function.r#async, function.generator),
            Code::Arrow(arrow) => (arrow.r#async, false),
        };
        let own_arguments = matches!(closure.code, Code::Function(_)).then(|| arguments.to_vec());
        let mut frame =
            Frame { module: body.module, call_site: site, arguments: own_arguments, is_awaited, ..Frame::default() };
        let enter = |x: &mut Self, frame| x.enter(id, closure, (this, arguments), is_async, frame);
        if is_generator {
            let cause = self.unknown("the reader does not evaluate `function*`", "", body);
            let result = self.maybe(cause, |x| enter(x, frame))?;
            return self.give_up("`function*`", &[result], body);
        }
        if !is_async {
            return enter(self, frame);
        }
        self.clock += 1;
        frame.began = Some(self.clock).filter(|_| !is_awaited && !body.module.is_built_in());
        let shared = std::mem::replace(&mut self.timing.oldest_shared, u32::MAX);
        let promise = self.promised(site, |x| enter(x, frame));
        self.timing.oldest_shared = self.timing.oldest_shared.min(shared);
        promise
    }

    /// The result of a guarded call that is not walked. The function may change what it is given.
    fn pass_over(&mut self, cause: Unknown, arguments: &[Value<'a>], site: Site) -> Outcome<Value<'a>> {
        let data: Vec<_> = arguments.iter().copied().filter(|x| !self.is_code(*x)).collect();
        self.may_throw(cause);
        if !self.is_reading_core() {
            self.give_away(cause, &data, site)?;
        }
        Ok(cause.derived())
    }

    fn enter(
        &mut self,
        id: ObjectId,
        closure: Closure<'a>,
        (this, arguments): (Value<'a>, &[Value<'a>]),
        is_async: bool,
        frame: Frame<'a>,
    ) -> Outcome<Value<'a>> {
        let (caller, guard) = (std::mem::replace(&mut self.frame, frame), self.guard);
        self.active.push(self.object(id).site);
        let flow =
            self.scoped(closure.scope, |evaluator, scope| evaluator.run_body(id, closure, this, arguments, scope));
        self.active.pop();
        let result = self.result_of(flow, is_async);
        let frame = std::mem::replace(&mut self.frame, caller);
        self.guard = guard;
        if frame.began.is_some() && frame.is_awaited { self.end_turn().and(result) } else { result }
    }

    /// What the current function gives, once its body has ended with `flow`.
    fn result_of(&mut self, flow: Outcome<Flow<'a>>, is_async: bool) -> Outcome<Value<'a>> {
        let mut returns = std::mem::take(&mut self.frame.returns);
        match (flow, self.guard) {
            (Ok(Flow::Return(value)), _) if returns.is_empty() => return Ok(value),
            (Ok(Flow::Return(value)), _) => returns.push(value),
            (Ok(Flow::Gone), _) => {}
            // After a guarded `return`, a `throw` is not sure to be reached.
            (Err(Stop::Throw(_)), Some(guard)) if !returns.is_empty() => self.may_throw(guard.cause),
            (flow, _) => returns.push(flow.map(|_| Value::Undefined)?),
        }
        let site = self.frame.call_site;
        let Some(cause) = self.doubt() else { return Ok(returns.pop().unwrap_or(Value::Undefined)) };
        for value in returns.iter_mut().filter(|_| is_async) {
            *value = self.maybe(cause, |this| this.wait_for(*value, site))?;
        }
        Ok(self.one_of(cause, &returns))
    }

    fn run_body(
        &mut self,
        id: ObjectId,
        closure: Closure<'a>,
        this: Value<'a>,
        arguments: &[Value<'a>],
        scope: ScopeId,
    ) -> Outcome<Flow<'a>> {
        let statements: &'a [Statement<'a>] = match closure.code {
            Code::Arrow(arrow) => {
                self.bind_parameters(&arrow.params, arguments, scope)?;
                match &arrow.body {
                    ArrowFunctionBody::FunctionBody(body) => &body.statements,
                    body => {
                        let value = body.as_expression().map(|value| self.evaluate_last(value, scope));
                        return value.unwrap_or(Ok(Value::Undefined)).map(Flow::Return);
                    }
                }
            }
            Code::Function(function) => {
                let Some(body) = &function.body else {
                    return self.give_up("`declare function`", arguments, self.site(function.span)).map(Flow::Return);
                };
                self.declare_constant(scope, "this", this);
                closure.class.into_iter().for_each(|class| self.declare_constant(scope, "class", Value::Object(class)));
                if let Some(name) = function.id.as_ref().filter(|_| function.is_expression()) {
                    self.declare(scope, name.name.as_str(), Value::Object(id));
                }
                self.bind_parameters(&function.params, arguments, scope)?;
                &body.statements
            }
        };
        if !self.frame.module.is_built_in() {
            self.hoist_variables(statements, scope)?;
        }
        self.run_all(statements, scope)
    }

    fn bind_parameters(
        &mut self,
        parameters: &'a FormalParameters<'a>,
        arguments: &[Value<'a>],
        scope: ScopeId,
    ) -> Outcome<()> {
        self.spend(arguments.len() / 8)?;
        let (values, rest) = self.split_at(arguments, parameters.items.len());
        for (parameter, value) in parameters.items.iter().zip(values) {
            let value = self.or_default(value, parameter.initializer.as_deref(), scope)?;
            self.bind(&parameter.pattern, value, Binding::Variable, scope)?;
            if let Some(this) = parameter.has_modifier().then(|| self.declared(scope, "this")).flatten() {
                self.define_parameter(this, parameter, value);
            }
        }
        let Some(parameter) = &parameters.rest else { return Ok(()) };
        let rest = self.new_array(rest, self.site(parameter.span));
        self.bind(&parameter.rest.argument, rest, Binding::Variable, scope)
    }
}
