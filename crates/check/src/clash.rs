//! Whether two extensions are ever in force at once.

use registry::Extension;

use crate::Problem;
use crate::site::{Entry, Site};

/// How many earlier claimants a later one is compared with, which keeps the search linear.
pub(crate) const MOST_RIVALS: usize = 16;

impl<'a> Site<'a> {
    /// Whether `other` has every condition that `extension` has, and so is permitted only where that is.
    pub fn is_permitted_with(&self, extension: Extension<'a>, other: Extension<'a>) -> bool {
        !self.navigator.has_unread_conditions(extension)
            && extension.conditions().iter().all(|config| other.conditions().contains(config))
    }

    /// Whether some context surely permits both. Two different conditions that only code decides, or that ask for
    /// different content types or groups, are taken to be meant as alternatives.
    pub fn coincide(&self, first: Extension<'a>, second: Extension<'a>) -> bool {
        let is_choosy = |entry: &Entry<'_>| {
            let is_a_choice = |fact: &str| fact.starts_with("workspace.contentType") || fact == "user.userGroupIds";
            entry.demands.is_opaque || entry.demands.facts.iter().any(|demand| is_a_choice(demand.fact))
        };
        let has_own_say = |one: Extension<'a>, other: Extension<'a>| {
            self.entries(one).any(|entry| is_choosy(&entry) && !other.conditions().contains(entry.config()))
        };
        let is_unread = [first, second].into_iter().any(|x| self.navigator.has_unread_conditions(x));
        !(is_unread
            || (has_own_say(first, second) && has_own_say(second, first))
            || self.limits(first).excludes(&self.limits(second)))
    }

    /// Reports a clash at the loser if that is being checked, else at the winner.
    pub fn clash(&self, winner: Extension<'a>, loser: Extension<'a>, pointer: &str, what: String) -> Option<Problem> {
        let (blamed, other, role) =
            if self.blames(loser.origin()) { (loser, winner, "wins") } else { (winner, loser, "loses") };
        let label = format!("`{}` {}", other.alias(), if is_tie(winner, loser) { "claims it too" } else { role });
        self.blames(blamed.origin())
            .then(|| Problem::new(blamed, pointer, what).beside(other.manifest().origin_of(pointer), label))
    }
}

pub(crate) fn overwrite_each_other(first: Extension<'_>, second: Extension<'_>) -> bool {
    first.overwrites().any(|alias| alias == second.alias()) || second.overwrites().any(|alias| alias == first.alias())
}

fn is_tie(first: Extension<'_>, second: Extension<'_>) -> bool {
    first.weight() == second.weight()
}

/// "`a` in its package and `b` in its package".
pub(crate) fn both(first: Extension<'_>, second: Extension<'_>) -> String {
    format!("`{}` in {} and `{}` in {}", first.alias(), first.origin(), second.alias(), second.origin())
}

/// Says which one wins, and why.
pub(crate) fn outcome(winner: Extension<'_>, loser: Extension<'_>) -> String {
    if is_tie(winner, loser) {
        return format!("their weights are equal, so whichever loads first wins, most likely `{}`", winner.alias());
    }
    format!("`{}` wins with weight {} against {}", winner.alias(), winner.weight(), loser.weight())
}
