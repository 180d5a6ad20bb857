//! Writing, defining and deleting the members of an object.

use super::member::{Key, Lookup, index};
use super::timing::Slot;
use super::value::Property;
use super::{Evaluator, Kind, ObjectId, Outcome, Site, Stop, Unknown, Value};

const READ_ONLY: &str = "`{}` cannot be changed, so this throws";

impl<'a> Evaluator<'a> {
    /// `target[key] = value`.
    pub(super) fn set(&mut self, target: Value<'a>, key: Key<'a>, value: Value<'a>, site: Site) -> Outcome<()> {
        let (id, key) = match (target, key) {
            (Value::Object(_), Ok("__proto__")) => {
                return self.give_up("`__proto__`", &[target, value], site).map(drop);
            }
            (Value::Object(id), Ok(key)) => (id, key),
            (Value::Object(id), Err(cause)) => return self.set_anywhere(id, cause, value, site),
            (Value::Unknown(unknown), _) => return self.set_through(unknown, key, value, site),
            (Value::Registry, _) => {
                return self.give_up("a change to the registry's members", &[target], site).map(drop);
            }
            _ => return self.type_error(READ_ONLY, key.unwrap_or_default(), site).map(drop),
        };
        if let Some(cause) = self.object(id).more.filter(|_| self.object(id).is_given_away) {
            self.may_throw(cause);
            return self.give_away(cause, &[value], site);
        }
        if self.items(target).is_some() && (key == "length" || index(key).is_some()) {
            return self.set_item(id, index(key), value, site);
        }
        let own = self.object(id).properties.get(key).copied();
        let found = match own {
            Some(own) => Some(own),
            None if let Lookup::Found(inherited) = self.lookup(id, key, site)? => Some(inherited),
            None => None,
        };
        match found {
            Some(Property { setter: Some(setter), .. }) => {
                self.call(Value::Object(setter), target, &[value], site).map(drop)
            }
            Some(x) if x.is_accessor || !x.is_writable => self.type_error(READ_ONLY, key, site).map(drop),
            _ if own.is_none() && !self.object(id).is_extensible => self.type_error(READ_ONLY, key, site).map(drop),
            _ => {
                let property = own.unwrap_or(Property::new(value, site));
                self.write_member(
                    id,
                    key,
                    Some(Property { value, site, is_shadowed: false, may_be_absent: false, ..property }),
                    site,
                )
            }
        }
    }

    /// Puts a data property in place, or takes one away, as far as that is sure to happen.
    fn write_member(&mut self, id: ObjectId, key: &'a str, new: Option<Property<'a>>, site: Site) -> Outcome<()> {
        let object = self.object(id);
        let (born, old) = (object.born, object.properties.get(key).copied());
        let [before, after] = [old, new].map(|property| property.map(|property| property.value));
        if before != after && before.is_none_or(|before| before.as_unknown().is_none()) {
            self.note_change(Slot::Member(id, key), site);
        }
        if old.is_none() != new.is_none() {
            self.note_change(Slot::Members(id), site);
        }
        self.note_shared(born, after.unwrap_or(Value::Undefined));
        self.note_modified(id, site);
        let lock = self.timing.unsettled.get(&Slot::Members(id)).copied();
        lock.into_iter().for_each(|cause| self.may_throw(cause));
        match (self.note_write(Slot::Member(id, key), born, before).or(lock), new, old.or(new)) {
            (Some(cause), _, Some(property)) => {
                let may_be_absent = new.is_none() || old.is_none_or(|old| old.may_be_absent);
                let [before, after] = [before, after].map(|value| value.unwrap_or(Value::Undefined));
                let value = match self.blurred(cause, born, before, after) {
                    Value::Undefined if may_be_absent => cause.derived(),
                    value => value,
                };
                self.define(id, key, Property { value, site, may_be_absent, ..property });
            }
            (_, Some(new), _) => self.define(id, key, new),
            _ => {
                self.spend(self.object(id).properties.len() / 8)?;
                self.object_mut(id).properties.shift_remove(key);
            }
        }
        Ok(())
    }

    pub(super) fn note_modified(&mut self, id: ObjectId, site: Site) {
        let object = self.object_mut(id);
        object.version = object.version.wrapping_add(1);
        if object.is_registered {
            self.live.note_change(id, site);
        }
    }

    /// Writes to a member whose name is unknown.
    fn set_anywhere(&mut self, id: ObjectId, cause: Unknown, value: Value<'a>, site: Site) -> Outcome<()> {
        self.may_throw(cause);
        let object = self.object(id);
        if object.is_given_away || object.properties.values().any(|property| property.setter.is_some()) {
            return self.give_away(cause, &[Value::Object(id), value], site);
        }
        self.note_modified(id, site);
        if self.items(Value::Object(id)).is_some() {
            return self.forget(id, cause, &[value]);
        }
        self.add_unknown_members(id, cause, value)
    }

