//! How well a name answers some words. Names are compared word by word, whatever their case and punctuation.

use navigator::nearest::words;

use super::candidates::{Candidate, EXPORT, ICON};

/// Each is compared with every word of every name.
pub(super) const MOST_WORDS: usize = 16;

const SAME: f64 = 1.0;
/// `datatype` for `DataType`, and `actions` for `action`.
const RESPELT: f64 = 0.9;
const BEGINNING: f64 = 0.6;
const MISTYPED: f64 = 0.4;
/// What a word is worth where it only describes the name.
const DESCRIPTIVE: f64 = 0.6;
/// These begin so many names that they say nothing of one.
const PREFIXES: [&str; 2] = ["umb", "icon"];
/// A name may have these, and need not.
const FILLERS: [&str; 10] = ["a", "an", "the", "for", "of", "to", "in", "on", "only", "when"];

pub(super) struct Query {
    text: String,
    words: Vec<String>,
}

pub(super) struct Score {
    /// How many of the words it lacks.
    pub missing: usize,
    pub points: f64,
}

pub(super) fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn likeness(wanted: &str, word: &str) -> f64 {
    let is_plural = |long: &str, short| long.strip_suffix('s') == Some(short);
    let is_slip =
        || wanted.len() > 4 && wanted.len().abs_diff(word.len()) < 2 && strsim::osa_distance(wanted, word) < 2;
    match () {
        () if wanted == word => SAME,
        () if is_plural(wanted, word) || is_plural(word, wanted) => RESPELT,
        () if wanted.len() > 2 && word.starts_with(wanted) => BEGINNING,
        () if is_slip() => MISTYPED,
        () => 0.0,
    }
}

/// How many words, from the first, spell `whole` when they are joined.
fn run_spelling(whole: &str, words: &[String]) -> Option<usize> {
    let mut rest = whole;
    for (index, word) in words.iter().enumerate() {
        rest = rest.strip_prefix(word.as_str())?;
        if rest.is_empty() {
            return Some(index + 1);
        }
    }
    None
}

/// How the words of a query fare in one text.
struct Fit {
    /// The best likeness of each.
    found: Vec<f64>,
    /// The share of the text that they account for.
    coverage: f64,
}

impl Query {
    pub fn new(text: &str) -> Self {
        Self { text: text.trim().to_owned(), words: words(text) }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    fn fit(&self, text: &str) -> Fit {
        let own = words(text);
        let (mut found, mut covered) = (vec![0.0; self.len()], vec![0.0; own.len()]);
        let raise = |values: &mut [f64], to: f64| values.iter_mut().for_each(|value| *value = value.max(to));
        for (ours, wanted) in self.words.iter().enumerate() {
            for (theirs, word) in own.iter().enumerate() {
                let runs = (run_spelling(word, &self.words[ours..]), run_spelling(wanted, &own[theirs..]));
                let (our_count, their_count, value) = match runs {
                    (Some(count @ 2..), _) => (count, 1, RESPELT),
                    (_, Some(count @ 2..)) => (1, count, RESPELT),
                    _ => (1, 1, likeness(wanted, word)),
                };
                raise(&mut found[ours..ours + our_count], value);
                raise(&mut covered[theirs..theirs + their_count], value);
            }
        }
        let telling = &covered[usize::from(own.len() > 1 && PREFIXES.contains(&own[0].as_str()))..];
        Fit { found, coverage: telling.iter().sum::<f64>() / telling.len().max(1) as f64 }
    }

    /// None if it lacks more than half of the words that say anything.
    pub fn score(&self, Candidate { found, about }: &Candidate) -> Option<Score> {
        if self.words.is_empty() {
            return Some(Score { missing: 0, points: 0.0 });
        }
        let label = found.label.as_deref().or(found.kind.as_deref().filter(|_| found.match_type.is_some()));
        let (by_alias, by_label, by_about) = (self.fit(&found.alias), self.fit(label.unwrap_or("")), self.fit(about));
        let best =
            |index: usize| by_alias.found[index].max(by_label.found[index]).max(by_about.found[index] * DESCRIPTIVE);
        let values: Vec<f64> = (0..self.len()).map(best).collect();
        let count = |is_found: bool, but: &[&[&str]]| {
            let counts = |word: &String| but.iter().all(|list| !list.contains(&word.as_str()));
            self.words.iter().zip(&values).filter(|(word, value)| (**value > 0.0) == is_found && counts(word)).count()
        };
        let missing = count(false, &[&FILLERS]);
        if missing > count(true, &[&FILLERS, &PREFIXES]) || count(true, &[]) == 0 {
            return None;
        }
        let bonuses = [
            (found.alias == self.text, 4.0),
            (letters(&found.alias) == self.words.concat(), 2.0),
            (label.is_some_and(|label| letters(label) == self.words.concat()), 0.3),
            (found.package.is_some(), 0.1),
            (words(&found.type_name).iter().all(|word| self.words.contains(word)), 0.5),
            // These mostly repeat the words of some extension.
            ([EXPORT, ICON].contains(&found.type_name.as_str()), -0.5),
            (found.deprecated.is_some(), -0.2),
        ];
        let points = 2.0 * values.iter().sum::<f64>() / self.len() as f64
            + by_alias.coverage
            + by_label.coverage / 2.0
            + bonuses.into_iter().filter_map(|(applies, bonus)| applies.then_some(bonus)).sum::<f64>();
        Some(Score { missing, points })
    }
}
