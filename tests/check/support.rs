use std::sync::Arc;

use backoffice_navigator::{CheckReport, CheckSettings, Loader};
use extract::MemoryFileSystem;

pub const CODE: &str = "export default class {}";

pub fn loader(files: &[(&str, &str)]) -> Loader {
    Loader::new().file_system(Arc::new(files.iter().copied().collect::<MemoryFileSystem>()))
}

pub fn check(loader: Loader) -> CheckReport {
    loader.check(&CheckSettings::default()).unwrap()
}

/// Builders for correct manifests, on one line. `more` replaces their fields.
const BUILDERS: &str = "\
    class api {} const elementName = 'acme-element';\
    const when = (name, config) => ({ alias: `Umb.Condition.${name}`, ...config });\
    const inSection = (name) => when('SectionAlias', { match: `Umb.Section.${name}` });\
    const inWorkspace = (name) => when('WorkspaceAlias', { match: `Umb.Workspace.${name}` });\
    const of = (type, fields) => (name, more) => ({ type, alias: `Acme.${name}`, ...fields(name), ...more });\
    const tab = (name) => ({ label: name, pathname: `acme-${name}` });\
    const section = of('section', (name) => ({ meta: tab(name) }));\
    const dashboard = of('dashboard', (name) => ({ elementName, meta: tab(name), conditions: [inSection('Content')] }));\
    const view = of('workspaceView', (name) => ({ elementName, meta: tab(name), conditions: [inWorkspace('Document')] }));\
    const header = of('headerApp', () => ({ elementName }));\
    const action = of('entityAction', () => ({ kind: 'default', api, forEntityTypes: ['document'] }));\
    const button = of('workspaceAction', () => ({ kind: 'default', api, conditions: [inWorkspace('Document')] }));\
    const workspace = (name, entityType, more) => of('workspace', () => ({ kind: 'default', meta: { entityType } }))(name, more);\
    const item = (name, meta, more) => of('menuItem', () => ({ kind: 'link', meta: { href: '/', menus: ['Umb.Menu.Content'], ...meta } }))(name, more);\
    const terms = (culture, acme) => ({ type: 'localization', alias: `Acme.${culture}`, meta: { culture, localizations: { acme } } });\
    const copilot = (name, meta, more) => of('uaiAgentFrontendTool', () => ({ api, meta: { toolName: 'acme_a', description: 'A', parameters: { properties: {} }, ...meta } }))(name, more);\
    const toolset = (...tools) => ({ type: 'webMcpToolset', alias: 'Acme.Tools', api, meta: { tools } });";

/// A script, from a list of manifests or from an entry point.
pub fn script(source: &str) -> String {
    if source.contains("export const") {
        source.to_owned()
    } else {
        format!("export const manifests = [\n{source}\n];")
    }
}

/// Loads a script that can use the builders.
pub fn built(source: &str) -> Loader {
    loader(&[("acme.ts", &format!("{BUILDERS}\n{}", script(source)))]).input("acme.ts")
}

/// Each finding on a line: `severity[rule] alias: message`.
pub fn lines(report: &CheckReport) -> Vec<String> {
    let line = |x: &backoffice_navigator::Diagnostic| {
        format!("{}[{}] {}: {}", x.severity, x.rule, x.alias.as_deref().unwrap_or("-"), x.message)
    };
    report.diagnostics().map(line).collect()
}

/// Whether the findings are these and no others. Each begins as its pattern does, and `…` stands for any text.
pub fn are(found: &[String], patterns: &[&str]) -> bool {
    let fits = |(line, pattern): (&String, &&str)| {
        let mut parts = pattern.split('…');
        let rest = line.strip_prefix(parts.next().unwrap());
        rest.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))).is_some()
    };
    found.len() == patterns.len() && found.iter().zip(patterns).all(fits)
}

#[track_caller]
pub fn assert_finds(report: &CheckReport, patterns: &[&str]) {
    assert!(are(&lines(report), patterns), "wanted {patterns:#?}, found {:#?}", lines(report));
}

/// Checks each source, and reports every one that has other findings than its patterns.
#[track_caller]
pub fn assert_cases(cases: &[(&str, &[&str])]) {
    let failure = |(source, patterns): &(&str, &[&str])| {
        let found = lines(&check(built(source)));
        (!are(&found, patterns)).then(|| format!("\n{source}\n  wanted {patterns:?}\n  found {found:?}"))
    };
    let failures: String = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{failures}");
}
