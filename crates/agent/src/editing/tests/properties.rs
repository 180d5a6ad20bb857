//! Random edits, judged by a reading of the stored form that shares no code with them.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

type Keyed = Vec<(String, Block)>;

/// What is stored of one block.
#[derive(Debug, Clone, PartialEq)]
struct Block {
    parent: Option<String>,
    /// The area or property of the parent.
    area: String,
    /// Its content without the blocks in it, its settings and where it is exposed, as text.
    bytes: String,
}

/// Every block in the order of the page.
#[derive(Debug, Default)]
struct Survey(Vec<(String, Block)>);

fn strings<'a>(list: impl IntoIterator<Item = &'a Value>, member: &str) -> Vec<String> {
    let mut strings: Vec<String> = list.into_iter().filter_map(|x| x[member].as_str()).map(str::to_owned).collect();
    strings.sort();
    strings
}

impl Survey {
    fn of(value: &Value) -> Self {
        let mut survey = Self::default();
        survey.read_value(value, None, "");
        assert_eq!(survey.0.iter().map(|(key, _)| key).collect::<BTreeSet<_>>().len(), survey.0.len());
        survey
    }

    /// Asserts that the parts of the value agree.
    fn read_value(&mut self, value: &Value, parent: Option<&str>, area: &str) {
        let blocks = value.get("blocks").unwrap_or(value);
        let mut top =
            blocks["layout"].as_object().into_iter().flat_map(|x| x.values()).flat_map(items).collect::<Vec<_>>();
        if let Some(markup) = value["markup"].as_str() {
            assert_eq!(markup.matches("data-content-key").count(), top.len());
            top.sort_by_key(|entry| markup.find(entry["contentKey"].as_str().unwrap()).unwrap());
        }
        let mut entries = Vec::new();
        top.into_iter().for_each(|entry| self.read_entry(blocks, entry, parent, area, &mut entries));
        let mut exposed = strings(items(&blocks["expose"]), "contentKey");
        exposed.dedup();
        assert_eq!(strings(&entries, "contentKey"), strings(items(&blocks["contentData"]), "key"));
        assert_eq!(strings(&entries, "settingsKey"), strings(items(&blocks["settingsData"]), "key"));
        assert_eq!(strings(&entries, "contentKey"), exposed);
    }

    fn read_entry(&mut self, blocks: &Value, entry: &Value, parent: Option<&str>, area: &str, seen: &mut Vec<Value>) {
        seen.push(entry.clone());
        let key = entry["contentKey"].as_str().unwrap();
        let all = |part: &str, member: &str, key: &Value| -> Vec<Value> {
            items(&blocks[part]).iter().filter(|data| data[member] == *key).cloned().collect()
        };
        let content = all("contentData", "key", &entry["contentKey"]).remove(0);
        let (mut nested, own): (Vec<&Value>, Vec<&Value>) = items(&content["values"])
            .iter()
            .partition(|x| ["list", "grid", "body"].iter().any(|alias| x["alias"] == *alias));
        let beside =
            [all("settingsData", "key", &entry["settingsKey"]), all("expose", "contentKey", &entry["contentKey"])];
        let bytes = json!([content["contentTypeKey"], own, beside]).to_string();
        self.0.push((key.to_owned(), Block { parent: parent.map(str::to_owned), area: area.to_owned(), bytes }));

        nested.sort_by_key(|inner| inner["alias"].to_string());
        for inner in nested {
            self.read_value(&inner["value"], Some(key), inner["alias"].as_str().unwrap());
        }
        for area in items(&entry["areas"]) {
            let name = if area["key"] == "a1" { "left" } else { "right" };
            items(&area["items"]).iter().for_each(|inner| self.read_entry(blocks, inner, Some(key), name, seen));
        }
    }

    fn blocks(&self) -> BTreeMap<&str, &Block> {
        self.0.iter().map(|(key, block)| (key.as_str(), block)).collect()
    }

    fn is_within(&self, key: &str, top: &str) -> bool {
        key == top || self.blocks()[key].parent.as_ref().is_some_and(|parent| self.is_within(parent, top))
    }

    /// Parted into the block `top` with all that is in it, and the rest.
    fn split(&self, top: &str) -> (Keyed, Keyed) {
        self.0.iter().cloned().partition(|(key, _)| self.is_within(key, top))
    }

