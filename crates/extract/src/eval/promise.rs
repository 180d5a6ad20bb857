//! Promises. Each is settled as soon as it is made; `timing` accounts for the wait.

use super::member::Lookup;
use super::natives::leading;
use super::{Evaluator, Kind, Outcome, Shape, Site, Stop, Unknown, Value};

pub const METHODS: [&str; 3] = ["then", "catch", "finally"];

#[derive(Clone, Copy)]
pub enum Settled {
    Fulfilled,
    /// By what is thrown at this site.
    Rejected(Site),
    /// Fulfilled, unless this fails.
    Either(Unknown),
}

impl<'a> Evaluator<'a> {
    /// The promise of what `work` gives or throws.
    pub(super) fn promised(
        &mut self,
        site: Site,
        work: impl FnOnce(&mut Self) -> Outcome<Value<'a>>,
    ) -> Outcome<Value<'a>> {
        let (outcome, possible) =
            self.apart(self.failure.is_expected, |this| work(this).and_then(|value| this.wait_for(value, site)));
        let promise = match outcome {
            Ok(value) => Kind::Promise(value, possible.map_or(Settled::Fulfilled, Settled::Either)),
            Err(Stop::Throw(thrown)) => Kind::Promise(self.caught(thrown), Settled::Rejected(thrown)),
            Err(stop) => return Err(stop),
        };
        Ok(Value::Object(self.allocate(promise, site)))
    }

    /// What a promise holds, whether or not it is fulfilled.
    pub fn awaited(&self, value: Value<'a>) -> Value<'a> {
        if let Some(Kind::Promise(settled, _)) = self.kind(value) { *settled } else { value }
    }

    /// What `await` gives.
    pub fn wait_for(&mut self, value: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        match (value, self.kind(value)) {
            (_, Some(&Kind::Promise(value, settled))) => self.unwrap_settled(value, settled),
            (Value::Unknown(unknown), _) => {
                let is_promise = |x: &Value<'a>| matches!(self.kind(*x), Some(Kind::Promise(..)));
                let may_be_promise = self.candidates(&value).iter().any(is_promise);
                if may_be_promise || (unknown.shape == Shape::Any && !unknown.has_all_candidates) {
                    self.may_throw(unknown);
                }
                Ok(if may_be_promise { unknown.derived() } else { value })
            }
            (Value::Object(id), _) => match self.lookup(id, "then", site)? {
                Lookup::Found(then) if !then.value.is_primitive() => self.give_up("a thenable", &[value], site),
                _ => Ok(value),
            },
            _ => Ok(value),
        }
    }

    fn unwrap_settled(&mut self, value: Value<'a>, settled: Settled) -> Outcome<Value<'a>> {
        match settled {
            Settled::Fulfilled => {}
            Settled::Either(cause) => self.may_throw(cause),
            Settled::Rejected(site) => {
                self.thrown = value;
                return Err(Stop::Throw(site));
            }
        }
        Ok(value)
    }

    /// One of [`METHODS`], on a promise or on an unknown value.
    pub(super) fn call_promise(
        &mut self,
        method: &str,
        promise: Value<'a>,
        arguments: &[Value<'a>],
        is_awaited: bool,
        site: Site,
    ) -> Outcome<Value<'a>> {
        let (value, settled) = match (promise, self.kind(promise)) {
            (_, Some(&Kind::Promise(value, settled))) => (value, settled),
            (Value::Unknown(unknown), _) => (unknown.derived(), Settled::Either(unknown)),
            _ => return self.give_up("this use of a promise's method", arguments, site),
        };
        let [first, second] = leading(arguments);
        let react = |this: &mut Self| match method {
            "then" => this.react(value, settled, [first, second], site),
            "catch" => this.react(value, settled, [Value::Undefined, first], site),
            _ => {
                if !first.is_primitive() {
                    this.call_awaited(first, Value::Undefined, &[], site)?;
                }
                this.unwrap_settled(value, settled)
            }
        };
        self.promised(site, |this| if is_awaited { react(this) } else { this.later(site, react) })
    }

    fn react(
        &mut self,
        value: Value<'a>,
        settled: Settled,
        [on_value, on_error]: [Value<'a>; 2],
        site: Site,
    ) -> Outcome<Value<'a>> {
        let pass = |this: &mut Self, callback: Value<'a>, value| {
            if callback.is_primitive() {
                Ok(value)
            } else {
                this.call_awaited(callback, Value::Undefined, &[value], site)
            }
        };
        match settled {
            Settled::Rejected(_) if !on_error.is_primitive() => pass(self, on_error, value),
            Settled::Either(cause) if !on_error.is_primitive() => {
                let error = self.caught(site);
                let fulfilled = self.maybe(cause, |this| pass(this, on_value, value))?;
                let rejected = self.maybe(cause, |this| pass(this, on_error, error))?;
                Ok(self.one_of(cause, &[fulfilled, rejected]))
            }
            _ => self.unwrap_settled(value, settled).and_then(|value| pass(self, on_value, value)),
        }
    }
}
