//! The extensions that nobody goes to or runs, but that stored data and other packages name.

use std::ops::Not;

use registry::{Extension, js};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Revision;

/// An extension that is neither a landmark nor a control.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CatalogAlias {
    /// Its alias.
    pub alias: String,
    /// Its type.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Whether Umbraco itself registers it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub core: bool,
    /// The verbs that a permission grants.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub verbs: Vec<String>,
    /// The schema under which a property editor UI stores its values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub schema: Option<String>,
    /// The property editor UI that a schema starts with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub default_editor: Option<String>,
    /// What a data type stores for a property editor UI or schema, by alias.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub settings: Vec<CatalogSetting>,
    /// Whether the browser cannot load its code.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub not_loaded: bool,
    /// JSON pointers to the parts of a property editor's manifest that could not be read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
}

/// One setting of a property editor.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CatalogSetting {
    /// The key under which a data type stores it.
    pub alias: String,
    /// The property editor UI that edits it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub editor: Option<String>,
    /// Its value in a new data type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub default: Option<Value>,
}

fn settings(editor: Extension<'_>) -> Vec<CatalogSetting> {
    let list = |key: &str| editor.meta("settings").and_then(|settings| settings[key].as_array()).into_iter().flatten();
    let setting = |property: &Value| {
        let default = list("defaultData").find(|default| default["alias"] == property["alias"]);
        Some(CatalogSetting {
            alias: property["alias"].as_str()?.to_owned(),
            editor: property["propertyEditorUiAlias"].as_str().map(str::to_owned),
            default: default.map(|default| default["value"].clone()).filter(|value| !value.is_null()),
        })
    };
    let mut settings: Vec<_> = list("properties").filter_map(setting).collect();
    settings.sort_by(|a, b| a.alias.cmp(&b.alias));
    settings
}

impl CatalogAlias {
    pub(super) fn of(extension: Extension<'_>, revision: Revision) -> Self {
        let is_latest = revision == Revision::Latest;
        let is_editor = matches!(extension.type_name(), "propertyEditorUi" | "propertyEditorSchema");
        let editor = Some(extension).filter(|_| is_editor && is_latest);
        let text = |key| Some(editor?.meta_text(key)?.to_owned());
        Self {
            alias: extension.alias().to_owned(),
            type_name: extension.type_name().to_owned(),
            core: extension.origin().is_core(),
            verbs: js::strings(extension.meta("verbs")).map(str::to_owned).collect(),
            schema: text("propertyEditorSchemaAlias"),
            default_editor: text("defaultPropertyEditorUiAlias"),
            settings: editor.map(settings).unwrap_or_default(),
            not_loaded: is_latest && extension.load_failure().is_some(),
            unread: editor.map(|editor| editor.manifest().provenance.unread.clone()).unwrap_or_default(),
        }
    }

    /// Whether it is of a type that data types or other packages' code name: a property editor, modal or condition.
    #[doc(hidden)]
    pub fn is_depended_on(&self) -> bool {
        matches!(self.type_name.as_str(), "propertyEditorUi" | "propertyEditorSchema" | "modal" | "condition")
    }
}
