//! Links what each manifest loads, and keeps what cannot load out of the registry.

use std::path::Path;
use std::sync::Arc;

use registry::{DropCause, LoadFailure, Manifest};
use rustc_hash::FxHashSet;

use super::losses::Loader;
use super::start_up::{CODE_FIELDS, StartUp};
use crate::eval::{Registered, Value};
use crate::files::is_script;
use crate::link::{Fault, Node};
use crate::resolve::{Located, script_at};

fn failure(subject: &str, fault: &Fault, field: &'static str) -> Arc<LoadFailure> {
    let reason = format!("{subject} does not load: {}", fault.cause);
    Arc::new(LoadFailure { reason, remedy: fault.remedy.clone(), origin: fault.origin.clone(), field })
}

impl<'a> StartUp<'a> {
    /// Links the script that a manifest's field names by a URL, or imports in a function.
    pub fn link(&mut self, registered: &Registered<'a>, field: &str) -> Option<Node> {
        let (evaluator, linking) = (&mut self.evaluator, self.linking.as_mut()?);
        let property = *evaluator.object(registered.manifest.as_object()?).properties.get(field)?;
        let (owner, linker) = (&registered.owner, &mut linking.linker);
        if let Some(path) = evaluator.file_at(property.value) {
            let path = script_at(&evaluator.files, &path).filter(|path| is_script(path))?;
            return Some(linker.open(&mut evaluator.resolver, &path, owner, true));
        }
        let Value::String(url) = property.value else {
            let function = property.value.as_object().filter(|_| evaluator.is_function(property.value))?;
            let site = evaluator.object(function).site;
            let path = Some(evaluator.module(site.module).path.clone()).filter(|path| is_script(path))?;
            return linker.loader(&mut evaluator.resolver, &path, site.offset, owner);
        };
        let (Located::Found(path) | Located::WrongCase(path)) =
            evaluator.resolver.script(url, &owner.folder, &mut evaluator.report)
        else {
            return None;
        };
        let root = linker.open(&mut evaluator.resolver, &path, owner, true);
        let may_be_busted = linking.busted_files.contains(&evaluator.module(property.site.module).path);
        linker.add_manifest_address(root, url, may_be_busted, registered.alias, evaluator.origin(property.site));
        Some(root)
    }

    /// Links a script that no manifest names.
    pub fn link_script(&mut self, path: &Path) -> Option<Node> {
        let (evaluator, linker) = (&mut self.evaluator, &mut self.linking.as_mut()?.linker);
        Some(linker.open(&mut evaluator.resolver, path, &evaluator.owner, false))
    }

    /// Runs a bundle or entry point if it links. If not, it only notes what would have been registered.
    pub fn run_if_linked(&mut self, loader: &Loader, start: Option<Node>, run: impl FnOnce(&mut Self)) {
        let (Some(start), Some(linking)) = (start, &mut self.linking) else { return run(self) };
        let Some(fault) = linking.add_start(loader, start) else {
            let before = self.evaluator.registry.manifests().len();
            run(self);
            return self.take_back(loader, start, before);
        };
        let is_new = linking.rehearsed.insert(start);
        if let Some(alias) = &loader.alias {
            self.evaluator.registry.fail(alias, failure("its script", &fault, "js"));
        }
        let lost = if is_new { self.rehearse(&failure(&loader.name, &fault, "js"), run) } else { 0 };
        self.linking.iter_mut().for_each(|linking| linking.count_lost(loader, lost));
    }

