//! The JSON Schema of what each of Umbraco's property editors holds in a workspace.

use serde_json::{Value, json};

use super::json::{count, items, number, text};
use super::structure::Property;

/// Each key names the editors that share a schema. The bounds of numbers are those of .NET's `int` and `decimal`.
const SHAPES: &str = include_str!("shapes.json");

fn template(editor: &str) -> Option<Value> {
    let Ok(Value::Object(shapes)) = SHAPES.parse() else { return None };
    shapes.into_iter().find(|(editors, _)| editors.split(' ').any(|name| name == editor)).map(|(_, schema)| schema)
}

/// Narrows a number's schema. A bound beyond what can be stored does not widen it.
fn bound(schema: &mut Value, least: &Value, most: &Value) {
    for (keyword, setting, sign) in [("minimum", least, -1.0), ("maximum", most, 1.0)] {
        let Some(limit) = number(setting) else { continue };
        if schema[keyword].as_f64().is_none_or(|widest| limit * sign < widest * sign) {
            schema[keyword] = if setting.is_number() { setting.clone() } else { limit.into() };
        }
    }
}

/// A limit of 0 is none.
fn limit(schema: &mut Value, keyword: &str, setting: &Value) {
    if let Some(most) = count(setting).filter(|most| *most > 0) {
        schema[keyword] = most.into();
    }
}

fn offer(schema: &mut Value, setting: &Value) {
    let options: Vec<Value> = items(setting).iter().map(|item| item.get("value").unwrap_or(item).clone()).collect();
    if !options.is_empty() {
        schema["enum"] = options.into();
    }
}

/// Applies the data type's settings.
fn configure(schema: &mut Value, editor: &str, config: &Value) {
    match editor {
        "TextBox" | "TextArea" => limit(schema, "maxLength", &config["maxChars"]),
        "Integer" | "Decimal" => bound(schema, &config["min"], &config["max"]),
        "Slider" => {
            let most = Some(&config["maxVal"]).filter(|most| number(most) != Some(0.0)).unwrap_or(&Value::Null);
            for end in ["from", "to"] {
                bound(&mut schema["properties"][end], &config["minVal"], most);
            }
        }
        "RadioButtonList" => offer(schema, &config["items"]),
        "CheckBoxList" | "DropDown.Flexible" => offer(&mut schema["items"], &config["items"]),
        "MultipleTextstring" => limit(schema, "maxItems", &config["max"]),
        "MediaPicker3" | "ElementPicker" => limit(schema, "maxItems", &config["validationLimit"]["max"]),
        "MultiUrlPicker" | "MultiNodeTreePicker" => limit(schema, "maxItems", &config["maxNumber"]),
        _ => {}
    }
    if matches!(editor, "DropDown.Flexible" | "MediaPicker3") && config["multiple"] != true {
        schema["maxItems"] = 1.into();
    }
    let tree = text(&config["startNode"]["type"]);
    if editor == "MultiNodeTreePicker" && !tree.is_empty() {
        schema["items"]["properties"]["type"]["enum"] = json!([if tree == "content" { "document" } else { tree }]);
    }
}

impl Property {
    /// The editor's alias without `Umbraco.`, or nothing for a package's editor.
    pub(super) fn core_editor(&self) -> &str {
        self.editor.strip_prefix("Umbraco.").unwrap_or_default()
    }

    /// These editors only show something.
    pub fn is_display_only(&self) -> bool {
        matches!(self.core_editor(), "Label" | "ListView")
    }

    /// Null for a package's editor, whose shape only its code knows.
    pub fn schema(&self) -> Value {
        let Some(mut schema) = template(self.core_editor()) else { return Value::Null };
        configure(&mut schema, self.core_editor(), &self.config);
        schema
    }
}
