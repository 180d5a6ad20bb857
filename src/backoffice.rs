use std::path::PathBuf;

use navigator::Navigator;
use registry::{Dump, Registry};
use serde::Serialize;
use serde_json::Value;

use crate::load::Loaded;
use crate::{
    Catalog, Context, ContextError, Controls, Coverage, Destination, Diagnostic, Explanation, Hidden, Landmarks,
    LoadError, Loader, Location, UnknownAlias, UrlError, UserGroup,
};

/// Core and the inputs, loaded and ready to ask.
#[derive(Debug)]
pub struct Backoffice {
    pub(crate) navigator: Navigator,
    /// Its registry has moved into the navigator.
    pub(crate) loaded: Loaded,
}

/// What is registered, with what went wrong while reading it. As JSON it is a registry dump, and so a valid input.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
pub struct Manifests<'a> {
    #[serde(flatten)]
    pub(crate) dump: Dump,
    diagnostics: &'a [Diagnostic],
}

impl Manifests<'_> {
    /// The kinds.
    pub fn kinds(&self) -> &[Value] {
        &self.dump.kinds
    }

    /// The extensions: not merged with their kinds, with appended conditions, and with `"[code]"` for code.
    pub fn extensions(&self) -> &[Value] {
        &self.dump.extensions
    }
}

impl Loaded {
    pub(crate) fn navigator(&self, registry: Registry) -> Navigator {
        Navigator::new(registry, self.behaves_as.as_deref()).partial(!self.partial_packages.is_empty())
    }
}

impl Loader {
    /// Reads everything. A fault in one input is a diagnostic, and the rest still loads.
    pub fn load(&self) -> Result<Backoffice, LoadError> {
        let mut loaded = self.read()?;
        let registry = std::mem::take(&mut loaded.registry);
        let navigator = loaded.navigator(registry);
        loaded.diagnostics.extend(navigator.broken_lists());
        Ok(Backoffice { navigator, loaded })
    }
}

impl Backoffice {
    /// What could not be read, and what Umbraco would drop.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.loaded.diagnostics
    }

    /// False when a whole file could not be read, so that manifests may be missing from every answer.
    pub fn is_complete(&self) -> bool {
        !self.loaded.has_unread_file
    }

    /// Which Umbraco was used, in words.
    pub fn umbraco(&self) -> &str {
        &self.loaded.umbraco
    }

    /// The names of the inputs' packages, in loading order.
    pub fn packages(&self) -> &[String] {
        &self.loaded.packages
    }

    /// What was loaded, in words.
    pub fn description(&self) -> String {
        match self.packages() {
            [] => self.umbraco().to_owned(),
            packages => format!("{} on {}", packages.join(", "), self.umbraco()),
        }
    }

    /// Every file that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.loaded.files
    }

    /// The text of a line, counted from 1, in the file that a diagnostic names.
    pub fn source_line(&self, file: &str, line: u32) -> Option<String> {
        self.loaded.sources.source_line(file, line)
    }

    /// What is left registered.
    pub fn manifests(&self, coverage: Coverage) -> Manifests<'_> {
        let registry = self.navigator.graph().registry();
        let dump = Dump::of(registry, self.loaded.version.as_deref(), |origin| coverage.covers(origin));
        Manifests { dump, diagnostics: self.diagnostics() }
    }

    /// The tools, landmarks, controls and URL patterns, whoever is looking.
    pub fn catalog(&self, coverage: Coverage) -> Catalog {
        self.navigator.catalog(coverage)
    }

    /// Where the context's user can go. Each landmark is judged in its own section, whichever the context names.
    pub fn landmarks(&self, context: &Context, hidden: Hidden) -> Landmarks<'_> {
        self.navigator.landmarks(context, hidden)
    }

    /// What the context's user can do with its entity, workspace and collection.
    pub fn controls(&self, context: &Context, hidden: Hidden) -> Controls<'_> {
        self.navigator.controls(context, hidden)
    }

    /// Why an extension shows or does not. A context that names a place is judged as given. One that names only a user
    /// is judged at the extension's own place, the way there included.
    pub fn explain(&self, alias: &str, context: &Context) -> Result<Explanation, UnknownAlias> {
        self.navigator.explain(alias, context)
    }

    /// The site's user groups if a dump carries them, and else those of a new site.
    pub fn user_groups(&self) -> Result<Vec<UserGroup>, ContextError> {
        match self.navigator.graph().registry().user_groups.as_slice() {
            [] => Ok(UserGroup::defaults()),
            groups => groups.iter().cloned().map(UserGroup::try_from).collect(),
        }
    }

    /// The href of a workspace, relative to the backoffice's base.
    pub fn url(&self, destination: &Destination) -> Result<String, UrlError> {
        self.navigator.url(destination)
    }

    /// What a URL, path or href points at, and what is wrong with it.
    pub fn locate(&self, url: &str) -> Location {
        self.navigator.locate_and_judge(url)
    }

    /// For this project's own crates. It is not stable.
    #[doc(hidden)]
    pub fn navigator(&self) -> &Navigator {
        &self.navigator
    }
}
