use registry::Severity;

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "deprecated-type",
    level: Severity::Warning,
    summary: "A manifest has a type that Umbraco has deprecated.",
    explanation: "`entryPoint` still works as `backofficeEntryPoint` does. `treeStore` works in 17, and 18 does not load it.",
    example: "\
-{ type: 'entryPoint', alias: 'Acme.EntryPoint', js: async () => ({ onInit() {} }) }
+{ type: 'backofficeEntryPoint', alias: 'Acme.EntryPoint', js: async () => ({ onInit() {} }) }",
    find,
};

const DEPRECATED: [(&str, &str, &str); 2] = [
    ("entryPoint", "which a later Umbraco may stop loading", "write `backofficeEntryPoint`"),
    ("treeStore", "which Umbraco 18 no longer loads", "remove it, and pass no store to the tree's repository"),
];

fn find(site: &Site<'_>) -> Vec<Problem> {
    let of_type = |(type_name, effect, remedy): (&'static str, &'static str, &'static str)| {
        // Core keeps its own for the packages that still use them.
        site.own_of_type(type_name).filter(|extension| !extension.origin().is_core()).map(move |extension| {
            let what = format!("`{}` has the deprecated type `{type_name}`, {effect}", extension.alias());
            Problem::new(extension, "/type", what).remedy(remedy)
        })
    };
    DEPRECATED.into_iter().flat_map(of_type).collect()
}
