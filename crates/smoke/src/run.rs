//! A whole run: one tour for each user, and the report of them all.

use std::collections::BTreeSet;

use crate::facts::{Order, Outcome, Step, ViewState};
use crate::report::{SmokeKind, SmokeProblem, SmokeReport, SmokeVisit};
use crate::site::Site;
use crate::tour::{Stop, Task, Tour};
use crate::{Expected, Scope, Settings, known};

/// A shorter value is no secret, and would be found in ordinary words.
const SHORTEST_SECRET: usize = 6;

/// Why a run cannot go on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SmokeError(pub(crate) String);

/// For each user, ask for the [next order](Self::next_order) and [`record`](Self::record) its outcome until there is none.
#[derive(Debug, Default)]
pub struct Run {
    scope: Scope,
    settings: Settings,
    expected: Expected,
    tour: Option<Tour>,
    /// The step that is under way.
    task: Option<Task>,
    number: usize,
    secrets: BTreeSet<String>,
    report: SmokeReport,
}

impl Run {
    pub fn new(scope: Scope, settings: Settings, expected: Expected) -> Self {
        Self { scope, settings, expected, ..Self::default() }
    }

    /// None once a user's tour is over. The order after that begins the next user's.
    pub fn next_order(&mut self) -> Result<Option<Order>, SmokeError> {
        let (task, is_afresh, left) = match &mut self.tour {
            None => (Some(Task { step: Step::Survey, alias: None }), true, 0),
            Some(tour) => (tour.next(), tour.is_page_spoilt(), tour.waiting()),
        };
        let Some(task) = task else { return self.end_tour().map(|()| None) };
        let doing = match &task.step {
            Step::Survey => "Starting the backoffice".to_owned(),
            Step::Visit { href, .. } => format!("Opening {href}"),
            Step::List { tree, .. } => format!("Listing {tree}"),
            Step::Menu { item, .. } => format!("Opening the menu of {}", item.entity_type),
            Step::Load { aliases } => format!("Loading the code of {} extensions", aliases.len()),
            Step::Locate { .. } => "Tracing errors".to_owned(),
        };
        self.number += 1;
        let title =
            backoffice_navigator::formats::text(format!("[{}/{}] {doing}", self.number, self.number + left).as_str());
        let order =
            Order { number: self.number, step: task.step.clone(), is_afresh, title: title.trim_end().to_owned() };
        self.task = Some(task);
        Ok(Some(order))
    }

    /// Whether the page may show a problem, and so is worth a screenshot.
    pub fn may_show_problem(outcome: &Outcome) -> bool {
        outcome.state().is_some_and(|state| state != ViewState::Drawn)
            || !outcome.incidents().is_empty()
            || outcome.raw_keys.iter().flatten().next().is_some()
    }

    pub fn record(&mut self, mut outcome: Outcome) -> Result<(), SmokeError> {
        let task = self.task.take().ok_or_else(|| SmokeError("no step is under way".to_owned()))?;
        self.secrets.extend(outcome.secrets.take().into_iter().flatten().filter(|x| x.len() >= SHORTEST_SECRET));
        self.report.screenshots.extend(outcome.screenshot.take().map(|picture| (self.number, picture)));
        let survey = outcome.survey.take();
        let stop = Stop { number: self.number, task, outcome };
        match (&mut self.tour, survey) {
            (Some(tour), _) => tour.record(stop),
            (None, Some(survey)) => {
                let site = Site::new(survey)?;
                let focus = self.scope.on(&site)?;
                self.tour = Some(Tour::new(site, focus, stop));
            }
            (None, None) => {
                let cause = stop.outcome.silence.as_ref().or(stop.outcome.incidents().last().map(|x| &x.message));
                let cause = self.without_secrets(cause.map_or("", String::as_str));
                return Err(SmokeError(format!("the backoffice did not say what it has. {cause}")));
            }
        }
        Ok(())
    }

    fn end_tour(&mut self) -> Result<(), SmokeError> {
        let Some(tour) = self.tour.take() else { return Ok(()) };
        let site = &tour.site;
        let mut problems = tour.problems();
        // Whatever has no package may still be the doing of one that was asked for.
        problems.retain(|x| x.package.is_none() || tour.focus.has_package(x.package.as_deref()));
        for missing in self.expected.missing_in(&tour)? {
            let is_unregistered = missing.alias.as_deref().is_some_and(|alias| site.get(alias).is_none());
            let is_cause = |x: &&mut SmokeProblem| {
                x.kind == SmokeKind::Start
                    && is_unregistered
                    && (missing.package.is_none() || x.package == missing.package)
            };
            match problems.iter_mut().find(is_cause) {
                Some(cause) => cause.add_effect(&missing.message),
                None => problems.push(missing),
            }
        }
        let mut skipped = tour.skipped();
        skipped.retain(|skip| problems.iter().all(|x| x.alias.as_ref() != Some(&skip.alias)));
        problems.into_iter().for_each(|problem| self.file(problem, site.version()));

        let visits = tour.stops.iter().filter_map(|stop| {
            let alias = stop.task.alias.clone()?;
            Some(SmokeVisit {
                href: stop.href()?.to_owned(),
                r#type: site.type_of(&alias).to_owned(),
                package: site.owners.of(&alias).map(str::to_owned),
                user: site.user.clone(),
                number: stop.number,
                alias,
            })
        });
        self.report.visits.extend(visits);
        self.report.skipped.extend(skipped);
        self.report.users.push(site.user.clone());
        site.version().clone_into(&mut self.report.umbraco);
        Ok(())
    }

    /// Puts a problem in the list where it belongs.
    fn file(&mut self, mut problem: SmokeProblem, version: &str) {
        for text in problem.effects.iter_mut().chain([&mut problem.message]) {
            *text = self.without_secrets(text);
        }
        let (list, reason) = match (known::reason_for(&problem, version), self.settings.reason_for(&problem)) {
            (Some(reason), _) => (&mut self.report.known, Some(reason)),
            (None, Some(reason)) => (&mut self.report.accepted, Some(reason)),
            (None, None) => (&mut self.report.problems, None),
        };
        list.push(SmokeProblem { reason: reason.map(str::to_owned), ..problem });
    }

    fn without_secrets(&self, text: &str) -> String {
        // The longest first, since one may hold another.
        let mut secrets: Vec<&String> = self.secrets.iter().collect();
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        secrets.into_iter().fold(text.to_owned(), |text, secret| text.replace(secret, "[redacted]"))
    }

    pub fn report(&self) -> SmokeReport {
        let mut report = self.report.clone();
        if report.visits.is_empty() && report.is_clean() {
            let message = "Nothing was visited: no page that was asked for is open to these users.";
            report.problems.push(SmokeProblem::new(SmokeKind::NothingVisited, message, &report.users.join(", ")));
        }
        report
    }
}
