//! `JSON.stringify` and `JSON.parse`.

use serde_json::Value as Json;

use super::value::first_gap;
use super::{Evaluator, ObjectId, Outcome, Site, Stop, Value};

struct Printer<'a> {
    text: String,
    indent: &'a str,
    ancestors: Vec<ObjectId>,
    site: Site,
}

impl Printer<'_> {
    fn new_line(&mut self) {
        if !self.indent.is_empty() {
            self.text += &format!("\n{}", self.indent.repeat(self.ancestors.len()));
        }
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn stringify(&mut self, value: Value<'a>, indent: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let indent = match indent {
            Value::Number(width) => &"          "[..(width as usize).min(10)],
            Value::String(text) if text.len() <= 10 => text,
            Value::Undefined | Value::Null => "",
            _ => return Ok(self.unsupported("JSON.stringify", site)),
        };
        let mut printer = Printer { text: String::new(), indent, ancestors: Vec::new(), site };
        Ok(if self.print("", value, &mut printer)? {
            Value::String(self.new_text(&printer.text)?)
        } else {
            Value::Undefined
        })
    }

    /// False if JSON leaves the value out.
    fn print(&mut self, key: &'a str, mut value: Value<'a>, printer: &mut Printer<'a>) -> Outcome<bool> {
        self.afford(printer.text.len() + 6 * value.as_str().map_or(0, str::len))?;
        if value.as_object().is_some() && !self.is_callable(value) {
            let method = self.get(value, "toJSON", printer.site)?;
            if self.is_callable(method) {
                value = self.call(method, value, &[Value::String(key)], printer.site)?;
            }
            method.as_unknown().map_or(Ok(()), |unknown| Err(Stop::Unknown(unknown)))?;
        }
        match value {
            _ if value == Value::Undefined || self.is_callable(value) => return Ok(false),
            Value::Number(number) if !number.is_finite() => printer.text += "null",
            Value::String(text) => printer.text += &Json::from(text).to_string(),
            Value::Object(id) if printer.ancestors.contains(&id) => {
                return Err(Stop::Unknown(self.unknown("it contains itself", "", printer.site)));
            }
            Value::Object(id) => self.nested(|this| this.print_members(id, printer))?,
            _ => printer.text += self.text_of(value)?,
        }
        self.spend(1 + value.as_str().map_or(0, str::len) / 64).map(|()| true)
    }

    fn print_members(&mut self, id: ObjectId, printer: &mut Printer<'a>) -> Outcome<()> {
        let (value, site) = (Value::Object(id), printer.site);
        let is_array = self.items(value).is_some();
        let members = if is_array { self.iterate_all(value, site)? } else { self.keys(value)? };
        first_gap(&members).map_or(Ok(()), |gap| Err(Stop::Unknown(gap)))?;
        printer.text.push(if is_array { '[' } else { '{' });
        printer.ancestors.push(id);
        let start = printer.text.len();
        for (index, member) in members.into_iter().enumerate() {
            let before = printer.text.len();
            printer.text += if before == start { "" } else { "," };
            printer.new_line();
            let key = self.text_of(if is_array { Value::Number(index as f64) } else { member })?;
            if !is_array {
                printer.text += &format!("{}:{}", Json::from(key), if printer.indent.is_empty() { "" } else { " " });
            }
            let member = if is_array { member } else { self.get(value, key, site)? };
            match self.print(key, member, printer)? {
                true => {}
                false if is_array => printer.text += "null",
                false => printer.text.truncate(before),
            }
        }
        printer.ancestors.pop();
        if printer.text.len() > start {
            printer.new_line();
        }
        printer.text.push(if is_array { ']' } else { '}' });
        Ok(())
    }

    pub(super) fn parse_text(&mut self, text: &'a str, site: Site) -> Outcome<Value<'a>> {
        self.afford(text.len() * 64)?;
        self.spend(text.len() / 16)?;
        // Skipping a value checks its syntax alone, so any other failure is a limit of serde's.
        if serde_json::from_str::<serde::de::IgnoredAny>(text).is_err() {
            return self.raise("this is not JSON, so `JSON.parse` throws", "", site);
        }
        match serde_json::from_str(text) {
            Ok(json) if is_exact(&json) => self.value_of(&json, site),
            _ => Ok(self.unsupported("JSON.parse", site)),
        }
    }
}

/// Whether it is sure to be what JavaScript reads. serde may be a last digit off in a long or extreme number.
fn is_exact(json: &Json) -> bool {
    match json {
        Json::Number(number) if number.is_f64() => number.to_string().len() < 15 && !number.to_string().contains('e'),
        Json::String(text) => text != registry::CODE,
        Json::Array(items) => items.iter().all(is_exact),
        Json::Object(fields) => fields.values().all(is_exact),
        _ => true,
    }
}
