//! Holds each file to the limits.

use registry::Severity;

use super::{Evaluator, Frame, Outcome, Site, Stop};
use crate::limits::{self, Limit};

#[derive(Default)]
pub struct Budget {
    pub steps: u64,
    pub bytes: usize,

    depth: u32,
    /// The counts at which the current file runs out.
    last_step: u64,
    last_byte: usize,
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Outcome<()> {
        let budget = &mut self.budget;
        budget.steps += steps as u64;
        if budget.steps <= budget.last_step && budget.bytes <= budget.last_byte {
            return Ok(());
        }
        Err(Stop::Limit(match () {
            () if budget.steps > limits::TOTAL_STEPS || budget.bytes > limits::TOTAL_VALUE_BYTES => Limit::Total,
            () if budget.steps > budget.last_step => Limit::Steps,
            () => Limit::ValueSize,
        }))
    }

    /// Asks for memory before it is taken.
    pub fn spend_bytes(&mut self, bytes: usize) -> Outcome<()> {
        self.afford(bytes)?;
        self.budget.bytes += bytes;
        self.spend(0)
    }

    /// Checks that there is room for something temporary.
    pub(super) fn afford(&self, bytes: usize) -> Outcome<()> {
        let fits = self.budget.bytes.saturating_add(bytes) <= self.budget.last_byte;
        if fits { Ok(()) } else { Err(Stop::Limit(Limit::ValueSize)) }
    }

    /// Runs one step that may recurse.
    #[inline]
    pub(super) fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.spend(1)?;
        if self.budget.depth >= limits::DEPTH {
            return Err(Stop::Limit(Limit::Depth));
        }
        self.budget.depth += 1;
        let outcome = work(self);
        self.budget.depth -= 1;
        outcome
    }

    /// Does some work for the file at `site`, on a budget of its own. If the work stops, a diagnostic says why.
    pub fn attempt<T>(&mut self, site: Site, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Option<T> {
        let Budget { steps, bytes, last_step, last_byte, .. } = self.budget;
        self.budget.last_step = (steps + limits::STEPS).min(limits::TOTAL_STEPS);
        self.budget.last_byte = (bytes + limits::VALUE_BYTES).min(limits::TOTAL_VALUE_BYTES);

        let frame = Frame { module: site.module, call_site: site, is_awaited: true, ..Frame::default() };
        let (frame, guard) = (std::mem::replace(&mut self.frame, frame), self.guard);

        let (outcome, _) = self.apart(false, |this| this.nested(work));

        (self.frame, self.guard) = (frame, guard);
        self.budget.last_step = (last_step + (self.budget.steps - steps)).min(limits::TOTAL_STEPS);
        self.budget.last_byte = (last_byte + (self.budget.bytes - bytes)).min(limits::TOTAL_VALUE_BYTES);
        outcome.map_err(|stop| self.report_stop(stop, site)).ok()
    }

    fn report_stop(&mut self, stop: Stop, site: Site) {
        let diagnostic = match stop {
            Stop::Limit(limit) => {
                let message = limit.refusal(&self.files.name(&self.module(site.module).path));
                self.diagnostic(Severity::Error, limits::RULE, message, site)
            }
            Stop::Throw(site) if self.purpose == super::Purpose::Registering => {
                let message = "this `throw` is always reached, so the rest of the script does not run".to_owned();
                self.diagnostic(Severity::Error, "script-throws", message, site)
            }
            Stop::Throw(_) | Stop::Unknown(_) => return,
        };
        self.report_unread_file(diagnostic);
    }
}
