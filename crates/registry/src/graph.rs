use std::collections::HashMap;
use std::sync::OnceLock;

use indexmap::IndexSet;
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::links::{ENTITY_TYPE, references};
use crate::{Extension, Registry, Relation, Terms, js};

/// What a [`Link`] points at.
#[derive(Debug, Clone, Copy)]
pub enum Target<'a> {
    /// A registered extension of the right type.
    Extension(Extension<'a>),
    /// An entity type. These are not registered: naming one is enough.
    EntityType(&'a str),
    /// An alias that no extension of the right type has.
    Missing {
        /// The type that the link needs.
        type_name: &'a str,
        /// The alias that it names.
        alias: &'a str,
    },
}

/// One field of a manifest pointing at something else.
#[derive(Debug, Clone, Copy)]
pub struct Link<'a> {
    /// What the field means.
    pub relation: Relation,
    /// What it points at.
    pub target: Target<'a>,
}

/// The first nodes are the extensions, in registration order. The rest are `others`: entity types and missing aliases.
#[derive(Debug)]
struct Edges {
    graph: DiGraph<(), Relation>,
    others: IndexSet<(String, String)>,
}

/// A finished registry, indexed for questions. Links and terms are worked out when first asked for.
#[derive(Debug)]
pub struct Graph {
    registry: Registry,
    kind_indices: Vec<Option<usize>>,
    by_type: HashMap<String, Vec<usize>>,
    edges: OnceLock<Edges>,
    terms: OnceLock<Terms>,
}

impl Graph {
    /// Indexes a registry.
    pub fn new(registry: Registry) -> Self {
        let kind_indices = registry.manifests().map(|manifest| registry.kind_index(manifest)).collect();
        let mut graph =
            Self { registry, kind_indices, by_type: HashMap::new(), edges: OnceLock::new(), terms: OnceLock::new() };
        let mut by_type: HashMap<&str, Vec<(f64, usize)>> = HashMap::new();
        for (index, extension) in graph.extensions().enumerate() {
            by_type.entry(extension.type_name()).or_default().push((extension.weight(), index));
        }
        let ordered = |(type_name, members): (&str, Vec<(f64, usize)>)| {
            (type_name.to_owned(), js::heaviest_first(members, |x| x.0).into_iter().map(|(_, index)| index).collect())
        };
        graph.by_type = by_type.into_iter().map(ordered).collect();
        graph
    }

