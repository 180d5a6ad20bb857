//! What the text and the Markdown of a catalog share.

use crate::{Catalog, CatalogAlias, CopilotTool, Tool};

/// The tools to describe, and the names of the stock tools, which are the same in every catalog.
pub(super) fn tools(catalog: &Catalog) -> (Vec<&Tool>, Vec<&str>) {
    let is_described = |tool: &&Tool| tool.toolset.is_some() || catalog.is_first_revision();
    let (own, stock): (Vec<_>, Vec<_>) = catalog.tools.iter().partition(is_described);
    (own, stock.into_iter().map(|tool| tool.name.as_str()).collect())
}

fn details(other: &CatalogAlias) -> String {
    let parts = [
        other.not_loaded.then(|| "its code does not load".to_owned()),
        other.schema.as_ref().map(|schema| format!("stores as {schema}")),
        other.default_editor.as_ref().map(|editor| format!("edited by {editor}")),
    ];
    let settings = other.settings.iter().map(|setting| {
        let editor = setting.editor.as_ref().map(|editor| format!(" ({editor})")).unwrap_or_default();
        let default = setting.default.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
        format!("setting {}{editor}{default}", setting.alias)
    });
    parts.into_iter().flatten().chain(settings).collect::<Vec<_>>().join("; ")
}

/// The sort, the name and the details of each thing that stored data or another package can name.
pub(super) fn depended_on(catalog: &Catalog) -> Vec<[String; 3]> {
    let others = catalog.others.iter().filter(|other| other.is_depended_on() && !catalog.is_first_revision());
    let imports = catalog.import_names.iter().map(|name| ["import".to_owned(), name.clone(), String::new()]);
    others.map(|other| [other.type_name.clone(), other.alias.clone(), details(other)]).chain(imports).collect()
}

/// A Copilot tool's scope, and whether it is destructive.
pub(super) fn permission(tool: &CopilotTool) -> String {
    let parts = [tool.scope.as_deref(), tool.is_destructive.then_some("destructive")];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
