//! Which package each extension and script belongs to. The registry itself does not know.

use std::collections::HashMap;

use registry::{CORE_PACKAGE, Extension, Graph};

use crate::facts::{ServerPackage, Survey};
use crate::stack::{frames, path_of};

#[derive(Debug, Default)]
pub struct Owners {
    pub packages: Vec<ServerPackage>,
    by_alias: HashMap<String, String>,
    /// The path of each script that a package's own file names, with the package.
    scripts: Vec<(String, String)>,
}

/// The scripts that a manifest names by URL, as paths.
pub fn scripts_of(extension: Extension<'_>) -> impl Iterator<Item = &str> {
    let named = ["js", "element", "api"].into_iter().filter_map(move |field| extension.text(field));
    named.filter(|url| url.contains('/')).map(path_of)
}

fn shared_folders(a: &str, b: &str) -> usize {
    fn folders(path: &str) -> impl Iterator<Item = &str> {
        path.rsplit_once('/').unwrap_or_default().0.split('/').filter(|folder| !folder.is_empty())
    }
    let shared = folders(a).zip(folders(b)).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    // Every package is in App_Plugins, so that alone is no kinship.
    let is_same_folder = shared == folders(a).count() && shared == folders(b).count();
    if shared > 1 || is_same_folder { shared } else { 0 }
}

impl Owners {
    pub fn new(survey: &Survey, graph: &Graph) -> Self {
        let mut owners = Self { packages: survey.packages.clone(), ..Self::default() };
        for ServerPackage { name, aliases, .. } in &survey.packages {
            for alias in aliases {
                let scripts = graph.get(alias).into_iter().flat_map(scripts_of);
                owners.scripts.extend(scripts.map(|path| (path.to_owned(), name.clone())));
                owners.by_alias.entry(alias.clone()).or_insert_with(|| name.clone());
            }
        }
        for (alias, stack) in &survey.registrations {
            if let Some(package) = frames(stack).find_map(|frame| owners.of_script(frame.script)) {
                let package = package.to_owned();
                owners.by_alias.entry(alias.clone()).or_insert(package);
            }
        }
        let mut bundles: Vec<String> = owners.by_alias.keys().cloned().collect();
        bundles.sort();
        while let Some(bundle) = bundles.pop() {
            for alias in survey.bundles.get(&bundle).into_iter().flatten() {
                if !owners.by_alias.contains_key(alias) {
                    owners.by_alias.insert(alias.clone(), owners.by_alias[&bundle].clone());
                    bundles.push(alias.clone());
                }
            }
        }
        for extension in graph.extensions().filter(|extension| extension.origin().is_core()) {
            owners.by_alias.entry(extension.alias().to_owned()).or_insert_with(|| CORE_PACKAGE.to_owned());
        }
        owners
    }

    pub fn of(&self, alias: &str) -> Option<&str> {
        self.by_alias.get(alias).map(String::as_str)
    }

    pub fn is_core(&self, alias: &str) -> bool {
        self.of(alias) == Some(CORE_PACKAGE)
    }

    /// The package that names the script, or else one in the nearest folder. None for Umbraco's own.
    pub fn of_script(&self, url: &str) -> Option<&str> {
        let path = path_of(url);
        let nearness = |known: &str| (known == path, shared_folders(known, path));
        let (known, package) = self.scripts.iter().max_by_key(|(known, _)| nearness(known))?;
        (nearness(known) > (false, 0)).then_some(package)
    }
}