    /// Notes that an object may have other members, which hold `value` or parts of it, in place of any so far.
    pub(super) fn add_unknown_members(&mut self, id: ObjectId, cause: Unknown, value: Value<'a>) -> Outcome<()> {
        let earlier = self.object(id).more;
        if earlier.is_none() {
            self.note_blur(self.object(id).born);
        }
        let more = self.reaching(cause, &[value, earlier.map_or(Value::Undefined, Value::Unknown)]);
        let object = self.object_mut(id);
        object.more = Some(more);
        object.properties.values_mut().for_each(|property| property.is_shadowed = true);
        self.spend(self.object(id).properties.len() / 8)
    }

    /// Writes to an unknown value, which may be one of the script's objects.
    fn set_through(&mut self, target: Unknown, key: Key<'a>, value: Value<'a>, site: Site) -> Outcome<()> {
        if !self.cause(target).is_umbracos {
            self.may_throw(target);
        }
        if !target.has_all_candidates {
            self.give_away(target, &[Value::Unknown(target)], site)?;
            return self.hand_over(target.computed(), &[value], site).map(drop);
        }
        for candidate in self.outcomes(Value::Unknown(target)) {
            self.maybe(target, |this| this.set(candidate, key, value, site).map(|()| value))?;
        }
        Ok(())
    }

    /// Makes an object's own members unknown for good, unless it is frozen.
    pub(super) fn mark_given_away(&mut self, id: ObjectId, cause: Unknown, site: Site) -> Outcome<()> {
        let object = self.object(id);
        let is_frozen =
            !object.is_extensible && object.properties.iter().all(|(key, x)| !x.is_writable && !key.starts_with('\0'));
        if object.is_given_away || is_frozen || matches!(object.kind, Kind::Promise(..)) {
            return Ok(());
        }
        let (born, keys): (_, Vec<_>) = (object.born, object.properties.keys().copied().collect());
        // Guarded code gives away far more than it can reach.
        if self.doubt().is_none() {
            keys.into_iter()
                .map(|key| Slot::Member(id, key))
                .chain([Slot::Members(id)])
                .for_each(|x| self.note_change(x, site));
        }
        self.note_blur(born);
        self.note_modified(id, site);
        if self.items(Value::Object(id)).is_some() {
            self.forget(id, cause, &[cause.derived()])?;
        }
        let object = self.object_mut(id);
        (object.is_given_away, object.more) = (true, Some(cause));
        Ok(())
    }

