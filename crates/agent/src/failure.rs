use serde::Serialize;
use serde_json::Value;

use crate::wire::wire;

pub type Answer<T> = Result<T, Failure>;

/// Why a call failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    /// The host is off.
    Off,
    /// No available tool has the name.
    UnknownTool,
    /// The input does not fit the schema.
    InvalidInput,
    /// No such entity, route, action, button or other thing exists.
    NotFound,
    /// A label fits several things.
    Ambiguous,
    /// It exists, but Umbraco does not offer it here.
    Hidden,
    /// It is on screen, but cannot be pressed or picked.
    Disabled,
    /// Policy forbids it.
    Denied,
    /// A modal is in the way.
    ModalOpen,
    /// The address is not a page of this backoffice.
    OutsideBackoffice,
    /// The person is typing or deciding, or an earlier call's write is unanswered.
    Busy,
    /// The person has paused the agent.
    Paused,
    /// Another item is open than the call was meant for.
    Moved,
    /// Somebody else has stored changes that a save would overwrite.
    Conflict,
    /// The item was saved, but the server dropped some of its values.
    NotStored,
    /// The evidence does not tell whether the work was done.
    Uncertain,
    /// The values on screen are not valid.
    ValidationFailed,
    /// The server refused or failed a request.
    ServerError,
    /// The person must sign in again.
    SessionExpired,
    /// The call ran out of time. What it started may go on.
    Timeout,
    /// The caller gave the call up. What it started may go on.
    Aborted,
    /// The action or tool failed in some other way.
    Failed,
}

wire! { out
    /// A call that is likely to help.
    pub struct NextCall {
        pub tool: String,
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        pub input: Value,
    }

    /// The result of a call that failed.
    pub struct Failure {
        #[cfg_attr(feature = "typescript", ts(type = "true"))]
        is_error: bool,
        /// The kind of cause.
        pub code: ErrorCode,
        /// The cause, and the nearest valid values.
        pub error: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        next: Option<Box<NextCall>>,
    }
}

impl Failure {
    /// Makes a sentence of `error`.
    pub fn new(code: ErrorCode, error: impl Into<String>) -> Self {
        let mut error: String = error.into();
        if let Some(first) = error.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        if !error.ends_with(['.', '?', '!']) {
            error.push('.');
        }
        Self { is_error: true, code, error, next: None }
    }

    /// Adds a sentence.
    #[must_use]
    pub fn and(self, sentence: &str) -> Self {
        Self { error: format!("{} {sentence}.", self.error), ..self }
    }

    /// Suggests the next call.
    #[must_use]
    pub fn then(self, tool: &str, input: Value) -> Self {
        Self { next: Some(Box::new(NextCall { tool: tool.to_owned(), input })), ..self }
    }
}
