//! Where a specifier leads, by the rules of the browser or of the tool that builds the script.

use std::path::{Path, PathBuf};

use registry::CORE_PACKAGE;

use super::Linker;
use super::scripts::{Build, ScriptId, build_of};
use crate::Report;
use crate::eval::Owner;
use crate::files::{extension, file_name, folder_of, is_script, join};
use crate::resolve::{Located, Resolver, Target, script_at};

#[derive(Debug, Clone)]
pub enum Source {
    Script(ScriptId),
    /// A subpath of core.
    Core(String),
    /// A library that is bundled, a style sheet, a script on another host, or a statement that TypeScript drops.
    Unknown,
    /// It begins as core's modules do, and is none of them.
    NoCoreModule,
    /// A served script names a file that is not there. This one nearly has that name.
    NoFile(Option<PathBuf>),
    /// The browser is asked for a package that no import map has.
    Unmapped,
    /// An import map sends it to this URL, where there is no file.
    MappedToNothing(String),
}

impl Linker<'_> {
    /// Resolves a script's specifiers. It gives the scripts that are entered through a URL, and so are kept whole.
    pub(super) fn find_sources(&mut self, resolver: &mut Resolver, id: ScriptId) -> Vec<ScriptId> {
        let (outline, mut entered) = (self.scripts[id].outline.clone(), Vec::new());
        for request in &outline.requests {
            let source = match request.is_erased {
                true => Source::Unknown,
                false => self.source(resolver, id, &request.specifier, request.offset, &mut entered),
            };
            self.scripts[id].sources.push(source);
        }
        for lazy in outline.parts.iter().flat_map(|part| &part.lazy_imports) {
            let source = self.source(resolver, id, &lazy.specifier, lazy.offset, &mut entered);
            self.scripts[id].lazy_sources.insert(lazy.offset, source);
        }
        entered
    }

    fn source(
        &mut self,
        resolver: &mut Resolver,
        id: ScriptId,
        specifier: &str,
        offset: u32,
        entered: &mut Vec<ScriptId>,
    ) -> Source {
        let (path, build, owner) = {
            let script = &self.scripts[id];
            (script.path.clone(), script.build, script.owner.clone())
        };
        let subpath = core_subpath(specifier);
        if let Some(subpath) = subpath.filter(|subpath| self.release.may_have_module(subpath)) {
            return Source::Core(subpath.to_owned());
        }
        let is_relative = specifier.starts_with("./") || specifier.starts_with("../");
        if is_relative && build == Build::Served {
            return match served_file(resolver, &path, specifier) {
                Ok(file) => {
                    let source = self.add(&file, build_of(resolver, &file, true), &owner);
                    self.add_import_address(source, specifier, false, id, offset);
                    Source::Script(source)
                }
                Err(source) => source,
            };
        }
        if build != Build::Served && subpath.is_none() && !specifier.starts_with('/') {
            match resolver.import(specifier, &path, false, &owner.folder, &mut Report::default()) {
                Target::Own(file) => return Source::Script(self.add(&file, build, &owner)),
                _ if is_relative => return Source::Unknown,
                _ => {}
            }
        }
        let (url, owner, is_busted) = match self.mapping(specifier) {
            Some((mapping, _)) if mapping.is_scoped => return Source::Unknown,
            // A prefix has no query, for the rest of the specifier follows it.
            Some((x, rest)) => (format!("{}{rest}", x.url), x.owner.clone(), x.allows_busting && rest.is_empty()),
            None if subpath.is_some() => return Source::NoCoreModule,
            None if specifier.starts_with('/') => (specifier.to_owned(), owner, false),
            None if build == Build::Served && !specifier.contains(':') => return Source::Unmapped,
            // What else a build leaves to the browser is most likely in a package that was not loaded.
            None if self.release.shared_module(specifier).is_some() && is_external(resolver, &path, specifier) => {
                return Source::Unmapped;
            }
            None => return Source::Unknown,
        };
        let Some(file) = script_behind(resolver, &url, &owner) else {
            return match is_missing(resolver, &url, &owner) {
                true if url != specifier => Source::MappedToNothing(url),
                true if build == Build::Served => Source::NoFile(None),
                _ => Source::Unknown,
            };
        };
        let source = self.add(&file, build_of(resolver, &file, true), &owner);
        self.add_import_address(source, &url, is_busted, id, offset);
        entered.push(source);
        Source::Script(source)
    }
}

/// What follows `@umbraco-cms/backoffice/`. The package's bare name gives an empty one.
pub fn core_subpath(specifier: &str) -> Option<&str> {
    let rest = specifier.strip_prefix(CORE_PACKAGE)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// Whether the Vite project around a script leaves an import as it is.
fn is_external(resolver: &Resolver, importer: &Path, specifier: &str) -> bool {
    let project = resolver.projects.all().filter(|project| importer.starts_with(&project.root)).last();
    let mut patterns = project.into_iter().flat_map(|project| &project.externals);
    patterns.any(|pattern| fancy_regex::Regex::new(pattern).is_ok_and(|x| x.is_match(specifier).unwrap_or(false)))
}

pub fn script_behind(resolver: &mut Resolver, url: &str, owner: &Owner) -> Option<PathBuf> {
    match resolver.script(url, &owner.folder, &mut Report::default()) {
        Located::Found(path) | Located::WrongCase(path) => Some(path).filter(|path| is_script(path)),
        _ => None,
    }
}

/// Whether there is no file at a URL and no build makes one. Another package's folder may only be absent from the inputs.
pub fn is_missing(resolver: &mut Resolver, url: &str, owner: &Owner) -> bool {
    let is_own = file_name(folder_of(&owner.folder)) != "App_Plugins"
        || is_in_site(resolver, &owner.folder.join("umbraco-package.json"))
        || url.split('/').any(|part| part.eq_ignore_ascii_case(file_name(&owner.folder)));
    is_own && matches!(resolver.script(url, &owner.folder, &mut Report::default()), Located::Missing)
}

/// Whether a file is in a site's web root, where all that is served is known.
fn is_in_site(resolver: &Resolver, file: &Path) -> bool {
    resolver.files.system.source(file).is_some()
}

/// A browser asks for exactly the file that is named: it adds no extension and no `index.js`.
fn served_file(resolver: &mut Resolver, importer: &Path, specifier: &str) -> Result<PathBuf, Source> {
    let path = specifier.split(['?', '#']).next().unwrap_or_default();
    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let named = join(folder_of(importer), &*path);
    let is_outside = path.starts_with("..") && !resolver.files.is_folder(folder_of(&named));
    match resolver.file(folder_of(importer), &parts) {
        Some(Located::Found(file)) if file == named || extension(&file) != "js" => {
            if is_script(&file) {
                Ok(file)
            } else {
                Err(Source::Unknown)
            }
        }
        Some(Located::Found(file) | Located::WrongCase(file)) => Err(Source::NoFile(Some(file))),
        // A build may put it beside this script, and a folder outside the package may be anyone's.
        _ if resolver.projects.publishing(importer).is_some() => Err(Source::Unknown),
        _ if is_outside && !is_in_site(resolver, importer) => Err(Source::Unknown),
        _ => Err(Source::NoFile(script_at(&resolver.files, &named))),
    }
}
