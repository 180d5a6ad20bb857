//! A schema in the notation of TypeScript, which is a fraction of its size and which every model reads.

use registry::js;
use serde_json::Value;

use super::Tool;

/// A schema may nest without end, and a signature should stay short.
const DEEPEST: usize = 4;

impl Tool {
    /// Such as `acme_add_field(label: string, required?: boolean)`.
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, members(&self.registered().input_schema, DEEPEST))
    }

    /// The type of its input.
    pub fn input_type(&self) -> String {
        type_of(&self.input_schema, DEEPEST)
    }
}

fn members(schema: &Value, depth: usize) -> String {
    let member = |(name, property): (&String, &Value)| {
        let is_required = js::strings(schema.get("required")).any(|required| required == name);
        format!("{name}{}: {}", if is_required { "" } else { "?" }, type_of(property, depth - 1))
    };
    schema["properties"].as_object().into_iter().flatten().map(member).collect::<Vec<_>>().join(", ")
}

fn type_of(schema: &Value, depth: usize) -> String {
    if let Some(values) = schema["enum"].as_array() {
        return values.iter().map(Value::to_string).collect::<Vec<_>>().join(" | ");
    }
    if let Some(choices) = schema["anyOf"].as_array().filter(|_| depth > 0 && schema.get("type").is_none()) {
        return choices.iter().map(|choice| type_of(choice, depth - 1)).collect::<Vec<_>>().join(" | ");
    }
    let has_members = depth > 0 && schema["properties"].as_object().is_some_and(|members| !members.is_empty());
    let named = |name: &str| match name {
        "integer" => "number".to_owned(),
        "array" if depth > 0 => format!("Array<{}>", type_of(&schema["items"], depth - 1)),
        "array" => "Array<unknown>".to_owned(),
        "object" if has_members => format!("{{{}}}", members(schema, depth)),
        "object" => "Record<string, unknown>".to_owned(),
        name => name.to_owned(),
    };
    let names = js::strings(schema.get("type")).chain((schema["nullable"] == true).then_some("null"));
    Some(names.map(named).collect::<Vec<_>>().join(" | ")).filter(|text| !text.is_empty()).unwrap_or("unknown".into())
}
