//! Which packages Umbraco's server lists, and what else the site holds that looks like one.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use registry::{CORE_PACKAGE, Severity};
use serde_json::Value;

use super::part::Part;
use super::{BACKOFFICE, SitePackage, Standing, TWICE};
use crate::files::{extension, file_name, folder_of};
use crate::find::{Search, is_platform, walk};
use crate::{Files, Report};

const NOT_SERVED: &str = "package-not-served";
/// Where a site keeps its uploads, indexes and logs, which can be a great many files.
const BULK: [&str; 3] = ["wwwroot/media", "umbraco/Data", "umbraco/Logs"];

/// An `umbraco-package.json`, read leniently. Its faults are for the finder to report.
struct Candidate<'p> {
    part: &'p Part,
    path: PathBuf,
    url: Option<PathBuf>,
    json: Value,
    /// Whether its project has a Vite config, through which the source is read in place of what was built.
    has_source: bool,
}

impl Candidate<'_> {
    fn name(&self) -> &str {
        let folder = || file_name(folder_of(self.url.as_deref().unwrap_or(&self.path)));
        self.json["name"].as_str().or(self.json["id"].as_str()).unwrap_or_else(folder)
    }

    fn version(&self) -> String {
        self.json["version"].as_str().map(|version| format!(" (version {version})")).unwrap_or_default()
    }

    fn is_listed(&self) -> bool {
        let below = |root| self.url.as_ref()?.strip_prefix(root).ok();
        ["App_Plugins", BACKOFFICE].into_iter().filter_map(below).any(|rest| rest.iter().count() <= 2)
    }
}

pub struct Lister<'l> {
    pub files: &'l Files,
    pub search: Search<'l>,
    pub report: &'l mut Report,
    /// What the finder is to read.
    pub inputs: Vec<PathBuf>,
    pub packages: Vec<SitePackage>,
}

