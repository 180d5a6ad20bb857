//! Vite projects: what each builds, and from which sources.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::Alias;
use crate::{Files, Report};

const CONFIGS: [&str; 6] =
    ["vite.config.js", "vite.config.mjs", "vite.config.ts", "vite.config.cjs", "vite.config.mts", "vite.config.cts"];

pub fn is_vite_config(name: &str) -> bool {
    CONFIGS.contains(&name)
}

/// A Vite project: read from its config, or deserialized from what Vite itself has resolved.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub(crate) root: PathBuf,
    /// The folder whose files are copied to the output as they are.
    pub(crate) public: PathBuf,
    pub(crate) output: PathBuf,
    pub(crate) entries: Vec<Entry>,
    pub(crate) aliases: Vec<Alias>,
    /// Whether it mentions Umbraco. A repository may also build a website or its docs.
    pub(crate) is_for_umbraco: bool,
    /// Regular expressions for the imports that it leaves to the browser.
    #[serde(skip)]
    pub(crate) externals: Vec<String>,
    /// Whether what `import()` names goes into the same file.
    #[serde(skip)]
    pub(crate) is_one_chunk: bool,
    /// Its config, if that may have more entries than could be read.
    #[serde(skip)]
    pub(crate) unread_config: Option<PathBuf>,
}

#[derive(Debug, Deserialize)]
pub struct Entry {
    pub source: PathBuf,
    /// The built file, relative to the output folder. `None` if its name cannot be told.
    pub built: Option<String>,
}

/// Reads the config at a path. That takes the evaluator, which itself resolves imports through this module.
type ReadConfig = fn(&Files, &Path, &mut Report) -> Project;

/// The Vite project of each folder that has been looked at.
#[derive(Debug, Default)]
pub struct Projects {
    by_folder: BTreeMap<PathBuf, Option<Arc<Project>>>,
    /// Without it, no config is read.
    read: Option<ReadConfig>,
}

impl Projects {
    pub fn read_by(read: ReadConfig) -> Self {
        Self { read: Some(read), ..Self::default() }
    }

    /// Takes the place of any config in its root.
    pub fn add(&mut self, project: &Arc<Project>) {
        self.by_folder.insert(project.root.clone(), Some(project.clone()));
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Project>> {
        self.by_folder.values().flatten()
    }

    /// The project that copies `file` to its output.
    pub fn publishing(&self, file: &Path) -> Option<&Arc<Project>> {
        self.all().find(|project| file.starts_with(&project.public))
    }

    pub fn in_folder(&mut self, files: &Files, folder: &Path, report: &mut Report) -> Option<Arc<Project>> {
        if !self.by_folder.contains_key(folder) {
            let config = CONFIGS.iter().map(|name| folder.join(name)).find(|path| files.is_file(path));
            self.by_folder.insert(
                folder.to_owned(),
                config.zip(self.read).map(|(config, read)| Arc::new(read(files, &config, report))),
            );
        }
        self.by_folder[folder].clone()
    }

    pub fn above(&mut self, files: &Files, folder: &Path, report: &mut Report) -> Option<Arc<Project>> {
        folder.ancestors().find_map(|folder| self.in_folder(files, folder, report))
    }
}
