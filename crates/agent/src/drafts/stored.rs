//! What the server made of the values that a save sent.

use serde_json::Value;

use super::Fields;
use super::merge::field;
use super::parts::{are_alike, leaves};
use crate::wire::wire;

wire! { in
    pub struct Saved {
        /// Before the save.
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        base: Fields,
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        sent: Fields,
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        stored: Fields,
    }
}

wire! { out
    /// The fields that the save was to change, by what became of them.
    #[derive(Default)]
    pub struct Kept {
        pub stored: Vec<String>,
        /// Stored, with another value than was sent.
        pub altered: Vec<String>,
        /// Ignored or emptied, wholly or in part.
        pub dropped: Vec<String>,
    }
}

/// The server gives 4 for "4", true for 1, a date in its own notation, and a key in small letters.
fn plain(leaf: &Value) -> String {
    let text = match leaf {
        Value::Bool(flag) => u8::from(*flag).to_string(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let is_date = text.len() <= 33 && text.get(4..5) == Some("-") && text.get(7..8) == Some("-");
    // Text that JSON would not take as a number, such as "007" or "inf", is not the same as one.
    match serde_json::from_str::<f64>(&text) {
        Ok(number) => Value::from(number).to_string(),
        _ if is_date => text.chars().filter(char::is_ascii_digit).collect::<String>().trim_end_matches('0').to_owned(),
        _ if text.len() == 36 && text.matches('-').count() == 4 => text.to_ascii_lowercase(),
        _ => text,
    }
}

impl Saved {
    pub fn compare(&self) -> Kept {
        let mut kept = Kept::default();
        let keys = self.sent.keys().chain(self.base.keys().filter(|key| !self.sent.contains_key(*key)));
        for key in keys.filter(|key| !are_alike(field(&self.sent, key), field(&self.base, key))) {
            let [base, sent, stored] = [&self.base, &self.sent, &self.stored].map(|fields| leaves(field(fields, key)));
            // The server adds to what it is sent, such as a link's name, so only what was sent or taken out counts.
            let paths = sent.keys().chain(base.keys().filter(|_| sent.is_empty()));
            let differs = |path: &&String| sent.get(*path).map(|x| plain(x)) != stored.get(*path).map(|x| plain(x));
            // It leaves out a flag that is off, and a rich text with nothing in it.
            let is_void = |path: &&String| {
                !stored.contains_key(*path) && sent.get(*path).is_some_and(|x| **x == false || **x == "<p></p>")
            };
            // Of a layout, it keeps the members that it knows.
            let is_hint =
                |path: &&String| path.contains("/layout/") && !path.ends_with("Key") && !stored.contains_key(*path);
            // It uses a temporary file up, and gives the value the address that it has moved that to.
            let is_upload = |path: &&String| {
                path.strip_suffix("/src").or(path.strip_suffix("/temporaryFileId")).is_some_and(|value| {
                    let address = stored.get(&format!("{value}/src")).and_then(|src| src.as_str());
                    sent.contains_key(&format!("{value}/temporaryFileId"))
                        && address.is_some_and(|address| !address.starts_with("blob:"))
                })
            };
            let differing: Vec<&String> =
                paths.filter(differs).filter(|path| !(is_hint(path) || is_void(path) || is_upload(path))).collect();
            let is_lost = |path: &&String| {
                !stored.contains_key(*path)
                    || (stored.get(*path) == base.get(*path) && sent.get(*path) != base.get(*path))
            };
            let list = match differing.is_empty() {
                true => &mut kept.stored,
                false if differing.iter().any(is_lost) => &mut kept.dropped,
                false => &mut kept.altered,
            };
            list.push(key.clone());
        }
        kept
    }
}
