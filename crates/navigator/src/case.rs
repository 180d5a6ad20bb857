//! Lower case, in less code where that counts.

/// JavaScript's `toLowerCase`. The standard library's has large tables for one rule, that of the final sigma, so the
/// browser's engine takes any `Σ` that ends a Greek word for one.
pub fn lowercase(text: &str) -> String {
    if crate::IS_LEAN { by_letter(text) } else { text.to_lowercase() }
}

fn by_letter(text: &str) -> String {
    let is_greek = |letter: Option<char>| letter.is_some_and(|letter| ('Ά'..='ώ').contains(&letter));
    let mut lower = String::new();
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        let is_final_sigma = letter == 'Σ' && is_greek(lower.chars().next_back()) && !is_greek(letters.clone().next());
        if is_final_sigma { 'ς' } else { letter }.to_lowercase().for_each(|letter| lower.push(letter));
    }
    lower
}

#[test]
fn both_ways_agree_on_words() {
    for text in ["My SEO Überblick", "İSTANBUL", "ΟΔΟΣ ΣΟΦΙΑΣ 2", "Σ", "ΌΡΟΣ-ΩΣ", ""] {
        assert_eq!(by_letter(text), text.to_lowercase());
    }
}
