//! A diff as Markdown, for a pull request or release notes.

use std::fmt::Write;

use super::{ToMarkdown, code, escape, table};
use crate::formats::text::diff::{effect_words, place_words, position};
use crate::{Change, Diff, Origin};

/// A message, with the names that it quotes as code.
fn sentence(message: &str) -> String {
    message.split('`').enumerate().map(|(index, part)| if index % 2 == 1 { code(part) } else { escape(part) }).collect()
}

/// Backticks in a value that it quotes would pair up with the message's own.
fn message_of(change: &Change) -> String {
    let has_backtick = [&change.old, &change.new].into_iter().flatten().any(|value| value.to_string().contains('`'));
    if has_backtick { escape(&change.message) } else { sentence(&change.message) }
}

fn named(label: Option<&str>, alias: &str) -> String {
    label.map_or_else(|| code(alias), |label| format!("{} ({})", escape(label), code(alias)))
}

fn source(origin: Option<&Origin>) -> String {
    origin.and_then(position).map(|position| code(&position)).unwrap_or_default()
}

impl ToMarkdown for Diff {
    fn write_markdown(&self, page: &mut String) {
        _ = writeln!(page, "# Backoffice changes\n\nFrom {} to {}.", escape(&self.old), escape(&self.new));
        for (heading, is_breaking) in [("Breaking changes", true), ("Other changes", false)] {
            let changes = self.told(is_breaking).into_iter();
            let rows =
                changes.map(|x| vec![named(x.label.as_deref(), &x.alias), message_of(x), source(x.origin.as_ref())]);
            table(page, heading, &["What", "Change", "Source"], rows);
        }
        for of_user in self.access.chunk_by(|a, b| a.user == b.user) {
            let rows = of_user.iter().map(|change| {
                let reasons =
                    change.reasons.iter().map(|x| format!("{} {}", sentence(&x.message), source(Some(&x.origin))));
                vec![
                    effect_words(change.effect).1.to_owned(),
                    named(Some(&change.label), &change.alias),
                    escape(&place_words(change)),
                    reasons.map(|reason| reason.trim_end().to_owned()).collect::<Vec<_>>().join("; "),
                ]
            });
            table(page, &escape(&of_user[0].user), &["Effect", "What", "Where", "Why"], rows);
        }
        self.remarks().iter().for_each(|note| _ = writeln!(page, "\nNote: {}.", sentence(note)));
        _ = writeln!(page, "\n**{}**", self.verdict());
    }
}
