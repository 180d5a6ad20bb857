//! Whose request is it? A page cannot follow a cause through promises, so this goes by address and by habit.

use navigator::requests::{MANAGEMENT_API, is_write};
use serde_json::Value;

use super::target::is_same_unique;
use crate::wire::wire;

/// The first step of each path that Umbraco's own client calls. Packages add theirs beside these.
const RESOURCES: &str = "collection culture data-type dictionary document document-blueprint document-type \
    document-version dynamic-root element element-version filter health-check health-check-group help imaging import \
    indexer install item language log-viewer manifest media media-type member member-group member-type models-builder \
    news-dashboard object-types oembed package partial-view preview profiling property-type published-cache \
    recycle-bin redirect-management relation relation-type script searcher security segment server stylesheet tag \
    telemetry template temporary-file tree upgrade user user-data user-group webhook";

wire! { in
    /// A request, and what the host has seen of its habits.
    #[derive(Default)]
    #[serde(default)]
    pub struct Exchange {
        pub method: String,
        pub path: String,
        /// 0 if there was no answer. Left out while it is under way, and if the page gave it up.
        pub status: Option<u16>,
        /// The body of a refusal.
        #[cfg_attr(feature = "typescript", ts(optional, type = "unknown"))]
        pub problem: Option<Value>,
        /// Whether a listener for the whole page's clicks or keys sent it, as analytics do.
        pub is_overheard: bool,
        /// Whether one like it was under way before the call began, as a long poll is.
        pub was_under_way: bool,
        /// How often the page has lately sent one like it when nobody had done anything.
        pub unprompted: u32,
        /// How often the very same has been sent before, while this work was waited for.
        pub repeats: u32,
    }

    /// The work that requests are held against.
    #[derive(Default)]
    pub struct Stake {
        /// Whether a package's code does it, whose requests can go anywhere.
        pub is_packages: bool,
        /// Whether it is a step that may write. Otherwise the call only looks, or goes somewhere.
        pub acts: bool,
        pub entity_type: Option<String>,
        pub uniques: Vec<String>,
    }

    pub struct Traffic {
        pub stake: Stake,
        pub exchanges: Vec<Exchange>,
    }
}

wire! { out
    #[derive(Copy)]
    pub enum Wait {
        Fully,
        /// It may fill the page, and it may never end.
        Briefly,
        Not,
    }

    #[derive(Copy)]
    pub struct Role {
        pub wait: Wait,
        /// Whether it is evidence of how the work went.
        pub is_own: bool,
        pub is_write: bool,
    }
}

impl Exchange {
    pub fn has_failed(&self) -> bool {
        matches!(self.status, Some(0 | 400..))
    }

    pub fn has_succeeded(&self) -> bool {
        self.status.is_some() && !self.has_failed()
    }

    pub fn is_write(&self) -> bool {
        is_write(&self.method, &self.path)
    }

    /// The steps of its path after the version, if it is for one of Umbraco's own endpoints.
    pub fn core_steps(&self) -> Option<Vec<&str>> {
        let steps: Vec<&str> = self.path.split_once(MANAGEMENT_API)?.1.split('/').skip(1).collect();
        RESOURCES.split_whitespace().any(|name| Some(&name) == steps.first()).then_some(steps)
    }
}

impl Stake {
    pub fn is_named_by(&self, exchange: &Exchange) -> bool {
        exchange.path.split('/').any(|step| self.uniques.iter().any(|unique| is_same_unique(step, unique)))
    }

    /// Whether a write to one of Umbraco's endpoints can be what one of Umbraco's own actions did to these items.
    fn explains(&self, exchange: &Exchange, steps: &[&str]) -> bool {
        let steps = steps.strip_prefix(&["recycle-bin"]).unwrap_or(steps);
        let Some(&resource) = steps.first() else { return false };
        let Some(entity_type) = self.entity_type.as_deref() else { return resource != "user-data" };
        let is_for_another =
            resource == entity_type && steps.get(1).is_some_and(|step| step.len() == 36 && !step.contains('%'));
        let family = |name: &str| name.split('-').next().map(str::to_owned);
        self.is_named_by(exchange)
            || resource == "temporary-file"
            || (family(resource) == family(entity_type)
                && resource != "user-data"
                && (!is_for_another || self.uniques.is_empty()))
    }

    pub fn role_of(&self, exchange: &Exchange) -> Role {
        let is_write = exchange.is_write();
        // A habit is known by its address alone, which a poll may share with a real change.
        let can_poll = ["GET", "POST"].contains(&exchange.method.as_str());
        let is_habit = can_poll && (exchange.was_under_way || exchange.unprompted >= 2);
        let is_polled = !is_write && exchange.repeats >= 2;
        let is_hub = exchange.path.trim_end_matches("/negotiate").to_ascii_lowercase().ends_with("hub");
        let (wait, is_own) = match exchange.core_steps() {
            _ if exchange.is_overheard || is_polled || is_hub => (Wait::Not, false),
            // The renewal of a token holds up the request that needs it.
            Some(steps) if steps[0] == "security" => (Wait::Fully, false),
            Some(steps) if !is_write && steps[0] == "server" && is_habit => (Wait::Not, false),
            Some(_) if !is_write => (Wait::Fully, true),
            Some(_) if !self.acts => (Wait::Briefly, false),
            Some(steps) if self.explains(exchange, &steps) => (Wait::Fully, true),
            Some(steps) if self.is_packages && !is_habit && steps[0] != "user-data" => (Wait::Fully, true),
            Some(_) => (Wait::Not, false),
            None if self.acts && self.is_packages && is_write && (!is_habit || self.is_named_by(exchange)) => {
                (Wait::Fully, true)
            }
            None if is_habit || (self.acts && !self.is_packages) => (Wait::Not, false),
            None => (Wait::Briefly, self.is_packages && !is_write),
        };
        Role { wait, is_own, is_write }
    }
}

impl Traffic {
    pub fn own(&self) -> impl Iterator<Item = &Exchange> + Clone {
        self.exchanges.iter().filter(|exchange| self.stake.role_of(exchange).is_own)
    }
}
