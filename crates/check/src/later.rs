//! Findings that a later release of Umbraco would answer.

use std::collections::HashSet;

use registry::Severity;

use crate::Problem;

/// Within a major version core only gains, so these rules hold for later releases too: they are about what it has, or
/// they weigh the other releases by themselves.
const LASTING: [&str; 8] = [
    "deprecated-type",
    "duplicate-alias",
    "entity-type-clash",
    "kind-clash",
    "loaded-twice",
    "missing-import",
    "overwrite-loses-menu-items",
    "pathname-clash",
];

/// Makes a note of each finding that is not among those on a later release. `doubt` completes "unless …".
pub fn soften(found: Vec<Problem>, doubt: &str, on_later: impl FnOnce() -> Option<Vec<Problem>>) -> Vec<Problem> {
    let is_open = |x: &Problem| x.diagnostic.severity != Severity::Note && !LASTING.contains(&&*x.diagnostic.rule);
    let Some(later) = found.iter().any(is_open).then(on_later).flatten() else { return found };
    let key =
        |Problem { diagnostic: x, .. }: &Problem| (x.rule.clone(), x.alias.clone(), x.file.clone(), x.line, x.column);
    let lasting: HashSet<_> = later.iter().map(key).collect();
    found.into_iter().map(|x| if is_open(&x) && !lasting.contains(&key(&x)) { x.answered(doubt) } else { x }).collect()
}
