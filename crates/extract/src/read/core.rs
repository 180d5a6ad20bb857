//! Reads Umbraco's own manifests from an `@umbraco-cms/backoffice` package of any release.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use memchr::memmem::Finder;
use oxc_allocator::Allocator;
use registry::{CORE_PACKAGE, Registry, Severity};

use super::hints;
use super::start_up::StartUp;
use crate::eval::{Evaluator, Owner, Site, Value};
use crate::resolve::{CoreFolder, Projects, Resolver};
use crate::{EntryKind, Files, Report, limits, threads};

/// What marks a module that registers something as it loads, or that declares paths.
const WORTH_RUNNING: [&str; 3] = ["\numbExtensionsRegistry.register", "new UmbPathPattern(", "_PATH = "];

impl CoreFolder {
    pub(super) fn evaluator<'a>(
        &self,
        files: &Files,
        arena: &'a Allocator,
        registry: &'a mut Registry,
    ) -> Evaluator<'a> {
        let resolver = Resolver::new(files, Some(self.clone()), Projects::default());
        let mut evaluator = Evaluator::new(arena, resolver, registry, &[]);
        evaluator.owner = Arc::new(Owner { name: CORE_PACKAGE.into(), folder: self.path.clone() });
        evaluator
    }
}

/// Registers what the backoffice registers by itself, and takes hints from its code.
pub fn read_core(files: &Files, folder: &CoreFolder, registry: &mut Registry) -> Report {
    let root = folder.path.join("dist-cms");
    threads::with_stack(|| {
        let arena = Allocator::default();
        let mut start_up = StartUp::new(folder.evaluator(files, &arena, registry));
        let search = || containing(files, &root.join("packages"), &WORTH_RUNNING);
        let (modules, ()) = threads::join(search, || {
            start(&mut start_up, &root);
            start_up.evaluator.registry.hints.bundles = std::mem::take(&mut start_up.bundles);
            hints::add_for_manifests(&mut start_up);
        });
        for path in modules {
            let module = start_up.evaluator.load(&path);
            hints::add_path_patterns(&mut start_up.evaluator, module);
        }
        start_up.evaluator.report
    })
}

fn start(start_up: &mut StartUp<'_>, root: &Path) {
    let evaluator = &mut start_up.evaluator;
    let module = evaluator.load(&root.join("packages/core/entry-point.js"));
    start_up.load_entry_point(Value::Namespace(module), Site { module, offset: 0 });

    let evaluator = &mut start_up.evaluator;
    let lists = containing(&evaluator.files, &root.join("apps"), &["const CORE_PACKAGES"]);
    let Some(list) = lists.iter().find(|path| !path.starts_with(root.join("apps/preview"))) else {
        let message = "this release has no `CORE_PACKAGES` under apps/, so most of core cannot be read".to_owned();
        return evaluator.report_unread_file(evaluator.files.diagnostic(
            Severity::Error,
            "invalid-umbraco",
            message,
            root,
        ));
    };
    let site = Site { module: evaluator.load(list), offset: 0 };
    evaluator.attempt(site, |evaluator| {
        let packages = evaluator.module_variable(site.module, "CORE_PACKAGES").unwrap_or(Value::Undefined);
        for package in evaluator.items(packages).unwrap_or_default().to_vec() {
            let extensions = evaluator.get(evaluator.awaited(package), "extensions", site)?;
            let manifests = evaluator.items(extensions).unwrap_or_default().to_vec();
            evaluator.register_all(&manifests, site)?;
        }
        Ok(())
    });
    start_up.settle();
}

/// The scripts below `folder` that have one of the markers, by path. Tests and stories are not loaded.
fn containing(files: &Files, folder: &Path, markers: &[&str]) -> Vec<PathBuf> {
    let finders: Vec<_> = markers.iter().map(Finder::new).collect();
    let (mut found, mut pending) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = pending.pop() {
        for entry in files.system.list(&folder).unwrap_or_default() {
            if entry.kind == EntryKind::Folder {
                pending.push(folder.join(entry.name));
            } else if entry.name.ends_with(".js") && !entry.name.contains(".test") && !entry.name.contains(".stories.")
            {
                let path = folder.join(entry.name);
                let bytes = files.system.read(&path, limits::FILE_BYTES).unwrap_or_default();
                found.extend(finders.iter().any(|finder| finder.find(&bytes).is_some()).then_some(path));
            }
        }
    }
    found.sort();
    found
}
