//! Following imports and exports.
//!
//! A package's own modules all run, in the order that a browser runs them. A module of core or of a library runs
//! only when one of its values is needed.

use std::collections::BTreeSet;

use registry::Severity;
use rustc_hash::FxHashSet;

use super::module::Body;
use super::syntax::{Export, Import};
use super::unknown::UNINSTALLED;
use super::{Evaluator, ModuleId, Outcome, Purpose, Shape, Site, Unknown, Value};
use crate::resolve::Target;

/// Where an export leads.
#[derive(Clone, Copy)]
pub enum Found<'a> {
    Variable(ModuleId, &'a str),
    Value(Value<'a>),
}

impl<'a> Evaluator<'a> {
    fn target(&mut self, specifier: &str, from: ModuleId) -> Target {
        if self.purpose == Purpose::Configuring && is_node_module(specifier) {
            return Target::Node;
        }
        let importer = &self.modules[from.0 as usize];
        self.resolver.import(specifier, &importer.path, importer.is_core, &self.owner.folder, &mut self.report)
    }

    fn open(&mut self, target: Target, specifier: &'a str, site: Site) -> ModuleId {
        let cause = match target {
            Target::Own(path) | Target::Library(path) => return self.load(&path),
            Target::Node => return ModuleId::NODE,
            Target::BuiltIn(subpath) => return self.built_in_module(&subpath),
            Target::Asset => self.unknown("`{}` is not a script", specifier, site),
            Target::Uninstalled if self.module(site.module).is_core => {
                self.umbracos_unknown("`{}` is a library", specifier, site).shaped(Shape::Code)
            }
            Target::Uninstalled if is_umbracos(specifier) => self.umbracos_unknown(UNINSTALLED, specifier, site),
            Target::Uninstalled => self.unknown(UNINSTALLED, specifier, site),
            Target::Missing => {
                let message = format!("the import `{specifier}` does not resolve to a file");
                self.report_unread_file(self.diagnostic(Severity::Error, "unresolved-import", message, site));
                self.reported_unknown("the import `{}` does not resolve", specifier, site)
            }
        };
        self.add_module(Body::Opaque(cause))
    }

    fn requested(&mut self, module: ModuleId, index: usize) -> ModuleId {
        let request = self.module(module).links.requests[index];
        if module.is_built_in() {
            return ModuleId::of_script(request.specifier);
        }
        request.resolved.unwrap_or_else(|| {
            let target = self.target(request.specifier, module);
            let id = self.open(target, request.specifier, Site { module, offset: request.offset });
            self.module_mut(module).links.requests[index].resolved = Some(id);
            id
        })
    }

    /// The module that `specifier` names, if it belongs to the package.
    fn open_own(&mut self, specifier: &'a str, site: Site) -> Option<ModuleId> {
        let target = self.target(specifier, site.module);
        matches!(target, Target::Own(_) | Target::Missing).then(|| self.open(target, specifier, site))
    }

    /// The package's modules that `root` imports and that have not been seen yet, each after its own imports.
    fn walk_imports(&mut self, root: ModuleId) -> Vec<ModuleId> {
        let (mut order, mut path, mut next) = (Vec::new(), Vec::new(), Some(root));
        loop {
            if let Some(id) = next.filter(|id| self.module(*id).walked_for.is_none() && !self.module(*id).is_core) {
                self.module_mut(id).walked_for = Some(self.owner.name.clone());
                path.push((id, 0..self.module(id).links.requests.len()));
            }
            let Some((module, requests)) = path.last_mut() else { return order };
            let (module, index) = (*module, requests.next());
            next = index.and_then(|index| {
                let request = self.module(module).links.requests[index];
                let id = self.open_own(request.specifier, Site { module, offset: request.offset })?;
                self.module_mut(module).links.requests[index].resolved = Some(id);
                Some(id)
            });
            if index.is_none() {
                order.push(module);
                path.pop();
            }
        }
    }

    /// Runs a module of the package after all that it imports, and gives its exports.
    pub fn import(&mut self, id: ModuleId) -> Value<'a> {
        // What a mere callback imports may yet be loaded for sure, so it does not run until a value is needed.
        if self.purpose == Purpose::Registering && !self.callbacks.is_walking {
            let modules = self.walk_imports(id);
            if self.failure.is_expected {
                modules.iter().for_each(|module| self.doubt_imports(*module));
            }
            modules.into_iter().for_each(|module| self.run_module(module));
        }
        Value::Namespace(id)
    }

    /// Notes that a module does not load unless the site has the packages that it imports.
    fn doubt_imports(&mut self, module: ModuleId) {
        for request in self.module(module).links.requests.clone() {
            let target = self.target(request.specifier, module);
            self.doubt_import(&target, request.specifier, Site { module, offset: request.offset });
        }
    }

    fn doubt_import(&mut self, target: &Target, specifier: &'a str, site: Site) {
        let is_there = match target {
            Target::Own(_) | Target::Node => true,
            Target::BuiltIn(subpath) => self.is_built_in_subpath(self.arena.alloc_str(subpath)),
            Target::Library(path) => self.resolver.core.as_ref().is_some_and(|core| path.starts_with(&core.path)),
            Target::Asset | Target::Uninstalled | Target::Missing => false,
        };
        if !is_there {
            let cause = self.unknown("whether `{}` loads is known only at run time", specifier, site);
            self.may_throw(cause);
        }
    }

    /// What `import(specifier)` is fulfilled with.
    pub fn import_dynamically(&mut self, specifier: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        self.spend(100)?;
        let (target, specifier) = match self.file_at(specifier) {
            Some(path) => {
                (self.resolver.own(&path).unwrap_or(Target::Missing), self.new_text(&self.files.name(&path))?)
            }
            None => self.text_of(specifier).map(|specifier| (self.target(specifier, site.module), specifier))?,
        };
        self.doubt_import(&target, specifier, site);
        let is_own = matches!(target, Target::Own(_));
        let id = self.open(target, specifier, site);
        let module = if is_own { self.import(id) } else { Value::Namespace(id) };
        if let Body::Opaque(cause) = self.module(id).body {
            self.may_throw(cause);
        }
        Ok(module)
    }

    /// Every module of the current package, with those that only `import()` reaches. None is run.
    pub fn own_modules(&mut self, roots: &[ModuleId]) -> Vec<ModuleId> {
        roots.iter().for_each(|root| _ = self.walk_imports(*root));
        let is_own = |id: &ModuleId| self.module(*id).walked_for.as_ref() == Some(&self.owner.name);
        let mut modules: Vec<_> = (0..self.modules.len() as u32).map(ModuleId).filter(is_own).collect();
        let mut next = 0;
        while let Some(&module) = modules.get(next) {
            next += 1;
            for span in self.module(module).lazy_imports.clone().into_iter().take(crate::limits::IMPORTS) {
                let Some(specifier) = quoted(span.source_text(self.module(module).text)) else { continue };
                let lazy = self.open_own(specifier, Site { module, offset: span.start });
                modules.extend(lazy.map(|id| self.walk_imports(id)).unwrap_or_default());
            }
        }
        modules
    }

    pub(super) fn imported(&mut self, module: ModuleId, import: Import<'a>) -> Outcome<Value<'a>> {
        let source = self.requested(module, import.request);
        let Some(name) = import.name else { return Ok(Value::Namespace(source)) };
        let site = Site { module, offset: import.offset };
        if let Some(value) = self.export_at(source, name, site)? {
            return Ok(value);
        }
        let specifier = self.module(module).links.requests[import.request].specifier;
        let subject = self.new_text(&format!("`{specifier}` has no value named `{name}`"))?;
        let unknown = if is_umbracos(specifier) { Self::umbracos_unknown } else { Self::unknown };
        Ok(Value::Unknown(unknown(self, "{}", subject, site)))
    }

    pub(super) fn namespace_member(&mut self, module: ModuleId, name: &'a str, site: Site) -> Outcome<Value<'a>> {
        Ok(self.export_at(module, name, site)?.unwrap_or(Value::Undefined))
    }

    /// Whether a module may export `name`. The module is not run.
    pub fn may_export(&mut self, module: ModuleId, name: &'a str) -> Outcome<bool> {
        Ok(self.find_export(module, name, self.frame.call_site)?.is_some())
    }

    pub fn export(&mut self, module: ModuleId, name: &'a str) -> Outcome<Option<Value<'a>>> {
        self.export_at(module, name, self.frame.call_site)
    }

    fn export_at(&mut self, module: ModuleId, name: &'a str, site: Site) -> Outcome<Option<Value<'a>>> {
        let found = match (self.module(module).links.exports.get(name), self.module(module).found.get(name)) {
            (Some(Export::Local(local)), _) if module.is_built_in() => Some(Found::Variable(module, local)),
            (None, _) if module.is_built_in() => None,
            (_, Some(found)) => Some(*found),
            _ => {
                let found = self.find_export(module, name, site)?;
                self.module_mut(module).found.extend(found.map(|found| (name, found)));
                found
            }
        };
        Ok(found.and_then(|found| match found {
            Found::Variable(module, name) => self.module_variable(module, name),
            Found::Value(value) => Some(value),
        }))
    }

    fn find_export(&mut self, mut module: ModuleId, mut name: &'a str, site: Site) -> Outcome<Option<Found<'a>>> {
        let (mut seen, mut stars, mut fallback) = (FxHashSet::default(), Vec::new(), None);
        loop {
            let links = &self.module(module).links;
            let export = links.exports.get(name).map(|export| match export {
                Export::Local(local) => links.imports.get(local).map_or(*export, |import| Export::Imported(*import)),
                imported => *imported,
            });
            match (self.module(module).body, export) {
                _ if !seen.insert((module, name)) => {}
                (Body::Opaque(cause), _) => fallback = fallback.or(Some(Value::Unknown(cause))),
                (_, Some(Export::Local(local))) => return Ok(Some(Found::Variable(module, local))),
                (_, Some(Export::Imported(import))) => {
                    module = self.requested(module, import.request);
                    let Some(imported) = import.name else { return Ok(Some(Found::Value(Value::Namespace(module)))) };
                    name = imported;
                    stars.clear();
                    continue;
                }
                (Body::Exported(subpath), _) => {
                    if let Some(value) = self.built_in_export(subpath, name, site)? {
                        return Ok(Some(Found::Value(value)));
                    }
                }
                (Body::Json(_), _) => {
                    let whole = self.module_variable(module, "default").unwrap_or(Value::Undefined);
                    return self.get(whole, name, site).map(|member| Some(Found::Value(member)));
                }
                _ if name == "default" => {}
                _ => {
                    let start = stars.len();
                    stars.extend(links.stars.iter().rev().map(|request| (module, *request)));
                    // Any order finds the same export, and this one opens the fewest files.
                    stars[start..]
                        .sort_by_cached_key(|(_, request)| affinity(links.requests[*request].specifier, name));
                }
            }
            let Some((from, request)) = stars.pop() else { return Ok(fallback.map(Found::Value)) };
            module = self.requested(from, request);
        }
    }

    /// The names of a module's exports in the order of `Object.keys`, and why there may be more.
    pub(super) fn export_names(&mut self, root: ModuleId) -> Outcome<(Vec<&'a str>, Option<Unknown>)> {
        let (mut names, mut more) = (BTreeSet::new(), None);
        let (mut seen, mut pending) = (FxHashSet::default(), vec![root]);
        while let Some(id) = pending.pop() {
            if !seen.insert(id) {
                continue;
            }
            self.spend(1)?;
            match self.module(id).body {
                Body::Opaque(cause) => more = Some(cause),
                Body::Exported(subpath) => names.extend(self.built_in_names(subpath)),
                _ => {
                    names.extend(self.module(id).links.exports.keys().filter(|name| id == root || **name != "default"))
                }
            }
            for request in self.module(id).links.stars.clone() {
                pending.push(self.requested(id, request));
            }
        }
        Ok((names.into_iter().collect(), more))
    }
}

/// Whether a package is Umbraco's, or one that it is made with.
fn is_umbracos(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("@umbraco-cms" | "@umbraco-ui" | "@lit" | "lit" | "rxjs"))
}

fn is_node_module(specifier: &str) -> bool {
    matches!(specifier.trim_start_matches("node:"), "path" | "url" | "process" | "vite" | "vitest/config")
}

/// The text of a string literal that needs no evaluation.
fn quoted(source: &str) -> Option<&str> {
    let quote = source.chars().next().filter(|quote| matches!(quote, '"' | '\'' | '`'))?;
    source[1..].strip_suffix(quote).filter(|text| !text.contains([quote, '\\', '$']))
}

/// How likely the module at `specifier` is to export `name`, going by the words that they share.
fn affinity(specifier: &str, name: &str) -> usize {
    let is_constant = !name.bytes().any(|byte| byte.is_ascii_lowercase());
    let name = name.to_ascii_lowercase();
    let score = |word: &str| match word {
        "constants" => 20 * usize::from(is_constant),
        _ if word.len() > 2 && name.contains(word.trim_end_matches('s')) => word.len(),
        _ => 0,
    };
    specifier.split(['/', '.', '-']).map(score).sum()
}
