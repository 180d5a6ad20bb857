use serde_json::{Value, json};

use super::{OtherKeys, matches, unsupported, validate};

fn check(schema: &Value, mut value: Value) -> Result<(), String> {
    validate(schema, &mut value, "input", OtherKeys::Allowed, matches)
}

#[test]
fn each_keyword_lets_one_value_through_and_refuses_another() {
    let cases = json!([
        [{ "type": ["string", "null"] }, null, 1],
        [{ "type": "integer" }, 2.0, 2.5],
        [{ "type": "string", "nullable": true }, null, 1],
        [{ "enum": [1, "a"] }, 1.0, 2],
        [{ "const": { "a": [1] } }, { "a": [1.0] }, { "a": [] }],
        [{ "minimum": 1 }, 1, 0], [{ "maximum": 1 }, 1, 2],
        [{ "exclusiveMinimum": 1 }, 2, 1], [{ "exclusiveMaximum": 1 }, 0, 1],
        [{ "multipleOf": 0.1 }, 0.3, 0.35],
        [{ "minLength": 2 }, "ab", "é"], [{ "maxLength": 1 }, "😀", "ab"],
        [{ "pattern": "^(?!x)\\p{Lu}" }, "Ærø", "ærø"], [{ "pattern": "a\\-b" }, "xa-b", "ab"],
        [{ "format": "uuid" }, "0a1b2c3d-0000-4000-8000-00000000ABCD", "0a1b2c3d-0000-4000-8000-00000000ABCDE"],
        [{ "format": "date" }, "2028-02-29", "2026-02-29"],
        [{ "format": "time" }, "23:59:59Z", "24:00:00Z"],
        [{ "format": "date-time" }, "2026-01-31T14:30:00+01:00", "2026-01-31"],
        [{ "format": "duration" }, "P1DT2H", "PT"],
        [{ "format": "email" }, "a.b@example.com", "a..b@example.com"],
        [{ "format": "uri" }, "https://example.com/a%20b", "/a"],
        [{ "format": "uri-reference" }, "/a", "a b"],
        [{ "format": "ipv4" }, "127.0.0.1", "127.0.0.256"],
        [{ "minItems": 1 }, [1], []], [{ "maxItems": 1 }, [1], [1, 2]],
        [{ "uniqueItems": true }, [1, 2], [1, 1.0]],
        [{ "prefixItems": [{ "type": "string" }], "items": false }, ["a"], ["a", 1]],
        [{ "items": [{ "type": "string" }], "additionalItems": { "type": "number" } }, ["a", 1], ["a", "b"]],
        [{ "contains": { "const": 1 } }, [2, 1], [2]],
        [{ "contains": { "const": 1 }, "minContains": 0, "maxContains": 1 }, [], [1, 1]],
        [{ "patternProperties": { "^a": { "type": "number" } }, "additionalProperties": false }, { "ab": 1 }, { "b": 1 }],
        [{ "propertyNames": { "maxLength": 1 } }, { "a": 1 }, { "ab": 1 }],
        [{ "minProperties": 1 }, { "a": 1 }, {}], [{ "maxProperties": 0 }, {}, { "a": 1 }],
        [{ "dependentRequired": { "a": ["b"] } }, { "b": 1 }, { "a": 1 }],
        [{ "dependencies": { "a": { "required": ["b"] } } }, { "b": 1 }, { "a": 1 }],
        [{ "allOf": [{ "minimum": 1 }, { "maximum": 2 }] }, 2, 3],
        [{ "anyOf": [{ "minimum": 5 }, { "maximum": 2 }] }, 2, 3],
        [{ "oneOf": [{ "minimum": 1 }, { "minimum": 2 }] }, 1, 2],
        [{ "not": { "type": "string" } }, 1, "a"],
        [{ "if": { "minimum": 5 }, "then": { "const": 5 }, "else": { "const": 1 } }, 5, 2],
        [{ "items": { "$ref": "#/$defs/a" }, "$defs": { "a": { "type": "string" } } }, ["a"], [1]],
        [{ "type": "array", "items": { "$ref": "#" } }, [[[]]], [[1]]],
    ]);
    for case in cases.as_array().unwrap() {
        assert_eq!(check(&case[0], case[1].clone()), Ok(()), "{case}");
        assert!(check(&case[0], case[2].clone()).is_err(), "{case}");
    }
}

#[test]
fn what_cannot_be_applied_is_refused_by_name() {
    for (schema, words) in [
        (json!({ "properties": { "a": { "minimun": 1 } } }), "`s.properties.a` has the unsupported keyword `minimun`"),
        (json!({ "unevaluatedProperties": false }), "unsupported keyword `unevaluatedProperties`"),
        (json!({ "format": "colour" }), "not a supported format"),
        (json!({ "pattern": "(" }), "not a regular expression"),
        (json!({ "$ref": "https://example.com/a.json" }), "not a pointer"),
        (json!({ "anyOf": [{ "exclusiveMinimum": true }] }), "not a number"),
    ] {
        assert!(unsupported(&schema, "s", matches).unwrap().contains(words), "{schema}");
        assert!(check(&schema, json!({})).unwrap_err().contains("cannot be checked"));
    }
    assert_eq!(unsupported(&json!({ "title": "A", "x-order": 1 }), "s", matches), None);
}

#[test]
fn a_schema_without_end_is_an_error() {
    for schema in [json!({ "$ref": "#" }), json!({ "not": { "anyOf": [{ "$ref": "#" }, { "$ref": "#" }] } })] {
        assert!(check(&schema, json!(1)).unwrap_err().contains("does not end"));
    }
}
