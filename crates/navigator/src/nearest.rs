//! Suggestions for a misspelt name.

const MOST_SUGGESTIONS: usize = 3;
const LEAST_SIMILARITY: f64 = 0.6;
/// Aliases share long prefixes, so beside a close match the others are noise.
const WIDEST_GAP: f64 = 0.1;
/// Comparing costs the product of two lengths, and no real name is this long.
const LONGEST_NAME: usize = 200;

/// The few `known` names that are most like `wanted`, best first.
pub fn nearest<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let wanted = wanted.to_lowercase();
    let similarity = |name: &str| {
        let name = name.to_lowercase();
        let spelling = strsim::normalized_levenshtein(&wanted, &name);
        let is_part = wanted.len() > 2 && name.contains(&wanted);
        if is_part { LEAST_SIMILARITY + spelling * (1.0 - LEAST_SIMILARITY) } else { spelling }
    };
    let comparable = known.into_iter().filter(|name| name.len().max(wanted.len()) <= LONGEST_NAME);
    let mut scored: Vec<(f64, &str)> =
        comparable.map(|name| (similarity(name), name)).filter(|x| x.0 >= LEAST_SIMILARITY).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup();
    scored.truncate(MOST_SUGGESTIONS);
    let best = scored.first().map_or(0.0, |(score, _)| *score);
    scored.retain(|(score, _)| best - score <= WIDEST_GAP);
    scored.into_iter().map(|(_, name)| name).collect()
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
