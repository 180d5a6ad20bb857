//! From all that was heard and seen to one problem for each fault. One fault has many symptoms: a script that is not
//! there is also a rejection, and a view that never stops loading.

use crate::blame::Blame;
use crate::creating::Address;
use crate::facts::{Incident, Step, ViewState};
use crate::known::{NO_VIEWS, ONLY_A_SIDEBAR};
use crate::report::SmokeKind::{
    self, Blank, Console, Loading, NotFound, RawKey, Request, Script, Start, Toast, Uncaught, Write,
};
use crate::report::SmokeProblem;
use crate::stack::{Frame, path_of};
use crate::tour::{Stop, Tour};

/// How browsers and Umbraco's client word a request's failure as it is passed on.
const OF_REQUESTS: [&str; 6] =
    ["Failed to fetch", "NetworkError", "Load failed", "[UmbTryExecuteController]", "[Interceptor]", "ApiError"];
const OF_IMPORTS: &str = "dynamically imported module";

pub struct Fault<'a> {
    pub problem: SmokeProblem,
    frame: Option<Frame<'a>>,
    url: Option<&'a str>,
    /// The steps that it showed in.
    steps: Vec<usize>,
}

struct Judge<'a> {
    tour: &'a Tour,
    faults: Vec<Fault<'a>>,
}

impl Tour {
    pub fn problems(&self) -> Vec<SmokeProblem> {
        let stop_of = |incident: &Incident| self.stops.iter().find(|stop| stop.number == incident.number);
        // Locating loads everything once more.
        let stops = self.stops.iter().filter(|stop| !matches!(stop.task.step, Step::Locate { .. }));
        let heard = stops.flat_map(|stop| stop.outcome.incidents());
        let mut heard: Vec<_> =
            heard.filter_map(|x| Some((x, stop_of(x)?))).map(|(x, stop)| (x, stop, self.blame(x, stop))).collect();
        // Causes come before their echoes, and what is sure before what is guessed.
        heard.sort_by_key(|(incident, _, blame)| {
            let rank = match incident.kind {
                Start | Script if incident.alias.is_some() => 0,
                Write | Request => 1,
                Script => 3,
                _ => 2,
            };
            (rank, blame.is_guess, blame.alias.is_none())
        });
        let mut judge = Judge { tour: self, faults: Vec::new() };
        heard.into_iter().for_each(|(incident, stop, blame)| judge.hear(incident, stop, blame));
        self.stops.iter().for_each(|stop| judge.see(stop));
        judge.faults.sort_by_key(|fault| fault.steps.iter().min().copied());
        judge.faults.into_iter().filter_map(|fault| self.placed(fault)).collect()
    }

    /// Gives it the page that shows it best. What only loading found, outside the sections, is left out.
    fn placed(&self, Fault { mut problem, steps, .. }: Fault<'_>) -> Option<SmokeProblem> {
        let alias = problem.alias.as_deref().unwrap_or_default();
        let stops = || self.stops.iter().filter(|stop| steps.contains(&stop.number));
        let is_its = |stop: &&Stop| stop.task.alias.as_deref() == Some(alias) || self.subject(stop) == Some(alias);
        let pages = || stops().filter(|stop| stop.href().is_some());
        let visits = || self.stops.iter().filter(|stop| stop.href().is_some());
        let is_for_it = |stop: &&Stop| stop.task.alias.as_deref() == Some(alias);
        let menu = stops().find_map(|stop| match &stop.task.step {
            Step::Menu { item, .. } => visits().find(|visit| visit.href() == item.href.as_deref()),
            _ => None,
        });
        let best = (pages().find(is_for_it).or_else(|| pages().find(is_its)))
            // A timer's error arrives after its view has gone, and a tab's label shows before.
            .or_else(|| visits().find(is_for_it))
            .or(menu)
            .or_else(|| pages().next())
            .or_else(|| visits().find(|stop| stop.outcome.shows(alias)));
        if let Some(stop) = best.filter(|_| problem.kind != Start) {
            (problem.href, problem.number) = (stop.href().map(str::to_owned), Some(stop.number));
        }
        let is_only_loaded = stops().all(|stop| matches!(stop.task.step, Step::Load { .. }));
        let sections = self.site.get(alias).map(|x| self.site.navigator().reach(x).sections).unwrap_or_default();
        (!is_only_loaded || self.focus.has_any_section(&sections)).then_some(problem)
    }
}

impl Fault<'_> {
    fn is_of(&self, alias: Option<&str>) -> bool {
        self.problem.alias.as_deref() == alias
    }

    fn is_same_as(&self, kind: SmokeKind, message: &str, blame: &Blame<'_>) -> bool {
        let has_same_origin =
            self.frame == blame.frame && (blame.frame.is_some() || matches!(kind, Request | Script | Write));
        self.problem.kind == kind
            && self.problem.message == message
            && (self.is_of(blame.alias) || (blame.is_guess && has_same_origin))
    }

    fn explains(&self, incident: &Incident, blame: &Blame<'_>) -> bool {
        let (own, said) = (&self.problem.message, &incident.message);
        let is_in_step = self.steps.contains(&incident.number);
        match (self.problem.kind, incident.kind) {
            (Start | Script | Uncaught, Script) if incident.alias.is_none() => {
                incident.url.as_deref().is_some_and(|url| own.contains(path_of(url)))
                    || self.problem.effects.contains(said)
            }
            (Start | Script, Uncaught | Console) => {
                // Umbraco complains of an element that it could not make, or trips over it.
                let is_complaint = self.is_of(blame.alias) && blame.frame.is_none();
                is_complaint
                    || (said.contains(own) && (blame.is_guess || self.is_of(blame.alias) || self.frame == blame.frame))
            }
            (Request | Write, Toast | Console | Uncaught)
                if is_in_step && (blame.is_guess || self.is_of(blame.alias)) =>
            {
                let is_named = self.url.is_some_and(|url| said.contains(path_of(url)));
                incident.kind == Toast || is_named || OF_REQUESTS.iter().any(|words| said.contains(words))
            }
            _ => false,
        }
    }

    /// An import fails under its own name when a script that it imports in turn is not there.
    fn may_import(&self, incident: &Incident) -> bool {
        incident.kind == Script
            && incident.alias.is_none()
            && self.steps.contains(&incident.number)
            && self.problem.message.contains(OF_IMPORTS)
            && !self.problem.effects.iter().any(|effect| effect.starts_with("GET "))
    }
}

