//! Calls to code that cannot be read, and what such code may do with what it is given.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::value::Prototype;
use super::{Evaluator, Kind, ObjectId, Outcome, Purpose, Shape, Site, Stop, Unknown, Value, promise, strings};

/// The standard methods that change their receiver.
const CHANGING: &str = "add clear copyWithin delete fill pop push reverse set shift sort splice unshift";
/// Those of arrays and collections that change neither it nor their arguments, and that call back at once.
const READING: &str = "entries every filter find findIndex findLast findLastIndex flat flatMap forEach has \
    hasOwnProperty join keys map reduce reduceRight some test toReversed toSorted values";
/// How many steps the callbacks of one script may take, so that its libraries do not use up its budget.
const CALLBACK_STEPS: u64 = 2_000_000;

/// The functions that unknown code holds.
#[derive(Default)]
pub struct Callbacks {
    /// Each with the code that holds it, and where that got it.
    held: IndexMap<ObjectId, (Unknown, Site), FxBuildHasher>,
    steps: u64,
    /// Whether one is being walked.
    pub is_walking: bool,
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|other| other == name)
}

impl<'a> Evaluator<'a> {
    /// Calls code that cannot be read. A few methods are known by `name`.
    pub(super) fn call_unknown(
        &mut self,
        callee: Unknown,
        (this, name): (Value<'a>, &'a str),
        arguments: &[Value<'a>],
        is_awaited: bool,
        site: Site,
    ) -> Outcome<Value<'a>> {
        let is_on_unknown = matches!(this, Value::Unknown(_));
        let is_standard = self.candidates(&this).iter().all(|x| x.is_primitive() || self.items(*x).is_some());
        match (name, arguments) {
            ("consumeContext", &[_, callback, ..]) => {
                let context = self.context(site);
                self.call_later(callback, &[context], site)?;
            }
            ("getContext", _) => {
                // A handler may run, but what follows the request is taken to run as well.
                self.failure.possible.get_or_insert(callee.computed());
                return self.promised(site, |this| Ok(this.context(site)));
            }
            ("setRoutes", &[routes]) => self.routes_set.push((routes, self.doubt().is_none())),
            _ if is_on_unknown && promise::METHODS.contains(&name) => {
                return self.call_promise(name, this, arguments, is_awaited, site);
            }
            _ if is_on_unknown && is_standard && (is_among(READING, name) || strings::is_method(name)) => {
                return self.call_reading(callee, arguments, site);
            }
            _ => {
                self.may_throw(callee);
                if is_on_unknown && is_among(CHANGING, name) {
                    self.give_away(callee, &[this], site)?;
                }
                return self.hand_over(callee, arguments, site).map(Value::Unknown);
            }
        }
        Ok(Value::Unknown(callee.computed()))
    }

