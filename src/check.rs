//! The mistakes in a package.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use check::{CheckSettings, Problem, SettingsError, Subject};
use extract::Files;
use indexmap::IndexMap;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Backoffice, Diagnostic, LoadError, Loader, Severity};

const SETTINGS_FILE: &str = "backoffice-navigator.json";

/// The rules under which an input that could not be loaded is itself the mistake, and not the way it was asked for.
const FAULTS_IN_A_FILE: [&str; 8] = [
    "file-encoding",
    "invalid-json",
    "invalid-manifest",
    "invalid-package",
    "missing-export",
    "script-throws",
    "syntax-error",
    "unresolved-import",
];

/// What `check` found. As JSON it is `{diagnostics}`.
#[derive(Debug, Clone, Default)]
pub struct CheckReport {
    pub(crate) problems: Vec<Problem>,
    pub(crate) packages: Vec<String>,
    pub(crate) targets: Vec<Target>,
    pub(crate) sources: Files,
    /// Where a finding that has no file is shown, in a format that needs one.
    pub(crate) main_file: Option<String>,
    /// For a site, how each package fares on each target.
    pub(crate) outcomes: Vec<crate::site::PackageOutcome>,
}

/// The outcome on one Umbraco.
#[derive(Debug, Clone, serde::Serialize)]
pub(crate) struct Target {
    /// Its release, where that is known.
    pub umbraco: String,
    #[serde(skip)]
    pub description: String,
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
}

impl Target {
    pub fn new(umbraco: &str, description: &str, problems: &[Problem]) -> Self {
        let count = |severity| problems.iter().filter(|problem| problem.diagnostic.severity == severity).count();
        let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note].map(count);
        Self { umbraco: umbraco.to_owned(), description: description.to_owned(), errors, warnings, notes }
    }
}

impl Backoffice {
    /// Finds what the inputs get wrong, with what went wrong while reading them. With no input, it checks core.
    pub fn check(&self, settings: &CheckSettings) -> CheckReport {
        let loaded = &self.loaded;
        let found = match &loaded.later {
            Some(later) => check::soften(self.findings(), &later.doubt, || Some(later.loader.load().ok()?.findings())),
            None => self.findings(),
        };
        let problems = check::check(found, &loaded.diagnostics, settings);
        let target = Target::new(loaded.version.as_deref().unwrap_or(&loaded.umbraco), &loaded.umbraco, &problems);
        CheckReport {
            outcomes: self.package_outcomes(&problems, &target.umbraco),
            problems,
            packages: loaded.packages.clone(),
            targets: vec![target],
            sources: loaded.sources.clone(),
            main_file: self.main_file(),
        }
    }

    fn findings(&self) -> Vec<Problem> {
        let loaded = &self.loaded;
        let has_only_core = self.navigator.graph().extensions().all(|extension| extension.origin().is_core());
        let subject = Subject {
            navigator: &self.navigator,
            code: &loaded.code,
            is_read_whole: loaded.partial_packages.is_empty(),
            is_core: loaded.packages.is_empty() && has_only_core && loaded.site.is_none() && !loaded.is_site,
        };
        check::find(subject)
    }

    fn main_file(&self) -> Option<String> {
        let of_packages = self.loaded.code.package_files.iter().map(|package| &package.origin);
        let of_manifests = self.navigator.graph().extensions().map(|x| x.origin()).filter(|origin| !origin.is_core());
        of_packages.chain(of_manifests).find_map(|origin| Some(origin.file.as_deref()?.to_owned()))
    }
}

impl Loader {
    /// Loads and checks. An input that is too broken to load, such as invalid JSON, is a finding here and no failure.
    pub fn check(&self, settings: &CheckSettings) -> Result<CheckReport, LoadError> {
        match self.load() {
            Ok(backoffice) => Ok(backoffice.check(settings)),
            Err(LoadError::NoInput(diagnostics))
                if diagnostics.iter().any(|x| FAULTS_IN_A_FILE.contains(&&*x.rule)) =>
            {
                let problems = check::check_unloaded(&diagnostics, settings);
                Ok(CheckReport { problems, sources: self.files(), ..CheckReport::default() })
            }
            Err(error) => Err(error),
        }
    }

    /// Reads the nearest `backoffice-navigator.json`: in or above the first input, else in the current folder.
    /// Without one, it gives the defaults.
    pub fn check_settings(&self) -> Result<CheckSettings, SettingsError> {
        self.settings()
    }

    /// Any part of that file. For this project's own crates; it is not stable.
    #[doc(hidden)]
    pub fn settings<Part: Default + FromStr<Err: Display>>(&self) -> Result<Part, SettingsError> {
        let start = self.inputs.first().map_or(Path::new("."), |input| input);
        let Some((file, text)) = self.files().nearest(start, SETTINGS_FILE) else {
            return Ok(Part::default());
        };
        let text = text.map_err(|diagnostic| SettingsError::new(&file, diagnostic.message))?;
        text.parse().map_err(|error| SettingsError::new(&file, error))
    }
}

impl CheckReport {
    /// The findings, in the order of their files and lines. Each message ends with its remedy.
    pub fn diagnostics(&self) -> impl ExactSizeIterator<Item = &Diagnostic> {
        self.problems.iter().map(|problem| &problem.diagnostic)
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Joins the reports of one package on several versions of Umbraco. What holds on all is said once, and the rest
    /// says where it holds.
    pub fn merge(reports: impl IntoIterator<Item = Self>) -> Self {
        let mut merged = Self::default();
        let mut findings = IndexMap::new();
        for report in reports {
            let mut repeats = HashMap::new();
            for problem in report.problems {
                // Messages differ where they name a place in core, so a finding goes by everything else.
                let Diagnostic { rule, severity, alias, file, line, column, .. } = problem.diagnostic.clone();
                let key = (file, line, column, rule, alias, severity as u8);
                let repeat = *repeats.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0_usize);
                let (_, releases) = findings.entry((key, repeat)).or_insert((problem, Vec::new()));
                releases.extend(report.targets.iter().map(|target| target.umbraco.clone()));
            }
            merged.targets.extend(report.targets);
            merged.outcomes.extend(report.outcomes);
            (merged.packages, merged.sources, merged.main_file) = (report.packages, report.sources, report.main_file);
        }
        for (mut problem, releases) in findings.into_values() {
            if releases.len() < merged.targets.len() {
                problem.diagnostic.message.insert_str(0, &format!("on Umbraco {}: ", releases.join(" and ")));
            }
            merged.problems.push(problem);
        }
        merged.problems.sort_by(|a, b| a.position().cmp(&b.position()));
        merged
    }
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("diagnostics", &self.diagnostics().collect::<Vec<_>>())?;
        if self.targets.len() > 1 {
            map.serialize_entry("targets", &self.targets)?;
        }
        if !self.outcomes.is_empty() {
            map.serialize_entry("packages", &self.outcomes)?;
        }
        map.end()
    }
}
