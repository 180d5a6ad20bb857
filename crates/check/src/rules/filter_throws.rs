use navigator::inspect::filtered_field;
use registry::{Extension, Severity};

use crate::names::dotted;
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "filter-throws",
    level: Severity::Error,
    summary: "A manifest lacks the field that Umbraco filters its type by, which hides every extension of that type.",
    explanation: "\
Umbraco reads `forEntityTypes`, `forPropertyEditorUis`, a menu item's `meta.menus` and a workspace's `meta` of every
manifest of the type, without looking whether they are there. It does so before it merges kinds, so a kind cannot supply
them. One manifest without its field takes core's own actions or menu items down with it.",
    example: "\
 { type: 'entityAction', kind: 'default', alias: 'Acme.EntityAction.Stamp', api: () => import('./stamp.js'),
-  entityTypes: ['document'], meta: { label: 'Stamp' } }
+  forEntityTypes: ['document'], meta: { label: 'Stamp' } }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let judge = |extension: Extension<'_>| {
        let field = filtered_field(extension.type_name()).filter(|_| site.navigator.breaks_its_list(extension))?;
        let (pointer, remedy) = site.fields.remedy_for(extension, field);
        let is_list = !field.ends_with("entityType");
        let what = format!(
            "`{}` has no {}`{}` of its own, so Umbraco's filter throws and shows no {} at all, not even core's",
            extension.alias(),
            if is_list { "list " } else { "" },
            dotted(field),
            extension.type_name(),
        );
        Some(Problem::new(extension, &pointer, what).remedy(remedy))
    };
    site.own().filter_map(judge).collect()
}
