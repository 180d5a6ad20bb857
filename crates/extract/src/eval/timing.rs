//! Code that is sure to run, but later: timers, promises' callbacks, and what follows an `await`.
//!
//! Such a turn is run at once. What it has written is unknown to all other code. If other code then changes what
//! it has read, the order decides the result, and a diagnostic says so.

use indexmap::IndexMap;
use registry::Severity;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::scope::ScopeId;
use super::value::{Property, cost};
use super::{Evaluator, Kind, ObjectId, Outcome, Purpose, Site, Unknown, Value};

/// Something that can be read and written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot<'a> {
    Variable(ScopeId, &'a str),
    Member(ObjectId, &'a str),
    /// An array's items, or which members an object has.
    Members(ObjectId),
    /// That the registry has been asked about an alias, a type, or with `""` everything.
    Asked(&'a str),
    /// That the registry's answer about one of those has been changed.
    Changed(&'a str),
}

struct Turn<'a> {
    cause: Unknown,
    /// What was made from this time on is the turn's own.
    since: u32,
    is_sure: bool,
    read: FxHashSet<Slot<'a>>,
    /// With what each held before.
    written: IndexMap<Slot<'a>, Option<Value<'a>>, FxBuildHasher>,
}

#[derive(Default)]
pub struct Timing<'a> {
    /// Those under way, the innermost last.
    turns: Vec<Turn<'a>>,
    /// What finished turns have read, and where each is put off.
    read: FxHashMap<Slot<'a>, Site>,
    /// What may be written at any time.
    pub unsettled: FxHashMap<Slot<'a>, Unknown>,
    /// When the oldest place was made that an object has been written to, since an async function began.
    pub oldest_shared: u32,
}

impl Timing<'_> {
    pub fn is_late(&self) -> bool {
        !self.turns.is_empty()
    }

    /// Whether something made at `born` is older than the turn under way.
    pub fn is_older(&self, born: u32) -> bool {
        self.turns.last().is_some_and(|turn| born < turn.since)
    }

    /// Packages load side by side anyway, so only one script's changes to the registry have an order.
    pub fn forget_aliases(&mut self) {
        self.read.retain(|slot, _| !matches!(slot, Slot::Asked(_) | Slot::Changed(_)));
    }
}

impl<'a> Evaluator<'a> {
    /// Runs what is put off at `site`.
    pub(super) fn later<T>(&mut self, site: Site, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.begin_turn(None, site);
        let outcome = work(self);
        self.end_turn().and(outcome)
    }

    /// Meets an `await`. Unless its caller waits too, the rest of the function is a later turn.
    pub(super) fn suspend(&mut self, site: Site) {
        if let Some(began) = self.frame.began.filter(|_| !self.frame.is_awaited) {
            // The function's own variables are its alone, unless it has already shared something.
            self.begin_turn(Some(began).filter(|began| self.timing.oldest_shared >= *began), site);
            self.frame.is_awaited = true;
        }
    }

    fn begin_turn(&mut self, since: Option<u32>, site: Site) {
        self.clock += 1;
        let cause = self.unknown("it is changed by code that runs later", "", site);
        let (since, is_sure) = (since.unwrap_or(self.clock), self.guard.is_none());
        self.timing.turns.push(Turn {
            cause,
            since,
            is_sure,
            read: FxHashSet::default(),
            written: IndexMap::default(),
        });
    }

    pub(super) fn end_turn(&mut self) -> Outcome<()> {
        // The registry is shown as it ends up, so it takes the turn's values before they become unknown.
        let refreshed = self.refresh_registered();
        let Some(Turn { cause, is_sure, read, written, .. }) = self.timing.turns.pop() else { return refreshed };
        let site = self.cause(cause).site;
        self.timing.read.extend(read.into_iter().filter(|_| is_sure).map(|slot| (slot, site)));
        for (slot, old) in written {
            self.timing.unsettled.insert(slot, cause);
            self.unsettle(slot, old, cause);
        }
        refreshed
    }

