//! What `@umbraco-cms/backoffice/*` exports, when core is built in and its files are not there.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::module::Body;
use super::{Evaluator, Kind, ModuleId, Outcome, Site, Value};

/// The classes of core whose instances are read. `scripts/umbraco.ts` has a stand-in for each.
pub const STAND_IN_CLASSES: [&str; 3] = ["UmbPathPattern", "UmbModalToken", "UmbContextToken"];

/// The exports of one subpath, as a baseline's `exports.json` holds them.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportedModule {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<String, Json>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    instances: BTreeMap<String, Argument>,
    /// The names of functions, classes and other instances, separated by spaces.
    #[serde(skip_serializing_if = "String::is_empty")]
    code: String,
    /// Whether it passes on a library's exports, whose names are not known.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    open: bool,
}

/// Text, or a stand-in class with the arguments for its constructor.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Argument {
    Text(String),
    Instance(String, Vec<Argument>),
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Release<'a> {
    nests_path_patterns: bool,
    #[serde(borrow)]
    modules: FxHashMap<&'a str, &'a RawValue>,
}

/// Parses no more than is asked for, because that is on the path of every command.
pub struct CoreModules<'a> {
    releases: Vec<(&'a str, OnceCell<Release<'a>>)>,
    parsed: FxHashMap<(usize, &'a str), Option<Rc<ExportedModule>>>,
    ids: FxHashMap<&'a str, ModuleId>,
}

impl<'a> CoreModules<'a> {
    pub fn new(exports: &[&'a str]) -> Self {
        let releases = exports.iter().map(|json| (*json, OnceCell::new())).collect();
        Self { releases, parsed: FxHashMap::default(), ids: FxHashMap::default() }
    }

    fn release(&self, index: usize) -> Option<&Release<'a>> {
        let (json, release) = self.releases.get(index)?;
        Some(release.get_or_init(|| serde_json::from_str(json).unwrap_or_default()))
    }

    pub fn nests_path_patterns(&self) -> bool {
        self.release(0).is_none_or(|release| release.nests_path_patterns)
    }

    fn module(&mut self, release: usize, subpath: &'a str) -> Option<Rc<ExportedModule>> {
        if !self.parsed.contains_key(&(release, subpath)) {
            let json = self.release(release)?.modules.get(subpath);
            self.parsed.insert((release, subpath), json.and_then(|json| serde_json::from_str(json.get()).ok()));
        }
        self.parsed[&(release, subpath)].clone()
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn built_in_module(&mut self, subpath: &str) -> ModuleId {
        self.core.ids.get(subpath).copied().unwrap_or_else(|| {
            let subpath = self.arena.alloc_str(subpath);
            let id = self.add_module(Body::Exported(subpath));
            self.core.ids.insert(subpath, id);
            id
        })
    }

    pub(super) fn is_built_in_subpath(&mut self, subpath: &'a str) -> bool {
        self.core.module(0, subpath).is_some()
    }

    pub(super) fn built_in_names(&mut self, subpath: &'a str) -> Vec<&'a str> {
        let Some(module) = self.core.module(0, subpath) else { return Vec::new() };
        let names = module.values.keys().chain(module.instances.keys()).map(String::as_str);
        names.chain(module.code.split_whitespace()).map(|name| self.arena.alloc_str(name)).collect()
    }

    /// Looks in each release in turn, since a package may be written for a later minor version than is built in.
    pub(super) fn built_in_export(
        &mut self,
        subpath: &'a str,
        name: &'a str,
        site: Site,
    ) -> Outcome<Option<Value<'a>>> {
        if (subpath, name) == ("extension-registry", "umbExtensionsRegistry") {
            return Ok(Some(Value::Registry));
        }
        for release in 0..self.core.releases.len() {
            let Some(module) = self.core.module(release, subpath) else { continue };
            if let Some(json) = module.values.get(name) {
                return self.value_of(json, site).map(Some);
            }
            if let Some(instance) = module.instances.get(name) {
                return self.argument_value(instance, site).map(Some);
            }
            if module.open || module.code.split(' ').any(|code| code == name) {
                let stand_in = self.export(ModuleId::UMBRACO, name)?;
                return Ok(Some(stand_in.unwrap_or_else(|| self.opaque_code(name, site))));
            }
        }
        Ok(None)
    }

    fn argument_value(&mut self, argument: &Argument, site: Site) -> Outcome<Value<'a>> {
        match argument {
            Argument::Text(text) => self.new_text(text).map(Value::String),
            Argument::Instance(class, arguments) => {
                let arguments: Outcome<Vec<_>> = arguments.iter().map(|x| self.argument_value(x, site)).collect();
                let class = self.new_text(class)?;
                let class = self.export(ModuleId::UMBRACO, class)?.unwrap_or(Value::Undefined);
                self.construct(class, &arguments?, site)
            }
        }
    }

    fn as_argument(&self, value: Value<'a>) -> Option<Argument> {
        let Some(Kind::Instance { class, arguments, .. }) = self.kind(value) else {
            return value.as_str().map(|text| Argument::Text(text.to_owned()));
        };
        let class = self.class_name(*class).filter(|name| STAND_IN_CLASSES.contains(name))?;
        Some(Argument::Instance(class.to_owned(), arguments.iter().map_while(|x| self.as_argument(*x)).collect()))
    }

    /// Records what a module of core's folder exports. A value that is not known throughout is left out.
    pub fn exported_module(&mut self, id: ModuleId) -> Outcome<ExportedModule> {
        let (names, more) = self.export_names(id)?;
        let (mut module, mut code) = (ExportedModule { open: more.is_some(), ..ExportedModule::default() }, Vec::new());
        for name in names {
            let Some(value) = self.export(id, name)? else { continue };
            if let Some(instance @ Argument::Instance(..)) = self.as_argument(value) {
                module.instances.insert(name.to_owned(), instance);
            } else if self.is_code(value) {
                code.push(name);
            } else if let (json, holes) = self.json(value)?
                && holes.is_empty()
            {
                module.values.insert(name.to_owned(), json);
            }
        }
        module.code = code.join(" ");
        Ok(module)
    }
}
