//! Gathers what `check` needs to know of the packages' code, once start-up is over.

use std::sync::Arc;

use registry::{BrokenImport, Certainty, CodeFacts, Diagnostic, Severity, UndefinedElement};

use super::exports::{self, Classes};
use super::losses::Loader;
use super::start_up::StartUp;
use crate::Report;
use crate::eval::{Evaluator, Outcome, Registered, Site, Value};
use crate::link::Node;

/// `lazy` holds the registered manifests whose code start-up does not load.
pub fn gather<'a>(start_up: &mut StartUp<'a>, lazy: &[Registered<'a>]) -> CodeFacts {
    // Whatever stops the reader here costs a check, and no manifest.
    let report = std::mem::take(&mut start_up.evaluator.report);
    let lost = start_up.linking.as_mut().map(|linking| std::mem::take(&mut linking.lost)).unwrap_or_default();
    lost.iter().for_each(|registered| _ = start_up.link_lazy(registered, false));
    let (mut facts, mut by_name, mut missing) = (CodeFacts::default(), Vec::new(), Vec::new());
    for registered in lazy {
        let is_registered = start_up.evaluator.registry.manifest(registered.alias).is_some();
        let script = start_up.link_lazy(registered, is_registered || registered.type_name == "kind");
        let Classes { faults, is_by_name } = exports::check_classes(start_up, registered);
        missing.extend(faults);
        by_name.extend(script.filter(|_| is_by_name).map(|script| (registered.alias, script)));
        if registered.type_name == "icons" {
            let (module, site) = (start_up.code(registered, "js", false), registered.site);
            let names = module.and_then(|module| start_up.evaluator.attempt(site, |x| icon_names(x, module, site))?);
            facts.icon_sets.extend(names.map(|names| (registered.alias.to_owned(), names)));
        }
    }
    start_up.evaluator.report = report;
    facts.undefined_elements = undefined_elements(start_up, &by_name);

    let (evaluator, Some(linking)) = (&mut start_up.evaluator, &mut start_up.linking) else { return facts };
    for (specifier, start) in linking.linker.open_mapped(&mut evaluator.resolver) {
        linking.add_start(&Loader::script(&specifier), start);
    }
    let mut facts = CodeFacts {
        broken_imports: linking.broken_imports(),
        import_map_faults: linking.linker.import_map_faults(&mut evaluator.resolver),
        deprecated_imports: linking.linker.deprecated_imports(),
        modals: linking.linker.modals(),
        loaded_twice: linking.linker.loaded_twice(),
        core_icons: linking.linker.core_icons().into_iter().flatten().map(str::to_owned).collect(),
        package_files: std::mem::take(&mut linking.package_files),
        ..facts
    };
    let report = &mut evaluator.report;
    report.files.extend(linking.linker.paths().map(Into::into));
    missing.into_iter().chain(linking.linker.unlinked()).for_each(|diagnostic| report.add(diagnostic));
    facts.broken_imports.retain(|broken| report_broken(report, broken));
    facts
}

/// Every command says why it leaves an extension out. False if the evaluator has missed the same file, and so has
/// named the fault already.
fn report_broken(report: &mut Report, BrokenImport { origin, alias, what, remedy, certainty }: &BrokenImport) -> bool {
    let is_sure = *certainty == Certainty::Sure;
    let mut said = Diagnostic::new(Severity::Warning, "missing-import", format!("{what}; {remedy}")).at(origin);
    said.alias.clone_from(alias);
    let is_same = |x: &&mut Diagnostic| (&x.file, x.line, x.column) == (&said.file, said.line, said.column);
    let Some(known) = report.diagnostics.iter_mut().filter(|x| x.rule == "unresolved-import").find(is_same) else {
        if is_sure {
            report.add(said);
        }
        return true;
    };
    (known.message, known.alias) = (said.message, said.alias);
    known.severity = if is_sure { Severity::Error } else { known.severity };
    false
}

/// The names in an icon set's module, if they can all be read.
pub fn icon_names<'a>(evaluator: &mut Evaluator<'a>, module: Value<'a>, site: Site) -> Outcome<Option<Vec<String>>> {
    let icons = evaluator.get(module, "default", site)?;
    let Some(icons) = evaluator.items(icons).map(<[_]>::to_vec) else { return Ok(None) };
    icons.into_iter().map(|icon| Ok(evaluator.get(icon, "name", site)?.as_str().map(str::to_owned))).collect()
}

/// `by_name` holds the extensions whose script has no class, so that Umbraco creates their `elementName`.
fn undefined_elements(start_up: &StartUp<'_>, by_name: &[(&str, Node)]) -> Vec<UndefinedElement> {
    let (registry, Some(linking)) = (&start_up.evaluator.registry, &start_up.linking) else { return Vec::new() };
    let elements = linking.linker.elements();
    let is_undefined = |alias| registry.manifest(alias)?.text("elementName").filter(|name| !elements.may_have(name));
    let with_script =
        by_name.iter().filter(|(alias, _)| is_undefined(alias).is_some()).filter_map(|(alias, script)| {
            let defined = linking.linker.defined_by(*script)?.into();
            Some(UndefinedElement { alias: (*alias).to_owned(), has_script: true, defined })
        });
    let all: Arc<[String]> = elements.defined.iter().cloned().collect();
    let own = registry.manifests().filter(|manifest| !all.is_empty() && !manifest.origin().is_core());
    let without = own.filter(|x| is_undefined(x.alias()).is_some() && x.text("element").or(x.text("js")).is_none());
    let without =
        without.map(|x| UndefinedElement { alias: x.alias().to_owned(), has_script: false, defined: all.clone() });
    with_script.chain(without).collect()
}
