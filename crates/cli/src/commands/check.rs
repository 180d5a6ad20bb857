use std::path::PathBuf;

use anyhow::Context as _;
use backoffice_navigator::{CheckReport, CheckSettings, LoadError, Severity, Umbraco, formats};

use crate::inputs::{Selection, report};
use crate::streams::{print, read_text};
use crate::{Answer, snapshot};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Github,
    Sarif,
}

#[derive(Debug, clap::Args)]
pub struct Check {
    /// A folder, an umbraco-package.json, a script, a registry dump, a .csproj or a .nupkg. With none, core itself is checked
    #[arg(value_name = "INPUT")]
    paths: Vec<PathBuf>,
    /// The settings [default: the nearest backoffice-navigator.json in or above the first input]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Exit with 1 for warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// A version such as 17 or 18.3.2, the folder of an @umbraco-cms/backoffice package, or none. Repeat it to check
    /// against each [default: what package.json asks for, else the newest]
    #[arg(long, value_name = "SOURCE", help_heading = "Loading")]
    umbraco: Vec<Umbraco>,
    #[command(flatten)]
    selection: Selection,
    /// The format [default: by the extension of --out, else text]
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
    /// Write to this file, whole or not at all
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
}

impl Check {
    pub fn run(self) -> anyhow::Result<Answer> {
        let found = self.find()?;
        let by_extension = || clap::ValueEnum::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        let content = match self.format.or_else(by_extension).unwrap_or_default() {
            Format::Text if self.out.is_some() => formats::text(&found),
            Format::Text => formats::colored_text(&found),
            Format::Json => formats::json(&found),
            Format::Github => formats::github(&found),
            Format::Sarif => formats::sarif(&found),
        };
        self.out.as_ref().map_or_else(|| print(&content), |path| snapshot::write(path, &content))?;
        let mildest_failure = if self.deny_warnings { Severity::Warning } else { Severity::Error };
        Ok(if found.diagnostics().any(|x| x.severity <= mildest_failure) { Answer::No } else { Answer::Yes })
    }

    fn find(&self) -> anyhow::Result<CheckReport> {
        let loader = |umbraco: &Umbraco| self.selection.loader(&self.paths, umbraco.clone());
        let settings: CheckSettings = match &self.config {
            Some(path) => read_text(path)?.parse().with_context(|| path.display().to_string())?,
            None => loader(&Umbraco::Auto).check_settings()?,
        };
        let sources = if self.umbraco.is_empty() { &[Umbraco::Auto] } else { self.umbraco.as_slice() };
        let reports: Result<Vec<_>, _> = sources.iter().map(|umbraco| loader(umbraco).check(&settings)).collect();
        if let Err(LoadError::NoInput(diagnostics)) = &reports {
            report(diagnostics);
        }
        Ok(CheckReport::merge(reports?))
    }
}
