//! A part of the graph of links between manifests.

use indexmap::{IndexMap, IndexSet};
use registry::{Extension, Relation, Target};

use crate::{Backoffice, Context, UnknownAlias};

/// The extensions and entity types near some extensions, and the links between them. [`formats::mermaid`] draws it.
///
/// [`formats::mermaid`]: crate::formats::mermaid
#[derive(Debug)]
pub struct Neighborhood {
    pub(crate) nodes: Vec<Node>,
    /// From one index into `nodes` to another.
    pub(crate) links: Vec<(usize, Relation, usize)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub name: String,
    /// The extension's type, or `entity type`.
    pub sort: String,
    pub owner: Owner,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Core,
    Package,
    /// An entity type, which is not registered.
    Nobody,
    /// Nothing has the alias that a link names.
    Missing,
}

impl From<Target<'_>> for Node {
    fn from(target: Target<'_>) -> Self {
        let (name, sort, owner) = match target {
            Target::Extension(x) => {
                (x.alias(), x.type_name(), if x.origin().is_core() { Owner::Core } else { Owner::Package })
            }
            Target::EntityType(name) => (name, "entity type", Owner::Nobody),
            Target::Missing { type_name, alias } => (alias, type_name, Owner::Missing),
        };
        Self { name: name.to_owned(), sort: sort.to_owned(), owner }
    }
}

impl Backoffice {
    /// All that is within `depth` links of an extension, in either direction.
    pub fn neighborhood(&self, alias: &str, depth: usize) -> Result<Neighborhood, UnknownAlias> {
        let Some(center) = self.navigator.graph().get(alias) else {
            // A kind, or a manifest that was dropped, has no links.
            let known = self.explain(alias, &Context::default())?;
            let node = Node { name: known.alias, sort: known.type_name, owner: Owner::Missing };
            return Ok(Neighborhood { nodes: vec![node], links: Vec::new() });
        };
        let mut neighbors: IndexMap<Node, Vec<Node>> = IndexMap::new();
        for (from, _, to) in self.links_from(|_| true) {
            // Half of core has the same few conditions, which makes no two of them neighbors.
            if to.sort != "condition" || to.name == alias {
                neighbors.entry(to.clone()).or_default().push(from.clone());
            }
            neighbors.entry(from).or_default().push(to);
        }
        let mut nodes = IndexSet::from([Node::from(Target::Extension(center))]);
        let mut visited = 0;
        for _ in 0..depth.min(neighbors.len()) {
            let ring = std::mem::replace(&mut visited, nodes.len())..nodes.len();
            for index in ring {
                nodes.extend(neighbors.get(&nodes[index]).into_iter().flatten().cloned());
            }
        }
        Ok(Neighborhood::new(nodes, self.links_from(|_| true)))
    }

    /// The packages' own extensions, and what those link to apart from conditions.
    pub fn packages_neighborhood(&self) -> Neighborhood {
        let links = || self.links_from(|x| !x.origin().is_core());
        let is_drawn = |(.., to): &(Node, Relation, Node)| to.sort != "condition" || to.owner != Owner::Core;
        Neighborhood::new(links().filter(is_drawn).flat_map(|(from, _, to)| [from, to]).collect(), links())
    }

    fn links_from(&self, keep: fn(&Extension<'_>) -> bool) -> impl Iterator<Item = (Node, Relation, Node)> {
        let graph = self.navigator.graph();
        graph.extensions().filter(keep).flat_map(move |from| {
            graph.links(from).map(move |link| (Target::Extension(from).into(), link.relation, link.target.into()))
        })
    }
}

impl Neighborhood {
    fn new(nodes: IndexSet<Node>, links: impl Iterator<Item = (Node, Relation, Node)>) -> Self {
        let within = |(from, relation, to)| {
            Some((nodes.get_index_of::<Node>(&from)?, relation, nodes.get_index_of::<Node>(&to)?))
        };
        let links: IndexSet<_> = links.filter_map(within).collect();
        Self { nodes: nodes.into_iter().collect(), links: links.into_iter().collect() }
    }
}
