//! Opens a script with all that it imports, and finds where each import leads.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_span::SourceType;
use registry::Origin;
use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Depth, Import, Outline};
use super::sources::Source;
use super::uses::{Piece, Text};
use super::{FaultId, Linker, Node};
use crate::eval::Owner;
use crate::files::{extension, file_name, folder_of, is_script};
use crate::resolve::{Resolver, keeps_imports};
use crate::text::LineIndex;
use crate::{Report, limits, nesting};

pub type ScriptId = usize;

/// How many constants may refer to one another in a text.
const MOST_HOPS: usize = 64;

/// What happens to a script before the browser gets it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Build {
    /// Nothing, so every import must name a URL, or something in the import map.
    Served,
    /// Vite bundles it, and drops the code that nothing uses.
    Bundled { is_one_chunk: bool },
    /// Some other tool may resolve its imports.
    Unknown,
}

/// Where an imported name leads.
#[derive(Debug, Clone, Copy, Default)]
pub enum Link {
    /// To core, to a library, or to what cannot be read. Also a name that is no import.
    #[default]
    Outside,
    To(Node),
    Broken(FaultId),
}

pub struct Script {
    pub path: PathBuf,
    pub build: Build,
    pub owner: Arc<Owner>,
    pub outline: Rc<Outline>,
    /// For each request.
    pub sources: Vec<Source>,
    /// For each `import()`, by its offset.
    pub lazy_sources: FxHashMap<u32, Source>,
    /// The part and index of each `import()`, by the start of each function around it.
    pub loaders: FxHashMap<u32, Vec<(usize, usize)>>,
    /// The fault in a specifier, by its offset.
    pub broken: FxHashMap<u32, FaultId>,
    /// For each binding.
    pub links: Vec<Link>,
    table: OnceCell<Table>,
    text: String,
    positions: OnceCell<(Arc<str>, LineIndex)>,
}

/// What a script exports, through its `export *` statements too.
#[derive(Default)]
pub struct Table {
    pub names: FxHashMap<String, Node>,
    core_modules: Vec<String>,
    is_open: bool,
}