    /// The registry beneath.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    fn at(&self, index: usize) -> Extension<'_> {
        let kind = self.kind_indices[index].map(|kind| &self.registry.kinds()[kind]);
        Extension::new(&self.registry.indexed()[index], kind)
    }

    /// Every extension, in registration order.
    pub fn extensions(&self) -> impl Iterator<Item = Extension<'_>> {
        (0..self.kind_indices.len()).map(|index| self.at(index))
    }

    /// The extension with this alias.
    pub fn get(&self, alias: &str) -> Option<Extension<'_>> {
        self.registry.indexed().get_index_of(alias).map(|index| self.at(index))
    }

    /// The extension with this alias, if it has this type.
    pub fn get_of_type(&self, type_name: &str, alias: &str) -> Option<Extension<'_>> {
        self.get(alias).filter(|extension| extension.type_name() == type_name)
    }

    /// The extensions of one type, heaviest first. Ties keep their registration order.
    pub fn of_type<'a>(&'a self, type_name: &str) -> impl Iterator<Item = Extension<'a>> + use<'a> {
        self.by_type.get(type_name).into_iter().flatten().map(|index| self.at(*index))
    }

    /// Every type that some extension has, in no order.
    pub fn type_names(&self) -> impl Iterator<Item = &str> {
        self.by_type.keys().map(String::as_str)
    }

    /// The English terms.
    pub fn terms(&self) -> &Terms {
        self.terms.get_or_init(|| Terms::english(&self.registry))
    }

    fn edges(&self) -> &Edges {
        self.edges.get_or_init(|| {
            let count = self.kind_indices.len();
            let mut others = IndexSet::new();
            let mut edges = Vec::new();
            for (source, extension) in self.extensions().enumerate() {
                for link in references(extension) {
                    let registered = self.registry.indexed().get_full(link.name);
                    let target = match registered.filter(|(.., manifest)| manifest.type_name() == link.target_type) {
                        Some((index, ..)) => index,
                        None => count + others.insert_full((link.target_type.to_owned(), link.name.to_owned())).0,
                    };
                    edges.push((NodeIndex::new(source), NodeIndex::new(target), link.relation));
                }
            }
            // petgraph walks a node's edges newest first.
            Edges { graph: DiGraph::from_edges(edges.into_iter().rev()), others }
        })
    }

    fn target(&self, node: NodeIndex) -> Target<'_> {
        match node.index().checked_sub(self.kind_indices.len()).map(|index| &self.edges().others[index]) {
            None => Target::Extension(self.at(node.index())),
            Some((type_name, name)) if type_name == ENTITY_TYPE => Target::EntityType(name),
            Some((type_name, alias)) => Target::Missing { type_name, alias },
        }
    }

    /// Everything that an extension points at, links to nothing included.
    pub fn links<'a>(&'a self, from: Extension<'_>) -> impl Iterator<Item = Link<'a>> + use<'a> {
        let node = self.registry.indexed().get_index_of(from.alias()).map(NodeIndex::new);
        let edges = node.into_iter().flat_map(|node| self.edges().graph.edges(node));
        edges.map(|edge| Link { relation: *edge.weight(), target: self.target(edge.target()) })
    }

    /// The registered extensions of one type that `from` points at.
    pub fn targets<'a>(&'a self, from: Extension<'_>, relation: Relation, type_name: &str) -> Vec<Extension<'a>> {
        let wanted = |link: Link<'a>| match link.target {
            Target::Extension(to) if link.relation == relation && to.type_name() == type_name => Some(to),
            _ => None,
        };
        self.links(from).filter_map(wanted).collect()
    }

    /// The extensions of one type that point at `to`, heaviest first.
    pub fn sources(&self, to: Extension<'_>, relation: Relation, type_name: &str) -> Vec<Extension<'_>> {
        self.incoming(self.registry.indexed().get_index_of(to.alias()), relation, type_name)
    }

    /// The extensions of one type that point at an entity type, heaviest first.
    pub fn for_entity_type(&self, entity_type: &str, relation: Relation, type_name: &str) -> Vec<Extension<'_>> {
        let index = self.edges().others.get_index_of(&(ENTITY_TYPE.to_owned(), entity_type.to_owned()));
        self.incoming(index.map(|index| index + self.kind_indices.len()), relation, type_name)
    }

    fn incoming(&self, node: Option<usize>, relation: Relation, type_name: &str) -> Vec<Extension<'_>> {
        let mut sources: Vec<Extension<'_>> = node
            .into_iter()
            .flat_map(|node| self.edges().graph.edges_directed(NodeIndex::new(node), Direction::Incoming))
            .filter(|edge| *edge.weight() == relation)
            .map(|edge| self.at(edge.source().index()))
            .filter(|source| source.type_name() == type_name)
            .collect();
        sources.dedup_by_key(|source| source.alias());
        js::heaviest_first(sources, |source| source.weight())
    }

    /// Whether a manifest names this entity type.
    pub fn has_entity_type(&self, entity_type: &str) -> bool {
        self.edges().others.contains(&(ENTITY_TYPE.to_owned(), entity_type.to_owned()))
    }

    /// Every entity type that a manifest names.
    pub fn entity_types(&self) -> impl Iterator<Item = &str> {
        self.edges().others.iter().filter(|(type_name, _)| type_name == ENTITY_TYPE).map(|(_, name)| name.as_str())
    }
}
