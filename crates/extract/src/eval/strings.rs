//! The methods of strings. Positions count UTF-16 units, as in JavaScript.

use regex_lite::{Regex, RegexBuilder};

use super::natives::leading;
use super::{Evaluator, Kind, Outcome, Site, Stop, Value};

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

/// Where a search matched, and the text of its groups.
struct Match<'a> {
    start: usize,
    groups: Vec<Option<&'a str>>,
}

impl<'a> Match<'a> {
    fn text(&self) -> &'a str {
        self.groups[0].unwrap_or_default()
    }

    fn values(&self) -> impl Iterator<Item = Value<'a>> {
        self.groups.iter().map(|group| group.map_or(Value::Undefined, Value::String))
    }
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

    fn number_or(&mut self, value: Value<'a>, default: f64) -> Outcome<f64> {
        if value == Value::Undefined { Ok(default) } else { self.number_of(value) }
    }

    fn repeat(&mut self, text: &str, count: usize) -> Outcome<&'a str> {
        self.afford(text.len().saturating_mul(count))?;
        self.new_text(&text.repeat(if text.is_empty() { 0 } else { count }))
    }

    /// Lookaround and backreferences are not supported, which keeps every search linear.
    fn regex(&mut self, source: &'a str, flags: &'a str, site: Site) -> Outcome<Regex> {
        if !self.patterns.contains_key(&(source, flags)) {
            self.spend(source.len() + 1000)?;
            let mut builder = RegexBuilder::new(source);
            builder.case_insensitive(flags.contains('i')).multi_line(flags.contains('m')).size_limit(1 << 14);
            let regex = builder.dot_matches_new_line(flags.contains('s')).build().ok().filter(|_| !flags.contains('y'));
            self.patterns.insert((source, flags), regex);
        }
        let regex = self.patterns[&(source, flags)].clone();
        regex.ok_or_else(|| Stop::Unknown(self.unknown("the reader does not evaluate the pattern `{}`", source, site)))
    }

    fn search(&mut self, text: &'a str, pattern: Value<'a>, is_global: bool, site: Site) -> Outcome<Vec<Match<'a>>> {
        let mut matches = Vec::new();
        let Some(&Kind::RegExp { source, flags }) = self.kind(pattern) else {
            for (start, found) in
                text.match_indices(self.text_of(pattern)?).take(if is_global { usize::MAX } else { 1 })
            {
                self.spend(4)?;
                matches.push(Match { start, groups: vec![Some(found)] });
            }
            return Ok(matches);
        };
        let regex = self.regex(source, flags, site)?;
        // Any search may run to the end of the text.
        let effort = 4 + text.len().saturating_mul(source.len()) / 16;
        self.spend(effort)?;
        for groups in regex.captures_iter(text).take(if is_global || flags.contains('g') { usize::MAX } else { 1 }) {
            self.spend(effort)?;
            let start = groups.get(0).map_or(0, |whole| whole.start());
            matches.push(Match { start, groups: groups.iter().map(|group| Some(group?.as_str())).collect() });
        }
        Ok(matches)
    }

    pub(super) fn test(&mut self, source: &'a str, flags: &'a str, value: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let text = self.text_of(value)?;
        self.spend(text.len().saturating_mul(source.len()) / 16)?;
        Ok(Value::Bool(self.regex(source, flags, site)?.is_match(text)))
    }

    fn match_text(&mut self, text: &'a str, pattern: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let Some(&Kind::RegExp { flags, .. }) = self.kind(pattern) else { return Ok(self.unsupported("match", site)) };
        let matches = self.search(text, pattern, false, site)?;
        let groups = if flags.contains('g') { 1 } else { usize::MAX };
        let items = matches.iter().flat_map(|found| found.values().take(groups)).collect();
        Ok(if matches.is_empty() { Value::Null } else { self.new_array(items, site) })
    }

    fn split(&mut self, text: &'a str, separator: Value<'a>, limit: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let (mut parts, mut end) = (Vec::new(), 0);
        let matches =
            if separator == Value::Undefined { Vec::new() } else { self.search(text, separator, true, site)? };
        for found in matches.iter().filter(|x| !x.text().is_empty() || (1..text.len()).contains(&x.start)) {
            parts.push(Value::String(&text[end..found.start]));
            parts.extend(found.values().skip(1));
            end = found.start + found.text().len();
        }
        parts.extend((!text.is_empty() || matches.is_empty()).then(|| Value::String(&text[end..])));
        parts.truncate(self.number_or(limit, f64::INFINITY)? as usize);
        Ok(self.new_array(parts, site))
    }

    fn replace(
        &mut self,
        text: &'a str,
        pattern: Value<'a>,
        with: Value<'a>,
        is_global: bool,
        site: Site,
    ) -> Outcome<Value<'a>> {
        let (mut parts, mut end) = (Vec::new(), 0);
        for found in self.search(text, pattern, is_global, site)? {
            parts.push(&text[end..found.start]);
            end = found.start + found.text().len();
            if self.is_function(with) {
                self.spend(found.start / 64)?;
                let position = Value::Number(units(&text[..found.start]) as f64);
                let arguments: Vec<_> = found.values().chain([position, Value::String(text)]).collect();
                let result = self.call(with, Value::Undefined, &arguments, site)?;
                parts.push(self.text_of(result)?);
            } else {
                let template = self.text_of(with)?;
                self.spend(template.len())?;
                expand(template, &found, text, &mut parts);
            }
        }
        parts.push(&text[end..]);
        self.concatenate(&parts)
    }
}

/// Fills in `$1`, `$&` and the like.
fn expand<'a>(mut template: &'a str, found: &Match<'a>, text: &'a str, parts: &mut Vec<&'a str>) {
    while let Some((before, after)) = template.split_once('$') {
        let filled = match after.bytes().next() {
            Some(b'$') => Some("$"),
            Some(b'&') => Some(found.text()),
            Some(b'`') => Some(&text[..found.start]),
            Some(b'\'') => Some(&text[found.start + found.text().len()..]),
            Some(digit @ b'1'..=b'9') => found.groups.get(usize::from(digit - b'0')).map(|x| x.unwrap_or_default()),
            _ => None,
        };
        parts.extend([before, filled.unwrap_or("$")]);
        template = &after[usize::from(filled.is_some())..];
    }
    parts.push(template);
}

fn collate(left: &str, right: &str) -> Option<f64> {
    let is_plain =
        |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'-' | b'.'));
    let order = left.to_ascii_lowercase().cmp(&right.to_ascii_lowercase()).then_with(|| right.cmp(left));
    (is_plain(left) && is_plain(right)).then_some(f64::from(order as i8))
}
