//! The search for a true name: of an extension, a kind, an entity type, a verb, an icon or an export.

mod candidates;
mod score;

use std::collections::BTreeSet;

use navigator::nearest::{did_you_mean, nearest};
use serde::Serialize;

use self::candidates::{Candidate, SORTS};
use self::score::Query;
use crate::Backoffice;

/// One name that was found.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Match {
    /// The name, as it must be written.
    pub alias: String,
    /// A manifest's type, or one of `entityType`, `verb`, `icon` and `export`.
    #[serde(rename = "type")]
    pub type_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// An extension's kind, or the name by which a kind is asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// The type that a kind is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub match_type: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub entity_types: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passes_when: Option<&'static str>,
    /// Where an export is imported from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deprecated: Option<String>,
    /// None for core.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub package: Option<String>,
}

/// What `find` found, best first.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[doc(hidden)]
pub struct Matches {
    pub matches: Vec<Match>,
    /// How many there are, whichever of them `matches` holds.
    pub total: usize,
    /// Nothing has all the words, so these have most of them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub approximate: bool,
    /// Which Umbraco these names are true of.
    pub umbraco: String,
}

/// Why a search cannot be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[doc(hidden)]
pub enum FindError {
    #[error("give a word to search for, or a type to list")]
    NoWords,
    #[error("give at most {} words", score::MOST_WORDS)]
    TooManyWords,
    #[error("nothing has the type `{0}`{hint}", hint = did_you_mean(.1))]
    UnknownType(String, Vec<String>),
}

impl Backoffice {
    /// Every name that has these words. With no words, it lists a type. For the command.
    #[doc(hidden)]
    pub fn find(&self, words: &str, type_name: Option<&str>) -> Result<Matches, FindError> {
        let type_name = type_name.map(|name| self.type_called(name)).transpose()?;
        let query = Query::new(words);
        match query.len() {
            0 if type_name.is_none() => return Err(FindError::NoWords),
            count if count > score::MOST_WORDS => return Err(FindError::TooManyWords),
            _ => {}
        }
        let score = |candidate: Candidate| Some((query.score(&candidate)?, candidate.found));
        let mut scored: Vec<_> = self.candidates(type_name).into_iter().filter_map(score).collect();
        let fewest_missing = scored.iter().map(|(score, _)| score.missing).min().unwrap_or(0);
        scored.retain(|(score, _)| score.missing == fewest_missing);
        scored.sort_by(|a, b| b.0.points.total_cmp(&a.0.points).then_with(|| a.1.alias.cmp(&b.1.alias)));
        Ok(Matches {
            total: scored.len(),
            matches: scored.into_iter().map(|(_, found)| found).collect(),
            approximate: fewest_missing > 0,
            umbraco: self.umbraco().to_owned(),
        })
    }

    /// The type as it is spelt, for a name in any case and with any punctuation.
    pub(crate) fn type_called(&self, name: &str) -> Result<&str, FindError> {
        let mut known: BTreeSet<&str> = self.navigator.graph().type_names().collect();
        known.extend(check::standard_types().chain(SORTS).map(|known| -> &str { known }));
        let alike = || known.iter().find(|known| score::letters(known) == score::letters(name));
        known.get(name).or_else(alike).copied().ok_or_else(|| {
            let nearest = nearest(name, known.iter().copied());
            FindError::UnknownType(name.to_owned(), nearest.into_iter().map(str::to_owned).collect())
        })
    }
}
