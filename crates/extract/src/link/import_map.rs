//! The import maps of the loaded packages, which Umbraco joins into one.

use std::path::Path;
use std::sync::Arc;

use registry::{ImportMapFault, Origin};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::sources::{is_missing, script_behind};
use super::{Linker, Node};
use crate::eval::Owner;
use crate::resolve::Resolver;
use crate::text::LineIndex;

/// One entry of an import map.
pub struct Mapping {
    pub specifier: String,
    pub url: String,
    pub owner: Arc<Owner>,
    /// Whether the package lets Umbraco add a query to its URLs.
    pub allows_busting: bool,
    /// Whether it holds only for some importers.
    pub is_scoped: bool,
    origin: Origin,
}

impl Linker<'_> {
    /// Takes the import map of an `umbraco-package.json`, which is given as text and parsed.
    pub fn add_import_map(&mut self, text: &str, package: &Value, file: &Origin, owner: &Arc<Owner>) {
        let Some(mut offset) = text.find("\"importmap\"") else { return };
        let (map, allows_busting) = (&package["importmap"], package["allowCacheBusting"] != false);
        let (scopes, lines) = (map["scopes"].as_object().into_iter().flat_map(|x| x.values()), LineIndex::new(text));
        for (imports, is_scoped) in [(&map["imports"], false)].into_iter().chain(scopes.map(|scope| (scope, true))) {
            for (specifier, url) in imports.as_object().into_iter().flatten() {
                offset += text[offset..].find(&format!("\"{specifier}\"")).unwrap_or(0);
                let (line, column) = lines.position(offset as u32);
                self.import_map.push(Mapping {
                    specifier: specifier.clone(),
                    url: url.as_str().unwrap_or_default().to_owned(),
                    owner: owner.clone(),
                    allows_busting,
                    is_scoped,
                    origin: Origin { line: Some(line), column: Some(column), ..file.clone() },
                });
            }
        }
    }

    /// The longest entry that fits, and what the specifier has beyond it.
    pub(super) fn mapping<'s>(&self, specifier: &'s str) -> Option<(&Mapping, &'s str)> {
        let fits = self.import_map.iter().filter_map(|mapping| {
            let rest = specifier.strip_prefix(&mapping.specifier)?;
            (rest.is_empty() || mapping.specifier.ends_with('/')).then_some((mapping, rest))
        });
        fits.min_by_key(|(mapping, rest)| (!mapping.is_scoped, rest.len()))
    }

    /// Whether an import map offers the script, so that it is a library and no bundle.
    pub fn is_mapped(&self, resolver: &mut Resolver, path: &Path) -> bool {
        self.import_map.iter().any(|x| script_behind(resolver, &x.url, &x.owner).is_some_and(|file| file == path))
    }

    /// Links each script that an import map offers to other packages, and gives its specifier.
    pub fn open_mapped(&mut self, resolver: &mut Resolver) -> Vec<(String, Node)> {
        let whole = self.import_map.iter().filter(|mapping| !mapping.specifier.ends_with('/'));
        let whole: Vec<_> = whole.map(|x| (x.specifier.clone(), x.url.clone(), x.owner.clone())).collect();
        let open = |(specifier, url, owner): (String, String, Arc<Owner>)| {
            let path = script_behind(resolver, &url, &owner)?;
            Some((specifier, self.open(resolver, &path, &owner, true)))
        };
        whole.into_iter().filter_map(open).collect()
    }

    /// The entries that a browser drops, that lead nowhere, or that contradict another package's.
    pub fn import_map_faults(&self, resolver: &mut Resolver) -> Vec<ImportMapFault> {
        let mut firsts = FxHashMap::default();
        let fault = |mapping: &'_ Mapping| {
            let Mapping { specifier, url, owner, origin, .. } = mapping;
            let first: &(String, Origin) = firsts.entry(specifier.clone()).or_insert((url.clone(), origin.clone()));
            let is_url = ["/", "./", "../"].iter().any(|start| url.starts_with(start)) || url.contains(':');
            let (why, remedy) = match (specifier.ends_with('/'), url.ends_with('/')) {
                _ if !is_url => ("which is no URL, so the browser drops the entry".to_owned(), "begin it with `/`"),
                (true, false) => ("which is no folder, so the browser drops the entry".to_owned(), "end it with `/`"),
                _ if first.0 != *url => (format!("and {} maps it to `{}`", first.1, first.0), "map it in one package"),
                (false, _) if is_missing(resolver, url, owner) => {
                    ("but there is no such file, and no Vite entry builds it".to_owned(), "correct the URL")
                }
                _ => return None,
            };
            let what = format!("the import map sends `{specifier}` to `{url}`, {why}");
            Some(ImportMapFault { origin: origin.clone(), what, remedy })
        };
        self.import_map.iter().filter(|mapping| !mapping.is_scoped).filter_map(fault).collect()
    }
}
