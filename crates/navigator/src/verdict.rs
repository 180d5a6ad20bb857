use std::fmt;

use serde::{Deserialize, Serialize};

/// Whether Umbraco shows an extension. The order runs from hidden to shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It does not show, whatever else is unknown.
    Hidden,
    /// It depends on facts that the context lacks.
    Undecided,
    /// It shows, whatever else is unknown.
    Shown,
}

impl From<Option<bool>> for Verdict {
    fn from(shows: Option<bool>) -> Self {
        match shows {
            Some(true) => Self::Shown,
            Some(false) => Self::Hidden,
            None => Self::Undecided,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hidden => "hidden",
            Self::Undecided => "undecided",
            Self::Shown => "shown",
        })
    }
}

/// Whether an answer lists what is hidden too.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Hidden {
    /// List what is shown or undecided.
    #[default]
    Omit,
    /// List everything that belongs at the place.
    Include,
}

impl Hidden {
    pub(crate) fn keeps(self, verdict: Verdict) -> bool {
        self == Self::Include || verdict != Verdict::Hidden
    }
}

/// Three-valued "and": one false answer settles it, whatever is unknown.
pub(crate) fn all(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(true);
    for answer in answers {
        match answer {
            Some(false) => return Some(false),
            None => result = None,
            Some(true) => {}
        }
    }
    result
}

/// Three-valued "or".
pub(crate) fn any(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    all(answers.into_iter().map(|answer| answer.map(|yes| !yes))).map(|none| !none)
}
