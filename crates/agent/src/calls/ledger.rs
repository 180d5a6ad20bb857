//! The calls whose outcome the caller has yet to hear: after a timeout, an abort or a request for approval.

use serde_json::{Map, Value};

use super::target::is_same_unique;
use crate::failure::{Answer, ErrorCode, Failure};
use crate::wire::wire;

const MOST_REMEMBERED: usize = 200;

wire! { in
    pub struct Undelivered {
        pub tool: String,
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        pub input: Map<String, Value>,
        /// The open item that it is aimed at. The same input for another item is another call.
        pub target: Option<String>,
        /// The existing item that it changes. Once another call has changed that too, this one may be meant anew.
        pub about: Option<String>,
    }

    pub struct Asking {
        pub call: Undelivered,
        /// Stands for all that the effect depends on: the item, its values, the selection and the open modal.
        pub situation: String,
        /// The entry of this call, if it was approved for something else and is running.
        pub id: Option<u32>,
    }

    pub struct Decided {
        pub id: u32,
        /// As it is now.
        pub situation: String,
    }

    pub struct Resolved {
        pub id: u32,
        /// Left out if nothing was done, so that a repeat starts afresh.
        #[cfg_attr(feature = "typescript", ts(optional, type = "Record<string, unknown>"))]
        pub outcome: Option<Value>,
    }

    pub struct Repeat {
        pub tool: String,
        /// As JSON.
        pub input: String,
    }
}

wire! { out
    #[serde(tag = "state")]
    pub enum Recalled {
        New,
        Asking { id: u32 },
        Running { id: u32 },
        Ended {
            #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
            outcome: Value
        },
    }
}

#[derive(Debug)]
enum State {
    Asking { situation: String },
    Running,
    Ended { outcome: Value },
}

#[derive(Debug)]
struct Entry {
    id: u32,
    call: Undelivered,
    state: State,
}

#[derive(Debug, Default)]
pub struct Ledger {
    entries: Vec<Entry>,
    last_id: u32,
}

/// This outcome says only that things changed, which no later change makes untrue.
fn is_lapse(outcome: &Value) -> bool {
    outcome["lapsed"] == true
}

impl Undelivered {
    /// `told` is the item that a call without `unique` is for.
    fn is_repeated_by(&self, tool: &str, input: &Map<String, Value>, told: Option<&str>) -> bool {
        let counts = |key: &&String| *key != "confirm" && (*key != "unique" || self.target.is_none());
        let given = |input: &'_ Map<String, Value>, key: &str| input.get(key).cloned().unwrap_or_default();
        let meant = input.get("unique").and_then(Value::as_str).or(told);
        // The first call may have given its item's name.
        let is_target = |meant: &str, target| is_same_unique(meant, target) || given(&self.input, "unique") == meant;
        self.tool == tool
            && self
                .input
                .keys()
                .chain(input.keys())
                .filter(counts)
                .all(|key| given(&self.input, key) == given(input, key))
            && self.target.as_ref().is_none_or(|target| meant.is_some_and(|meant| is_target(meant, target)))
    }
}

impl Ledger {
    fn add(&mut self, call: Undelivered, state: State) -> u32 {
        if self.entries.len() >= MOST_REMEMBERED {
            let oldest = self.entries.iter().position(|entry| matches!(entry.state, State::Ended { .. }));
            self.entries.remove(oldest.unwrap_or_default());
        }
        self.last_id = self.last_id.wrapping_add(1);
        self.entries.push(Entry { id: self.last_id, call, state });
        self.last_id
    }

    /// Notes a call that goes on after its caller has left.
    pub fn remember(&mut self, call: Undelivered) -> u32 {
        self.add(call, State::Running)
    }

    /// The person decides on one call at a time.
    pub fn ask(&mut self, Asking { call, situation, id }: Asking) -> Answer<u32> {
        if let Some(Entry { call, .. }) = self.entries.iter().find(|x| matches!(x.state, State::Asking { .. })) {
            let failure = Failure::new(ErrorCode::Busy, "The person has yet to decide on another call");
            return Err(failure.then(&call.tool, call.input.clone().into()));
        }
        self.entries.retain(|entry| Some(entry.id) != id);
        Ok(self.add(call, State::Asking { situation }))
    }

    /// Whether the effect is still the one that the person is being asked about.
    pub fn holds(&self, Decided { id, situation: now }: &Decided) -> bool {
        self.entries.iter().any(|x| x.id == *id && matches!(&x.state, State::Asking { situation } if situation == now))
    }

    /// Takes the person's Allow, and says whether the call may run.
    pub fn approve(&mut self, decided: &Decided) -> bool {
        let holds = self.holds(decided);
        if let Some(entry) = self.entries.iter_mut().find(|entry| holds && entry.id == decided.id) {
            entry.state = State::Running;
        }
        holds
    }

    pub fn resolve(&mut self, Resolved { id, outcome }: Resolved) {
        let Some(index) = self.entries.iter().position(|entry| entry.id == id) else { return };
        match outcome {
            Some(outcome) => self.entries[index].state = State::Ended { outcome },
            None => drop(self.entries.remove(index)),
        }
    }

    /// Notes that a call has changed an item, so that an older outcome no longer describes it.
    pub fn supersede(&mut self, unique: &str) {
        self.entries.retain(|x| {
            !matches!(&x.state, State::Ended { outcome, .. } if !is_lapse(outcome))
                || x.call.about.as_deref() != Some(unique)
        });
    }

    /// What is known of a call. An outcome is given once: after that, the same call is meant anew.
    pub fn recall(&mut self, Repeat { mut tool, input }: Repeat, told: Option<&str>) -> Recalled {
        let mut input: Value = serde_json::from_str(&input).unwrap_or_default();
        while tool == "umbraco_call_tool" {
            tool = input["name"].as_str().unwrap_or_default().to_owned();
            input = input.get_mut("input").map(Value::take).unwrap_or_default();
        }
        let input = input.as_object().cloned().unwrap_or_default();
        let Some(index) = self.entries.iter().position(|entry| entry.call.is_repeated_by(&tool, &input, told)) else {
            return Recalled::New;
        };
        let Entry { id, state, .. } = &mut self.entries[index];
        match state {
            State::Asking { .. } => Recalled::Asking { id: *id },
            State::Running => Recalled::Running { id: *id },
            State::Ended { outcome } => {
                let outcome = outcome.take();
                self.entries.remove(index);
                Recalled::Ended { outcome }
            }
        }
    }
}
