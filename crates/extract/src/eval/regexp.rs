//! Regular expressions, and the methods of strings that search.

use std::rc::Rc;

use fancy_regex::{Regex, RegexBuilder};

use super::regexp_syntax::translate;
use super::strings::units;
use super::value::Property;
use super::{Evaluator, Kind, Outcome, Site, Stop, Value};

/// A search that backtracks more than this has an unknown result.
const BACKTRACKING: usize = 2_000;
const COMPILED_BYTES: usize = 1 << 17;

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
    fn regex(&mut self, source: &'a str, flags: &'a str) -> Outcome<Option<Rc<Regex>>> {
        if !self.patterns.contains_key(&(source, flags)) {
            self.spend(5_000 + 50 * source.len())?;
            self.spend_bytes(COMPILED_BYTES)?;
            let compile = |pattern: String| {
                RegexBuilder::new(&pattern)
                    .backtrack_limit(BACKTRACKING)
                    .delegate_size_limit(COMPILED_BYTES)
                    .build()
                    .ok()
            };
            self.patterns.insert((source, flags), translate(source, flags).and_then(compile).map(Rc::new));
        }
        Ok(self.patterns[&(source, flags)].clone())
    }

    /// `new RegExp(source, flags)`.
    pub(super) fn new_pattern(&mut self, source: Value<'a>, flags: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let (source, flags) = (self.text_of(source)?, self.text_of(flags)?);
        self.spend(source.len())?;
        let is_valid = translate(source, flags).is_some();
        Ok(if is_valid {
            Value::Object(self.allocate(Kind::RegExp { source, flags }, site))
        } else {
            self.unsupported(source, site)
        })
    }

    /// The first `most` matches of a text or a regular expression; for a global one, all of them.
    fn search(&mut self, text: &'a str, pattern: Value<'a>, most: usize, site: Site) -> Outcome<Vec<Match<'a>>> {
        let (mut matches, has_pairs) = (Vec::new(), text.chars().any(|character| character.len_utf16() > 1));
        let Some(&Kind::RegExp { source, flags }) = self.kind(pattern) else {
            let wanted = self.text_of(pattern)?;
            if wanted.is_empty() && has_pairs {
                return Err(Stop::Unknown(self.unknown("this cuts a character in two", "", site)));
            }
            for (start, found) in text.match_indices(wanted).take(most) {
                self.spend(4)?;
                matches.push(Match { start, groups: vec![Some(found)] });
            }
            return Ok(matches);
        };
        let give_up = |this: &mut Self| {
            this.budget.steps += BACKTRACKING as u64;
            Stop::Unknown(this.unknown("the reader does not evaluate the pattern `{}`", source, site))
        };
        // JavaScript may match half a character, and folds no other letters to `k` and `s`.
        let is_alike =
            (!has_pairs || flags.contains('u')) && !(flags.contains('i') && text.contains(['\u{17f}', '\u{212a}']));
        let is_untouched = pattern.as_object().is_some_and(|id| self.object(id).version == 0);
        let regex = self.regex(source, flags)?.filter(|_| is_alike && is_untouched).ok_or_else(|| give_up(self))?;
        // Any search may run to the end of the text.
        let effort = 16 + text.len().saturating_mul(source.len()) / 16;
        let (mut next, most) = (0, if flags.contains('g') { usize::MAX } else { most });
        while next <= text.len() && matches.len() < most {
            self.spend(effort)?;
            let Some(groups) = regex.captures_from_pos(text, next).map_err(|_| give_up(self))? else { break };
            let Some(whole) = groups.get(0) else { break };
            let step = text[whole.end()..].chars().next().map_or(1, char::len_utf8);
            next = whole.end() + if whole.as_str().is_empty() { step } else { 0 };
            matches.push(Match {
                start: whole.start(),
                groups: groups.iter().map(|group| Some(group?.as_str())).collect(),
            });
        }
        Ok(matches)
    }

    fn is_global(&self, pattern: Value<'a>) -> bool {
        matches!(self.kind(pattern), Some(Kind::RegExp { flags, .. }) if flags.contains('g'))
    }

    /// A pattern's `test` or `exec`.
    pub(super) fn call_pattern(
        &mut self,
        name: &str,
        pattern: Value<'a>,
        text: Value<'a>,
        site: Site,
    ) -> Outcome<Value<'a>> {
        let found = self.text_of(text).and_then(|text| Ok((text, self.search(text, pattern, 1, site)?)));
        // A global pattern goes on from its last match, which is not modelled.
        if self.is_global(pattern) && !found.as_ref().is_ok_and(|(_, matches)| matches.is_empty()) {
            pattern.as_object().into_iter().for_each(|id| self.note_modified(id, site));
        }
        let (text, matches) = found?;
        Ok(if name == "test" {
            Value::Bool(!matches.is_empty())
        } else {
            self.match_array(text, matches.first(), site)
        })
    }

    fn match_array(&mut self, text: &'a str, found: Option<&Match<'a>>, site: Site) -> Value<'a> {
        let Some(found) = found else { return Value::Null };
        let array = self.new_array(found.values().collect(), site);
        let index = Value::Number(units(&text[..found.start]) as f64);
        for (key, value) in [("index", index), ("input", Value::String(text)), ("groups", Value::Undefined)] {
            array.as_object().into_iter().for_each(|id| self.define(id, key, Property::new(value, site)));
        }
        array
    }

    pub(super) fn match_text(&mut self, text: &'a str, pattern: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let Some(Kind::RegExp { .. }) = self.kind(pattern) else { return Ok(self.unsupported("match", site)) };
        let matches = self.search(text, pattern, 1, site)?;
        if !self.is_global(pattern) || matches.is_empty() {
            return Ok(self.match_array(text, matches.first(), site));
        }
        Ok(self.new_array(matches.iter().map(|found| Value::String(found.text())).collect(), site))
    }

    pub(super) fn split(
        &mut self,
        text: &'a str,
        separator: Value<'a>,
        limit: Value<'a>,
        site: Site,
    ) -> Outcome<Value<'a>> {
        let (mut parts, mut end) = (Vec::new(), 0);
        let limit = if limit == Value::Undefined { -1 } else { super::operators::to_int32(self.number_of(limit)?) };
        let matches =
            if separator == Value::Undefined { Vec::new() } else { self.search(text, separator, usize::MAX, site)? };
        for found in &matches {
            if !found.text().is_empty() || (found.start != end && found.start != text.len()) {
                parts.push(Value::String(&text[end..found.start]));
                parts.extend(found.values().skip(1));
                end = found.start + found.text().len();
            }
        }
        parts.extend((!text.is_empty() || matches.is_empty()).then(|| Value::String(&text[end..])));
        parts.truncate(limit as u32 as usize);
        Ok(self.new_array(parts, site))
    }

    pub(super) fn replace(
        &mut self,
        text: &'a str,
        pattern: Value<'a>,
        with: Value<'a>,
        is_all: bool,
        site: Site,
    ) -> Outcome<Value<'a>> {
        if is_all && matches!(self.kind(pattern), Some(Kind::RegExp { .. })) && !self.is_global(pattern) {
            return self.raise("`replaceAll` needs a global pattern, so this throws", "", site);
        }
        let matches = self.search(text, pattern, if is_all { usize::MAX } else { 1 }, site);
        if let (Err(Stop::Unknown(cause)), true) = (&matches, self.is_function(with)) {
            self.call_back(with, cause.computed(), site)?;
        }
        let template = if self.is_function(with) { None } else { Some(self.text_of(with)?) };
        let (mut parts, mut end) = (Vec::new(), 0);
        for found in matches? {
            parts.push(Value::String(&text[end..found.start]));
            end = found.start + found.text().len();
            if let Some(template) = template {
                self.spend(template.len())?;
                expand(template, &found, text, &mut parts);
            } else {
                self.spend(found.start / 64)?;
                let position = Value::Number(units(&text[..found.start]) as f64);
                let arguments: Vec<_> = found.values().chain([position, Value::String(text)]).collect();
                parts.push(self.call(with, Value::Undefined, &arguments, site)?);
            }
        }
        parts.push(Value::String(&text[end..]));
        let parts: Outcome<Vec<_>> = parts.into_iter().map(|part| self.text_of(part)).collect();
        self.concatenate(&parts?)
    }
}

/// Fills in `$1`, `$&` and the like.
fn expand<'a>(mut template: &'a str, found: &Match<'a>, text: &'a str, parts: &mut Vec<Value<'a>>) {
    while let Some((before, after)) = template.split_once('$') {
        let group = |digits: usize| {
            let number =
                after.get(..digits).filter(|x| !x.starts_with('+'))?.parse::<usize>().ok().filter(|x| *x > 0)?;
            Some((found.groups.get(number)?.unwrap_or_default(), digits))
        };
        let (filled, length) = match after.bytes().next() {
            Some(b'$') => ("$", 1),
            Some(b'&') => (found.text(), 1),
            Some(b'`') => (&text[..found.start], 1),
            Some(b'\'') => (&text[found.start + found.text().len()..], 1),
            _ => group(2).or(group(1)).unwrap_or(("$", 0)),
        };
        parts.extend([before, filled].map(Value::String));
        template = &after[length..];
    }
    parts.push(Value::String(template));
}
