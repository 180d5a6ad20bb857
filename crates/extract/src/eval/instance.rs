//! `new` and `instanceof`.

use oxc_ast::ast::{ClassElement, FormalParameter};

use super::scope::ScopeId;
use super::value::{Closure, Code, Property, Prototype};
use super::{Evaluator, Kind, ModuleId, ObjectId, Outcome, Shape, Site, Stop, Value};

impl<'a> Evaluator<'a> {
    pub fn construct(&mut self, class: Value<'a>, arguments: &[Value<'a>], site: Site) -> Outcome<Value<'a>> {
        let id = match (class, self.kind(class)) {
            (Value::Unknown(cause), _) => {
                let is_umbracos = self.cause(cause).is_umbracos || self.module(self.frame.module).is_core;
                if !is_umbracos {
                    self.may_throw(cause);
                }
                let instance = self.hand_over(cause, arguments, site)?;
                return Ok(Value::Unknown(instance.shaped(if is_umbracos { Shape::Code } else { Shape::Object })));
            }
            (Value::Object(id), Some(Kind::Class { .. })) => id,
            (Value::Object(id), _) if self.is_constructor(id) => id,
            // The built-in scripts write as a `function` what means the same with and without `new`.
            (Value::Object(id), Some(Kind::Function(Closure { code: Code::Function(_), .. })))
                if self.is_standard(id) =>
            {
                return self.call(class, Value::Undefined, arguments, site);
            }
            _ => return self.give_up("this `new`", arguments, site),
        };
        if self.class_name(id) == Some("UmbExtensionRegistry") && self.module(site.module).is_core {
            return Ok(Value::Registry);
        }
        self.budget.bytes += size_of_val(arguments);
        let made = self.allocate(Kind::Instance { class: id, arguments: arguments.to_vec(), is_data: true }, site);
        let instance = Value::Object(made);
        // A function's `prototype` can be replaced afterwards.
        if self.is_constructor(id) {
            let prototype = self.get(class, "prototype", site)?;
            self.object_mut(made).prototype = Prototype::Null;
            self.set_prototype(made, prototype, site)?;
        }
        let result = self.initialize(class, made, arguments, site)?;
        if !result.is_primitive() && result != instance {
            let cause = result.as_unknown().filter(|unknown| unknown.shape == Shape::Any);
            return Ok(cause.map_or(result, |cause| self.one_of(cause, &[result, instance])));
        }
        // Umbraco calls this on a controller as soon as it has its host.
        let is_hosted = matches!(arguments.first(), Some(Value::Unknown(_) | Value::Object(_)));
        if is_hosted && self.object(made).more.is_some() && !self.is_reading_core() {
            let hook = self.get(instance, "hostConnected", site)?;
            if self.is_function(hook) {
                self.call(hook, instance, &[], site)?;
            }
        }
        Ok(instance)
    }

    /// Runs the constructor of `class`, and gives what that returns.
    fn initialize(
        &mut self,
        class: Value<'a>,
        this: ObjectId,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<Value<'a>> {
        let instance = Value::Object(this);
        let module = class.as_object().map(|id| self.object(id).site.module);
        let is_foreign =
            module.is_none_or(|id| id.is_built_in() || self.module(id).is_core || self.module(id).is_declarations);
        if let Kind::Instance { is_data, .. } = &mut self.object_mut(this).kind {
            *is_data &= !is_foreign;
        }
        if class.as_object().is_some_and(|id| self.is_constructor(id)) {
            return self.call(class, instance, arguments, site);
        }
        if let Some(cause) = self.opacity(class, site) {
            self.object_mut(this).more = Some(cause);
            return self.hand_over(cause, arguments, site).map(|_| Value::Undefined);
        }
        let Some((id, node, scope)) = self.class(class) else { return Ok(Value::Undefined) };
        self.define_methods(id)?;
        if let Some(cause) = self.object(id).more.filter(|_| self.object(id).is_given_away) {
            self.mark_given_away(this, cause, site)?;
        }
        let constructor = node.body.body.iter().find_map(|element| match element {
            ClassElement::MethodDefinition(x) if x.kind.is_constructor() && x.value.body.is_some() => Some(&x.value),
            _ => None,
        });
        if let Some(constructor) = constructor.filter(|_| node.heritage.is_none()) {
            // Fields may use the parameters that TypeScript makes properties of.
            let values = self.split_at(arguments, constructor.params.items.len()).0;
            for (parameter, value) in constructor.params.items.iter().zip(values).filter(|(x, _)| x.has_modifier()) {
                let is_default = value == Value::Undefined && parameter.initializer.is_some();
                let value = if is_default {
                    Value::Unknown(self.unknown("a field uses a parameter's default", "", site))
                } else {
                    value
                };
                self.define_parameter(instance, parameter, value);
            }
        }
        if constructor.is_none() || node.heritage.is_none() {
            self.initialize_base(class, this, arguments, site)?;
        }
        let Some(constructor) = constructor else { return Ok(Value::Undefined) };
        let constructor = self.new_closure(Code::Function(constructor), scope, Some(id));
        self.call(constructor, instance, arguments, site)
    }

    /// TypeScript's `constructor(private host)`.
    pub(super) fn define_parameter(&mut self, this: Value<'a>, parameter: &FormalParameter<'a>, value: Value<'a>) {
        if let (Some(name), Value::Object(id)) = (parameter.pattern.get_identifier_name(), this) {
            self.define(id, name.as_str(), Property::new(value, self.object(id).site));
        }
    }

    /// Runs the superclass's constructor, and then the class's own field initializers.
    fn initialize_base(
        &mut self,
        class: Value<'a>,
        this: ObjectId,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<()> {
        let instance = Value::Object(this);
        if let Some(parent) = self.superclass(class)? {
            let result = self.nested(|evaluator| evaluator.initialize(parent, this, arguments, site))?;
            if !result.is_primitive() && result != instance {
                self.give_up("a base class that returns another object", &[instance, result], site)?;
            }
        }
        self.initialize_fields(class, instance, false, site)
    }

    pub(super) fn call_super(&mut self, arguments: &[Value<'a>], site: Site, scope: ScopeId) -> Outcome<Value<'a>> {
        let [class, this] = ["class", "this"].map(|name| self.local(scope, name).unwrap_or(Value::Undefined));
        this.as_object().map_or(Ok(()), |id| self.initialize_base(class, id, arguments, site)).map(|()| this)
    }

    pub(super) fn is_instance(&mut self, value: Value<'a>, class: Value<'a>, site: Site) -> Outcome<bool> {
        let unmodelled = |this: &mut Self| {
            let unknown = value.as_unknown().or(class.as_unknown());
            Stop::Unknown(
                unknown.unwrap_or_else(|| this.unknown("the reader does not evaluate this `instanceof`", "", site)),
            )
        };
        let is_ordinary = class.as_object().is_some_and(|id| self.is_callable(class) && self.object(id).more.is_none());
        if value.is_primitive() && (is_ordinary || class.as_unknown().is_some_and(|x| self.cause(x).is_umbracos)) {
            return Ok(false);
        }
        let (Value::Object(mut id), true) = (value, is_ordinary) else { return Err(unmodelled(self)) };
        let is_named = |this: &mut Self, name| Ok(this.export(ModuleId::GLOBALS, name)? == Some(class));
        let is_built_in_function = self.is_function(class) && class.as_object().is_some_and(|id| self.is_standard(id));
        let wanted = if is_built_in_function { class } else { self.get(class, "prototype", site)? };
        loop {
            self.spend(1)?;
            match self.prototype_of(id, site)? {
                _ if wanted.as_object().is_none() || self.object(id).is_given_away => return Err(unmodelled(self)),
                Value::Unknown(unknown) => return Err(Stop::Unknown(unknown)),
                prototype if prototype == wanted => return Ok(true),
                Value::Object(prototype) => id = prototype,
                Value::Null => return Ok(false),
                _ if !is_built_in_function => return Ok(false),
                _ => break,
            }
        }
        let ends_at_arrays = self.export(ModuleId::ARRAYS, "ArrayMethods")? == Some(Value::Object(id));
        Ok(is_named(self, "Object")?
            || match self.object(id).kind {
                Kind::Array(_) => is_named(self, "Array")?,
                Kind::Promise(..) => is_named(self, "Promise")?,
                Kind::RegExp { .. } => is_named(self, "RegExp")?,
                _ => ends_at_arrays && is_named(self, "Array")?,
            })
    }
}
