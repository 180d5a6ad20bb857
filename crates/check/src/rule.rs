use registry::Severity;

use crate::Problem;
use crate::site::Site;

/// One kind of mistake, with its documentation.
#[derive(Debug)]
pub struct Rule {
    /// Its file is named after it.
    pub name: &'static str,
    /// The gravest level that it reports at, unless the settings say otherwise.
    pub level: Severity,
    /// One sentence.
    pub summary: &'static str,
    /// What Umbraco does, and what is left unreported. Markdown.
    pub explanation: &'static str,
    /// Manifests, a script or a package file, as a diff from the mistake to its correction. A test checks both sides.
    pub example: &'static str,
    pub(crate) find: fn(&Site<'_>) -> Vec<Problem>,
}
