//! Text for people at a terminal.

mod catalog;
mod check;
pub(super) mod diff;
mod explanation;
mod lists;
mod look_up;
mod matrix;
mod site;

use std::borrow::Cow;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::{Diagnostic, Severity, Verdict};

/// An answer that has a form for people to read. That form may change in any release.
pub trait ToText {
    #[doc(hidden)]
    fn write_text(&self, page: &mut Page);
}

/// Plain text.
pub fn text(answer: &(impl ToText + ?Sized)) -> String {
    Page::render(answer, false)
}

/// Text with ANSI colors.
pub fn colored_text(answer: &(impl ToText + ?Sized)) -> String {
    Page::render(answer, true)
}

pub(crate) const PLAIN: Style = Style::new();
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const LINK: Style = AnsiColor::Cyan.on_default();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const UNSURE: Style = AnsiColor::Yellow.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();

/// One very long cell should not push every other row's columns aside.
const WIDEST_PADDING: usize = 64;

/// Writes out the characters that would move a terminal's cursor, color its text or reorder it.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars().map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

pub(crate) fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Shown => GOOD,
        Verdict::Undecided => UNSURE,
        Verdict::Hidden => BAD,
    }
}

pub(crate) type Cell = (Style, String);

/// Everything is written through this, which is what keeps a label from acting on the terminal.
#[doc(hidden)]
#[derive(Debug)]
pub struct Page {
    text: String,
    has_color: bool,
}

impl Page {
    fn render(answer: &(impl ToText + ?Sized), has_color: bool) -> String {
        let mut page = Self { text: String::new(), has_color };
        answer.write_text(&mut page);
        page.text
    }

    pub(crate) fn line(&mut self, spans: &[(Style, &str)]) {
        for (style, text) in spans.iter().filter(|(_, text)| !text.is_empty()) {
            let style = if self.has_color { *style } else { PLAIN };
            _ = write!(self.text, "{style}{}{style:#}", printable(text));
        }
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    pub(crate) fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Writes rows in aligned columns.
    pub(crate) fn table(&mut self, indent: &str, rows: &[Vec<Cell>]) {
        let width = |cell: &Cell| printable(&cell.1).width();
        let count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let widest =
            |column| rows.iter().filter_map(|row| row.get(column)).map(width).filter(|x| *x <= WIDEST_PADDING).max();
        let widths: Vec<Option<usize>> = (0..count).map(widest).collect();
        let spaces = " ".repeat(WIDEST_PADDING + 2);
        for row in rows {
            let cells = row.iter().zip(&widths).filter(|(cell, widest)| **widest != Some(0) || !cell.1.is_empty());
            let spans = cells.flat_map(|(cell, widest)| {
                [(cell.0, cell.1.as_str()), (PLAIN, &spaces[..widest.unwrap_or(0).saturating_sub(width(cell)) + 2])]
            });
            self.line(&[(PLAIN, indent)].into_iter().chain(spans).collect::<Vec<_>>());
        }
    }

    /// Writes a table under a heading, unless it has no rows.
    pub(crate) fn section(&mut self, heading: &str, rows: impl IntoIterator<Item = Vec<Cell>>) {
        let rows: Vec<Vec<Cell>> = rows.into_iter().collect();
        if !rows.is_empty() {
            self.gap();
            self.line(&[(BOLD, heading)]);
            self.table("  ", &rows);
        }
    }
}

impl ToText for str {
    fn write_text(&self, page: &mut Page) {
        page.line(&[(PLAIN, self)]);
    }
}

impl ToText for Diagnostic {
    fn write_text(&self, page: &mut Page) {
        let style = match self.severity {
            Severity::Error => BAD,
            Severity::Warning => UNSURE,
            Severity::Note => LINK,
        };
        let numbers = [self.line, self.column].into_iter().flatten().map(|number| format!(":{number}"));
        let position = self.file.as_ref().map(|file| format!("{file}{}: ", numbers.collect::<String>()));
        let heading = format!("{}[{}]", self.severity, self.rule);
        page.line(&[(BOLD, &position.unwrap_or_default()), (style, &heading), (PLAIN, ": "), (PLAIN, &self.message)]);
    }
}
