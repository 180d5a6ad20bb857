//! Finding what the caller means among things that have an id and a label.

use std::cmp::Reverse;

use super::{Answer, ErrorCode, Failure, Session, wire};
use navigator::nearest::{nearest, quoted};

const MOST_NAMED: usize = 20;

wire! { in
    pub(super) struct Choice {
        id: String,
        label: String,
        /// Another name, such as a pathname. In a ranking, other words that describe it.
        also: Option<String>,
    }

    pub(super) struct Choosing {
        /// What the choices are, such as `action`.
        what: String,
        wanted: String,
        choices: Vec<Choice>,
    }

    pub(super) struct Ranking {
        query: String,
        choices: Vec<Choice>,
    }
}

/// A label reads the same in any case, and with or without the dots that promise a dialog.
fn plain(label: &str) -> String {
    label.trim().trim_end_matches(['.', '…']).trim_end().to_lowercase()
}

/// The index of the one choice that is meant. A near miss is never taken, since the choice may be run.
pub(super) fn choose(_: &mut Session, Choosing { what, wanted, choices }: Choosing) -> Answer<usize> {
    if let Some(index) = choices.iter().position(|choice| choice.id == wanted) {
        return Ok(index);
    }
    fn names(choice: &Choice) -> impl Iterator<Item = &str> {
        [&choice.id, &choice.label].into_iter().chain(&choice.also).map(String::as_str)
    }
    let wanted_plain = plain(&wanted);
    let is_meant = |index: &usize| names(&choices[*index]).any(|name| plain(name) == wanted_plain);
    match (0..choices.len()).filter(is_meant).collect::<Vec<_>>().as_slice() {
        [index] => Ok(*index),
        [] => {
            let similar = nearest(&wanted, choices.iter().flat_map(names));
            let labels = choices.iter().take(MOST_NAMED).map(|choice| &choice.label);
            let help = match (similar.is_empty(), choices.is_empty()) {
                (false, _) => format!("did you mean {}?", quoted(similar, "or")),
                (true, false) => format!("there is {}", quoted(labels, "and")),
                (true, true) => "there is none at all".to_owned(),
            };
            Err(Failure::new(ErrorCode::NotFound, format!("There is no {what} `{wanted}` here; {help}")))
        }
        several => {
            let ids = quoted(several.iter().map(|index| &choices[*index].id), "or");
            Err(Failure::new(ErrorCode::Ambiguous, format!("`{wanted}` fits more than one {what}; say {ids}")))
        }
    }
}

/// Small words, split at punctuation and at each capital of a name such as `LogViewer`.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in text.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}

#[test]
fn words_part_at_capitals_and_punctuation_of_any_script() {
    assert_eq!(words("Umb.LogViewer"), ["umb", "log", "viewer"]);
    assert_eq!(words("«Größe» ändern… 🚀 設定、表示"), ["größe", "ändern", "設定", "表示"]);
}

/// How well a word of the query fits some word of a name: whole, by its start, or with a slip.
fn fit(wanted: &str, name: &[String]) -> usize {
    let fit_one = |word: &String| match () {
        () if word.trim_end_matches('s') == wanted.trim_end_matches('s') => 3,
        () if wanted.len() > 2 && word.starts_with(wanted) => 2,
        () => {
            usize::from(wanted.len() > 4 && wanted.len() < 40 && strsim::normalized_levenshtein(word, wanted) >= 0.75)
        }
    };
    name.iter().map(fit_one).max().unwrap_or_default()
}

/// The indexes of the choices that fit some word of the query, the best first.
pub(super) fn rank(_: &mut Session, Ranking { query, choices }: Ranking) -> Answer<Vec<usize>> {
    let query = words(&query);
    let score = |choice: &Choice| {
        let label = words(&choice.label);
        let others = words(&format!("{} {}", choice.id, choice.also.as_deref().unwrap_or_default()));
        let fits: usize = query.iter().map(|word| (fit(word, &label) * 2).max(fit(word, &others))).sum();
        let is_whole_label =
            !label.is_empty() && (label.concat() == query.concat() || label.iter().all(|word| fit(word, &query) == 3));
        fits * 2 + if is_whole_label { query.len() * 4 } else { 0 }
    };
    let mut scores: Vec<(usize, usize)> = choices.iter().map(score).enumerate().collect();
    let least = scores.iter().map(|(_, score)| score.div_ceil(3)).max().unwrap_or_default().max(1);
    scores.sort_unstable_by_key(|&(index, score)| (Reverse(score), index));
    Ok(scores.into_iter().filter(|x| x.1 >= least).map(|x| x.0).collect())
}

wire! { in
    pub(super) struct Naming {
        query: String,
        /// The names of each item, one for each culture.
        names: Vec<Vec<String>>,
    }
}

/// The indexes of the items that Umbraco's search finds by name: each word of the query begins a word of one name.
pub(super) fn match_names(_: &mut Session, Naming { query, names }: Naming) -> Answer<Vec<usize>> {
    let parts = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let query = parts(&query);
    let fits = |name: &String| {
        let name = parts(name);
        !query.is_empty() && query.iter().all(|wanted| name.iter().any(|word| word.starts_with(wanted)))
    };
    Ok((0..names.len()).filter(|index| names[*index].iter().any(fits)).collect())
}
