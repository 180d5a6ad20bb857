//! The registered manifests as objects.
//!
//! Umbraco keeps the very object that it is given, and hands it out again, so a later change to it counts.

use indexmap::IndexMap;
use registry::{Change, Edit, Manifest, Provenance};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::Value as Json;

use super::json::Snapshot;
use super::value::Property;
use super::{Evaluator, Kind, ObjectId, Outcome, Purpose, Site, Value};

#[derive(Default)]
pub struct Live<'a> {
    /// By [`key_of`].
    manifests: IndexMap<String, Value<'a>, FxBuildHasher>,
    /// The manifests that each object is a part of, by their index.
    holders: FxHashMap<ObjectId, Vec<usize>>,
    /// The parts that have been written to since the registry was last brought up to date, and where.
    changed: IndexMap<ObjectId, Site, FxBuildHasher>,
    with_getters: IndexMap<usize, Site, FxBuildHasher>,
    /// The `conditions` that manifests of core or of a dump share.
    shared_conditions: FxHashMap<String, Value<'a>>,
}

impl Live<'_> {
    pub fn note_change(&mut self, part: ObjectId, site: Site) {
        self.changed.entry(part).or_insert(site);
    }
}

/// An extension's alias, or what a kind matches: two kinds may have one alias.
pub fn key_of(manifest: &Manifest) -> String {
    match manifest.type_name() {
        "kind" => format!("\0{:?}", ["matchType", "matchKind"].map(|field| manifest.text(field))),
        _ => manifest.alias().to_owned(),
    }
}

impl<'a> Evaluator<'a> {
    fn registered_as(&self, key: &str) -> Option<&Manifest> {
        let kinds = if key.starts_with('\0') { self.registry.kinds() } else { &[] };
        self.registry.manifest(key).or_else(|| kinds.iter().find(|kind| key_of(kind) == key))
    }

    pub(super) fn keep_live(&mut self, key: &str, manifest: Value<'a>, snapshot: &Snapshot) {
        let (index, _) = self.live.manifests.insert_full(key.to_owned(), manifest);
        self.watch(index, &snapshot.parts);
        if snapshot.has_getter {
            self.live
                .with_getters
                .insert(index, manifest.as_object().map_or(Site::default(), |id| self.object(id).site));
        }
    }

    fn watch(&mut self, index: usize, parts: &[ObjectId]) {
        self.budget.bytes += 128 * parts.len();
        for part in parts {
            self.object_mut(*part).is_registered = true;
            let holders = self.live.holders.entry(*part).or_default();
            holders.extend(Some(index).filter(|index| holders.last() != Some(index)));
        }
    }

