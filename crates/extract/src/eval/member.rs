//! Reading, writing and listing the members of a value.

use super::value::{Property, cost, first_gap};
use super::{Evaluator, Kind, ModuleId, ObjectId, Outcome, Site, Stop, Unknown, Value};

/// A property's name, if it is known.
pub type Key<'a> = Result<&'a str, Unknown>;

/// The array index that `key` spells.
fn index(key: &str) -> Option<usize> {
    let is_canonical = key == "0" || key.starts_with(|c: char| ('1'..='9').contains(&c));
    is_canonical.then(|| key.parse::<u32>().ok()).flatten().map(|index| index as usize)
}

impl<'a> Evaluator<'a> {
    pub(super) fn get_key(&mut self, value: Value<'a>, key: Key<'a>, site: Site) -> Outcome<Value<'a>> {
        key.map_or_else(|unknown| Ok(unknown.derived()), |key| self.get(value, key, site))
    }

    pub fn get(&mut self, value: Value<'a>, key: &'a str, site: Site) -> Outcome<Value<'a>> {
        match value {
            Value::Object(id) => self.object_member(id, key, site),
            Value::Unknown(unknown) | Value::Gap(unknown) => Ok(unknown.derived()),
            Value::Namespace(module) => self.namespace_member(module, key, site),
            Value::Undefined | Value::Null => {
                self.possible_throws += 1;
                Ok(Value::Unknown(self.unknown("`{}` is read from nothing, which throws", key, site)))
            }
            Value::String(text) if key == "length" => {
                self.spend(text.len() / 64).map(|()| Value::Number(text.encode_utf16().count() as f64))
            }
            Value::String(_) if let Some(index) = index(key) => {
                self.call_native("at", value, &[Value::Number(index as f64)], site)
            }
            Value::Native("") | Value::Registry => Ok(Value::Native(key)),
            Value::Native(_) => self.built_in_method("FunctionMethods", key, site),
            Value::String(_) if !super::strings::is_method(key) => Ok(Value::Undefined),
            Value::String(_) | Value::Number(_) | Value::Bool(_) => Ok(Value::Native(key)),
        }
    }

    fn object_member(&mut self, id: ObjectId, key: &'a str, site: Site) -> Outcome<Value<'a>> {
        self.initialize_statics(id)?;
        let (value, object) = (Value::Object(id), self.object(id));
        if let Some(property) = object.properties.get(key) {
            return self.property_value(*property, value, site);
        }
        let more = object.more;
        let inherited = match &object.kind {
            Kind::Array(items) => match (index(key), more) {
                (Some(index), None) => return Ok(items.get(index).copied().unwrap_or(Value::Undefined)),
                (Some(index), Some(gap)) => {
                    let known = items.get(..=index).filter(|before| first_gap(before).is_none());
                    let item = known.map_or(gap.derived(), |before| before[index]);
                    return self.spend(index.min(items.len()) / 8).map(|()| item);
                }
                (None, _) if key == "length" => {
                    return Ok(more.map_or(Value::Number(items.len() as f64), Unknown::derived));
                }
                (None, _) if key == "constructor" => {
                    return Ok(self.export(ModuleId::GLOBALS, "Array")?.unwrap_or(Value::Undefined));
                }
                (None, _) if !key.starts_with(char::is_alphabetic) => Value::Undefined,
                (None, _) => self.built_in_method("ArrayMethods", key, site)?,
            },
            Kind::Instance { class, .. } => self.class_member(Value::Object(*class), key, false, value, site)?,
            Kind::Class { .. } => self.class_member(value, key, true, value, site)?,
            Kind::Function(_) => self.built_in_method("FunctionMethods", key, site)?,
            Kind::Promise(_) => self.built_in_method("PromiseMethods", key, site)?,
            Kind::RegExp { .. } if key == "test" => Value::Native(key),
            Kind::RegExp { .. } => self.unsupported(key, site),
            Kind::Plain => Value::Undefined,
        };
        if inherited != Value::Undefined {
            return Ok(inherited);
        }
        let is_class = matches!(self.object(id).kind, Kind::Class { .. });
        match (more, key) {
            (Some(more), _) => Ok(more.derived()),
            (None, _)
                if is_class && (self.object(id).site.module.is_built_in() || matches!(key, "prototype" | "name")) =>
            {
                Ok(self.unsupported(key, site))
            }
            (None, "hasOwnProperty" | "toString") => self.built_in_method("ObjectMethods", key, site),
            (None, "constructor") if let Kind::Instance { class, .. } = self.object(id).kind => {
                Ok(Value::Object(class))
            }
            (None, "constructor") => Ok(self.export(ModuleId::GLOBALS, "Object")?.unwrap_or(Value::Undefined)),
            (None, "valueOf" | "isPrototypeOf" | "propertyIsEnumerable" | "__proto__") => {
                Ok(self.unsupported(key, site))
            }

            (None, _) => Ok(Value::Undefined),
        }
    }

    fn built_in_method(&mut self, holder: &'static str, key: &'a str, site: Site) -> Outcome<Value<'a>> {
        let holder = self.export(ModuleId::GLOBALS, holder)?.and_then(Value::as_object);
        let method = holder.and_then(|holder| self.object(holder).properties.get(key)).map(|method| method.value);
        Ok(method.unwrap_or_else(|| self.unsupported(key, site)))
    }

    pub(super) fn property_value(&mut self, property: Property<'a>, this: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        if property.is_getter { self.call(property.value, this, &[], site) } else { Ok(property.value) }
    }

    /// Where a property is written, if `value` has it.
    pub fn property_site(&self, value: Value<'a>, key: &str) -> Option<Site> {
        Some(self.object(value.as_object()?).properties.get(key)?.site)
    }

    pub(super) fn has(&mut self, value: Value<'a>, key: &'a str, site: Site) -> Outcome<bool> {
        match self.get(value, key, site)? {
            Value::Unknown(unknown) if unknown.shape == super::Shape::Any => Err(Stop::Unknown(unknown)),
            member => Ok(member != Value::Undefined || self.property_site(value, key).is_some()),
        }
    }

    pub(super) fn set(&mut self, target: Value<'a>, key: Key<'a>, value: Value<'a>, site: Site) -> Outcome<()> {
        let Value::Object(id) = target else { return Ok(()) };
        let key = match key {
            Ok(key) => key,
            Err(unknown) => return self.forget(id, unknown),
        };
        let object = self.object(id);
        if let Kind::Array(items) = &object.kind
            && (key == "length" || index(key).is_some())
        {
            let (length, doubt) = (items.len(), object.more.or(self.write_doubt(object.born)));
            return match (index(key), value, doubt) {
                (_, _, Some(cause)) | (None, Value::Unknown(cause), _) => self.forget(id, cause),
                (Some(index), ..) => self.resize(id, length.max(index + 1)).map(|items| items[index] = value),
                (None, ..) => self.number_of(value).and_then(|length| self.resize(id, length as usize).map(drop)),
            };
        }
        let (born, old) = (object.born, object.properties.get(key).map_or(Value::Undefined, |old| old.value));
        let value = self.written(born, old, value);
        self.define(id, key, Property::new(value, site));
        Ok(())
    }

    fn resize(&mut self, id: ObjectId, length: usize) -> Outcome<&mut [Value<'a>]> {
        let old = self.items(Value::Object(id)).map_or(0, <[_]>::len);
        self.spend_bytes(length.saturating_sub(old).saturating_mul(cost::<Value<'_>>()))?;
        let Kind::Array(items) = &mut self.object_mut(id).kind else { return Ok(&mut []) };
        items.resize(length, Value::Undefined);
        Ok(items)
    }

    /// Notes a change to an object that cannot be followed. An array's members become mere candidates.
    pub(super) fn forget(&mut self, id: ObjectId, cause: Unknown) -> Outcome<()> {
        if let Kind::Array(items) = &mut self.object_mut(id).kind {
            let items = std::mem::take(items);
            let gap = Value::Gap(self.with_candidates(cause.shaped(super::Shape::Any), &items));
            self.object_mut(id).kind = Kind::Array(vec![gap]);
        }
        self.object_mut(id).more = Some(cause);
        self.spend(1)
    }

    pub(super) fn delete(&mut self, target: Value<'a>, key: Key<'a>) -> Outcome<()> {
        let Value::Object(id) = target else { return Ok(()) };
        let object = self.object(id);
        match key {
            Ok(key) if self.write_doubt(object.born).is_none() && self.items(target).is_none() => {
                self.spend(object.properties.len() / 8)?;
                self.object_mut(id).properties.shift_remove(key);
                Ok(())
            }
            _ => self.set(target, key, Value::Undefined, object.site),
        }
    }

    /// `Object.keys(value)`, ending with a gap if there may be more.
    pub fn keys(&mut self, value: Value<'a>) -> Outcome<Vec<Value<'a>>> {
        let (mut keys, more): (Vec<&'a str>, _) = match value {
            Value::Unknown(unknown) => (Vec::new(), Some(unknown.shaped(super::Shape::Any))),
            Value::Namespace(module) => self.export_names(module)?,
            Value::Object(id) => {
                let object = self.object(id);
                let is_private = |key: &str| key.starts_with('#') && !matches!(object.kind, Kind::Plain);
                let own = object.properties.iter().filter(|(key, property)| property.is_enumerable && !is_private(key));
                let (mut keys, more): (Vec<_>, _) = (own.map(|(key, _)| *key).collect(), object.more);
                for index in 0..self.items(value).map_or(0, <[_]>::len) {
                    keys.push(self.text_of(Value::Number(index as f64))?);
                }
                (keys, more)
            }
            _ => (Vec::new(), None),
        };
        self.spend(keys.len())?;
        keys.sort_by_key(|key| index(key).unwrap_or(usize::MAX));
        let gap = more.map(|more| Value::Gap(more.shaped(super::Shape::Any)));
        Ok(keys.into_iter().map(Value::String).chain(gap).collect())
    }

    /// Copies the members of `source` into an object that is still being made.
    pub(super) fn spread_into(&mut self, target: ObjectId, source: Value<'a>, site: Site) -> Outcome<()> {
        // `...(flag ? { weight: 1 } : {})` leaves in doubt the members that it is known to set sometimes.
        if let Value::Unknown(unknown) = source {
            for candidate in self.candidates(&source).to_vec() {
                for key in self.keys(candidate)?.into_iter().filter_map(Value::as_str) {
                    self.define(target, key, Property::new(unknown.derived(), site));
                }
            }
        }
        for key in self.keys(source)? {
            match key {
                Value::String(key) => {
                    let value = self.get(source, key, site)?;
                    self.define(target, key, Property::new(value, self.property_site(source, key).unwrap_or(site)));
                }
                Value::Gap(more) => self.object_mut(target).more = Some(more),
                _ => {}
            }
        }
        Ok(())
    }
}
