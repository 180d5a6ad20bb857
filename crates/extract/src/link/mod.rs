//! Links scripts as a browser does: a module that imports what is not there does not run, nor does any that imports it.
//!
//! It goes by syntax alone, and parses for itself, so that it follows code which the evaluator never runs.

mod addresses;
mod built_in;
mod core_folder;
mod elements;
mod faults;
mod import_map;
mod names;
mod outline;
mod reach;
mod release;
mod scripts;
mod sources;
mod uses;

use std::path::{Path, PathBuf};

use registry::{Diagnostic, Severity};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::built_in::ModulesFile;
pub use self::faults::{Fault, FaultId};
pub use self::names::core_names;
pub use self::reach::Node;
use self::scripts::{Script, ScriptId};
use crate::limits::{self, IMPORTS, LINKED_STATEMENTS};
use crate::{Files, LinkTarget};

pub struct Linker<'c> {
    files: Files,
    release: release::Release<'c>,
    import_map: Vec<import_map::Mapping>,
    scripts: Vec<Script>,
    ids: FxHashMap<PathBuf, ScriptId>,
    verbatim_folders: FxHashMap<PathBuf, bool>,
    faults: Vec<Fault>,
    addresses: Vec<addresses::Address>,
    /// What a bundler keeps of the scripts so far.
    kept: FxHashSet<Node>,
    /// What leads to no fault, so that no later search need go there.
    sound: FxHashSet<Node>,
}

impl<'c> Linker<'c> {
    pub fn new(files: &Files, target: LinkTarget<'c>) -> Self {
        Self {
            files: files.clone(),
            release: release::Release::new(files, target),
            import_map: Vec::new(),
            scripts: Vec::new(),
            ids: FxHashMap::default(),
            verbatim_folders: FxHashMap::default(),
            faults: Vec::new(),
            addresses: Vec::new(),
            kept: FxHashSet::default(),
            sound: FxHashSet::default(),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.scripts.iter().filter(|script| script.outline.has_known_exports).map(|script| script.path.as_path())
    }

    /// A warning for each script that is too large to link.
    pub fn unlinked(&self) -> impl Iterator<Item = Diagnostic> {
        self.scripts.iter().filter(|script| script.outline.is_too_large).map(|script| {
            let message = format!(
                "the imports of `{}` are not checked: it has over {LINKED_STATEMENTS} top-level statements, or over \
                 {IMPORTS} calls of `import()`",
                self.files.name(&script.path)
            );
            self.files.diagnostic(Severity::Warning, limits::RULE, message, &script.path)
        })
    }

    /// The names of core's icons. `None` without core.
    pub fn core_icons(&self) -> Option<impl Iterator<Item = &str>> {
        self.release.icons()
    }
}
