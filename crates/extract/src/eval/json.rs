//! Values to and from JSON, in which code is [`CODE`].

use registry::CODE;
use serde_json::{Map, Value as Json};

use super::value::{OPAQUE, Property};
use super::{Evaluator, Kind, ObjectId, Outcome, Shape, Site, Stop, Unknown, Value};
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
}

impl Walk {
    fn leave_out(&mut self, cause: Unknown, is_partial: bool) {
        self.holes.push(Hole { pointer: self.pointer.clone(), is_partial, cause });
    }
}

impl<'a> Evaluator<'a> {
    pub fn is_code(&self, value: Value<'a>) -> bool {
        match value {
            Value::Object(id) => !matches!(self.object(id).kind, Kind::Plain | Kind::Array(_)),
            Value::Unknown(unknown) => unknown.shape == Shape::Code,
            _ => matches!(value, Value::Namespace(_) | Value::Native(_) | Value::Registry),
        }
    }

    /// What `JSON.stringify` would keep of `value`, and what could not be read.
    pub fn json(&mut self, value: Value<'a>) -> Outcome<(Json, Vec<Hole>)> {
        let mut walk = Walk::default();
        Ok((self.walk(value, &mut walk)?.unwrap_or_default(), walk.holes))
    }

    /// The JSON of a value that is known throughout and holds no code.
    pub(super) fn exact_json(&mut self, value: Value<'a>) -> Outcome<Json> {
        let (json, holes) = self.json(value)?;
        let has_code = || json.to_string().contains(CODE);
        match holes.first() {
            Some(hole) => Err(Stop::Unknown(hole.cause)),
            None if has_code() => Err(Stop::Unknown(self.unknown("code cannot be copied", "", self.frame.call_site))),
            None => Ok(json),
        }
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
            Value::Object(id) => {
                walk.ancestors.push(id);
                let json = self.nested(|this| {
                    if this.items(value).is_some() { this.walk_array(id, walk) } else { this.walk_object(id, walk) }
                })?;
                walk.ancestors.pop();
                return Ok(Some(json));
            }
            _ => return Ok(None),
        };
        self.spend_bytes(walk.pointer.len())?;
        walk.leave_out(cause, false);
        Ok(None)
    }

    fn walk_array(&mut self, id: ObjectId, walk: &mut Walk) -> Outcome<Json> {
        let (mut items, length) = (Vec::new(), walk.pointer.len());
        for item in self.iterate(Value::Object(id), self.object(id).site)? {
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
        let keys = self.keys(object)?;
        let mut fields = Map::with_capacity(keys.len());
        for key in keys {
            if let Value::Gap(more) = key {
                self.spend_bytes(length)?;
                walk.leave_out(more, true);
            }
            let Value::String(key) = key else { continue };
            self.spend_bytes(key.len())?;
            let member = self.get(object, key, site)?;
            // A manifest's `js` may be a module that is written as an object.
            if key == "js" && length == 0 && member.as_object().is_some() {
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
        Ok(Json::Object(fields))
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
        Value::Unknown(self.unknown(OPAQUE, name, site).shaped(Shape::Code))
    }
}
