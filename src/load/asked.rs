//! The releases of Umbraco that a flag, a `package.json` or a site asks for.

use js_semver::{Range, Version};

use super::built_in::{RELEASES, Release};

/// A range of releases, in npm's notation.
#[derive(Debug, Clone)]
pub struct Asked {
    /// As it was written, such as `^17.6.2` or `17.4`.
    pub text: String,
    /// The file that asks. None where the caller does.
    pub asker: Option<String>,
    range: Range,
}

impl Asked {
    /// None for what names no range, such as `latest` or a path.
    pub fn new(text: &str, asker: Option<&str>) -> Option<Self> {
        // An npm alias names its package first.
        let text = text.rsplit('@').next()?.trim();
        Some(Self { text: text.to_owned(), asker: asker.map(str::to_owned), range: text.parse().ok()? })
    }

    /// The part of it in one major version, if it has any.
    pub fn within_major(self, major: u32) -> Option<Self> {
        let narrowed: Vec<String> =
            self.range.to_string().split("||").map(|part| format!("{part} {major}.x")).collect();
        Some(Self { range: narrowed.join("||").parse().ok()?, ..self }).filter(|asked| asked.oldest().is_some())
    }

    pub fn by_caller(self) -> Self {
        Self { asker: None, ..self }
    }

    pub fn admits(&self, version: &str) -> bool {
        version.parse().is_ok_and(|version| self.range.satisfies(&version))
    }

    /// The oldest release that it admits. None if it has no lower bound.
    pub fn oldest(&self) -> Option<Version> {
        let comparators = self.range.to_string();
        let lower_bounds = comparators.split([' ', '|']).filter(|comparator| !comparator.starts_with('<'));
        let bounds = lower_bounds.filter_map(|bound| bound.trim_start_matches(['>', '=']).parse::<Version>().ok());
        let with_next = |bound: Version| [Version::new(bound.major, bound.minor, bound.patch + 1), bound];
        bounds.flat_map(with_next).filter(|version| self.range.satisfies(version)).min()
    }

    /// The built-in release that it admits: the oldest, where a package starts to work, unless it sets no such bound.
    pub fn built_in(&self) -> Option<&'static Release> {
        let mut admitted = RELEASES.iter().filter(|release| self.admits(release.version));
        if self.oldest().is_some() { admitted.next_back() } else { admitted.next() }
    }
}
