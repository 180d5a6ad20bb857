//! What holds for an extension in every context. `check` is built on this.

use registry::Extension;

use crate::Navigator;
pub use crate::conditions::{Demand, Demands};
pub use crate::landmarks::menu_of;
use crate::lists::{Filter, Scope};
pub use crate::lists::{has_api, has_element, has_own_element, ignores_conditions};
pub use crate::paths::pathname_of;

/// A JSON pointer to the field that the UI's filter reads of every manifest of this type, before any kind is merged.
pub fn filtered_field(type_name: &str) -> Option<&'static str> {
    match Filter::of(type_name) {
        Filter::Includes(field) | Filter::Equals(field) => Some(field),
        _ => None,
    }
}

impl Navigator {
    /// Whether the UI's filter throws on this extension.
    pub fn breaks_its_list(&self, extension: Extension<'_>) -> bool {
        self.list(extension.type_name())[extension].scope == Scope::Throws
    }

    /// Whether it may have more conditions than could be read.
    pub fn has_unread_conditions(&self, extension: Extension<'_>) -> bool {
        extension.has_unread() && self.list(extension.type_name())[extension].has_unread_conditions
    }
}
