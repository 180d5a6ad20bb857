use super::*;

const KEY: &str = "0a0a0a0a-0000-4000-8000-000000000000";

fn storable(case: &Value) -> Result<Value, String> {
    let mut property = page().types[0].properties[0].clone();
    (property.editor, property.config) = (format!("Umbraco.{}", case[0].as_str().unwrap()), case[1].clone());
    property.storable(&case[2]).map_err(|failure| failure.error)
}

#[test]
fn what_the_server_would_drop_or_call_invalid_is_refused() {
    let cases = json!([
        ["Integer", {}, 2_147_483_648_i64, "at most 2147483647"],
        ["Plain.Integer", {}, -2_147_483_649_i64, "at least -2147483648"],
        ["Integer", { "max": 1e12 }, 3_000_000_000_i64, "at most 2147483647"],
        ["Integer", { "min": "1", "step": 5 }, 5, "steps of 5 from 1"],
        ["Decimal", {}, 1e29, "at most"],
        ["Decimal", { "min": 0, "step": 0.1 }, 0.35, "steps of 0.1"],
        ["DateTime", {}, "2027-02-31 10:00:00", "no day `2027-02-31`"],
        ["DateTime", {}, "2027-02-29", "no day"],
        ["DateTime", {}, "0000-01-01", "no day"],
        ["DateTime", {}, "2027-01-31 24:00:00", "no time of day"],
        ["DateTime", {}, "2016-12-31 23:59:60", "no time of day"],
        ["DateTime", {}, "2027-01-31 at noon", "no time of day"],
        ["DateTime", {}, "2027-01-31 1é:0", "no time of day"],
        ["DateTime", {}, "2027-01-31T10:00:00+02:00", "cannot keep `+02:00`"],
        ["DateOnly", {}, { "date": "2027-04-31" }, "no day"],
        ["DateOnly", {}, { "date": "2027-04-30T10:00" }, "a day alone"],
        ["TimeOnly", {}, { "date": "10:61" }, "no time of day"],
        ["DateTimeUnspecified", {}, { "date": "soon" }, "no day"],
        ["DateTimeWithTimeZone", {}, { "date": "2027-01-31T10:00:00" }, "needs an offset"],
        ["DateTimeWithTimeZone", {}, { "date": "2027-01-31T10:00:00+15:00" }, "no time of day"],
        ["MultiUrlPicker", {}, [{ "name": "Nowhere" }], "needs a `url`"],
        ["MultiUrlPicker", {}, [{ "unique": KEY, "url": "/a" }], "needs the `type`"],
        ["MultiUrlPicker", {}, [{ "type": "document", "url": "/a" }], "needs a `unique`"],
        ["MultiUrlPicker", {}, [{ "type": "url", "url": "/a" }], "external"],
        ["MultiUrlPicker", {}, [{ "url": "/a", "title": "A" }], "title"],
        ["MultiNodeTreePicker", { "startNode": { "type": "content" } }, [{ "type": "media", "unique": KEY }], "document"],
        ["MediaPicker3", { "multiple": true, "validationLimit": { "max": 1 } }, [{ "mediaKey": KEY }, { "mediaKey": KEY }], "at most 1"],
        ["MediaPicker3", {}, [{ "mediaKey": KEY, "key": "first" }], "not a uuid"],
        ["ImageCropper", {}, { "src": "/a.png", "focalPoint": { "x": 1 } }, "left"],
        ["Slider", {}, { "from": 1, "to": 2 }, "is no range"],
        ["Slider", { "enableRange": true }, { "from": 2, "to": 1 }, "above its `to`"],
        ["Slider", { "maxVal": 10 }, { "from": 11, "to": 11 }, "at most 10"],
        ["Tags", { "storageType": "Csv" }, ["a,b"], "comma"],
        ["Tags", {}, [""], "at least 1"],
        ["MultipleTextstring", {}, ["a\nb"], "line break"],
        ["MultipleTextstring", { "max": 1 }, ["a", "b"], "at most 1"],
        ["EmailAddress", {}, "nobody", "not an e-mail address"],
        ["MemberGroupPicker", {}, "Subscribers", "uniques of groups"],
        ["EntityDataPicker", {}, ["a"], "of type object"],
    ]);
    for case in items(&cases) {
        let error = storable(case).expect_err(&case.to_string());
        let fault = error.split(". The schema of").next().unwrap();
        assert!(fault.contains(case[3].as_str().unwrap()), "{case}: {fault}");
    }
}

#[test]
fn a_value_is_completed_to_what_the_server_keeps() {
    let cases = json!([
        ["MultiUrlPicker", {}, [{ "url": "https://example.com" }], [{ "url": "https://example.com", "type": "external" }]],
        ["MultiUrlPicker", {}, [{ "queryString": "#top", "type": null }], [{ "queryString": "#top", "type": "external" }]],
        ["DateTime", {}, "2028-02-29", "2028-02-29 00:00:00"],
        ["DateTime", {}, "2027-01-31T14:30", "2027-01-31 14:30:00"],
        ["DateTime", {}, "2027-01-31T14:30:05.000Z", "2027-01-31 14:30:05"],
        ["DateOnly", {}, { "date": "2027-01-31T00:00:00+00:00" }, { "date": "2027-01-31" }],
        ["TimeOnly", {}, { "date": "14:30" }, { "date": "14:30:00" }],
        ["TimeOnly", {}, { "date": "0001-01-01T14:30:00+00:00" }, { "date": "14:30:00" }],
        ["DateTimeUnspecified", {}, { "date": "2027-01-31 14:30" }, { "date": "2027-01-31T14:30:00" }],
        ["DateTimeWithTimeZone", {}, { "date": "2027-01-31T14:30Z" }, { "date": "2027-01-31T14:30:00+00:00" }],
    ]);
    for case in items(&cases) {
        assert_eq!(storable(case).as_ref(), Ok(&case[3]), "{case}");
    }
}

#[test]
fn what_the_server_gives_can_be_set_again() {
    let link = json!({
        "icon": "icon-document", "name": "About", "published": true, "queryString": null, "target": null,
        "trashed": false, "type": "document", "unique": KEY, "url": "/about/", "culture": null,
    });
    let cases = json!([
        ["MultiUrlPicker", {}, [link]],
        ["MediaPicker3", {}, [{ "key": KEY, "mediaKey": KEY, "mediaTypeAlias": "Image", "crops": [], "focalPoint": null }]],
        ["ImageCropper", {}, { "src": "/a.png", "focalPoint": null, "crops": [{ "alias": "a", "coordinates": null }] }],
        ["Integer", {}, i32::MAX],
        ["Decimal", { "min": 0, "step": 0.1 }, 0.3],
        ["Decimal", { "step": 0.5 }, 0.3],
        ["Slider", { "minVal": 0, "maxVal": 0, "step": 1 }, { "from": 50, "to": 50 }],
        ["DateTime", {}, "0001-01-01 14:30:00"],
        ["DateTimeWithTimeZone", {}, { "date": "2027-01-31T14:30:00-05:00", "timeZone": "America/New_York" }],
        ["Tags", { "storageType": "Json" }, ["a,b"]],
        ["EmailAddress", {}, "søren@example.com"],
        ["MemberGroupPicker", {}, format!("{KEY},{KEY}")],
    ]);
    for case in items(&cases) {
        assert_eq!(storable(case).as_ref(), Ok(&case[2]), "{case}");
    }
}
