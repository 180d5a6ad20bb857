//! The few operations that the built-in scripts cannot do themselves. `scripts/native.d.ts` describes them.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::promise::Settled;
use super::value::first_gap;
use super::{Evaluator, Kind, Outcome, Shape, Site, Stop, Value};

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');

impl<'a> Evaluator<'a> {
    pub(super) fn call_native(
        &mut self,
        name: &'a str,
        this: Value<'a>,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<Value<'a>> {
        let [first, second] = leading(arguments);
        match (this, self.kind(this)) {
            (Value::Native(""), _) => self.call_helper(name, leading(arguments), site),
            (Value::Registry, _) => self.call_registry(name, [first, second], site),
            (Value::String(text), _) => self.call_string(name, text, arguments, site),
            (_, Some(Kind::RegExp { .. })) if matches!(name, "test" | "exec") => {
                self.call_pattern(name, this, first, site)
            }
            (Value::Number(_) | Value::Bool(_), _) if name == "valueOf" => Ok(this),
            (Value::Number(_) | Value::Bool(_), _) if name == "toString" && first == Value::Undefined => {
                self.text_of(this).map(Value::String)
            }
            (Value::Undefined | Value::Null, _) => {
                self.raise("`{}` is called without its object, which throws", name, site)
            }
            (Value::Unknown(_), _) => self.give_up("this call of a method", &[&[this], arguments].concat(), site),
            _ => Ok(self.unsupported(name, site)),
        }
    }

    fn call_helper(&mut self, name: &'a str, arguments: [Value<'a>; 4], site: Site) -> Outcome<Value<'a>> {
        let [first, second, third, fourth] = arguments;
        let array = first.as_object().filter(|_| self.items(first).is_some());
        Ok(match (name, array) {
            ("apply", _) => {
                let arguments = self.iterate_all(third, site)?;
                self.call(first, second, &arguments, site)?
            }
            ("later", _) => {
                let arguments = self.iterate_all(second, site)?;
                self.call_later(first, &arguments, site).map(|()| Value::Undefined)?
            }
            ("list", _) => self.iterate_all(first, site).map(|items| self.new_array(items, site))?,
            ("push", Some(array)) => self.iterate_all(second, site).and_then(|items| self.push(array, items, site))?,
            ("flatten", Some(array)) => self.flatten(array, second, site)?,
            ("splice", Some(array)) => {
                let items = self.iterate_all(fourth, site)?;
                self.splice(array, [second, third], items, site)?
            }
            ("push" | "flatten" | "splice", None) => {
                self.give_up("an array's method on this value", &arguments, site)?
            }
            ("join", _) => self.join(first, second, site)?,
            ("sorted", _) => self.sorted(first, second, site)?,
            ("keys", _) => self.keys(first).map(|keys| self.new_array(keys, site))?,
            ("define", _) => self.define_property([first, second, third], site)?,
            ("describe", _) => self.descriptor(first, second, site)?,
            ("lock", _) => {
                self.lock(first, [second, third].map(|flag| flag == Value::Bool(true)), site);
                first
            }
            ("create", _) => {
                let id = self.allocate(Kind::Plain, site);
                self.set_prototype(id, first, site).map(|()| Value::Object(id))?
            }
            ("dropPrototype", _) => self.drop_prototype(first, site)?,
            ("prototypeOf", _) => self.visible_prototype(first, site)?,
            ("tag", _) => self.tag(first, site)?,
            ("address", _) => self.resolve_address(first, second, site)?,
            ("glob", _) => self.glob(first, second, site)?,
            ("load", _) => self.import_dynamically(first, site)?,
            ("kindNamed", _) => self.kind_named(first, site)?,
            ("unknown", _) => self.give_up(first.as_str().unwrap_or_default(), &[second], site)?,
            ("handle", _) => {
                let number = self.unknown("a timer's number is known only at run time", "", site);
                Value::Unknown(self.unknown_among(number, &[first, Value::Number(1.0)]))
            }
            ("fail", _) => self.raise("{}, which throws", first.as_str().unwrap_or_default(), site)?,
            _ => return self.answer(name, [first, second, third], site),
        })
    }

    /// The helpers that only look at their arguments.
    fn answer(&mut self, name: &'a str, [first, second, third]: [Value<'a>; 3], site: Site) -> Outcome<Value<'a>> {
        Ok(match (name, first) {
            ("isKnown", _) => Value::Bool(!matches!(first, Value::Unknown(x) if x.shape == Shape::Any)),
            ("isKnownArray", _) => Value::Bool(self.items(first).is_some()),
            ("isPlain", _) => Value::Bool(matches!(self.kind(first), Some(Kind::Plain))),
            ("isPrimitive", _) => Value::Bool(first.is_primitive()),
            ("isNothing", _) => Value::Bool(first.is_nullish()),
            ("isUncallable", _) => Value::Bool(!self.is_callable(first) && first.as_unknown().is_none()),
            ("isRejected", _) => Value::Bool(matches!(self.kind(first), Some(Kind::Promise(_, Settled::Rejected(_))))),
            ("nestsPathPatterns", _) => Value::Bool(self.core.nests_path_patterns()),
            (_, Value::Unknown(unknown)) => return Err(Stop::Unknown(unknown)),
            ("isArray", _) => Value::Bool(self.items(first).is_some()),
            ("names", _) => {
                let (names, more) = self.names(first, true)?;
                let is_open = !matches!(self.kind(first), Some(Kind::Plain | Kind::Instance { .. }))
                    && !matches!(first, Value::Namespace(_));
                if more.is_some() || is_open || first_gap(&self.keys(first)?).is_some() {
                    return Ok(self.unsupported("Object.getOwnPropertyNames", site));
                }
                self.new_array(names.into_iter().map(Value::String).collect(), site)
            }
            ("hasOwn", _) => {
                let (key, must_be_listed) = (self.text_of(second)?, third == Value::Bool(true));
                Value::Bool(self.own_property(first, key, site)?.is_some_and(|x| x.is_enumerable || !must_be_listed))
            }
            ("identity", Value::Number(0.0)) => Value::String("zero"),
            ("identity", _) => Value::String(self.new_text(&format!("{first:?}"))?),
            ("stringify", _) => self.stringify(first, second, site)?,
            ("parse", _) => self.text_of(first).and_then(|text| self.parse_text(text, site))?,
            ("regExp", _) => self.new_pattern(first, second, site)?,
            ("encodeComponent", _) => {
                let text = self.text_of(first)?;
                self.afford(3 * text.len())?;
                Value::String(self.new_text(&utf8_percent_encode(text, ENCODED).to_string())?)
            }
            ("truncate", _) => Value::Number(self.number_of(first)?.trunc()),
            ("floor", _) => Value::Number(self.number_of(first)?.floor()),
            _ => self.unsupported(name, site),
        })
    }
}

/// The first arguments of a call, with `undefined` for those that are missing. From a gap on, none is known.
pub fn leading<'a, const N: usize>(arguments: &[Value<'a>]) -> [Value<'a>; N] {
    std::array::from_fn(|index| match first_gap(&arguments[..arguments.len().min(index + 1)]) {
        Some(gap) => gap.derived(),
        None => arguments.get(index).copied().unwrap_or(Value::Undefined),
    })
}