impl<'a> Judge<'a> {
    fn add(&mut self, kind: SmokeKind, message: &str, blame: &Blame<'a>, stop: &Stop) -> &mut Fault<'a> {
        let index = self.faults.iter().position(|fault| fault.is_same_as(kind, message, blame)).unwrap_or_else(|| {
            let problem = SmokeProblem {
                alias: blame.alias.map(str::to_owned),
                package: blame.package.map(str::to_owned),
                source: blame.frame.map(|Frame { script, at }| format!("{}:{}:{}", path_of(script), at.0, at.1)),
                ..SmokeProblem::new(kind, message, &self.tour.site.user)
            };
            self.faults.push(Fault { problem, frame: blame.frame, url: None, steps: Vec::new() });
            self.faults.len() - 1
        });
        self.faults[index].steps.push(stop.number);
        &mut self.faults[index]
    }

    fn hear(&mut self, incident: &'a Incident, stop: &'a Stop, blame: Blame<'a>) {
        // Several extensions may fail in the same words, and then it is the one that was being drawn.
        let causes = (0..self.faults.len()).filter(|index| self.faults[*index].explains(incident, &blame));
        let cause = causes.min_by_key(|index| {
            (matches!(self.faults[*index].problem.kind, Request | Write), !self.faults[*index].is_of(blame.alias))
        });
        match cause.or_else(|| self.faults.iter().position(|fault| fault.may_import(incident))) {
            Some(index) => {
                let fault = &mut self.faults[index];
                if !incident.message.contains(&fault.problem.message) {
                    fault.problem.add_effect(&incident.message);
                }
                fault.steps.push(stop.number);
            }
            None => self.add(incident.kind, &incident.message, &blame, stop).url = incident.url.as_deref(),
        }
    }

    fn symptom(&self, stop: &Stop) -> Option<(SmokeKind, String)> {
        if let Some(silence) = &stop.outcome.silence {
            return Some((Loading, silence.clone()));
        }
        let entity_type = Address::of(stop.href()?).map(|address| address.entity_type);
        if let Some(name) = entity_type.filter(|name| self.tour.site.workspace_of(name).is_none()) {
            return Some((NotFound, format!("No workspace opens the entity type `{name}`.")));
        }
        let look = stop.outcome.look.as_ref()?;
        let is_bare_section = self.tour.subject(stop).is_some_and(|alias| self.tour.site.type_of(alias) == "section");
        let site = &self.tour.site;
        let has_views = |workspace: &str| {
            let mut views = site.navigator().graph().of_type("workspaceView");
            views.any(|view| site.navigator().reach(view).workspaces.iter().any(|alias| alias == workspace))
        };
        let is_bare_workspace = || {
            look.has_editor
                && look.tabs.is_empty()
                && !entity_type.and_then(|x| site.workspace_of(x)).is_some_and(has_views)
        };
        Some(match look.state {
            ViewState::Blank | ViewState::NotFound if is_bare_workspace() => (Blank, NO_VIEWS.to_owned()),
            ViewState::Drawn => return None,
            ViewState::Blank if is_bare_section && look.has_sidebar => (Blank, ONLY_A_SIDEBAR.to_owned()),
            ViewState::Blank => (Blank, "The view shows nothing.".to_owned()),
            ViewState::Threw => (Blank, "The view could not be made.".to_owned()),
            ViewState::Loading => (Loading, "The view never stopped loading.".to_owned()),
            ViewState::NotFound => {
                (NotFound, "The page says that it is not found, or that access is denied.".to_owned())
            }
        })
    }

    fn see(&mut self, stop: &'a Stop) {
        let tour = self.tour;
        for key in stop.outcome.raw_keys.iter().flatten() {
            let message = format!("`{}` is shown in place of its term.", key.key);
            self.add(RawKey, &message, &tour.blame_key(key, stop), stop);
        }
        let Some((kind, message)) = self.symptom(stop) else { return };
        let loading = stop.outcome.look.as_ref().and_then(|look| look.loading.as_deref());
        let alias = loading.or(tour.subject(stop));
        let is_cause = |fault: &&mut Fault<'a>| {
            let feeds = fault.problem.alias.as_deref().is_some_and(|x| tour.feeds(x, stop));
            matches!(fault.problem.kind, Uncaught | Console | Request | Script | Write)
                && (fault.steps.contains(&stop.number) || (fault.problem.kind == Script && fault.is_of(alias)))
                && (fault.is_of(alias) || feeds || (fault.is_of(tour.subject(stop)) && fault.frame.is_none()))
        };
        match self.faults.iter_mut().find(is_cause) {
            Some(cause) => {
                cause.problem.add_effect(&message);
                cause.steps.push(stop.number);
            }
            None => _ = self.add(kind, &message, &tour.blaming(alias), stop),
        }
    }
}
