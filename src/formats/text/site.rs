//! The line that each package of a site ends with.

use super::{BAD, DIM, GOOD, PLAIN, Page, UNSURE};
use crate::site::{Outcome, PackageOutcome};

pub(super) fn outcomes(page: &mut Page, outcomes: &[&PackageOutcome]) {
    let row = |package: &&PackageOutcome| {
        let (style, words) = match package.outcome {
            Outcome::Works => (GOOD, "works"),
            Outcome::WorksInPart => (UNSURE, "works in part"),
            Outcome::DoesNotLoad => (BAD, "does not load"),
            Outcome::NotSeen => (UNSURE, "not seen"),
        };
        vec![(PLAIN, package.name.clone()), (style, words.to_owned()), (DIM, package.reason.clone())]
    };
    page.table("  ", &outcomes.iter().map(row).collect::<Vec<_>>());
}
