use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{CORE_PACKAGE, Change, Diagnostic, Edit, Hints, Manifest, Origin, Provenance, Registry};

const FORMAT_VERSION: u32 = 1;

/// Only core registers this, in every release, so it tells a whole registry from a package's part of one.
const CORE_MARKER: &str = "Umb.Condition.SectionAlias";

/// Why a registry dump cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum DumpError {
    /// It is not JSON of the right shape.
    #[error("not a valid registry dump: {0}")]
    Invalid(#[from] serde_json::Error),
    /// A later release wrote it.
    #[error("this registry dump has format version {0}, and this release reads up to {FORMAT_VERSION}; upgrade")]
    TooNew(u32),
}

/// A registry, or some packages' part of one, as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Dump {
    /// The version of this format.
    #[serde(default)]
    pub format_version: u32,
    /// The Umbraco version that it was made with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub version: Option<String>,
    /// The kinds.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "Array<{ type: string; alias: string; [field: string]: unknown }>"))]
    pub kinds: Vec<Value>,
    /// The extensions, not merged with their kinds, and with appended conditions.
    #[cfg_attr(feature = "typescript", ts(type = "Array<{ type: string; alias: string; [field: string]: unknown }>"))]
    pub extensions: Vec<Value>,
    /// Edits to extensions that the dump does not hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
    /// Facts read from code.
    #[serde(default)]
    pub hints: Hints,
    /// Where each manifest comes from, by alias.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub provenance: BTreeMap<String, Provenance>,
    /// The site's user groups: the `items` of `GET /user-group`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(type = "object[]"))]
    pub user_groups: Vec<Value>,
}

impl Dump {
    /// Reads a dump of this or an earlier format version.
    pub fn parse(json: &str) -> Result<Self, DumpError> {
        #[derive(Deserialize)]
        struct Versioned {
            #[serde(rename = "formatVersion")]
            version: u32,
        }
        let dump = serde_json::from_str::<Self>(json);
        // A later format need not have this one's shape, and its version is then the better explanation.
        let version = match &dump {
            Ok(dump) => dump.format_version,
            Err(_) => serde_json::from_str::<Versioned>(json).map_or(0, |dump| dump.version),
        };
        if version > FORMAT_VERSION { Err(DumpError::TooNew(version)) } else { Ok(dump?) }
    }

    /// Dumps the manifests and edits whose origin `keep` accepts.
    pub fn of(registry: &Registry, version: Option<&str>, keep: impl Fn(&Origin) -> bool) -> Self {
        let kinds: Vec<&Manifest> = registry.kinds().iter().filter(|kind| keep(kind.origin())).collect();
        let extensions: Vec<&Manifest> = registry.manifests().filter(|manifest| keep(manifest.origin())).collect();
        let held: HashSet<&str> = kinds.iter().chain(&extensions).map(|manifest| manifest.alias()).collect();
        // Loading replays edits first, so an `unregister` that made room for a replacement must stay.
        let is_needed = |edit: &&Edit| edit.change == Change::Unregister || !held.contains(edit.alias.as_str());
        let values = |manifests: &[&Manifest]| manifests.iter().map(|x| Value::Object(x.fields().clone())).collect();

        let mut hints = registry.hints.clone();
        hints.tree_roots.retain(|alias, _| held.contains(alias.as_str()));
        hints.routes.retain(|alias, _| held.contains(alias.as_str()));
        let owners = std::mem::take(&mut hints.path_pattern_owners);
        hints.path_patterns.retain(|name, _| keep(&Origin::package(owners.get(name).map_or(CORE_PACKAGE, |x| x))));
        hints.bundles.retain(|alias, _| held.contains(alias.as_str()));
        hints.terms.retain(|alias, _| held.contains(alias.as_str()));
        Self {
            format_version: FORMAT_VERSION,
            version: version.map(str::to_owned),
            kinds: values(&kinds),
            extensions: values(&extensions),
            edits: registry.edits().iter().filter(|edit| keep(&edit.origin)).filter(is_needed).cloned().collect(),
            hints,
            user_groups: registry.user_groups.clone(),
            provenance: kinds.iter().chain(&extensions).map(|x| (x.alias().to_owned(), x.provenance.clone())).collect(),
        }
    }

    /// Its `version`, without the commit that a server adds after a `+`.
    pub fn release(&self) -> Option<&str> {
        self.version.as_deref()?.split('+').next()
    }

    /// Whether it holds Umbraco's own manifests, and so stands for a whole site.
    pub fn holds_core(&self) -> bool {
        self.extensions.iter().any(|manifest| manifest.get("alias").is_some_and(|alias| alias == CORE_MARKER))
    }

    /// Registers its content. `origin_of` places, by alias, the manifests whose provenance it does not hold.
    pub fn load_into(mut self, registry: &mut Registry, origin_of: impl Fn(&str) -> Origin) -> Vec<Diagnostic> {
        let owners = self.hints.path_patterns.keys().map(|name| (name.clone(), origin_of(name).package));
        self.hints.path_pattern_owners.extend(owners.collect::<Vec<_>>());
        registry.hints.extend(self.hints);
        registry.user_groups.extend(self.user_groups);
        self.edits.into_iter().for_each(|edit| registry.edit(edit));
        let mut diagnostics = Vec::new();
        // Two kinds may have one alias, so a kind leaves its provenance in place.
        for (value, is_kind) in
            self.kinds.into_iter().map(|x| (x, true)).chain(self.extensions.into_iter().map(|x| (x, false)))
        {
            let alias = value.get("alias").and_then(Value::as_str).unwrap_or_default();
            let provenance = if is_kind { self.provenance.get(alias).cloned() } else { self.provenance.remove(alias) };
            let provenance = provenance.unwrap_or_else(|| origin_of(alias).into());
            let origin = provenance.origin.clone();
            match Manifest::new(value, provenance) {
                Ok(manifest) => _ = registry.register(manifest),
                Err(invalid) => diagnostics.push(invalid.diagnostic(&origin)),
            }
        }
        diagnostics
    }
}
