use registry::{BrokenImport, Certainty, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "missing-import",
    level: Severity::Error,
    summary: "A script imports a module or a name that is not there, so the browser runs none of it.",
    explanation: "\
A browser links a module before it runs a line of it. One missing name stops that script and every script that imports
it, so a bundle then registers nothing at all. The finding says what is lost, the last built-in release that had the
name, and where it has moved.

It is a warning where the site decides: another package's import map may supply a bare name, and a file's case matters
only on Linux. It is a note where the release that your package asks for is not the one loaded, and may have the name.
[Linking](check-linking.md) says which imports count.",
    example: "\
 import { UmbElementMixin } from '@umbraco-cms/backoffice/element-api';
-import { UmbPropertyValueChangeEvent as Changed } from '@umbraco-cms/backoffice/property-editor';
+import { UmbChangeEvent as Changed } from '@umbraco-cms/backoffice/event';
 class element extends UmbElementMixin(HTMLElement) { changed() { this.dispatchEvent(new Changed()); } }
 export const manifests = [{ type: 'propertyEditorUi', alias: 'Acme.Rating', element, meta: { label: 'Rating' } }];",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let problem = |BrokenImport { origin, alias, what, remedy, certainty }: &BrokenImport| {
        let problem = Problem::in_code(origin, alias.as_deref(), what.clone()).remedy(remedy);
        match certainty {
            Certainty::Sure => problem,
            Certainty::Likely => problem.at_most(Severity::Warning),
            Certainty::Unless(clause) => problem.unsure(clause),
        }
    };
    site.code.broken_imports.iter().map(problem).collect()
}
