use navigator::inspect::filtered_field;
use registry::{Extension, Severity};

use super::missing_field::gaps;
use crate::names::dotted;
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "misspelt-field",
    level: Severity::Warning,
    summary: "A key is a near miss of a field that Umbraco reads, or stands at the wrong level.",
    explanation: "\
Umbraco passes over keys that it does not know, and keys are case-sensitive: a dashboard has a `pathname`, and a
collection view a `pathName`. A key is reported only if the field that it resembles is absent. Keys of your own are fine.",
    example: "\
 { type: 'dashboard', alias: 'Acme.Dashboard.Stock', elementName: 'acme-stock',
-  meta: { label: 'Stock', pathName: 'stock-levels' },
+  meta: { label: 'Stock', pathname: 'stock-levels' },
   conditions: [{ alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Content' }] }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let of_extension = |extension: Extension<'_>| {
        // Where the field is needed, the rule that says so names the misspelling too.
        let is_needed = |field: &str| {
            (filtered_field(extension.type_name()) == Some(field) && site.navigator.breaks_its_list(extension))
                || gaps(site, extension).iter().any(|gap| gap.pointer == field)
        };
        let strays = site.fields.strays(extension).into_iter().filter(|stray| !is_needed(&stray.meant));
        let problems = strays.map(|stray| {
            let loss = match stray.meant.as_str() {
                "/meta/propertyEditorSchemaAlias" => ", so the editor is left out of the data type's picker",
                _ => "",
            };
            let what = format!(
                "in `{}`, `{}` has no effect: Umbraco does not read it{loss}",
                extension.alias(),
                dotted(&stray.written)
            );
            Problem::new(extension, &stray.written, what).remedy(stray.remedy())
        });
        problems.collect::<Vec<_>>()
    };
    site.own_standard().flat_map(of_extension).collect()
}
