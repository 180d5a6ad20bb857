//! Loads bundles and entry points, and those that they register in turn.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use registry::{Change, Edit, Severity};

use super::exports;
use super::losses::{Linking, Loader};
use crate::eval::{Evaluator, Kind, ModuleId, Outcome, Owner, Registered, Shape, Site, Value};
use crate::resolve::{Located, script_at};

const ENTRY_POINTS: [&str; 4] = ["appEntryPoint", "backofficeEntryPoint", "entryPoint", "userEntryPoint"];

/// The fields that hold a script's URL, or a function that imports it.
pub const CODE_FIELDS: [&str; 3] = ["js", "api", "element"];

pub struct StartUp<'a> {
    pub evaluator: Evaluator<'a>,
    /// The manifests that point at code which start-up does not load.
    pub lazy: Vec<Registered<'a>>,
    /// The files that URLs name, with their packages.
    pub named_files: Vec<(Arc<Owner>, PathBuf)>,
    /// The aliases that each loaded bundle registered.
    pub bundles: BTreeMap<String, Vec<String>>,
    /// How many of the registry's edits have been checked for bundles that they remove.
    pub edits_seen: usize,
    /// Core is not linked.
    pub linking: Option<Linking<'a>>,
}

impl<'a> StartUp<'a> {
    pub fn new(evaluator: Evaluator<'a>) -> Self {
        let (edits_seen, bundles) = (evaluator.registry.edits().len(), evaluator.registry.hints.bundles.clone());
        Self { evaluator, lazy: Vec::new(), named_files: Vec::new(), bundles, edits_seen, linking: None }
    }

    /// Loads every bundle and entry point that has been registered, oldest first.
    pub fn settle(&mut self) {
        while let Some(registered) = self.evaluator.registered.pop_front() {
            self.evaluator.owner = registered.owner.clone();
            if !is_loaded_at_start(registered.type_name) {
                self.check_urls(&registered);
                self.lazy.push(registered);
            } else if self.evaluator.registry.manifest(registered.alias).is_some() {
                let start = self.link(&registered, "js");
                self.run_if_linked(&Loader::of(&registered), start, |this| this.run(&registered));
            }
            self.unload_removed_bundles();
        }
        self.unload_removed_bundles();
    }

    /// Loads a bundle or an entry point.
    pub fn run(&mut self, registered: &Registered<'a>) {
        let is_bundle = registered.type_name == "bundle";
        let before = self.evaluator.registry.manifests().len();
        if let Some(module) = self.code(registered, "js", true) {
            exports::check_start_up(&mut self.evaluator, registered, module);
            if is_bundle {
                self.load_bundle(module, registered.site, false)
            } else {
                self.load_entry_point(module, registered.site)
            }
        }
        if is_bundle {
            let added = self.evaluator.registry.aliases_from(before).map(str::to_owned);
            self.bundles.insert(registered.alias.to_owned(), added.collect());
        }
    }

    /// When a bundle leaves the registry, Umbraco unregisters what it brought.
    fn unload_removed_bundles(&mut self) {
        let registry = &mut *self.evaluator.registry;
        while let Some(edit) = registry.edits().get(self.edits_seen) {
            self.edits_seen += 1;
            if matches!(edit.change, Change::Exclude | Change::Unregister)
                && let Some(aliases) = self.bundles.remove(&edit.alias)
            {
                let origin = edit.origin.clone();
                for alias in aliases {
                    registry.edit(Edit { alias, change: Change::Unregister, origin: origin.clone() });
                }
            }
        }
    }

