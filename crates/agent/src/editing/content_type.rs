//! Editing a document, media or member type, in the shape that its workspace holds.

use std::cell::Cell;

use serde_json::{Value, json};

use super::json::{items, reach, reach_list, record, text};
use super::{Answer, ErrorCode, Failure, invalid, next_key, not_found};
use crate::wire::wire;

/// The settings that a tool sets as they are: each one's input, its member, and the types whose editor has it.
const SETTINGS: [(&str, &str, &str); 8] = [
    ("name", "name", "document media member"),
    ("alias", "alias", "document media member"),
    ("description", "description", "document media member"),
    ("icon", "icon", "document media member"),
    ("allowAtRoot", "allowedAtRoot", "document media"),
    ("allowedChildren", "allowedContentTypes", "document media"),
    ("isElement", "isElement", "document"),
    ("variesByCulture", "variesByCulture", "document"),
];

wire! { in
    pub struct TypeEditing {
        entity_type: String,
        /// As it is on screen.
        #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
        own: Value,
        /// The types that it will be composed of, or inherits from.
        #[cfg_attr(feature = "typescript", ts(type = "Array<unknown>"))]
        composed: Vec<Value>,
        /// The tool's input, with uniques for names. Beside each `name` is the `madeAlias` that Umbraco gives it.
        #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
        edit: Value,
        /// The aliases that the server lets no property have.
        reserved: Vec<String>,
        /// A random GUID, which new keys are counted on from.
        seed: String,
        #[serde(skip)]
        keys_made: Cell<u32>,
    }
}

wire! { out
    /// The whole type after the edit.
    pub struct TypeEdited(#[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))] pub Value);
}

fn is_same(a: &Value, b: &str) -> bool {
    text(a).trim().to_lowercase() == b.trim().to_lowercase()
}

fn require_alias(alias: &Value, owner: &Value) -> Answer<()> {
    let alias = text(alias);
    let is_legal = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if alias.starts_with(|c: char| c.is_ascii_alphabetic()) && alias.len() < 256 && alias.chars().all(is_legal) {
        return Ok(());
    }
    let owner = text(owner);
    Err(invalid(format!("`{alias}` is no alias. Give `{owner}` one that starts with a letter, and has no spaces")))
}

/// One more than the highest `sortOrder`.
fn after<'a>(siblings: impl Iterator<Item = &'a Value>) -> Value {
    siblings.filter_map(|x| x["sortOrder"].as_i64()).max().map_or(0, |last| last.saturating_add(1)).into()
}

impl TypeEditing {
    pub fn apply(mut self) -> Answer<TypeEdited> {
        self.set_settings()?;
        self.set_compositions()?;
        for wanted in items(&self.edit["removeProperties"].clone()) {
            let properties = items(&self.own["properties"]);
            let index =
                self.position("alias", wanted)?.map_or_else(|| self.position("name", wanted), |x| Ok(Some(x)))?;
            let aliases = || properties.iter().map(|x| text(&x["alias"])).collect();
            let index = index.ok_or_else(|| not_found("property of its own called", text(wanted), aliases()))?;
            reach_list(&mut self.own, "/properties")?.remove(index);
        }
        let mut edited = Vec::new();
        for given in items(&self.edit["properties"].clone()) {
            let index = self.set_property(given)?;
            if edited.contains(&index) {
                return Err(invalid(format!("{} is given twice", self.own["properties"][index]["alias"])));
            }
            edited.push(index);
        }
        self.require_distinct_aliases()?;
        Ok(TypeEdited(self.own))
    }

