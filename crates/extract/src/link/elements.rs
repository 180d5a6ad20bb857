//! The custom elements and modals that scripts name.

use std::collections::BTreeSet;

use registry::ModalUse;

use super::scripts::Link;
use super::sources::Source;
use super::uses::Definition;
use super::{Linker, Node};

/// The custom elements that the packages define.
#[derive(Default)]
pub struct Elements<'l> {
    pub defined: BTreeSet<String>,
    /// What a definition whose name is handed in may get.
    mentioned: BTreeSet<&'l str>,
    has_computed: bool,
}

impl Elements<'_> {
    pub fn may_have(&self, name: &str) -> bool {
        self.has_computed || self.defined.contains(name) || self.mentioned.contains(name)
    }
}

impl Linker<'_> {
    pub fn elements(&self) -> Elements<'_> {
        let (mut elements, mut has_passed) = (Elements::default(), false);
        for (id, part) in self.kept_parts() {
            for definition in &part.definitions {
                match definition {
                    Definition::Named(named) => match self.evaluate(id, &named.text) {
                        Some(name) => _ = elements.defined.insert(name),
                        None if named.text.0.len() == 1 => has_passed = true,
                        None => elements.has_computed = true,
                    },
                    Definition::Passed => has_passed = true,
                    Definition::Computed => elements.has_computed = true,
                }
            }
        }
        let texts = self.scripts.iter().filter(|_| has_passed).flat_map(|script| &script.outline.tag_like_texts);
        Elements { mentioned: texts.map(String::as_str).collect(), ..elements }
    }

    /// The elements that loading `start` defines. `None` if it defines none, and loads something that was not read.
    pub fn defined_by(&self, start: Node) -> Option<Vec<String>> {
        let (mut names, mut is_read_whole) = (BTreeSet::new(), true);
        for node in self.loaded_with(start) {
            let (id, script) = (node.script(), &self.scripts[node.script()]);
            match node {
                Node::Script(_) => {
                    let mut sources = script.outline.requests.iter().zip(&script.sources);
                    let is_read = |source: &Source| matches!(source, Source::Script(_) | Source::Core(_));
                    is_read_whole &=
                        script.outline.has_known_exports && sources.all(|(x, to)| x.is_erased || is_read(to));
                }
                Node::Part(_, part) => {
                    names.extend(script.outline.parts[part].definitions.iter().filter_map(
                        |definition| match definition {
                            Definition::Named(named) => self.evaluate(id, &named.text),
                            _ => None,
                        },
                    ));
                }
                _ => {}
            }
        }
        (is_read_whole || !names.is_empty()).then(|| names.into_iter().collect())
    }

    /// The aliases that kept code opens a modal by. A token that nothing uses is left out.
    pub fn modals(&self) -> Vec<ModalUse> {
        let imported = self.kept.iter().filter_map(|node| match *node {
            Node::Binding(id, index) if self.scripts[id].outline.bindings[index].is_used => Some(*node),
            _ => None,
        });
        let mut used = rustc_hash::FxHashSet::default();
        for mut node in imported {
            while used.insert(node)
                && let Node::Binding(id, index) = node
                && let Link::To(next) = self.scripts[id].links[index]
            {
                node = next;
            }
        }
        let mut modals = Vec::new();
        for (id, part) in self.kept_parts() {
            let is_used =
                part.declares.is_empty() || part.declares.iter().any(|x| used.contains(&Node::Binding(id, *x)));
            modals.extend(part.modals.iter().filter(|modal| is_used || !modal.is_at_top).filter_map(|modal| {
                Some(ModalUse { alias: self.evaluate(id, &modal.text)?, origin: self.origin(id, modal.offset) })
            }));
        }
        modals
    }
}
