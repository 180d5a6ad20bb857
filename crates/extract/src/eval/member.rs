//! Reading and listing the members of a value.

use super::timing::Slot;
use super::value::{HIDDEN, Property, Prototype, first_gap};
use super::{Evaluator, Kind, ModuleId, ObjectId, Outcome, Shape, Site, Stop, Unknown, Value, promise, strings};
use crate::limits::{self, Limit};

/// A property's name, if it is known.
pub type Key<'a> = Result<&'a str, Unknown>;

/// What an object has, or inherits, under a key.
pub enum Lookup<'a> {
    Found(Property<'a>),
    Unknown(Unknown),
    Missing,
}

/// The array index that `key` spells.
pub fn index(key: &str) -> Option<usize> {
    let is_canonical = key == "0" || key.starts_with(|c: char| ('1'..='9').contains(&c));
    is_canonical.then(|| key.parse::<u32>().ok()).flatten().filter(|index| *index < u32::MAX).map(|x| x as usize)
}

/// Whether every object inherits a member with this name.
fn is_universal(key: &str) -> bool {
    matches!(key, "constructor" | "hasOwnProperty" | "isPrototypeOf" | "propertyIsEnumerable" | "__proto__")
        || matches!(key, "toLocaleString" | "toString" | "valueOf")
        || key.starts_with("__") && key.ends_with("etter__")
}

