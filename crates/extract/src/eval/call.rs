//! Calls, to functions that can be read and to those that cannot.

use oxc_ast::ast::{Argument, ArrowFunctionBody, CallExpression, Expression, FormalParameters, Statement};

use super::pattern::{Binding, split};
use super::scope::ScopeId;
use super::statement::Flow;
use super::value::{Closure, Code, Property};
use super::{Evaluator, Frame, Kind, ObjectId, Outcome, Purpose, Shape, Site, Unknown, Value, or_unknown};
use oxc_span::GetSpan;

impl<'a> Evaluator<'a> {
    /// `None` if `?.` cuts the call short.
    pub(super) fn call_expression(
        &mut self,
        call: &'a CallExpression<'a>,
        scope: ScopeId,
    ) -> Outcome<Option<Value<'a>>> {
        let site = self.site(call.span);
        if super::class::decorates_member(call) {
            return Ok(Some(Value::Undefined));
        }
        if let Expression::Super(_) = call.callee {
            let arguments = self.arguments(&call.arguments, scope)?;
            return self.call_super(&arguments, site, scope).map(Some);
        }
        let callee = self.link(&call.callee, scope)?.filter(|(_, callee)| !(call.optional && callee.is_nullish()));
        let Some((this, callee)) = callee else { return Ok(None) };
        let arguments = self.arguments(&call.arguments, scope)?;
        if this == Value::Registry {
            self.note_registry_call(call);
        }
        let result = match callee {
            Value::Unknown(mut unknown) => {
                // The call explains more than the import or the base class that it goes back to.
                if self.cause(unknown).is_opaque_code() {
                    unknown = self
                        .unknown("`{}` answers only at run time", self.source(call.callee.span()), site)
                        .shaped(unknown.shape);
                }
                let member = call.callee.get_inner_expression().as_member_expression();
                let name = member.and_then(|member| member.static_property_name()).unwrap_or_default();
                self.call_unknown(unknown, name, &arguments, site)
            }
            _ => self.call(callee, this, &arguments, site),
        };
        result.map(Some)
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
        match (callee, self.kind(callee)) {
            (Value::Object(id), Some(&Kind::Function(closure))) => {
                self.nested(|evaluator| evaluator.enter(id, closure, this, arguments, site))
            }
            (Value::Native(name), _) => self.nested(|x| or_unknown(x.call_native(name, this, arguments, site))),
            (Value::Unknown(unknown), _) => self.call_unknown(unknown, "", arguments, site),
            _ => Ok(Value::Unknown(self.unknown("this calls something that is not a function", "", site))),
        }
    }

    fn enter(
        &mut self,
        id: ObjectId,
        closure: Closure<'a>,
        this: Value<'a>,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<Value<'a>> {
        let body = self.object(id).site;
        if let Some(cause) = self.doubt()
            && !body.module.is_built_in()
            && (self.is_speculating_too_long() || self.active.contains(&body))
        {
            return Ok(cause.derived());
        }
        let frame = Frame { module: body.module, call_site: site, arguments: arguments.to_vec(), ..Frame::default() };
        let (caller, guard) = (std::mem::replace(&mut self.frame, frame), self.guard);
        self.active.push(body);
        let flow =
            self.scoped(closure.scope, |evaluator, scope| evaluator.run_body(id, closure, this, arguments, scope));
        self.active.pop();
        let mut returns = std::mem::replace(&mut self.frame, caller).returns;
        let last_guard = std::mem::replace(&mut self.guard, guard);

        match flow {
            Ok(Flow::Return(value)) => returns.push(value),
            Ok(Flow::Gone) => {}
            // After a guarded `return`, a `throw` is not sure to be reached.
            Err(super::Stop::Throw(_)) if !returns.is_empty() => {}
            flow => returns.push(flow.map(|_| Value::Undefined)?),
        }
        let is_async = match closure.code {
            Code::Function(function) => function.r#async,
            Code::Arrow(arrow) => arrow.r#async,
        };
        if is_async {
            returns.iter_mut().for_each(|value| *value = self.awaited(*value));
        }
        let value = match last_guard {
            Some(guard) => self.one_of(guard.cause, &returns),
            None => returns.pop().unwrap_or(Value::Undefined),
        };
        Ok(if is_async { self.new_promise(value, site) } else { value })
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
                self.bind_parameters(&arrow.params, arguments, this, scope)?;
                match &arrow.body {
                    ArrowFunctionBody::FunctionBody(body) => &body.statements,
                    body => return self.evaluate_optional(body.as_expression(), scope).map(Flow::Return),
                }
            }
            Code::Function(function) => {
                let Some(body) = function.body.as_ref().filter(|_| !function.generator) else {
                    let what = if function.generator { "function*" } else { "declare function" };
                    return Ok(Flow::Return(self.unsupported(what, self.site(function.span))));
                };
                self.declare(scope, "this", this);
                closure.class.into_iter().for_each(|class| self.declare(scope, "class", Value::Object(class)));
                if let Some(name) = function.id.as_ref().filter(|_| function.is_expression()) {
                    self.declare(scope, name.name.as_str(), Value::Object(id));
                }
                self.bind_parameters(&function.params, arguments, this, scope)?;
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
        this: Value<'a>,
        scope: ScopeId,
    ) -> Outcome<()> {
        self.spend(arguments.len() / 8)?;
        let (values, rest) = split(arguments, parameters.items.len());
        for (parameter, value) in parameters.items.iter().zip(values) {
            let value = self.or_default(value, parameter.initializer.as_deref(), scope)?;
            self.bind(&parameter.pattern, value, Binding::Declare, scope)?;
            // TypeScript's `constructor(private host)`.
            if let (true, Some(name), Value::Object(instance)) =
                (parameter.has_modifier(), parameter.pattern.get_identifier_name(), this)
            {
                self.define(instance, name.as_str(), Property::new(value, self.site(parameter.span)));
            }
        }
        let Some(parameter) = &parameters.rest else { return Ok(()) };
        let rest = self.new_array(rest, self.site(parameter.span));
        self.bind(&parameter.rest.argument, rest, Binding::Declare, scope)
    }

    /// Calls code that cannot be read. A few methods are known by `name`; any other may call back, or may not.
    pub(super) fn call_unknown(
        &mut self,
        callee: Unknown,
        name: &'a str,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<Value<'a>> {
        self.possible_throws += 1;
        let mut context = || {
            Value::Unknown(
                self.unknown("a context's content is known only at run time", "", site).shaped(Shape::Object),
            )
        };
        match (name, arguments) {
            ("consumeContext", &[_, callback, ..]) => {
                let context = context();
                self.call(callback, Value::Undefined, &[context], site)?;
            }
            ("getContext", _) => return Ok(context()),
            ("then" | "finally", &[callback, ref others @ ..]) if self.is_function(callback) => {
                let settled = [callee.derived()];
                let result =
                    self.under_guard(callee, true, |this| this.call(callback, Value::Undefined, &settled, site))?;
                self.hand_over(callee, others, site)?;
                if name == "then" {
                    return Ok(self.new_promise(result, site));
                }
            }
            ("setRoutes", &[routes]) => self.routes_set.push((routes, self.doubt().is_none())),
            _ => self.hand_over(callee, arguments, site)?,
        }
        Ok(callee.derived())
    }

    /// Gives arguments to code that cannot be read.
    pub(super) fn hand_over(&mut self, receiver: Unknown, arguments: &[Value<'a>], site: Site) -> Outcome<()> {
        if self.purpose != Purpose::Registering {
            return Ok(());
        }
        for &argument in arguments {
            if self.is_function(argument) {
                self.maybe(receiver, |this| this.call(argument, Value::Undefined, &[Value::Gap(receiver)], site))?;
            } else if argument == Value::Registry && receiver.shape != Shape::Code {
                self.report_unapplied("what this call does with the registry", &[], receiver, site);
            }
        }
        Ok(())
    }
}
