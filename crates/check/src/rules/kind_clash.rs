use registry::{Manifest, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "kind-clash",
    level: Severity::Warning,
    summary: "Two kinds have one `matchType` and `matchKind`, so the later replaces the other for every extension.",
    explanation: "\
Umbraco finds a kind by its type and name, whatever its alias, and keeps the last one registered. A package's kind that is
named like one of core's changes core's own extensions. The same kind registered twice is not reported.",
    example: "\
 { type: 'kind', alias: 'Acme.Kind.Button', matchType: 'headerApp', manifest: { elementName: 'acme-button' },
-  matchKind: 'button' }
+  matchKind: 'acmeButton' }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    site.graph.registry().replaced_kinds().iter().filter_map(|loser| judge(site, loser)).collect()
}

fn judge(site: &Site<'_>, loser: &Manifest) -> Option<Problem> {
    let (type_name, name) = (loser.text("matchType")?, loser.text("matchKind")?);
    let winner = site.kinds_of(type_name).find(|kind| kind.text("matchKind") == Some(name))?;
    if !site.blames(winner.origin()) || winner.fields() == loser.fields() {
        return None;
    }
    let what = format!(
        "`{}` replaces `{}` in {}, for every {type_name} of the kind `{name}`: the last kind registered wins",
        winner.alias(),
        loser.alias(),
        loser.origin(),
    );
    let problem = Problem::at(winner.origin_of("/matchKind"), winner.alias(), what);
    Some(
        problem
            .beside(loser.origin_of("/matchKind"), "this one is replaced")
            .remedy("give it a `matchKind` of its own"),
    )
}
