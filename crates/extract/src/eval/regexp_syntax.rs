//! JavaScript's regular expressions in Rust's syntax, as far as the two are sure to mean the same.

use std::iter::Peekable;
use std::str::Chars;

const WORD: &str = "[0-9A-Za-z_]";
const SPACE: &str = r"\t-\r \xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}";
const LINE_ENDS: &str = r"\n\r\x{2028}\x{2029}";

/// What decides whether a part can be repeated alike.
#[derive(Clone, Copy, Default)]
struct Part {
    may_be_empty: bool,
    /// JavaScript clears such captures on each repetition, and Rust keeps them.
    holds_captures: bool,
    is_capture: bool,
}

struct Translator<'s> {
    rest: Peekable<Chars<'s>>,
    flags: &'s str,
    pattern: String,
}

/// `None` for what is invalid, or not modelled: backreferences, named groups, Unicode properties and more.
pub fn translate(source: &str, flags: &str) -> Option<String> {
    let are_known = flags.char_indices().all(|(at, flag)| "gimsu".contains(flag) && !flags[..at].contains(flag));
    let ignores_case = flags.contains('i');
    if !are_known || (ignores_case && !source.is_ascii()) || source.matches('(').count() > 64 {
        return None;
    }
    let pattern = if ignores_case { "(?i)" } else { "" }.to_owned();
    let mut translator = Translator { rest: source.chars().peekable(), flags, pattern };
    translator.alternatives()?;
    translator.rest.next().is_none().then_some(translator.pattern)
}

impl Translator<'_> {
    fn alternatives(&mut self) -> Option<Part> {
        let (mut whole, mut is_branch_empty) = (Part::default(), true);
        while let Some(character) = self.rest.next_if(|next| *next != ')') {
            if character == '|' {
                whole.may_be_empty |= std::mem::replace(&mut is_branch_empty, true);
                self.pattern.push('|');
                continue;
            }
            let part = self.atom(character)?;
            is_branch_empty &= self.repetition(part)? || part.may_be_empty;
            whole.holds_captures |= part.holds_captures || part.is_capture;
        }
        Some(Part { may_be_empty: whole.may_be_empty || is_branch_empty, ..whole })
    }

    fn atom(&mut self, character: char) -> Option<Part> {
        let is_multiline = self.flags.contains('m');
        let assertion = match character {
            '(' => return self.group(),
            '^' if is_multiline => format!("(?<![^{LINE_ENDS}])"),
            '$' if is_multiline => format!("(?![^{LINE_ENDS}])"),
            '^' | '$' => character.to_string(),
            '\\' if self.rest.next_if_eq(&'b').is_some() => format!("(?:(?<={WORD})(?!{WORD})|(?<!{WORD})(?={WORD}))"),
            '*' | '+' | '?' | '{' => return None,
            '}' | ']' if self.flags.contains('u') => return None,
            _ => {
                let text = match character {
                    '.' if self.flags.contains('s') => "(?s:.)".to_owned(),
                    '.' => format!("[^{LINE_ENDS}]"),
                    '[' => self.class()?,
                    other => self.member(other)?.map_or_else(|class| class, literal),
                };
                self.pattern += &text;
                return Some(Part::default());
            }
        };
        self.pattern += &assertion;
        Some(Part { may_be_empty: true, ..Part::default() })
    }

    fn group(&mut self) -> Option<Part> {
        let mut opener = String::new();
        if self.rest.next_if_eq(&'?').is_some() {
            opener.extend(['?'].into_iter().chain(self.rest.next_if_eq(&'<')).chain(self.rest.next()));
        }
        let looks_around = matches!(opener.as_str(), "?=" | "?!" | "?<=" | "?<!");
        self.pattern += &format!("({opener}");
        let inner = self.alternatives().filter(|_| looks_around || matches!(opener.as_str(), "" | "?:"))?;
        self.pattern.push(self.rest.next()?);
        let part = Part { may_be_empty: inner.may_be_empty || looks_around, is_capture: opener.is_empty(), ..inner };
        Some(part).filter(|_| !(looks_around && inner.holds_captures))
    }

    /// Takes the quantifier after a part, if there is one. Gives whether it allows no match at all.
    fn repetition(&mut self, part: Part) -> Option<bool> {
        let Some(first) = self.rest.next_if(|next| "*+?{".contains(*next)) else { return Some(false) };
        self.pattern.push(first);
        let mut may_be_absent = first != '+';
        if first == '{' {
            let bounds: String = std::iter::from_fn(|| self.rest.next_if(|next| *next != '}')).collect();
            let (least, most) = bounds.split_once(',').unwrap_or((&bounds, ""));
            let number = |text: &str| text.parse::<u16>().ok().filter(|_| !text.starts_with('+'));
            let least =
                number(least).filter(|least| most.is_empty() || number(most).is_some_and(|most| most >= *least))?;
            may_be_absent = least == 0;
            self.pattern.extend(bounds.chars().chain([self.rest.next()?]));
        }
        self.pattern.extend(self.rest.next_if_eq(&'?'));
        Some(may_be_absent).filter(|_| !part.may_be_empty && (first == '?' || !part.holds_captures))
    }

    fn class(&mut self) -> Option<String> {
        let mut class = if self.rest.next_if_eq(&'^').is_some() { "[^" } else { "[" }.to_owned();
        self.rest.peek().filter(|next| **next != ']')?;
        while let Some(character) = Some(self.rest.next()?).filter(|next| *next != ']') {
            let member = self.member(character)?;
            let mut ahead = self.rest.clone();
            if ahead.next() == Some('-') && ahead.next() != Some(']') {
                let (start, last) = (member.ok()?, self.rest.nth(1)?);
                let end = self.member(last)?.ok().filter(|end| *end >= start)?;
                class += &format!("{}-{}", literal(start), literal(end));
            } else {
                class += &member.map_or_else(|class| class, literal);
            }
        }
        Some(class + "]")
    }

    /// One character, or else the class that an escape stands for.
    fn member(&mut self, character: char) -> Option<Result<char, String>> {
        if character != '\\' {
            return Some(Ok(character)).filter(|_| character.len_utf16() == 1 || self.flags.contains('u'));
        }
        Some(match self.rest.next()? {
            'w' => Err(WORD.to_owned()),
            'W' => Err("[^0-9A-Za-z_]".to_owned()),
            'd' => Err("[0-9]".to_owned()),
            'D' => Err("[^0-9]".to_owned()),
            's' => Err(format!("[{SPACE}]")),
            'S' => Err(format!("[^{SPACE}]")),
            'n' => Ok('\n'),
            'r' => Ok('\r'),
            't' => Ok('\t'),
            'f' => Ok('\x0c'),
            'v' => Ok('\x0b'),
            form @ ('x' | 'u') => {
                let digits: Option<Vec<_>> =
                    (0..if form == 'x' { 2 } else { 4 }).map(|_| self.rest.next()?.to_digit(16)).collect();
                let character = char::from_u32(digits?.iter().fold(0, |code, digit| code * 16 + digit));
                Ok(character.filter(|character| character.is_ascii() || !self.flags.contains('i'))?)
            }
            other if r"^$\.*+?()[]{}|/".contains(other) => Ok(other),
            other if !other.is_alphanumeric() && other.is_ascii() && !self.flags.contains('u') => Ok(other),
            _ => return None,
        })
    }
}

fn literal(character: char) -> String {
    format!(r"\x{{{:X}}}", u32::from(character))
}
