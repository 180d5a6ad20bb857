//! Whether a step was done, cancelled or failed. Umbraco's buttons swallow failures, so several signs are read.

use super::{Answer, ErrorCode, Failure, Session, wire};

wire! { in
    /// A request that has ended.
    pub(super) struct Exchange {
        method: String,
        path: String,
        /// 0 if there was no answer.
        status: u16,
    }

    pub(super) struct Notification {
        color: String,
        message: String,
    }

    pub(super) struct ValidationMessage {
        path: String,
        message: String,
    }

    /// What the host saw between the start of a step and the page's settling.
    pub(super) struct Observation {
        is_navigation: bool,
        exchanges: Vec<Exchange>,
        notifications: Vec<Notification>,
        validation: Vec<ValidationMessage>,
        /// What the action rejected with, which may be no words at all.
        thrown: Option<String>,
        /// An error that nobody caught, while no modal opened or closed.
        uncaught: Option<String>,
        /// Whether the top modal was closed without being submitted.
        was_dismissed: bool,
        is_modal_open: bool,
        /// Whether the top modal is one that the step opened.
        has_opened_modal: bool,
    }
}

wire! { out
    pub(super) struct Conclusion {
        completed: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        cancelled: Option<bool>,
        #[serde(flatten)]
        #[cfg_attr(feature = "typescript", ts(skip))]
        failure: Option<Failure>,
    }
}

impl Exchange {
    fn has_failed(&self) -> bool {
        self.status == 0 || self.status >= 400
    }

    fn is_validation(&self) -> bool {
        self.path.ends_with("/validate")
    }

    fn is_write(&self) -> bool {
        !["GET", "HEAD", "OPTIONS"].contains(&self.method.as_str())
    }

    fn failure(&self, detail: Option<&str>) -> Failure {
        let Self { method, path, status } = self;
        let detail = detail.map(|detail| format!(": {detail}")).unwrap_or_default();
        match status {
            401 => Failure::new(ErrorCode::SessionExpired, "The session has expired. The person must sign in again"),
            0 => Failure::new(ErrorCode::ServerError, format!("The server did not answer {method} {path}")),
            _ => {
                Failure::new(ErrorCode::ServerError, format!("The server answered {status} to {method} {path}{detail}"))
            }
        }
    }
}

/// Fails if the server could not answer. A 403 or 404 is an answer.
pub(super) fn check_server(_: &mut Session, exchanges: Vec<Exchange>) -> Answer<()> {
    let unanswered = exchanges.iter().find(|exchange| matches!(exchange.status, 0 | 401 | 500..));
    unanswered.map_or(Ok(()), |exchange| Err(exchange.failure(None)))
}

pub(super) fn conclude(_: &mut Session, seen: Observation) -> Answer<Conclusion> {
    let writes = || seen.exchanges.iter().filter(|exchange| exchange.is_write() && !exchange.is_validation());
    let has_written = writes().any(|exchange| !exchange.has_failed());
    let alarm = seen.notifications.iter().find(|toast| toast.color == "danger").map(|toast| toast.message.as_str());
    let is_cancelled = seen.was_dismissed && !has_written && !seen.is_navigation;
    let invalid = seen.validation.first().map(|ValidationMessage { path, message }| {
        Failure::new(ErrorCode::ValidationFailed, format!("Validation failed at {path}: {message}"))
    });
    let failed = |words: &str| {
        let words = Some(words).filter(|words| !words.is_empty()).or(alarm).unwrap_or("it gave no reason");
        let unanswered = seen.exchanges.iter().find(|exchange| matches!(exchange.status, 0 | 500..));
        unanswered
            .map_or_else(|| Failure::new(ErrorCode::Failed, format!("It failed: {words}")), |x| x.failure(Some(words)))
    };

    let failure = if seen.is_navigation {
        None
    } else if let Some(write) = writes().find(|exchange| exchange.has_failed()) {
        invalid.filter(|_| write.status == 400).or_else(|| Some(write.failure(alarm)))
    } else if let Some(thrown) = seen.thrown.as_ref().filter(|_| !seen.was_dismissed) {
        invalid.or_else(|| Some(failed(thrown)))
    } else if has_written || is_cancelled {
        None
    } else {
        // Messages from an earlier attempt stay on screen while a modal asks what to do.
        invalid.filter(|_| !seen.has_opened_modal).or_else(|| alarm.or(seen.uncaught.as_deref()).map(failed))
    };
    let cancelled = (is_cancelled && failure.is_none()).then_some(true);
    Ok(Conclusion { completed: failure.is_none() && !is_cancelled && !seen.is_modal_open, cancelled, failure })
}
