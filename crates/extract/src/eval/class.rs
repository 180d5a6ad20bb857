//! Classes. Core's are opaque, so that built-in core and its folder read alike.

use oxc_ast::ast::{Class, ClassElement, Expression, MethodDefinitionKind, PropertyKey};
use oxc_span::GetSpan;

use super::member::Key;
use super::scope::ScopeId;
use super::unknown::OPAQUE;
use super::value::{Code, HIDDEN, Property, Prototype};
use super::{Evaluator, Frame, Kind, ObjectId, Outcome, STAND_IN_CLASSES, Shape, Site, Unknown, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn new_class(&mut self, node: &'a Class<'a>, outer: ScopeId) -> Outcome<Value<'a>> {
        self.captures += 1;
        let module = self.scope(outer).module;
        let scope = self.new_scope(Some(outer), module);
        self.budget.bytes += 512;
        let site = Site { module, offset: node.span.start };
        let id = self.allocate(Kind::Class { node, scope, has_statics: false }, site);
        let class = Value::Object(id);
        node.id.iter().for_each(|id| self.declare_constant(scope, id.name.as_str(), class));
        // These have no effects, and most are never used, so their parts wait until they are.
        if module.is_built_in() || self.module(module).is_core || self.module(module).is_declarations || node.declare {
            return Ok(class);
        }
        let decorators = self.evaluate_decorators(&node.decorators, outer)?;
        self.superclass(class)?;
        self.define_methods(id)?;
        self.initialize_statics(id)?;
        self.decorate(id, node, &decorators, outer)
    }

    pub(super) fn declare_class(&mut self, node: &'a Class<'a>, scope: ScopeId) -> Outcome<()> {
        let class = self.new_class(node, scope)?;
        self.declare(scope, node.id.as_ref().map_or("default", |id| id.name.as_str()), class);
        Ok(())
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
        is_opaque.then(|| self.umbracos_unknown(OPAQUE, name, site).shaped(Shape::Code))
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
        let Some((_, Class { heritage: Some(heritage), .. }, scope)) = self.class(class) else { return Ok(None) };
        if self.declared(scope, "extends").is_none() {
            let parent = self.evaluate_in_class(class, &heritage.expression)?;
            self.declare_constant(scope, "extends", parent.unwrap_or(Value::Undefined));
        }
        Ok(self.declared(scope, "extends"))
    }

    /// Makes what has waited of a class or a function, before `key` is looked up. Gives why a class is opaque.
    pub(super) fn prepare_for(&mut self, id: ObjectId, key: &str, site: Site) -> Outcome<Option<Unknown>> {
        let object = self.object(id);
        match object.kind {
            Kind::Class { has_statics, .. } => {
                let opacity = self.opacity(Value::Object(id), site);
                if opacity.is_none() {
                    self.define_methods(id)?;
                }
                if !has_statics && key != "prototype" {
                    self.unguarded(|this| this.initialize_statics(id))?;
                }
                return Ok(opacity);
            }
            Kind::Function(_)
                if key == "prototype" && self.is_constructor(id) && !object.properties.contains_key(key) =>
            {
                self.define_prototype(id);
            }
            _ => {}
        }
        Ok(None)
    }

    /// Whether it is a script's plain `function`.
    pub(super) fn is_constructor(&self, id: ObjectId) -> bool {
        let Kind::Function(closure) = self.object(id).kind else { return false };
        let (Code::Function(function), module) = (closure.code, self.object(id).site.module) else { return false };
        !module.is_built_in()
            && function.span.source_text(self.module(module).text).starts_with("function")
            && !function.generator
    }

    fn define_prototype(&mut self, owner: ObjectId) -> ObjectId {
        let (site, born) = (self.object(owner).site, self.object(owner).born);
        let prototype = self.allocate(Kind::Plain, site);
        self.object_mut(prototype).born = born;
        self.define(prototype, "constructor", Property::unlisted(Value::Object(owner), site));
        self.define(owner, "prototype", Property::unlisted(Value::Object(prototype), site));
        prototype
    }

    /// Settles the keys of a class's members, and defines its methods.
    pub(super) fn define_methods(&mut self, id: ObjectId) -> Outcome<()> {
        let Some((_, node, scope)) = self.class(Value::Object(id)) else { return Ok(()) };
        if self.object(id).properties.contains_key("prototype") {
            return Ok(());
        }
        let (prototype, site) = (self.define_prototype(id), self.object(id).site);
        self.object_mut(prototype).prototype = Prototype::Inherited(id);
        self.spend(node.body.body.len())?;
        self.within(scope, site, |this| {
            for element in &node.body.body {
                let Some(key) = element.property_key() else { continue };
                this.settle_key(id, key, element.computed(), scope)?;
                let ClassElement::MethodDefinition(method) = element else { continue };
                if method.kind.is_constructor() || method.value.body.is_none() {
                    continue;
                }
                let closure = this.new_closure(Code::Function(&method.value), scope, Some(id));
                let (holder, property) =
                    (if method.r#static { id } else { prototype }, Property::unlisted(closure, site));
                match (this.element_key(key, element.computed(), scope)?, method.kind) {
                    (Err(unknown), _) => this.add_unknown_members(holder, unknown, closure)?,
                    (Ok(key), MethodDefinitionKind::Method) => this.define(holder, key, property),
                    (Ok(key), kind) => this.define_accessor(holder, key, kind == MethodDefinitionKind::Get, property),
                }
            }
            Ok(())
        })
    }

    /// Keeps a private or computed key in the class's scope: each class has its own, and computes it once.
    fn settle_key(
        &mut self,
        class: ObjectId,
        key: &'a PropertyKey<'a>,
        is_computed: bool,
        scope: ScopeId,
    ) -> Outcome<()> {
        let (name, value) = match key {
            PropertyKey::PrivateIdentifier(id) => {
                (self.source(id.span), Value::String(self.new_text(&format!("{HIDDEN}{}{class:?}", id.name))?))
            }
            _ if is_computed => {
                let name = self.new_text(&key.span().start.to_string())?;
                (name, self.property_key(key, scope)?.map_or_else(Value::Unknown, Value::String))
            }
            _ => return Ok(()),
        };
        self.declare_constant(scope, name, value);
        Ok(())
    }

    fn element_key(&mut self, key: &'a PropertyKey<'a>, is_computed: bool, scope: ScopeId) -> Outcome<Key<'a>> {
        match is_computed.then(|| self.local(scope, &key.span().start.to_string())).flatten() {
            Some(settled) => self.key_of(settled),
            None => self.property_key(key, scope),
        }
    }

    /// The key of `#name` in the nearest class that declares it.
    pub(super) fn private_key(&mut self, name: &str, scope: ScopeId) -> Outcome<&'a str> {
        self.local(scope, name).and_then(Value::as_str).map_or_else(|| self.new_text(&format!("{HIDDEN}{name}")), Ok)
    }

    pub(super) fn super_member(&mut self, key: Key<'a>, site: Site, scope: ScopeId) -> Outcome<(Value<'a>, Value<'a>)> {
        let [class, this] = ["class", "this"].map(|name| self.local(scope, name).unwrap_or(Value::Undefined));
        let holder = match self.superclass(class)? {
            Some(parent) if self.class(this).is_none() => Some(self.get(parent, "prototype", site)?),
            parent => parent,
        };
        let member = match (holder, key) {
            (Some(Value::Object(holder)), Ok(key)) => self.inherited_member(holder, key, this, site)?,
            (Some(Value::Unknown(unknown)), _) => unknown.derived(),
            _ => self.give_up("this use of `super`", &[this], site)?,
        };
        Ok((this, member))
    }

    fn initialize_statics(&mut self, id: ObjectId) -> Outcome<()> {
        let Kind::Class { has_statics, .. } = &mut self.object_mut(id).kind else { return Ok(()) };
        *has_statics = true;
        self.initialize_fields(Value::Object(id), Value::Object(id), true, self.object(id).site)
    }

    pub(super) fn initialize_fields(
        &mut self,
        class: Value<'a>,
        this: Value<'a>,
        is_static: bool,
        site: Site,
    ) -> Outcome<()> {
        let (Some((_, node, scope)), Value::Object(target)) = (self.class(class), this) else { return Ok(()) };
        let run = |evaluator: &mut Self, scope| {
            evaluator.declare_constant(scope, "this", this);
            evaluator.declare_constant(scope, "class", class);
            evaluator.spend(node.body.body.len())?;
            for element in node.body.body.iter().filter(|element| is_static == is_static_element(element)) {
                let (key, value, is_listed) = match element {
                    ClassElement::PropertyDefinition(field) if !field.declare && !element.is_abstract() => {
                        (&field.key, &field.value, true)
                    }
                    ClassElement::AccessorProperty(field) => (&field.key, &field.value, false),
                    ClassElement::StaticBlock(block) => {
                        evaluator.scoped(scope, |evaluator, scope| {
                            evaluator.hoist_variables(&block.body, scope)?;
                            evaluator.run_all(&block.body, scope)
                        })?;
                        continue;
                    }
                    _ => continue,
                };
                let key = evaluator.element_key(key, element.computed(), scope)?;
                evaluator.define_field(target, key, value.as_ref(), is_listed, scope)?;
            }
            Ok(())
        };
        self.within(scope, site, |evaluator| evaluator.scoped(scope, run))
    }

    fn define_field(
        &mut self,
        target: ObjectId,
        key: Key<'a>,
        initializer: Option<&'a Expression<'a>>,
        is_enumerable: bool,
        scope: ScopeId,
    ) -> Outcome<()> {
        let site = initializer.map_or(self.frame.call_site, |value| self.site(value.span()));
        let mut value = self.evaluate_optional(initializer, scope)?;
        let key = match key {
            Ok(key) => key,
            Err(unknown) => return self.add_unknown_members(target, unknown, value),
        };
        let old = self.object(target).properties.get(key).map(|old| old.value);
        if let Some(old) = old.filter(|_| initializer.is_none() && self.module(self.frame.module).is_typescript) {
            let cause = self.unknown("`useDefineForClassFields` decides whether `{}` is reset", key, site);
            value = self.one_of(cause, &[old, value]);
        }
        self.define(target, key, Property { is_enumerable, ..Property::new(value, site) });
        Ok(())
    }
}

fn is_static_element(element: &ClassElement<'_>) -> bool {
    element.r#static() || matches!(element, ClassElement::StaticBlock(_))
}
