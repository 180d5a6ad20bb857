//! Expressions, other than operators and calls.

use oxc_ast::ast::{
    ArrayExpression, ArrayExpressionElement, ChainElement, Expression, MemberExpression, ObjectExpression,
    ObjectPropertyKind, PropertyKey, PropertyKind, TemplateLiteral,
};
use oxc_span::GetSpan;

use super::member::Key;
use super::scope::ScopeId;
use super::value::{Code, Property};
use super::{Evaluator, Kind, ModuleId, Outcome, Purpose, Site, Stop, Value, or_unknown};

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

    fn evaluate_here(&mut self, expression: &'a Expression<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        let site = self.site(expression.span());
        match expression {
            Expression::StringLiteral(literal) => Ok(Value::String(literal.value.as_str())),
            Expression::NumericLiteral(literal) => Ok(Value::Number(literal.value)),
            Expression::BooleanLiteral(literal) => Ok(Value::Bool(literal.value)),
            Expression::NullLiteral(_) => Ok(Value::Null),
            Expression::RegExpLiteral(literal) => {
                let flags = self.source(literal.span).rsplit('/').next().unwrap_or_default();
                let source = literal.regex.pattern.text.as_str();
                Ok(Value::Object(self.allocate(Kind::RegExp { source, flags }, site)))
            }
            Expression::TemplateLiteral(template) => or_unknown(self.template(template, scope)),
            Expression::Identifier(id) => self.variable(scope, id.name.as_str(), site),
            Expression::ThisExpression(_) => Ok(self.local(scope, "this").unwrap_or(Value::Undefined)),
            Expression::ArrayExpression(array) => self.array_literal(array, site, scope),
            Expression::ObjectExpression(object) => self.object_literal(object, site, scope),
            Expression::ArrowFunctionExpression(arrow) => Ok(self.new_closure(Code::Arrow(arrow), scope, None)),
            Expression::FunctionExpression(function) => Ok(self.new_closure(Code::Function(function), scope, None)),
            Expression::ClassExpression(class) => Ok(self.new_class(class, scope)),
            Expression::AwaitExpression(wait) => self.evaluate(&wait.argument, scope).map(|x| self.awaited(x)),
            Expression::SequenceExpression(sequence) => {
                sequence.expressions.iter().try_fold(Value::Undefined, |_, next| self.evaluate(next, scope))
            }
            Expression::ConditionalExpression(choice) => self.conditional(choice, scope),
            Expression::LogicalExpression(logical) => self.logical(logical, scope),
            Expression::BinaryExpression(binary) => self.binary(binary, scope),
            Expression::UnaryExpression(unary) => or_unknown(self.unary(unary, scope)),
            Expression::UpdateExpression(update) => self.update(update, scope),
            Expression::AssignmentExpression(assignment) => self.assignment(assignment, scope),
            Expression::NewExpression(new) => {
                let class = self.evaluate(&new.callee, scope)?;
                let arguments = self.arguments(&new.arguments, scope)?;
                self.construct(class, &arguments, site)
            }
            Expression::CallExpression(call) => Ok(self.call_expression(call, scope)?.unwrap_or(Value::Undefined)),
            Expression::ChainExpression(chain) => self.chain(&chain.expression, scope),
            Expression::ImportExpression(import) => {
                let specifier = self.evaluate(&import.source, scope)?;
                let module = or_unknown(self.import_dynamically(specifier, site))?;
                Ok(self.new_promise(module, site))
            }
            Expression::ImportMeta(_) => self.import_meta(site),
            Expression::TaggedTemplateExpression(tagged) => Ok(self.unsupported(self.source(tagged.tag.span()), site)),
            other => match other.as_member_expression() {
                Some(member) => Ok(self.member(member, scope)?.map_or(Value::Undefined, |(_, value)| value)),
                None => Ok(self.unsupported(self.source(other.span()), site)),
            },
        }
    }

    fn template(&mut self, template: &'a TemplateLiteral<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        let values: Outcome<Vec<_>> = template.expressions.iter().map(|x| self.evaluate(x, scope)).collect();
        let mut values = values?.into_iter();
        let mut parts = Vec::new();
        for quasi in &template.quasis {
            parts.push(quasi.value.cooked.unwrap_or(quasi.value.raw).as_str());
            parts.extend(values.next().map(|value| self.text_of(value)).transpose()?);
        }
        self.concatenate(&parts)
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
        Ok(self.new_array(items, site))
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

    fn object_literal(&mut self, object: &'a ObjectExpression<'a>, site: Site, scope: ScopeId) -> Outcome<Value<'a>> {
        let id = self.allocate(Kind::Plain, site);
        self.object_mut(id).properties.reserve_exact(object.properties.len());
        for property in &object.properties {
            let site = self.site(property.span());
            match property {
                ObjectPropertyKind::SpreadProperty(spread) => {
                    let source = self.evaluate(&spread.argument, scope)?;
                    self.spread_into(id, source, site)?;
                }
                ObjectPropertyKind::ObjectProperty(property) if property.kind == PropertyKind::Set => {}
                ObjectPropertyKind::ObjectProperty(property) => {
                    let key = self.property_key(&property.key, scope)?;
                    let value = self.evaluate(&property.value, scope)?;
                    let is_getter = property.kind == PropertyKind::Get;
                    match key {
                        Ok("__proto__") => {}
                        Ok(key) => self.define(id, key, Property { is_getter, ..Property::new(value, site) }),
                        Err(unknown) => self.object_mut(id).more = Some(unknown),
                    }
                }
            }
        }
        Ok(Value::Object(id))
    }

    pub(super) fn property_key(&mut self, key: &'a PropertyKey<'a>, scope: ScopeId) -> Outcome<Key<'a>> {
        match key {
            PropertyKey::StaticIdentifier(id) => Ok(Ok(id.name.as_str())),
            PropertyKey::PrivateIdentifier(id) => Ok(Ok(self.source(id.span))),
            computed => self.computed_key(computed.to_expression(), scope),
        }
    }

    pub(super) fn member_key(&mut self, member: &'a MemberExpression<'a>, scope: ScopeId) -> Outcome<Key<'a>> {
        match member {
            MemberExpression::StaticMemberExpression(member) => Ok(Ok(member.property.name.as_str())),
            MemberExpression::PrivateFieldExpression(member) => Ok(Ok(self.source(member.field.span))),
            MemberExpression::ComputedMemberExpression(member) => self.computed_key(&member.expression, scope),
        }
    }

    fn computed_key(&mut self, expression: &'a Expression<'a>, scope: ScopeId) -> Outcome<Key<'a>> {
        let value = self.evaluate(expression, scope)?;
        self.key_of(value)
    }

    pub(super) fn key_of(&mut self, value: Value<'a>) -> Outcome<Key<'a>> {
        match self.text_of(value) {
            Err(Stop::Unknown(unknown)) => Ok(Err(unknown)),
            other => other.map(Ok),
        }
    }

    fn chain(&mut self, element: &'a ChainElement<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        let value = match element {
            ChainElement::CallExpression(call) => self.call_expression(call, scope)?,
            ChainElement::TSNonNullExpression(inner) => self.link(&inner.expression, scope)?.map(|(_, value)| value),
            member => self.member(member.to_member_expression(), scope)?.map(|(_, value)| value),
        };
        Ok(value.unwrap_or(Value::Undefined))
    }

    /// One link of a chain such as `a?.b.c()`: its receiver and its value, or `None` once `?.` has cut it short.
    pub(super) fn link(
        &mut self,
        expression: &'a Expression<'a>,
        scope: ScopeId,
    ) -> Outcome<Option<(Value<'a>, Value<'a>)>> {
        let expression = expression.get_inner_expression();
        match (expression, expression.as_member_expression()) {
            (_, Some(member)) => self.nested(|this| this.member(member, scope)),
            (Expression::CallExpression(call), _) => {
                Ok(self.nested(|this| this.call_expression(call, scope))?.map(|value| (Value::Undefined, value)))
            }
            _ => Ok(Some((Value::Undefined, self.evaluate(expression, scope)?))),
        }
    }

    fn member(&mut self, member: &'a MemberExpression<'a>, scope: ScopeId) -> Outcome<Option<(Value<'a>, Value<'a>)>> {
        let site = self.site(member.span());
        if let Expression::Super(_) = member.object() {
            let key = self.member_key(member, scope)?;
            return self.super_member(key, site, scope).map(Some);
        }
        let object = self.link(member.object(), scope)?.map(|(_, object)| object);
        let Some(object) = object.filter(|object| !(member.optional() && object.is_nullish())) else { return Ok(None) };
        let key = self.member_key(member, scope)?;
        Ok(Some((object, self.get_key(object, key, site)?)))
    }

    fn import_meta(&mut self, site: Site) -> Outcome<Value<'a>> {
        let meta = self.allocate(Kind::Plain, site);
        let more = self.unknown("the reader does not evaluate this use of `import.meta`", "", site);
        self.object_mut(meta).more = Some(more);
        if self.purpose == Purpose::Configuring {
            for (key, suffix) in [("url", ""), ("filename", ""), ("dirname", "/..")] {
                let path = self.path_text(self.frame.module, suffix)?;
                self.define(meta, key, Property::new(path, site));
            }
        } else if let Some(Value::Object(env)) = self.export(ModuleId::GLOBALS, "productionEnv")? {
            self.object_mut(env).more = Some(more);
            self.define(meta, "env", Property::new(Value::Object(env), site));
        }
        Ok(Value::Object(meta))
    }
}
