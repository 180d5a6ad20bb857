//! Catalogs that release 0.1.0 stored. They record less, and describe the stock tools as those were then.

use navigator::Revision;
use navigator::tools::STABLE_TOOLS;
use serde_json::{Value, json};

use crate::{Backoffice, Catalog, Coverage};

/// The oldest release that 0.1.0 had built in, and so named in a catalog.
const OLDEST_MAJOR: u32 = 17;

fn is_stock(name: &str) -> bool {
    STABLE_TOOLS.iter().any(|tool| tool.name == name)
}

/// What a catalog in any format says of the packages.
fn essence(catalog: &str) -> Value {
    let Ok(Value::Object(mut json)) = serde_json::from_str(catalog) else {
        let is_about_stock = |line: &str| {
            line.split(|c: char| !c.is_alphanumeric() && c != '_').find(|x| !x.is_empty()).is_some_and(is_stock)
        };
        // The text format starts by saying how core was chosen.
        let lines = catalog.lines().skip(1).filter(|line| !is_about_stock(line));
        return lines.flat_map(str::split_whitespace).collect();
    };
    json.retain(|key, value| {
        !(key == "revision" && *value == Revision::First as u32 || key == "calls" && *value == json!([]))
    });
    for tool in json.get_mut("tools").and_then(Value::as_array_mut).into_iter().flatten() {
        if tool["name"].as_str().is_some_and(is_stock) && tool["toolset"].is_null() {
            *tool = json!([tool["name"], tool["accepts"], tool["_meta"]]);
        }
    }
    json.into()
}

impl Backoffice {
    /// Whether `stored` is what release 0.1.0 wrote of these packages, in the format that `write` gives. For the command.
    #[doc(hidden)]
    pub fn has_first_revision(&self, stored: &str, coverage: Coverage, write: impl Fn(&Catalog) -> String) -> bool {
        let mut catalog = self.navigator.catalog_as(Revision::First, coverage);
        let majors = [catalog.umbraco, catalog.umbraco.map(|major| major.max(OLDEST_MAJOR))];
        majors.into_iter().any(|major| {
            catalog.umbraco = major;
            essence(&write(&catalog)) == essence(stored)
        })
    }
}
