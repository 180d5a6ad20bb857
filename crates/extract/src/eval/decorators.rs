//! Decorators, as written and as compiled. Umbraco's and Lit's are taken to leave a class as it is.

use oxc_ast::ast::{Argument, CallExpression, Class, ClassElement, Decorator, Expression};

use super::scope::ScopeId;
use super::{Evaluator, ObjectId, Outcome, Shape, Site, Value};

/// The list and the target, if a call has the shape that compilers give decorators: `helper([…], target, …)`.
fn compiled<'a>(call: &'a CallExpression<'a>) -> Option<(&'a Expression<'a>, &'a Expression<'a>)> {
    match call.arguments.as_slice() {
        [list @ Argument::ArrayExpression(_), target, ..] => list.as_expression().zip(target.as_expression()),
        _ => None,
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn evaluate_decorators(
        &mut self,
        decorators: &'a [Decorator<'a>],
        scope: ScopeId,
    ) -> Outcome<Vec<Value<'a>>> {
        decorators.iter().map(|decorator| self.evaluate(&decorator.expression, scope)).collect()
    }

    /// Applies the decorators of a class's members, and then its own. Gives what takes the class's place.
    pub(super) fn decorate(
        &mut self,
        id: ObjectId,
        node: &'a Class<'a>,
        own: &[Value<'a>],
        scope: ScopeId,
    ) -> Outcome<Value<'a>> {
        let (class, site) = (Value::Object(id), self.object(id).site);
        for element in &node.body.body {
            let (decorators, parameters) = match element {
                ClassElement::MethodDefinition(method) => (&method.decorators, method.value.params.items.as_slice()),
                ClassElement::PropertyDefinition(field) => (&field.decorators, &[][..]),
                ClassElement::AccessorProperty(field) => (&field.decorators, &[][..]),
                _ => continue,
            };
            for decorators in parameters.iter().map(|parameter| &parameter.decorators).chain([decorators]) {
                let decorators = self.evaluate_decorators(decorators, scope)?;
                self.decorate_member(class, &decorators, site)?;
            }
        }
        // Standard decorators get a context, and TypeScript's older ones do not.
        let context =
            (!own.is_empty()).then(|| self.unknown("a decorator's context depends on the compiler", "", site));
        self.decorate_class(class, own, context.map(Value::Unknown), site)
    }

    fn keeps_class(&self, decorator: Value<'a>) -> bool {
        decorator.as_unknown().map_or(decorator == Value::Undefined, |unknown| self.cause(unknown).is_umbracos)
    }

    fn decorate_class(
        &mut self,
        mut class: Value<'a>,
        decorators: &[Value<'a>],
        context: Option<Value<'a>>,
        site: Site,
    ) -> Outcome<Value<'a>> {
        for &decorator in decorators.iter().rev() {
            if !self.keeps_class(decorator) {
                let arguments: Vec<_> = [class].into_iter().chain(context).collect();
                class = match self.call(decorator, Value::Undefined, &arguments, site)? {
                    Value::Unknown(result) if self.is_function(decorator) => {
                        Value::Unknown(self.reaching(result, &[class, Value::Unknown(result)]).shaped(Shape::Code))
                    }
                    // Unknown code has been given the class, so nothing of it is known any more.
                    Value::Unknown(_) | Value::Undefined => class,
                    other => other,
                };
            }
        }
        Ok(class)
    }

    /// What a member's decorator gets and may do differs between compilers, so it is treated like unknown code.
    fn decorate_member(&mut self, class: Value<'a>, decorators: &[Value<'a>], site: Site) -> Outcome<()> {
        let mut given: Vec<_> = decorators.iter().copied().filter(|x| !self.keeps_class(*x)).collect();
        if !given.is_empty() {
            given.extend([self.get(class, "prototype", site)?, class]);
            self.give_up("a member's decorator", &given, site)?;
        }
        Ok(())
    }

    /// The decorators in a compiled list, if that is what it holds. Core's are all Lit's.
    fn compiled_decorators(&mut self, list: &'a Expression<'a>, scope: ScopeId) -> Outcome<Option<Vec<Value<'a>>>> {
        if self.module(self.frame.module).is_core {
            return Ok(Some(Vec::new()));
        }
        let list = self.evaluate(list, scope)?;
        let may_decorate = |x: &Value<'a>| self.is_function(*x) || matches!(x, Value::Unknown(_) | Value::Undefined);
        Ok(self.items(list).filter(|items| !items.is_empty() && items.iter().all(may_decorate)).map(<[_]>::to_vec))
    }

    /// The decorated class, if `name = value` is `name = helper([…], name)`.
    pub(super) fn apply_compiled_decorators(
        &mut self,
        name: &str,
        mut value: &'a Expression<'a>,
        scope: ScopeId,
    ) -> Outcome<Option<Value<'a>>> {
        while let Expression::AssignmentExpression(inner) = value {
            value = &inner.right;
        }
        let Expression::CallExpression(call) = value else { return Ok(None) };
        let list = compiled(call).filter(|(_, target)| target.is_specific_id(name)).map(|(list, _)| list);
        let Some((list, class)) = list.zip(self.local(scope, name).filter(|x| self.class(*x).is_some())) else {
            return Ok(None);
        };
        let decorators = self.compiled_decorators(list, scope)?;
        decorators.map(|decorators| self.decorate_class(class, &decorators, None, self.site(call.span))).transpose()
    }

    /// Whether the call was `helper([…], Class.prototype, name, …)`.
    pub(super) fn apply_compiled_member_decorators(
        &mut self,
        call: &'a CallExpression<'a>,
        scope: ScopeId,
    ) -> Outcome<bool> {
        let Some((list, Expression::StaticMemberExpression(target))) = compiled(call) else { return Ok(false) };
        if target.property.name != "prototype" || call.arguments.len() < 3 {
            return Ok(false);
        }
        let Some(decorators) = self.compiled_decorators(list, scope)? else { return Ok(false) };
        let class = self.evaluate(&target.object, scope)?;
        self.decorate_member(class, &decorators, self.site(call.span)).map(|()| true)
    }
}
