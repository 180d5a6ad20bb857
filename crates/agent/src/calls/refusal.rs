//! A failed request, in words.

use registry::js;
use serde_json::Value;

use super::traffic::Exchange;
use crate::failure::{ErrorCode, Failure};

const MOST_MESSAGES: usize = 5;

/// The parts of the server's problem details, from the general to the particular.
fn reasons(problem: &Value) -> Vec<String> {
    let mut reasons: Vec<String> =
        ["title", "detail"].iter().filter_map(|key| problem[key].as_str()).map(str::to_owned).collect();
    // Model binding gives a list of objects, and validation one object.
    let errors = problem["errors"].as_array().map_or(std::slice::from_ref(&problem["errors"]), Vec::as_slice);
    let errors = errors.iter().filter_map(Value::as_object).flatten();
    let messages = errors.flat_map(|(path, messages)| js::strings(Some(messages)).map(move |x| format!("{path}: {x}")));
    reasons.extend(messages.take(MOST_MESSAGES));
    let invalid: Vec<&str> = js::strings(problem.get("invalidProperties")).collect();
    if !invalid.is_empty() {
        reasons.push(format!("Not valid: {}", invalid.join(", ")));
    }
    reasons
}

impl Exchange {
    /// Whether the server may have done the work although no answer says so. Proxies answer 502, 504 and 524.
    pub fn is_unanswered(&self) -> bool {
        matches!(self.status, Some(0 | 502 | 504 | 524))
    }

    /// `heard` stands in where the server gave no reason.
    pub fn failure(&self, heard: Option<&str>) -> Failure {
        let Self { method, path, status, problem, .. } = self;
        let mut reasons = problem.as_ref().map(reasons).unwrap_or_default();
        if reasons.is_empty() {
            reasons.extend(
                if *status == Some(403) { Some("This user is not permitted to do that") } else { heard }
                    .map(str::to_owned),
            );
        }
        let reasons: Vec<&str> = reasons.iter().map(|reason| reason.trim_end_matches('.')).collect();
        let why = if reasons.is_empty() { String::new() } else { format!(": {}", reasons.join(". ")) };
        match status.unwrap_or_default() {
            401 => Failure::new(
                ErrorCode::SessionExpired,
                "The server refused the session, and stored nothing. Repeat the call, once the person has signed in if Umbraco asks them to",
            ),
            0 => Failure::new(ErrorCode::ServerError, format!("The server did not answer {method} {path}")),
            status => {
                Failure::new(ErrorCode::ServerError, format!("The server answered {status} to {method} {path}{why}"))
            }
        }
    }
}
