//! Which cultures have a term for each key.

use std::collections::HashMap;

use registry::Extension;
use serde_json::Value;

use crate::site::Site;

/// The culture that Umbraco falls back on.
pub(crate) const FALLBACK: &str = "en";

pub(crate) struct Dictionary<'a> {
    /// The localizations that have each key.
    sources: HashMap<String, Vec<Extension<'a>>>,
    /// The localizations of the fallback culture whose terms could not be read.
    unread: Vec<Extension<'a>>,
}

pub(crate) fn culture_of(localization: Extension<'_>) -> String {
    localization.meta_text("culture").unwrap_or_default().to_lowercase()
}

/// The keys of a localization, as far as they could be read.
pub(crate) fn keys_of<'a>(site: &Site<'a>, localization: Extension<'a>) -> impl Iterator<Item = String> {
    let areas = localization.meta("localizations").and_then(Value::as_object).into_iter().flatten();
    let inline = areas
        .flat_map(|(area, terms)| terms.as_object().into_iter().flatten().map(move |(key, _)| format!("{area}_{key}")));
    let scripted = site.graph.registry().hints.terms.get(localization.alias()).into_iter().flatten();
    inline.chain(scripted.map(|(key, _)| key.clone()))
}

impl<'a> Dictionary<'a> {
    pub fn new(site: &Site<'a>) -> Self {
        let mut dictionary = Self { sources: HashMap::new(), unread: Vec::new() };
        for localization in site.graph.of_type("localization") {
            keys_of(site, localization).for_each(|key| dictionary.sources.entry(key).or_default().push(localization));
            let has_unread_script = localization.field("js").is_some()
                && !site.graph.registry().hints.terms.contains_key(localization.alias());
            let may_be_fallback = culture_of(localization) == FALLBACK || localization.is_unread("/meta/culture");
            if may_be_fallback && (has_unread_script || localization.has_unread()) {
                dictionary.unread.push(localization);
            }
        }
        dictionary
    }

    pub fn sources(&self, key: &str) -> &[Extension<'a>] {
        self.sources.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn has_fallback(&self, key: &str) -> bool {
        self.sources(key).iter().any(|source| culture_of(*source) == FALLBACK)
    }

    /// Whether a key may have a term in the fallback culture that could not be read.
    pub fn may_have_fallback(&self, site: &Site<'_>, key: &str) -> bool {
        // Core does not have the keys that a package defines for itself.
        let may_be_cores = self.sources(key).is_empty();
        (may_be_cores && !site.has_core) || self.unread.iter().any(|x| may_be_cores || !x.origin().is_core())
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.sources.keys().map(String::as_str)
    }
}
