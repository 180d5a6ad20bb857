//! Findings, each with its line of source.

use std::collections::HashMap;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use check::Problem;
use extract::Files;

use super::{BAD, BOLD, GOOD, PLAIN, Page, ToText, UNSURE, printable};
use crate::check::Target;
use crate::{CheckReport, Severity};

/// How many characters of a line are shown on each side of a position. A minified script is all one line.
const CONTEXT: usize = 100;
const MOST_INNER_LINES: usize = 3;
/// Beyond this many characters, the last line counts the packages in place of naming them.
const LONGEST_NAMES: usize = 40;

impl ToText for CheckReport {
    fn write_text(&self, page: &mut Page) {
        let renderer = if page.has_color { Renderer::styled() } else { Renderer::plain() }.term_width(4 * CONTEXT);
        let mut sources = Sources { files: &self.sources, lines: HashMap::new() };
        for problem in &self.problems {
            page.text.extend([&render(&renderer, problem, &mut sources), "\n\n"]);
        }
        let subject = match (self.packages.len(), self.packages.join(", ")) {
            (0, _) => String::new(),
            (count @ 2.., names) if names.chars().count() > LONGEST_NAMES => format!("{count} packages on "),
            (_, names) => format!("{names} on "),
        };
        for target in &self.targets {
            verdict(page, &format!("{subject}{}: ", target.description), target);
            let outcomes = self.outcomes.iter().filter(|outcome| outcome.umbraco == target.umbraco);
            super::site::outcomes(page, &outcomes.collect::<Vec<_>>());
        }
        if self.targets.is_empty() {
            verdict(page, "Nothing could be loaded: ", &Target::new("", "", &self.problems));
        }
    }
}

fn verdict(page: &mut Page, heading: &str, target: &Target) {
    let counts = [(target.errors, "error", BAD), (target.warnings, "warning", UNSURE), (target.notes, "note", PLAIN)];
    let counts = || counts.iter().filter(|(count, ..)| *count > 0);
    let words: Vec<String> =
        counts().map(|(count, noun, _)| format!("{count} {noun}{}", if *count == 1 { "" } else { "s" })).collect();
    match counts().next() {
        Some((.., style)) => page.line(&[(BOLD, heading), (*style, &words.join(", "))]),
        None => page.line(&[(BOLD, heading), (GOOD, "no findings")]),
    }
}

/// Reads each file once.
struct Sources<'a> {
    files: &'a Files,
    lines: HashMap<&'a str, Vec<Vec<char>>>,
}

/// A part of one line, made printable.
struct Excerpt {
    line: usize,
    text: String,
    marked: std::ops::Range<usize>,
}

impl<'a> Sources<'a> {
    fn excerpt(&mut self, (file, line, column): Position<'a>) -> Option<Excerpt> {
        let read =
            |file: &&str| self.files.source_lines(file).into_iter().flatten().map(|x| x.chars().collect()).collect();
        let line = line? as usize;
        let (characters, following) =
            self.lines.entry(file?).or_insert_with_key(read).get(line.checked_sub(1)?..)?.split_first()?;
        let start = (column.unwrap_or(1) as usize).saturating_sub(1).min(characters.len());
        let (from, to) = (start.saturating_sub(CONTEXT), (start + CONTEXT).min(characters.len()));
        let end = start + token_length(&characters[start..to]);
        let part = |part: &[char]| printable(&String::from_iter(part).replace('\t', " ")).into_owned();
        let cut = |is_cut| if is_cut { "…" } else { "" };
        let (before, marked) =
            (cut(from > 0).to_owned() + &part(&characters[from..start]), part(&characters[start..end]));
        let mut text = [&before, &marked, &part(&characters[end..to]), cut(to < characters.len())].concat();
        // An opening bracket says little without what it holds.
        if text.trim_end().ends_with(['{', '[']) && marked.ends_with(['{', '[']) {
            let inner = following.iter().take(MOST_INNER_LINES).take_while(|next| indent(next) > indent(characters));
            inner.for_each(|next| text.extend(["\n", &part(&next[..next.len().min(CONTEXT)])]));
        }
        Some(Excerpt { line, text, marked: before.len()..before.len() + marked.len() })
    }
}

fn indent(line: &[char]) -> usize {
    line.iter().take_while(|c| c.is_whitespace()).count()
}

/// How much to underline: up to the end of the property, object or call that begins here, as far as this line has it.
fn token_length(characters: &[char]) -> usize {
    let (mut depth, mut quote) = (0, None);
    let is_end = |c: &char| {
        match (quote, c) {
            (Some(open), _) => quote = Some(open).filter(|open| open != c),
            (None, '"' | '\'' | '`') => quote = Some(*c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ',' | ';' | ')' | ']' | '}') if depth == 0 => return true,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        false
    };
    let length = characters.iter().position(is_end).unwrap_or(characters.len());
    characters[..length].iter().rposition(|c| !c.is_whitespace()).map_or(characters.len().min(1), |last| last + 1)
}

type Position<'a> = (Option<&'a str>, Option<u32>, Option<u32>);

fn render<'a>(renderer: &Renderer, problem: &'a Problem, sources: &mut Sources<'a>) -> String {
    let (what, remedy) = problem.parts();
    let level = match problem.diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut show = |group: Group<'a>, position: Position<'a>, kind: AnnotationKind| {
        let Some(file) = position.0 else { return group };
        let origin = position.1.into_iter().fold(Origin::path(printable(file)), |x, line| x.line(line as usize));
        let origin = position.2.into_iter().fold(origin, |x, column| x.char_column(column as usize));
        let Some(Excerpt { line, text, marked }) = sources.excerpt(position) else { return group.element(origin) };
        // A snippet works out its own column, which is the file's only if nothing before it was cut or written out.
        let has_true_column = Some(text[..marked.start].chars().count() as u32 + 1) == position.2;
        let snippet = Snippet::source(text).line_start(line).fold(false).annotation(kind.span(marked));
        if has_true_column {
            group.element(snippet.path(printable(file)))
        } else {
            group.element(origin).element(snippet)
        }
    };
    let title = level.primary_title(printable(what)).id(problem.diagnostic.rule.as_str());
    let mut groups = vec![show(Group::with_title(title), problem.position(), AnnotationKind::Primary)];
    if let Some((origin, label)) = problem.related.as_ref().filter(|(origin, _)| !origin.is_core()) {
        let group = Group::with_title(Level::NOTE.secondary_title(printable(label)));
        groups.push(show(group, (origin.file.as_deref(), origin.line, origin.column), AnnotationKind::Context));
    }
    groups.extend(remedy.map(|remedy| Group::with_title(Level::HELP.secondary_title(printable(remedy)))));
    renderer.render(&groups)
}
