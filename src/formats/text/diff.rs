use anstyle::Style;

use super::{BAD, BOLD, DIM, GOOD, PLAIN, Page, ToText, UNSURE};
use crate::{AccessChange, Change, ChangeKind, Diff, Effect, Origin};

/// An action can be for dozens of entity types.
const MOST_PLACES: usize = 4;

/// A position that an editor can open. Core's files are not the reader's to open.
pub(in crate::formats) fn position(origin: &Origin) -> Option<String> {
    let file = origin.file.as_ref().filter(|_| !origin.is_core())?;
    Some(origin.line.map_or_else(|| file.to_string(), |line| format!("{file}:{line}")))
}

pub(in crate::formats) fn effect_words(effect: Effect) -> (Style, &'static str) {
    match effect {
        Effect::Loses => (BAD, "loses"),
        Effect::MayLose => (UNSURE, "may lose"),
        Effect::Gains => (GOOD, "gains"),
        _ => (GOOD, "may gain"),
    }
}

pub(in crate::formats) fn place_words(change: &AccessChange) -> String {
    let more = change.places.len().checked_sub(MOST_PLACES + 1).map(|more| format!(" and {} more", more + 1));
    change.places[..change.places.len().min(MOST_PLACES)].join(", ") + &more.unwrap_or_default()
}

fn located(origin: Option<&Origin>) -> String {
    origin.and_then(position).map(|position| format!("  {position}")).unwrap_or_default()
}

fn write_changes(page: &mut Page, heading: &str, changes: &[&Change]) {
    if !changes.is_empty() {
        page.gap();
        page.line(&[(BOLD, heading)]);
    }
    for of_alias in changes.chunk_by(|a, b| a.alias == b.alias) {
        let label = of_alias[0].label.as_ref().map(|label| format!("  \"{label}\""));
        page.line(&[(PLAIN, "  "), (BOLD, &of_alias[0].alias), (PLAIN, &label.unwrap_or_default())]);
        for change in of_alias {
            let mark = match change.change {
                ChangeKind::Added => "    + ",
                ChangeKind::Removed => "    - ",
                _ => "    ~ ",
            };
            let style = if change.breaking { BAD } else { GOOD };
            page.line(&[(style, mark), (PLAIN, &change.message), (DIM, &located(change.origin.as_ref()))]);
        }
    }
}

impl ToText for Diff {
    fn write_text(&self, page: &mut Page) {
        page.table(
            "",
            &[("old", &self.old), ("new", &self.new)].map(|(x, y)| vec![(DIM, x.into()), (PLAIN, y.clone())]),
        );
        write_changes(page, "Breaking changes", &self.told(true));
        write_changes(page, "Other changes", &self.told(false));
        for of_user in self.access.chunk_by(|a, b| a.user == b.user) {
            page.gap();
            page.line(&[(BOLD, &of_user[0].user)]);
            for change in of_user {
                let places = Some(place_words(change)).filter(|x| !x.is_empty()).map(|x| format!(" on {x}"));
                let what = format!(" \"{}\"{}  ", change.label, places.unwrap_or_default());
                page.line(&[(PLAIN, "  "), effect_words(change.effect), (PLAIN, &what), (DIM, &change.alias)]);
                for reason in &change.reasons {
                    page.line(&[(PLAIN, "    "), (PLAIN, &reason.message), (DIM, &located(Some(&reason.origin)))]);
                }
            }
        }
        page.gap();
        self.remarks().iter().for_each(|note| page.line(&[(UNSURE, "note: "), (PLAIN, note)]));
        page.line(&[(if self.breaking { BAD } else { GOOD }.bold(), &self.verdict())]);
    }
}
