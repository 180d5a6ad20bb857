//! What loads along with a script.
//!
//! A bundler drops the statements that nothing uses, and puts a module in the chunk of those that need it. So in
//! source, an import breaks only what the browser would really load with it.

use rustc_hash::FxHashSet;

use super::scripts::{Build, Link, Script, ScriptId};
use super::sources::Source;
use super::uses::{LazyImport, Part};
use super::{FaultId, Linker};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    /// A script as `import()` gives it.
    Root(ScriptId),
    /// An `import()`, by its part and its place there.
    Lazy(ScriptId, usize, usize),
    /// A script that an `import` statement names.
    Script(ScriptId),
    /// All that is kept of a script.
    Body(ScriptId),
    Exports(ScriptId),
    Part(ScriptId, usize),
    Binding(ScriptId, usize),
}

impl Node {
    pub(super) fn script(self) -> ScriptId {
        match self {
            Self::Root(id) | Self::Script(id) | Self::Body(id) | Self::Exports(id) => id,
            Self::Lazy(id, ..) | Self::Part(id, _) | Self::Binding(id, _) => id,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// What must the build keep?
    Kept,
    /// What does the browser load at once?
    Loaded,
    /// What may it load, then or later?
    LoadedLater,
}

impl Script {
    fn lazy_source(&self, part: usize, index: usize) -> &Source {
        &self.lazy_sources[&self.outline.parts[part].lazy_imports[index].offset]
    }
}

impl Linker<'_> {
    fn follow(&self, node: Node, question: Question, next: &mut Vec<Node>) {
        let id = node.script();
        let script = &self.scripts[id];
        let (outline, is_bundled) = (&script.outline, matches!(script.build, Build::Bundled { .. }));
        let script_of = |source: &Source| if let Source::Script(id) = source { Some(*id) } else { None };
        let parts = || outline.parts.iter().enumerate();
        match node {
            Node::Root(_) => next.extend([Node::Script(id), Node::Exports(id)]),
            Node::Lazy(_, part, index) => next.extend(script_of(script.lazy_source(part, index)).map(Node::Root)),
            Node::Script(_) => {
                next.extend(script.sources.iter().filter_map(script_of).map(Node::Script));
                next.extend((!is_bundled).then_some(Node::Body(id)));
                next.extend(parts().filter(|(_, part)| part.has_effects).map(|(index, _)| Node::Part(id, index)));
            }
            Node::Body(_) => {
                let all = parts().map(|(index, _)| Node::Part(id, index));
                next.extend(all.filter(|part| !is_bundled || self.kept.contains(part)));
                let imports = outline.bindings.iter().enumerate().filter(|(_, binding)| binding.import.is_some());
                next.extend(imports.filter(|_| !is_bundled).map(|(index, _)| Node::Binding(id, index)));
            }
            Node::Exports(_) => {
                next.extend(outline.exports.values().map(|binding| Node::Binding(id, *binding)));
                next.extend(outline.stars.iter().filter_map(|x| script_of(&script.sources[*x])).map(Node::Exports));
            }
            Node::Part(_, index) => {
                let Part { uses, lazy_imports, .. } = &outline.parts[index];
                next.extend(uses.iter().map(|binding| Node::Binding(id, *binding)));
                next.extend((question != Question::Kept).then_some(Node::Body(id)));
                let is_own = |lazy: &LazyImport| script_of(&script.lazy_sources[&lazy.offset]).is_some();
                let followed = lazy_imports.iter().enumerate().filter(|(_, lazy)| match question {
                    Question::Kept => true,
                    _ if script.build == (Build::Bundled { is_one_chunk: true }) && is_own(lazy) => true,
                    Question::Loaded => !lazy.is_caught && lazy.is_awaited_at_top,
                    Question::LoadedLater => !lazy.is_caught,
                });
                next.extend(followed.map(|(place, _)| Node::Lazy(id, index, place)));
            }
            Node::Binding(_, index) => {
                next.extend(outline.bindings[index].parts.iter().map(|part| Node::Part(id, *part)));
                if let Link::To(target) = script.links[index] {
                    next.push(target);
                }
            }
        }
    }

    /// The nodes that `start` leads to and that `is_new` accepts.
    fn walk(&self, start: Node, question: Question, mut is_new: impl FnMut(Node) -> bool) -> Vec<Node> {
        let (mut reached, mut pending) = (Vec::new(), vec![start]);
        while let Some(node) = pending.pop() {
            if is_new(node) {
                reached.push(node);
                self.follow(node, question, &mut pending);
            }
        }
        reached
    }

    fn faults_in(&self, nodes: &[Node]) -> Vec<FaultId> {
        let mut faults = Vec::new();
        for node in nodes {
            let script = &self.scripts[node.script()];
            match *node {
                Node::Script(_) => {
                    faults.extend(script.outline.requests.iter().filter_map(|x| script.broken.get(&x.offset)))
                }
                Node::Lazy(_, part, index) => {
                    faults.extend(script.broken.get(&script.outline.parts[part].lazy_imports[index].offset));
                }
                Node::Binding(_, index) => {
                    if let Link::Broken(fault) = script.links[index] {
                        faults.push(fault);
                    }
                }
                _ => {}
            }
        }
        faults.sort_unstable();
        faults
    }

    pub(super) fn keep(&mut self, root: Node) {
        let mut kept = std::mem::take(&mut self.kept);
        self.walk(root, Question::Kept, |node| kept.insert(node));
        self.kept = kept;
    }

    /// Each part that the build keeps, with its script.
    pub(super) fn kept_parts(&self) -> impl Iterator<Item = (ScriptId, &Part)> {
        self.scripts.iter().enumerate().flat_map(move |(id, script)| {
            let parts = script.outline.parts.iter().enumerate();
            parts.filter(move |(index, _)| self.kept.contains(&Node::Part(id, *index))).map(move |(_, x)| (id, x))
        })
    }

    pub(super) fn loaded_with(&self, start: Node) -> Vec<Node> {
        let mut seen = FxHashSet::default();
        self.walk(start, Question::Loaded, |node| seen.insert(node))
    }

    /// The faults that keep `start` from loading.
    pub fn faults_of(&mut self, start: Node) -> Vec<FaultId> {
        if self.faults.is_empty() {
            return Vec::new();
        }
        let mut seen = FxHashSet::default();
        let reached = self.walk(start, Question::Loaded, |node| !self.sound.contains(&node) && seen.insert(node));
        let faults = self.faults_in(&reached);
        if faults.is_empty() {
            self.sound.extend(reached);
        }
        faults
    }

    /// The names of the files that load with `start`.
    pub fn files_of(&self, start: Node) -> FxHashSet<String> {
        let scripts = self.loaded_with(start).into_iter().filter(|node| matches!(node, Node::Script(_)));
        scripts.map(|node| self.files.name(&self.scripts[node.script()].path)).collect()
    }

    /// Each `import()` that `start` leads to, unless nothing at all has a fault.
    pub fn doubtful_imports(&self, start: Node) -> Vec<Node> {
        let mut seen = FxHashSet::default();
        let reached = self.walk(start, Question::LoadedLater, |node| !self.faults.is_empty() && seen.insert(node));
        reached.into_iter().filter(|node| matches!(node, Node::Lazy(..))).collect()
    }

    /// The faults in all that `start` may load, but for what `seen` holds or leads to.
    pub fn later_faults_of(&self, start: Node, seen: &mut FxHashSet<Node>) -> Vec<FaultId> {
        if self.faults.is_empty() {
            return Vec::new();
        }
        seen.remove(&start);
        self.faults_in(&self.walk(start, Question::LoadedLater, |node| seen.insert(node)))
    }
}
