use navigator::condition_words;
use serde_json::Value;

use super::{BAD, BOLD, Cell, DIM, GOOD, PLAIN, Page, ToText, UNSURE, verdict_style};
use crate::{ConditionReport, Explanation, Finding, Related, Verdict};

/// A user's verbs run to dozens, and the first few are enough to recognize them by.
const MOST_ITEMS: usize = 6;

fn found_words(finding: &Finding) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let found = match &finding.found {
        None => return "not known".to_owned(),
        Some(Value::Array(items)) if items.is_empty() => "an empty list".to_owned(),
        Some(Value::Array(items)) if items.len() > MOST_ITEMS => format!("{} items", items.len()),
        Some(Value::Array(items)) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Some(value) => plain(value),
    };
    let decided_by = finding.decided_by.as_ref().map(|id| format!(", by {id}")).unwrap_or_default();
    format!("found {found}{decided_by}")
}

fn write_condition(page: &mut Page, condition: &ConditionReport) {
    let outcome = |passes: Option<bool>| match passes {
        Some(true) => (GOOD, "passes   "),
        Some(false) => (BAD, "fails    "),
        None => (UNSURE, "undecided"),
    };
    let (words, origin) = (condition_words(&condition.config), format!("  {}", condition.origin));
    page.line(&[(PLAIN, "  "), outcome(condition.passes), (PLAIN, "  "), (PLAIN, &words), (DIM, &origin)]);
    let indent = (PLAIN, "             ");
    for finding in &condition.findings {
        let wanted = format!("{} must {}: ", finding.fact, finding.expected);
        page.line(&[indent, (PLAIN, &wanted), (outcome(finding.passes).0, &found_words(finding))]);
    }
    if let Some(note) = &condition.note {
        page.line(&[indent, (PLAIN, note)]);
    }
}

fn related_row(related: &Related) -> Vec<Cell> {
    vec![
        (verdict_style(related.verdict), related.verdict.to_string()),
        (PLAIN, related.type_name.clone()),
        (PLAIN, related.alias.clone()),
        (PLAIN, format!("weight {}", related.weight)),
        (DIM, related.origin.to_string()),
    ]
}

impl ToText for Explanation {
    fn write_text(&self, page: &mut Page) {
        page.line(&[(BOLD, &self.alias), (PLAIN, "  "), (verdict_style(self.verdict), &self.verdict.to_string())]);
        let what = format!("{} \"{}\", weight {}, from {}", self.type_name, self.label, self.weight, self.origin);
        page.line(&[(DIM, &what)]);
        let places = [
            ("sections", &self.appears.sections),
            ("entity types", &self.appears.entity_types),
            ("menus", &self.appears.menus),
            ("workspaces", &self.appears.workspaces),
            ("workspace actions", &self.appears.workspace_actions),
            ("collections", &self.appears.collections),
        ];
        let places = places.into_iter().filter(|(_, names)| !names.is_empty());
        page.section(
            "Can appear in",
            places.map(|(sort, names)| vec![(DIM, sort.to_owned()), (PLAIN, names.join(", "))]),
        );
        let mut places =
            self.places.iter().map(|(name, x)| vec![(verdict_style(*x), x.to_string()), (PLAIN, name.clone())]);
        if self.places.values().all(|verdict| *verdict == self.verdict) {
            page.section("Judged at", places.next());
        } else {
            page.section("Judged at", places);
        }
        if !self.conditions.is_empty() {
            page.gap();
            page.line(&[(BOLD, "Conditions")]);
            self.conditions.iter().for_each(|condition| write_condition(page, condition));
        }
        page.section("Reached through", self.within.iter().map(related_row));
        let heaviest = self.after.iter().map(|other| other.weight).fold(f64::MIN, f64::max);
        page.section(
            &format!("Comes after (a weight above {heaviest} would put it first)"),
            self.after.iter().map(related_row),
        );
        page.section("Named in the overwrites of", self.overwritten_by.iter().map(related_row));
        page.section("Dropped for having the same alias", self.duplicates.iter().map(related_row));
        page.gap();
        if self.verdict != Verdict::Hidden {
            page.line(&[(PLAIN, &self.summary)]);
        }
        for cause in &self.causes {
            page.line(&[(BAD, "Hidden because "), (PLAIN, &cause.message), (PLAIN, ".")]);
            page.line(&[(GOOD, "  To reveal it: "), (PLAIN, &cause.remedy)]);
        }
    }
}

/// One explanation for each context, under the context's name.
impl ToText for [(Option<&str>, &Explanation)] {
    fn write_text(&self, page: &mut Page) {
        for (index, (name, explanation)) in self.iter().enumerate() {
            page.gap();
            page.line(&[(BOLD, "── "), (BOLD, &name.map_or_else(|| format!("Context {}", index + 1), str::to_owned))]);
            explanation.write_text(page);
        }
    }
}
