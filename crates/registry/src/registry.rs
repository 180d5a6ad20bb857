use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Diagnostic, Extension, Hints, LoadFailure, Manifest, Origin, Severity};

/// A call that changes an extension which the caller need not own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edit {
    /// The extension that it names.
    pub alias: String,
    /// What it does.
    #[serde(flatten)]
    pub change: Change,
    /// Where the call is written.
    #[serde(default)]
    pub origin: Origin,
}

/// What an [`Edit`] does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "change", rename_all = "camelCase")]
pub enum Change {
    /// Removes the extension and blocks later registration. Kinds are not affected.
    Exclude,
    /// Removes the extension or kind. It can be registered again.
    Unregister,
    /// Adds a condition now, or as soon as the extension registers.
    AppendCondition {
        /// The condition's config.
        condition: Value,
        /// Whether a part of the config could not be read.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        unread: bool,
    },
}

/// A manifest that was offered to the registry and is not in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Dropped {
    /// The manifest.
    pub manifest: Manifest,
    /// Why it is not registered.
    pub cause: DropCause,
    /// Where the winner, or the call that removed it, is written.
    pub by: Origin,
}

/// Why a manifest is not registered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DropCause {
    /// An extension had its alias first.
    Duplicate,
    /// `exclude` named it.
    Excluded,
    /// `unregister` named it.
    Unregistered,
    /// The bundle or entry point that would register it never runs. Its `provenance.load_failure` says why.
    NotLoaded,
}

/// Umbraco's extension registry, which also remembers what it dropped and why.
#[derive(Debug, Clone, Default)]
pub struct Registry {
    extensions: IndexMap<String, Manifest>,
    kinds: Vec<Manifest>,
    replaced_kinds: Vec<Manifest>,
    exclusions: HashMap<String, Origin>,
    queued_conditions: HashMap<String, Vec<Edit>>,
    edits: Vec<Edit>,
    dropped: Vec<Dropped>,
    /// Facts read from the extensions' code.
    pub hints: Hints,
    /// The site's user groups, as the Management API gives them, if a dump carries them.
    pub user_groups: Vec<Value>,
}

impl Registry {
    /// Takes a manifest from a live registry, where Umbraco has applied its rules already.
    pub fn restore(&mut self, manifest: Manifest) {
        if manifest.type_name() == "kind" {
            self.kinds.retain(|kind| kind_key(kind) != kind_key(&manifest));
            self.kinds.push(manifest);
        } else {
            self.extensions.insert(manifest.alias().to_owned(), manifest);
        }
    }

    /// Puts a package's changed version of another's manifest in its place. It is recorded as unregistered and
    /// registered anew, so that a dump of the package has the change.
    pub fn take_over(&mut self, manifest: Manifest) {
        let (alias, origin) = (manifest.alias().to_owned(), manifest.origin().clone());
        self.edits.push(Edit { alias, change: Change::Unregister, origin });
        self.restore(manifest);
    }

    /// Registers an extension or a kind. False when Umbraco would drop it; [`Self::dropped`] then says why.
    pub fn register(&mut self, manifest: Manifest) -> bool {
        let is_kind = manifest.type_name() == "kind";
        let excluder = self.exclusions.get(manifest.alias()).filter(|_| !is_kind).map(|by| (DropCause::Excluded, by));
        let winner = self.extensions.get(manifest.alias()).map(|first| (DropCause::Duplicate, first.origin()));
        if let Some((cause, by)) = excluder.or(winner) {
            self.dropped.push(Dropped { by: by.clone(), manifest, cause });
            return false;
        }
        if is_kind {
            self.replaced_kinds.extend(self.kinds.extract_if(.., |kind| kind_key(kind) == kind_key(&manifest)));
            self.kinds.push(manifest);
        } else {
            self.add_extension(manifest);
        }
        true
    }

    fn add_extension(&mut self, manifest: Manifest) {
        let queued = self.queued_conditions.remove(manifest.alias());
        self.extensions.insert(manifest.alias().to_owned(), manifest);
        for edit in queued.unwrap_or_default() {
            self.append_condition(&edit);
        }
    }

    /// Remembers a manifest that a script would have registered, had it run.
    pub fn lose(&mut self, mut manifest: Manifest, failure: &Arc<LoadFailure>) {
        manifest.provenance.load_failure = Some(failure.clone());
        self.dropped.push(Dropped { manifest, cause: DropCause::NotLoaded, by: failure.origin.clone() });
    }

    /// As [`Self::lose`], for an extension that was registered before its script was known not to load.
    pub fn take_back(&mut self, alias: &str, failure: &Arc<LoadFailure>) {
        if let Some(manifest) = self.extensions.shift_remove(alias) {
            self.lose(manifest, failure);
        }
    }

