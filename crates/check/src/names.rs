//! Suggesting names, and writing them in messages.

use std::cell::Cell;

use navigator::nearest::nearest;
pub(crate) use registry::spelling::intended;

/// Every search reads all the names of its sort. Without a bound, many findings in a large site would take minutes.
const MOST_COMPARISONS: usize = 100_000;

/// Finds the nearest name, until it has made so many comparisons that nobody will read that far.
#[derive(Default)]
pub(crate) struct Speller {
    comparisons: Cell<usize>,
}

impl Speller {
    /// Each rule has the whole bound, so that one rule's many findings do not cost another its suggestions.
    pub fn renew(&self) {
        self.comparisons.set(0);
    }

    /// The names to search: all of them, or none once the bound is reached.
    pub fn within_bound<'a>(&self, known: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
        let names = (self.comparisons.get() < MOST_COMPARISONS).then_some(known).into_iter().flatten();
        names.inspect(|_| self.comparisons.set(self.comparisons.get() + 1))
    }

    /// "did you mean `a`?"
    pub fn suggest<'a>(&self, wanted: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
        nearest(wanted, self.within_bound(known)).first().map(|name| did_you_mean(name))
    }
}

pub(crate) fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// `meta.menus` for `/meta/menus`.
pub(crate) fn dotted(pointer: &str) -> String {
    pointer.trim_start_matches('/').replace('/', ".")
}

/// "a menu", "an entityAction".
pub(crate) fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}
