//! Telling a misspelt name from another name.

fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The known name that `written` differs from only in case, punctuation, or a slip of the finger.
pub fn intended<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = letters(written);
    let slips = |name: &'a str| {
        let other = letters(name);
        let allowed = match other.len().max(plain.len()) {
            ..4 => 0,
            4..10 => 1,
            10..100 => 2,
            _ => return None,
        };
        let distance = (other.len().abs_diff(plain.len()) <= allowed).then(|| strsim::osa_distance(&plain, &other))?;
        (distance <= allowed && name != written).then_some((distance, name))
    };
    known.into_iter().filter_map(slips).min().map(|(_, name)| name)
}
