//! The `layout` of one value: a list of entries, each of which has lists of its own in a grid's areas.

use serde_json::Value;

use crate::editing::json::{at, count, items, text};
use crate::editing::structure::Property;

const DEFAULT_COLUMNS: u64 = 12;

/// Where a block is in a layout.
pub struct Position<'v> {
    pub entry: &'v Value,
    /// The path to the list that it is in.
    pub list: String,
    pub index: usize,
    /// In a grid, the key of the block that it is in, and the key of the area.
    pub parent: Option<(&'v str, &'v str)>,
}

impl<'v> Position<'v> {
    pub fn key(&self) -> &'v str {
        text(&self.entry["contentKey"])
    }
}

/// Every block of the list at `path`, each followed by those in its areas.
pub fn positions<'v>(value: &'v Value, path: &str) -> Vec<Position<'v>> {
    fn collect<'v>(list: &'v Value, path: &str, parent: Option<(&'v str, &'v str)>, found: &mut Vec<Position<'v>>) {
        for (index, entry) in items(list).iter().enumerate() {
            found.push(Position { entry, list: path.to_owned(), index, parent });
            for (number, area) in items(&entry["areas"]).iter().enumerate() {
                let parent = Some((text(&entry["contentKey"]), text(&area["key"])));
                collect(&area["items"], &format!("{path}/{index}/areas/{number}/items"), parent, found);
            }
        }
    }
    let mut found = Vec::new();
    collect(at(value, path), path, None, &mut found);
    found
}

impl Property {
    /// The block types that may go at the top level (a null `area`), or in an area of its grid.
    pub(super) fn allowed_in(&self, area: &Value) -> Vec<&Value> {
        let allowances = items(&area["specifiedAllowance"]);
        let is_allowed = |config: &&Value| {
            let names_it = |allowance: &Value| match text(&allowance["groupKey"]) {
                "" => allowance["elementTypeKey"] == config["contentElementTypeKey"],
                group => config["groupKey"] == group,
            };
            match () {
                () if !self.is_grid() => true,
                () if area.is_null() => config["allowAtRoot"] == true,
                () if allowances.is_empty() => config["allowInAreas"] == true,
                () => allowances.iter().any(names_it),
            }
        };
        items(&self.config["blocks"]).iter().filter(is_allowed).collect()
    }

    pub(super) fn most_blocks_in(&self, area: &Value) -> Option<u64> {
        if self.editor == "Umbraco.SingleBlock" {
            return Some(1);
        }
        count(if area.is_null() { &self.config["validationLimit"]["max"] } else { &area["maxAllowed"] })
            .filter(|most| *most > 0)
    }

    /// As Umbraco's grid settles it: the allowed span that is nearest to `wanted`, or to the full width.
    pub(super) fn column_span(&self, config: &Value, area: &Value, wanted: &Value) -> u64 {
        let columns = count(&area["columnSpan"]).or(count(&self.config["gridColumns"])).unwrap_or(DEFAULT_COLUMNS);
        let wanted = count(wanted).unwrap_or(columns);
        let options = items(&config["columnSpanOptions"]).iter().filter_map(|option| count(&option["columnSpan"]));
        options.filter(|span| *span <= columns).min_by_key(|span| (span.abs_diff(wanted), *span)).unwrap_or(columns)
    }
}