    fn assert_placed(&self, key: &str, edit: &Value) {
        let block = self.blocks()[key];
        let parent = edit["parentKey"].as_str().filter(|parent| !parent.is_empty());
        assert_eq!((block.parent.as_deref(), block.area.as_str()), (parent, edit["area"].as_str().unwrap_or_default()));
        let siblings: Vec<_> =
            self.0.iter().filter(|(_, x)| x.parent == block.parent && x.area == block.area).collect();
        let index = edit["index"].as_u64().map_or(siblings.len() - 1, |index| index as usize);
        assert_eq!(siblings[index].0, key);
    }
}

#[derive(Debug, Clone)]
struct Step {
    verb: &'static str,
    block: Index,
    place: Index,
    block_type: &'static str,
    index: Option<usize>,
    culture: &'static str,
    text: String,
}

fn step() -> impl Strategy<Value = Step> {
    let verbs = select(&["add", "add", "add", "add", "move", "move", "set", "remove"]);
    let what = (select(&["quote", "box", "box", "row"]), proptest::option::of(0..3_usize));
    (verbs, any::<[Index; 2]>(), what, select(&["en-US", "da-DK", "sv-SE"]), ".{0,4}").prop_map(
        |(verb, [block, place], (block_type, index), culture, text)| Step {
            verb,
            block,
            place,
            block_type,
            index,
            culture,
            text,
        },
    )
}

fn edit_for(step: &Step, alias: &str, survey: &Survey) -> Value {
    let mut places = vec![("", None)];
    for (key, block) in &survey.0 {
        let areas = match &block.bytes[2..5] {
            "box" => &["list", "grid", "body"][..],
            "row" => &["left", "right"],
            _ => &[],
        };
        places.extend(areas.iter().map(|area| (key.as_str(), Some(area))));
    }
    let (parent, area) = step.place.get(&places);
    let key = (!survey.0.is_empty()).then(|| &step.block.get(&survey.0).0);
    json!({
        "alias": alias, "key": key, "parentKey": parent, "area": area, "index": step.index,
        "blockType": step.block_type, "values": { "text": step.text },
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_changes_its_block_and_no_other(
        alias in select(&["list", "grid", "body"]),
        steps in proptest::collection::vec(step(), 10..40),
    ) {
        let mut page = page();
        page.add(json!({ "alias": alias, "blockType": if alias == "grid" { "row" } else { "box" } }));
        for step in steps {
            page.culture = Some(step.culture.to_owned());
            let before = Survey::of(page.stored(alias));
            let edit = edit_for(&step, alias, &before);
            let operation = match step.verb {
                "add" => Content::add_block,
                "move" => Content::move_block,
                "set" => Content::set_block,
                _ => Content::remove_block,
            };
            let added = match page.apply(operation, edit.clone()) {
                Ok(key) => key,
                Err(refusal) => {
                    let reasons = ["allowed block type", "`index` must", "is full", "into itself", "No block"];
                    prop_assert!(reasons.iter().any(|reason| refusal.error.contains(reason)), "{}", refusal.error);
                    continue;
                }
            };
            let after = Survey::of(page.stored(alias));
            let key = if step.verb == "add" { &added } else { edit["key"].as_str().unwrap() };
            let ((was, others), (is, others_now)) = (before.split(key), after.split(key));
            prop_assert_eq!(others, others_now);
            match step.verb {
                "add" => after.assert_placed(key, &edit),
                "move" => {
                    after.assert_placed(key, &edit);
                    prop_assert_eq!((&was[0].1.bytes, &was[1..]), (&is[0].1.bytes, &is[1..]));
                }
                "set" => {
                    let written = format!(r#""value":{}"#, edit["values"]["text"]);
                    prop_assert!(is[0].1.bytes.contains(&written));
                    prop_assert_eq!(&was[1..], &is[1..]);
                }
                _ => prop_assert!(is.is_empty()),
            }
        }

        // Whatever the edits make is a value that an empty page accepts whole.
        let mut empty = Content { values: Vec::new(), ..page.clone() };
        empty.apply(Content::set_values, json!({ "values": { alias: page.stored(alias) } })).unwrap();
        prop_assert_eq!(empty.read(alias), page.read(alias));
    }
}
