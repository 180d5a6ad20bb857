//! What holds for an extension in every context. `check` is built on this.

use registry::Extension;

use crate::Navigator;
pub use crate::conditions::{Demand, Demands};
pub use crate::landmarks::menu_of;
use crate::lists::Scope;
pub use crate::lists::filtered_field;
pub use crate::paths::pathname_of;
pub use crate::rendering::{HELP_MENU, Surroundings, has_api, has_element, has_own_element, ignores_conditions};

impl Navigator {
    /// The keys that one of core's conditions reads of its config. Where the first is `match`, they are alternatives,
    /// in order of precedence. None for any other condition.
    pub fn config_keys(&self, alias: &str) -> Option<&'static [&'static str]> {
        crate::conditions::config_keys(alias)
    }

    /// Whether the UI's filter throws on this extension.
    pub fn breaks_its_list(&self, extension: Extension<'_>) -> bool {
        self.list(extension.type_name())[extension].scope == Scope::Throws
    }

    /// Whether it may have more conditions than could be read.
    pub fn has_unread_conditions(&self, extension: Extension<'_>) -> bool {
        extension.has_unread() && self.list(extension.type_name())[extension].has_unread_conditions
    }
}
