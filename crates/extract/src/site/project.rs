//! A `.csproj`, as far as it can be read without MSBuild.

use std::path::{Path, PathBuf};

use registry::{Diagnostic, Severity};
use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::part::Part;
use super::xml;
use crate::files::folder_of;
use crate::{Files, Report};

#[derive(Debug, Default)]
pub struct Project {
    pub path: PathBuf,
    name: String,
    sdks: Vec<String>,
    /// By their names in lower case. Conditions are not judged, so the last value counts.
    properties: FxHashMap<String, String>,
    /// Whether it imports a file, which may set any property.
    has_imports: bool,
    references: Vec<String>,
    /// By the package's id in lower case. None where it depends on a condition.
    versions: FxHashMap<String, Option<String>>,
}

impl Project {
    pub fn read(files: &Files, path: &Path, report: &mut Report) -> Result<Self, Box<Diagnostic>> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let properties = [("msbuildprojectname".to_owned(), name.clone())].into_iter().collect();
        let mut project = Self { path: path.to_owned(), name, properties, ..Self::default() };
        let shared = |name| path.ancestors().skip(1).map(|folder| folder.join(name)).find(|path| files.is_file(path));
        let [props, versions, targets] =
            ["Directory.Build.props", "Directory.Packages.props", "Directory.Build.targets"].map(shared);
        let sources = [props, versions, Some(path.to_owned()), targets];
        for source in sources.into_iter().flatten() {
            xml::read(files, &source, report, |root| project.add(root))?;
        }
        Ok(project)
    }

    fn add(&mut self, root: Node<'_, '_>) {
        let sdks = xml::elements(root, "Sdk").filter_map(|sdk| sdk.attribute("Name"));
        self.sdks.extend(root.attribute("Sdk").into_iter().chain(sdks).map(str::to_lowercase));
        self.has_imports |= xml::elements(root, "Import").next().is_some();
        for property in xml::elements(root, "PropertyGroup").flat_map(|group| group.children()).filter(Node::is_element)
        {
            let value = self.expanded(xml::text(property));
            self.properties.insert(property.tag_name().name().to_lowercase(), value);
        }
        let is_certain = |node: &Node<'_, '_>| {
            node.ancestors().all(|x| !x.has_attribute("Condition") && !x.has_tag_name("Otherwise"))
        };
        for item in ["PackageVersion", "PackageReference"].iter().flat_map(|name| xml::elements(root, name)) {
            let Some(id) = item.attribute("Include").or(item.attribute("Update")) else { continue };
            if item.has_tag_name("PackageReference") && item.has_attribute("Include") && is_certain(&item) {
                self.references.push(id.to_owned());
            }
            if let Some(version) = item.attribute("VersionOverride").or(item.attribute("Version")) {
                self.versions.insert(id.to_lowercase(), is_certain(&item).then(|| self.expanded(version)));
            }
        }
    }

    /// The id of each package that it always asks for, with the version if that is certain too.
    pub fn references(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.references.iter().map(|id| (id.as_str(), self.versions.get(&id.to_lowercase()).and_then(Option::as_deref)))
    }

    fn property(&self, name: &str) -> Option<&str> {
        let default = || match name {
            "packageid" => self.property("assemblyname"),
            "assemblyname" | "projectname" | "rootnamespace" => Some(self.name.as_str()),
            _ => None,
        };
        self.properties.get(name).map(String::as_str).or_else(default)
    }

    /// Puts in each `$(Property)` that is known. The length is bounded, as properties can double one another.
    fn expanded(&self, text: &str) -> String {
        let mut parts = text.split("$(");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |done, part| {
            let known =
                part.split_once(')').and_then(|(name, rest)| Some((self.property(&name.to_lowercase())?, rest)));
            match known.filter(|(value, _)| done.len() + value.len() < 1024) {
                Some((value, rest)) => done + value + rest,
                None => done + "$(" + part,
            }
        })
    }

    fn uses(&self, sdk: &str) -> bool {
        self.sdks.iter().any(|each| each.contains(sdk))
    }

    pub fn is_site(&self) -> bool {
        self.uses("microsoft.net.sdk.web")
    }

    /// What it gives to a site that it is, or that refers to it.
    pub fn part(&self, files: &Files, report: &mut Report) -> Part {
        let folder = folder_of(&self.path);
        if self.is_site() {
            return Part { is_source: true, ..Part::site(folder) };
        }
        let mut part = Part { is_source: true, ..Part::packed(&self.name, folder) };
        if self.uses("microsoft.net.sdk.razor") {
            part.serve(&self.base_path(files, report), folder.join("wwwroot"));
        }
        part.serve("App_Plugins", folder.join("App_Plugins"));
        part
    }

    fn base_path(&self, files: &Files, report: &mut Report) -> String {
        let web = folder_of(&self.path).join("wwwroot");
        match self.property("staticwebassetbasepath").filter(|path| !path.is_empty()) {
            Some(path) if !path.contains("$(") => path.to_owned(),
            None if !self.has_imports => self.expanded("_content/$(PackageId)"),
            _ => {
                let is_rooted = files.is_folder(&web.join("App_Plugins"));
                let guess = if is_rooted { "/".to_owned() } else { format!("App_Plugins/{}", self.name) };
                if files.is_folder(&web) {
                    let message = format!(
                        "only MSBuild can tell this project's `StaticWebAssetBasePath`, so `{guess}` is assumed; \
                        name the published site to be sure"
                    );
                    report.add(files.diagnostic(Severity::Warning, "unread-value", message, &self.path));
                }
                guess
            }
        }
    }

    /// Its `project.assets.json`: in `obj`, or where .NET's artifacts layout puts it.
    pub fn assets_file(&self, files: &Files) -> Option<PathBuf> {
        let folder = folder_of(&self.path);
        let in_artifacts = folder.ancestors().map(|above| above.join("artifacts/obj").join(&self.name));
        let folders = [folder.join("obj")].into_iter().chain(in_artifacts);
        folders.map(|folder| folder.join("project.assets.json")).find(|path| files.is_file(path))
    }
}
