//! Whether a step was done, cancelled or failed, by its own evidence. Umbraco's buttons swallow failures, so several
//! signs are read.

use super::deed::deed;
use super::traffic::{Exchange, Traffic};
use crate::failure::{Answer, ErrorCode, Failure};
use crate::wire::wire;

wire! { in
    pub struct Notification {
        color: String,
        message: String,
    }

    pub struct ValidationMessage {
        path: String,
        message: String,
    }

    /// What the host saw between the start of a step and its end.
    pub struct Observation {
        /// The alias of the action that the step belongs to.
        pub action: Option<String>,
        is_navigation: bool,
        traffic: Traffic,
        notifications: Vec<Notification>,
        validation: Vec<ValidationMessage>,
        /// What the action rejected with, which may be no words at all.
        thrown: Option<String>,
        /// An error that nobody caught, while no modal opened or closed.
        uncaught: Option<String>,
        /// Whether the step pressed Cancel, or closed the modal.
        is_backing_out: bool,
        /// Whether one of the step's modals was closed without being submitted.
        was_dismissed: bool,
        /// Whether a modal that the step opened or worked in is still open.
        is_modal_open: bool,
        /// Whether the top modal is one that the step opened.
        has_opened_modal: bool,
    }
}

wire! { out
    pub struct Conclusion {
        completed: bool,
        /// What the server did, such as `trashed`.
        #[serde(skip_serializing_if = "Option::is_none")]
        outcome: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        cancelled: Option<bool>,
        /// Set when the server may or may not have done it.
        #[serde(skip_serializing_if = "Option::is_none")]
        uncertain: Option<bool>,
        #[serde(flatten)]
        #[cfg_attr(feature = "typescript", ts(skip))]
        failure: Option<Failure>,
    }

    /// What a workspace's button does with the open item.
    #[derive(Copy)]
    pub enum Intent {
        Save,
        /// It saves, and publishes in the same or the next request.
        Publish,
        /// It saves, and goes on to something else: a preview, a schedule or the descendants.
        SaveFirst,
        Other,
    }
}

impl Intent {
    /// Umbraco's aliases end in their verb, and packages copy them.
    pub fn of(alias: &str) -> Self {
        match alias.rsplit('.').next().unwrap_or_default() {
            "Save" => Self::Save,
            "SaveAndPublish" => Self::Publish,
            "PublishWithDescendants" | "SchedulePublishing" | "Submit" => Self::SaveFirst,
            verb if verb.contains("Save") || verb.contains("Preview") => Self::SaveFirst,
            _ => Self::Other,
        }
    }
}

/// Fails if the server could not answer. A 403 or 404 is an answer, and after a 401 Umbraco asks again.
pub fn check_server(traffic: &Traffic) -> Answer<()> {
    let unanswered = traffic.own().find(|exchange| matches!(exchange.status, Some(0 | 500..)));
    unanswered.map_or(Ok(()), |exchange| Err(exchange.failure(None)))
}

impl Observation {
    fn writes(&self) -> impl Iterator<Item = &Exchange> {
        self.traffic.own().filter(|exchange| exchange.is_write() && !self.is_backing_out)
    }

    fn alarm(&self) -> Option<&str> {
        self.notifications.iter().find(|toast| toast.color == "danger").map(|toast| toast.message.as_str())
    }

    fn invalid(&self) -> Option<Failure> {
        let ValidationMessage { path, message } = self.validation.first()?;
        Some(Failure::new(ErrorCode::ValidationFailed, format!("Validation failed at {path}: {message}")))
    }

    fn failed(&self, words: &str) -> Failure {
        let words = Some(words).filter(|words| !words.is_empty()).or(self.alarm());
        // The page reads much beside the action's own work, and a 404 there is nothing out of the way.
        let is_telling = |x: &&Exchange| x.has_failed() && (x.status != Some(404) || x.method != "GET");
        self.traffic.own().find(is_telling).map_or_else(
            || Failure::new(ErrorCode::Failed, format!("It failed: {}", words.unwrap_or("it gave no reason"))),
            |exchange| exchange.failure(words),
        )
    }

