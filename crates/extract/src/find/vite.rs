//! What a Vite config builds, and from which sources.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxc_allocator::Allocator;
use registry::{CORE_PACKAGE, Registry, Severity};
use serde::Deserialize;

use super::Resolver;
use super::aliases::Alias;
use crate::eval::{Evaluator, Kind, ModuleId, Outcome, Purpose, Site, Value};
use crate::files::{is_script, join};
use crate::{Files, Report};

const CONFIGS: [&str; 6] =
    ["vite.config.js", "vite.config.mjs", "vite.config.ts", "vite.config.cjs", "vite.config.mts", "vite.config.cts"];

pub fn is_config(name: &str) -> bool {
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
}

#[derive(Debug, Deserialize)]
pub struct Entry {
    pub source: PathBuf,
    /// The built file, relative to the output folder. `None` if its name cannot be told.
    pub built: Option<String>,
}

/// The Vite project of each folder that has been looked at.
#[derive(Debug, Default)]
pub struct Projects(BTreeMap<PathBuf, Option<Arc<Project>>>);

impl Projects {
    /// Takes the place of any config in its root.
    pub fn add(&mut self, project: &Arc<Project>) {
        self.0.insert(project.root.clone(), Some(project.clone()));
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Project>> {
        self.0.values().flatten()
    }

    /// The project that copies `file` to its output.
    pub fn publishing(&self, file: &Path) -> Option<&Arc<Project>> {
        self.all().find(|project| file.starts_with(&project.public))
    }

    pub fn in_folder(&mut self, files: &Files, folder: &Path, report: &mut Report) -> Option<Arc<Project>> {
        if !self.0.contains_key(folder) {
            let config = CONFIGS.iter().map(|name| folder.join(name)).find(|path| files.is_file(path));
            self.0.insert(folder.to_owned(), config.map(|config| Arc::new(read(files, folder, &config, report))));
        }
        self.0[folder].clone()
    }

    pub fn above(&mut self, files: &Files, folder: &Path, report: &mut Report) -> Option<Arc<Project>> {
        folder.ancestors().find_map(|folder| self.in_folder(files, folder, report))
    }
}

fn read(files: &Files, folder: &Path, config: &Path, report: &mut Report) -> Project {
    let package = files.consult(&folder.join("package.json"), report).unwrap_or_default();
    let (arena, mut registry) = (Allocator::default(), Registry::default());
    let mut evaluator = Evaluator::new(&arena, Resolver::for_configs(files), &mut registry, &[]);
    evaluator.purpose = Purpose::Configuring;
    let site = Site { module: evaluator.load(config), offset: 0 };
    let name = package["name"].as_str().and_then(|name| name.rsplit('/').next());
    let project = evaluator.attempt(site, |evaluator| Config { evaluator, site }.project(folder, name));
    let mut project = project.unwrap_or_else(|| Project { public: folder.join("public"), ..Project::default() });
    let mentions = |text: &str| text.to_ascii_lowercase().contains("umbraco") || text.contains("App_Plugins");
    project.is_for_umbraco = mentions(evaluator.module(site.module).text) || package.to_string().contains(CORE_PACKAGE);
    report.extend(evaluator.report);
    project
}

struct Config<'e, 'a> {
    evaluator: &'e mut Evaluator<'a>,
    site: Site,
}

impl<'a> Config<'_, 'a> {
    /// The setting at a dotted path; `undefined` if it is not set.
    fn setting(&mut self, mut value: Value<'a>, path: &'static str) -> Outcome<Value<'a>> {
        for key in path.split('.') {
            value = if value.is_nullish() { Value::Undefined } else { self.evaluator.get(value, key, self.site)? };
        }
        Ok(value)
    }

    /// The members of an array or object, or the value itself. Only an object's have names.
    fn members(&mut self, value: Value<'a>) -> Outcome<Vec<(Option<&'a str>, Value<'a>)>> {
        match self.evaluator.kind(value) {
            Some(Kind::Array(items)) => Ok(items.iter().map(|item| (None, *item)).collect()),
            Some(Kind::Plain) => {
                let keys = self.evaluator.keys(value)?;
                let member = |key: Value<'a>| match key.as_str() {
                    Some(name) => Ok((Some(name), self.evaluator.get(value, name, self.site)?)),
                    None => Ok((None, key)),
                };
                keys.into_iter().map(member).collect()
            }
            _ => Ok(if value.is_nullish() { Vec::new() } else { vec![(None, value)] }),
        }
    }

    fn project(&mut self, folder: &Path, package_name: Option<&str>) -> Outcome<Project> {
        let exported = self.evaluator.export(self.site.module, "default")?.unwrap_or(Value::Undefined);
        let config =
            self.evaluator.call_method(Value::Namespace(ModuleId::NODE), "forBuild", &[exported], self.site)?;
        let config = self.evaluator.awaited(config);
        let mut path =
            |base: &Path, key, default| Ok(join(base, self.setting(config, key)?.as_str().unwrap_or(default)));
        let root = path(folder, "root", ".")?;
        let (public, output) = (path(&root, "publicDir", "public")?, path(&root, "build.outDir", "dist")?);
        let entries = self.entries(config, &root, package_name)?;
        Ok(Project { aliases: self.aliases(config, &root)?, root, public, output, entries, is_for_umbraco: false })
    }

    fn entries(&mut self, config: Value<'a>, root: &Path, package_name: Option<&str>) -> Outcome<Vec<Entry>> {
        let bundler = match self.setting(config, "build.rolldownOptions")? {
            Value::Undefined => self.setting(config, "build.rollupOptions")?,
            options => options,
        };
        let (library, input) = (self.setting(config, "build.lib")?, self.setting(bundler, "input")?);
        let sources = if input.is_nullish() { self.setting(library, "entry")? } else { input };
        let output = self.setting(bundler, "output")?;
        let output = self.evaluator.items(output).and_then(<[_]>::first).copied().unwrap_or(output);
        let (pattern, file_name) = (self.setting(output, "entryFileNames")?, self.setting(library, "fileName")?);

        let mut entries = Vec::new();
        for (key, source) in self.members(sources)? {
            let Some(path) = source.as_str() else {
                self.report_unread(source);
                continue;
            };
            let stem = Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
            let name = key.unwrap_or(stem);
            let built = match (pattern, file_name) {
                (Value::String(pattern), _) => Some(pattern.replace("[name]", name).replace("[format]", "es")),
                (Value::Undefined, Value::String(file_name)) => {
                    Some(format!("{}.js", file_name.replace("[name]", name)))
                }
                (Value::Undefined, Value::Undefined) => {
                    Some(format!("{}.js", package_name.filter(|_| sources.as_str().is_some()).unwrap_or(name)))
                }
                (Value::Undefined, naming) => {
                    let arguments = [Value::String("es"), Value::String(name)];
                    self.evaluator.call(naming, Value::Undefined, &arguments, self.site)?.as_str().map(str::to_owned)
                }
                _ => None,
            };
            let source =
                super::imports::script_at(&self.evaluator.files, &join(root, path)).unwrap_or(join(root, path));
            if is_script(&source) || !crate::files::file_name(&source).contains('.') {
                entries.push(Entry { source, built: built.filter(|built| !built.contains('[')) });
            }
        }
        Ok(entries)
    }

    fn report_unread(&mut self, entry: Value<'a>) {
        if let Value::Unknown(unknown) | Value::Gap(unknown) = entry
            && !self.evaluator.cause(unknown).is_reported
        {
            let cause = self.evaluator.cause(unknown);
            let message =
                format!("an entry of this Vite config cannot be read: {}; name the script itself", cause.reason());
            self.evaluator.report.add(self.evaluator.diagnostic(
                Severity::Warning,
                "unread-value",
                message,
                cause.site,
            ));
        }
    }

    fn aliases(&mut self, config: Value<'a>, root: &Path) -> Outcome<Vec<Alias>> {
        let (mut aliases, setting) = (Vec::new(), self.setting(config, "resolve.alias")?);
        for (key, value) in self.members(setting)? {
            let (find, replacement) = match key {
                Some(key) => (Some(key), value),
                None => (self.setting(value, "find")?.as_str(), self.setting(value, "replacement")?),
            };
            if let (Some(find), Some(replacement)) = (find, replacement.as_str()) {
                // To Vite, `/src` is in the project's root.
                let path = join(root, replacement);
                let is_rooted = !path.starts_with(root)
                    && !self.evaluator.files.is_folder(&path)
                    && !self.evaluator.files.is_file(&path);
                let path = if is_rooted { join(root, replacement.trim_start_matches('/')) } else { path };
                aliases.extend(Alias::for_prefix(find.trim_end_matches('/'), &path));
            }
        }
        Ok(aliases)
    }
}
