//! Object literals, and what `Object`'s functions ask of prototypes and descriptors.

use oxc_ast::ast::{ObjectExpression, ObjectPropertyKind, PropertyKind};
use oxc_span::GetSpan;

use super::member::Lookup;
use super::scope::ScopeId;
use super::value::{Property, Prototype};
use super::{Evaluator, Kind, ModuleId, ObjectId, Outcome, Site, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn object_literal(
        &mut self,
        object: &'a ObjectExpression<'a>,
        site: Site,
        scope: ScopeId,
    ) -> Outcome<Value<'a>> {
        let id = self.allocate(Kind::Plain, site);
        self.object_mut(id).properties.reserve_exact(object.properties.len());
        for property in &object.properties {
            let site = self.site(property.span());
            let property = match property {
                ObjectPropertyKind::ObjectProperty(property) => property,
                ObjectPropertyKind::SpreadProperty(spread) => {
                    let source = self.evaluate(&spread.argument, scope)?;
                    self.spread_into(id, source, site)?;
                    continue;
                }
            };
            let (key, value) = (self.property_key(&property.key, scope)?, self.evaluate(&property.value, scope)?);
            let is_written_out = !(property.computed || property.shorthand || property.method);
            match (key, property.kind) {
                (Err(unknown), _) => self.add_unknown_members(id, unknown, value)?,
                (Ok("__proto__"), PropertyKind::Init) if is_written_out => self.set_prototype(id, value, site)?,
                (Ok(key), PropertyKind::Init) => self.define(id, key, Property::new(value, site)),
                (Ok(key), kind) => self.define_accessor(id, key, kind == PropertyKind::Get, Property::new(value, site)),
            }
        }
        Ok(Value::Object(id))
    }

    /// Makes the function in `half` the getter or the setter of a property, and keeps the other.
    pub(super) fn define_accessor(&mut self, id: ObjectId, key: &'a str, is_getter: bool, half: Property<'a>) {
        let old = self.object(id).properties.get(key).copied().filter(|old| old.is_accessor);
        let old = old.unwrap_or(Property { value: Value::Undefined, is_accessor: true, ..half });
        let new = if is_getter {
            Property { value: half.value, ..old }
        } else {
            Property { setter: half.value.as_object(), ..old }
        };
        self.define(id, key, new);
    }

    /// Sets the prototype of an object that is still being made.
    pub(super) fn set_prototype(&mut self, id: ObjectId, prototype: Value<'a>, site: Site) -> Outcome<()> {
        self.object_mut(id).prototype = match prototype {
            Value::Null => Prototype::Null,
            _ if prototype.is_primitive() || self.export(ModuleId::OBJECTS, "ObjectMethods")? == Some(prototype) => {
                Prototype::Usual
            }
            Value::Object(other) if matches!(self.object(other).kind, Kind::Plain) && !self.is_standard(other) => {
                Prototype::Object(other)
            }
            _ => {
                let more = self.give_up("this prototype", &[prototype], site)?;
                self.object_mut(id).more = more.as_unknown();
                return Ok(());
            }
        };
        Ok(())
    }

    /// `Object.setPrototypeOf(value, null)`, which bundlers do to a module's exports.
    pub(super) fn drop_prototype(&mut self, value: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let is_plain = matches!(self.kind(value), Some(Kind::Plain));
        match value.as_object().filter(|id| is_plain && self.object(*id).is_extensible && !self.is_contested(*id)) {
            Some(id) => {
                self.note_modified(id, site);
                self.object_mut(id).prototype = Prototype::Null;
                Ok(value)
            }
            None => self.give_up("this `Object.setPrototypeOf`", &[value], site),
        }
    }

    /// `Object.getPrototypeOf`.
    pub(super) fn visible_prototype(&mut self, value: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let usual = self.export(ModuleId::OBJECTS, "ObjectMethods")?.unwrap_or(Value::Undefined);
        let Some(id) = value.as_object().filter(|id| !self.is_standard(*id) && self.object(*id).more.is_none()) else {
            return Ok(if value == usual { Value::Null } else { self.unsupported("Object.getPrototypeOf", site) });
        };
        Ok(match (self.prototype_of(id, site)?, &self.object(id).kind) {
            (Value::Undefined, Kind::Plain) => usual,
            (Value::Undefined, _) => self.unsupported("Object.getPrototypeOf", site),
            (prototype, _) => prototype,
        })
    }

    /// `Object.getOwnPropertyDescriptor`.
    pub(super) fn descriptor(&mut self, value: Value<'a>, key: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        if !matches!(self.kind(value), Some(Kind::Plain | Kind::Instance { .. })) {
            return self.give_up("this `Object.getOwnPropertyDescriptor`", &[value], site);
        }
        let key = self.text_of(key)?;
        let Some(property) = self.own_property(value, key, site)? else { return Ok(Value::Undefined) };
        let content = if property.is_accessor {
            [("get", property.value), ("set", property.setter.map_or(Value::Undefined, Value::Object))]
        } else {
            [("value", self.get(value, key, site)?), ("writable", Value::Bool(property.is_writable))]
        };
        let flags = [("enumerable", property.is_enumerable), ("configurable", property.is_configurable)];
        let id = self.allocate(Kind::Plain, site);
        for (name, field) in content.into_iter().chain(flags.map(|(name, flag)| (name, Value::Bool(flag)))) {
            self.define(id, name, Property::new(field, site));
        }
        Ok(Value::Object(id))
    }

    /// `Object.prototype.toString`.
    pub(super) fn tag(&mut self, value: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        Ok(Value::String(match (value, self.kind(value)) {
            (Value::Undefined, _) => "[object Undefined]",
            (Value::Null, _) => "[object Null]",
            (Value::Bool(_), _) => "[object Boolean]",
            (Value::Number(_), _) => "[object Number]",
            (Value::String(_), _) => "[object String]",
            (_, Some(Kind::Array(_))) => "[object Array]",
            (Value::Object(id), Some(Kind::Plain | Kind::Instance { is_data: true, .. })) if !self.is_standard(id) => {
                match self.lookup(id, "\0\0toStringTag", site)? {
                    Lookup::Missing => "[object Object]",
                    _ => return Ok(self.unsupported("toString", site)),
                }
            }
            _ => return Ok(self.unsupported("toString", site)),
        }))
    }
}
