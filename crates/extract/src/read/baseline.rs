//! The files that stand for a release of core when it is built in.

use std::collections::BTreeMap;

use oxc_allocator::Allocator;
use registry::{Dump, Registry};
use serde::Serialize;
use serde_json::Value as Json;

use super::code_facts::icon_names;
use super::{hints, read_core};
use crate::eval::{Evaluator, ExportedModule, Outcome, Purpose, Site, Value};
use crate::files::join;
use crate::link::ModulesFile;
use crate::{CoreFolder, Files, Report, threads};

/// The names and contents of a release's files under `baselines/`, and what went wrong in reading it.
pub fn baseline(files: &Files, folder: &CoreFolder) -> ([(&'static str, String); 3], Report) {
    let mut registry = Registry::default();
    let report = read_core(files, folder, &mut registry);
    let dump = Dump::of(&registry, Some(&folder.version), |_| true);
    let modules = threads::with_stack(|| reviewable(&ModulesFile::of(files, folder, &icons(files, folder))));
    let exports = reviewable(&exports(files, folder));
    ([("registry.json", reviewable(&dump)), ("exports.json", exports), ("modules.json", modules)], report)
}

fn icons(files: &Files, folder: &CoreFolder) -> Vec<String> {
    let (arena, mut registry) = (Allocator::default(), Registry::default());
    let mut evaluator = folder.evaluator(files, &arena, &mut registry);
    evaluator.purpose = Purpose::Inspecting;
    let module = evaluator.load(&folder.path.join("dist-cms/packages/core/icon-registry/icons.js"));
    let site = Site { module, offset: 0 };
    evaluator
        .attempt(site, |evaluator| icon_names(evaluator, Value::Namespace(module), site))
        .flatten()
        .unwrap_or_default()
}

/// JSON with one manifest, or one module, on each line.
fn reviewable(content: &impl Serialize) -> String {
    fn lines(value: &Json, depth: usize) -> String {
        let enclose = |open, members: Vec<String>, close| format!("{open}\n{}\n{close}", members.join(",\n"));
        let member =
            |(key, value): (&String, &Json)| format!("{}:{}", Json::from(key.as_str()), lines(value, depth + 1));
        match value {
            Json::Array(items) if depth < 2 => enclose('[', items.iter().map(Json::to_string).collect(), ']'),
            Json::Object(fields) if depth < 2 => enclose('{', fields.iter().map(member).collect(), '}'),
            _ => value.to_string(),
        }
    }
    lines(&serde_json::to_value(content).unwrap_or_default(), 0) + "\n"
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Exports {
    nests_path_patterns: bool,
    modules: BTreeMap<String, ExportedModule>,
}

fn exports(files: &Files, folder: &CoreFolder) -> Exports {
    threads::with_stack(|| {
        let (arena, mut registry) = (Allocator::default(), Registry::default());
        let mut evaluator = folder.evaluator(files, &arena, &mut registry);
        evaluator.purpose = Purpose::Inspecting;
        let mut exports = Exports { nests_path_patterns: false, modules: BTreeMap::new() };
        for (subpath, file) in folder.exports.iter() {
            let site = Site { module: evaluator.load(&join(&folder.path, file)), offset: 0 };
            let module = evaluator.attempt(site, |evaluator| {
                if subpath == "router" {
                    exports.nests_path_patterns = nests_path_patterns(evaluator, site)?;
                }
                evaluator.exported_module(site.module)
            });
            exports.modules.extend(module.map(|module| (subpath.clone(), module)));
        }
        exports
    })
}

/// Tries whether a pattern that is used as a base brings its own base along.
fn nests_path_patterns(evaluator: &mut Evaluator<'_>, router: Site) -> Outcome<bool> {
    let class = evaluator.export(router.module, hints::PATTERN_CLASS)?.unwrap_or(Value::Undefined);
    let base = evaluator.construct(class, &[Value::String("b"), Value::String("a")], router)?;
    let pattern = evaluator.construct(class, &[Value::String("c"), base], router)?;
    Ok(evaluator.call_method(pattern, "generateAbsolute", &[], router)? == Value::String("a/b/c"))
}
