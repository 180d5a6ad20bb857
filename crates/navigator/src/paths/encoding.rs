//! How Umbraco turns names into path segments.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// What `encodeURIComponent` escapes.
const URI_COMPONENT: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');

/// Stands for the first dot of a file's path, which the server would take for an extension.
const DOT: &str = "%dot%";

pub(super) fn file_unique(path: &str) -> String {
    utf8_percent_encode(&path.replacen('.', DOT, 1), URI_COMPONENT).to_string()
}

/// The path that a file's unique stands for. None for any other unique.
pub(super) fn file_path(unique: &str) -> Option<String> {
    let decoded = percent_decode_str(unique).decode_utf8().ok()?;
    decoded.starts_with('/').then(|| decoded.replacen(DOT, ".", 1))
}

/// Umbraco's `encodeFolderName`.
pub(super) fn folder_name(name: &str) -> String {
    let mut spaced = name.to_lowercase().chars().map(|c| if c.is_whitespace() { ' ' } else { c }).collect::<Vec<_>>();
    spaced.dedup_by(|a, b| *a == ' ' && *b == ' ');
    let dashed = spaced.into_iter().filter(|c| *c != '\'').map(|c| if " _.!~*()".contains(c) { '-' } else { c });
    utf8_percent_encode(&dashed.collect::<String>(), URI_COMPONENT).to_string()
}

/// `DataType` or `dataType` as `data-type`, which is how core spells an entity type.
pub(crate) fn kebab_case(name: &str) -> String {
    let parted = name.chars().flat_map(|c| c.is_ascii_uppercase().then_some('-').into_iter().chain(c.to_lowercase()));
    parted.skip_while(|c| *c == '-').collect()
}

/// Umbraco's `toCamelCase`, which keeps only ASCII letters and digits.
pub(super) fn camel_case(text: &str) -> String {
    let mut camel = String::new();
    let mut rest = text.as_bytes();
    while let Some(start) = rest.iter().position(u8::is_ascii_alphanumeric) {
        let word;
        (word, rest) = rest[start..].split_at(word_length(&rest[start..]));
        let is_capital = |index: usize, camel: &str| index == 0 && !camel.is_empty();
        for (index, letter) in word.iter().enumerate() {
            let cased =
                if is_capital(index, &camel) { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() };
            camel.push(cased.into());
        }
    }
    camel
}

/// A word is an acronym, letters with the digits after them, a lone capital, or a number.
fn word_length(text: &[u8]) -> usize {
    let run = |from: usize, is_kind: fn(&u8) -> bool| from + text[from..].iter().take_while(|c| is_kind(c)).count();
    let capitals = run(0, u8::is_ascii_uppercase);
    let next = text.get(capitals);
    let starts_a_word = next.is_some_and(u8::is_ascii_lowercase);
    match capitals {
        0 | 1 if starts_a_word => run(run(capitals, u8::is_ascii_lowercase), u8::is_ascii_digit),
        0 => run(0, u8::is_ascii_digit),
        _ if starts_a_word => capitals - 1,
        _ if next.is_some_and(|c| c.is_ascii_digit() || *c == b'_') => 1,
        _ => capitals,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn camel_case_matches_umbraco() {
        for (label, pathname) in [
            ("#dashboardTabs_contentIntro", "dashboardTabsContentIntro"),
            ("My SEO Überblick 2", "mySeoBerblick2"),
            ("HTMLParser v2x", "htmlParserV2X"),
            ("SEO2 AB_c ABc", "sEO2ABCABc"),
            ("日本", ""),
        ] {
            assert_eq!(camel_case(label), pathname);
        }
    }

    #[test]
    fn only_the_first_dot_of_a_file_is_replaced() {
        assert_eq!(file_unique("/lib/app.min.js"), "%2Flib%2Fapp%25dot%25min.js");
        assert_eq!(file_path("%2Flib%2Fapp%25dot%25min.js").as_deref(), Some("/lib/app.min.js"));
        assert_eq!(file_path("en-US"), None);
    }

    #[test]
    fn folder_names_match_umbraco() {
        assert_eq!(folder_name("Acme.Route  (Bob's) é"), "acme-route--bobs--%C3%A9");
    }
}