    /// Takes back the manifests after the first `before` that a script could only get from an `import()` that fails.
    fn take_back(&mut self, loader: &Loader, start: Node, before: usize) {
        let (registry, Some(linking)) = (&mut *self.evaluator.registry, &mut self.linking) else { return };
        let imports = linking.linker.doubtful_imports(start);
        if imports.is_empty() {
            return;
        }
        let at_start = linking.linker.files_of(start);
        let file_of = |manifest: &Manifest| Some((manifest.alias().to_owned(), manifest.origin().file.clone()?));
        let mut later: Vec<_> = registry.manifests().skip(before).filter_map(file_of).collect();
        later.retain(|(_, file)| !at_start.contains(&**file));
        if later.is_empty() {
            return;
        }
        let (failing, sound): (Vec<_>, Vec<_>) = imports.into_iter().partition(|x| linking.sure_fault(*x).is_some());
        let loaded: FxHashSet<_> = sound.into_iter().flat_map(|import| linking.linker.files_of(import)).collect();
        later.retain(|(_, file)| !loaded.contains(&**file));
        let importer = Loader { name: format!("a script that {} imports", loader.name), ..loader.clone() };
        let mut count = 0;
        for import in failing {
            let files = linking.linker.files_of(import);
            let lost: Vec<_> = later.extract_if(.., |(_, file)| files.contains(&**file)).collect();
            if let Some(fault) = lost.first().and_then(|_| linking.add_start(&importer, import)) {
                let failure = failure(&importer.name, &fault, "js");
                lost.iter().for_each(|(alias, _)| registry.take_back(alias, &failure));
                count += lost.len();
            }
        }
        linking.count_lost(&importer, count);
    }

    /// Runs what Umbraco never will against a copy of the registry, and gives the number of manifests that are lost.
    pub fn rehearse(&mut self, failure: &Arc<LoadFailure>, run: impl FnOnce(&mut Self)) -> usize {
        let real = self.evaluator.registry.clone();
        let waiting = std::mem::take(&mut self.evaluator.registered);
        let live = std::mem::take(&mut self.evaluator.live);
        let (lazy, bundles, edits_seen) = (std::mem::take(&mut self.lazy), self.bundles.clone(), self.edits_seen);
        run(self);
        self.settle();
        let lost = std::mem::replace(&mut self.lazy, lazy);
        self.linking.iter_mut().for_each(|linking| linking.lost.extend_from_slice(&lost));
        (self.evaluator.registered, self.bundles, self.edits_seen) = (waiting, bundles, edits_seen);
        self.evaluator.live = live;

        let trial = std::mem::replace(self.evaluator.registry, real);
        let real = &mut *self.evaluator.registry;
        let is_new = |x: &&Manifest| real.manifest(x.alias()).is_none_or(|known| known.origin() != x.origin());
        let kinds =
            trial.kinds().iter().filter(|kind| real.kinds().iter().all(|known| known.origin() != kind.origin()));
        let nested = trial.dropped()[real.dropped().len()..].iter().filter(|x| x.cause == DropCause::NotLoaded);
        let lost: Vec<_> = trial.manifests().filter(is_new).chain(kinds).chain(nested.map(|x| &x.manifest)).collect();
        lost.iter().for_each(|manifest| real.lose((*manifest).clone(), failure));
        lost.len()
    }

    /// Links the code that Umbraco loads for an extension when it needs it, and gives the script of its element.
    pub fn link_lazy(&mut self, registered: &Registered<'a>, is_registered: bool) -> Option<Node> {
        self.evaluator.owner = registered.owner.clone();
        let has = |field| self.evaluator.property_site(registered.manifest, field).is_some();
        let (is_js_hidden, element) = (has("element") && has("api"), if has("element") { "element" } else { "js" });
        let mut of_element = None;
        for field in CODE_FIELDS.into_iter().filter(|field| *field != "js" || !is_js_hidden) {
            let Some(start) = self.link(registered, field).or_else(|| self.link_computed(registered, field)) else {
                continue;
            };
            of_element = of_element.or((field == element).then_some(start));
            let fault = self.linking.as_mut()?.add_start(&Loader::of(registered), start);
            if let Some(fault) = fault.filter(|_| is_registered) {
                self.evaluator.registry.fail(registered.alias, failure("its script", &fault, field));
            }
        }
        of_element
    }

    /// Links the script of a function that works out what to import.
    fn link_computed(&mut self, registered: &Registered<'a>, field: &'static str) -> Option<Node> {
        let value = self.evaluator.object(registered.manifest.as_object()?).properties.get(field)?.value;
        let module = self.evaluator.is_function(value).then(|| self.code(registered, field, false))??;
        let Value::Namespace(module) = module else { return None };
        let module = self.evaluator.module(module);
        let path = Some(module.path.clone()).filter(|path| is_script(path) && !module.is_core)?;
        self.link_script(&path)
    }
}
