//! Umbraco's extension registry, as scripts see it.

use std::sync::Arc;

use registry::{Change, Edit, Manifest, Provenance};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value as Json;

use super::{Evaluator, Kind, ObjectId, Outcome, Owner, Purpose, Site, Stop, Value};
use crate::limits::{self, Limit};

/// A registered manifest that points at code.
#[derive(Clone)]
pub struct Registered<'a> {
    pub manifest: Value<'a>,
    pub alias: &'a str,
    pub type_name: &'a str,
    pub site: Site,
    pub owner: Arc<Owner>,
}

#[derive(Default)]
pub struct Ledger {
    /// How many manifests each package has offered, and changes it has made.
    counts: FxHashMap<Arc<str>, usize>,
    /// The manifests that have been offered to the registry.
    offered: FxHashSet<ObjectId>,
    /// The first extension to have each array as its `conditions`.
    condition_holders: FxHashMap<ObjectId, String>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn call_registry(
        &mut self,
        method: &'a str,
        [first, second]: [Value<'a>; 2],
        site: Site,
    ) -> Outcome<Value<'a>> {
        let mut each = |value, is_many| if is_many { self.iterate(value, site) } else { Ok(vec![value]) };
        match method {
            "register" | "defineKind" | "registerMany" => {
                let manifests = each(first, method == "registerMany")?;
                self.register_all(&manifests, site)?;
            }
            "exclude" => self.edit(method, first, None, site)?,
            "unregister" | "unregisterMany" => {
                for alias in each(first, method == "unregisterMany")? {
                    self.edit("unregister", alias, None, site)?;
                }
            }
            "appendCondition" | "appendConditions" => {
                for condition in each(second, method == "appendConditions")? {
                    self.edit("appendCondition", first, Some(condition), site)?;
                }
            }
            _ => return self.query_registry(method, first, second, site),
        }
        Ok(Value::Undefined)
    }

