use navigator::inspect::ignores_conditions;
use navigator::nearest::quoted;
use registry::{Extension, Severity};

use crate::site::{Entry, Site};
use crate::types::{is_used_by_alias, never_shows};
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "invalid-condition",
    level: Severity::Error,
    summary: "A condition is written in a way that never passes.",
    explanation: "\
`conditions` is a list of objects, each with an `alias`. `match` takes one value and `oneOf` a list, and not every
condition reads both. `Umb.Condition.MenuAlias` is registered, but never passes.",
    example: "\
 { type: 'dashboard', alias: 'Acme.Dashboard.Stock', elementName: 'acme-stock', meta: { label: 'Stock' }, conditions: [
-  { alias: 'Umb.Condition.SectionAlias', match: ['Umb.Section.Content', 'Umb.Section.Media'] },
+  { alias: 'Umb.Condition.SectionAlias', oneOf: ['Umb.Section.Content', 'Umb.Section.Media'] },
 ] }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    site.own_standard()
        .filter_map(as_list)
        .chain(site.own_entries().filter_map(|entry| as_entry(site, entry)))
        .collect()
}

fn as_list(extension: Extension<'_>) -> Option<Problem> {
    let (alias, type_name) = (extension.alias(), extension.type_name());
    let is_read = !ignores_conditions(type_name) && !is_used_by_alias(type_name);
    extension.field("conditions").filter(|list| is_read && !list.is_array() && !list.is_null())?;
    let what = format!("`{alias}` {}: its `conditions` is not a list, so Umbraco throws", never_shows(type_name));
    Some(Problem::new(extension, "/conditions", what).remedy("write a list of objects, each with an `alias`"))
}

fn as_entry(site: &Site<'_>, entry: Entry<'_>) -> Option<Problem> {
    let (flaw, condition, config) = (entry.demands.flaw?, entry.demands.alias.as_str(), entry.config());
    let lead = format!("`{}` {}", entry.extension.alias(), never_shows(entry.extension.type_name()));
    if condition.is_empty() {
        let problem = entry.problem(format!("{lead}: one of its conditions never passes, as {flaw}"));
        return Some(problem.remedy(format!("write `{{ \"alias\": \"{}\" }}`", config.as_str().unwrap_or("…"))));
    }
    // One that is not registered is for `unknown-condition`.
    site.graph.get_of_type("condition", condition)?;
    let remedy = match site.navigator.config_keys(condition) {
        None => "give that condition its code".to_owned(),
        Some([]) => "drop the condition".to_owned(),
        Some(read) if config["match"].is_array() && read.contains(&"oneOf") => "write `oneOf` for a list".to_owned(),
        Some(read) => format!("correct its config, of which it reads only {}", quoted(read, "and")),
    };
    Some(entry.problem(format!("{lead}: `{condition}` never passes, as {flaw}")).remedy(remedy))
}
