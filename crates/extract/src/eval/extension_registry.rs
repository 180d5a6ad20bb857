//! Umbraco's extension registry, as scripts see it.

use std::sync::Arc;

use registry::{Change, Edit, Manifest, Provenance};
use rustc_hash::{FxHashMap, FxHashSet};

use super::value::HIDDEN;
use super::{Evaluator, Kind, ModuleId, ObjectId, Outcome, Owner, Purpose, Site, Stop, Value};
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
    pub(super) condition_holders: FxHashMap<ObjectId, String>,
    /// Where something has been reported as left out, and where its cause is.
    pub(super) left_out: FxHashSet<[Site; 2]>,
}

const METHODS: &str = "appendCondition appendConditions clear defineKind exclude getAllExtensions getByAlias getByType \
    getByTypeAndFilter isRegistered register registerMany unregister unregisterMany";

impl<'a> Evaluator<'a> {
    /// Any other member is an observable or gives one, through which the registered manifests can be reached.
    pub(super) fn registry_member(&mut self, key: &'a str, site: Site) -> Value<'a> {
        if METHODS.split(' ').any(|method| method == key) {
            return Value::Native(key);
        }
        let unknown = self.umbracos_unknown("what `{}` finds is known only at run time", key, site);
        Value::Unknown(self.reaching(unknown, &[Value::Registry]))
    }

    pub(super) fn call_registry(
        &mut self,
        method: &'a str,
        [first, second]: [Value<'a>; 2],
        site: Site,
    ) -> Outcome<Value<'a>> {
        let mut each = |value, is_many| if is_many { self.iterate_all(value, site) } else { Ok(vec![value]) };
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
            "clear" => return self.give_up("`clear`", &[Value::Registry], site),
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
        let queries = Value::Namespace(ModuleId::UMBRACO);
        if method == "getAllExtensions" {
            self.note_registry_query("", site);
            return self.all_live(site);
        }
        let name = match self.text_of(first) {
            Err(Stop::Unknown(cause)) => return Ok(Value::Unknown(self.reaching(cause, &[Value::Registry]))),
            name => name?,
        };
        self.note_registry_query(name, site);
        match method {
            "isRegistered" => {
                self.spend(self.registry.kinds().len())?;
                let is_kind = self.registry.kinds().iter().any(|kind| kind.alias() == name);
                Ok(Value::Bool(is_kind || self.registry.manifest(name).is_some()))
            }
            "getByAlias" => {
                let manifest = self.live(name, site)?.unwrap_or(Value::Undefined);
                self.call_method(queries, "withKind", &[manifest], site)
            }
            _ => {
                let manifests = self.live_among(|manifest| manifest.type_name() == name, site)?;
                self.call_method(
                    queries,
                    "byWeight",
                    &[manifests, if method == "getByType" { Value::Undefined } else { second }],
                    site,
                )
            }
        }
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
        let is_object = matches!(self.kind(value), Some(Kind::Plain | Kind::Instance { .. }));
        let mut snapshot = self.snapshot(if is_object { value } else { Value::Null })?;
        let holes = std::mem::take(&mut snapshot.holes);
        let mut manifest = match Manifest::new(snapshot.json.take(), self.origin(site)) {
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
        if value.as_object().is_some_and(|id| self.object(id).is_given_away) {
            self.mark_partial();
        }
        let (alias, type_name) = (self.new_text(manifest.alias())?, self.new_text(manifest.type_name())?);
        self.note_registry_change(alias, type_name, call);
        let (key, own_conditions) = (super::live::key_of(&manifest), self.items(conditions).map_or(0, <[_]>::len));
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
        if !self.is_reading_core() {
            self.keep_live(&key, value, &snapshot);
            self.mirror_queued_conditions(alias, own_conditions, call)?;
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

    pub(super) fn locate_fields(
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
                let origin =
                    (!key.starts_with(HIDDEN)).then(|| (format!("{prefix}/{key}"), self.origin(property.site)));
                provenance.field_origins.extend(origin);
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
        let type_name = self.registry.manifest(alias).map_or("", |target| self.arena.alloc_str(target.type_name()));
        self.note_registry_change(alias, type_name, site);
        // Taking a manifest out moves all that follow it, and a condition goes to all that share the target's array.
        self.budget.steps += self.registry.manifests().len() as u64 / 16;
        let shared = self.registry.manifest(alias).and_then(|target| target.provenance.shared_conditions.as_ref());
        let shares = |x: &&Manifest| x.provenance.shared_conditions.as_ref() == shared;
        let copies = condition.and(shared).map_or(1, |_| self.registry.manifests().filter(shares).count());
        self.spend_bytes(512 * copies + alias.len())?;
        let change = match condition {
            Some(value) => {
                let snapshot = self.snapshot(value)?;
                self.report_holes(alias, "an appended condition's ", &snapshot.holes, value, site);
                if !self.is_reading_core() {
                    self.mirror_condition(alias, value, &snapshot.parts, site)?;
                }
                Change::AppendCondition { unread: !snapshot.holes.is_empty(), condition: snapshot.json }
            }
            None if method == "exclude" => Change::Exclude,
            None => Change::Unregister,
        };
        self.registry.edit(Edit { alias: alias.to_owned(), change, origin: self.origin(site) });
        Ok(())
    }
}