    fn query_registry(
        &mut self,
        method: &'a str,
        first: Value<'a>,
        second: Value<'a>,
        site: Site,
    ) -> Outcome<Value<'a>> {
        let json = match method {
            "isRegistered" => {
                let alias = self.text_of(first)?;
                self.spend(self.registry.kinds().len())?;
                let is_kind = self.registry.kinds().iter().any(|kind| kind.alias() == alias);
                return Ok(Value::Bool(is_kind || self.registry.manifest(alias).is_some()));
            }
            "getByAlias" => {
                let alias = self.text_of(first)?;
                let Some(extension) = self.registry.extension(alias) else { return Ok(Value::Undefined) };
                merged_json(extension)
            }
            "getAllExtensions" => self.registry.manifests().map(|x| Json::Object(x.fields().clone())).collect(),
            "getByType" | "getByTypeAndFilter" => {
                let type_name = self.text_of(first)?;
                self.budget.steps += self.registry.manifests().len() as u64 / 8;
                let of_type = self.registry.manifests().filter(|manifest| manifest.type_name() == type_name);
                let mut extensions: Vec<_> = of_type.filter_map(|x| self.registry.extension(x.alias())).collect();
                extensions.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
                extensions.into_iter().map(merged_json).collect()
            }
            _ => return Ok(Value::Unknown(self.unknown("what `{}` finds is known only at run time", method, site))),
        };
        let found = self.value_of(&json, site)?;
        if method == "getByTypeAndFilter" { self.call_method(found, "filter", &[second], site) } else { Ok(found) }
    }

    pub fn was_offered(&self, manifest: Value<'a>) -> bool {
        manifest.as_object().is_some_and(|id| self.ledger.offered.contains(&id))
    }

    /// `registerMany`.
    pub fn register_all(&mut self, manifests: &[Value<'a>], site: Site) -> Outcome<()> {
        if self.purpose != Purpose::Registering {
            return Ok(());
        }
        self.count(manifests.len())?;
        if let Some(cause) = self.doubt() {
            self.report_unapplied("what is registered here", manifests, cause, site);
            return Ok(());
        }
        manifests.iter().try_for_each(|manifest| self.register(*manifest, site))
    }

    fn count(&mut self, more: usize) -> Outcome<()> {
        let count = self.ledger.counts.entry(self.owner.name.clone()).or_default();
        *count += more;
        if *count > limits::MANIFESTS { Err(Stop::Limit(Limit::Manifests)) } else { Ok(()) }
    }

    fn register(&mut self, value: Value<'a>, call: Site) -> Outcome<()> {
        if let Value::Unknown(cause) | Value::Gap(cause) = value {
            self.report_unapplied("a part of what is registered here", &[value], cause, call);
            return Ok(());
        }
        let site = value.as_object().map_or(call, |id| self.object(id).site);
        self.ledger.offered.extend(value.as_object());
        let (json, holes) = self.json(self.as_plain(value))?;
        let mut manifest = match Manifest::new(json, self.origin(site)) {
            Ok(manifest) => manifest,
            Err(invalid) => {
                self.report_invalid(&invalid, &holes, site);
                return Ok(());
            }
        };
        self.report_holes(manifest.alias(), "", &holes, value, site);
        manifest.provenance.unread = holes.into_iter().map(|hole| hole.pointer).collect();
        manifest.provenance.unread.dedup();
        let conditions = self.get(value, "conditions", site)?;
        if !self.is_reading_core() {
            self.locate_fields(value, conditions, &mut manifest.provenance, site)?;
        }
        let (alias, type_name) = (self.get(value, "alias", site)?, self.get(value, "type", site)?);
        let (Value::String(alias), Value::String(type_name)) = (alias, type_name) else { return Ok(()) };
        // A kind is compared with each one before it.
        let compared = if type_name == "kind" { self.registry.kinds().len() } else { 0 };
        self.spend(compared)?;
        // A kind holds the code that it gives in its `manifest`.
        let holder = if type_name == "kind" { self.get(value, "manifest", site)? } else { value };
        let has_code = ["js", "api", "element"].iter().any(|key| self.property_site(holder, key).is_some());
        if !self.registry.register(manifest) {
            return Ok(());
        }
        if let Some(array) = conditions.as_object() {
            let holder = self.ledger.condition_holders.entry(array).or_insert_with(|| alias.to_owned());
            self.registry.share_conditions(holder, alias);
        }
        if has_code {
            self.registered.push_back(Registered {
                manifest: holder,
                alias,
                type_name,
                site,
                owner: self.owner.clone(),
            });
        }
        Ok(())
    }

    fn as_plain(&self, value: Value<'a>) -> Value<'a> {
        if matches!(self.kind(value), Some(Kind::Plain)) { value } else { Value::Null }
    }

    fn locate_fields(
        &mut self,
        manifest: Value<'a>,
        conditions: Value<'a>,
        provenance: &mut Provenance,
        site: Site,
    ) -> Outcome<()> {
        let objects = self.items(conditions).unwrap_or_default().iter();
        let kept = objects.filter(|item| !matches!(item, Value::Unknown(_) | Value::Gap(_))).enumerate();
        let origins = kept.filter_map(|(index, item)| Some((index, self.origin(self.object(item.as_object()?).site))));
        provenance.condition_origins = origins.collect();
        for (prefix, holder) in [("", manifest), ("/meta", self.get(manifest, "meta", site)?)] {
            for (key, property) in holder.as_object().into_iter().flat_map(|id| &self.object(id).properties) {
                provenance.field_origins.push((format!("{prefix}/{key}"), self.origin(property.site)));
            }
        }
        Ok(())
    }

    fn edit(&mut self, method: &str, alias: Value<'a>, condition: Option<Value<'a>>, site: Site) -> Outcome<()> {
        if self.purpose != Purpose::Registering {
            return Ok(());
        }
        let unknown = [Some(alias), condition].into_iter().find_map(|value| match value? {
            Value::Unknown(cause) | Value::Gap(cause) => Some(cause),
            _ => None,
        });
        if let Some(cause) = self.doubt().or(unknown) {
            let target = alias.as_str().map(|alias| format!(" of `{alias}`")).unwrap_or_default();
            self.report_unapplied(&format!("this `{method}`{target}"), &[], cause, site);
            return Ok(());
        }
        let Value::String(alias) = alias else { return Ok(()) };
        self.count(1)?;
        // Taking a manifest out moves all that follow it, and a condition goes to all that share the target's array.
        self.budget.steps += self.registry.manifests().len() as u64 / 16;
        let shared = self.registry.manifest(alias).and_then(|target| target.provenance.shared_conditions.as_ref());
        let shares = |x: &&Manifest| x.provenance.shared_conditions.as_ref() == shared;
        let copies = condition.and(shared).map_or(1, |_| self.registry.manifests().filter(shares).count());
        self.spend_bytes(512 * copies + alias.len())?;
        let change = match condition {
            Some(value) => {
                let (condition, holes) = self.json(value)?;
                self.report_holes(alias, "an appended condition's ", &holes, value, site);
                Change::AppendCondition { condition, unread: !holes.is_empty() }
            }
            None if method == "exclude" => Change::Exclude,
            None => Change::Unregister,
        };
        self.registry.edit(Edit { alias: alias.to_owned(), change, origin: self.origin(site) });
        Ok(())
    }
}

fn merged_json(extension: registry::Extension<'_>) -> Json {
    let inherited = extension.kind_manifest().and_then(|kind| kind.fields().get("manifest")?.as_object());
    let mut fields = inherited.cloned().unwrap_or_default();
    fields.extend(extension.manifest().fields().clone());
    if let Some(meta) = fields.get_mut("meta").filter(|_| inherited.is_some()) {
        *meta = extension.meta_entries().map(|(key, value)| (key.clone(), value.clone())).collect();
    }
    Json::Object(fields)
}
