//! Regular expressions, and the methods of strings that search.

use std::rc::Rc;

use fancy_regex::{Regex, RegexBuilder};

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

/// JavaScript's syntax in Rust's: words and digits are ASCII, and a class has no nested classes or operators.
fn translate(source: &str, flags: &str) -> Option<String> {
    const WORD: &str = "[0-9A-Za-z_]";
    let modes: String = flags.chars().filter(|flag| "ims".contains(*flag)).collect();
    let mut pattern = if modes.is_empty() { String::new() } else { format!("(?{modes})") };
    let (mut characters, mut in_class) = (source.chars(), false);
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next()? {
                'w' => pattern += WORD,
                'W' => pattern += "[^0-9A-Za-z_]",
                'd' => pattern += "[0-9]",
                'D' => pattern += "[^0-9]",
                'b' if !in_class => pattern += &format!("(?:(?<={WORD})(?!{WORD})|(?<!{WORD})(?={WORD}))"),
                other @ ('<' | '>' | 'A' | 'z' | 'Z' | 'h' | 'G' | 'K') => pattern.push(other),
                other => pattern.extend(['\\', other]),
            },
            '[' | '&' | '~' if in_class => pattern.extend(['\\', character]),
            _ => {
                in_class = character == '[' || (in_class && character != ']');
                pattern.push(character);
            }
        }
    }
    Some(pattern).filter(|_| !flags.contains(['y', 'v']))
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

    /// The first `most` matches of a text or a regular expression; for a global one, all of them.
    fn search(&mut self, text: &'a str, pattern: Value<'a>, most: usize, site: Site) -> Outcome<Vec<Match<'a>>> {
        let mut matches = Vec::new();
        let Some(&Kind::RegExp { source, flags }) = self.kind(pattern) else {
            for (start, found) in text.match_indices(self.text_of(pattern)?).take(most) {
                self.spend(4)?;
                matches.push(Match { start, groups: vec![Some(found)] });
            }
            return Ok(matches);
        };
        let give_up = |this: &mut Self| {
            this.budget.steps += BACKTRACKING as u64;
            Stop::Unknown(this.unknown("the reader does not evaluate the pattern `{}`", source, site))
        };
        let regex = self.regex(source, flags)?.ok_or_else(|| give_up(self))?;
        // Any search may run to the end of the text.
        let effort = 16 + text.len().saturating_mul(source.len()) / 16;
        self.spend(effort)?;
        for groups in regex.captures_iter(text).take(if flags.contains('g') { usize::MAX } else { most }) {
            self.spend(effort)?;
            let groups = groups.map_err(|_| give_up(self))?;
            let start = groups.get(0).map_or(0, |whole| whole.start());
            matches.push(Match { start, groups: groups.iter().map(|group| Some(group?.as_str())).collect() });
        }
        Ok(matches)
    }

    pub(super) fn test(&mut self, pattern: Value<'a>, value: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let text = self.text_of(value)?;
        Ok(Value::Bool(!self.search(text, pattern, 1, site)?.is_empty()))
    }

    pub(super) fn match_text(&mut self, text: &'a str, pattern: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let Some(&Kind::RegExp { flags, .. }) = self.kind(pattern) else { return Ok(self.unsupported("match", site)) };
        let matches = self.search(text, pattern, 1, site)?;
        let groups = if flags.contains('g') { 1 } else { usize::MAX };
        let items = matches.iter().flat_map(|found| found.values().take(groups)).collect();
        Ok(if matches.is_empty() { Value::Null } else { self.new_array(items, site) })
    }

    pub(super) fn split(
        &mut self,
        text: &'a str,
        separator: Value<'a>,
        limit: Value<'a>,
        site: Site,
    ) -> Outcome<Value<'a>> {
        let (mut parts, mut end) = (Vec::new(), 0);
        let matches =
            if separator == Value::Undefined { Vec::new() } else { self.search(text, separator, usize::MAX, site)? };
        for found in matches.iter().filter(|x| !x.text().is_empty() || (1..text.len()).contains(&x.start)) {
            parts.push(Value::String(&text[end..found.start]));
            parts.extend(found.values().skip(1));
            end = found.start + found.text().len();
        }
        parts.extend((!text.is_empty() || matches.is_empty()).then(|| Value::String(&text[end..])));
        parts.truncate(self.number_or(limit, f64::INFINITY)? as usize);
        Ok(self.new_array(parts, site))
    }

    pub(super) fn replace(
        &mut self,
        text: &'a str,
        pattern: Value<'a>,
        with: Value<'a>,
        is_global: bool,
        site: Site,
    ) -> Outcome<Value<'a>> {
        let (mut parts, mut end) = (Vec::new(), 0);
        for found in self.search(text, pattern, if is_global { usize::MAX } else { 1 }, site)? {
            parts.push(&text[end..found.start]);
            end = found.start + found.text().len();
            if self.is_function(with) {
                self.spend(found.start / 64)?;
                let position = Value::Number(text[..found.start].encode_utf16().count() as f64);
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
