mod diff;

use std::fmt::Write;

use navigator::condition_words;

use super::catalog::{depended_on, permission, tools};
use crate::{Catalog, CatalogEntry, Matrix, Verdict};

/// An answer that has a Markdown form.
pub trait ToMarkdown {
    #[doc(hidden)]
    fn write_markdown(&self, page: &mut String);
}

/// GitHub-flavored Markdown.
pub fn markdown(answer: &impl ToMarkdown) -> String {
    let mut page = String::new();
    answer.write_markdown(&mut page);
    page.trim().to_owned() + "\n"
}

/// Text that stays text, on one line, in a table cell too.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in super::text::printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A name as code. One that could end the span or the cell is escaped as text.
pub(super) fn code(name: &str) -> String {
    let is_plain = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "._-:/%@ ?=,[]{}\"".contains(c));
    if is_plain { format!("`{name}`") } else { escape(name) }
}

fn codes<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    names.into_iter().map(|name| code(name)).collect::<Vec<_>>().join(", ")
}

/// Writes a table under a heading, unless it has no rows. Cells are already escaped.
pub(super) fn table(page: &mut String, heading: &str, columns: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    let mut rows = rows.into_iter().peekable();
    if rows.peek().is_some() {
        _ = writeln!(page, "\n## {heading}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
        rows.for_each(|cells| _ = writeln!(page, "| {} |", cells.join(" | ")));
    }
}

fn conditions(entry: &CatalogEntry) -> String {
    let never = entry.lacks.iter().map(|lacks| format!("never: it lacks {lacks}"));
    let never = never.chain(entry.not_loaded.then(|| "never: its code does not load".to_owned()));
    let overwrites = entry.overwrites.iter().map(|alias| format!("overwrites {alias}"));
    let words = never.chain(entry.conditions.iter().map(condition_words)).chain(overwrites);
    escape(&words.collect::<Vec<_>>().join("; "))
}

impl ToMarkdown for Catalog {
    fn write_markdown(&self, page: &mut String) {
        page.push_str("# Backoffice catalog\n");
        if let Some(major) = self.umbraco {
            _ = writeln!(page, "\nFor Umbraco {major}.");
        }
        let calls = self.calls.iter().map(|x| {
            let steps = x.after.iter().chain([&x.call]).map(|call| code(&call.to_string())).collect::<Vec<_>>();
            vec![escape(&x.label), x.risk.to_string(), steps.join(", then ")]
        });
        table(page, "Calls", &["Label", "Risk", "Call"], calls);
        let named = |x: &CatalogEntry| vec![code(&x.alias), escape(&x.label), escape(&x.type_name)];
        let landmarks = self.landmarks.iter().map(|x| [named(x), vec![codes(&x.hrefs), conditions(x)]].concat());
        table(page, "Landmarks", &["Alias", "Label", "Type", "Link", "Conditions"], landmarks);
        let controls = self.controls.iter().map(|x| {
            let places =
                x.appears.entity_types.iter().chain(&x.appears.collections).chain(&x.appears.workspace_actions);
            let risk = x.risk.map(|risk| risk.to_string()).unwrap_or_default();
            [named(x), vec![codes(places), risk, conditions(x)]].concat()
        });
        table(page, "Controls", &["Alias", "Label", "Type", "For", "Risk", "Conditions"], controls);
        let paths = self.paths.iter().flat_map(|paths| {
            paths.patterns().map(|(purpose, pattern)| vec![code(&paths.entity_type), escape(purpose), code(pattern)])
        });
        table(page, "Paths", &["Entity type", "Opens", "Pattern"], paths);
        let changes = self.changes.iter().map(|x| {
            vec![
                code(&x.alias),
                escape(&x.change),
                escape(&x.condition.as_ref().map(condition_words).unwrap_or_default()),
            ]
        });
        table(page, "Changes to other extensions", &["Alias", "Change", "Condition"], changes);
        let offered = depended_on(self)
            .into_iter()
            .map(|[sort, name, details]| vec![code(&name), escape(&sort), escape(&details)]);
        table(page, "What others depend on", &["Name", "Type", "Details"], offered);
        let for_copilot =
            self.copilot_tools.iter().map(|x| vec![code(&x.name), escape(&permission(x)), escape(&x.description)]);
        table(page, "Copilot tools", &["Name", "Scope", "Description"], for_copilot);
        let (own, stock) = tools(self);
        let own = own.into_iter().map(|tool| {
            let accepts = tool.accepts.iter().map(|(name, values)| format!("{}: {}", escape(name), codes(values)));
            vec![code(&tool.name), escape(&tool.description), accepts.collect::<Vec<_>>().join("; ")]
        });
        table(page, "Tools", &["Name", "Description", "Accepts"], own);
        if !stock.is_empty() {
            _ = writeln!(page, "\nStock tools: {}.", stock.into_iter().map(code).collect::<Vec<_>>().join(", "));
        }
    }
}

impl ToMarkdown for Matrix<'_> {
    fn write_markdown(&self, page: &mut String) {
        let names: Vec<String> = self.columns.iter().map(|name| escape(name)).collect();
        let columns: Vec<&str> = ["Label", "Alias"].into_iter().chain(names.iter().map(String::as_str)).collect();
        for group in self.rows.chunk_by(|a, b| a.group == b.group) {
            let rows = group.iter().map(|row| {
                let label = "↳ ".repeat(row.depth) + &escape(row.label);
                let cells = row.verdicts.iter().map(Verdict::to_string);
                [label, code(row.alias)].into_iter().chain(cells).collect()
            });
            table(page, &escape(group[0].group), &columns, rows);
        }
    }
}
