//! The few operations that the built-in scripts cannot do themselves. `scripts/native.d.ts` describes them.

use std::fmt::Write;

use super::value::{Property, cost, first_gap};
use super::{Evaluator, Kind, ObjectId, Outcome, Shape, Site, Stop, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn call_native(
        &mut self,
        name: &'a str,
        this: Value<'a>,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<Value<'a>> {
        let [first, second, third, fourth, fifth] = leading(arguments);
        match (this, self.kind(this)) {
            (Value::Registry, _) => return self.call_registry(name, [first, second], site),
            (Value::String(text), _) => return self.call_string(name, text, arguments, site),
            (_, Some(Kind::RegExp { .. })) if name == "test" => return self.test(this, first, site),
            (Value::Number(_) | Value::Bool(_), _) if name == "toString" && arguments.is_empty() => {
                return self.text_of(this).map(Value::String);
            }
            (Value::Native(""), _) => {}
            _ => return Ok(self.unsupported(name, site)),
        }
        Ok(match (name, first) {
            ("apply", _) => {
                let arguments = self.iterate(third, site)?;
                self.call(first, second, &arguments, site)?
            }
            ("push", Value::Object(array)) => {
                let items = self.iterate(second, site)?;
                self.push(array, items)?;
                self.get(first, "length", site)?
            }
            ("flatten", Value::Object(array)) => {
                let is_spread =
                    self.items(second).is_some() || matches!(second, Value::Unknown(x) if x.shape == Shape::Any);
                let mut items = if is_spread { self.iterate(second, site)? } else { vec![second] };
                // An unknown that is sometimes one object still names it.
                if let (Value::Unknown(unknown), [gap @ Value::Gap(_)]) = (second, items.as_mut_slice())
                    && self.candidates(gap).is_empty()
                {
                    *gap = Value::Gap(unknown);
                }
                self.push(array, items).map(|()| Value::Undefined)?
            }
            ("splice", Value::Object(array)) => self.splice(array, [second, third], fourth, site)?,
            ("join", _) => self.join(first, second, site)?,
            ("keys", _) => {
                let keys = self.keys(first)?;
                self.new_array(keys, site)
            }
            ("define", Value::Object(id)) => {
                let key = self.key_of(second)?;
                self.set(first, key, third, site)?;
                if let Some(property) = key.ok().and_then(|key| self.object_mut(id).properties.get_mut(key)) {
                    let (is_getter, is_enumerable) = (fourth.truth() == Ok(true), fifth.truth() != Ok(false));
                    *property = Property { is_getter, is_enumerable, ..*property };
                }
                Value::Undefined
            }
            ("later", _) if let Value::Unknown(cause) = second => {
                self.under_guard(cause, true, |this| this.call(first, Value::Undefined, &[second], site))?
            }
            ("isKnown", _) => Value::Bool(!matches!(first, Value::Unknown(x) if x.shape == Shape::Any)),
            ("isKnownArray", _) => Value::Bool(self.items(first).is_some()),
            ("isPlain", _) => Value::Bool(matches!(self.kind(first), Some(Kind::Plain))),
            ("nestsPathPatterns", _) => Value::Bool(self.core.nests_path_patterns()),
            (_, Value::Unknown(unknown)) => unknown.derived(),
            ("unknown", Value::String(what)) => {
                Value::Unknown(self.unknown("{} has no result until run time", what, site))
            }
            ("isArray", _) => Value::Bool(self.items(first).is_some()),
            ("hasOwn", _) => {
                let key = self.text_of(second)?;
                let is_closed = first.as_object().is_some_and(|id| self.object(id).more.is_none());
                let is_plain = is_closed && matches!(self.kind(first), Some(Kind::Plain));
                Value::Bool(self.property_site(first, key).is_some() || (!is_plain && self.has(first, key, site)?))
            }
            ("identity", _) => Value::String(self.new_text(&format!("{first:?}"))?),
            ("stringify", _) => {
                let json = self.exact_json(first)?;
                Value::String(self.new_text(&json.to_string())?)
            }
            ("parse", Value::String(text))
                if let Ok(json) = self.afford(text.len() * 64).map(|()| serde_json::from_str(text))? =>
            {
                self.value_of(&json, site)?
            }
            ("regExp", Value::String(source)) => {
                let flags = self.text_of(second)?;
                Value::Object(self.allocate(Kind::RegExp { source, flags }, site))
            }
            ("encodeComponent", _) => {
                let text = self.text_of(first)?;
                Value::String(self.new_text(&encode_component(text))?)
            }
            _ => self.unsupported(name, site),
        })
    }

    fn push(&mut self, array: ObjectId, mut items: Vec<Value<'a>>) -> Outcome<()> {
        if let Some(cause) = self.write_doubt(self.object(array).born) {
            items = vec![Value::Gap(self.with_candidates(cause.shaped(Shape::Any), &items))];
        }
        self.spend_bytes(items.len() * cost::<Value<'_>>())?;
        let object = self.object_mut(array);
        object.more = object.more.or(first_gap(&items));
        if let Kind::Array(old) = &mut object.kind {
            old.extend(items);
        }
        Ok(())
    }

    fn splice(&mut self, array: ObjectId, range: [Value<'a>; 2], items: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let mut items = self.iterate(items, site)?;
        let (length, object) = (self.items(Value::Object(array)).map_or(0, <[_]>::len), self.object(array));
        let (guard, gap) = (self.write_doubt(object.born), object.more);
        let (start, count) = match (range.map(|bound| self.number_of(bound)), guard, gap) {
            ([Err(Stop::Unknown(cause)), _] | [_, Err(Stop::Unknown(cause))], ..) => {
                return self.scramble(array, items, cause);
            }
            ([Ok(0.0), Ok(0.0)], Some(cause), _) => {
                items = vec![Value::Gap(self.with_candidates(cause.shaped(Shape::Any), &items))];
                (0, 0)
            }
            // The start of an array, and the whole of it, are known even if it has gaps.
            ([Ok(0.0), Ok(count @ (0.0 | f64::INFINITY))], None, _) => (0, count as usize),
            (_, Some(cause), _) | (_, _, Some(cause)) => return self.scramble(array, items, cause),
            ([start, count], ..) => ((start? as usize).min(length), count? as usize),
        };
        self.spend((length - start) / 32)?;
        self.spend_bytes(items.len() * cost::<Value<'_>>())?;
        let object = self.object_mut(array);
        object.more = first_gap(&items).or(gap.filter(|_| count == 0));
        let Kind::Array(old) = &mut object.kind else { return Ok(Value::Undefined) };
        let removed = old.splice(start..start.saturating_add(count).min(length), items).collect();
        Ok(self.new_array(removed, site))
    }

    fn scramble(&mut self, array: ObjectId, items: Vec<Value<'a>>, cause: super::Unknown) -> Outcome<Value<'a>> {
        self.push(array, items)?;
        self.forget(array, cause).map(|()| cause.derived())
    }

    fn join(&mut self, array: Value<'a>, separator: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let separator = self.text_of(separator)?;
        let mut parts = Vec::new();
        for item in self.iterate(array, site)? {
            parts.extend([separator, if item.is_nullish() { "" } else { self.text_of(item)? }]);
        }
        self.concatenate(parts.get(1..).unwrap_or_default())
    }
}

/// The first arguments of a call, with `undefined` for those that are missing.
pub fn leading<'a, const N: usize>(arguments: &[Value<'a>]) -> [Value<'a>; N] {
    let gap = first_gap(&arguments[..arguments.len().min(N)]);
    std::array::from_fn(|index| match (arguments.get(index), gap) {
        (Some(Value::Gap(gap)), _) => gap.derived(),
        (None, Some(gap)) => gap.derived(),
        (argument, _) => argument.copied().unwrap_or(Value::Undefined),
    })
}

fn encode_component(text: &str) -> String {
    let mut encoded = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b"-_.!~*'()".contains(&byte) {
            encoded.push(byte.into());
        } else {
            _ = write!(encoded, "%{byte:02X}");
        }
    }
    encoded
}
