//! What the person is asked to approve, in plain words.

use navigator::Risk;

use crate::wire::wire;

const MOST_NAMED: usize = 10;
const LONGEST_VALUE: usize = 120;

wire! { in
    pub struct FieldChange {
        field: String,
        /// As text.
        value: Option<String>,
    }

    /// What a call is about to do.
    #[derive(Default)]
    #[serde(default)]
    pub struct Consequence {
        /// The label of the action.
        action: String,
        /// The names of the items that it is done to.
        items: Vec<String>,
        /// The names of languages.
        cultures: Vec<String>,
        /// The names of what is selected in the action's modal.
        picked: Vec<String>,
        changes: Vec<FieldChange>,
        /// The names of the first items below, and how many there are.
        children: Vec<String>,
        child_count: usize,
        /// The person's unsaved edits that would be lost.
        loses: Vec<String>,
        risk: Option<Risk>,
    }
}

wire! { out
    pub struct Wording {
        pub headline: String,
        pub changes: Vec<String>,
        pub warnings: Vec<String>,
    }
}

fn listed(names: &[String], total: usize, quote: &str) -> String {
    let mut words: Vec<String> = names.iter().take(MOST_NAMED).map(|name| format!("{quote}{name}{quote}")).collect();
    if total > words.len() {
        words.push(format!("{} more", total - words.len()));
    }
    match words.as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

impl Consequence {
    pub fn word(&self) -> Wording {
        let part = |lead: &str, names: &[String], quote| {
            if names.is_empty() { String::new() } else { format!(" {lead}{}", listed(names, names.len(), quote)) }
        };
        let verb = match self.action.as_str() {
            "Save and publish" => "Publish",
            label => label.strip_suffix(" to").unwrap_or(label),
        };
        let is_to = self.action.ends_with(" to") || ["Move", "Duplicate", "Restore"].contains(&verb);
        let headline = [
            verb.to_owned(),
            part("", &self.items, "\""),
            part("in ", &self.cultures, ""),
            part(if is_to { "to " } else { "with " }, &self.picked, "\""),
        ];
        let change = |FieldChange { field, value }: &FieldChange| match value.as_deref() {
            None => format!("{field} is changed"),
            Some("") => format!("{field} is emptied"),
            Some(text) => {
                let end = if text.chars().count() > LONGEST_VALUE { "…" } else { "" };
                format!("{field}: {}{end}", text.chars().take(LONGEST_VALUE).collect::<String>())
            }
        };
        let warnings = [
            (!self.loses.is_empty()).then(|| format!("You lose your unsaved changes to{}.", part("", &self.loses, ""))),
            (self.child_count > 0).then(|| format!("Below it: {}.", listed(&self.children, self.child_count, "\""))),
            (self.risk == Some(Risk::Permanent)).then(|| "This cannot be undone.".to_owned()),
            (self.risk == Some(Risk::Security)).then(|| "This changes who can do what.".to_owned()),
        ];
        Wording {
            headline: headline.concat(),
            changes: self.changes.iter().map(change).collect(),
            warnings: warnings.into_iter().flatten().collect(),
        }
    }
}