    /// The object of a registered manifest. One of core's or of a dump's is made when it is first asked for.
    pub(super) fn live(&mut self, key: &str, site: Site) -> Outcome<Option<Value<'a>>> {
        let Some(manifest) = self.registered_as(key) else { return Ok(None) };
        if let Some(live) = self.live.manifests.get(key) {
            return Ok(Some(*live));
        }
        let (json, holder) = (Json::Object(manifest.fields().clone()), manifest.provenance.shared_conditions.clone());
        // It has been there all along, so a guard around this call guards the changes to it too.
        let clock = std::mem::take(&mut self.clock);
        let value = self.value_of(&json, site);
        self.clock = clock;
        let value = value?;
        if let Some(id) = value.as_object()
            && let Some(own) = self.object(id).properties.get("conditions").map(|property| property.value)
        {
            let holder = holder.unwrap_or_else(|| key.to_owned());
            let conditions = *self.live.shared_conditions.entry(holder.clone()).or_insert(own);
            self.define(id, "conditions", Property::new(conditions, site));
            self.ledger.condition_holders.extend(conditions.as_object().map(|array| (array, holder)));
        }
        let snapshot = self.snapshot(value)?;
        self.keep_live(key, value, &snapshot);
        Ok(Some(value))
    }

    pub(super) fn live_among(&mut self, keep: impl Fn(&Manifest) -> bool, site: Site) -> Outcome<Value<'a>> {
        self.budget.steps += self.registry.manifests().len() as u64 / 8;
        let keys: Vec<_> = self.registry.manifests().filter(|manifest| keep(manifest)).map(key_of).collect();
        let manifests: Outcome<Vec<_>> = keys.iter().filter_map(|key| self.live(key, site).transpose()).collect();
        Ok(self.new_array(manifests?, site))
    }

    /// The registry's own list, which is watched as a part of no manifest.
    pub(super) fn all_live(&mut self, site: Site) -> Outcome<Value<'a>> {
        let list = self.live_among(|_| true, site)?;
        if let Value::Object(id) = list {
            self.object_mut(id).is_registered = true;
            self.live.holders.insert(id, Vec::new());
        }
        Ok(list)
    }

    /// The first kind with this name, of whatever type: that is how `getByAlias` looks for it.
    pub(super) fn kind_named(&mut self, name: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let name = self.text_of(name)?;
        self.spend(self.registry.kinds().len() / 8)?;
        let key = self.registry.kinds().iter().find(|kind| kind.text("matchKind") == Some(name)).map(key_of);
        Ok(key.map(|key| self.live(&key, site)).transpose()?.flatten().unwrap_or(Value::Undefined))
    }

    /// Does to the objects what `appendCondition` does: the manifest is copied, and its `conditions` are not.
    pub(super) fn mirror_condition(
        &mut self,
        alias: &str,
        condition: Value<'a>,
        parts: &[ObjectId],
        site: Site,
    ) -> Outcome<()> {
        let Some(Value::Object(old)) = self.live(alias, site)? else { return Ok(()) };
        let copy = self.allocate(Kind::Plain, self.object(old).site);
        self.object_mut(copy).born = self.object(old).born;
        self.spread_into(copy, Value::Object(old), site)?;
        let conditions = self.object(copy).properties.get("conditions").map(|property| property.value);
        let conditions = match conditions.filter(|conditions| conditions.truth() != Ok(false)) {
            Some(conditions) => conditions,
            None => {
                let empty = self.new_array(Vec::new(), site);
                self.define(copy, "conditions", Property::new(empty, site));
                empty
            }
        };
        let array = conditions.as_object().filter(|_| self.items(conditions).is_some());
        array.map(|array| self.append(array, vec![condition])).transpose()?;
        let (index, _) = self.live.manifests.insert_full(alias.to_owned(), Value::Object(copy));
        self.watch(index, &[parts, &[copy], array.as_slice()].concat());
        Ok(())
    }

    /// The same for the conditions that were appended before the manifest came with `own` of its own.
    pub(super) fn mirror_queued_conditions(&mut self, alias: &str, own: usize, site: Site) -> Outcome<()> {
        let conditions = self.registry.manifest(alias).and_then(|manifest| manifest.pointer("/conditions")?.as_array());
        for condition in conditions.and_then(|all| all.get(own..)).unwrap_or_default().to_vec() {
            let condition = self.value_of(&condition, site)?;
            self.mirror_condition(alias, condition, &[], site)?;
            // Manifests that came earlier with the same array have it too.
            let array = self.live(alias, site)?.map(|manifest| self.get(manifest, "conditions", site)).transpose()?;
            array.and_then(Value::as_object).into_iter().for_each(|array| self.live.note_change(array, site));
        }
        Ok(())
    }

    /// Brings the registry up to date with what scripts have done to its objects.
    pub(super) fn refresh_registered(&mut self) -> Outcome<()> {
        if self.purpose != Purpose::Registering {
            return Ok(());
        }
        let mut stale = if self.timing.is_late() { IndexMap::default() } else { self.live.with_getters.clone() };
        for (part, site) in std::mem::take(&mut self.live.changed) {
            let Some(holders) = self.live.holders.get(&part) else { continue };
            if holders.is_empty() {
                let cause = self.unknown("`getAllExtensions` gives the registry's own list", "", site);
                self.report_unapplied("this change to the registry", &[], cause, site);
                continue;
            }
            holders.iter().for_each(|index| _ = stale.entry(*index).or_insert(site));
        }
        stale.into_iter().try_for_each(|(index, site)| self.refresh(index, site))
    }

    fn refresh(&mut self, index: usize, site: Site) -> Outcome<()> {
        let Some((key, &value)) = self.live.manifests.get_index(index) else { return Ok(()) };
        let (key, mut snapshot) = (key.clone(), self.snapshot(value)?);
        let Some(old) = self.registered_as(&key).cloned() else { return Ok(()) };
        self.keep_live(&key, value, &snapshot);
        let is_covered = |pointer: &str| {
            old.provenance
                .unread
                .iter()
                .any(|known| pointer == known || (!known.is_empty() && pointer.starts_with(&format!("{known}/"))))
        };
        snapshot.holes.retain(|hole| !is_covered(&hole.pointer));
        if snapshot.holes.is_empty() && snapshot.json.as_object() == Some(old.fields()) {
            return Ok(());
        }
        let is_own = old.origin().package == self.owner.name;
        let mut provenance = Provenance { field_origins: Vec::new(), ..old.provenance.clone() };
        provenance.unread.extend(snapshot.holes.iter().map(|hole| hole.pointer.clone()));
        if !is_own {
            provenance.origin = self.origin(site);
        }
        let new = Manifest::new(snapshot.json, provenance).ok();
        let Some(mut new) = new.filter(|new| key_of(new) == key && new.type_name() == old.type_name()) else {
            let cause = self.unknown("the reader does not follow a change of `type` or `alias`", "", site);
            self.report_unapplied(&format!("this change to `{}`", old.alias()), &[], cause, site);
            return Ok(());
        };
        self.report_holes(old.alias(), "", &snapshot.holes, value, site);
        if let Some(added) = added_conditions(&old, &new).filter(|_| !is_own && snapshot.holes.is_empty()) {
            for condition in added {
                let change = Change::AppendCondition { condition: condition.clone(), unread: false };
                self.registry.edit(Edit { alias: key.clone(), change, origin: self.origin(site) });
            }
            return Ok(());
        }
        let conditions = self.get(value, "conditions", site)?;
        self.locate_fields(value, conditions, &mut new.provenance, site)?;
        if is_own {
            self.registry.restore(new)
        } else {
            self.registry.take_over(new)
        }
        Ok(())
    }
}

/// The conditions that `new` has after those of `old`, if that is all that differs.
fn added_conditions<'m>(old: &Manifest, new: &'m Manifest) -> Option<&'m [Json]> {
    let is_kept = |(key, value): (&String, &Json)| key == "conditions" || old.fields().get(key) == Some(value);
    let added =
        new.pointer("/conditions")?.as_array()?.strip_prefix(old.pointer("/conditions")?.as_array()?.as_slice());
    added.filter(|_| {
        old.type_name() != "kind" && old.fields().len() == new.fields().len() && new.fields().iter().all(is_kept)
    })
}
