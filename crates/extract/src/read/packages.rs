//! Loads packages into a registry that already holds core.

use std::sync::Arc;

use indexmap::IndexMap;
use oxc_allocator::Allocator;
use registry::Registry;

use super::start_up::StartUp;
use super::{exports, hints};
use crate::eval::{Evaluator, Owner, Purpose, Site, Value};
use crate::files::folder_of;
use crate::find::{Package, Start};
use crate::resolve::Resolver;
use crate::{CoreFolder, Files, Found, Report, threads};

/// Where a package's imports from `@umbraco-cms/backoffice` lead.
#[derive(Debug, Clone, Copy)]
pub enum Core<'c> {
    /// To the `exports.json` of built-in releases, the preferred one first.
    BuiltIn(&'c [&'c str]),
    /// To an npm package.
    Folder(&'c CoreFolder),
}

/// Registers the packages in `found`, and takes hints from their code. The report includes that of the search.
pub fn read_packages(files: &Files, found: Found, core: Core<'_>, registry: &mut Registry) -> Report {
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
        let owners = load(&mut start_up, &packages);
        inspect(&mut start_up, &owners);
        start_up.evaluator.report.packages = owners.keys().map(ToString::to_string).collect();
        start_up.evaluator.report
    }));
    report
}

/// Gives the packages that were loaded, by name.
fn load(start_up: &mut StartUp<'_>, packages: &[Package]) -> IndexMap<Arc<str>, Arc<Owner>> {
    let mut owners = IndexMap::new();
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
                start_up.evaluator.owner = owner.clone();
                load_inline(&mut start_up.evaluator, package);
                true
            }
            start => {
                start_up.settle();
                start_up.evaluator.owner = owner.clone();
                load_script(start_up, package, matches!(start, Start::ViteEntry))
            }
        };
        if is_loaded {
            owners.entry(owner.name.clone()).or_insert(owner);
        }
    }
    start_up.settle();
    owners
}

fn load_inline(evaluator: &mut Evaluator<'_>, package: &Package) {
    let module = evaluator.load(&package.path);
    let site = Site { module, offset: 0 };
    evaluator.attempt(site, |evaluator| {
        let extensions = evaluator.export(module, "extensions")?.unwrap_or(Value::Undefined);
        let site = extensions.as_object().map_or(site, |id| evaluator.object(id).site);
        let manifests = evaluator.items(extensions).unwrap_or_default().to_vec();
        evaluator.register_all(&manifests, site)
    });
}

/// Loads a script as an entry point if it exports `onInit`, else as a bundle. False if it is no package after all.
fn load_script(start_up: &mut StartUp<'_>, package: &Package, is_guess: bool) -> bool {
    let evaluator = &mut start_up.evaluator;
    let module = evaluator.load(&package.path);
    let is_named = start_up.named_files.iter().any(|(_, path)| *path == package.path);
    if is_guess && (is_named || evaluator.is_walked(module)) {
        return false;
    }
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
    let exports = evaluator.import(module);
    let on_init = evaluator.attempt(site, |evaluator| evaluator.export(module, "onInit")).flatten();
    if on_init.is_some_and(|on_init| evaluator.is_function(on_init)) {
        start_up.load_entry_point(exports, site);
    } else {
        start_up.load_bundle(exports, site, is_guess);
    }
    let is_refused = start_up.evaluator.is_opaque(module);
    !is_refused && (!is_guess || activity(&start_up.evaluator) != before)
}

/// Looks into the code that start-up does not load.
fn inspect(start_up: &mut StartUp<'_>, owners: &IndexMap<Arc<str>, Arc<Owner>>) {
    start_up.evaluator.purpose = Purpose::Inspecting;
    exports::check_classes(start_up);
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
}
