//! The places that a JavaScript stack names.

/// One call in a script that was served over HTTP.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Frame<'a> {
    pub script: &'a str,
    /// The line and the column, counted from 1.
    pub at: (u32, u32),
}

/// Innermost first.
pub fn frames(stack: &str) -> impl Iterator<Item = Frame<'_>> {
    stack.lines().filter_map(|line| {
        let start = line.find("http://").or_else(|| line.find("https://"))?;
        let (rest, column) = line[start..].trim_end_matches(')').rsplit_once(':')?;
        let (script, line) = rest.rsplit_once(':')?;
        Some(Frame { script, at: (line.parse().ok()?, column.parse().ok()?) })
    })
}

/// A URL without its origin and query. A path stays as it is.
pub fn path_of(url: &str) -> &str {
    let url = url.split(['?', '#']).next().unwrap_or_default();
    url.split_once("://").map_or(url, |(_, rest)| rest.find('/').map_or("/", |start| &rest[start..]))
}
