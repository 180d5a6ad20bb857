//! `diff`: what an upgrade changes, and for whom.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use backoffice_navigator::{Backoffice, Catalog, Comparison, DiffError, Snapshot, Umbraco, formats};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::Answer;
use crate::context_flags::{Place, Viewers};
use crate::inputs::{Selection, report};
use crate::machine::exists;
use crate::output::Output;
use crate::streams::read_text;

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

#[derive(Debug, clap::Args)]
pub struct Diff {
    /// A saved catalog (- for stdin), an input, or a release of Umbraco: a version such as 17 or 18.3.2, or the folder of its npm package
    old: PathBuf,
    /// The same, after the change
    #[arg(id = "new_side", value_name = "NEW")]
    new: PathBuf,
    /// List Umbraco's own changes too, where packages are compared on different releases
    #[arg(long)]
    all: bool,
    /// The core to load both sides into. Given twice, the old side's and then the new side's
    #[arg(long, value_name = "SOURCE", help_heading = "Loading")]
    umbraco: Vec<Umbraco>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    output: Output<Format>,
    #[command(flatten)]
    viewers: Viewers,
    #[command(flatten)]
    place: Place,
}

/// The keys that tell one sort of JSON file from another.
#[derive(Default, Deserialize)]
struct Telltales {
    name: Option<String>,
    landmarks: Option<IgnoredAny>,
}

fn telltales(json: &str) -> Telltales {
    serde_json::from_str(json).unwrap_or_default()
}

/// The release that an argument names. A file or folder that is called `17` is an input all the same.
fn release_at(path: &Path) -> Option<Umbraco> {
    let package = read_text(&path.join("package.json")).map(|json| telltales(&json)).unwrap_or_default();
    if package.name.as_deref() == Some("@umbraco-cms/backoffice") {
        return Some(Umbraco::Folder(path.to_owned()));
    }
    path.to_str()?.parse().ok().filter(|x| matches!(x, Umbraco::Major(_) | Umbraco::Release(_)) && !exists(path))
}

/// The catalog in a file or on stdin. None for any other input.
pub fn saved_catalog(path: &Path) -> anyhow::Result<Option<Catalog>> {
    // The loader has better words for a file that cannot be read.
    let text = if path == "-" { read_text(path)? } else { read_text(path).unwrap_or_default() };
    let is_catalog = path == "-" || telltales(&text).landmarks.is_some();
    is_catalog.then(|| text.parse().with_context(|| path.display().to_string())).transpose()
}

impl Diff {
    /// The process ends soon after, which is quicker than freeing every manifest.
    fn load(&self, path: &Path, umbraco: Option<&Umbraco>) -> anyhow::Result<Snapshot<'static>> {
        if let Some(catalog) = saved_catalog(path)? {
            return Ok(Snapshot::Saved(Box::leak(Box::new(catalog))));
        }
        let backoffice = match release_at(path) {
            Some(release) => self.selection.load(&[], release),
            None => self.selection.load(&[path.to_owned()], umbraco.cloned().unwrap_or_default()),
        };
        let backoffice = backoffice.with_context(|| path.display().to_string())?;
        report(backoffice.diagnostics());
        Ok(Snapshot::Loaded(Box::leak(Box::new(backoffice))))
    }

    pub fn run(self) -> anyhow::Result<Answer> {
        ensure!(self.umbraco.len() <= 2, "give --umbraco once for both sides, or once for each");
        let sides = [self.load(&self.old, self.umbraco.first())?, self.load(&self.new, self.umbraco.last())?];
        let loaded: Vec<&Backoffice> =
            sides.iter().filter_map(|side| if let Snapshot::Loaded(x) = side { Some(*x) } else { None }).collect();

        let contexts = match loaded[..] {
            _ if self.viewers.is_empty() && self.place == Place::default() => None,
            [old, new] => Some(self.viewers.contexts(&self.place, new).or_else(|error| {
                // A flag may name a section or entity type that only the old side has.
                self.viewers.contexts(&self.place, old).map_err(|_| error)
            })?),
            _ => return Err(DiffError::SavedCatalogWithContexts.into()),
        };
        let comparison = Comparison::new(sides[0], sides[1]).contexts(contexts.as_ref().map_or(&[], |x| x.as_slice()));
        let diff = if self.all { comparison.with_core() } else { comparison }.diff()?;

        let content = match self.output.format() {
            Format::Text => self.output.bare_text(&diff),
            Format::Json => formats::json(&diff),
            Format::Markdown => formats::markdown(&diff),
        };
        let written = self.output.write_if(loaded.iter().all(|side| side.is_complete()), &content)?;
        Ok(if diff.breaking { Answer::No } else { written })
    }
}
