//! Byte offsets as lines and columns.

/// Finds a position in logarithmic time, even in a minified file of one line.
#[derive(Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
    /// The bytes that are not the first of their character.
    continuations: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let starts = std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect();
        let searched = if text.is_ascii() { 0 } else { text.len() };
        let continuations = (0..searched).filter(|&at| !text.is_char_boundary(at)).map(|at| at as u32).collect();
        Self { starts, continuations }
    }

    /// The line and the column in characters, both counted from 1.
    pub fn position(&self, offset: u32) -> (u32, u32) {
        let line = self.starts.partition_point(|&start| start <= offset);
        let characters = |end: u32| end - self.continuations.partition_point(|&at| at < end) as u32;
        (line as u32, characters(offset) - characters(self.starts[line - 1]) + 1)
    }

    pub fn line<'t>(&self, text: &'t str, line: u32) -> Option<&'t str> {
        let start = *self.starts.get(line.checked_sub(1)? as usize)?;
        text[start as usize..].split(['\r', '\n']).next()
    }
}