impl Linker<'_> {
    /// Links a script that Umbraco imports, and gives what stands for that. `is_at_url` says that a URL names it.
    pub fn open(&mut self, resolver: &mut Resolver, path: &Path, owner: &Arc<Owner>, is_at_url: bool) -> Node {
        let first = self.scripts.len();
        let root = self.add(path, build_of(resolver, path, is_at_url), owner);
        let mut roots = vec![root];
        // What one entry of a build uses stays in the chunks that it shares with the others.
        let project = resolver.projects.all().find(|project| project.entries.iter().any(|x| x.source == path));
        for entry in project.cloned().iter().filter(|_| root >= first).flat_map(|project| &project.entries) {
            roots.push(self.add(&entry.source, self.scripts[root].build, owner));
        }
        let (mut next, mut arena) = (first, Allocator::default());
        while next < self.scripts.len() {
            arena.reset();
            self.read(next, &arena);
            roots.extend(self.find_sources(resolver, next));
            next += 1;
        }
        (first..next).for_each(|id| self.link(id));
        roots.into_iter().for_each(|id| self.keep(Node::Root(id)));
        Node::Root(root)
    }

    /// The one `import()` in the function that begins at `offset` of a script.
    pub fn loader(&mut self, resolver: &mut Resolver, path: &Path, offset: u32, owner: &Arc<Owner>) -> Option<Node> {
        let id = self.ids.get(path).copied().or_else(|| Some(self.open(resolver, path, owner, false).script()))?;
        let &[(part, index)] = self.scripts[id].loaders.get(&offset)?.as_slice() else { return None };
        (!self.scripts[id].outline.parts[part].lazy_imports[index].is_caught).then_some(Node::Lazy(id, part, index))
    }

    pub(super) fn add(&mut self, path: &Path, build: Build, owner: &Arc<Owner>) -> ScriptId {
        if let Some(id) = self.ids.get(path) {
            return *id;
        }
        // Links could give one file endless names.
        let identity = self.files.system.canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let id = *self.ids.entry(identity).or_insert(self.scripts.len());
        self.ids.insert(path.to_owned(), id);
        if id == self.scripts.len() {
            self.scripts.push(Script {
                path: path.to_owned(),
                build,
                owner: owner.clone(),
                outline: Rc::default(),
                sources: Vec::new(),
                lazy_sources: FxHashMap::default(),
                loaders: FxHashMap::default(),
                broken: FxHashMap::default(),
                links: Vec::new(),
                table: OnceCell::new(),
                text: String::new(),
                positions: OnceCell::new(),
            });
        }
        id
    }

    /// A script that cannot be read may export anything. The evaluator reports it.
    fn read(&mut self, id: ScriptId, arena: &Allocator) {
        let path = self.scripts[id].path.clone();
        let language = SourceType::from_path(file_name(&path).to_ascii_lowercase()).unwrap_or_default();
        let is_verbatim = language.is_typescript() && self.is_verbatim(folder_of(&path));
        let (script, depth) = (&mut self.scripts[id], if is_verbatim { Depth::Verbatim } else { Depth::Whole });
        if !is_script(&script.path) || language.is_typescript_definition() {
            return;
        }
        let Ok(text) = self.files.read(&script.path, &mut Report::default()) else { return };
        let outline = nesting::too_deep(&text).is_none().then(|| Outline::of(&text, language, depth, arena));
        script.outline = Rc::new(outline.flatten().filter(|x| x.requests.len() <= limits::IMPORTS).unwrap_or_default());
        script.text = text;
        for (part, lazy_imports) in script.outline.parts.iter().map(|part| &part.lazy_imports).enumerate() {
            for (index, lazy) in lazy_imports.iter().enumerate() {
                lazy.functions.iter().for_each(|start| script.loaders.entry(*start).or_default().push((part, index)));
            }
        }
    }

    /// Whether the nearest tsconfig in the npm package keeps the imports that are not used.
    fn is_verbatim(&mut self, folder: &Path) -> bool {
        if let Some(known) = self.verbatim_folders.get(folder) {
            return *known;
        }
        let config = folder.join("tsconfig.json");
        let is_verbatim = match folder.parent() {
            _ if self.files.is_file(&config) => keeps_imports(&self.files, &config),
            Some(parent) if !self.files.is_file(&folder.join("package.json")) => self.is_verbatim(parent),
            _ => false,
        };
        *self.verbatim_folders.entry(folder.to_owned()).or_insert(is_verbatim)
    }

    fn link(&mut self, id: ScriptId) {
        let script = &self.scripts[id];
        let outline = script.outline.clone();
        let requests = outline.requests.iter().map(|x| (x.offset, &x.specifier)).zip(&script.sources);
        let lazy = outline.parts.iter().flat_map(|part| &part.lazy_imports);
        let lazy = lazy.map(|x| ((x.offset, &x.specifier), &script.lazy_sources[&x.offset]));
        let faults = requests.chain(lazy).filter_map(|((offset, specifier), source)| {
            Some((offset, self.module_fault(id, offset, specifier, source)?))
        });
        for (offset, fault) in faults.collect::<Vec<_>>() {
            self.scripts[id].broken.insert(offset, self.faults.len());
            self.faults.push(fault);
        }
        for binding in &outline.bindings {
            let import = binding.import.as_ref().filter(|import| !import.is_erased);
            // In TypeScript, a name that is only passed on may be a type's.
            let may_be_type = outline.is_typescript && !binding.is_used;
            let link = import.map(|import| self.link_import(id, import, may_be_type));
            self.scripts[id].links.push(link.unwrap_or_default());
        }
    }

    fn link_import(&mut self, id: ScriptId, import: &Import, may_be_type: bool) -> Link {
        let fault = match (&self.scripts[id].sources[import.request], &import.name) {
            (Source::Script(source), None) => return Link::To(Node::Exports(*source)),
            (Source::Script(source), Some(name)) => {
                let table = self.table(*source);
                if let Some(binding) = table.names.get(name) {
                    return Link::To(*binding);
                }
                let is_cores = table.core_modules.iter().any(|x| self.release.exports(x, name) != Some(false));
                let may_be_there = may_be_type || ((table.is_open || is_cores) && name != "default");
                let is_missing = !may_be_there && self.scripts[*source].outline.has_known_exports;
                is_missing.then(|| self.own_name_fault(id, import, name, *source))
            }
            (Source::Core(subpath), Some(name)) if self.release.exports(subpath, name) == Some(false) => {
                self.core_name_fault(id, import.offset, subpath, name, may_be_type)
            }
            _ => None,
        };
        let Some(fault) = fault else { return Link::Outside };
        self.faults.push(fault);
        Link::Broken(self.faults.len() - 1)
    }

    pub(super) fn table(&self, root: ScriptId) -> &Table {
        self.scripts[root].table.get_or_init(|| {
            let (mut table, mut seen, mut pending) = (Table::default(), FxHashSet::default(), VecDeque::from([root]));
            while let Some(id) = pending.pop_front() {
                if !seen.insert(id) {
                    continue;
                }
                let Script { outline, sources, .. } = &self.scripts[id];
                table.is_open |= !outline.has_known_exports;
                for (name, binding) in outline.exports.iter().filter(|(name, _)| *name != "default" || id == root) {
                    table.names.entry(name.clone()).or_insert(Node::Binding(id, *binding));
                }
                for request in &outline.stars {
                    match &sources[*request] {
                        Source::Script(source) => pending.push_back(*source),
                        Source::Core(subpath) => table.core_modules.push(subpath.clone()),
                        _ => table.is_open = true,
                    }
                }
            }
            table
        })
    }

    pub(super) fn origin(&self, id: ScriptId, offset: u32) -> Origin {
        let script = &self.scripts[id];
        let (file, lines) =
            script.positions.get_or_init(|| (self.files.name(&script.path).into(), LineIndex::new(&script.text)));
        let (line, column) = lines.position(offset);
        Origin { package: script.owner.name.clone(), file: Some(file.clone()), line: Some(line), column: Some(column) }
    }

    /// The value of a text, if its constants are the package's own.
    pub(super) fn evaluate(&self, id: ScriptId, text: &Text) -> Option<String> {
        let (mut value, mut pending) = (String::new(), Vec::from_iter(text.0.iter().rev().map(|x| (id, x.clone()))));
        for _ in 0..MOST_HOPS {
            match pending.pop() {
                None => return Some(value),
                Some((_, Piece::Literal(literal))) => value += &literal,
                Some((id, Piece::Binding(binding))) => match self.scripts[id].links[binding] {
                    Link::To(Node::Binding(id, binding)) => pending.push((id, Piece::Binding(binding))),
                    _ => {
                        let text = self.scripts[id].outline.bindings[binding].text.as_ref()?;
                        pending.extend(text.0.iter().rev().map(|piece| (id, piece.clone())));
                    }
                },
            }
        }
        None
    }
}

pub fn build_of(resolver: &Resolver, path: &Path, is_at_url: bool) -> Build {
    let is_plain = matches!(extension(path), "js" | "mjs");
    let is_in_web_root = path.iter().any(|part| part == "wwwroot" || part.eq_ignore_ascii_case("App_Plugins"));
    let projects = || resolver.projects.all().filter(|project| !project.entries.is_empty());
    let of_entry = projects().find(|project| project.entries.iter().any(|entry| entry.source == path));
    if of_entry.is_none() && is_plain && (is_at_url || is_in_web_root) {
        return Build::Served;
    }
    let project = of_entry.or_else(|| projects().filter(|project| path.starts_with(&project.root)).last());
    project.map_or(Build::Unknown, |project| Build::Bundled { is_one_chunk: project.is_one_chunk })
}
