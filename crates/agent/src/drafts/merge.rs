//! Keeping both what is on screen and what somebody else has stored meanwhile.

use serde_json::{Map, Value};

use super::Fields;
use super::parts::{are_alike, keyed};
use crate::wire::wire;

wire! { in
    pub struct Versions {
        /// As the workspace loaded it.
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        base: Fields,
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        ours: Fields,
        /// As the server holds it now.
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        theirs: Fields,
        /// The same, with the defaults that a workspace fills in when it loads.
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        theirs_loaded: Fields,
    }
}

wire! { out
    #[derive(Default)]
    pub struct Merged {
        /// What each field that they changed becomes, where both edits can be kept.
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        pub kept: Fields,
        /// The fields where they cannot.
        pub clashes: Vec<String>,
    }
}

pub(super) fn field<'a>(fields: &'a Fields, key: &str) -> &'a Value {
    fields.get(key).unwrap_or(&Value::Null)
}

/// None where both changed the same part. Null stands for a part that is absent.
fn merge(base: &Value, ours: &Value, theirs: &Value) -> Option<Value> {
    if are_alike(ours, base) {
        return Some(theirs.clone());
    }
    if are_alike(theirs, base) || are_alike(theirs, ours) {
        return Some(ours.clone());
    }
    if let (Some(our_members), Some(their_members)) = (ours.as_object(), theirs.as_object()) {
        let member = |key: &String| Some((key.clone(), merge(&base[key], &ours[key], &theirs[key])?));
        return our_members
            .keys()
            .chain(their_members.keys())
            .map(member)
            .collect::<Option<Map<_, _>>>()
            .map(Value::from);
    }
    let [base, ours, theirs] = [keyed(base).unwrap_or_default(), keyed(ours)?, keyed(theirs)?];
    let find =
        |list: &[(String, &Value)], id: &str| list.iter().find(|x| x.0 == id).map_or(Value::Null, |x| x.1.clone());
    let is_reordered =
        |list: &[(String, &Value)]| !list.iter().filter_map(|(id, _)| base.iter().position(|x| x.0 == *id)).is_sorted();
    let (leading, other) = if is_reordered(&theirs) { (&theirs, &ours) } else { (&ours, &theirs) };
    if is_reordered(leading) && is_reordered(other) {
        return None;
    }
    let mut ids: Vec<&str> = leading.iter().map(|(id, _)| id.as_str()).collect();
    let mut place = 0;
    for (id, _) in other {
        match ids.iter().position(|known| known == id) {
            Some(index) => place = index,
            None => ids.insert(place, id),
        }
        place += 1;
    }
    let items = ids.into_iter().map(|id| merge(&find(&base, id), &find(&ours, id), &find(&theirs, id)));
    Some(items.collect::<Option<Vec<_>>>()?.into_iter().filter(|item| !item.is_null()).collect())
}

impl Versions {
    pub fn merge(&self) -> Merged {
        let mut merged = Merged::default();
        for key in self.theirs.keys().chain(self.base.keys().filter(|key| !self.theirs.contains_key(*key))) {
            let [base, ours, theirs, loaded] =
                [&self.base, &self.ours, &self.theirs, &self.theirs_loaded].map(|x| field(x, key));
            // A value that is on both sides is not overwritten.
            if [theirs, loaded].into_iter().any(|theirs| are_alike(theirs, base) || are_alike(theirs, ours)) {
                continue;
            }
            // The members of a link or a range make sense only together.
            let has_parts = keyed(ours).is_some() || ours.get("contentData").is_some() || ours.get("markup").is_some();
            match merge(base, ours, loaded).filter(|_| has_parts || are_alike(ours, base)) {
                Some(value) => drop(merged.kept.insert(key.clone(), value)),
                None => merged.clashes.push(key.clone()),
            }
        }
        merged
    }
}
