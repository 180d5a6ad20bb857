use navigator::inspect::ignores_conditions;
use registry::{Extension, Severity, js};

use crate::names::a;
use crate::site::{Entry, Site};
use crate::types::is_used_by_alias;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "ignored-field",
    level: Severity::Warning,
    summary: "A field is written that Umbraco does not read there, so a limit that was meant does not apply.",
    explanation: "\
Bundles, entry points, localizations, conditions, modals, icons, themes and property editors are loaded whatever their
`conditions` and `overwrites`. Each of core's conditions reads only some keys of its config, and a permission condition
that is given none of its own passes for everyone.",
    example: "\
 { type: 'entityAction', kind: 'default', alias: 'Acme.EntityAction.Stamp', api: () => import('./stamp.js'),
   forEntityTypes: ['document'], meta: { label: 'Stamp' },
-  conditions: [{ alias: 'Umb.Condition.UserPermission.Document', match: 'Umb.Document.Publish' }] }
+  conditions: [{ alias: 'Umb.Condition.UserPermission.Document', allOf: ['Umb.Document.Publish'] }] }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let unconditional = site.own().filter(|x| ignores_conditions(x.type_name()) || is_used_by_alias(x.type_name()));
    unconditional.flat_map(in_manifest).chain(site.own_entries().filter_map(|entry| in_config(site, entry))).collect()
}

fn in_manifest(extension: Extension<'_>) -> impl Iterator<Item = Problem> {
    let (alias, type_name) = (extension.alias(), a(extension.type_name()));
    let conditions = (!extension.conditions().is_empty()).then(|| {
        let what = format!("`{alias}` is in force for everyone: Umbraco does not read the `conditions` of {type_name}");
        Problem::new(extension, "/conditions", what).remedy("put them on the extensions that it brings or that use it")
    });
    let overwrites = extension.overwrites().next().map(|other| {
        let what =
            format!("`{alias}` does not replace `{other}`: Umbraco does not read the `overwrites` of {type_name}");
        let remedy = match extension.type_name() {
            "localization" => "give it a weight below 100, as the lightest term wins",
            _ => "remove the other from an entry point",
        };
        Problem::new(extension, "/overwrites", what).remedy(remedy)
    });
    conditions.into_iter().chain(overwrites)
}

fn in_config(site: &Site<'_>, entry: Entry<'_>) -> Option<Problem> {
    if entry.demands.flaw.is_some() || entry.demands.is_opaque {
        return None;
    }
    let is_given = |(_, value): &(&String, &serde_json::Value)| js::is_truthy(value) || value.is_boolean();
    let keys = entry.config().as_object()?.iter().filter(is_given).map(|(key, _)| key.as_str());
    let read = site.navigator.config_keys(&entry.demands.alias)?;
    // `match: true` on a condition that reads no config says what the condition does anyway.
    let is_idle = |key: &str| read.is_empty() && key == "match" && entry.config()[key] == true;
    let (used, unused): (Vec<&str>, _) =
        keys.filter(|key| *key != "alias" && !is_idle(key)).partition(|key| read.contains(key));
    let (alias, condition) = (entry.extension.alias(), &entry.demands.alias);
    if let Some(key) = unused.first() {
        let what = format!("in `{alias}`, `{key}` has no effect: `{condition}` does not read it");
        let remedy = match read {
            [] => "remove it, as that condition has no config".to_owned(),
            _ => format!("write {}", navigator::nearest::quoted(read, "or")),
        };
        return Some(entry.problem(what).remedy(remedy));
    }
    // Where `match` is an alternative to lists, only the first of them counts.
    let mut alternatives = read.iter().filter(|key| read.first() == Some(&"match") && used.contains(key));
    let (first, second) = (alternatives.next()?, alternatives.next()?);
    let what = format!("in `{alias}`, `{second}` has no effect: `{condition}` reads only `{first}` when that is given");
    Some(entry.problem(what).remedy("keep one of them"))
}
