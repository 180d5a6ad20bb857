//! Loads packages into a registry that already holds core.

use std::sync::Arc;

use indexmap::IndexMap;
use oxc_allocator::Allocator;
use registry::{LoadFailure, Registry};

use super::losses::{Linking, Loader};
use super::start_up::{StartUp, is_loaded_at_start};
use super::{code_facts, hints};
use crate::eval::{Evaluator, Owner, Purpose, Registered, Site, Value};
use crate::files::folder_of;
use crate::find::{Package, Start};
use crate::resolve::Resolver;
use crate::{Core, Files, Found, LinkTarget, Report, threads};

/// To tell what is lost with one takes a copy of the registry.
const MOST_REFUSED: usize = 16;

/// Registers the packages in `found`, and takes hints from their code. The report includes that of the search.
pub fn read_packages(
    files: &Files,
    found: Found,
    core: Core<'_>,
    target: LinkTarget<'_>,
    registry: &mut Registry,
) -> Report {
    let Found { mut report, packages, projects, .. } = found;
    if packages.is_empty() {
        return report;
    }
    report.extend(threads::with_stack(|| {
        let (folder, exports) = match core {
            Core::BuiltIn(exports) => (None, exports),
            Core::Folder(folder) => (Some(folder.clone()), &[][..]),
        };
        let arena = Allocator::default();
        let mut start_up =
            StartUp::new(Evaluator::new(&arena, Resolver::new(files, folder, projects), registry, exports));
        start_up.linking = Some(Linking::new(files, target));
        let owners = load(&mut start_up, &packages);
        inspect(&mut start_up, &owners);
        start_up.evaluator.report.packages = owners.keys().map(ToString::to_string).collect();
        start_up.evaluator.report
    }));
    report
}

/// Gives the packages that were loaded, by name.
fn load(start_up: &mut StartUp<'_>, packages: &[Package]) -> IndexMap<Arc<str>, Arc<Owner>> {
    let (mut owners, mut refused) = (IndexMap::new(), Vec::new());
    // The server sends every package's inline manifests at once, before any script loads.
    let phase = |package: &&Package| match package.start {
        Start::File(_) => 0,
        Start::Script => 1,
        Start::ViteEntry => 2,
    };
    let mut packages: Vec<_> = packages.iter().collect();
    packages.sort_by_key(phase);
    for package in packages {
        let owner = Arc::new(Owner { name: package.name.as_str().into(), folder: folder_of(&package.path).to_owned() });
        let is_loaded = match &package.start {
            Start::File(file) => {
                start_up.evaluator.resolver.add_import_map(file, &owner.folder);
                start_up
                    .evaluator
                    .registry
                    .hints
                    .import_names
                    .extend(file.imports.iter().map(|(name, _)| name.clone()));
                start_up.evaluator.owner = owner.clone();
                if let Some(linking) = &mut start_up.linking {
                    linking.add_package_file(&start_up.evaluator.files, &package.path, &owner);
                }
                refused.extend(load_inline(&mut start_up.evaluator, package));
                true
            }
            start => {
                settle(start_up, &mut refused);
                start_up.evaluator.owner = owner.clone();
                load_script(start_up, package, matches!(start, Start::ViteEntry))
            }
        };
        if is_loaded {
            owners.entry(owner.name.clone()).or_insert(owner);
        }
    }
    settle(start_up, &mut refused);
    owners
}

/// Loads all that is registered, and then notes what is lost with each bundle and entry point that is not.
fn settle<'a>(start_up: &mut StartUp<'a>, refused: &mut Vec<Registered<'a>>) {
    start_up.settle();
    for registered in std::mem::take(refused) {
        start_up.evaluator.owner = registered.owner.clone();
        let failure = LoadFailure {
            reason: format!("{} is dropped, as another manifest has that alias", Loader::of(&registered).name),
            remedy: "give it an alias of its own".to_owned(),
            origin: start_up.evaluator.origin(registered.site),
            field: "js",
        };
        start_up.rehearse(&Arc::new(failure), |start_up| start_up.run(&registered));
    }
}

