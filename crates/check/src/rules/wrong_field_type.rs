use navigator::inspect::filtered_field;
use registry::{CODE, Extension, Severity, js};
use serde_json::Value;

use crate::names::dotted;
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "wrong-field-type",
    level: Severity::Warning,
    summary: "A field holds a value of the wrong sort, and Umbraco makes something else of it.",
    explanation: "\
A `weight` that is not a number leaves the order undefined; digits in quotes work. Text in place of a list is searched for a
part, so `forEntityTypes: 'document-type'` is for `document` too. A list in place of an alias matches nothing. `hideTreeRoot`
must be `true` itself.",
    example: "\
 { type: 'entityAction', kind: 'default', alias: 'Acme.EntityAction.Export', api: () => import('./export.js'),
-  forEntityTypes: 'document-type', meta: { label: 'Export' } }
+  forEntityTypes: ['document-type'], meta: { label: 'Export' } }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    site.own_standard().flat_map(judge).collect()
}

fn judge(extension: Extension<'_>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut expect = |pointer: &str, is_right: &dyn Fn(&Value) -> bool, effect: &str, remedy: &str| {
        let value = extension.manifest().pointer(pointer).filter(|value| !value.is_null() && *value != CODE);
        if value.is_some_and(|value| !is_right(value)) {
            let what = format!("in `{}`, `{}` {effect}", extension.alias(), dotted(pointer));
            problems.push(Problem::new(extension, pointer, what).remedy(remedy));
        }
    };
    let is_number = |value: &Value| js::to_number(value).is_some();
    expect(
        "/weight",
        &is_number,
        "is not a number, so its place in the list is undefined",
        "write a number; the highest comes first",
    );
    let is_aliases =
        |value: &Value| value.is_string() || value.as_array().is_some_and(|list| list.iter().all(Value::is_string));
    expect("/overwrites", &is_aliases, "is not an alias or a list of them, so it overwrites nothing", "write aliases");
    expect(
        "/meta/hideTreeRoot",
        &Value::is_boolean,
        "is not `true` itself, so the root shows",
        "write `true` or `false`",
    );
    if let Some(list) = filtered_field(extension.type_name()).filter(|_| extension.type_name() != "workspace") {
        let effect = "is text, so it also matches every name that is a part of that text";
        expect(list, &|value| !value.is_string(), effect, "write a list");
    }
    let singles: &[&str] = match extension.type_name() {
        "workspace" => &["/meta/entityType"],
        "sectionSidebarApp" => &["/meta/menu"],
        "menuItem" => &["/meta/entityType", "/meta/treeAlias"],
        _ => &[],
    };
    for pointer in singles {
        expect(pointer, &Value::is_string, "is not text, so it matches nothing", "write one name");
    }
    problems
}
