use std::collections::HashSet;

use registry::{Extension, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unknown-icon",
    level: Severity::Note,
    summary: "`meta.icon` names an icon that no loaded icon set has, so nothing is drawn in its place.",
    explanation: "\
The icons are core's and those of each `icons` manifest. Only names that begin with `icon-` are judged, and none at all
while one of the sets cannot be read.",
    example: "\
 { type: 'headerApp', kind: 'button', alias: 'Acme.HeaderApp.Mail',
-  meta: { label: 'Mail', href: '/mail', icon: 'icon-mail' } }
+  meta: { label: 'Mail', href: '/mail', icon: 'icon-message' } }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let code = site.code;
    let is_unread = |set: Extension<'_>| !code.icon_sets.contains_key(set.alias());
    if code.core_icons.is_empty() || site.own_of_type("icons").any(is_unread) {
        return Vec::new();
    }
    let known: HashSet<&str> = code.icon_sets.values().flatten().chain(&code.core_icons).map(String::as_str).collect();
    let judge = |extension: Extension<'_>| {
        // A colour may follow the name.
        let icon = extension.manifest().pointer("/meta/icon")?.as_str()?.split(' ').next()?;
        if !icon.starts_with("icon-") || known.contains(icon) {
            return None;
        }
        let what = format!("`{}` has no icon: no loaded icon set has `{icon}`", extension.alias());
        let remedy = site.speller.suggest(icon, known.iter().copied());
        let remedy =
            remedy.unwrap_or_else(|| "name one of core's icons, or add it with an `icons` manifest".to_owned());
        Some(site.given_no_more(Problem::new(extension, "/meta/icon", what).remedy(remedy)))
    };
    site.own_standard().filter_map(judge).collect()
}
