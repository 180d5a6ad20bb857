//! `manifests` and `catalog`: what is there, whoever is looking.

use backoffice_navigator::{Coverage, formats};

use crate::Answer;
use crate::inputs::Inputs;
use crate::output::{Format, Output};
use crate::streams::tell;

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
        let coverage = coverage(self.all || self.inputs.paths.is_empty());
        let write = |catalog: &backoffice_navigator::Catalog| match self.output.format() {
            CatalogFormat::Text => self.output.text(backoffice, catalog),
            CatalogFormat::Json => formats::json(catalog),
            CatalogFormat::Markdown => formats::markdown(catalog),
            CatalogFormat::Mcp => formats::mcp(catalog),
            CatalogFormat::Ts => formats::typescript(catalog),
        };
        let content = write(&backoffice.catalog(coverage));
        if let Some((name, stored)) = self.output.differing(&content).filter(|_| backoffice.is_complete())
            && backoffice.has_first_revision(&stored, coverage, write)
        {
            let note = format!(
                "note: {name} is unchanged, but an earlier release wrote it; run this without --check for the fuller \
                catalog, with ready calls, property editors' settings and import map names"
            );
            tell(&formats::text(note.as_str()));
            return Ok(Answer::Yes);
        }
        self.output.write(backoffice, &content)
    }
}