    /// Whether the server has taken what Umbraco's Save or Save and publish is there to send. What goes wrong after
    /// that, such as reading the item back, does not undo it.
    fn is_stored(&self) -> bool {
        let mut taken = self.writes().filter(|write| write.has_succeeded() && !self.traffic.stake.is_packages);
        match Intent::of(self.action.as_deref().unwrap_or_default()) {
            Intent::Save => taken.next().is_some(),
            Intent::Publish => taken.any(|write| write.path.ends_with("publish")),
            _ => false,
        }
    }

    /// A request that nothing ties to the work, in a step that shows no other sign of having failed.
    fn is_in_doubt(&self, write: &Exchange) -> bool {
        let has_failed_otherwise = self.thrown.is_some() || self.alarm().is_some();
        let is_tied = write.core_steps().is_some() || self.traffic.stake.is_named_by(write);
        !is_tied && !has_failed_otherwise && (self.has_opened_modal || self.writes().any(Exchange::has_succeeded))
    }

    /// `must_write` is whether the action is known to do its work on the server, and `kind` is that of its manifest.
    pub fn conclude(&self, must_write: bool, kind: Option<&str>) -> Conclusion {
        let taken: Vec<&Exchange> = self.writes().filter(|write| write.has_succeeded()).collect();
        let deed = deed(&taken, self.action.as_deref().unwrap_or_default(), kind).filter(|_| !self.is_navigation);
        let conclusion = |completed, failure| {
            let outcome = deed.filter(|_| completed).map(str::to_owned);
            Conclusion { completed, outcome, cancelled: None, uncertain: None, failure }
        };
        let fail = |failure| conclusion(false, Some(failure));
        if self.is_navigation {
            return conclusion(!self.is_modal_open, None);
        }
        match self.writes().find(|write| write.has_failed()) {
            Some(write) if self.is_in_doubt(write) && self.has_opened_modal => {}
            Some(write) if self.is_in_doubt(write) => {
                let failure = Failure::new(ErrorCode::Uncertain, write.failure(None).error).and(
                    "Its other requests succeeded, and that one may be another package's. Look before you repeat it",
                );
                return Conclusion { uncertain: Some(true), ..fail(failure) };
            }
            Some(write) if write.is_unanswered() => {
                let failure = write.failure(None).and("It may have been stored all the same");
                return Conclusion { uncertain: Some(true), ..fail(failure) };
            }
            Some(write) => {
                return fail(
                    self.invalid().filter(|_| write.status == Some(400)).unwrap_or_else(|| write.failure(self.alarm())),
                );
            }
            None => {}
        }
        // A long job answers at once, and tells of its failure when it is asked later. Umbraco 17 passes over that.
        if let Some(result) =
            self.traffic.own().find(|exchange| exchange.path.contains("/result/") && exchange.has_failed())
        {
            return fail(result.failure(self.alarm()));
        }
        if self.is_stored() {
            return conclusion(true, None);
        }
        let has_written = self.writes().any(Exchange::has_succeeded);
        if self.was_dismissed && !has_written {
            return Conclusion { cancelled: Some(true), ..conclusion(false, None) };
        }
        if let Some(thrown) = self.thrown.as_ref().filter(|_| !self.was_dismissed) {
            return fail(self.invalid().unwrap_or_else(|| self.failed(thrown)));
        }
        // Messages from an earlier attempt stay on screen while a modal asks what to do.
        if !has_written && !self.has_opened_modal {
            // Any package can raise a toast or an error. Umbraco's own actions reject when they fail.
            let noise = self.alarm().or(self.uncaught.as_deref()).filter(|_| self.traffic.stake.is_packages);
            if let Some(failure) = self.invalid().or_else(|| noise.map(|words| self.failed(words))) {
                return fail(failure);
            }
        }
        let is_publishing = Intent::of(self.action.as_deref().unwrap_or_default()) == Intent::Publish;
        if must_write && !self.is_modal_open && (!has_written || is_publishing) {
            return fail(self.failed(self.alarm().unwrap_or("it ended without asking the server to do the work")));
        }
        conclusion(!self.is_modal_open, None)
    }
}
