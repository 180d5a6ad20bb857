use navigator::nearest::quoted;
use registry::{Extension, Severity};

use crate::names::did_you_mean;
use crate::site::Site;
use crate::terms::{Dictionary, FALLBACK, culture_of};
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "missing-term",
    level: Severity::Warning,
    summary: "A label names a term that the fallback culture lacks, so users read the raw key.",
    explanation: "\
Umbraco looks `#area_key` up in the user's culture, then in its language, then in `en`. If none has it, the key shows as it
is. So does a key without its `#`. A `#` that begins no key, as in `C# tools` or `Issue #12`, is not reported.",
    example: "\
 { type: 'localization', alias: 'Acme.Terms', meta: { culture: 'en', localizations: { acme: { shop: 'Shop' } } } },
-{ type: 'section', alias: 'Acme.Section.Shop', meta: { label: '#acme_shops', pathname: 'shop' } }
+{ type: 'section', alias: 'Acme.Section.Shop', meta: { label: '#acme_shop', pathname: 'shop' } }",
    find,
};

const LOCALIZED: [&str; 3] = ["label", "headline", "description"];

fn find(site: &Site<'_>) -> Vec<Problem> {
    let dictionary = Dictionary::new(site);
    let mut problems = Vec::new();
    for extension in site.own_standard() {
        for field in LOCALIZED {
            let pointer = format!("/meta/{field}");
            let Some(text) = extension.manifest().pointer(&pointer).and_then(|text| text.as_str()) else { continue };
            problems.extend(keys_in(text).filter_map(|key| judge(site, &dictionary, extension, field, key)));
            if dictionary.has_fallback(text) {
                let what = format!(
                    "the {field} of `{}` shows as `{text}`: a key is looked up only after a `#`",
                    extension.alias()
                );
                problems.push(Problem::new(extension, &pointer, what).remedy(did_you_mean(&format!("#{text}"))));
            }
        }
    }
    problems
}

/// What follows each `#`, where that was meant as a key.
fn keys_in(text: &str) -> impl Iterator<Item = &str> {
    let is_one_word = text.starts_with('#') && !text.contains(' ');
    let words =
        text.split('#').skip(1).filter_map(|part| part.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next());
    words.filter(move |key| key.starts_with(|c: char| c.is_ascii_alphabetic()) && (is_one_word || key.contains('_')))
}

fn judge(
    site: &Site<'_>,
    dictionary: &Dictionary<'_>,
    extension: Extension<'_>,
    field: &str,
    key: &str,
) -> Option<Problem> {
    if dictionary.has_fallback(key) || dictionary.may_have_fallback(site, key) {
        return None;
    }
    let (alias, sources) = (extension.alias(), dictionary.sources(key));
    let problem = |what| Problem::new(extension, &format!("/meta/{field}"), what);
    let Some(source) = sources.first() else {
        let what = format!(
            "the {field} of `{alias}` shows the raw key `#{key}`: no localization for `{FALLBACK}` has that term"
        );
        let remedy = site.speller.suggest(key, dictionary.keys());
        let remedy = remedy.unwrap_or_else(|| format!("add it to a localization with the culture `{FALLBACK}`"));
        return Some(site.given_no_more(problem(what).remedy(remedy)));
    };
    let cultures = quoted(sources.iter().take(5).map(|source| culture_of(*source)), "and");
    let what = format!(
        "the {field} of `{alias}` has a term only in {cultures} (`{}`), so users of any other culture see the raw key `#{key}`",
        source.alias()
    );
    Some(site.given_no_more(problem(what).remedy(format!("add it under the fallback culture, `{FALLBACK}`"))))
}
