//! Suggestions for a misspelt name.

const MOST_SUGGESTIONS: usize = 3;
const LEAST_SIMILARITY: f64 = 0.6;
/// The score of the same words in another order.
const REORDERED: f64 = 0.95;
const MOST_SLIPS: usize = 3;
/// Aliases share long prefixes, so beside a close match the others are noise.
const WIDEST_GAP: f64 = 0.1;
/// Comparing costs the product of two lengths, and no real name is this long.
const LONGEST_NAME: usize = 200;

/// The few `known` names that are near `wanted`, best first.
pub fn nearest<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    nearest_among(wanted, &mut known.into_iter())
}

/// Not generic, so that it is compiled once and not for each caller.
fn nearest_among<'a>(wanted: &str, known: &mut dyn Iterator<Item = &'a str>) -> Vec<&'a str> {
    let (lowercase, own_words) = (wanted.to_lowercase(), words(wanted));
    let score = |name: &'a str| {
        let other = name.to_lowercase();
        let spelling = strsim::normalized_levenshtein(&lowercase, &other);
        if lowercase.len() > 2 && other.contains(&lowercase) {
            return Some((LEAST_SIMILARITY + spelling * (1.0 - LEAST_SIMILARITY), name));
        }
        // Reordering keeps the letters, whatever it does to the spelling.
        if spelling < LEAST_SIMILARITY && letter_sum(&other) != letter_sum(&lowercase) {
            return None;
        }
        match unshared(own_words.clone(), words(name)) {
            (ours, theirs) if ours.is_empty() && theirs.is_empty() => Some((spelling.max(REORDERED), name)),
            (ours, theirs) => (spelling >= LEAST_SIMILARITY && is_slip(&ours, &theirs)).then_some((spelling, name)),
        }
    };
    let comparable = known.filter(|name| name.len().max(wanted.len()) <= LONGEST_NAME);
    let mut scored: Vec<(f64, &str)> = comparable.filter_map(score).collect();
    scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup();
    scored.truncate(MOST_SUGGESTIONS);
    let best = scored.first().map_or(0.0, |(score, _)| *score);
    scored.retain(|(score, _)| best - score <= WIDEST_GAP);
    scored.into_iter().map(|(_, name)| name).collect()
}

fn letter_sum(name: &str) -> u32 {
    name.chars().filter(|c| c.is_alphanumeric()).map(u32::from).sum()
}

/// The words of a name in lower case, parted at punctuation and at each capital that follows a small letter.
pub fn words(name: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for character in name.chars().take(LONGEST_NAME) {
        let begins = !previous.is_alphanumeric() || (character.is_uppercase() && previous.is_lowercase());
        match words.last_mut().filter(|_| !begins) {
            _ if !character.is_alphanumeric() => {}
            Some(word) => word.extend(character.to_lowercase()),
            None => words.push(character.to_lowercase().collect()),
        }
        previous = character;
    }
    words
}

/// What is left of each name without the words that both have.
fn unshared(mut ours: Vec<String>, mut theirs: Vec<String>) -> (Vec<String>, Vec<String>) {
    ours.retain(|word| theirs.iter().position(|other| other == word).map(|index| theirs.remove(index)).is_none());
    (ours, theirs)
}

/// Whether those words are a typing error, an abbreviation or one word too few or too many. Another word is no slip,
/// however much of a long alias is the same.
fn is_slip(ours: &[String], theirs: &[String]) -> bool {
    if ours.is_empty() || theirs.is_empty() {
        return ours.len() + theirs.len() == 1;
    }
    let (a, b) = (ours.concat(), theirs.concat());
    let is_short_for = ours.len() == theirs.len() && (a.starts_with(&b) || b.starts_with(&a));
    is_short_for || strsim::osa_distance(&a, &b) <= (a.len().max(b.len()) / 3).clamp(1, MOST_SLIPS)
}

/// Names in backticks, joined for a sentence: "`a`, `b` or `c`".
pub fn quoted<T: std::fmt::Display>(names: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// "; did you mean `a`?", or nothing.
pub fn did_you_mean<T: std::fmt::Display>(suggestions: &[T]) -> String {
    if suggestions.is_empty() { String::new() } else { format!("; did you mean {}?", quoted(suggestions, "or")) }
}
