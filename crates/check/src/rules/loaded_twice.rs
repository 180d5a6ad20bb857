use registry::{LoadedTwice, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "loaded-twice",
    level: Severity::Warning,
    summary: "A script that defines an element is loaded at two addresses, so it runs twice and throws.",
    explanation: "\
A browser knows a module by its whole URL, query included. Umbraco 18 adds `?umb__rnd=` to each URL in an
`umbraco-package.json` that has no query of its own, but not to the imports in a script. So a file that a manifest names,
and that another script imports too, runs twice, and its second `customElements.define` throws.",
    example: "\
 { type: 'modal', alias: 'Acme.Modal.Pick', element: '/App_Plugins/Acme/picker.js' },
-{ type: 'modal', alias: 'Acme.Modal.PickMany', element: '/App_Plugins/Acme/picker.js?many' }
+{ type: 'modal', alias: 'Acme.Modal.PickMany', element: '/App_Plugins/Acme/picker.js' }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let with = |query: &str| if query.is_empty() { "without a query".to_owned() } else { format!("with `{query}`") };
    let problem = |LoadedTwice { file, element, alias, addresses: [first, second] }: &LoadedTwice| {
        let what = format!(
            "`{file}` is loaded {} and here {}, so it runs twice, and its second `define` of `{element}` throws",
            with(&first.0),
            with(&second.0)
        );
        let problem = Problem::in_code(&second.1, alias.as_deref(), what).beside(&first.1, "its other address");
        problem.remedy("move what is shared to a script that no manifest names, or use one address for it")
    };
    site.code.loaded_twice.iter().map(problem).collect()
}
