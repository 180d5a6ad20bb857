//! `manifests` and `catalog`: what is there, whoever is looking.

use backoffice_navigator::{Coverage, formats};

use crate::Answer;
use crate::inputs::Inputs;
use crate::output::{Format, Output};

fn coverage(all: bool) -> Coverage {
    if all { Coverage::All } else { Coverage::Packages }
}

#[derive(Debug, clap::Args)]
pub struct Manifests {
    /// List core's too
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output<Format>,
}

impl Manifests {
    pub fn run(self) -> anyhow::Result<Answer> {
        let backoffice = self.inputs.load()?;
        let manifests = backoffice.manifests(coverage(self.all));
        let content = match self.output.format() {
            Format::Text => self.output.text(backoffice, &manifests),
            Format::Json => formats::json(&manifests),
        };
        self.output.write(backoffice, &content)
    }
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum CatalogFormat {
    #[default]
    Text,
    Json,
    Markdown,
    Mcp,
    Ts,
}

#[derive(Debug, clap::Args)]
pub struct Catalog {
    /// List core's too, as happens when there is no input
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output<CatalogFormat>,
}

impl Catalog {
    pub fn run(self) -> anyhow::Result<Answer> {
        let backoffice = self.inputs.load()?;
        let catalog = backoffice.catalog(coverage(self.all || self.inputs.paths.is_empty()));
        let content = match self.output.format() {
            CatalogFormat::Text => self.output.text(backoffice, &catalog),
            CatalogFormat::Json => formats::json(&catalog),
            CatalogFormat::Markdown => formats::markdown(&catalog),
            CatalogFormat::Mcp => formats::mcp(&catalog),
            CatalogFormat::Ts => formats::typescript(&catalog),
        };
        self.output.write(backoffice, &content)
    }
}
