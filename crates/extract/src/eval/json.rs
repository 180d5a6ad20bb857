//! Values to and from JSON, in which code is [`CODE`].

use registry::CODE;
use serde_json::{Map, Value as Json};

use super::unknown::OPAQUE;
use super::value::{HIDDEN, Property};
use super::{Evaluator, Kind, ObjectId, Outcome, Shape, Site, Unknown, Value};
use crate::limits;

/// What one JSON value costs, with its share of the map or array that holds it.
const NODE_BYTES: usize = 2 * size_of::<(String, Json, u64)>();

/// A part that is left out of the JSON.
pub struct Hole {
    /// A JSON pointer to the part, or to the array or object that may have more members.
    pub pointer: String,
    pub is_partial: bool,
    pub cause: Unknown,
}

#[derive(Default)]
struct Walk {
    pointer: String,
    ancestors: Vec<ObjectId>,
    holes: Vec<Hole>,
    parts: Vec<ObjectId>,
    has_getter: bool,
    is_manifest: bool,
}

/// A manifest or a condition, as it is now.
pub struct Snapshot {
    pub json: Json,
    pub holes: Vec<Hole>,
    /// The objects and arrays that it is made of.
    pub parts: Vec<ObjectId>,
    /// Whether it can change without a write to those.
    pub has_getter: bool,
}

/// The fields that name a manifest's code.
const CODE_FIELDS: [&str; 3] = ["js", "api", "element"];

impl Walk {
    fn leave_out(&mut self, cause: Unknown, is_partial: bool) {
        self.holes.push(Hole { pointer: self.pointer.clone(), is_partial, cause });
    }
}

impl<'a> Evaluator<'a> {
    pub fn is_code(&self, value: Value<'a>) -> bool {
        match value {
            Value::Object(id) => {
                !matches!(self.object(id).kind, Kind::Plain | Kind::Array(_) | Kind::Instance { is_data: true, .. })
            }
            Value::Unknown(unknown) => unknown.shape == Shape::Code,
            _ => matches!(value, Value::Namespace(_) | Value::Native(_) | Value::Registry),
        }
    }

    /// What `JSON.stringify` would keep of `value`, and what could not be read.
    pub fn json(&mut self, value: Value<'a>) -> Outcome<(Json, Vec<Hole>)> {
        let mut walk = Walk::default();
        Ok((self.walk(value, &mut walk)?.unwrap_or_default(), walk.holes))
    }

    /// Reads a value as Umbraco does: through its members, whatever class it has.
    pub(super) fn snapshot(&mut self, value: Value<'a>) -> Outcome<Snapshot> {
        let mut walk = Walk { is_manifest: true, ..Walk::default() };
        let json = match (value, self.kind(value)) {
            (Value::Object(id), Some(Kind::Plain | Kind::Instance { .. })) => self.walk_members(id, &mut walk)?,
            _ => self.walk(value, &mut walk)?.unwrap_or_default(),
        };
        Ok(Snapshot { json, holes: walk.holes, parts: walk.parts, has_getter: walk.has_getter })
    }

    fn walk(&mut self, value: Value<'a>, walk: &mut Walk) -> Outcome<Option<Json>> {
        self.spend_bytes(NODE_BYTES + value.as_str().map_or(0, str::len))?;
        let cause = match value {
            _ if self.is_code(value) => return Ok(Some(CODE.into())),
            Value::Null => return Ok(Some(Json::Null)),
            Value::Bool(flag) => return Ok(Some(flag.into())),
            Value::Number(x) if x.fract() == 0.0 && x.abs() < 2e18 => return Ok(Some((x as i64).into())),
            Value::Number(number) => return Ok(Some(number.into())),
            Value::String(text) => return Ok(Some(text.into())),
            Value::Unknown(cause) | Value::Gap(cause) => cause,
            Value::Object(id) if walk.ancestors.contains(&id) => {
                self.unknown("it contains itself", "", self.object(id).site)
            }
            Value::Object(id) if walk.ancestors.len() >= limits::MANIFEST_DEPTH => {
                self.unknown("it passes the limit of 64 levels within a manifest", "", self.object(id).site)
            }
            Value::Object(id) if let Some(cause) = self.object(id).more.filter(|_| self.object(id).is_given_away) => {
                cause
            }
            Value::Object(id) => return self.walk_members(id, walk).map(Some),
            _ => return Ok(None),
        };
        self.spend_bytes(walk.pointer.len())?;
        walk.leave_out(cause, false);
        Ok(None)
    }

    fn walk_members(&mut self, id: ObjectId, walk: &mut Walk) -> Outcome<Json> {
        walk.ancestors.push(id);
        walk.parts.push(id);
        let is_array = self.items(Value::Object(id)).is_some();
        let json = self.nested(|this| if is_array { this.walk_array(id, walk) } else { this.walk_object(id, walk) })?;
        walk.ancestors.pop();
        Ok(json)
    }

