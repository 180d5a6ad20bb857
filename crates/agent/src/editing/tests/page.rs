//! The item that the tests and the fuzz target edit.

use serde_json::{Value, json};

/// `content.json`, with what it leaves out for brevity.
pub fn page() -> Value {
    fn complete(short: &mut Value, defaults: Value) {
        for (name, default) in defaults.as_object().unwrap() {
            short.as_object_mut().unwrap().entry(name).or_insert(default.clone());
        }
    }
    let mut content: Value = serde_json::from_str(include_str!("content.json")).unwrap();
    let configs = content["configs"].take();
    let invariant = json!({ "variesByCulture": false, "variesBySegment": false });
    for element in content["types"].as_array_mut().unwrap() {
        complete(element, invariant.clone());
        complete(element, json!({ "alias": element["unique"], "name": element["unique"], "presets": [] }));
        for property in element["properties"].as_array_mut().unwrap() {
            complete(property, invariant.clone());
            complete(property, json!({ "name": property["alias"], "mandatory": false, "access": "write" }));
            property["config"] = property["config"].as_str().map_or(&property["config"], |name| &configs[name]).clone();
        }
    }
    content
}
