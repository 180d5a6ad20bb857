//! Reads a Vite config.

use std::path::Path;

use oxc_allocator::Allocator;
use registry::{CORE_PACKAGE, Registry, Severity};

use crate::eval::{Evaluator, Kind, ModuleId, Outcome, Purpose, Site, Value};
use crate::files::{folder_of, is_script, join};
use crate::resolve::{Alias, Resolver, ViteEntry, ViteProject, script_at};
use crate::{Files, Report};

pub fn read(files: &Files, config: &Path, report: &mut Report) -> ViteProject {
    let folder = folder_of(config);
    let package = files.consult(&folder.join("package.json"), report).unwrap_or_default();
    let (arena, mut registry) = (Allocator::default(), Registry::default());
    let mut evaluator = Evaluator::new(&arena, Resolver::for_configs(files), &mut registry, &[]);
    evaluator.purpose = Purpose::Configuring;
    let site = Site { module: evaluator.load(config), offset: 0 };
    let name = package["name"].as_str().and_then(|name| name.rsplit('/').next());
    let project =
        evaluator.attempt(site, |evaluator| Config { evaluator, site, has_unread_entry: false }.project(folder, name));
    let mut project = project.unwrap_or_else(|| ViteProject {
        root: folder.to_owned(),
        public: folder.join("public"),
        unread_config: Some(config.to_owned()),
        ..ViteProject::default()
    });
    let mentions = |text: &str| text.to_ascii_lowercase().contains("umbraco") || text.contains("App_Plugins");
    project.is_for_umbraco = mentions(evaluator.module(site.module).text) || package.to_string().contains(CORE_PACKAGE);
    report.extend(evaluator.report);
    project
}

struct Config<'e, 'a> {
    evaluator: &'e mut Evaluator<'a>,
    site: Site,
    has_unread_entry: bool,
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

    fn project(&mut self, folder: &Path, package_name: Option<&str>) -> Outcome<ViteProject> {
        let exported = self.evaluator.export(self.site.module, "default")?.unwrap_or(Value::Undefined);
        let config =
            self.evaluator.call_method(Value::Namespace(ModuleId::NODE), "forBuild", &[exported], self.site)?;
        let config = self.evaluator.awaited(config);
        let mut path =
            |base: &Path, key, default| Ok(join(base, self.setting(config, key)?.as_str().unwrap_or(default)));
        let root = path(folder, "root", ".")?;
        let (public, output) = (path(&root, "publicDir", "public")?, path(&root, "build.outDir", "dist")?);
        let entries = self.entries(config, &root, package_name)?;
        let unread_config = self.has_unread_entry.then(|| self.evaluator.module(self.site.module).path.clone());
        Ok(ViteProject {
            unread_config,
            is_one_chunk: self.is_one_chunk(config)?,
            externals: self.externals(config)?,
            aliases: self.aliases(config, &root)?,
            root,
            public,
            output,
            entries,
            is_for_umbraco: false,
        })
    }

    fn bundler(&mut self, config: Value<'a>) -> Outcome<Value<'a>> {
        match self.setting(config, "build.rolldownOptions")? {
            Value::Undefined => self.setting(config, "build.rollupOptions"),
            options => Ok(options),
        }
    }

    fn output(&mut self, bundler: Value<'a>) -> Outcome<Value<'a>> {
        let output = self.setting(bundler, "output")?;
        Ok(self.evaluator.items(output).and_then(<[_]>::first).copied().unwrap_or(output))
    }

    fn is_one_chunk(&mut self, config: Value<'a>) -> Outcome<bool> {
        let bundler = self.bundler(config)?;
        let output = self.output(bundler)?;
        Ok(self.setting(output, "inlineDynamicImports")? == Value::Bool(true)
            || self.setting(output, "codeSplitting")? == Value::Bool(false))
    }

    fn externals(&mut self, config: Value<'a>) -> Outcome<Vec<String>> {
        let bundler = self.bundler(config)?;
        let external = self.setting(bundler, "external")?;
        let members = self.members(external)?;
        let pattern = |(_, external): (_, Value<'a>)| match self.evaluator.kind(external) {
            Some(Kind::RegExp { source, .. }) => Some((*source).to_owned()),
            _ => Some(format!("^{}$", fancy_regex::escape(external.as_str()?))),
        };
        Ok(members.into_iter().filter_map(pattern).collect())
    }

    fn entries(&mut self, config: Value<'a>, root: &Path, package_name: Option<&str>) -> Outcome<Vec<ViteEntry>> {
        let bundler = self.bundler(config)?;
        let (library, input) = (self.setting(config, "build.lib")?, self.setting(bundler, "input")?);
        let sources = if input.is_nullish() { self.setting(library, "entry")? } else { input };
        let output = self.output(bundler)?;
        let (pattern, file_name) = (self.setting(output, "entryFileNames")?, self.setting(library, "fileName")?);

        let mut entries = Vec::new();
        for (key, source) in self.members(sources)? {
            let Some(path) = source.as_str() else {
                self.has_unread_entry = true;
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
            let source = script_at(&self.evaluator.files, &join(root, path)).unwrap_or(join(root, path));
            if is_script(&source) || !crate::files::file_name(&source).contains('.') {
                let built = built.filter(|built| !built.contains('['));
                self.has_unread_entry |= built.is_none();
                entries.push(ViteEntry { source, built });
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
