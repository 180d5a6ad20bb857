//! The JSON Schema of what each of Umbraco's property editors holds in a workspace.

use serde_json::Value;

use super::json::{count, items};
use super::structure::Property;
use super::{Answer, invalid};
use navigator::schema::{Matcher, OtherKeys, validate};

/// These schemas have none.
const NO_PATTERNS: Matcher = |_, _| None;

const TEXT: &str = r#"{"type":"string"}"#;
const TEXTS: &str = r#"{"type":"array","items":{"type":"string"}}"#;
const KEY: &str = r#"{"type":"string","format":"uuid"}"#;
const DATE_AND_ZONE: &str = r#"{"type":"object","required":["date"],"properties":{
    "date":{"type":"string","description":"ISO 8601"},"timeZone":{"type":["string","null"]}}}"#;
const FILE: &str = r#"{"type":"object","required":["src"],"properties":{"src":{"type":"string"}}}"#;
const NODES: &str = r#"{"type":"array","items":{"type":"object","required":["type","unique"],"properties":{
    "type":{"enum":["document","media","member"]},"unique":{"type":"string","format":"uuid"}}}}"#;
const MEDIA: &str = r#"{"type":"array","items":{"type":"object","required":["mediaKey"],"properties":{
    "mediaKey":{"type":"string","format":"uuid"},"crops":{"type":"array"},"focalPoint":{"type":"object"}}}}"#;
const LINKS: &str = r#"{"type":"array","items":{"type":"object",
    "anyOf":[{"required":["url"]},{"required":["type","unique"]},{"required":["queryString"]}],"properties":{
    "name":{"type":"string"},"url":{"type":"string"},"target":{"type":"string"},"queryString":{"type":"string"},
    "type":{"type":"string"},"unique":{"type":"string","format":"uuid"}}}}"#;
const BLOCKS: &str = r#"{"type":["array","object"],"description":"Use umbraco_add_block and its kin. An empty property also takes a list of new blocks.",
    "items":{"type":"object","required":["blockType"],"properties":{"blockType":{"type":"string"},
    "values":{"type":"object"},"settings":{"type":"object"},"areas":{"type":"object"}}}}"#;
const RICH_TEXT: &str = r#"{"type":["string","object"],"description":"HTML, which must keep the tags of its blocks.",
    "required":["markup"],"properties":{"markup":{"type":"string"}}}"#;

fn template(editor: &str) -> Option<&'static str> {
    Some(match editor.strip_prefix("Umbraco.")? {
        "TextBox" | "TextArea" | "EmailAddress" | "MarkdownEditor" | "ColorPicker.EyeDropper" | "RadioButtonList" => {
            TEXT
        }
        "Plain.String" | "MemberGroupPicker" => TEXT,
        "Tags" | "MultipleTextstring" | "CheckBoxList" | "DropDown.Flexible" => TEXTS,
        "Integer" | "Plain.Integer" => r#"{"type":"integer"}"#,
        "Decimal" | "Plain.Decimal" => r#"{"type":"number"}"#,
        "TrueFalse" => r#"{"type":"boolean"}"#,
        "DateTime" => r#"{"type":"string","description":"Such as 2026-01-31 14:30:00"}"#,
        "DateOnly" | "TimeOnly" | "DateTimeUnspecified" | "DateTimeWithTimeZone" => DATE_AND_ZONE,
        "ContentPicker" | "MemberPicker" | "UserPicker" => KEY,
        "ElementPicker" => r#"{"type":"array","items":{"type":"string","format":"uuid"}}"#,
        "Slider" => {
            r#"{"type":"object","required":["from","to"],"properties":{"from":{"type":"number"},"to":{"type":"number"}}}"#
        }
        "ColorPicker" => {
            r#"{"type":"object","required":["value"],"properties":{"value":{"type":"string"},"label":{"type":"string"}}}"#
        }
        "UploadField" | "ImageCropper" => FILE,
        "MultiNodeTreePicker" => NODES,
        "MediaPicker3" => MEDIA,
        "MultiUrlPicker" => LINKS,
        "BlockList" | "BlockGrid" | "SingleBlock" => BLOCKS,
        "RichText" => RICH_TEXT,
        _ => return None,
    })
}

impl Property {
    /// These editors only show something.
    pub fn is_display_only(&self) -> bool {
        ["Umbraco.Label", "Umbraco.ListView"].contains(&self.editor.as_str())
    }

    /// Null for a package's editor, whose shape only its code knows.
    pub fn schema(&self) -> Value {
        let Some(mut schema) = template(&self.editor).and_then(|json| serde_json::from_str::<Value>(json).ok()) else {
            return Value::Null;
        };
        let config = &self.config;
        let limit = |value: &Value| count(value).filter(|limit| *limit > 0).map(Value::from);
        let bound = |value: &Value| value.is_number().then(|| value.clone());
        let editor = self.editor.trim_start_matches("Umbraco.");
        let bounds = match editor {
            "TextBox" | "TextArea" => [("maxLength", limit(&config["maxChars"])), ("", None)],
            "Integer" | "Decimal" => [("minimum", bound(&config["min"])), ("maximum", bound(&config["max"]))],
            "DropDown.Flexible" | "MediaPicker3" if config["multiple"] != true => {
                [("maxItems", Some(1.into())), ("", None)]
            }
            "MultiNodeTreePicker" | "MultiUrlPicker" => [("maxItems", limit(&config["maxNumber"])), ("", None)],
            _ => [("", None), ("", None)],
        };
        for (keyword, value) in bounds {
            if let Some(value) = value {
                schema[keyword] = value;
            }
        }
        let options: Vec<Value> = items(&config["items"]).iter().map(|x| x.get("value").unwrap_or(x).clone()).collect();
        match editor {
            _ if options.is_empty() => {}
            "RadioButtonList" => schema["enum"] = options.into(),
            "CheckBoxList" | "DropDown.Flexible" => schema["items"]["enum"] = options.into(),
            _ => {}
        }
        schema
    }

    /// Null, which empties a property, always fits.
    pub fn check_shape(&self, value: &Value) -> Answer<()> {
        let schema = self.schema();
        if value.is_null() || schema.is_null() {
            return Ok(());
        }
        validate(&schema, &mut value.clone(), &self.alias, OtherKeys::Allowed, NO_PATTERNS)
            .and_then(|()| if self.editor == "Umbraco.DateTime" { check_day(value, &self.alias) } else { Ok(()) })
            .map_err(|fault| invalid(format!("{fault}. The schema of `{}` is {schema}", self.alias)))
    }
}

fn check_day(value: &Value, alias: &str) -> Result<(), String> {
    let day = value.as_str().and_then(|text| text.get(..10)).unwrap_or_default();
    validate(&serde_json::json!({ "format": "date" }), &mut day.into(), alias, OtherKeys::Allowed, NO_PATTERNS)
}
