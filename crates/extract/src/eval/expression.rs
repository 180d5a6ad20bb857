//! Expressions, other than operators and calls.

use oxc_ast::ast::{
    ArrayExpression, ArrayExpressionElement, ChainElement, Expression, ImportExpression, MemberExpression, PropertyKey,
    TaggedTemplateExpression, TemplateLiteral,
};
use oxc_span::GetSpan;

use super::member::Key;
use super::scope::ScopeId;
use super::value::{Code, Property};
use super::{Evaluator, Kind, Outcome, Shape, Site, Stop, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn evaluate(&mut self, expression: &'a Expression<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        self.nested(|this| this.evaluate_here(expression.get_inner_expression(), scope))
    }

    pub(super) fn evaluate_optional(
        &mut self,
        expression: Option<&'a Expression<'a>>,
        scope: ScopeId,
    ) -> Outcome<Value<'a>> {
        expression.map_or(Ok(Value::Undefined), |expression| self.evaluate(expression, scope))
    }

    /// Evaluates what the function returns or waits for. If its caller waits too, no other code comes between.
    pub(super) fn evaluate_last(&mut self, expression: &'a Expression<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        Ok(self.link(expression, self.frame.is_awaited, scope)?.map_or(Value::Undefined, |(_, value)| value))
    }

    fn evaluate_here(&mut self, expression: &'a Expression<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        let site = self.site(expression.span());
        match expression {
            Expression::StringLiteral(literal) if !literal.lone_surrogates => Ok(Value::String(literal.value.as_str())),
            Expression::NumericLiteral(literal) => Ok(Value::Number(literal.value)),
            Expression::BooleanLiteral(literal) => Ok(Value::Bool(literal.value)),
            Expression::NullLiteral(_) => Ok(Value::Null),
            Expression::RegExpLiteral(literal) => {
                let flags = self.source(literal.span).rsplit('/').next().unwrap_or_default();
                let source = literal.regex.pattern.text.as_str();
                Ok(Value::Object(self.allocate(Kind::RegExp { source, flags }, site)))
            }
            Expression::TemplateLiteral(template) => {
                let text = self.template(template, scope);
                self.or_unknown(text)
            }
            Expression::Identifier(id) => self.variable(scope, id.name.as_str(), site),
            Expression::ThisExpression(_) => Ok(self.local(scope, "this").unwrap_or(Value::Undefined)),
            Expression::ArrayExpression(array) => self.array_literal(array, site, scope),
            Expression::ObjectExpression(object) => self.object_literal(object, site, scope),
            Expression::ArrowFunctionExpression(arrow) => Ok(self.new_closure(Code::Arrow(arrow), scope, None)),
            Expression::FunctionExpression(function) => Ok(self.new_closure(Code::Function(function), scope, None)),
            Expression::ClassExpression(class) => self.new_class(class, scope),
            Expression::AwaitExpression(wait) => {
                // A call that is waited for is a part of the same turn.
                if matches!(wait.argument.get_inner_expression(), Expression::CallExpression(_)) {
                    self.suspend(site);
                }
                let value = self.evaluate_last(&wait.argument, scope)?;
                self.suspend(site);
                self.wait_for(value, site)
            }
            Expression::SequenceExpression(sequence) => {
                sequence.expressions.iter().try_fold(Value::Undefined, |_, next| self.evaluate(next, scope))
            }
            Expression::ConditionalExpression(choice) => self.conditional(choice, scope),
            Expression::LogicalExpression(logical) => self.logical(logical, scope),
            Expression::BinaryExpression(binary) => self.binary(binary, scope),
            Expression::UnaryExpression(unary) => {
                let value = self.unary(unary, scope);
                self.or_unknown(value)
            }
            Expression::UpdateExpression(update) => self.update(update, scope),
            Expression::AssignmentExpression(assignment) => self.assignment(assignment, scope),
            Expression::NewExpression(new) => {
                let class = self.evaluate(&new.callee, scope)?;
                let arguments = self.arguments(&new.arguments, scope)?;
                self.construct(class, &arguments, site)
            }
            Expression::CallExpression(call) => {
                Ok(self.call_expression(call, false, scope)?.unwrap_or(Value::Undefined))
            }
            Expression::ChainExpression(chain) => self.chain(&chain.expression, scope),
            Expression::ImportExpression(import) => self.import_expression(import, false, scope),
            Expression::ImportMeta(_) => self.import_meta(site),
            Expression::TaggedTemplateExpression(tagged) => self.tagged_template(tagged, site, scope),
            Expression::YieldExpression(pause) => {
                let value = self.evaluate_optional(pause.argument.as_ref(), scope)?;
                self.give_up("`yield`", &[value], site)
            }
            Expression::Super(_) => self.give_up("this use of `super`", self.local(scope, "this").as_slice(), site),
            other => match other.as_member_expression() {
                Some(member) => Ok(self.member(member, false, scope)?.map_or(Value::Undefined, |(_, value)| value)),
                None => Ok(self.unsupported(self.source(other.span()), site)),
            },
        }
    }

    fn import_expression(
        &mut self,
        import: &'a ImportExpression<'a>,
        is_awaited: bool,
        scope: ScopeId,
    ) -> Outcome<Value<'a>> {
        let (specifier, site) = (self.evaluate(&import.source, scope)?, self.site(import.span));
        let load = |this: &mut Self| {
            let module = this.import_dynamically(specifier, site);
            this.or_unknown(module)
        };
        self.promised(site, |this| if is_awaited { load(this) } else { this.later(site, load) })
    }

    fn template(&mut self, template: &'a TemplateLiteral<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        let (mut parts, site) = (Vec::with_capacity(2 * template.quasis.len()), self.site(template.span));
        for (index, quasi) in template.quasis.iter().enumerate() {
            let text = quasi.value.cooked.filter(|_| !quasi.lone_surrogates).map(|text| Value::String(text.as_str()));
            parts.push(text.unwrap_or_else(|| self.unsupported(quasi.value.raw.as_str(), site)));
            let Some(expression) = template.expressions.get(index) else { break };
            let value = self.evaluate(expression, scope)?;
            parts.push(match self.primitive_of(value, true) {
                Err(Stop::Unknown(unknown)) => Value::Unknown(unknown),
                text => text?,
            });
        }
        if let Some(address) = self.longer_address(&parts, site)? {
            return Ok(address);
        }
        let parts: Outcome<Vec<_>> = parts.into_iter().map(|part| self.text_of(part)).collect();
        self.concatenate(&parts?)
    }

    fn tagged_template(
        &mut self,
        tagged: &'a TaggedTemplateExpression<'a>,
        site: Site,
        scope: ScopeId,
    ) -> Outcome<Value<'a>> {
        // Core's are all styles and markup, and following their tags would open more of its files.
        if self.module(self.frame.module).is_core {
            return Ok(self.unsupported(self.source(tagged.tag.span()), site));
        }
        let Some((this, tag)) = self.link(&tagged.tag, false, scope)? else { return Ok(Value::Undefined) };
        let (mut cooked, mut raw) = (Vec::new(), Vec::new());
        for quasi in &tagged.quasi.quasis {
            let text = quasi.value.cooked.filter(|_| !quasi.lone_surrogates).map(|text| Value::String(text.as_str()));
            cooked.push(text.unwrap_or_else(|| self.unsupported(quasi.value.raw.as_str(), site)));
            raw.push(Value::String(quasi.value.raw.as_str()));
        }
        let (cooked, raw) = (self.new_array(cooked, site), self.new_array(raw, site));
        cooked.as_object().into_iter().for_each(|id| self.define(id, "raw", Property::unlisted(raw, site)));
        self.lock(cooked, [true; 2], site);
        let mut arguments = vec![cooked];
        for expression in &tagged.quasi.expressions {
            arguments.push(self.evaluate(expression, scope)?);
        }
        self.call(tag, this, &arguments, site)
    }

    fn array_literal(&mut self, array: &'a ArrayExpression<'a>, site: Site, scope: ScopeId) -> Outcome<Value<'a>> {
        let mut items = Vec::with_capacity(array.elements.len());
        for element in &array.elements {
            match element {
                ArrayExpressionElement::SpreadElement(spread) => {
                    self.spread_onto(&mut items, &spread.argument, scope)?
                }
                other => items.push(self.evaluate_optional(other.as_expression(), scope)?),
            }
        }
        let (value, has_holes) = (self.new_array(items, site), array.elements.iter().any(|x| x.is_elision()));
        value.as_object().into_iter().for_each(|id| self.object_mut(id).has_holes = has_holes);
        Ok(value)
    }

    pub(super) fn spread_onto(
        &mut self,
        items: &mut Vec<Value<'a>>,
        spread: &'a Expression<'a>,
        scope: ScopeId,
    ) -> Outcome<()> {
        let value = self.evaluate(spread, scope)?;
        let more = self.iterate(value, self.site(spread.span()))?;
        self.afford((items.len() + more.len()) * super::value::cost::<Value<'_>>())?;
        items.extend(more);
        Ok(())
    }

    pub(super) fn property_key(&mut self, key: &'a PropertyKey<'a>, scope: ScopeId) -> Outcome<Key<'a>> {
        match key {
            PropertyKey::StaticIdentifier(id) => Ok(Ok(id.name.as_str())),
            PropertyKey::PrivateIdentifier(id) => self.private_key(self.source(id.span), scope).map(Ok),
            computed => self.computed_key(computed.to_expression(), scope),
        }
    }

    pub(super) fn member_key(&mut self, member: &'a MemberExpression<'a>, scope: ScopeId) -> Outcome<Key<'a>> {
        match member {
            MemberExpression::StaticMemberExpression(member) => Ok(Ok(member.property.name.as_str())),
            MemberExpression::PrivateFieldExpression(member) => {
                self.private_key(self.source(member.field.span), scope).map(Ok)
            }
            MemberExpression::ComputedMemberExpression(member) => self.computed_key(&member.expression, scope),
        }
    }

    fn computed_key(&mut self, expression: &'a Expression<'a>, scope: ScopeId) -> Outcome<Key<'a>> {
        let value = self.evaluate(expression, scope)?;
        self.key_of(value)
    }

    pub(super) fn key_of(&mut self, value: Value<'a>) -> Outcome<Key<'a>> {
        match self.text_of(value) {
            Err(Stop::Unknown(unknown)) => Ok(Err(unknown.computed())),
            other => other.map(Ok),
        }
    }

    fn chain(&mut self, element: &'a ChainElement<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        let guard = self.guard;
        let value = match element {
            ChainElement::CallExpression(call) => self.call_expression(call, false, scope),
            ChainElement::TSNonNullExpression(inner) => self.link(&inner.expression, false, scope).map(|x| Some(x?.1)),
            member => self.member(member.to_member_expression(), false, scope).map(|x| Some(x?.1)),
        };
        self.guard = guard;
        Ok(value?.unwrap_or(Value::Undefined))
    }

    /// Whether a chain goes on after `value?.`. If that is unknown, the rest of the chain is guarded.
    pub(super) fn goes_on(&mut self, value: Value<'a>) -> bool {
        if let Value::Unknown(cause) = value
            && cause.shape == Shape::Any
            && !self.cause(cause).is_umbracos
        {
            self.enter_guard(cause);
        }
        !value.is_nullish()
    }

    /// One link of a chain such as `a?.b.c()`: its receiver and its value, or `None` once `?.` has cut it short.
    pub(super) fn link(
        &mut self,
        expression: &'a Expression<'a>,
        is_awaited: bool,
        scope: ScopeId,
    ) -> Outcome<Option<(Value<'a>, Value<'a>)>> {
        let expression = expression.get_inner_expression();
        let value = match expression {
            _ if let Some(member) = expression.as_member_expression() => {
                return self.nested(|this| this.member(member, is_awaited, scope));
            }
            Expression::CallExpression(call) => self.nested(|this| this.call_expression(call, is_awaited, scope))?,
            Expression::ImportExpression(x) => Some(self.nested(|this| this.import_expression(x, is_awaited, scope))?),
            _ => Some(self.evaluate(expression, scope)?),
        };
        Ok(value.map(|value| (Value::Undefined, value)))
    }

    fn member(
        &mut self,
        member: &'a MemberExpression<'a>,
        is_awaited: bool,
        scope: ScopeId,
    ) -> Outcome<Option<(Value<'a>, Value<'a>)>> {
        let site = self.site(member.span());
        if let Expression::Super(_) = member.object() {
            let key = self.member_key(member, scope)?;
            return self.super_member(key, site, scope).map(Some);
        }
        // Whoever waits for `promise.then(…)` waits for the promise.
        let is_awaited =
            is_awaited && member.static_property_name().is_some_and(|x| super::promise::METHODS.contains(&x));
        let object = self.link(member.object(), is_awaited, scope)?.map(|(_, object)| object);
        let Some(object) = object.filter(|object| !member.optional() || self.goes_on(*object)) else { return Ok(None) };
        let key = self.member_key(member, scope)?;
        Ok(Some((object, self.get_key(object, key, site)?)))
    }
}