    pub(super) fn delete(&mut self, target: Value<'a>, key: Key<'a>, site: Site) -> Outcome<Value<'a>> {
        let (Value::Object(id), Ok(key)) = (target, key) else {
            return self.set(target, key, Value::Undefined, site).map(|()| self.unsupported("delete", site));
        };
        let object = self.object(id);
        match object.properties.get(key) {
            Some(property) if !property.is_configurable => return self.type_error(READ_ONLY, key, site),
            Some(property) if property.is_accessor && self.is_contested(id) => {
                return self.give_up("this `delete`", &[target], site);
            }
            Some(_) => self.write_member(id, key, None, site)?,
            None if key == "length" && self.items(target).is_some() => return self.type_error(READ_ONLY, key, site),
            None if self.items(target).zip(index(key)).is_some_and(|(x, at)| at < x.len() || object.more.is_some()) => {
                self.set(target, Ok(key), Value::Undefined, site)?;
                self.object_mut(id).has_holes = true;
            }
            None => {}
        }
        Ok(Value::Bool(true))
    }

    /// Whether a change to the object may not happen, or happens at a time that is not known.
    pub(super) fn is_contested(&self, id: ObjectId) -> bool {
        let object = self.object(id);
        object.is_given_away || self.write_doubt(object.born).is_some() || self.timing.is_older(object.born)
    }

    /// `Object.defineProperty`.
    pub(super) fn define_property(
        &mut self,
        [target, key, descriptor]: [Value<'a>; 3],
        site: Site,
    ) -> Outcome<Value<'a>> {
        match self.described(target, key, descriptor, site) {
            Ok(Some((id, key, property))) => self.write_member(id, key, Some(property), site).map(|()| target),
            Ok(None) | Err(Stop::Unknown(_)) => {
                self.give_up("this `Object.defineProperty`", &[target, descriptor], site).map(|_| target)
            }
            Err(stop) => Err(stop),
        }
    }

    /// The property that a descriptor gives, if it is sure to be accepted.
    fn described(
        &mut self,
        target: Value<'a>,
        key: Value<'a>,
        descriptor: Value<'a>,
        site: Site,
    ) -> Outcome<Option<(ObjectId, &'a str, Property<'a>)>> {
        let (Value::Object(id), Value::Object(_), None) = (target, descriptor, self.items(target)) else {
            return Ok(None);
        };
        let key = self.text_of(key)?;
        let mut field = |name| self.has(descriptor, name, site)?.then(|| self.get(descriptor, name, site)).transpose();
        let [value, get, set] = [field("value")?, field("get")?, field("set")?];
        let flags = [field("enumerable")?, field("writable")?, field("configurable")?];
        let [enumerable, writable, configurable] =
            flags.map(|x| x.map(Value::truth).transpose().map_err(Stop::Unknown));
        let (object, is_accessor) = (self.object(id), get.or(set).is_some());
        let old = object.properties.get(key).copied();
        let fresh = Property {
            is_writable: false,
            is_configurable: false,
            is_accessor,
            ..Property::unlisted(Value::Undefined, site)
        };
        let base = old.unwrap_or(fresh);
        let property = Property {
            value: get.or(value).unwrap_or(base.value),
            setter: set.map_or(base.setter, Value::as_object),
            is_enumerable: enumerable?.unwrap_or(base.is_enumerable),
            is_writable: writable?.unwrap_or(base.is_writable),
            is_configurable: configurable?.unwrap_or(base.is_configurable),
            site,
            ..base
        };
        let is_allowed = old.map_or(object.is_extensible, |old| old.is_configurable && old.is_accessor == is_accessor);
        let are_functions = get.into_iter().chain(set).all(|x| x == Value::Undefined || self.is_function(x));
        let is_valid = are_functions && !(is_accessor && value.or(flags[1]).is_some());
        let is_ordinary =
            !is_accessor && property.is_enumerable && property.is_writable && base.is_enumerable >= old.is_some();
        let is_sure = !object.is_given_away && (is_ordinary || !self.is_contested(id));
        Ok((is_allowed && is_valid && is_sure).then_some((id, key, property)))
    }

    /// `Object.preventExtensions`, and with `[fixed, read only]` also `seal` and `freeze`.
    pub(super) fn lock(&mut self, target: Value<'a>, [is_fixed, is_read_only]: [bool; 2], site: Site) {
        for id in self.candidates(&target).iter().filter_map(|x| x.as_object()).collect::<Vec<_>>() {
            let is_array = self.items(Value::Object(id)).is_some();
            if target != Value::Object(id) || self.is_contested(id) || (is_array && !is_read_only) {
                let cause = self.unknown("whether it can still be changed is not known", "", site);
                self.timing.unsettled.insert(Slot::Members(id), cause);
                continue;
            }
            self.budget.steps += self.object(id).properties.len() as u64 / 8;
            let object = self.object_mut(id);
            object.is_extensible = false;
            for (_, property) in object.properties.iter_mut().filter(|(key, _)| !key.starts_with('\0')) {
                property.is_configurable &= !is_fixed;
                property.is_writable &= !is_read_only;
            }
        }
    }

    /// Copies the members of `source` into an object that is still being made.
    pub(super) fn spread_into(&mut self, target: ObjectId, source: Value<'a>, site: Site) -> Outcome<()> {
        let (names, mut more) = self.names(source, false)?;
        // `...(flag ? { weight: 1 } : {})` leaves in doubt only the members that it is known to set sometimes.
        if let Value::Unknown(unknown) = source {
            more = more.filter(|_| !unknown.has_all_candidates);
            for candidate in self.candidates(&source).to_vec() {
                let (names, others) = self.names(candidate, false)?;
                more = more.or(others.map(|_| unknown));
                for name in names {
                    let value = self.maybe(unknown, |this| this.get(candidate, name, site))?;
                    self.define_sometimes(target, name, unknown, value, site);
                }
            }
        }
        if let Some(more) = more {
            self.add_unknown_members(target, more, Value::Unknown(more))?;
        }
        for name in names {
            match source.as_object().and_then(|id| self.object(id).properties.get(name)).copied() {
                Some(Property { may_be_absent: true, value: value @ Value::Unknown(cause), site, .. }) => {
                    self.define_sometimes(target, name, cause, value, site);
                }
                Some(Property { is_shadowed: true, is_accessor: false, value, site, .. }) => {
                    self.define(target, name, Property { is_shadowed: true, ..Property::new(value, site) });
                }
                own => {
                    let value = self.get(source, name, site)?;
                    self.define(target, name, Property::new(value, own.map_or(site, |own| own.site)));
                }
            }
        }
        Ok(())
    }

    fn define_sometimes(&mut self, id: ObjectId, key: &'a str, cause: Unknown, value: Value<'a>, site: Site) {
        let old = self.object(id).properties.get(key).copied();
        let before = old.filter(|old| !old.is_accessor && !old.is_shadowed).map_or(cause.derived(), |old| old.value);
        let may_be_absent = old.is_none_or(|old| old.may_be_absent);
        let value = Value::Unknown(self.unknown_among(cause, &[before, value]));
        self.define(id, key, Property { may_be_absent, ..Property::new(value, site) });
    }
}
