use navigator::inspect::{filtered_field, ignores_conditions};
use registry::{Extension, Relation, Severity, js};

use crate::names::dotted;
use crate::site::Site;
use crate::types::is_used_by_alias;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "ineffective-overwrite",
    level: Severity::Warning,
    summary: "An extension overwrites one that it is never listed with, so both show.",
    explanation: "\
`overwrites` acts within one list, and only while the overwriter is permitted. It does nothing where the two are for
different entity types or menus, or where their conditions never pass together. To remove an extension outright, call
`exclude`.",
    example: "\
 { type: 'dashboard', alias: 'Acme.Dashboard.News', elementName: 'acme-news', meta: { label: 'News' },
   overwrites: 'Umb.Dashboard.UmbracoNews',
-  conditions: [{ alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Media' }] }
+  conditions: [{ alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Content' }] }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let heeds = |x: &Extension<'_>| !ignores_conditions(x.type_name()) && !is_used_by_alias(x.type_name());
    let overwriters = site.own_standard().filter(|x| x.overwrites().next().is_some()).filter(heeds);
    let pairs = overwriters.flat_map(|extension| {
        let targets = site.graph.targets(extension, Relation::Overwrites, extension.type_name());
        targets.into_iter().map(move |target| (extension, target))
    });
    pairs.filter_map(|(extension, target)| judge(site, extension, target)).collect()
}

fn judge<'a>(site: &Site<'a>, extension: Extension<'a>, target: Extension<'a>) -> Option<Problem> {
    let is_disjoint = |field: &&str| {
        let keys = |x: Extension<'a>| js::strings(x.manifest().pointer(field));
        let is_known = |x: Extension<'a>| !x.is_unread(field) && keys(x).next().is_some();
        is_known(extension) && is_known(target) && !keys(extension).any(|key| keys(target).any(|other| other == key))
    };
    let (why, remedy) = if let Some(field) = filtered_field(extension.type_name()).filter(is_disjoint) {
        (
            format!("their `{}` have nothing in common", dotted(field)),
            format!("give it the other's `{}`", dotted(field)),
        )
    } else if site.limits(extension).conflicts().next().is_none()
        && site.limits(extension).excludes(&site.limits(target))
    {
        ("their conditions never pass together".to_owned(), "give it the other's conditions".to_owned())
    } else {
        return None;
    };
    let what = format!("`{}` never overwrites `{}`, which still shows: {why}", extension.alias(), target.alias());
    Some(Problem::new(extension, "/overwrites", what).remedy(remedy + ", or `exclude` the other"))
}
