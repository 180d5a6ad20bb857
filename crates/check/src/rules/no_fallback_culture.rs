use std::collections::HashSet;

use registry::{Extension, Severity};

use crate::site::Site;
use crate::terms::{Dictionary, FALLBACK, culture_of, keys_of};
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "no-fallback-culture",
    level: Severity::Warning,
    summary: "A package's English terms are registered for one region only, and not for `en`.",
    explanation: "\
Umbraco falls back on `en`, and on no regional English. Terms under `en-us` work for the developer whose profile says so,
and show as raw keys to everyone else. A translation into another language, or a regional wording of terms that `en` has,
is not reported.",
    example: "\
 { type: 'localization', alias: 'Acme.Terms',
-  meta: { culture: 'en-us', localizations: { acme: { orders: 'Orders' } } } }
+  meta: { culture: 'en', localizations: { acme: { orders: 'Orders' } } } }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let dictionary = Dictionary::new(site);
    let fallbacks = site.graph.of_type("localization").filter(|localization| culture_of(*localization) == FALLBACK);
    let mut settled: HashSet<&str> = fallbacks.map(|localization| &*localization.origin().package).collect();
    let mut problems = Vec::new();
    for localization in site.own_of_type("localization").filter(|x| is_regional_english(*x)) {
        let lacks_fallback = |key: &String| !dictionary.has_fallback(key) && !dictionary.may_have_fallback(site, key);
        let Some(key) = keys_of(site, localization).find(lacks_fallback) else { continue };
        if settled.insert(&localization.origin().package) {
            let what = format!(
                "`{}` is for `{}` alone, and its package has no localization for the fallback culture `{FALLBACK}`, so \
                 users of any other culture see raw keys such as `#{key}`",
                localization.alias(),
                culture_of(localization),
            );
            let remedy = format!("register the terms under the culture `{FALLBACK}`");
            problems.push(site.given_no_more(Problem::new(localization, "/meta/culture", what).remedy(remedy)));
        }
    }
    problems
}

fn is_regional_english(localization: Extension<'_>) -> bool {
    culture_of(localization).strip_prefix(FALLBACK).is_some_and(|region| region.starts_with(['-', '_']))
}
