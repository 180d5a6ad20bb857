//! JavaScript's conversions to text and numbers. Each stops with the unknown that it meets.

use oxc_syntax::number::ToJsString;

use super::member::Lookup;
use super::strings::is_space;
use super::value::HIDDEN;
use super::{Evaluator, Outcome, Stop, Value};

impl<'a> Evaluator<'a> {
    /// Asks an object for its text or its value, the preferred one first.
    pub(super) fn primitive_of(&mut self, value: Value<'a>, prefers_text: bool) -> Outcome<Value<'a>> {
        let site = self.frame.call_site;
        let id = match value {
            _ if value.is_primitive() => return Ok(value),
            Value::Unknown(unknown) | Value::Gap(unknown) => return Err(Stop::Unknown(unknown)),
            Value::Object(id) if !self.is_callable(value) => id,
            _ => return Err(Stop::Unknown(self.unknown("the text of code is known only at run time", "", site))),
        };
        // A member with an unknown name may be `Symbol.toPrimitive`.
        if let Lookup::Unknown(unknown) = self.lookup(id, HIDDEN, site)? {
            return Err(Stop::Unknown(unknown));
        }
        for name in if prefers_text { ["toString", "valueOf"] } else { ["valueOf", "toString"] } {
            let method = self.get(value, name, site)?;
            let result = if method.is_primitive() { value } else { self.call(method, value, &[], site)? };
            if result.is_primitive() || result.as_unknown().is_some() {
                return self.primitive_of(result, prefers_text);
            }
        }
        Err(Stop::Unknown(self.unknown("this object has no text", "", self.object(id).site)))
    }

    pub(super) fn text_of(&mut self, value: Value<'a>) -> Outcome<&'a str> {
        match self.primitive_of(value, true)? {
            Value::String(text) => self.spend(text.len() / 256).map(|()| text),
            Value::Null => Ok("null"),
            Value::Bool(flag) => Ok(if flag { "true" } else { "false" }),
            Value::Number(number) => self.new_text(&number.to_js_string()),
            _ => Ok("undefined"),
        }
    }

    pub(super) fn number_of(&mut self, value: Value<'a>) -> Outcome<f64> {
        Ok(match self.primitive_of(value, false)? {
            Value::Number(number) => number,
            Value::Null => 0.0,
            Value::Bool(flag) => f64::from(u8::from(flag)),
            Value::String(text) => {
                self.spend(text.len() / 64)?;
                let too_long = |this: &mut Self| this.unknown("`{}` has too many digits", text, this.frame.call_site);
                parse_number(text.trim_matches(is_space)).ok_or_else(|| Stop::Unknown(too_long(self)))?
            }
            _ => f64::NAN,
        })
    }

    /// A position or a count: a whole number, or `default` if it is not given.
    pub(super) fn integer_or(&mut self, value: Value<'a>, default: f64) -> Outcome<f64> {
        let number = if value == Value::Undefined { default } else { self.number_of(value)? };
        Ok(if number.is_nan() { 0.0 } else { number.trunc() })
    }

    pub(super) fn concatenate(&mut self, parts: &[&'a str]) -> Outcome<Value<'a>> {
        if let [only] = parts {
            return Ok(Value::String(only));
        }
        self.afford(parts.iter().fold(0, |length: usize, part| length.saturating_add(part.len())))?;
        self.new_text(&parts.concat()).map(Value::String)
    }
}

fn parse_number(text: &str) -> Option<f64> {
    let radix = match text.get(..2) {
        Some("0x" | "0X") => 16,
        Some("0o" | "0O") => 8,
        Some("0b" | "0B") => 2,
        _ if text.is_empty() => return Some(0.0),
        _ if text.ends_with("Infinity") || text.ends_with(|c: char| c.is_ascii_digit() || c == '.') => {
            return Some(text.parse().unwrap_or(f64::NAN));
        }
        _ => return Some(f64::NAN),
    };
    let digits = &text[2..];
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Some(f64::NAN);
    }
    u128::from_str_radix(digits, radix).ok().map(|number| number as f64)
}
