use std::collections::HashMap;

use registry::{Extension, Severity};

use crate::names::{did_you_mean, intended};
use crate::site::Site;
use crate::types::{OF_SOME_RELEASES, is_umbracos, standard_types};
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unknown-type",
    level: Severity::Warning,
    summary: "A manifest's type is a near miss of one of Umbraco's, or belongs to another release.",
    explanation: "\
Umbraco registers a manifest of any type, and shows only the types that something asks for. Packages may define their own,
so a type is reported only if it resembles one of Umbraco's, was renamed before 14 came out, or is not in the release checked.",
    example: "\
-{ type: 'headerapp', alias: 'Acme.HeaderApp.Bell', elementName: 'acme-bell' }
+{ type: 'headerApp', alias: 'Acme.HeaderApp.Bell', elementName: 'acme-bell' }",
    find,
};

/// Names from the old backoffice and from previews of the new one.
const RENAMED: [(&str, &str); 8] = [
    ("contentApp", "workspaceView"),
    ("editorView", "workspaceView"),
    ("workspaceEditorView", "workspaceView"),
    ("propertyEditor", "propertyEditorUi"),
    ("propertyEditorModel", "propertyEditorSchema"),
    ("sidebarMenuItem", "menuItem"),
    ("sidebarApp", "sectionSidebarApp"),
    ("translations", "localization"),
];

fn remedy_for(site: &Site<'_>, type_name: &str) -> Option<String> {
    if let Some((_, witness)) = OF_SOME_RELEASES.iter().find(|(name, _)| *name == type_name) {
        let is_missing = site.has_core && !site.graph.of_type(witness).any(|x| x.origin().is_core());
        // `deprecated-type` says more about the one type that a later release lacks.
        return (is_missing && type_name != "treeStore").then(|| "it needs a later release".to_owned());
    }
    if type_name.eq_ignore_ascii_case("importmap") {
        return Some("move it to `importmap` at the top of umbraco-package.json".to_owned());
    }
    let renamed = RENAMED.iter().find(|(old, _)| *old == type_name).map(|(_, new)| *new);
    let is_foreign = !is_umbracos(type_name) && site.kinds_of(type_name).next().is_none();
    let is_cores = || site.graph.of_type(type_name).any(|extension| extension.origin().is_core());
    renamed.or_else(|| intended(type_name, standard_types())).filter(|_| is_foreign && !is_cores()).map(did_you_mean)
}

fn find(site: &Site<'_>) -> Vec<Problem> {
    let remedies: HashMap<&str, String> =
        site.graph.type_names().filter_map(|x| Some((x, remedy_for(site, x)?))).collect();
    let judge = |extension: Extension<'_>| {
        let (alias, type_name) = (extension.alias(), extension.type_name());
        let remedy = remedies.get(type_name)?;
        let what = format!("`{alias}` is never used: this Umbraco has no type `{type_name}`");
        Some(Problem::new(extension, "/type", what).remedy(remedy))
    };
    site.own().filter_map(judge).collect()
}
