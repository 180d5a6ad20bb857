use std::collections::HashSet;

use registry::{Extension, Severity};
use serde_json::Value;

use crate::names::intended;
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "invalid-setting",
    level: Severity::Warning,
    summary: "A property editor's setting is declared twice, has no editor, or is not where Umbraco looks.",
    explanation: "\
A data type shows the settings of its schema and of its UI as one list. An alias that is in it twice shows twice, both
fields write one value, and Umbraco logs an error. Settings are read from `meta.settings.properties` alone, and each needs
an `alias` and a `propertyEditorUiAlias`.",
    example: "\
 { type: 'propertyEditorUi', alias: 'Acme.Code', elementName: 'acme-code',
   meta: { label: 'Code', propertyEditorSchemaAlias: 'Umbraco.TextBox', settings: { properties: [
-    { alias: 'maxChars', label: 'Length', propertyEditorUiAlias: 'Umb.PropertyEditorUi.Integer' },
     { alias: 'isUpper', label: 'Capitals', propertyEditorUiAlias: 'Umb.PropertyEditorUi.Toggle' }] } } }",
    find,
};

const TYPES: [&str; 3] = ["propertyEditorUi", "propertyEditorSchema", "propertyEditorDataSource"];
const POINTER: &str = "/meta/settings";

pub(super) fn settings_of(extension: Extension<'_>) -> &[Value] {
    let settings = extension.meta("settings").filter(|_| TYPES.contains(&extension.type_name()));
    settings.and_then(|settings| settings["properties"].as_array()).map_or(&[], Vec::as_slice)
}

fn aliases(extension: Extension<'_>) -> impl Iterator<Item = &str> {
    settings_of(extension).iter().filter_map(|setting| setting["alias"].as_str())
}

fn doubles(site: &Site<'_>, extension: Extension<'_>) -> Vec<Problem> {
    let schema = extension.meta_text("propertyEditorSchemaAlias").filter(|_| extension.type_name() == TYPES[0]);
    let schema = schema.and_then(|alias| site.graph.get_of_type(TYPES[1], alias));
    let (of_schema, mut seen) = (schema.into_iter().flat_map(aliases).collect::<HashSet<_>>(), HashSet::new());
    let judge = |setting| {
        let problem = |who: String| {
            let what = format!("a data type shows the setting `{setting}` twice, and logs an error: {who}");
            Problem::new(extension, POINTER, what).remedy("declare it once")
        };
        match schema.filter(|_| of_schema.contains(setting)) {
            _ if !seen.insert(setting) => Some(problem(format!("`{}` lists it twice", extension.alias()))),
            Some(schema) => {
                let who = format!("the UI `{}` and its schema `{}` both declare it", extension.alias(), schema.alias());
                Some(problem(who).beside(schema.manifest().origin_of(POINTER), "the schema's settings"))
            }
            None => None,
        }
    };
    aliases(extension).filter_map(judge).collect()
}

fn gaps(extension: Extension<'_>) -> Vec<Problem> {
    let Some(settings) = extension.meta("settings").filter(|_| !extension.is_unread(POINTER)) else {
        return Vec::new();
    };
    let problem = |what: String, remedy: String| Problem::new(extension, POINTER, what).remedy(remedy);
    let misspelt = |holder: &Value, key: &str| {
        let written = holder.as_object()?.keys().find(|written| {
            intended(written, [key]).is_some()
                || key.strip_suffix("Alias").is_some_and(|x| x.eq_ignore_ascii_case(written))
        })?;
        Some(format!("write `{key}` in place of `{written}`"))
    };
    if settings.get("properties").is_none() {
        let as_list = settings.get(0).map(|_| "put the list in `meta.settings.properties`".to_owned());
        let what = format!("`{}` shows no settings: it has no `meta.settings.properties`", extension.alias());
        return Vec::from_iter(as_list.or_else(|| misspelt(settings, "properties")).map(|x| problem(what, x)));
    }
    let judge = |setting: &Value| {
        let key = ["alias", "propertyEditorUiAlias"].into_iter().find(|key| setting.get(key).is_none())?;
        let name = setting["alias"].as_str().map_or("a setting".to_owned(), |alias| format!("the setting `{alias}`"));
        let what = format!("{name} of `{}` cannot be edited: it has no `{key}`", extension.alias());
        Some(problem(what, misspelt(setting, key).unwrap_or_else(|| format!("give it `{key}`"))))
    };
    settings_of(extension).iter().filter_map(judge).collect()
}

fn find(site: &Site<'_>) -> Vec<Problem> {
    let editors = TYPES.into_iter().flat_map(|type_name| site.own_of_type(type_name));
    editors.flat_map(|extension| [doubles(site, extension), gaps(extension)].concat()).collect()
}
