//! In rich text, an empty tag marks the place of each block. The markup gives their order; the layout does not.

use std::ops::Range;

const OPENING: &str = "<umb-rte-block";
const CLOSING: &str = "</umb-rte-block";
const KEY: &str = "data-content-key=";

pub struct Tag<'m> {
    pub key: &'m str,
    span: Range<usize>,
    is_inline: bool,
}

pub fn tags(markup: &str) -> Vec<Tag<'_>> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(tag) = next_tag(markup, from) {
        from = tag.span.end;
        found.push(tag);
    }
    found
}

fn next_tag(markup: &str, from: usize) -> Option<Tag<'_>> {
    let find = |text: &str, from: usize| markup[from..].find(text).map(|offset| from + offset);
    let start = find(OPENING, from)?;
    let opened = find(">", start)? + 1;
    let closing = find(CLOSING, opened).filter(|closing| !markup[opened..*closing].contains(OPENING));
    let end = closing.and_then(|closing| find(">", closing)).map_or(opened, |last| last + 1);
    let attribute = markup[start..opened].split_once(KEY).map_or("", |(_, rest)| rest);
    let key = attribute.split(['"', '\'']).nth(1).unwrap_or_default();
    Some(Tag { key, span: start..end, is_inline: markup[start + OPENING.len()..].starts_with("-inline") })
}

pub fn without(markup: &str, key: &str) -> String {
    let mut markup = markup.to_owned();
    while let Some(span) = tags(&markup).into_iter().find(|tag| tag.key == key).map(|tag| tag.span) {
        markup = [&markup[..span.start], &markup[span.end..]].concat();
    }
    markup
}

/// Puts a block's tag before the one at `index`, else at the end.
pub fn with(markup: &str, key: &str, is_inline: bool, index: usize) -> String {
    let tags = tags(markup);
    let next = tags.get(index);
    let suffix = if is_inline { "-inline" } else { "" };
    let needs_paragraph = is_inline && !next.is_some_and(|next| next.is_inline);
    let (open, close) = if needs_paragraph { ("<p>", "</p>") } else { ("", "") };
    let (before, after) = markup.split_at(next.map_or(markup.len(), |next| next.span.start));
    format!("{before}{open}{OPENING}{suffix} {KEY}\"{key}\">{CLOSING}{suffix}>{close}{after}")
}
