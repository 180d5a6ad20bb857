use std::collections::BTreeSet;

use registry::{Severity, js};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unknown-verb",
    level: Severity::Warning,
    summary: "A permission condition asks for a verb that no user group can be given.",
    explanation: "\
A group is given the verbs that `entityUserPermission` manifests list in `meta.verbs`. Administrators get no bypass, so a
misspelt verb hides the extension from everyone. Only the server can grant a verb that no manifest lists.",
    example: "\
 { type: 'entityAction', kind: 'default', alias: 'Acme.EntityAction.Stamp', api: () => import('./stamp.js'),
   forEntityTypes: ['document'], meta: { label: 'Stamp' },
-  conditions: [{ alias: 'Umb.Condition.UserPermission.Document', allOf: ['Umb.Document.Published'] }] }
+  conditions: [{ alias: 'Umb.Condition.UserPermission.Document', allOf: ['Umb.Document.Publish'] }] }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let permissions = || site.graph.of_type("entityUserPermission");
    if permissions().any(|permission| permission.is_unread("/meta/verbs")) {
        return Vec::new();
    }
    let known: BTreeSet<&str> = permissions().flat_map(|permission| js::strings(permission.meta("verbs"))).collect();
    let mut problems = Vec::new();
    for entry in site.own_entries().filter(|entry| entry.demands.flaw.is_none() && !entry.demands.is_opaque) {
        let subject = entry.demands.alias.strip_prefix("Umb.Condition.UserPermission.");
        let lists = ["allOf", "oneOf"].into_iter().filter(|_| subject.is_some_and(|subject| subject != "Language"));
        for verb in lists.flat_map(|key| js::strings(entry.config().get(key))).filter(|verb| !known.contains(verb)) {
            let what = format!(
                "`{}` asks for the permission `{verb}`, which no user group can be given",
                entry.extension.alias()
            );
            let remedy = site.speller.suggest(verb, known.iter().copied());
            let remedy = remedy.unwrap_or_else(|| "register an entityUserPermission with that verb".to_owned());
            problems.extend(site.given_no(verb, entry.problem(what).remedy(remedy)));
        }
    }
    problems
}