/// Registers the manifests in a package file, and gives the bundles and entry points whose alias was taken.
fn load_inline<'a>(evaluator: &mut Evaluator<'a>, package: &Package) -> Vec<Registered<'a>> {
    let module = evaluator.load(&package.path);
    let (site, mut refused) = (Site { module, offset: 0 }, Vec::new());
    evaluator.attempt(site, |evaluator| {
        let extensions = evaluator.export(module, "extensions")?.unwrap_or(Value::Undefined);
        let site = extensions.as_object().map_or(site, |id| evaluator.object(id).site);
        let manifests = evaluator.items(extensions).unwrap_or_default().to_vec();
        evaluator.register_all(&manifests, site)?;
        for (manifest, id) in manifests.into_iter().filter_map(|manifest| Some((manifest, manifest.as_object()?))) {
            let (site, owner) = (evaluator.object(id).site, evaluator.owner.clone());
            if let Value::String(type_name) = evaluator.get(manifest, "type", site)?
                && is_loaded_at_start(type_name)
                && refused.len() < MOST_REFUSED
                && let Value::String(alias) = evaluator.get(manifest, "alias", site)?
                && evaluator.registry.manifest(alias).is_some_and(|kept| *kept.origin() != evaluator.origin(site))
            {
                refused.push(Registered { manifest, alias, type_name, site, owner });
            }
        }
        Ok(())
    });
    refused
}

/// Loads a script as an entry point if it exports `onInit`, else as a bundle. False if it is no package after all.
fn load_script(start_up: &mut StartUp<'_>, package: &Package, is_guess: bool) -> bool {
    let evaluator = &mut start_up.evaluator;
    let guessed = is_guess.then(|| evaluator.load(&package.path));
    let is_named = start_up.named_files.iter().any(|(_, path)| *path == package.path);
    let is_mapped = |linking: &Linking<'_>| linking.linker.is_mapped(&mut evaluator.resolver, &package.path);
    if let Some(module) = guessed
        && (is_named || start_up.linking.as_ref().is_some_and(is_mapped) || evaluator.is_walked(module))
    {
        return false;
    }
    // The linker drops its syntax tree and the evaluator keeps its own, so in this order there is one at a time.
    let start = start_up.link_script(&package.path);
    let evaluator = &mut start_up.evaluator;
    let module = evaluator.load(&package.path);
    let activity = |evaluator: &Evaluator<'_>| {
        let registry = &evaluator.registry;
        [
            registry.manifests().len(),
            registry.kinds().len(),
            registry.edits().len(),
            registry.dropped().len(),
            evaluator.report.partial_packages.len(),
        ]
    };
    let (before, site) = (activity(evaluator), Site { module, offset: 0 });
    let loader = Loader::script(&evaluator.files.name(&package.path));
    start_up.run_if_linked(&loader, start, |start_up| {
        let evaluator = &mut start_up.evaluator;
        let exports = evaluator.import(module);
        let on_init = evaluator.attempt(site, |evaluator| evaluator.export(module, "onInit")).flatten();
        if on_init.is_some_and(|on_init| evaluator.is_function(on_init)) {
            start_up.load_entry_point(exports, site);
        } else {
            start_up.load_bundle(exports, site, is_guess);
        }
    });
    let is_refused = start_up.evaluator.is_opaque(module);
    !is_refused && (!is_guess || activity(&start_up.evaluator) != before)
}

/// Looks into the code that start-up does not load.
fn inspect(start_up: &mut StartUp<'_>, owners: &IndexMap<Arc<str>, Arc<Owner>>) {
    start_up.evaluator.purpose = Purpose::Inspecting;
    let lazy = start_up.lazy.clone();
    hints::add_for_manifests(start_up);
    let mut named = rustc_hash::FxHashMap::<_, Vec<_>>::default();
    for (owner, path) in std::mem::take(&mut start_up.named_files) {
        named.entry(owner.name.clone()).or_default().push(path);
    }
    for owner in owners.values() {
        let evaluator = &mut start_up.evaluator;
        evaluator.owner = owner.clone();
        let paths = named.get(&owner.name).into_iter().flatten().filter(|path| crate::files::is_script(path));
        let roots: Vec<_> = paths.map(|path| evaluator.load(path)).collect();
        for module in evaluator.own_modules(&roots) {
            evaluator.report_later_calls(module);
            if hints::may_have_paths(evaluator.module(module).text) {
                hints::add_path_patterns(evaluator, module);
            }
        }
    }
    start_up.evaluator.report.code = Some(code_facts::gather(start_up, &lazy));
}
