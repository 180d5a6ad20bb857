use navigator::nearest::quoted;
use registry::{DropCause, Dropped, Manifest, Severity, js};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "duplicate-alias",
    level: Severity::Error,
    summary: "Two manifests have one alias, so Umbraco drops the second.",
    explanation: "\
An alias is unique across all types and all packages, core included. The first to register keeps it. To replace an
extension, give yours an alias of its own and name the other in `overwrites`.

One manifest that is registered twice, as when a bundle exports both a list and its members, is a warning: nothing is
lost, but Umbraco logs an error.",
    example: "\
 { type: 'menu', alias: 'Acme.Menu.Orders', name: 'Orders' },
-{ type: 'menu', alias: 'Acme.Menu.Orders', name: 'Returns' }
+{ type: 'menu', alias: 'Acme.Menu.Returns', name: 'Returns' }",
    find,
};

const MOST_NAMED: usize = 3;

fn find(site: &Site<'_>) -> Vec<Problem> {
    let duplicates = site.graph.registry().dropped().iter().filter(|dropped| dropped.cause == DropCause::Duplicate);
    duplicates.filter_map(|dropped| judge(site, dropped)).collect()
}

fn describe(manifest: &Manifest) -> String {
    let name = manifest.text("name").map(|name| format!(" \"{name}\"")).unwrap_or_default();
    let entity_types: Vec<&str> = js::strings(manifest.pointer("/forEntityTypes")).collect();
    let scope = if entity_types.is_empty() { String::new() } else { format!(" for {}", entity_types.join(", ")) };
    format!("the {}{name}{scope} in {}", manifest.type_name(), manifest.origin())
}

/// Names what a bundle or entry point would have registered.
fn lost_with(site: &Site<'_>, loser: &Manifest) -> String {
    let lost: Vec<&str> = site.lost_by(loser.origin()).collect();
    match lost.len() {
        0 => String::new(),
        1..=MOST_NAMED => format!(", and with it {}", quoted(lost, "and")),
        count => format!(", and with it {count} manifests, such as {}", quoted(&lost[..MOST_NAMED], "and")),
    }
}

fn judge(site: &Site<'_>, Dropped { manifest: loser, by, .. }: &Dropped) -> Option<Problem> {
    let alias = loser.alias();
    let winner = site.graph.registry().manifest(alias).filter(|winner| winner.origin() == by);
    let winner = winner.or_else(|| site.dropped(alias).map(|x| &x.manifest).find(|x| x.origin() == by))?;
    let (blamed, other, role) = if site.blames(loser.origin()) {
        (loser, winner, "this one is kept")
    } else {
        (winner, loser, "this one is dropped")
    };
    if !site.blames(blamed.origin()) {
        return None;
    }
    let problem = |what| Problem::at(blamed.origin_of("/alias"), alias, what);
    if winner.origin() == loser.origin() && winner.fields() == loser.fields() {
        let what = format!("`{alias}` is registered twice, so Umbraco logs an error");
        return Some(problem(what).remedy("export or register it once").at_most(Severity::Warning));
    }
    let is_same_type = winner.type_name() == loser.type_name();
    let across = if is_same_type { "" } else { ", and aliases are unique across all types" };
    let what = format!(
        "`{alias}` is declared twice{across}: {} is kept, and {} is dropped{}",
        describe(winner),
        describe(loser),
        lost_with(site, loser)
    );
    let remedy = if is_same_type && winner.origin().package != loser.origin().package {
        "give it an alias of its own, and use `overwrites` if it is to replace the other"
    } else {
        "give one of them another alias"
    };
    Some(problem(what).beside(other.origin_of("/alias"), role).remedy(remedy))
}
