//! The methods of strings. Positions count UTF-16 units, as in JavaScript.

use super::natives::leading;
use super::{Evaluator, Outcome, Site, Value};

const METHODS: &str = "at charAt concat endsWith includes indexOf lastIndexOf localeCompare match padEnd padStart \
    repeat replace replaceAll slice split startsWith substr substring toLocaleLowerCase toLocaleUpperCase \
    toLowerCase toString toUpperCase trim trimEnd trimStart valueOf";

pub fn is_method(name: &str) -> bool {
    METHODS.split(' ').any(|method| method == name)
}

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The part between two positions, each of which is held within the text.
fn between(text: &str, start: f64, end: f64) -> &str {
    let offset = |position: f64| {
        let mut left = position as usize;
        let is_past = |(_, c): &(usize, char)| {
            left == 0 || {
                left = left.saturating_sub(c.len_utf16());
                false
            }
        };
        text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at)
    };
    text.get(offset(start)..offset(end)).unwrap_or_default()
}

impl<'a> Evaluator<'a> {
    pub(super) fn call_string(
        &mut self,
        name: &'a str,
        text: &'a str,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<Value<'a>> {
        self.spend(text.len() / 16)?;
        let [first, second] = leading(arguments);
        let length = units(text) as f64;
        let from_end = |position: f64| if position < 0.0 { length + position } else { position };
        let position = |offset: Option<usize>| Value::Number(offset.map_or(-1.0, |at| units(&text[..at]) as f64));
        let result = match name {
            "toString" | "valueOf" => text,
            "trim" => text.trim(),
            "trimStart" => text.trim_start(),
            "trimEnd" => text.trim_end(),
            "toLowerCase" | "toLocaleLowerCase" => self.new_text(&text.to_lowercase())?,
            "toUpperCase" | "toLocaleUpperCase" => self.new_text(&text.to_uppercase())?,
            "slice" => between(text, from_end(self.number_or(first, 0.0)?), from_end(self.number_or(second, length)?)),
            "substring" => {
                let (start, end) = (self.number_or(first, 0.0)?, self.number_or(second, length)?);
                between(text, start.min(end), start.max(end))
            }
            "substr" => {
                let start = from_end(self.number_or(first, 0.0)?).max(0.0);
                between(text, start, start + self.number_or(second, length)?)
            }
            "charAt" => self.number_or(first, 0.0).map(|at| between(text, at, at + 1.0))?,
            "at" => match self.number_or(first, 0.0).map(from_end).map(|at| between(text, at, at + 1.0))? {
                "" => return Ok(Value::Undefined),
                character => character,
            },
            "repeat" => {
                let count = self.number_or(first, 0.0)? as usize;
                self.repeat(text, count)?
            }
            "padStart" | "padEnd" => {
                let missing = (self.number_or(first, 0.0)? - length).max(0.0);
                let filler = if second == Value::Undefined { " " } else { self.text_of(second)? };
                let padding =
                    between(self.repeat(filler, (missing as usize).div_ceil(units(filler).max(1)))?, 0.0, missing);
                return self.concatenate(&if name == "padStart" { [padding, text] } else { [text, padding] });
            }
            "concat" => {
                let parts = [Value::String(text)].into_iter().chain(arguments.iter().copied());
                let parts: Outcome<Vec<_>> = parts.map(|part| self.text_of(part)).collect();
                return self.concatenate(&parts?);
            }
            "includes" | "startsWith" | "indexOf" => {
                let (wanted, rest) = (self.text_of(first)?, between(text, self.number_or(second, 0.0)?, length));
                return Ok(match name {
                    "includes" => Value::Bool(rest.contains(wanted)),
                    "startsWith" => Value::Bool(rest.starts_with(wanted)),
                    _ => position(rest.find(wanted).map(|at| at + text.len() - rest.len())),
                });
            }
            "endsWith" => {
                let start = between(text, 0.0, self.number_or(second, length)?);
                return Ok(Value::Bool(start.ends_with(self.text_of(first)?)));
            }
            "lastIndexOf" if second == Value::Undefined => return Ok(position(text.rfind(self.text_of(first)?))),
            // Every locale agrees on plain words; beyond them, the order is the browser's business.
            "localeCompare" if let Some(order) = collate(text, self.text_of(first)?) => {
                return Ok(Value::Number(order));
            }
            "split" => return self.split(text, first, second, site),
            "match" => return self.match_text(text, first, site),
            "replace" | "replaceAll" => return self.replace(text, first, second, name == "replaceAll", site),
            _ => return Ok(self.unsupported(name, site)),
        };
        Ok(Value::String(result))
    }

    pub(super) fn number_or(&mut self, value: Value<'a>, default: f64) -> Outcome<f64> {
        if value == Value::Undefined { Ok(default) } else { self.number_of(value) }
    }

    fn repeat(&mut self, text: &str, count: usize) -> Outcome<&'a str> {
        self.afford(text.len().saturating_mul(count))?;
        self.new_text(&text.repeat(if text.is_empty() { 0 } else { count }))
    }
}

fn collate(left: &str, right: &str) -> Option<f64> {
    let is_plain =
        |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'-' | b'.'));
    let order = left.to_ascii_lowercase().cmp(&right.to_ascii_lowercase()).then_with(|| right.cmp(left));
    (is_plain(left) && is_plain(right)).then_some(f64::from(order as i8))
}
