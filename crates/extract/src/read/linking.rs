//! Links what each manifest loads, and works out what is lost where that fails.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use registry::{BrokenImport, Certainty, DropCause, LoadFailure, Manifest, Origin, PackageFacts};
use rustc_hash::FxHashSet;

use super::start_up::{CODE_FIELDS, StartUp};
use crate::eval::{Owner, Registered, Value};
use crate::files::is_script;
use crate::link::{Fault, FaultId, LinkTarget, Linker, Node};
use crate::resolve::Located;
use crate::{Files, Report};

const MOST_NAMED: usize = 3;

/// Something that Umbraco loads a script for.
#[derive(Clone)]
pub struct Loader {
    pub alias: Option<String>,
    /// "the dashboard `Acme.Stock`".
    pub name: String,
}

impl Loader {
    pub fn of(registered: &Registered<'_>) -> Self {
        let Registered { alias, type_name, .. } = registered;
        Self { alias: Some((*alias).to_owned()), name: format!("the {type_name} `{alias}`") }
    }

    pub fn script(name: &str) -> Self {
        Self { alias: None, name: format!("`{name}`") }
    }
}

struct Loss {
    loader: Loader,
    /// How many manifests it would have registered.
    manifests: usize,
}

pub struct Linking<'a> {
    pub linker: Linker<'a>,
    pub package_files: Vec<PackageFacts>,
    /// The manifests that point at code and are not registered, since the script that holds them does not run.
    pub lost: Vec<Registered<'a>>,
    /// The package files whose URLs Umbraco may add a query to.
    busted_files: FxHashSet<PathBuf>,
    starts: Vec<(Loader, Node)>,
    losses: IndexMap<FaultId, Vec<Loss>>,
    rehearsed: FxHashSet<Node>,
}

impl<'a> Linking<'a> {
    pub fn new(files: &Files, target: LinkTarget<'a>) -> Self {
        Self {
            linker: Linker::new(files, target),
            package_files: Vec::new(),
            lost: Vec::new(),
            busted_files: FxHashSet::default(),
            starts: Vec::new(),
            losses: IndexMap::new(),
            rehearsed: FxHashSet::default(),
        }
    }

    pub fn add_package_file(&mut self, files: &Files, path: &Path, owner: &Arc<Owner>) {
        let text = files.read(path, &mut Report::default()).unwrap_or_default();
        let package: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
        let origin = Origin { file: Some(files.name(path).into()), ..Origin::package(&owner.name) };
        self.linker.add_import_map(&text, &package, &origin, owner);
        self.busted_files.extend((package["allowCacheBusting"] != false).then(|| path.to_owned()));
        self.package_files.push(PackageFacts {
            origin,
            version: package["version"].as_str().map(str::to_owned),
            is_public: package["allowPublicAccess"] == true,
        });
    }

    /// Notes that `loader` loads `start`, and gives the fault that surely keeps it from that.
    pub fn add_start(&mut self, loader: &Loader, start: Node) -> Option<Fault> {
        self.starts.push((loader.clone(), start));
        let faults = self.linker.faults_of(start);
        for fault in &faults {
            let losses = self.losses.entry(*fault).or_default();
            if losses.last().is_none_or(|loss| loss.loader.name != loader.name) {
                losses.push(Loss { loader: loader.clone(), manifests: 0 });
            }
        }
        faults.iter().map(|fault| self.linker.fault(*fault)).find(|fault| fault.certainty == Certainty::Sure).cloned()
    }

    fn count_lost(&mut self, loader: &Loader, manifests: usize) {
        let losses = self.losses.values_mut().flatten().filter(|loss| loss.loader.name == loader.name);
        losses.for_each(|loss| loss.manifests = manifests);
    }

    /// Each fault once, with all that it costs.
    pub fn broken_imports(&mut self) -> Vec<BrokenImport> {
        let broken = |Fault { origin, cause, remedy, certainty }: Fault, loader: Option<&Loader>, loss: String| {
            let alias = loader.and_then(|loader| loader.alias.clone());
            BrokenImport { origin, alias, what: format!("{loss}: {cause}"), remedy, certainty }
        };
        let mut imports = Vec::new();
        for (fault, losses) in &mut self.losses {
            losses.sort_by_key(|loss| std::cmp::Reverse(loss.manifests));
            imports.push(broken(self.linker.fault(*fault).clone(), Some(&losses[0].loader), describe(losses)));
        }
        // A bundle leads to all that its manifests load, so those are asked first.
        let (mut seen, mut said) = (FxHashSet::default(), FxHashSet::from_iter(self.losses.keys().copied()));
        seen.extend(self.starts.iter().map(|(_, start)| *start));
        for (loader, start) in self.starts.iter().rev() {
            for fault in self.linker.later_faults_of(*start, &mut seen).into_iter().filter(|x| said.insert(*x)) {
                let loss = format!("a part of {} fails when it is needed", loader.name);
                imports.push(broken(self.linker.fault(fault).clone(), Some(loader), loss));
            }
        }
        let members = self.linker.undefined_members().into_iter();
        imports.extend(members.map(|fault| broken(fault, None, "this throws when it runs".to_owned())));
        imports
    }
}

/// The gravest loss comes first.
fn describe(losses: &[Loss]) -> String {
    match losses {
        [Loss { loader, manifests: 1 }, ..] => {
            format!("{} does not load, so its manifest is not registered", loader.name)
        }
        [Loss { loader, manifests: count @ 2.. }, ..] => {
            format!("{} does not load, so none of its {count} manifests is registered", loader.name)
        }
        [only] => format!("{} does not load", only.loader.name),
        _ => {
            let mut names: Vec<_> = losses.iter().take(MOST_NAMED).map(|loss| loss.loader.name.clone()).collect();
            names.extend((losses.len() > MOST_NAMED).then(|| format!("{} more", losses.len() - MOST_NAMED)));
            let last = names.pop().unwrap_or_default();
            format!("{} and {last} do not load", names.join(", "))
        }
    }
}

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
        let Some(fault) = linking.add_start(loader, start) else { return run(self) };
        let is_new = linking.rehearsed.insert(start);
        if let Some(alias) = &loader.alias {
            self.evaluator.registry.fail(alias, failure("its script", &fault, "js"));
        }
        let lost = if is_new { self.rehearse(&failure(&loader.name, &fault, "js"), run) } else { 0 };
        self.linking.iter_mut().for_each(|linking| linking.count_lost(loader, lost));
    }

    /// Runs what Umbraco never will against a copy of the registry, and gives the number of manifests that are lost.
    pub fn rehearse(&mut self, failure: &Arc<LoadFailure>, run: impl FnOnce(&mut Self)) -> usize {
        let real = self.evaluator.registry.clone();
        let waiting = std::mem::take(&mut self.evaluator.registered);
        let (lazy, bundles, edits_seen) = (std::mem::take(&mut self.lazy), self.bundles.clone(), self.edits_seen);
        run(self);
        self.settle();
        let lost = std::mem::replace(&mut self.lazy, lazy);
        self.linking.iter_mut().for_each(|linking| linking.lost.extend_from_slice(&lost));
        (self.evaluator.registered, self.bundles, self.edits_seen) = (waiting, bundles, edits_seen);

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