    fn walk_array(&mut self, id: ObjectId, walk: &mut Walk) -> Outcome<Json> {
        let (mut items, length) = (Vec::new(), walk.pointer.len());
        for item in self.iterate_all(Value::Object(id), self.object(id).site)? {
            walk.pointer += &format!("/{}", items.len());
            let json = self.walk(item, walk)?;
            walk.pointer.truncate(length);
            match (json, walk.holes.last_mut()) {
                (None, Some(hole)) if item != Value::Undefined => {
                    hole.pointer.truncate(length);
                    hole.is_partial = true;
                }
                (json, _) => items.push(json.unwrap_or_default()),
            }
        }
        Ok(Json::Array(items))
    }

    fn walk_object(&mut self, id: ObjectId, walk: &mut Walk) -> Outcome<Json> {
        let (object, site, length) = (Value::Object(id), self.object(id).site, walk.pointer.len());
        let is_top = walk.is_manifest && length == 0;
        let (mut keys, mut more) = self.names(object, false)?;
        let inherited = self.inherited_names(id, walk)?;
        // Umbraco sees a manifest's inherited fields, until it copies the manifest to merge it with a kind.
        if is_top && self.object(id).is_given_away {
            keys = vec!["type", "alias"];
        } else if !inherited.is_empty() {
            if !is_top || keys.iter().chain(&inherited).any(|key| *key == "kind") {
                more = more.or_else(|| Some(self.unknown("what it inherits is lost if Umbraco copies it", "", site)));
            }
            keys.extend(inherited.into_iter().filter(|_| is_top));
        }
        let mut fields = Map::with_capacity(keys.len());
        for key in keys {
            self.spend_bytes(key.len())?;
            // What may have been replaced is kept, beside the hole for what may have replaced it.
            let own = self.object(id).properties.get(key).copied();
            walk.has_getter |= own.is_none_or(|own| own.is_accessor);
            let member = match own.filter(|own| !own.is_accessor && more.is_some()) {
                Some(own) => own.value,
                None => self.get(object, key, site)?,
            };
            // A manifest's `js` may be a module that is written as an object.
            let is_module = member.as_object().is_some()
                && (key == "js" || matches!(self.kind(member), Some(Kind::Instance { .. })));
            if is_top && CODE_FIELDS.contains(&key) && (is_module || self.file_at(member).is_some()) {
                fields.insert(key.to_owned(), CODE.into());
                continue;
            }
            walk.pointer.push('/');
            walk.pointer += &if key.contains(['~', '/']) {
                key.replace('~', "~0").replace('/', "~1").into()
            } else {
                std::borrow::Cow::from(key)
            };
            fields.extend(self.walk(member, walk)?.map(|json| (key.to_owned(), json)));
            walk.pointer.truncate(length);
        }
        if let Some(more) = more {
            self.spend_bytes(length)?;
            walk.leave_out(more, true);
        }
        Ok(Json::Object(fields))
    }

    /// The names of the data and the getters that an object has only through its prototypes.
    fn inherited_names(&mut self, id: ObjectId, walk: &mut Walk) -> Outcome<Vec<&'a str>> {
        let (mut names, mut holder, site) = (Vec::new(), id, self.object(id).site);
        while let Some(prototype) = self.prototype_of(holder, site)?.as_object().filter(|id| !self.is_standard(*id)) {
            self.spend(1 + self.object(prototype).properties.len())?;
            for (name, property) in &self.object(prototype).properties {
                let is_data = property.is_accessor || (property.is_enumerable && !self.is_callable(property.value));
                if is_data
                    && !name.starts_with(HIDDEN)
                    && !self.object(id).properties.contains_key(name)
                    && !names.contains(name)
                {
                    names.push(*name);
                }
            }
            walk.parts.push(prototype);
            holder = prototype;
        }
        Ok(names)
    }

    pub(super) fn value_of(&mut self, json: &Json, site: Site) -> Outcome<Value<'a>> {
        self.nested(|this| {
            Ok(match json {
                Json::Null => Value::Null,
                Json::Bool(flag) => Value::Bool(*flag),
                Json::Number(number) => Value::Number(number.as_f64().unwrap_or(f64::NAN)),
                Json::String(text) if text == CODE => this.opaque_code("this code", site),
                Json::String(text) => Value::String(this.new_text(text)?),
                Json::Array(items) => {
                    let items: Outcome<_> = items.iter().map(|item| this.value_of(item, site)).collect();
                    this.new_array(items?, site)
                }
                Json::Object(fields) => {
                    let id = this.allocate(Kind::Plain, site);
                    for (key, field) in fields {
                        let (key, value) = (this.new_text(key)?, this.value_of(field, site)?);
                        this.define(id, key, Property::new(value, site));
                    }
                    Value::Object(id)
                }
            })
        })
    }

    pub(super) fn opaque_code(&mut self, name: &'a str, site: Site) -> Value<'a> {
        Value::Unknown(self.umbracos_unknown(OPAQUE, name, site).shaped(Shape::Code))
    }
}
