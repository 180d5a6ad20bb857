//! What is loaded for whom, and what each fault in an import costs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use registry::{BrokenImport, Certainty, Origin, PackageFacts};
use rustc_hash::FxHashSet;

use crate::LinkTarget;
use crate::eval::{Owner, Registered};
use crate::link::{Fault, FaultId, Linker, Node};
use crate::{Files, Report};

const MOST_NAMED: usize = 3;

/// Something that Umbraco loads a script for.
#[derive(Clone)]
pub struct Loader {
    pub alias: Option<String>,
    /// "the dashboard `Acme.Stock`".
    pub name: String,
}

impl Loader {
    pub fn of(registered: &Registered<'_>) -> Self {
        let Registered { alias, type_name, .. } = registered;
        Self { alias: Some((*alias).to_owned()), name: format!("the {type_name} `{alias}`") }
    }

    pub fn script(name: &str) -> Self {
        Self { alias: None, name: format!("`{name}`") }
    }
}

struct Loss {
    loader: Loader,
    /// How many manifests it would have registered.
    manifests: usize,
}

pub struct Linking<'a> {
    pub linker: Linker<'a>,
    pub package_files: Vec<PackageFacts>,
    /// The manifests that point at code and are not registered, since the script that holds them does not run.
    pub lost: Vec<Registered<'a>>,
    /// The package files whose URLs Umbraco may add a query to.
    pub busted_files: FxHashSet<PathBuf>,
    starts: Vec<(Loader, Node)>,
    losses: IndexMap<FaultId, Vec<Loss>>,
    /// The scripts whose loss has been worked out.
    pub rehearsed: FxHashSet<Node>,
}

impl<'a> Linking<'a> {
    pub fn new(files: &Files, target: LinkTarget<'a>) -> Self {
        Self {
            linker: Linker::new(files, target),
            package_files: Vec::new(),
            lost: Vec::new(),
            busted_files: FxHashSet::default(),
            starts: Vec::new(),
            losses: IndexMap::new(),
            rehearsed: FxHashSet::default(),
        }
    }

    pub fn add_package_file(&mut self, files: &Files, path: &Path, owner: &Arc<Owner>) {
        let text = files.read(path, &mut Report::default()).unwrap_or_default();
        let package: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
        let origin = Origin { file: Some(files.name(path).into()), ..Origin::package(&owner.name) };
        self.linker.add_import_map(&text, &package, &origin, owner);
        self.busted_files.extend((package["allowCacheBusting"] != false).then(|| path.to_owned()));
        self.package_files.push(PackageFacts {
            origin,
            version: package["version"].as_str().map(str::to_owned),
            is_public: package["allowPublicAccess"] == true,
        });
    }

    /// Notes that `loader` loads `start`, and gives the fault that surely keeps it from that.
    pub fn add_start(&mut self, loader: &Loader, start: Node) -> Option<Fault> {
        self.starts.push((loader.clone(), start));
        for fault in self.linker.faults_of(start) {
            let losses = self.losses.entry(fault).or_default();
            if losses.last().is_none_or(|loss| loss.loader.name != loader.name) {
                losses.push(Loss { loader: loader.clone(), manifests: 0 });
            }
        }
        self.sure_fault(start)
    }

    pub fn sure_fault(&mut self, start: Node) -> Option<Fault> {
        let faults = self.linker.faults_of(start).into_iter();
        faults.map(|fault| self.linker.fault(fault)).find(|fault| fault.certainty == Certainty::Sure).cloned()
    }

    pub fn count_lost(&mut self, loader: &Loader, manifests: usize) {
        let losses = self.losses.values_mut().flatten().filter(|loss| loss.loader.name == loader.name);
        losses.for_each(|loss| loss.manifests = manifests);
    }

    /// Each fault once, with all that it costs.
    pub fn broken_imports(&mut self) -> Vec<BrokenImport> {
        let broken = |Fault { origin, cause, remedy, certainty }: Fault, loader: Option<&Loader>, loss: String| {
            let alias = loader.and_then(|loader| loader.alias.clone());
            BrokenImport { origin, alias, what: format!("{loss}: {cause}"), remedy, certainty }
        };
        let mut imports = Vec::new();
        for (fault, losses) in &mut self.losses {
            losses.sort_by_key(|loss| std::cmp::Reverse(loss.manifests));
            imports.push(broken(self.linker.fault(*fault).clone(), Some(&losses[0].loader), describe(losses)));
        }
        // A bundle leads to all that its manifests load, so those are asked first.
        let (mut seen, mut said) = (FxHashSet::default(), FxHashSet::from_iter(self.losses.keys().copied()));
        seen.extend(self.starts.iter().map(|(_, start)| *start));
        for (loader, start) in self.starts.iter().rev() {
            for fault in self.linker.later_faults_of(*start, &mut seen).into_iter().filter(|x| said.insert(*x)) {
                let loss = format!("a part of {} fails when it is needed", loader.name);
                imports.push(broken(self.linker.fault(fault).clone(), Some(loader), loss));
            }
        }
        let members = self.linker.undefined_members().into_iter();
        imports.extend(members.map(|fault| broken(fault, None, "this throws when it runs".to_owned())));
        imports
    }
}

/// The gravest loss comes first.
fn describe(losses: &[Loss]) -> String {
    match losses {
        [Loss { loader, manifests: 1 }, ..] => {
            format!("{} does not load, so its manifest is not registered", loader.name)
        }
        [Loss { loader, manifests: count @ 2.. }, ..] => {
            format!("{} does not load, so none of its {count} manifests is registered", loader.name)
        }
        [only] => format!("{} does not load", only.loader.name),
        _ => {
            let mut names: Vec<_> = losses.iter().take(MOST_NAMED).map(|loss| loss.loader.name.clone()).collect();
            names.extend((losses.len() > MOST_NAMED).then(|| format!("{} more", losses.len() - MOST_NAMED)));
            let last = names.pop().unwrap_or_default();
            format!("{} and {last} do not load", names.join(", "))
        }
    }
}