    /// Notes that the code of an extension or kind does not load. It stays registered, as it does in Umbraco.
    pub fn fail(&mut self, alias: &str, failure: Arc<LoadFailure>) {
        let kind = self.kinds.iter_mut().find(|kind| kind.alias() == alias);
        if let Some(manifest) = self.extensions.get_mut(alias).or(kind) {
            manifest.provenance.load_failure.get_or_insert(failure);
        }
    }

    /// Notes that two extensions have one and the same array as their `conditions`.
    pub fn share_conditions(&mut self, first: &str, other: &str) {
        for alias in [first, other].into_iter().filter(|_| first != other) {
            if let Some(manifest) = self.extensions.get_mut(alias) {
                manifest.provenance.shared_conditions = Some(first.to_owned());
            }
        }
    }

    /// Carries out `exclude`, `unregister` or `appendCondition`.
    pub fn edit(&mut self, edit: Edit) {
        match edit.change {
            Change::Exclude => {
                self.exclusions.entry(edit.alias.clone()).or_insert_with(|| edit.origin.clone());
                self.remove_extension(&edit, DropCause::Excluded);
            }
            Change::Unregister => {
                let cause = DropCause::Unregistered;
                let kinds = self.kinds.extract_if(.., |kind| kind.alias() == edit.alias);
                self.dropped.extend(kinds.map(|manifest| Dropped { manifest, cause, by: edit.origin.clone() }));
                self.remove_extension(&edit, cause);
            }
            Change::AppendCondition { .. } => self.append_condition(&edit),
        }
        self.edits.push(edit);
    }

    fn remove_extension(&mut self, edit: &Edit, cause: DropCause) {
        if let Some(manifest) = self.extensions.shift_remove(&edit.alias) {
            self.dropped.push(Dropped { manifest, cause, by: edit.origin.clone() });
        }
    }

    fn append_condition(&mut self, edit: &Edit) {
        let Change::AppendCondition { condition, unread } = &edit.change else { return };
        let Some(target) = self.extensions.get_mut(&edit.alias) else {
            self.queued_conditions.entry(edit.alias.clone()).or_default().push(edit.clone());
            return;
        };
        let append = |manifest: &mut Manifest| {
            let index = manifest.fields().get("conditions").and_then(Value::as_array).map_or(0, Vec::len);
            manifest.provenance.unread.extend(unread.then(|| format!("/conditions/{index}")));
            manifest.append_condition(condition.clone(), edit.origin.clone());
        };
        match target.provenance.shared_conditions.clone() {
            None => append(target),
            shared => {
                self.extensions.values_mut().filter(|x| x.provenance.shared_conditions == shared).for_each(append)
            }
        }
    }

    /// The extension with this alias, not merged with its kind.
    pub fn manifest(&self, alias: &str) -> Option<&Manifest> {
        self.extensions.get(alias)
    }

    /// The extensions in registration order, not merged with their kinds.
    pub fn manifests(&self) -> impl ExactSizeIterator<Item = &Manifest> {
        self.extensions.values()
    }

    /// The aliases of the extensions after the first `count`, in registration order.
    pub fn aliases_from(&self, count: usize) -> impl Iterator<Item = &str> {
        self.extensions.get_range(count..).into_iter().flat_map(|rest| rest.keys()).map(String::as_str)
    }

    pub(crate) fn indexed(&self) -> &IndexMap<String, Manifest> {
        &self.extensions
    }

    /// The kinds in force: the last one registered for each type and kind.
    pub fn kinds(&self) -> &[Manifest] {
        &self.kinds
    }

    /// The kinds whose type and kind a later one took.
    pub fn replaced_kinds(&self) -> &[Manifest] {
        &self.replaced_kinds
    }

    /// The extension with this alias, merged with its kind.
    pub fn extension(&self, alias: &str) -> Option<Extension<'_>> {
        let manifest = self.manifest(alias)?;
        Some(Extension::new(manifest, self.kind_index(manifest).map(|index| &self.kinds[index])))
    }

    pub(crate) fn kind_index(&self, manifest: &Manifest) -> Option<usize> {
        let wanted = (Some(manifest.type_name()), Some(manifest.text("kind")?));
        self.kinds.iter().position(|kind| kind_key(kind) == wanted)
    }

    /// Every edit so far, in order.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The manifests that were refused or removed, in order.
    pub fn dropped(&self) -> &[Dropped] {
        &self.dropped
    }

    /// Reports each package's manifest that lost its alias to another.
    pub fn duplicate_diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        let is_lost = |x: &&Dropped| x.cause == DropCause::Duplicate && !x.manifest.origin().is_core();
        self.dropped.iter().filter(is_lost).map(|Dropped { manifest, by, .. }| {
            let message = format!("Umbraco drops this `{}`: {by} registers that alias first", manifest.alias());
            Diagnostic::new(Severity::Warning, "duplicate-alias", message).at(manifest.origin()).about(manifest.alias())
        })
    }
}

fn kind_key(kind: &Manifest) -> (Option<&str>, Option<&str>) {
    (kind.text("matchType"), kind.text("matchKind"))
}
