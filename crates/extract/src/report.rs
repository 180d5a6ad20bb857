use std::collections::BTreeSet;
use std::path::PathBuf;

use registry::{CodeFacts, Diagnostic};
use rustc_hash::FxHashSet;

/// What happened while reading, beyond what was registered.
#[derive(Debug, Default)]
pub struct Report {
    /// Each message once, in the order found.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that were read. One may be listed twice.
    pub files: Vec<PathBuf>,
    /// The names of the packages, in loading order.
    pub packages: Vec<String>,
    /// The packages that may register or change more than could be read.
    pub partial_packages: BTreeSet<String>,
    /// Whether some file could not be read at all.
    pub has_unread_file: bool,
    /// What linking the packages' scripts showed.
    pub code: Option<CodeFacts>,
    said: FxHashSet<String>,
}

impl Report {
    /// Adds a message, unless it has been said.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        if self.said.insert(format!("{diagnostic:?}")) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Says that a whole file of `package` could not be read.
    pub fn add_unread_file(&mut self, package: &str, diagnostic: Diagnostic) {
        self.has_unread_file = true;
        self.partial_packages.insert(package.to_owned());
        self.add(diagnostic);
    }

    /// Adds what a later step found.
    pub fn extend(&mut self, later: Self) {
        later.diagnostics.into_iter().for_each(|diagnostic| self.add(diagnostic));
        self.files.extend(later.files);
        self.packages.extend(later.packages);
        self.partial_packages.extend(later.partial_packages);
        self.code = later.code.or(self.code.take());
        self.has_unread_file |= later.has_unread_file;
    }
}
