//! Names that were found, and how to use a condition or a kind.

use check::{ConditionUsage, KindUsage};
use serde_json::Value;

use super::{BAD, BOLD, Cell, DIM, PLAIN, Page, ToText, UNSURE};
use crate::find::Match;
use crate::{Entry, Matches, Verdict};

fn match_row(found: &Match) -> Vec<Cell> {
    let usage =
        found.match_type.as_ref().zip(found.kind.as_ref()).map(|(of, kind)| format!("type: {of}, kind: {kind}"));
    let words = usage.or(found.passes_when.map(str::to_owned)).or(found.module.clone()).or(found.label.clone());
    vec![
        (PLAIN, found.alias.clone()),
        (DIM, found.type_name.clone()),
        (PLAIN, words.unwrap_or_default()),
        (DIM, found.package.clone().unwrap_or_default()),
        (BAD, found.deprecated.as_ref().map(|_| "deprecated".to_owned()).unwrap_or_default()),
    ]
}

impl ToText for Matches {
    fn write_text(&self, page: &mut Page) {
        if self.approximate {
            page.line(&[(UNSURE, "Nothing has all of these words. The nearest:")]);
        }
        page.table("", &self.matches.iter().map(match_row).collect::<Vec<_>>());
        if self.total == 0 {
            page.line(&[(PLAIN, "No matches.")]);
        } else if self.total > self.matches.len() {
            page.line(&[(DIM, &format!("{} of {}; --skip and --take give others", self.matches.len(), self.total))]);
        }
    }
}

fn rows<const N: usize>(parts: [(&str, String); N]) -> impl Iterator<Item = Vec<Cell>> {
    parts
        .into_iter()
        .filter(|(_, words)| !words.is_empty())
        .map(|(name, words)| vec![(DIM, name.to_owned()), (PLAIN, words)])
}

fn json(value: Option<&Value>) -> String {
    value.map(Value::to_string).unwrap_or_default()
}

fn write_condition(page: &mut Page, usage: &ConditionUsage) {
    let keys = match usage.config_keys.as_deref() {
        None => "only its code can tell".to_owned(),
        Some([]) => "none".to_owned(),
        Some(keys) => keys.join(", "),
    };
    let parts = [
        ("passes when", usage.passes_when.clone()),
        ("config keys", keys),
        ("where", usage.place.clone()),
        ("never in", usage.never_in.join(", ")),
        ("only in a modal", usage.only_in_modals.join(", ")),
        ("used by", usage.used_by.join(", ")),
        ("example", json(usage.example.as_ref())),
    ];
    page.section("Using it", rows(parts));
}

fn write_kind(page: &mut Page, usage: &KindUsage) {
    let parts = [
        ("write", format!("type: {}, kind: {}", usage.match_type, usage.match_kind)),
        ("it gives", json(Some(&usage.gives))),
        ("others also set", usage.usual.join(", ")),
        ("example", json(usage.example.as_ref())),
        ("note", usage.note.unwrap_or_default().to_owned()),
    ];
    page.section("Using it", rows(parts));
    page.section(
        "Needs",
        usage.needs.iter().map(|x| vec![(PLAIN, x.field.clone()), (DIM, format!("without it, {}", x.without))]),
    );
}

impl ToText for Entry {
    fn write_text(&self, page: &mut Page) {
        let about = &self.explanation;
        // Neither a condition nor a kind is drawn, so "shown" would only mislead.
        if (self.condition.is_some() || self.kind.is_some())
            && about.verdict == Verdict::Shown
            && about.duplicates.is_empty()
        {
            page.line(&[
                (BOLD, &about.alias),
                (PLAIN, "  "),
                (DIM, &format!("{} from {}", about.type_name, about.origin)),
            ]);
        } else {
            about.write_text(page);
        }
        self.condition.iter().for_each(|usage| write_condition(page, usage));
        self.kind.iter().for_each(|usage| write_kind(page, usage));
    }
}

/// One entry for each context, under the context's name.
impl ToText for [(Option<&str>, &Entry)] {
    fn write_text(&self, page: &mut Page) {
        let Some((_, first)) = self.first() else { return };
        if first.condition.is_some() || first.kind.is_some() {
            return first.write_text(page);
        }
        self.iter().map(|(name, entry)| (*name, &entry.explanation)).collect::<Vec<_>>().write_text(page);
    }
}
