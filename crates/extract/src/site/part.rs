//! One source of a site's files: the site itself, a project that it refers to, or a NuGet package.

use std::path::{Path, PathBuf};

use crate::{Files, limits};

#[derive(Debug, Default)]
pub struct Part {
    /// Of the NuGet package or the library. The site itself has none.
    pub name: Option<String>,
    pub folder: PathBuf,
    /// Each URL, with no slash before it, and the folder that is served there.
    pub served: Vec<(PathBuf, PathBuf)>,
    /// Whether it is a project, which may hold the source of its scripts.
    pub is_source: bool,
    /// Whether its C# gives the server manifests.
    pub has_manifest_reader: bool,
}

impl Part {
    pub fn site(folder: &Path) -> Self {
        let mut part = Self { folder: folder.to_owned(), ..Self::default() };
        part.serve("/", folder.join("wwwroot"));
        part.serve("App_Plugins", folder.join("App_Plugins"));
        part
    }

    pub fn packed(name: &str, folder: &Path) -> Self {
        Self { name: Some(name.to_owned()), folder: folder.to_owned(), ..Self::default() }
    }

    pub fn serve(&mut self, base_path: &str, folder: PathBuf) {
        let url = base_path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
        self.served.push((url, folder));
    }

    pub fn url_of(&self, file: &Path) -> Option<PathBuf> {
        self.served.iter().find_map(|(url, folder)| Some(url.join(file.strip_prefix(folder).ok()?)))
    }

    /// The folders that it serves right below `App_Plugins`, each with its name there.
    pub fn plugin_folders(&self, files: &Files) -> Vec<(String, PathBuf)> {
        let mut found = Vec::new();
        for (url, folder) in &self.served {
            let plugins = match url.strip_prefix("App_Plugins").map(|rest| rest.iter().next()) {
                Ok(Some(name)) => {
                    found.push((name.to_string_lossy().into_owned(), folder.clone()));
                    continue;
                }
                Ok(None) => folder.clone(),
                Err(_) if url.as_os_str().is_empty() => folder.join("App_Plugins"),
                Err(_) => continue,
            };
            found.extend(files.list(&plugins).into_iter().map(|entry| (entry.name.clone(), plugins.join(entry.name))));
        }
        found.retain(|(_, folder)| files.is_folder(folder));
        found
    }
}

/// Whether an assembly names the interface through which C# adds manifests. Its metadata has each name as plain text.
pub fn names_manifest_reader(files: &Files, assembly: &Path) -> bool {
    let bytes = files.system.read(assembly, limits::FILE_BYTES).unwrap_or_default();
    memchr::memmem::find(&bytes, b"IPackageManifestReader\0").is_some()
}
