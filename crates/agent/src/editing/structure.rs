//! Content types, and which variant and access each of their properties has.

use serde_json::{Value, json};

use super::json::text;
use super::{Answer, Content, invalid, list, not_found};
use crate::failure::{ErrorCode, Failure};
use crate::wire::wire;

wire! { in
    /// What the user may do with a property. The order runs from the least.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub(super) enum Access {
        Hidden,
        Read,
        /// Shared values are read-only in this culture, but the blocks in them may have values that are its own.
        Translate,
        Write,
    }

    pub(super) struct Property {
        pub alias: String,
        pub name: String,
        /// Such as `Umbraco.TextBox`.
        pub editor: String,
        /// The data type's settings, by alias.
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        pub config: Value,
        /// Only if the type that it is used in does too.
        pub varies_by_culture: bool,
        pub varies_by_segment: bool,
        pub mandatory: bool,
        pub access: Access,
    }

    pub(super) struct ContentType {
        pub unique: String,
        pub alias: String,
        pub name: String,
        pub varies_by_culture: bool,
        pub varies_by_segment: bool,
        /// With those of its compositions.
        pub properties: Vec<Property>,
        /// The values that a new block of this type starts with.
        #[cfg_attr(feature = "typescript", ts(type = "Array<unknown>"))]
        pub presets: Vec<Value>,
    }
}

impl ContentType {
    pub fn visible(&self) -> impl Iterator<Item = &Property> {
        self.properties.iter().filter(|property| property.access > Access::Hidden)
    }

    pub fn property(&self, alias: &str) -> Answer<&Property> {
        self.visible().find(|property| property.alias == alias).ok_or_else(|| {
            not_found(&format!("`{}` property", self.alias), alias, self.visible().map(|x| x.alias.as_str()).collect())
        })
    }

    /// By its alias, else by the label that the person sees.
    pub fn property_called(&self, wanted: &str) -> Answer<&Property> {
        self.property(wanted).or_else(|unknown| {
            let label = wanted.trim().to_lowercase();
            match self.visible().filter(|x| x.name.trim().to_lowercase() == label).collect::<Vec<_>>().as_slice() {
                [] => Err(unknown),
                [property] => Ok(*property),
                several => {
                    let aliases = list(several.iter().map(|x| x.alias.as_str()).collect());
                    Err(Failure::new(
                        ErrorCode::Ambiguous,
                        format!("`{wanted}` labels several properties; say {aliases}"),
                    ))
                }
            }
        })
    }

    /// The property that each value is for.
    pub fn assign<'a>(
        &self,
        values: impl IntoIterator<Item = (&'a String, &'a Value)>,
    ) -> Answer<Vec<(&Property, &'a Value)>> {
        let mut assigned: Vec<(&Property, &Value)> = Vec::new();
        for (wanted, value) in values {
            let property = self.property_called(wanted)?;
            if assigned.iter().any(|(other, _)| other.alias == property.alias) {
                return Err(invalid(format!("`{}` is given twice, once by its label", property.alias)));
            }
            assigned.push((property, value));
        }
        Ok(assigned)
    }
}

impl Property {
    /// Its access inside something that has the access `outer`.
    pub fn access_in(&self, outer: Access) -> Access {
        self.access.min(if outer == Access::Translate && self.varies_by_culture { Access::Write } else { outer })
    }

    pub fn require_write(&self, access: Access) -> Answer<()> {
        let why = match access {
            Access::Write => return Ok(()),
            Access::Translate => "is shared, and can be changed in the default language only",
            _ => "is read-only here",
        };
        Err(Failure::new(ErrorCode::Disabled, format!("The property `{}` {why}", self.alias)))
    }
}

impl Content {
    pub(super) fn own_type(&self) -> Answer<&ContentType> {
        self.types.first().ok_or_else(|| not_found("content type", "", Vec::new()))
    }

    pub(super) fn content_type(&self, unique: &Value) -> Answer<&ContentType> {
        let found = self.types.iter().find(|each| each.unique == text(unique));
        found.ok_or_else(|| Failure::new(ErrorCode::NotFound, format!("The element type {unique} does not exist")))
    }

    /// The culture and segment of something that varies in these ways.
    pub(super) fn variant(&self, by_culture: bool, by_segment: bool) -> (Value, Value) {
        let part = |part: &Option<String>, varies| part.as_deref().filter(|_| varies).into();
        (part(&self.culture, by_culture), part(&self.segment, by_segment))
    }

    pub(super) fn entry_index(&self, entries: &[Value], property: &Property) -> Option<usize> {
        let (culture, segment) = self.variant(property.varies_by_culture, property.varies_by_segment);
        entries.iter().position(|x| x["alias"] == property.alias && x["culture"] == culture && x["segment"] == segment)
    }

    pub(super) fn value_in<'a>(&self, entries: &'a [Value], property: &Property) -> &'a Value {
        self.entry_index(entries, property).map_or(&Value::Null, |index| &entries[index]["value"])
    }

    pub(super) fn entry(&self, property: &Property, value: Value) -> Value {
        let (culture, segment) = self.variant(property.varies_by_culture, property.varies_by_segment);
        let mut entry = json!({ "editorAlias": property.editor, "alias": property.alias });
        (entry["culture"], entry["segment"], entry["value"]) = (culture, segment, value);
        entry
    }
}