    fn context(&mut self, site: Site) -> Value<'a> {
        let context = self.umbracos_unknown("a context's content is known only at run time", "", site);
        Value::Unknown(context.shaped(Shape::Object))
    }

    /// Calls a function that is sure to be called, in a turn of its own. No script can catch what it throws.
    pub(super) fn call_later(&mut self, callback: Value<'a>, arguments: &[Value<'a>], site: Site) -> Outcome<()> {
        let call = |this: &mut Self| this.call_awaited(callback, Value::Undefined, arguments, site);
        match self.apart(false, |this| this.later(site, call)).0 {
            Err(Stop::Throw(_)) => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    /// Calls a method such as `map` on an unknown value.
    fn call_reading(&mut self, callee: Unknown, arguments: &[Value<'a>], site: Site) -> Outcome<Value<'a>> {
        self.may_throw(callee);
        let (callbacks, mut parts): (Vec<Value<'a>>, Vec<_>) = arguments.iter().partition(|x| self.is_function(**x));
        parts.push(Value::Unknown(callee));
        for callback in callbacks {
            let items = self.reaching(callee, &parts);
            parts.push(self.call_back(callback, items, site)?);
        }
        Ok(Value::Unknown(self.reaching(callee, &parts)))
    }

    /// Walks a function that may be called any number of times, with anything that `given` stands for.
    pub(super) fn call_back(&mut self, callback: Value<'a>, given: Unknown, site: Site) -> Outcome<Value<'a>> {
        let (given, mut results) = (given.shaped(Shape::Any), Vec::new());
        self.again_and_again(|this| {
            let call = |this: &mut Self| this.call(callback, Value::Unknown(given), &[Value::Gap(given)], site);
            this.maybe(given, call).map(|result| results.push(result))
        })?;
        Ok(Value::Unknown(self.reaching(given, &results)))
    }

    /// Gives arguments to code that cannot be read, and gives its result.
    pub(super) fn hand_over(&mut self, receiver: Unknown, arguments: &[Value<'a>], site: Site) -> Outcome<Unknown> {
        let is_in_core = self.module(self.frame.module).is_core;
        if !is_in_core && !self.cause(receiver).is_umbracos {
            // An observable of the registry's is only read.
            let given = arguments.iter().copied().filter(|x| x.as_unknown().is_none_or(|x| !self.cause(x).is_umbracos));
            let given: Vec<_> = given.chain([Value::Unknown(receiver)]).collect();
            return self.give_away(receiver, &given, site).map(|()| receiver.computed());
        }
        if arguments.contains(&Value::Registry) && receiver.shape != Shape::Code {
            self.report_registry_use(receiver, site);
        }
        // What Umbraco gives back may come from an observable that it was given.
        let sources = arguments.iter().copied().filter(|x| x.as_unknown().is_some_and(|x| self.cause(x).is_umbracos));
        let sources: Vec<_> = sources.chain([Value::Unknown(receiver)]).collect();
        let result = self.reaching(receiver, &sources);
        if self.purpose == Purpose::Registering {
            let given = arguments.iter().copied().filter(|x| !is_in_core || self.is_function(*x)).collect();
            self.visit_given(result, given, false, site)?;
        }
        Ok(result)
    }

    /// The result of something that the reader does not model, and that may do anything with `values`.
    pub(super) fn give_up(&mut self, what: &'a str, values: &[Value<'a>], site: Site) -> Outcome<Value<'a>> {
        let cause = self.unknown("the reader does not evaluate {}", what, site);
        self.may_throw(cause);
        self.give_away(cause, values, site).map(|()| Value::Unknown(cause))
    }

    /// Makes all that can be reached from `values` unknown, because `receiver` may change it.
    pub(super) fn give_away(&mut self, receiver: Unknown, values: &[Value<'a>], site: Site) -> Outcome<()> {
        self.visit_given(receiver.computed(), values.to_vec(), true, site)
    }

    /// Walks the functions among `pending` and within them, and gives the objects away if they `may_change`.
    fn visit_given(
        &mut self,
        receiver: Unknown,
        mut pending: Vec<Value<'a>>,
        may_change: bool,
        site: Site,
    ) -> Outcome<()> {
        let (mut objects, mut unknowns, mut modules) =
            (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        let mut change = None;
        pending.reverse();
        while let Some(value) = pending.pop() {
            self.spend(1)?;
            match value {
                Value::Unknown(x) | Value::Gap(x)
                    if !self.reach(x).is_empty() && unknowns.insert(x.shaped(Shape::Any)) =>
                {
                    pending.extend(self.reach(x));
                }
                Value::Registry if may_change => self.report_registry_use(receiver, site),
                Value::Namespace(id) if may_change && modules.insert(id) => pending.extend(self.exported_values(id)),
                Value::Object(id) if self.is_function(value) && objects.insert(id) => {
                    let result = self.hold_callback(id, receiver, site)?;
                    pending.extend(result.filter(|_| may_change));
                }
                Value::Object(id) if !self.is_standard(id) && objects.insert(id) => {
                    let object = self.object(id);
                    if !may_change && !matches!(object.kind, Kind::Plain | Kind::Array(_)) {
                        continue;
                    }
                    // A class's methods are not taken for callbacks.
                    let members = object.properties.values().filter(|member| member.is_enumerable);
                    pending.extend(members.flat_map(|x| [Some(x.value), x.setter.map(Value::Object)]).flatten());
                    pending.extend(object.more.map(Value::Unknown));
                    if let Prototype::Object(prototype) = object.prototype {
                        pending.push(Value::Object(prototype));
                    }
                    match &object.kind {
                        Kind::Array(items) => pending.extend(items),
                        Kind::Promise(value, _) => pending.push(*value),
                        _ => {}
                    }
                    if may_change {
                        let cause = *change.get_or_insert_with(|| self.change_by(receiver, site));
                        self.mark_given_away(id, cause, site)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn change_by(&mut self, receiver: Unknown, site: Site) -> Unknown {
        let reason = self.arena.alloc_str(&self.cause(receiver).reason());
        self.unknown("it is given to code that may change it: {}", reason, site)
    }

    fn report_registry_use(&mut self, receiver: Unknown, site: Site) {
        if self.purpose == Purpose::Registering {
            self.report_unapplied("what this does to the registry", &[], receiver, site);
        }
    }

    /// Walks a function that unknown code now holds. Gives what it may return, if it was walked.
    fn hold_callback(&mut self, id: ObjectId, receiver: Unknown, site: Site) -> Outcome<Option<Value<'a>>> {
        if self.purpose != Purpose::Registering {
            return Ok(None);
        }
        let is_new = self.callbacks.held.insert(id, (receiver, site)).is_none();
        if is_new || !self.reach(receiver).is_empty() { self.walk_callback(id, receiver, site) } else { Ok(None) }
    }

    fn walk_callback(&mut self, id: ObjectId, receiver: Unknown, site: Site) -> Outcome<Option<Value<'a>>> {
        if self.callbacks.steps > CALLBACK_STEPS {
            self.report_unwalked(id, receiver);
            return Ok(None);
        }
        let (start, was_walking) = (self.budget.steps, std::mem::replace(&mut self.callbacks.is_walking, true));
        let (result, _) = self.apart(false, |this| this.call_back(Value::Object(id), receiver, site));
        self.callbacks.is_walking = was_walking;
        self.callbacks.steps += if was_walking { 0 } else { self.budget.steps - start };
        result.map(Some)
    }

    /// Ends a script's start-up. The callbacks that it has left behind see its variables as they are now.
    pub fn finish_script(&mut self, site: Site) {
        let held = std::mem::take(&mut self.callbacks.held);
        self.attempt(site, |this| {
            held.into_iter().try_for_each(|(id, (receiver, site))| this.walk_callback(id, receiver, site).map(drop))?;
            this.refresh_registered()
        });
        self.callbacks = Callbacks::default();
        self.timing.forget_aliases();
    }
}
