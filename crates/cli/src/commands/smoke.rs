//! The flags and the output of `smoke`. The browser is Node's to drive.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use backoffice_navigator::{Umbraco, formats};
use clap::Parser;
use serde::Serialize;
use smoke::{Expected, Run, Scope, Settings};

use super::Command;
use super::diff::saved_catalog;
use crate::inputs::{Selection, report};
use crate::machine::{self, Machine};
use crate::snapshot;
use crate::streams::{print, read_text};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    #[value(alias = "xml")]
    Junit,
    Github,
    Html,
}

#[derive(Debug, clap::Args)]
pub struct Smoke {
    /// The site, or its backoffice if that is not at /umbraco
    url: String,
    /// A package's source or catalog. What it has for a user, and the site does not, is a problem
    #[arg(value_name = "INPUT")]
    paths: Vec<PathBuf>,
    /// Only what this package adds, by name or id. Repeat it for several
    #[arg(long, value_name = "NAME")]
    package: Vec<String>,
    /// Only this section, by alias, pathname or label. Repeat it for several
    #[arg(long, value_name = "SECTION")]
    section: Vec<String>,
    /// A Playwright storage state, once for each user [default: sign in as UMBRACO_USER_LOGIN with
    /// UMBRACO_USER_PASSWORD, if the site asks]
    #[arg(long, value_name = "FILE")]
    storage_state: Vec<PathBuf>,
    /// The settings [default: the nearest backoffice-navigator.json in or above the first input, or this folder]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// How long a view may take to load
    #[arg(long, value_name = "SECONDS", default_value_t = 15, value_parser = clap::value_parser!(u16).range(1..=3600))]
    timeout: u16,
    /// Accept any certificate. On this machine's own addresses, any is accepted already
    #[arg(long)]
    insecure: bool,
    /// The format [default: by the extension of --out, else text]
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
    /// Write to this file, whole or not at all
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Put a screenshot of every visit in the HTML page, not only of each problem
    #[arg(long, help_heading = "Output")]
    screenshots: bool,
}

/// What the driver needs to know of the flags.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Driving<'a> {
    url: &'a str,
    storage_states: &'a [PathBuf],
    timeout_ms: u32,
    is_insecure: bool,
    screenshots: &'static str,
}

/// A `smoke` command whose inputs have been read.
#[derive(Debug)]
pub struct SmokeJob {
    flags: Smoke,
    /// Its plan and its findings.
    pub run: Run,
}

impl Smoke {
    fn format(&self) -> Format {
        let by_extension = || clap::ValueEnum::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_extension).unwrap_or_default()
    }

    fn expected(&self) -> anyhow::Result<Expected> {
        let (mut expected, mut sources) = (Expected::default(), Vec::new());
        for path in &self.paths {
            match saved_catalog(path)? {
                Some(catalog) => expected.add_catalog(&catalog),
                None => sources.push(path.clone()),
            }
        }
        if !sources.is_empty() {
            let source = Selection::default().load(&sources, Umbraco::Auto)?;
            report(source.diagnostics());
            expected.add_source(&source);
        }
        Ok(expected)
    }

    fn prepare(self) -> anyhow::Result<SmokeJob> {
        ensure!(!self.screenshots || self.format() == Format::Html, "--screenshots needs --format html");
        let settings: Settings = match &self.config {
            Some(path) => read_text(path)?.parse().with_context(|| path.display().to_string())?,
            None => Selection::default().loader(&self.paths, Umbraco::Auto).settings()?,
        };
        let scope = Scope { packages: self.package.clone(), sections: self.section.clone() };
        Ok(SmokeJob { run: Run::new(scope, settings, self.expected()?), flags: self })
    }
}

fn in_words(error: &anyhow::Error) -> String {
    formats::text(format!("{error:#}").as_str()).trim_end().to_owned()
}

impl SmokeJob {
    /// Reads the arguments after `smoke`, and the files that they name.
    pub fn new(machine: &'static dyn Machine, arguments: impl IntoIterator<Item = OsString>) -> Result<Self, String> {
        machine::install(machine);
        match Command::try_parse_from(["backoffice-nav".into(), "smoke".into()].into_iter().chain(arguments)) {
            Ok(Command::Smoke(flags)) => flags.prepare().map_err(|error| in_words(&error)),
            Ok(_) => Err("these are not the arguments of `smoke`".to_owned()),
            Err(usage) => Err(usage.render().to_string().trim_start_matches("error: ").trim_end().to_owned()),
        }
    }

    /// The flags that concern the browser, as JSON.
    pub fn driving(&self) -> String {
        let flags = &self.flags;
        formats::json(&Driving {
            url: &flags.url,
            storage_states: &flags.storage_state,
            timeout_ms: u32::from(flags.timeout) * 1000,
            is_insecure: flags.insecure,
            screenshots: match flags.format() {
                Format::Html if flags.screenshots => "all",
                Format::Html => "problems",
                _ => "none",
            },
        })
    }

    /// The report, in the format that was asked for.
    pub fn formatted(&self) -> String {
        let report = self.run.report();
        match self.flags.format() {
            Format::Text => smoke::formats::text(&report),
            Format::Json => formats::json(&report),
            Format::Junit => smoke::formats::junit(&report),
            Format::Github => smoke::formats::github(&report),
            Format::Html => smoke::formats::html(&report, self.flags.screenshots),
        }
    }

    /// Writes the report, and gives the exit status. Beside a file, the log gets the text.
    pub fn finish(&self) -> Result<u8, String> {
        let report = self.run.report();
        let written = match &self.flags.out {
            Some(path) => print(&smoke::formats::text(&report)).and_then(|()| snapshot::write(path, &self.formatted())),
            None => print(&self.formatted()),
        };
        written.map(|()| u8::from(!report.is_clean())).map_err(|error| in_words(&error))
    }
}