    /// Makes a slot hold either what it held before a turn, or what it holds now.
    fn unsettle(&mut self, slot: Slot<'a>, old: Option<Value<'a>>, cause: Unknown) {
        let before = old.unwrap_or(Value::Undefined);
        match slot {
            Slot::Variable(scope, name) => {
                let now = self.local(scope, name).unwrap_or(Value::Undefined);
                let value = self.blurred(cause, self.scope(scope).born, before, now);
                self.declare(scope, name, value);
            }
            Slot::Member(id, key) => {
                let object = self.object(id);
                let (born, now) = (object.born, object.properties.get(key).copied());
                let mut property = now.unwrap_or(Property::new(Value::Undefined, object.site));
                property.may_be_absent |= old.is_none() || now.is_none();
                property.value = match self.blurred(cause, born, before, property.value) {
                    Value::Undefined if property.may_be_absent => cause.derived(),
                    value => value,
                };
                self.define(id, key, property);
            }
            Slot::Members(id) => {
                let (Some(before), Some(now)) = (self.items(before), self.items(Value::Object(id))) else { return };
                let (mut items, changed) = match now.strip_prefix(before) {
                    Some(added) => (before.to_vec(), added.to_vec()),
                    None => (Vec::new(), [before, now].concat()),
                };
                let gap = self.gap(cause, &changed);
                items.push(Value::Gap(gap));
                let object = self.object_mut(id);
                (object.kind, object.more) = (Kind::Array(items), object.more.or(Some(gap)));
                object.version += 1;
            }
            Slot::Asked(_) | Slot::Changed(_) => {}
        }
    }

    #[inline]
    pub(super) fn note_read(&mut self, slot: Slot<'a>, born: u32) {
        // A callback is walked again when the script has finished.
        if let Some(turn) = self.timing.turns.last_mut()
            && born < turn.since
            && !self.callbacks.is_walking
            && turn.read.insert(slot)
        {
            self.budget.bytes += 2 * cost::<Slot<'_>>();
        }
    }

    /// Notes a write to a slot that was made at `born` and holds `old`. Gives why it may not happen, or not last.
    pub(super) fn note_write(&mut self, slot: Slot<'a>, born: u32, old: Option<Value<'a>>) -> Option<Unknown> {
        if self.timing.turns.last().is_some_and(|turn| born < turn.since && !turn.written.contains_key(&slot)) {
            self.budget.bytes += 4 * cost::<Slot<'_>>();
            let old = match slot {
                Slot::Members(id) => {
                    self.items(Value::Object(id)).map(<[_]>::to_vec).map(|x| self.new_array(x, self.frame.call_site))
                }
                _ => old,
            };
            self.timing.turns.last_mut()?.written.insert(slot, old);
        }
        self.write_doubt(born).or_else(|| self.timing.unsettled.get(&slot).copied())
    }

    pub(super) fn note_shared(&mut self, born: u32, value: Value<'a>) {
        if !value.is_primitive() {
            self.timing.oldest_shared = self.timing.oldest_shared.min(born);
        }
    }

    pub(super) fn note_registry_query(&mut self, subject: &'a str, site: Site) {
        self.note_change(Slot::Changed(subject), site);
        self.note_read(Slot::Asked(subject), 0);
    }

    /// Notes a change to what is registered under an alias, which has this type or had it.
    pub(super) fn note_registry_change(&mut self, alias: &'a str, type_name: &'a str, site: Site) {
        self.note_change(Slot::Changed(alias), site);
        for subject in [alias, type_name, ""] {
            self.note_change(Slot::Asked(subject), site);
            self.note_read(Slot::Changed(subject), 0);
        }
    }

    /// Reports a change, at `site`, to something that a later turn has been read with.
    pub(super) fn note_change(&mut self, slot: Slot<'a>, site: Site) {
        let Some(turn) = self.timing.read.remove(&slot) else { return };
        if self.purpose != Purpose::Registering || self.is_reading_core() {
            return;
        }
        let place = self.position(turn).map(|(file, line, _)| format!(" ({file}:{line})")).unwrap_or_default();
        let message = format!(
            "the result depends on whether this or code that runs later{place} comes first, which is not followed"
        );
        self.report.add(self.diagnostic(Severity::Warning, "unread-value", message, site));
        self.mark_partial();
    }
}
