//! Where an answer goes, and in which format.

use std::path::PathBuf;

use anyhow::ensure;
use backoffice_navigator::Backoffice;
use backoffice_navigator::formats::{self, ToText};
use clap::ValueEnum;

use crate::streams::{print, read_text};
use crate::{Answer, snapshot};

/// The formats of most commands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output<F: ValueEnum + Send + Sync + 'static> {
    /// The format [default: by the extension of --out, else the first]
    #[arg(long)]
    format: Option<F>,
    /// Write to this file, whole or not at all
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write nothing: compare with the --out file, and exit with 1 if it differs
    #[arg(long, requires = "out")]
    check: bool,
}

impl<F: ValueEnum + Default + Send + Sync> Output<F> {
    pub fn format(&self) -> F {
        let extension = self.out.as_ref().and_then(|path| path.extension()?.to_str());
        let named = extension.map(|extension| if extension == "md" { "markdown" } else { extension });
        self.format.clone().or_else(|| F::from_str(named?, true).ok()).unwrap_or_default()
    }

    /// An answer for people, under a line that says what was loaded.
    pub fn text(&self, backoffice: &Backoffice, answer: &(impl ToText + ?Sized)) -> String {
        formats::text(backoffice.description().as_str()) + "\n" + &self.bare_text(answer)
    }

    pub fn bare_text(&self, answer: &(impl ToText + ?Sized)) -> String {
        if self.out.is_some() { formats::text(answer) } else { formats::colored_text(answer) }
    }

    /// The name and text of the file that `--check` compares with, if that is not `content`.
    pub fn differing(&self, content: &str) -> Option<(String, String)> {
        let path = self.out.as_ref().filter(|_| self.check)?;
        let stored =
            read_text(path).ok().filter(|stored| snapshot::normalized(stored) != snapshot::normalized(content))?;
        Some((path.display().to_string(), stored))
    }

    pub fn write(&self, backoffice: &Backoffice, content: &str) -> anyhow::Result<Answer> {
        self.write_if(backoffice.is_complete(), content)
    }

    /// A file is left alone unless every input could be read.
    pub fn write_if(&self, is_complete: bool, content: &str) -> anyhow::Result<Answer> {
        let Some(path) = &self.out else { return print(content).map(|()| Answer::Yes) };
        let left = if self.check { "was not compared" } else { "was not written" };
        ensure!(is_complete, "{} {left}, because a whole file could not be read", path.display());
        if self.check { snapshot::compare(path, content) } else { snapshot::write(path, content).map(|()| Answer::Yes) }
    }
}
