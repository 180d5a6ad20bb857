//! JavaScript's conversions to text and numbers. Each stops with the unknown that it meets.

use oxc_syntax::number::ToJsString;

use super::{Evaluator, Kind, Outcome, Stop, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn text_of(&mut self, value: Value<'a>) -> Outcome<&'a str> {
        let site = self.frame.call_site;
        match value {
            Value::String(text) => self.spend(text.len() / 256).map(|()| text),
            Value::Undefined => Ok("undefined"),
            Value::Null => Ok("null"),
            Value::Bool(flag) => Ok(if flag { "true" } else { "false" }),
            Value::Number(number) => self.new_text(&number.to_js_string()),
            Value::Unknown(unknown) | Value::Gap(unknown) => Err(Stop::Unknown(unknown)),
            Value::Object(id) if !matches!(self.object(id).kind, Kind::Function(_) | Kind::Class { .. }) => {
                let text = self.call_method(value, "toString", &[], site)?;
                self.nested(|this| this.text_of(text))
            }
            _ => Err(Stop::Unknown(self.unknown("the text of a function is known only at run time", "", site))),
        }
    }

    pub(super) fn number_of(&mut self, value: Value<'a>) -> Outcome<f64> {
        Ok(match value {
            Value::Number(number) => number,
            Value::Undefined => f64::NAN,
            Value::Null => 0.0,
            Value::Bool(flag) => f64::from(u8::from(flag)),
            _ => parse_number(self.text_of(value)?.trim()),
        })
    }

    pub(super) fn concatenate(&mut self, parts: &[&'a str]) -> Outcome<Value<'a>> {
        if let [only] = parts {
            return Ok(Value::String(only));
        }
        self.afford(parts.iter().fold(0, |length: usize, part| length.saturating_add(part.len())))?;
        self.new_text(&parts.concat()).map(Value::String)
    }
}

fn parse_number(text: &str) -> f64 {
    match (text, text.strip_prefix("0x")) {
        ("", _) => 0.0,
        (_, Some(digits)) => u64::from_str_radix(digits, 16).map_or(f64::NAN, |number| number as f64),
        _ if text.ends_with("Infinity") || text.ends_with(|c: char| c.is_ascii_digit() || c == '.') => {
            text.parse().unwrap_or(f64::NAN)
        }
        _ => f64::NAN,
    }
}
