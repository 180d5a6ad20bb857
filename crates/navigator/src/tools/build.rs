//! Short ways to write a definition.

use super::{Definition, Names, Parameter, Takes};
use crate::Risk;

/// A parameter that a call may leave out.
pub const fn optional(name: &'static str, takes: Takes, description: &'static str) -> Parameter {
    Parameter { name, takes, is_required: false, description, names: None }
}

/// A parameter that a call must give.
pub const fn required(name: &'static str, takes: Takes, description: &'static str) -> Parameter {
    Parameter { is_required: true, ..optional(name, takes, description) }
}

impl Parameter {
    pub(crate) const fn naming(self, names: Names) -> Self {
        Self { names: Some(names), ..self }
    }
}

pub const fn tool(
    name: &'static str,
    risk: Risk,
    description: &'static str,
    parameters: &'static [Parameter],
) -> Definition {
    Definition { name, description, parameters, risk, returns_user_text: true, stores: false }
}

/// For a tool of risk `Write` that stores on the server, where the others only change what is on screen.
pub const fn consequential(definition: Definition) -> Definition {
    Definition { stores: true, ..definition }
}

/// For a tool whose result comes from manifests alone.
pub const fn trusted(definition: Definition) -> Definition {
    Definition { returns_user_text: false, ..definition }
}
