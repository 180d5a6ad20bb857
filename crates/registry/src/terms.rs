use std::collections::HashMap;

use serde_json::Value;

use crate::{Extension, Registry, js};

/// The English terms that `localization` manifests leave in force.
#[derive(Debug, Clone, Default)]
pub struct Terms(HashMap<String, String>);

const DEFAULT_WEIGHT: f64 = 100.0;

impl Terms {
    /// The terms of an `en-US` user: American English over British, and the lowest weight winning within each.
    pub fn english(registry: &Registry) -> Self {
        let sources: Vec<Extension<'_>> = registry
            .manifests()
            .filter(|manifest| manifest.type_name() == "localization")
            .filter_map(|manifest| registry.extension(manifest.alias()))
            .collect();
        let weight = |x: &Extension<'_>| x.field("weight").and_then(js::to_number).unwrap_or(DEFAULT_WEIGHT);
        let sources = js::heaviest_first(sources, weight);

        let mut terms = HashMap::new();
        for culture in ["en", "en-us"] {
            let mut of_culture = HashMap::new();
            for source in &sources {
                if source.meta_text("culture").is_some_and(|x| x.eq_ignore_ascii_case(culture)) {
                    of_culture.extend(inline_terms(*source));
                    of_culture.extend(registry.hints.terms.get(source.alias()).cloned().unwrap_or_default());
                }
            }
            terms.extend(of_culture.into_iter().filter(|(_, term)| !term.is_empty()));
        }
        Self(terms)
    }

    /// Replaces every `#area_key` in `text` that has a term. Unknown keys stay as they are.
    pub fn localize(&self, text: &str) -> String {
        let mut parts = text.split('#');
        let mut localized = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let end = part.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(part.len());
            let (key, rest) = part.split_at(end);
            match self.0.get(key) {
                Some(term) => localized.extend([term, rest]),
                None => localized.extend(["#", part]),
            }
        }
        localized
    }
}

fn inline_terms(source: Extension<'_>) -> impl Iterator<Item = (String, String)> {
    source.meta("localizations").and_then(Value::as_object).into_iter().flatten().flat_map(|(area, terms)| {
        let terms = terms.as_object().into_iter().flatten();
        terms.filter_map(move |(key, term)| Some((format!("{area}_{key}"), term.as_str()?.to_owned())))
    })
}
