use registry::{DeprecatedImport, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "deprecated-import",
    level: Severity::Note,
    summary: "A script imports something that core marks `@deprecated`.",
    explanation: "\
It works today, and becomes a `missing-import` in the release that removes it. The note names that release: the first
built-in one that lacks the name, or else the one that core announces. Deprecated methods, properties and types are not
reported.",
    example: "\
-import { UMB_DOCUMENT_PUBLISH_MODAL as modal } from '@umbraco-cms/backoffice/document';
+import { UMB_CONTENT_PUBLISH_MODAL as modal } from '@umbraco-cms/backoffice/content';
 export const onInit = (host) => host.open(modal);",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let problem = |DeprecatedImport { origin, name, removed_in, notice }: &DeprecatedImport| {
        let remover =
            removed_in.as_ref().map_or("a later Umbraco may remove".to_owned(), |x| format!("Umbraco {x} removes"));
        let remedy = if notice.is_empty() { "replace it".to_owned() } else { format!("core says: {notice}") };
        Problem::in_code(origin, None, format!("`{name}` is deprecated, and {remover} it")).remedy(remedy)
    };
    site.code.deprecated_imports.iter().map(problem).collect()
}
