//! The arguments that say what to load.

use std::path::PathBuf;

use backoffice_navigator::{Backoffice, CheckSettings, Diagnostic, LoadError, Loader, Umbraco, formats};

use crate::machine::machine;
use crate::streams::tell;

/// More than this would bury the answer.
const MOST_DIAGNOSTICS: usize = 50;

/// Narrows the search of a folder.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Loading")]
pub struct Selection {
    /// Search folders only for files that match
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Leave what matches out of the search
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Load only the package with this name or id
    #[arg(long, value_name = "NAME")]
    package: Vec<String>,
}

impl Selection {
    pub fn loader(&self, inputs: &[PathBuf], umbraco: Umbraco) -> Loader {
        let umbraco = match umbraco {
            Umbraco::Folder(folder) => Umbraco::Folder(machine().resolve(&folder)),
            other => other,
        };
        let loader = Loader::new().file_system(machine().file_system()).umbraco(umbraco);
        let loader = inputs.iter().map(|input| machine().resolve(input)).fold(loader, Loader::input);
        let loader = self.include.iter().fold(loader, Loader::include);
        let loader = self.exclude.iter().fold(loader, Loader::exclude);
        self.package.iter().fold(loader, Loader::package)
    }

    /// Loads without printing the diagnostics, unless they are why nothing loaded.
    pub fn load(&self, inputs: &[PathBuf], umbraco: Umbraco) -> anyhow::Result<Backoffice> {
        let loaded = self.loader(inputs, umbraco).load();
        if let Err(LoadError::NoInput(diagnostics)) = &loaded {
            report(diagnostics);
        }
        Ok(loaded?)
    }
}

#[derive(Debug, clap::Args)]
pub struct Inputs {
    /// A folder, an umbraco-package.json, a script, a registry dump, a .csproj or a .nupkg. With none, core alone is loaded
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    /// A version such as 17 or 18.3.2, the folder of an @umbraco-cms/backoffice package, or none
    /// [default: what package.json asks for, else the newest]
    #[arg(long, value_name = "SOURCE", help_heading = "Loading")]
    umbraco: Option<Umbraco>,
    #[command(flatten)]
    selection: Selection,
}

impl Inputs {
    /// A loader with these flags, for any inputs.
    pub fn loader_of(&self, paths: &[PathBuf]) -> Loader {
        self.selection.loader(paths, self.umbraco.clone().unwrap_or_default())
    }

    /// The nearest settings for `check`.
    pub fn check_settings(&self) -> anyhow::Result<CheckSettings> {
        Ok(self.selection.loader(&self.paths, Umbraco::Auto).check_settings()?)
    }

    /// Loads, and prints the diagnostics. The process ends soon after, which is quicker than freeing every manifest.
    pub fn load(&self) -> anyhow::Result<&'static Backoffice> {
        let backoffice = self.selection.load(&self.paths, self.umbraco.clone().unwrap_or_default())?;
        report(backoffice.diagnostics());
        Ok(Box::leak(Box::new(backoffice)))
    }
}

pub fn report(diagnostics: &[Diagnostic]) {
    let mut gravest_first: Vec<&Diagnostic> = diagnostics.iter().collect();
    gravest_first.sort_by_key(|diagnostic| diagnostic.severity);
    gravest_first.iter().take(MOST_DIAGNOSTICS).for_each(|diagnostic| tell(&formats::colored_text(*diagnostic)));
    if diagnostics.len() > MOST_DIAGNOSTICS {
        let more = diagnostics.len() - MOST_DIAGNOSTICS;
        tell(&format!("…and {more} more; `backoffice-nav manifests --format json` lists them all\n"));
    }
}
