use registry::{Diagnostic, Dump};

use crate::load::Loaded;
use crate::{LoadError, Loader};

/// Core and the inputs, loaded.
#[derive(Debug)]
pub struct Backoffice {
    loaded: Loaded,
}

impl Loader {
    /// Reads everything. A fault in one input is a diagnostic, and the rest still loads.
    pub fn load(&self) -> Result<Backoffice, LoadError> {
        self.read().map(|loaded| Backoffice { loaded })
    }
}

impl Backoffice {
    /// What went wrong while loading.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.loaded.diagnostics
    }

    /// What is registered.
    pub fn manifests(&self, all: bool) -> Dump {
        Dump::of(&self.loaded.registry, self.loaded.version.as_deref(), |origin| all || !origin.is_core())
    }
}
