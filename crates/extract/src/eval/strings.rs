//! The methods of strings. Positions count UTF-16 units, as in JavaScript.

use super::natives::leading;
use super::{Evaluator, Kind, Outcome, Site, Stop, Value};

const METHODS: &str = "at charAt charCodeAt concat endsWith includes indexOf lastIndexOf localeCompare match padEnd \
    padStart repeat replace replaceAll slice split startsWith substr substring toLocaleLowerCase toLocaleUpperCase \
    toLowerCase toString toUpperCase trim trimEnd trimStart valueOf";

/// Those of strings and numbers that the reader does not model.
const OTHER_METHODS: &str = "anchor big blink bold codePointAt fixed fontcolor fontsize isWellFormed italics link \
    matchAll normalize search small strike sub sup toExponential toFixed toPrecision toWellFormed trimLeft trimRight";

pub fn is_method(name: &str) -> bool {
    METHODS.split(' ').any(|method| method == name)
}

pub fn is_other_method(name: &str) -> bool {
    OTHER_METHODS.split(' ').any(|method| method == name)
}

/// JavaScript's white space, which differs from Unicode's in two characters.
pub fn is_space(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}

pub fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The byte at a position, which is held within the text. `None` in the middle of a character.
fn offset(text: &str, position: f64) -> Option<usize> {
    let mut left = position as usize;
    for (at, character) in text.char_indices() {
        if left == 0 {
            return Some(at);
        }
        left = left.checked_sub(character.len_utf16())?;
    }
    Some(text.len())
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
        let result = match name {
            "toString" | "valueOf" => text,
            "trim" => text.trim_matches(is_space),
            "trimStart" => text.trim_start_matches(is_space),
            "trimEnd" => text.trim_end_matches(is_space),
            "toLocaleLowerCase" | "toLocaleUpperCase" if first != Value::Undefined => {
                return Ok(self.unsupported(name, site));
            }
            "toLowerCase" | "toLocaleLowerCase" => self.new_text(&text.to_lowercase())?,
            "toUpperCase" | "toLocaleUpperCase" => self.new_text(&text.to_uppercase())?,
            "slice" => {
                let range = [self.integer_or(first, 0.0)?, self.integer_or(second, length)?];
                self.between(text, range.map(from_end), site)?
            }
            "substring" => {
                let (start, end) = (self.integer_or(first, 0.0)?, self.integer_or(second, length)?);
                self.between(text, [start.min(end), start.max(end)], site)?
            }
            "substr" => {
                let start = from_end(self.integer_or(first, 0.0)?).clamp(0.0, length);
                let end = start + self.integer_or(second, length)?;
                self.between(text, [start, end], site)?
            }
            "charAt" => self.integer_or(first, 0.0).and_then(|at| self.between(text, [at, at + 1.0], site))?,
            "charCodeAt" => {
                let at = self.integer_or(first, 0.0)?;
                let unit = text.encode_utf16().nth(at as usize).filter(|_| at >= 0.0);
                return Ok(Value::Number(unit.map_or(f64::NAN, f64::from)));
            }
            "at" => match self
                .integer_or(first, 0.0)
                .map(from_end)
                .and_then(|at| self.between(text, [at, at + 1.0], site))?
            {
                "" => return Ok(Value::Undefined),
                character => character,
            },
            "repeat" => match self.integer_or(first, 0.0)? {
                count if count < 0.0 || count.is_infinite() => {
                    return self.raise("this count is out of range, which throws", "", site);
                }
                count => self.repeat(text, count as usize)?,
            },
            "padStart" | "padEnd" => {
                let missing = (self.integer_or(first, 0.0)? - length).max(0.0);
                let filler = if second == Value::Undefined || missing == 0.0 { " " } else { self.text_of(second)? };
                let padding = self.repeat(filler, (missing as usize).div_ceil(units(filler).max(1)))?;
                let padding = self.between(padding, [0.0, missing], site)?;
                return self.concatenate(&if name == "padStart" { [padding, text] } else { [text, padding] });
            }
            "concat" => {
                let parts = [Value::String(text)].into_iter().chain(arguments.iter().copied());
                let parts: Outcome<Vec<_>> = parts.map(|part| self.text_of(part)).collect();
                return self.concatenate(&parts?);
            }
            _ => return self.search_string(name, text, arguments, site),
        };
        Ok(Value::String(result))
    }

    fn search_string(
        &mut self,
        name: &'a str,
        text: &'a str,
        arguments: &[Value<'a>],
        site: Site,
    ) -> Outcome<Value<'a>> {
        let ([first, second, third], length) = (leading(arguments), units(text) as f64);
        let position = |offset: Option<usize>| Value::Number(offset.map_or(-1.0, |at| units(&text[..at]) as f64));
        let is_pattern = matches!(self.kind(first), Some(Kind::RegExp { .. }));
        Ok(match name {
            "includes" | "startsWith" | "indexOf" if !is_pattern => {
                let (wanted, start) = (self.text_of(first)?, self.integer_or(second, 0.0)?);
                let rest = self.between(text, [start, length], site)?;
                match name {
                    "includes" => Value::Bool(rest.contains(wanted)),
                    "startsWith" => Value::Bool(rest.starts_with(wanted)),
                    _ => position(rest.find(wanted).map(|at| at + text.len() - rest.len())),
                }
            }
            "endsWith" if !is_pattern => {
                let (wanted, end) = (self.text_of(first)?, self.integer_or(second, length)?);
                Value::Bool(self.between(text, [0.0, end], site)?.ends_with(wanted))
            }
            "lastIndexOf" if second == Value::Undefined => position(text.rfind(self.text_of(first)?)),
            // Locales agree on plain words; beyond them, the order is the browser's business.
            "localeCompare"
                if [second, third] == [Value::Undefined; 2]
                    && let Some(order) = collate(text, self.text_of(first)?) =>
            {
                Value::Number(order)
            }
            "split" => self.split(text, first, second, site)?,
            "match" => self.match_text(text, first, site)?,
            "replace" | "replaceAll" => self.replace(text, first, second, name == "replaceAll", site)?,
            _ => self.unsupported(name, site),
        })
    }

    /// The part between two positions. Rust's text cannot hold half a character.
    fn between(&mut self, text: &'a str, range: [f64; 2], site: Site) -> Outcome<&'a str> {
        match range.map(|position| offset(text, position)) {
            [Some(start), Some(end)] => Ok(text.get(start..end).unwrap_or_default()),
            _ => Err(Stop::Unknown(self.unknown("this cuts a character in two", "", site))),
        }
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