impl<'a> Evaluator<'a> {
    pub(super) fn get_key(&mut self, value: Value<'a>, key: Key<'a>, site: Site) -> Outcome<Value<'a>> {
        let cause = match key {
            Ok(key) => return self.get(value, key, site),
            Err(cause) => cause,
        };
        self.may_throw(cause);
        Ok(Value::Unknown(self.reaching(cause, &[value])))
    }

    pub fn get(&mut self, value: Value<'a>, key: &'a str, site: Site) -> Outcome<Value<'a>> {
        match value {
            Value::Object(id) => self.object_member(id, key, site),
            Value::Unknown(unknown) | Value::Gap(unknown) => {
                if unknown.shape == Shape::Any && !self.cause(unknown).is_umbracos {
                    self.may_throw(unknown);
                }
                Ok(unknown.derived())
            }
            Value::Namespace(module) => self.namespace_member(module, key, site),
            Value::Undefined | Value::Null => self.type_error("`{}` is read from nothing, which throws", key, site),
            Value::String(text) if key == "length" => {
                self.spend(text.len() / 64).map(|()| Value::Number(text.encode_utf16().count() as f64))
            }
            Value::String(_) if let Some(index) = index(key) => {
                let character = self.call_native("at", value, &[Value::Number(index as f64)], site);
                self.or_unknown(character)
            }
            Value::Native("") => Ok(Value::Native(key)),
            Value::Registry => Ok(self.registry_member(key, site)),
            Value::Native(_) => match self.standard_member(ModuleId::OBJECTS, "FunctionMethods", key)? {
                Some(method) => Ok(method),
                None => Ok(self.unsupported(key, site)),
            },
            Value::String(_) if strings::is_method(key) => Ok(Value::Native(key)),
            Value::Number(_) | Value::Bool(_) if matches!(key, "toString" | "valueOf") => Ok(Value::Native(key)),
            _ if key == "constructor" => {
                let name = match value {
                    Value::String(_) => "String",
                    Value::Number(_) => "Number",
                    _ => "Boolean",
                };
                Ok(self.export(ModuleId::GLOBALS, name)?.unwrap_or(Value::Undefined))
            }
            _ if self.may_extend_primitives || is_universal(key) || strings::is_other_method(key) => {
                Ok(self.unsupported(key, site))
            }
            _ => Ok(Value::Undefined),
        }
    }

    fn object_member(&mut self, id: ObjectId, key: &'a str, site: Site) -> Outcome<Value<'a>> {
        let born = self.object(id).born;
        if let Kind::Array(items) = &self.object(id).kind
            && (key == "length" || index(key).is_some())
        {
            let item = match (index(key), self.object(id).more) {
                (None, None) => Value::Number(items.len() as f64),
                (None, Some(gap)) => Value::Unknown(gap.computed()),
                (Some(index), None) => items.get(index).copied().unwrap_or(Value::Undefined),
                (Some(index), Some(gap)) => {
                    let known = items.get(..=index).filter(|before| first_gap(before).is_none()).map(|x| x[index]);
                    self.spend(index.min(items.len()) / 8)?;
                    known.unwrap_or_else(|| Value::Unknown(self.reaching(gap, &[Value::Object(id)])))
                }
            };
            self.note_read(Slot::Members(id), born);
            return Ok(item);
        }
        self.note_read(Slot::Member(id, key), born);
        self.inherited_member(id, key, Value::Object(id), site)
    }

    /// The member that `this` gets from the object `id`.
    pub(super) fn inherited_member(
        &mut self,
        id: ObjectId,
        key: &'a str,
        this: Value<'a>,
        site: Site,
    ) -> Outcome<Value<'a>> {
        match self.lookup(id, key, site)? {
            Lookup::Found(property) => self.property_value(property, this, site),
            Lookup::Unknown(unknown) => Ok(unknown.derived()),
            Lookup::Missing => Ok(Value::Undefined),
        }
    }

    /// Searches an object and its prototypes. An array's items are no properties.
    pub(super) fn lookup(&mut self, start: ObjectId, key: &'a str, site: Site) -> Outcome<Lookup<'a>> {
        let (mut id, mut more, mut given_away, mut standard) = (start, None, None, None);
        for _ in 0..limits::DEPTH {
            let opacity = self.prepare_for(id, key, site)?;
            let object = self.object(id);
            given_away = given_away.or(object.more.filter(|_| object.is_given_away));
            if let Some(&property) = object.properties.get(key).filter(|x| opacity.is_none() || x.is_enumerable) {
                return Ok(match given_away.or(object.more.filter(|_| property.is_shadowed)) {
                    Some(cause) => Lookup::Unknown(self.reaching(cause, &[property.value, Value::Unknown(cause)])),
                    None => Lookup::Found(property),
                });
            }
            more = more.or(object.more.filter(|_| !matches!(object.kind, Kind::Array(_))));
            standard = standard.or(Some(id).filter(|id| self.is_standard(*id)));
            match opacity.map_or_else(|| self.prototype_of(id, site), |cause| Ok(Value::Unknown(cause)))? {
                Value::Object(next) => id = next,
                Value::Unknown(cause) => return Ok(Lookup::Unknown(more.unwrap_or(cause))),
                Value::Null => return Ok(more.map_or(Lookup::Missing, Lookup::Unknown)),
                _ => {
                    return more.map_or_else(
                        || self.usual_member([start, id], standard, key, site),
                        |x| Ok(Lookup::Unknown(x)),
                    );
                }
            }
            self.spend(1)?;
        }
        Err(Stop::Limit(Limit::Depth))
    }

    /// An object's prototype; `undefined` for the one that JavaScript gives its kind.
    pub(super) fn prototype_of(&mut self, id: ObjectId, site: Site) -> Outcome<Value<'a>> {
        let object = self.object(id);
        let constructor = match (object.prototype, &object.kind) {
            (Prototype::Null, _) => return Ok(Value::Null),
            (Prototype::Object(prototype), _) => return Ok(Value::Object(prototype)),
            (Prototype::Inherited(class), _) => self.superclass(Value::Object(class))?,
            (_, Kind::Instance { class, .. }) => Some(Value::Object(*class)),
            (_, Kind::Class { .. }) => {
                return Ok(self
                    .superclass(Value::Object(id))?
                    .filter(|x| !x.is_primitive())
                    .unwrap_or(Value::Undefined));
            }
            _ => None,
        };
        match constructor {
            Some(Value::Object(id)) => {
                self.nested(|this| this.inherited_member(id, "prototype", Value::Object(id), site))
            }
            other => Ok(other.unwrap_or(Value::Undefined)),
        }
    }

    /// What JavaScript gives `start`, whose last prototype is `last`. `standard` is a built-in one among them.
    fn usual_member(
        &mut self,
        [start, last]: [ObjectId; 2],
        standard: Option<ObjectId>,
        key: &'a str,
        site: Site,
    ) -> Outcome<Lookup<'a>> {
        let is_plain = standard.is_none() && matches!(self.object(last).kind, Kind::Plain);
        let (own, is_unmodelled) = match self.object(last).kind {
            Kind::Array(_) if key == "constructor" => (self.export(ModuleId::ARRAYS, "Array")?, false),
            Kind::Array(_) => (self.standard_member(ModuleId::ARRAYS, "ArrayMethods", key)?, key == "copyWithin"),
            Kind::Function(_) | Kind::Class { .. } if matches!(key, "name" | "length") => {
                return Ok(Lookup::Unknown(self.unknown("a function's `{}` may change in a build", key, site)));
            }
            Kind::Function(_) | Kind::Class { .. } => (
                self.standard_member(ModuleId::OBJECTS, "FunctionMethods", key)?,
                matches!(key, "arguments" | "caller"),
            ),
            Kind::Promise(..) => (promise::METHODS.contains(&key).then_some(Value::Native(key)), false),
            Kind::RegExp { .. } => (matches!(key, "test" | "exec").then_some(Value::Native(key)), true),
            _ if is_plain && key == "constructor" => (self.export(ModuleId::OBJECTS, "Object")?, false),
            _ => (None, false),
        };
        let found = match own {
            None if is_plain || key != "toString" => self.standard_member(ModuleId::OBJECTS, "ObjectMethods", key)?,
            own => own,
        };
        if let Some(value) = found {
            return Ok(Lookup::Found(Property::unlisted(value, site)));
        }
        if key.starts_with(HIDDEN) || !(is_unmodelled || is_universal(key) || standard.is_some()) {
            return Ok(Lookup::Missing);
        }
        self.may_extend_primitives |= key == "prototype";
        let reason = "the reader does not evaluate `{}`";
        if standard.is_some_and(|id| self.object(id).site.module == ModuleId::UMBRACO) {
            return Ok(Lookup::Unknown(self.umbracos_unknown(reason, key, site)));
        }
        let unknown = self.unknown(reason, key, site);
        Ok(Lookup::Unknown(self.reaching(unknown, &[Value::Object(start)])))
    }

    fn standard_member(&mut self, module: ModuleId, holder: &'static str, key: &str) -> Outcome<Option<Value<'a>>> {
        let holder = self.export(module, holder)?.and_then(Value::as_object);
        Ok(holder.and_then(|holder| self.object(holder).properties.get(key)).map(|method| method.value))
    }

    pub(super) fn property_value(&mut self, property: Property<'a>, this: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let has_getter = property.is_accessor && property.value != Value::Undefined;
        if has_getter { self.call(property.value, this, &[], site) } else { Ok(property.value) }
    }

    /// Where a property is written, if `value` has it.
    pub fn property_site(&self, value: Value<'a>, key: &str) -> Option<Site> {
        Some(self.object(value.as_object()?).properties.get(key)?.site)
    }

    /// `key in value`.
    pub(super) fn has(&mut self, value: Value<'a>, key: &'a str, site: Site) -> Outcome<bool> {
        let (Value::Object(id), None) = (value, self.own_property(value, key, site)?) else {
            return Ok(self.own_property(value, key, site)?.is_some());
        };
        match self.lookup(id, key, site)? {
            Lookup::Found(Property { may_be_absent: true, value: Value::Unknown(cause), .. })
            | Lookup::Unknown(cause) => Err(Stop::Unknown(cause)),
            found => Ok(matches!(found, Lookup::Found(_))),
        }
    }

    /// A value's own property, with an array's items and `length`. Stops if it is unknown whether there is one.
    pub(super) fn own_property(&mut self, value: Value<'a>, key: &'a str, site: Site) -> Outcome<Option<Property<'a>>> {
        let id = match value {
            Value::Object(id) => id,
            Value::Unknown(cause) => return Err(Stop::Unknown(cause)),
            Value::Namespace(module) if !self.is_opaque(module) => {
                return Ok(self.export(module, key)?.map(|value| Property::new(value, site)));
            }
            _ => return Err(Stop::Unknown(self.unknown("the reader does not list this value's members", "", site))),
        };
        let opacity = self.prepare_for(id, key, site)?;
        self.note_read(Slot::Members(id), self.object(id).born);
        let object = self.object(id);
        let doubt = match (object.properties.get(key), &object.kind) {
            _ if object.is_given_away => object.more,
            (Some(property), _) if property.is_shadowed => object.more,
            (Some(property), _) if property.may_be_absent => property.value.as_unknown(),
            (Some(property), _) => return Ok(Some(*property)),
            (_, Kind::Array(items)) if object.more.is_none() => match index(key).map(|index| items.get(index)) {
                Some(Some(Value::Undefined)) if object.has_holes => None,
                Some(item) => return Ok(item.map(|item| Property::new(*item, site))),
                None => {
                    return Ok((key == "length").then(|| Property::unlisted(Value::Number(items.len() as f64), site)));
                }
            },
            (_, Kind::Function(_) | Kind::Class { .. } | Kind::RegExp { .. }) => opacity,
            _ if object.more.is_some() || self.is_standard(id) => object.more,
            _ => return Ok(None),
        };
        Err(Stop::Unknown(doubt.unwrap_or_else(|| self.unknown("whether there is a `{}` is not known", key, site))))
    }

    /// `Object.keys(value)`, with gaps where there may be others.
    pub fn keys(&mut self, value: Value<'a>) -> Outcome<Vec<Value<'a>>> {
        let (names, more) = self.names(value, false)?;
        let key = |name: &'a str| {
            let object = value.as_object().map(|id| self.object(id));
            let property = object.and_then(|object| object.properties.get(name)).filter(|x| x.may_be_absent);
            property.and_then(|x| x.value.as_unknown()).map_or(Value::String(name), |x| Value::Gap(x.computed()))
        };
        Ok(names.into_iter().map(key).chain(more.map(|more| Value::Gap(more.computed()))).collect())
    }

    /// The names of the own members that a value may have, in JavaScript's order, and why there may be others.
    pub(super) fn names(&mut self, value: Value<'a>, with_unlisted: bool) -> Outcome<(Vec<&'a str>, Option<Unknown>)> {
        let site = self.frame.call_site;
        let (mut names, mut more, count) = match value {
            Value::Unknown(unknown) => return Ok((Vec::new(), Some(unknown))),
            Value::Namespace(module) => self.export_names(module).map(|(names, more)| (names, more, 0))?,
            Value::String(text) => (Vec::new(), None, text.encode_utf16().count()),
            Value::Object(id) => {
                self.prepare_for(id, "", site)?;
                self.note_read(Slot::Members(id), self.object(id).born);
                let object = self.object(id);
                let is_sparse = object.has_holes && self.items(value).is_some_and(|x| x.contains(&Value::Undefined));
                if object.is_given_away || is_sparse || self.is_standard(id) {
                    let cause = object
                        .more
                        .unwrap_or_else(|| self.unknown("the reader does not list this value's members", "", site));
                    return Ok((Vec::new(), Some(self.reaching(cause, &[value]))));
                }
                let own = object
                    .properties
                    .iter()
                    .filter(|(key, x)| (with_unlisted || x.is_enumerable) && !key.starts_with(HIDDEN));
                let known =
                    self.items(value).unwrap_or_default().iter().take_while(|item| !matches!(item, Value::Gap(_)));
                (own.map(|(key, _)| *key).collect(), object.more, known.count())
            }
            _ => (Vec::new(), None, 0),
        };
        if value == Value::Registry {
            more = self.registry_member("", site).as_unknown();
        }
        self.spend(names.len() + count)?;
        for index in 0..count {
            names.push(self.text_of(Value::Number(index as f64))?);
        }
        names.sort_by_key(|name| index(name).unwrap_or(usize::MAX));
        Ok((names, more))
    }

    /// The keys that `for…in` visits: the value's own, then those that it inherits.
    pub(super) fn all_keys(&mut self, value: Value<'a>, site: Site) -> Outcome<Vec<Value<'a>>> {
        let (mut keys, mut holder) = (self.keys(value)?, value);
        let mut hiding = self.names(value, true)?.0;
        while let Value::Object(id) = holder {
            holder = self.prototype_of(id, site)?;
            if holder.as_object().is_some_and(|id| self.is_standard(id)) {
                break;
            }
            self.spend(1 + hiding.len())?;
            keys.extend(
                self.keys(holder)?.into_iter().filter(|key| key.as_str().is_none_or(|key| !hiding.contains(&key))),
            );
            hiding.extend(self.names(holder, true)?.0);
        }
        Ok(keys)
    }
}
