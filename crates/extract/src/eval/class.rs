//! Classes and their instances. Core's classes are opaque, so that built-in core and its folder read alike.

use oxc_ast::ast::{Argument, CallExpression, Class, ClassElement, Expression, MethodDefinitionKind, PropertyKey};

use super::member::Key;
use super::scope::ScopeId;
use super::value::{Code, OPAQUE, Property};
use super::{Evaluator, Frame, Kind, ObjectId, Outcome, STAND_IN_CLASSES, Shape, Site, Stop, Unknown, Value};

/// The call's second argument, if it has the shape that compilers give decorators: `helper([…], target, …)`.
fn decorator_target<'a>(call: &'a CallExpression<'a>) -> Option<&'a Expression<'a>> {
    match call.arguments.as_slice() {
        [Argument::ArrayExpression(_), target, ..] => target.as_expression(),
        _ => None,
    }
}

pub fn decorates_member(call: &CallExpression<'_>) -> bool {
    matches!(decorator_target(call), Some(Expression::StaticMemberExpression(x)) if x.property.name == "prototype")
}

impl<'a> Evaluator<'a> {
    /// The class in `name`, if `name = value` only decorates it. Decorators are taken to keep their class.
    pub(super) fn decorated_class(
        &self,
        name: &str,
        mut value: &'a Expression<'a>,
        scope: ScopeId,
    ) -> Option<Value<'a>> {
        while let Expression::AssignmentExpression(inner) = value {
            value = &inner.right;
        }
        let Expression::CallExpression(call) = value else { return None };
        decorator_target(call).filter(|target| target.is_specific_id(name))?;
        self.local(scope, name).filter(|class| self.class(*class).is_some())
    }

    pub(super) fn new_class(&mut self, node: &'a Class<'a>, outer: ScopeId) -> Value<'a> {
        self.captures += 1;
        let module = self.scope(outer).module;
        let scope = self.new_scope(Some(outer), module);
        self.budget.bytes += 512;
        let site = Site { module, offset: node.span.start };
        let class = Value::Object(self.allocate(Kind::Class { node, scope, has_statics: false }, site));
        node.id.iter().for_each(|id| self.declare(scope, id.name.as_str(), class));
        class
    }

    pub(super) fn declare_class(&mut self, node: &'a Class<'a>, scope: ScopeId) {
        let class = self.new_class(node, scope);
        self.declare(scope, node.id.as_ref().map_or("default", |id| id.name.as_str()), class);
    }

    pub fn class(&self, value: Value<'a>) -> Option<(ObjectId, &'a Class<'a>, ScopeId)> {
        if let Kind::Class { node, scope, .. } = self.kind(value)? {
            Some((value.as_object()?, node, *scope))
        } else {
            None
        }
    }

    pub fn class_name(&self, class: ObjectId) -> Option<&'a str> {
        Some(self.class(Value::Object(class))?.1.id.as_ref()?.name.as_str())
    }

    pub fn class_text(&self, class: Value<'a>) -> &'a str {
        self.class(class)
            .map_or("", |(id, node, _)| node.span.source_text(self.module(self.object(id).site.module).text))
    }

    /// Why the class's code is not followed, if it is not.
    pub fn opacity(&mut self, class: Value<'a>, site: Site) -> Option<Unknown> {
        let Some((id, node, _)) = self.class(class) else {
            return Some(if let Value::Unknown(unknown) = class {
                unknown
            } else {
                self.unknown("this is not a class", "", site)
            });
        };
        let module = self.module(self.object(id).site.module);
        let name = self.class_name(id).unwrap_or_default();
        let is_hidden = module.is_core && self.inspected_class != Some(id) && !STAND_IN_CLASSES.contains(&name);
        let is_opaque = is_hidden || module.is_declarations || node.declare;
        is_opaque.then(|| self.unknown(OPAQUE, name, site).shaped(Shape::Code))
    }

    /// Runs `work` as code of the module that `scope` belongs to.
    pub(super) fn within<T>(
        &mut self,
        scope: ScopeId,
        site: Site,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let frame = Frame { module: self.scope(scope).module, call_site: site, ..Frame::default() };
        let (caller, guard) = (std::mem::replace(&mut self.frame, frame), self.guard);
        let outcome = self.nested(work);
        (self.frame, self.guard) = (caller, guard);
        outcome
    }

    /// Evaluates an expression that is written somewhere in a class, without its `this` and local variables.
    pub fn evaluate_in_class(
        &mut self,
        class: Value<'a>,
        expression: &'a Expression<'a>,
    ) -> Outcome<Option<Value<'a>>> {
        let Some((id, _, scope)) = self.class(class) else { return Ok(None) };
        self.within(scope, self.object(id).site, |this| this.evaluate(expression, scope)).map(Some)
    }

    pub fn superclass(&mut self, class: Value<'a>) -> Outcome<Option<Value<'a>>> {
        let heritage = self.class(class).and_then(|(_, node, _)| node.heritage.as_ref());
        heritage.map_or(Ok(None), |heritage| self.evaluate_in_class(class, &heritage.expression))
    }

    pub fn construct(&mut self, class: Value<'a>, arguments: &[Value<'a>], site: Site) -> Outcome<Value<'a>> {
        let Value::Object(id) = class else {
            let unknown = self.opacity(class, site).map_or(Value::Undefined, |x| Value::Unknown(x.shaped(Shape::Code)));
            return self.initialize(class, unknown, arguments, site).map(|()| unknown);
        };
        if self.object(id).site.module == super::ModuleId::GLOBALS && self.is_function(class) {
            return self.call(class, Value::Undefined, arguments, site);
        }
        if self.class_name(id) == Some("UmbExtensionRegistry") && self.module(site.module).is_core {
            return Ok(Value::Registry);
        }
        self.budget.bytes += size_of_val(arguments);
        let instance = Value::Object(self.allocate(Kind::Instance { class: id, arguments: arguments.to_vec() }, site));
        self.initialize(class, instance, arguments, site)?;
        // Umbraco calls this on a controller as soon as it has its host.
        if matches!(arguments.first(), Some(Value::Unknown(_) | Value::Object(_))) && !self.is_reading_core() {
            let hook = self.get(instance, "hostConnected", site)?;
            if self.is_function(hook) {
                self.call(hook, instance, &[], site)?;
            }
        }
        Ok(instance)
    }

    fn initialize(&mut self, class: Value<'a>, this: Value<'a>, arguments: &[Value<'a>], site: Site) -> Outcome<()> {
        if let Some(cause) = self.opacity(class, site) {
            this.as_object().into_iter().for_each(|id| self.object_mut(id).more = Some(cause));
            return self.hand_over(cause, arguments, site);
        }
        let Some((id, node, scope)) = self.class(class) else { return Ok(()) };
        let constructor = node.body.body.iter().find_map(|element| match element {
            ClassElement::MethodDefinition(x) if x.kind.is_constructor() && x.value.body.is_some() => Some(&x.value),
            _ => None,
        });
        if constructor.is_none() || node.heritage.is_none() {
            self.initialize_base(class, this, arguments, site)?;
        }
        let Some(constructor) = constructor else { return Ok(()) };
        let constructor = self.new_closure(Code::Function(constructor), scope, Some(id));
        self.call(constructor, this, arguments, site).map(drop)
    }

    /// Runs the superclass's constructor, and then the class's own field initializers.
    fn initialize_base(
        &mut self,
        class: Value<'a>,
        this: Value<'a>,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<()> {
        if let Some(parent) = self.superclass(class)? {
            self.nested(|evaluator| evaluator.initialize(parent, this, arguments, site))?;
        }
        self.initialize_fields(class, this, false, site)
    }

    pub(super) fn call_super(&mut self, arguments: &[Value<'a>], site: Site, scope: ScopeId) -> Outcome<Value<'a>> {
        let [class, this] = ["class", "this"].map(|name| self.local(scope, name).unwrap_or(Value::Undefined));
        self.initialize_base(class, this, arguments, site).map(|()| this)
    }

    pub(super) fn super_member(&mut self, key: Key<'a>, site: Site, scope: ScopeId) -> Outcome<(Value<'a>, Value<'a>)> {
        let [class, this] = ["class", "this"].map(|name| self.local(scope, name).unwrap_or(Value::Undefined));
        let member = match (self.superclass(class)?, key) {
            (Some(parent), Ok(key)) => self.class_member(parent, key, self.class(this).is_some(), this, site)?,
            _ => self.unsupported("super", site),
        };
        Ok((this, member))
    }

    /// Static fields wait for their first use: most are styles, which nothing here needs.
    pub(super) fn initialize_statics(&mut self, id: ObjectId) -> Outcome<()> {
        let Kind::Class { has_statics: has_statics @ false, .. } = &mut self.object_mut(id).kind else { return Ok(()) };
        *has_statics = true;
        let guard = self.guard.take();
        let outcome = self.initialize_fields(Value::Object(id), Value::Object(id), true, self.object(id).site);
        self.guard = guard;
        outcome
    }

    fn initialize_fields(&mut self, class: Value<'a>, this: Value<'a>, is_static: bool, site: Site) -> Outcome<()> {
        let (Some((_, node, scope)), Value::Object(target)) = (self.class(class), this) else { return Ok(()) };
        let run = |evaluator: &mut Self, scope| {
            evaluator.declare(scope, "this", this);
            evaluator.declare(scope, "class", class);
            evaluator.spend(node.body.body.len())?;
            for element in node.body.body.iter().filter(|element| is_static == is_static_element(element)) {
                let (key, value) = match element {
                    ClassElement::PropertyDefinition(field) if !field.declare => (&field.key, &field.value),
                    ClassElement::AccessorProperty(field) => (&field.key, &field.value),
                    ClassElement::StaticBlock(block) => {
                        evaluator.run_all(&block.body, scope)?;
                        continue;
                    }
                    _ => continue,
                };
                let Ok(key) = evaluator.property_key(key, scope)? else { continue };
                if !evaluator.object(target).properties.contains_key(key) || (value.is_some() && !is_static) {
                    let value = evaluator.evaluate_optional(value.as_ref(), scope)?;
                    evaluator.define(target, key, Property::new(value, site));
                }
            }
            Ok(())
        };
        self.within(scope, site, |evaluator| evaluator.scoped(scope, run))
    }

    /// A method or getter of `class` or its ancestors, or a static field of an ancestor.
    pub(super) fn class_member(
        &mut self,
        class: Value<'a>,
        key: &'a str,
        is_static: bool,
        this: Value<'a>,
        site: Site,
    ) -> Outcome<Value<'a>> {
        if let Some(cause) = self.opacity(class, site) {
            return Ok(cause.derived());
        }
        let Some((id, node, scope)) = self.class(class) else { return Ok(Value::Undefined) };
        self.spend(node.body.body.len() / 8)?;
        for element in node.body.body.iter().rev() {
            let ClassElement::MethodDefinition(method) = element else { continue };
            let is_named = match &method.key {
                PropertyKey::PrivateIdentifier(name) => key.strip_prefix('#') == Some(name.name.as_str()),
                other => other.is_specific_static_name(key),
            };
            if is_named && method.r#static == is_static && method.kind != MethodDefinitionKind::Set {
                let closure = self.new_closure(Code::Function(&method.value), scope, Some(id));
                let is_getter = method.kind == MethodDefinitionKind::Get;
                return self.property_value(Property { is_getter, ..Property::new(closure, site) }, this, site);
            }
        }
        let Some(parent) = self.superclass(class)? else { return Ok(Value::Undefined) };
        self.nested(
            |x| if is_static { x.get(parent, key, site) } else { x.class_member(parent, key, false, this, site) },
        )
    }

    pub(super) fn is_instance(&mut self, value: Value<'a>, wanted: Value<'a>, site: Site) -> Outcome<bool> {
        let mut class = match (value, self.kind(value)) {
            (Value::Unknown(unknown), _) => return Err(Stop::Unknown(unknown)),
            (_, Some(Kind::Instance { class, .. })) => Some(Value::Object(*class)),
            (_, Some(_))
                if self
                    .class(wanted)
                    .is_none_or(|(id, ..)| self.object(id).site.module == super::ModuleId::GLOBALS) =>
            {
                return Err(Stop::Unknown(self.unknown("the reader does not evaluate this `instanceof`", "", site)));
            }
            _ => None,
        };
        while let Some(current) = class {
            if let (Value::Unknown(unknown), _) | (_, Value::Unknown(unknown)) = (current, wanted) {
                return Err(Stop::Unknown(unknown));
            }
            if current == wanted {
                return Ok(true);
            }
            class = self.superclass(current)?;
        }
        Ok(false)
    }
}

fn is_static_element(element: &ClassElement<'_>) -> bool {
    element.r#static() || matches!(element, ClassElement::StaticBlock(_))
}
