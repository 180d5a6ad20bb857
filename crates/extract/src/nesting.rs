//! Measures how deeply a script nests before it is parsed, because oxc's parser recurses without a limit.

use crate::limits;

const BRACKET: usize = 4;

/// What has been opened since the innermost bracket.
#[derive(Default, Clone, Copy)]
struct Level {
    /// The depth at the bracket.
    base: usize,
    /// Prefix and right-associative operators in the current expression.
    operators: usize,
    /// `if`, `else`, loops and type arguments in the current statement.
    statements: usize,
    opener: Opener,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Opener {
    #[default]
    Bracket,
    /// The parenthesis after `if` or `while`, whose end is not the end of a value.
    Head,
    Template,
}

#[derive(Clone, Copy, PartialEq)]
enum Previous {
    Operator,
    Value,
    Dot,
    HeadKeyword,
    /// A `;` or `}`.
    End,
}

struct Scanner<'t> {
    bytes: &'t [u8],
    at: usize,
    level: Level,
    outer: Vec<Level>,
    previous: Previous,
}

/// The offset at which `text` first nests too deeply.
pub fn too_deep(text: &str) -> Option<usize> {
    let (bytes, level) = (text.as_bytes(), Level::default());
    let mut scanner = Scanner { bytes, at: 0, level, outer: Vec::new(), previous: Previous::End };
    while let Some(&byte) = bytes.get(scanner.at) {
        let start = scanner.at;
        scanner.at += 1;
        if !byte.is_ascii_whitespace() && scanner.token(byte) + scanner.depth() > limits::NESTING * BRACKET {
            return Some(start);
        }
    }
    None
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

impl Scanner<'_> {
    fn depth(&self) -> usize {
        self.level.base + self.level.operators + self.level.statements
    }

    fn rest(&self) -> &[u8] {
        self.bytes.get(self.at..).unwrap_or_default()
    }

    /// Consumes one token, and gives the depth that it may hide.
    fn token(&mut self, byte: u8) -> usize {
        let next = self.rest().first().copied();
        let follows_value = self.previous == Previous::Value;
        match byte {
            b'/' if next == Some(b'/') => {
                self.at += memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(usize::MAX / 2)
            }
            b'/' if next == Some(b'*') => {
                self.at += 1;
                self.at += memchr::memmem::find(self.rest(), b"*/").map_or(self.rest().len(), |end| end + 2);
            }
            b'/' if !follows_value => return self.regular_expression(),
            b'"' | b'\'' => self.string(byte),
            b'`' => self.template(),
            b'(' if self.previous == Previous::HeadKeyword => self.open(Opener::Head),
            b'(' | b'[' | b'{' => self.open(Opener::Bracket),
            b')' | b']' | b'}' => self.close(byte),
            b'.' => self.previous = Previous::Dot,
            b';' => (self.level.operators, self.previous) = (0, Previous::End),
            b',' => (self.level.operators, self.previous) = (0, Previous::Operator),
            b'+' | b'-' if follows_value && next == Some(byte) => self.at += 1,
            // TypeScript's `value!`.
            b'!' if follows_value && next != Some(b'=') => {}
            _ if is_word(byte) => self.word(),
            _ => self.operator(byte, next),
        }
        0
    }

    fn operator(&mut self, byte: u8, next: Option<u8>) {
        match (byte, next) {
            (b'=' | b'!', Some(b'=')) => self.at += self.rest().iter().take(2).take_while(|&&x| x == b'=').count(),
            (b'=', Some(b'>')) | (b'*', Some(b'*')) => {
                (self.at, self.level.operators) = (self.at + 1, self.level.operators + 2)
            }
            (b'?', Some(b'.' | b'?')) | (b'<', Some(b'=')) => self.at += 1,
            (b'<', _) => self.level.statements += BRACKET,
            (b'>', _) => self.level.statements = self.level.statements.saturating_sub(BRACKET),
            (b'=' | b'?' | b':' | b'!' | b'~' | b'@', _) => self.level.operators += 1,
            (b'+' | b'-', _) if self.previous != Previous::Value => self.level.operators += 1,
            _ => {}
        }
        self.previous = Previous::Operator;
    }

    fn word(&mut self) {
        let start = self.at - 1;
        self.at += self.rest().iter().take_while(|&&byte| is_word(byte)).count();
        let word = if self.previous == Previous::Dot { b"" } else { &self.bytes[start..self.at] };
        // Two values in a row are two statements without a semicolon, unless a word joins them.
        let joins = matches!(word, b"else" | b"in" | b"instanceof" | b"as" | b"satisfies" | b"extends" | b"is");
        if matches!(self.previous, Previous::End | Previous::Value) && !joins {
            (self.level.operators, self.level.statements) = (0, 0);
        }
        let level = &mut self.level;
        self.previous = match word {
            b"if" | b"while" | b"for" | b"with" => {
                level.statements += 1;
                Previous::HeadKeyword
            }
            b"do" | b"new" | b"typeof" | b"void" | b"delete" | b"await" | b"yield" | b"extends" | b"keyof"
            | b"readonly" | b"infer" => {
                level.operators += 2;
                Previous::Operator
            }
            b"case" => {
                level.operators = 0;
                Previous::Operator
            }
            b"return" | b"throw" | b"async" | b"class" | b"function" | b"of" => Previous::Operator,
            _ if joins => Previous::Operator,
            _ => Previous::Value,
        };
    }

    fn open(&mut self, opener: Opener) {
        let inner = Level { base: self.depth() + BRACKET, opener, ..Level::default() };
        self.outer.push(std::mem::replace(&mut self.level, inner));
        self.previous = Previous::Operator;
    }

    fn close(&mut self, byte: u8) {
        let opener = self.level.opener;
        self.level = self.outer.pop().unwrap_or_default();
        match opener {
            Opener::Template => self.template(),
            Opener::Head => self.previous = Previous::Operator,
            Opener::Bracket => self.previous = if byte == b'}' { Previous::End } else { Previous::Value },
        }
    }

    fn string(&mut self, quote: u8) {
        self.previous = Previous::Value;
        while let Some(found) = memchr::memchr3(quote, b'\\', b'\n', self.rest()) {
            self.at += found + 1;
            if self.bytes[self.at - 1] != b'\\' {
                return;
            }
            self.at += if self.rest().starts_with(b"\r\n") { 2 } else { 1 };
        }
        self.at = self.bytes.len();
    }

    fn template(&mut self) {
        self.previous = Previous::Value;
        while let Some(found) = memchr::memchr3(b'`', b'\\', b'$', self.rest()) {
            self.at += found + 1;
            match self.bytes[self.at - 1] {
                b'`' => return,
                b'\\' => self.at += 1,
                _ if self.rest().starts_with(b"{") => {
                    self.at += 1;
                    return self.open(Opener::Template);
                }
                _ => {}
            }
        }
        self.at = self.bytes.len();
    }

    /// Only a parser can always tell a regular expression from a division, so its brackets count too.
    fn regular_expression(&mut self) -> usize {
        let (mut in_class, mut open, mut deepest) = (false, 0_usize, 0);
        while let Some(&byte) = self.rest().first() {
            self.at += 1;
            match byte {
                b'\\' => self.at += 1,
                b'\n' => break,
                b'/' if !in_class => break,
                b'(' | b'[' | b'{' => (open, in_class) = (open + 1, in_class || byte == b'['),
                b')' | b']' | b'}' => (open, in_class) = (open.saturating_sub(1), in_class && byte != b']'),
                _ => {}
            }
            deepest = deepest.max(open);
        }
        self.previous = Previous::Value;
        deepest * BRACKET
    }
}
