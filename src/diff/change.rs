//! One difference between two sides.

use registry::Origin;
use serde::Serialize;
use serde_json::Value;

/// What happened to the subject of a [`Change`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChangeKind {
    /// Only the old side has it.
    Removed,
    /// Both have it, and it differs.
    Changed,
    /// Only the new side has it.
    Added,
}

/// What a [`Change`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Aspect {
    /// The extension as a whole: its alias, type and kind, and whether it can render.
    Extension,
    /// A link or a URL pattern.
    Url,
    /// A tool, or its input.
    Tool,
    /// A permission's verb, or a condition on the user.
    Permission,
    /// Any other condition.
    Condition,
    /// The entity types, menus and buttons that it is for, or what it shows.
    Place,
    /// Another extension's `overwrites`.
    Overwrite,
    /// What running it can do.
    Risk,
    /// Its label or weight.
    Appearance,
    /// A property editor's schema or settings, which data types store.
    Data,
    /// A module name in an import map.
    Import,
}

/// One difference between two sides.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Change {
    /// The extension that is affected. For a name in an import map, that name.
    pub alias: String,
    /// Its label in English, if it is a landmark or a control.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "internal-typescript", ts(optional))]
    pub label: Option<String>,
    /// Whether something that worked before no longer does, for someone.
    pub breaking: bool,
    /// Set where users were given, and it changes nothing that any of them can get to, on either side.
    #[serde(default, rename = "outOfReach", skip_serializing_if = "std::ops::Not::not")]
    pub out_of_reach: bool,
    /// What happened.
    pub change: ChangeKind,
    /// What it happened to.
    pub aspect: Aspect,
    /// The change, in words.
    pub message: String,
    /// The value before.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "internal-typescript", ts(optional))]
    pub old: Option<Value>,
    /// The value after.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "internal-typescript", ts(optional))]
    pub new: Option<Value>,
    /// Where it is written: on the new side, or on the old for what is gone. A saved catalog does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "internal-typescript", ts(optional))]
    pub origin: Option<Origin>,
}

impl Change {
    pub(super) fn new(alias: &str, change: ChangeKind, aspect: Aspect, message: impl Into<String>) -> Self {
        let (alias, message) = (alias.to_owned(), message.into());
        Self {
            alias,
            label: None,
            breaking: false,
            out_of_reach: false,
            change,
            aspect,
            message,
            old: None,
            new: None,
            origin: None,
        }
    }

    pub(super) fn breaking_if(self, breaking: bool) -> Self {
        Self { breaking, ..self }
    }

    pub(super) fn was(self, old: impl Serialize) -> Self {
        Self { old: serde_json::to_value(old).ok(), ..self }
    }

    pub(super) fn now(self, new: impl Serialize) -> Self {
        Self { new: serde_json::to_value(new).ok(), ..self }
    }

    pub(super) fn at(self, origin: Option<&Origin>) -> Self {
        Self { origin: origin.cloned(), ..self }
    }
}