impl Lister<'_> {
    pub fn list(&mut self, parts: &[Part], web_root: &Path) {
        let candidates: Vec<_> = parts.iter().flat_map(|part| self.candidates(part)).collect();
        let is_platform = |x: &&Candidate<'_>| is_platform(x.name(), x.json["id"].as_str());
        let (listed, unlisted): (Vec<_>, Vec<_>) =
            candidates.iter().filter(|x| !is_platform(x)).partition(|x| x.is_listed());

        let mut by_url = IndexMap::new();
        for candidate in listed {
            let first: &Candidate<'_> = by_url.entry(&candidate.url).or_insert(candidate);
            if first.json != candidate.json && self.is_wanted(candidate.name(), &candidate.json) {
                self.report_rivals(first, candidate);
            }
        }
        by_url.sort_keys();
        for candidate in by_url.values() {
            let url = candidate.url.as_deref().filter(|_| !candidate.has_source);
            self.inputs.push(url.map_or_else(|| candidate.path.clone(), |url| web_root.join(url)));
            let standing = Standing::Listed { has_manifest_reader: candidate.part.has_manifest_reader };
            self.add(candidate.name(), &candidate.json, standing, &candidate.path);
        }
        unlisted.into_iter().for_each(|candidate| self.add_unlisted(candidate, parts));
        self.add_unseen(parts, &candidates);
    }

    fn candidates<'p>(&mut self, part: &'p Part) -> Vec<Candidate<'p>> {
        if part.served.is_empty() && !part.is_source {
            return Vec::new();
        }
        let exclude = [self.search.exclude, &BULK.map(str::to_owned)].concat();
        let listing = walk(self.files, &part.folder, Search { exclude: &exclude, ..self.search }, self.report);
        let clients = listing.vite_configs.iter().filter(|config| part.is_source && self.builds_a_package(config));
        let clients: Vec<&Path> = clients.map(|config| folder_of(config)).collect();
        self.inputs.extend(clients.iter().map(|client| client.to_path_buf()));

        let mut candidates = Vec::new();
        for path in listing.package_files {
            let json = self.files.consult(&path, &mut Report::default()).unwrap_or_default();
            let candidate = Candidate { part, url: part.url_of(&path), path, json, has_source: !clients.is_empty() };
            // The finder comes to those in a client's folder by itself.
            if candidate.is_listed() || !clients.iter().any(|client| candidate.path.starts_with(client)) {
                candidates.push(candidate);
            }
        }
        // In the order of the web root's layers.
        candidates.sort_by_key(|x| part.served.iter().position(|(_, folder)| x.path.starts_with(folder)));
        candidates
    }

    /// A site may also build its own pages with Vite.
    fn builds_a_package(&self, config: &Path) -> bool {
        let text = |path: &Path| self.files.read(path, &mut Report::default()).unwrap_or_default();
        text(config).contains("App_Plugins") || text(&config.with_file_name("package.json")).contains(CORE_PACKAGE)
    }

    fn is_wanted(&self, name: &str, json: &Value) -> bool {
        let is_named = |wanted: &String| {
            [Some(name), json["id"].as_str()].iter().flatten().any(|x| x.eq_ignore_ascii_case(wanted))
        };
        self.search.packages.is_empty() || self.search.packages.iter().any(is_named)
    }

    fn add(&mut self, name: &str, json: &Value, standing: Standing, path: &Path) {
        if self.is_wanted(name, json) {
            self.packages.push(SitePackage { name: name.to_owned(), standing, file: self.files.name(path) });
        }
    }

    fn is_known(&self, name: &str) -> bool {
        self.packages.iter().any(|package| package.name == name)
    }

    fn report_rivals(&mut self, first: &Candidate<'_>, second: &Candidate<'_>) {
        let message = format!(
            "this file{} and `{}`{} differ, and both are served as `{}`; only the other is read, so remove or update one",
            second.version(),
            self.files.name(&first.path),
            first.version(),
            shown(first.url.as_deref().unwrap_or(&first.path)),
        );
        self.report.add(self.files.diagnostic(Severity::Warning, TWICE, message, &second.path));
    }

    fn add_unlisted(&mut self, candidate: &Candidate<'_>, parts: &[Part]) {
        let (name, is_copy) = (candidate.name(), self.is_known(candidate.name()));
        if !self.is_wanted(name, &candidate.json) {
            return;
        }
        let Some(url) = &candidate.url else {
            if !is_copy {
                let message = format!(
                    "`{name}` is not read, as the site does not serve this folder; name it too if a build copies it"
                );
                self.report.add(self.files.diagnostic(Severity::Note, NOT_SERVED, message, &candidate.path));
            }
            return;
        };
        let has_no_base_path = url.starts_with("_content");
        let remedy = match url.iter().any(|part| part == "App_Plugins") {
            true if has_no_base_path => "pack it with `<StaticWebAssetBasePath>/</StaticWebAssetBasePath>`".to_owned(),
            false if has_no_base_path => {
                "pack it with a `StaticWebAssetBasePath` such as `App_Plugins/Name`".to_owned()
            }
            _ => "move it there".to_owned(),
        };
        let message = format!(
            "Umbraco's server does not read this file of `{name}`: it is served as `{}`, and the server looks only in \
            App_Plugins and one folder below; {remedy}",
            shown(url)
        );
        // A stray file may be left over. A library whose only package file is out of reach is dead, unless C# stands in.
        let is_its_library =
            |part: &&Part| part.name.as_ref().is_some_and(|id| url.starts_with(format!("_content/{id}")));
        let severity = match parts.iter().find(is_its_library).unwrap_or(candidate.part) {
            Part { has_manifest_reader: true, .. } => Severity::Note,
            Part { name, .. } if !is_copy && (name.is_some() || has_no_base_path) => Severity::Error,
            _ => Severity::Warning,
        };
        self.report.add(self.files.diagnostic(severity, NOT_SERVED, message, &candidate.path));
        if !is_copy {
            let standing = if severity == Severity::Note { Standing::Unseen } else { Standing::Unlisted };
            self.add(name, &candidate.json, standing, &candidate.path);
        }
    }

    /// What has no package file: scripts that no package names, and assemblies that add manifests.
    fn add_unseen(&mut self, parts: &[Part], candidates: &[Candidate<'_>]) {
        // Without a package's file, its folder would look like one of these.
        if !self.search.include.is_empty() || !self.search.exclude.is_empty() {
            return;
        }
        let mut taken = rustc_hash::FxHashSet::default();
        for candidate in candidates {
            let text = format!("{} {}", shown(candidate.url.as_deref().unwrap_or(Path::new(""))), candidate.json)
                .to_lowercase();
            taken.extend(
                text.split("/app_plugins/").skip(1).filter_map(|rest| rest.split('/').next()).map(str::to_owned),
            );
        }
        let has_files = |part: &Part| candidates.iter().any(|x| std::ptr::eq(x.part, part) && x.url.is_some());
        for part in parts.iter().filter(|part| part.name.is_none() || !has_files(part)) {
            for (folder_name, folder) in part.plugin_folders(self.files) {
                let (name, old) = (part.name.as_ref().unwrap_or(&folder_name), folder.join("package.manifest"));
                if !taken.insert(folder_name.to_lowercase())
                    || self.is_known(name)
                    || !self.is_wanted(name, &Value::Null)
                {
                    continue;
                }
                if self.files.is_file(&old) && !part.has_manifest_reader {
                    let message =
                        format!("`{name}` is for Umbraco 13 or earlier: later servers read no package.manifest");
                    self.report.add(self.files.diagnostic(Severity::Warning, NOT_SERVED, message, &old));
                    self.add(name, &Value::Null, Standing::Unlisted, &old);
                } else if self.has_scripts(&folder, 3) {
                    self.add(name, &Value::Null, Standing::Unseen, &folder);
                }
            }
        }
        for part in parts.iter().filter(|part| part.has_manifest_reader && !has_files(part)) {
            // In a published site, only the likeness of their names ties an assembly to a folder.
            let letters = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
            let name = part.name.as_deref().unwrap_or_default();
            let is_its_own =
                |x: &SitePackage| x.standing == Standing::Unseen && letters(name).ends_with(&letters(&x.name));
            if !self.is_known(name) && !self.packages.iter().any(is_its_own) {
                self.add(name, &Value::Null, Standing::Unseen, &part.folder);
            }
        }
    }

    fn has_scripts(&self, folder: &Path, depth: usize) -> bool {
        self.files
            .list(folder)
            .iter()
            .map(|entry| folder.join(&entry.name))
            .any(|path| matches!(extension(&path), "js" | "mjs") || (depth > 0 && self.has_scripts(&path, depth - 1)))
    }
}

fn shown(url: &Path) -> String {
    url.iter().flat_map(|part| ["/".into(), part.to_string_lossy()]).collect()
}
