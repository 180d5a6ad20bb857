//! A browser knows a module by its whole URL, so one file under two queries runs twice.

use indexmap::IndexMap;
use registry::{LoadedTwice, Origin};

use super::scripts::ScriptId;
use super::uses::Definition;
use super::{Linker, Node};

/// Umbraco's own query. Its value is the same throughout a package.
const BUSTER: &str = "?umb__rnd=";

pub struct Address {
    script: ScriptId,
    query: String,
    place: Place,
}

enum Place {
    Import(ScriptId, u32),
    Manifest(String, Origin),
}

impl Linker<'_> {
    fn query(&self, url: &str, may_be_busted: bool) -> String {
        let is_busted = may_be_busted && url.to_ascii_lowercase().starts_with("/app_plugins/");
        match url.find(['?', '#']) {
            Some(start) if url.contains('?') || !is_busted => url[start..].to_owned(),
            _ if is_busted && self.release.busts_caches() => BUSTER.to_owned(),
            _ => String::new(),
        }
    }

    pub(super) fn add_import_address(
        &mut self,
        script: ScriptId,
        url: &str,
        may_be_busted: bool,
        by: ScriptId,
        at: u32,
    ) {
        self.addresses.push(Address { script, query: self.query(url, may_be_busted), place: Place::Import(by, at) });
    }

    /// `may_be_busted` says that the URL stands in a package file which allows cache busting.
    pub fn add_manifest_address(&mut self, root: Node, url: &str, may_be_busted: bool, alias: &str, origin: Origin) {
        let place = Place::Manifest(alias.to_owned(), origin);
        self.addresses.push(Address { script: root.script(), query: self.query(url, may_be_busted), place });
    }

    /// The scripts that define an element as they load, and that load at two addresses.
    pub fn loaded_twice(&self) -> Vec<LoadedTwice> {
        let mut by_script: IndexMap<ScriptId, Vec<&Address>> = IndexMap::new();
        for address in &self.addresses {
            if !matches!(address.place, Place::Import(by, _) if !self.kept.contains(&Node::Script(by))) {
                by_script.entry(address.script).or_default().push(address);
            }
        }
        let twice = |(id, addresses): (ScriptId, Vec<&Address>)| {
            let first = addresses.iter().find(|x| matches!(x.place, Place::Manifest(..))).or(addresses.first())?;
            let second = addresses.iter().find(|other| other.query != first.query)?;
            let mut definitions = self.scripts[id].outline.parts.iter().flat_map(|part| &part.definitions);
            let element = definitions.find_map(|definition| match definition {
                Definition::Named(named) if named.is_at_top => self.evaluate(id, &named.text),
                _ => None,
            })?;
            let placed = |address: &Address| match &address.place {
                Place::Import(by, offset) => (address.query.clone(), self.origin(*by, *offset)),
                Place::Manifest(_, origin) => (address.query.clone(), origin.clone()),
            };
            let alias = if let Place::Manifest(alias, _) = &first.place { Some(alias.clone()) } else { None };
            let file = self.files.name(&self.scripts[id].path);
            Some(LoadedTwice { file, element, alias, addresses: [placed(first), placed(second)] })
        };
        by_script.into_iter().filter_map(twice).collect()
    }
}