    fn set_settings(&mut self) -> Answer<()> {
        let Self { own, edit, entity_type, .. } = self;
        for (input, member, kinds) in SETTINGS.into_iter().filter(|(input, ..)| !edit[input].is_null()) {
            if !kinds.split(' ').any(|kind| entity_type.starts_with(kind)) {
                return Err(invalid(format!("A `{entity_type}` has no `{input}`")));
            }
            let child =
                |(index, unique): (usize, &Value)| json!({ "contentType": { "unique": unique }, "sortOrder": index });
            *reach(own, &format!("/{member}"))? = match &edit[input] {
                Value::Array(uniques) => uniques.iter().enumerate().map(child).collect(),
                value => value.clone(),
            };
        }
        if own["isElement"] == true && (edit["allowAtRoot"] == true || !items(&edit["allowedChildren"]).is_empty()) {
            return Err(invalid("An element type is not in the tree, so it has no root and no children".to_owned()));
        }
        if edit["name"].is_string() && text(&edit["name"]).trim().is_empty() {
            return Err(invalid("A name cannot be empty".to_owned()));
        }
        let needs_alias = text(&own["alias"]).is_empty() && edit["name"].is_string();
        if needs_alias {
            *reach(own, "/alias")? = edit["madeAlias"].clone();
        }
        if needs_alias || edit["alias"].is_string() { require_alias(&own["alias"], &own["name"]) } else { Ok(()) }
    }

    /// What it inherits from is kept, as in Umbraco's dialog.
    fn set_compositions(&mut self) -> Answer<()> {
        let Some(uniques) = self.edit["compositions"].as_array() else { return Ok(()) };
        let list = reach_list(&mut self.own, "/compositions")?;
        list.retain(|each| each["compositionType"] == "Inheritance");
        for unique in uniques {
            if !list.iter().any(|each| each["contentType"]["unique"] == *unique) {
                list.push(json!({ "contentType": { "unique": unique }, "compositionType": "Composition" }));
            }
        }
        Ok(())
    }

    /// The property of its own that has this alias or name.
    fn position(&self, member: &str, wanted: &Value) -> Answer<Option<usize>> {
        let properties = items(&self.own["properties"]).iter().enumerate();
        let mut found = properties.filter(|(_, x)| is_same(&x[member], text(wanted))).map(|(index, _)| index);
        match (found.next(), found.next()) {
            (first, None) => Ok(first),
            _ => Err(Failure::new(
                ErrorCode::Ambiguous,
                format!("Several properties are called {wanted}; give an alias"),
            )),
        }
    }

    /// Changes or adds a property, and gives its index.
    fn set_property(&mut self, given: &Value) -> Answer<usize> {
        let by = if given["alias"].is_null() { "name" } else { "alias" };
        let known = self.position(by, &given[by])?;
        let mut property = match known {
            Some(index) => self.own["properties"][index].clone(),
            None => self.new_property(given)?,
        };
        if given["variesByCulture"] == true && self.own["variesByCulture"] != true {
            return Err(invalid(format!("{} cannot vary by culture unless its type does", property["alias"])));
        }
        let mut container = property["container"].clone();
        if !given["tab"].is_null() || !given["group"].is_null() {
            let tab = self.container("Tab", text(&given["tab"]), Value::Null)?;
            container = self.container("Group", text(&given["group"]), tab)?;
        } else if known.is_none() {
            container = match items(&self.own["properties"]).last() {
                Some(last) => last["container"].clone(),
                None => self.container("Group", "Content", Value::Null)?,
            };
        }
        if known.is_none() || container != property["container"] {
            let siblings = self.types().flat_map(|x| items(&x["properties"]));
            let place = self.path_of(&container);
            *reach(&mut property, "/sortOrder")? = after(siblings.filter(|x| self.path_of(&x["container"]) == place));
            *reach(&mut property, "/container")? = container;
        }
        let paths = "/name /description /variesByCulture /sortOrder /dataType/unique /validation/mandatory".split(' ');
        for (input, path) in "name description variesByCulture sortOrder dataType mandatory".split(' ').zip(paths) {
            if !given[input].is_null() {
                *reach(&mut property, path)? = given[input].clone();
            }
        }
        if text(&property["name"]).trim().is_empty() {
            return Err(invalid("A property's name cannot be empty".to_owned()));
        }
        let properties = reach_list(&mut self.own, "/properties")?;
        match known {
            Some(index) => properties[index] = property,
            None => properties.push(property),
        }
        Ok(known.unwrap_or(properties.len() - 1))
    }