    /// The module or class that a manifest's field leads to.
    pub fn code(&mut self, registered: &Registered<'a>, field: &'static str, is_needed: bool) -> Option<Value<'a>> {
        let site = self.evaluator.property_site(registered.manifest, field)?;
        let value = self.evaluator.attempt(site, |evaluator| {
            let value = evaluator.get(registered.manifest, field, site)?;
            let value = match evaluator.is_function(value) {
                true => evaluator.call_awaited(value, Value::Undefined, &[], site)?,
                false => evaluator.awaited(value),
            };
            if evaluator.file_at(value).is_some() { evaluator.import_dynamically(value, site) } else { Ok(value) }
        })?;
        let Value::String(url) = value else { return Some(value) };
        let module = self.locate(url, registered.alias, site, is_needed)?;
        Some(self.evaluator.import(module))
    }

    fn check_urls(&mut self, registered: &Registered<'a>) {
        for field in CODE_FIELDS {
            let property =
                registered.manifest.as_object().and_then(|id| self.evaluator.object(id).properties.get(field));
            let Some((value, site)) = property.map(|property| (property.value, property.site)) else { continue };
            if self.evaluator.file_at(value).is_some() {
                self.check_address(registered, value, site);
            } else if let Value::String(url) = value {
                self.find(url, registered.alias, site, false)
                    .into_iter()
                    .for_each(|path| self.named_files.push((registered.owner.clone(), path)));
            }
        }
    }

    /// The same for `new URL('./a.js', import.meta.url).href`.
    fn check_address(&mut self, registered: &Registered<'a>, address: Value<'a>, site: Site) {
        let evaluator = &mut self.evaluator;
        let Some(path) = evaluator.file_at(address) else { return };
        if let Some(script) = script_at(&evaluator.files, &path) {
            return self.named_files.push((registered.owner.clone(), script));
        }
        let (alias, name) = (registered.alias, evaluator.files.name(&path));
        let message = format!("`{alias}` points at `{name}`, but there is no such file");
        evaluator.report.add(evaluator.diagnostic(Severity::Warning, "missing-script", message, site).about(alias));
    }

    fn locate(&mut self, url: &str, alias: &str, site: Site, is_needed: bool) -> Option<ModuleId> {
        let path = self.find(url, alias, site, is_needed)?;
        self.named_files.push((self.evaluator.owner.clone(), path.clone()));
        Some(self.evaluator.load(&path))
    }

    /// The file behind a URL. `is_needed` says that manifests are lost without it.
    fn find(&mut self, url: &str, alias: &str, site: Site, is_needed: bool) -> Option<PathBuf> {
        let evaluator = &mut self.evaluator;
        let located = evaluator.resolver.script(url, &evaluator.owner.folder, &mut evaluator.report);
        let say = |severity, rule, message| evaluator.diagnostic(severity, rule, message, site).about(alias);
        let on_linux = "on a case-sensitive host the request gives 404";
        let (diagnostic, path) = match located {
            Located::Found(path) if url.contains("App_Plugins") || !url.to_lowercase().contains("app_plugins") => {
                return Some(path);
            }
            Located::Found(path) => {
                let message = format!("`{alias}` points at `{url}`, but the folder is named `App_Plugins`; {on_linux}");
                (say(Severity::Warning, "script-path-case", message), Some(path))
            }
            Located::WrongCase(path) => {
                let (name, loss) =
                    (evaluator.files.name(&path), if is_needed { ", and nothing in it is registered" } else { "" });
                let message =
                    format!("`{alias}` points at `{url}`, which differs in case from `{name}`; {on_linux}{loss}");
                (say(Severity::Error, "script-path-case", message), Some(path))
            }
            Located::Missing => {
                let message =
                    format!("`{alias}` points at `{url}`, but there is no such file, and no Vite entry builds it");
                (say(if is_needed { Severity::Error } else { Severity::Warning }, "missing-script", message), None)
            }
            Located::Unbuilt(build) => {
                let message = format!(
                    "`{alias}` points at `{url}`, which is not there; `{}` may build it, but the reader cannot tell \
                    from which source, so build it first or name the source as an input",
                    evaluator.files.name(&build)
                );
                (say(Severity::Warning, "unbuilt-script", message), None)
            }
            Located::Elsewhere if is_needed => {
                let message =
                    format!("`{alias}` points at `{url}`, which is not in the package; name that script as an input");
                (say(Severity::Warning, "external-script", message), None)
            }
            Located::Elsewhere => return None,
        };
        if path.is_none() && is_needed {
            evaluator.mark_partial();
            evaluator.report.has_unread_file |= diagnostic.severity == Severity::Error;
        }
        evaluator.report.add(diagnostic);
        path
    }

    /// Where a failure of `module` as a whole is reported.
    fn site_of(module: Value<'a>, manifest: Site) -> Site {
        if let Value::Namespace(module) = module { Site { module, offset: 0 } } else { manifest }
    }

    /// Registers every exported array and object. `is_guess` takes only what looks like a new manifest.
    pub fn load_bundle(&mut self, module: Value<'a>, manifest: Site, is_guess: bool) {
        let site = Self::site_of(module, manifest);
        self.evaluator.finish_script(site);
        self.evaluator.attempt(site, |evaluator| {
            for key in evaluator.keys(module)? {
                let value = if let Value::String(key) = key { evaluator.get(module, key, site)? } else { key };
                let site = value.as_object().map_or(site, |id| evaluator.object(id).site);
                let mut manifests = match (value, evaluator.kind(value)) {
                    (_, Some(Kind::Array(items))) => items.clone(),
                    (_, Some(Kind::Plain)) => vec![value],
                    (_, Some(Kind::Instance { is_data: true, .. })) => {
                        let fields = [evaluator.get(value, "type", site)?, evaluator.get(value, "alias", site)?];
                        Vec::from_iter(fields.iter().all(|field| !field.is_nullish()).then_some(value))
                    }
                    (Value::Unknown(x) | Value::Gap(x), _) if x.shape == Shape::Any => vec![value],
                    _ => continue,
                };
                if is_guess {
                    let is_new = |value: &Value<'a>| is_manifest(evaluator, *value) && !evaluator.was_offered(*value);
                    let has_any = manifests.iter().any(is_new) || key == Value::String("manifests");
                    manifests.retain(|value| is_new(value) || (has_any && value.as_object().is_none()));
                }
                evaluator.register_all(&manifests, site)?;
            }
            Ok(())
        });
        self.evaluator.finish_script(site);
    }

    pub fn load_entry_point(&mut self, module: Value<'a>, manifest: Site) {
        let site = Self::site_of(module, manifest);
        self.evaluator.attempt(site, |evaluator| -> Outcome<()> {
            match evaluator.get(module, "onInit", site)? {
                Value::Unknown(cause) => evaluator.report_unapplied("what this entry point does", &[], cause, manifest),
                on_init if evaluator.is_function(on_init) => {
                    let site = on_init.as_object().map_or(site, |id| evaluator.object(id).site);
                    let host = evaluator.umbracos_unknown("what the host answers is known only at run time", "", site);
                    evaluator.call_awaited(
                        on_init,
                        module,
                        &[Value::Unknown(host.shaped(Shape::Object)), Value::Registry],
                        site,
                    )?;
                }
                _ => {}
            }
            Ok(())
        });
        self.evaluator.finish_script(site);
    }
}

pub fn is_manifest<'a>(evaluator: &Evaluator<'a>, value: Value<'a>) -> bool {
    ["type", "alias"].iter().all(|key| evaluator.property_site(value, key).is_some())
}

pub fn is_loaded_at_start(type_name: &str) -> bool {
    type_name == "bundle" || ENTRY_POINTS.contains(&type_name)
}
