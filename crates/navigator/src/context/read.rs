use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Context;

/// Why JSON is not a context. The message names the key and, for text, the position.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ContextError(pub(crate) String);

impl From<serde_path_to_error::Error<serde_json::Error>> for ContextError {
    fn from(error: serde_path_to_error::Error<serde_json::Error>) -> Self {
        Self(error.to_string())
    }
}

/// What a context file holds. An array asks for an array of answers.
#[derive(Debug, Clone, PartialEq)]
pub enum Contexts {
    /// An object.
    One(Box<Context>),
    /// An array of them.
    Many(Vec<Context>),
}

impl Contexts {
    /// The contexts, in order.
    pub fn as_slice(&self) -> &[Context] {
        match self {
            Self::One(context) => std::slice::from_ref(context),
            Self::Many(contexts) => contexts,
        }
    }
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, ContextError> {
    // Tracking the path doubles the cost of reading, so only a failure pays for it.
    serde_json::from_str(json).map_err(|error| {
        let located = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(json));
        located.err().filter(|_| error.is_data()).map_or_else(|| ContextError(error.to_string()), ContextError::from)
    })
}

impl FromStr for Context {
    type Err = ContextError;

    fn from_str(json: &str) -> Result<Self, ContextError> {
        parse(json)
    }
}

impl FromStr for Contexts {
    type Err = ContextError;

    fn from_str(json: &str) -> Result<Self, ContextError> {
        if json.trim_start().starts_with('[') { parse(json).map(Self::Many) } else { parse(json).map(Self::One) }
    }
}

impl TryFrom<Value> for Context {
    type Error = ContextError;

    fn try_from(json: Value) -> Result<Self, ContextError> {
        Ok(serde_path_to_error::deserialize(&json)?)
    }
}