    /// As Umbraco's Add property makes it.
    fn new_property(&self, given: &Value) -> Answer<Value> {
        let alias = if given["alias"].is_null() { &given["madeAlias"] } else { &given["alias"] };
        if given["name"].is_null() || given["dataType"].is_null() {
            let alias = text(alias);
            return Err(invalid(format!(
                "It has no property `{alias}` of its own, and a new one needs a `name` and a `dataType`"
            )));
        }
        require_alias(alias, &given["name"])?;
        if self.reserved.iter().any(|reserved| is_same(alias, reserved)) {
            return Err(invalid(format!("Umbraco reserves the alias {alias}. Give {} another `alias`", given["name"])));
        }
        Ok(record(&mut [
            ("unique", next_key(&self.seed, &self.keys_made).into()),
            ("alias", alias.clone()),
            ("description", "".into()),
            ("variesByCulture", (self.own["variesByCulture"] == true).into()),
            ("variesBySegment", (self.own["variesBySegment"] == true).into()),
            ("validation", record(&mut [("mandatory", false.into())])),
            ("appearance", record(&mut [("labelOnTop", false.into())])),
        ]))
    }

    fn types(&self) -> impl Iterator<Item = &Value> {
        [&self.own].into_iter().chain(&self.composed)
    }

    /// Umbraco shows the tabs and groups of a type and its compositions as one where their names are the same.
    fn path_of(&self, reference: &Value) -> String {
        let find = |reference: &Value| {
            self.types()
                .flat_map(|x| items(&x["containers"]))
                .find(|x| !x["id"].is_null() && x["id"] == reference["id"])
        };
        let own = find(reference);
        let steps = [own.and_then(|x| find(&x["parent"])), own].into_iter().flatten();
        steps.map(|x| format!("{}:{}/", x["type"], x["name"])).collect()
    }

    /// A reference to its own tab or group of this name, which is made if it is missing. With no name, `parent`.
    fn container(&mut self, kind: &str, name: &str, parent: Value) -> Answer<Value> {
        if name.trim().is_empty() {
            return Ok(parent);
        }
        let place = self.path_of(&parent);
        let all = self.types().flat_map(|x| items(&x["containers"]));
        let siblings: Vec<&Value> = all.filter(|x| x["type"] == kind && self.path_of(&x["parent"]) == place).collect();
        let twin = siblings.iter().find(|x| is_same(&x["name"], name));
        if let Some(own) = twin.filter(|twin| items(&self.own["containers"]).contains(twin)) {
            return Ok(record(&mut [("id", own["id"].clone())]));
        }
        let id = Value::from(next_key(&self.seed, &self.keys_made));
        let mut made = record(&mut [
            ("id", id.clone()),
            ("type", kind.into()),
            ("name", twin.map_or(name.trim(), |x| text(&x["name"])).into()),
            ("sortOrder", twin.map_or_else(|| after(siblings.iter().copied()), |x| x["sortOrder"].clone())),
        ]);
        made["parent"] = parent;
        reach_list(&mut self.own, "/containers")?.push(made);
        Ok(record(&mut [("id", id)]))
    }

    fn require_distinct_aliases(&self) -> Answer<()> {
        let mut seen: Vec<(&Value, &Value)> = Vec::new();
        for owner in self.types() {
            for alias in items(&owner["properties"]).iter().map(|x| &x["alias"]) {
                if let Some((_, other)) = seen.iter().find(|(earlier, _)| is_same(earlier, text(alias))) {
                    let owner = &owner["name"];
                    return Err(invalid(format!(
                        "Two properties would have the alias {alias}: in {other} and in {owner}"
                    )));
                }
                seen.push((alias, &owner["name"]));
            }
        }
        Ok(())
    }
}
