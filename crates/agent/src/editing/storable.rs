//! A value in the form that the server stores. It drops what it cannot store, and answers 200 all the same.

use navigator::schema::{Matcher, OtherKeys, validate};
use serde_json::{Value, json};

use super::dates::Moment;
use super::json::{items, number, text};
use super::structure::Property;
use super::{Answer, invalid};

/// The editors' schemas have none.
const NO_PATTERNS: Matcher = |_, _| None;

/// The fault completes a sentence that starts with the property's alias.
type Checked<T = ()> = Result<T, String>;

fn require(holds: bool, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

pub(super) fn has_format(format: &str, text: &str) -> bool {
    validate(&json!({ "format": format }), &mut text.into(), "", OtherKeys::Allowed, NO_PATTERNS).is_ok()
}

/// The server keeps a `url` only if the link's `type` is `external`, and a `unique` only if it is not.
fn complete_link(link: &mut Value) -> Checked {
    let has = |name: &str| !text(&link[name]).is_empty();
    if matches!(text(&link["type"]), "document" | "media") {
        return require(has("unique"), "needs a `unique` in a link to a document or media item");
    }
    require(!has("unique"), "needs the `type` `document` or `media` in a link that has a `unique`")?;
    require(has("url") || has("queryString"), "needs a `url`, or a `type` and a `unique`, in each link")?;
    link["type"] = "external".into();
    Ok(())
}

/// Steps count from the least value, so without one there are none.
fn check_step(value: &Value, least: &Value, step: &Value) -> Checked {
    let (Some(value), Some(least), Some(step)) = (value.as_f64(), number(least), number(step)) else { return Ok(()) };
    let steps = (value - least) / step;
    let fits = step <= 0.0 || (steps - steps.round()).abs() <= 1e-9 * steps.abs().max(1.0);
    require(fits, &format!("goes in steps of {step} from {least}"))
}

fn check_slider(value: &Value, config: &Value) -> Checked {
    let (from, to) = (value["from"].as_f64(), value["to"].as_f64());
    require(config["enableRange"] == true || from == to, "is no range, so `from` and `to` must be the same")?;
    require(from <= to, "must not have a `from` above its `to`")?;
    ["from", "to"].into_iter().try_for_each(|end| check_step(&value[end], &config["minVal"], &config["step"]))
}

fn check_email(address: &str) -> Checked {
    let is_address = address.split_once('@').is_some_and(|(name, host)| {
        !name.is_empty() && !host.is_empty() && !host.contains('@') && !address.contains(['\r', '\n'])
    });
    require(address.is_empty() || is_address, "is not an e-mail address")
}

impl Property {
    /// Refuses what the server would drop or call invalid, and completes what it would lose. Null always fits.
    pub fn storable(&self, given: &Value) -> Answer<Value> {
        let schema = self.schema();
        let mut value = given.clone();
        if value.is_null() || schema.is_null() {
            return Ok(value);
        }
        validate(&schema, &mut given.clone(), &self.alias, OtherKeys::Allowed, NO_PATTERNS)
            .and_then(|()| self.complete(&mut value).map_err(|fault| format!("`{}` {fault}", self.alias)))
            .map_err(|fault| invalid(format!("{fault}. The schema of `{}` is {schema}", self.alias)))?;
        Ok(value)
    }

    /// The rules that a schema does not state, for a value that fits it.
    fn complete(&self, value: &mut Value) -> Checked {
        let config = &self.config;
        let any_holds = |signs: &[char]| items(value).iter().any(|item| text(item).contains(signs));
        match self.core_editor() {
            "Integer" | "Decimal" => check_step(value, &config["min"], &config["step"])?,
            "Slider" => check_slider(value, config)?,
            "EmailAddress" => check_email(text(value))?,
            "Tags" if config["storageType"] == "Csv" => require(!any_holds(&[',']), "would split a tag at its comma")?,
            "MultipleTextstring" => require(!any_holds(&['\r', '\n']), "would split a text at its line break")?,
            "MemberGroupPicker" => require(
                text(value).split_terminator(',').all(|group| has_format("uuid", group)),
                "takes the uniques of groups, with commas between",
            )?,
            "MultiUrlPicker" => value.as_array_mut().into_iter().flatten().try_for_each(complete_link)?,
            "DateTime" | "Plain.DateTime" => *value = Moment::read(text(value))?.local(' ')?.into(),
            "DateTimeUnspecified" => value["date"] = Moment::read(text(&value["date"]))?.local('T')?.into(),
            "DateTimeWithTimeZone" => value["date"] = Moment::read(text(&value["date"]))?.zoned()?.into(),
            "DateOnly" => value["date"] = Moment::read(text(&value["date"]))?.day()?.into(),
            "TimeOnly" => value["date"] = Moment::read_time(text(&value["date"]))?.into(),
            _ => {}
        }
        Ok(())
    }
}
