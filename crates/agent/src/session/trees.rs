//! Which trees to look in for an entity. A live registry has no hints, so the host asks trees for their roots.

use registry::{Extension, Relation};
use serde_json::json;

use super::{Answer, ErrorCode, Failure, Session, wire};
use navigator::nearest::{did_you_mean, nearest};

wire! { in
    pub(super) struct Scope {
        pub entity_type: Option<String>,
        /// The aliases of the user's sections.
        sections: Vec<String>,
    }

    pub(super) struct TreeQuestion {
        alias: String,
        /// Left out for a picker, which shows a tree whatever sections the user has.
        sections: Option<Vec<String>>,
    }
}

wire! { out
    pub(super) struct TreeEntry {
        alias: String,
        repository: String,
        /// The first of the user's sections that has it in a menu.
        #[serde(skip_serializing_if = "Option::is_none")]
        section: Option<String>,
        /// For one of core's recycle bins, the name of its endpoints, such as `document`.
        #[serde(skip_serializing_if = "Option::is_none")]
        bin_of: Option<String>,
        is_recycle_bin: bool,
        is_core: bool,
    }

    /// Where entities of one type are found.
    pub(super) struct Home {
        /// The likeliest first.
        trees: Vec<TreeEntry>,
        /// Whether one that is in none of these trees does not exist.
        is_only_in_trees: bool,
        /// Whether a menu item or sidebar app stands for the type, and has its "..." menu.
        has_root_menu: bool,
        /// Whether a package's tree item may link to a path of its own.
        may_have_own_path: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        section: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        workspace: Option<String>,
    }
}

/// What a type shares with its root, folder and recycle bin, by Umbraco's habit of naming.
pub(super) fn stem(entity_type: &str) -> &str {
    ["-root", "-folder", "-recycle-bin"]
        .into_iter()
        .fold(entity_type, |name, end| name.strip_suffix(end).unwrap_or(name))
}

/// Whether one of core's aliases, such as `Umb.Tree.DocumentType`, is named after an entity type.
pub(super) fn is_named_after(alias: &str, entity_type: &str) -> bool {
    let subject = alias.splitn(3, '.').nth(2).unwrap_or_default().trim_end_matches(".RecycleBin");
    subject.eq_ignore_ascii_case(&stem(entity_type).replace('-', ""))
}

pub(super) fn is_core(alias: &str) -> bool {
    alias.starts_with("Umb.")
}

fn bin_of(alias: &str) -> Option<String> {
    Some(alias.strip_prefix("Umb.Tree.")?.strip_suffix(".RecycleBin")?.to_lowercase())
}

impl Session {
    pub(super) fn home_section(&self, entity_type: &str) -> Option<&str> {
        let navigator = self.navigator();
        navigator.home_section(entity_type).or_else(|| navigator.home_section(&format!("{}-root", stem(entity_type))))
    }

    /// The trees that the user's sections show, and those that no menu does.
    fn trees(&self, sections: Option<&[String]>) -> Vec<TreeEntry> {
        let landmarks = self.all_landmarks();
        let entry = |tree: Extension<'_>| {
            let items = landmarks.iter().filter(|landmark| landmark.tree_alias.as_deref() == Some(tree.alias()));
            let shown_in: Vec<&String> = items.map(|item| &item.section).collect();
            let section =
                shown_in.iter().find(|alias| sections.is_none_or(|x| x.contains(alias))).map(|alias| (*alias).clone());
            let repository = tree.meta_text("repositoryAlias")?.to_owned();
            (section.is_some() || shown_in.is_empty()).then(|| TreeEntry {
                alias: tree.alias().to_owned(),
                repository,
                section,
                bin_of: bin_of(tree.alias()),
                is_recycle_bin: tree.alias().contains("RecycleBin"),
                is_core: is_core(tree.alias()),
            })
        };
        self.navigator().graph().of_type("tree").filter_map(entry).collect()
    }

    fn candidates(&self, Scope { entity_type, sections }: &Scope) -> Vec<TreeEntry> {
        self.that_may_hold(self.trees(Some(sections)), entity_type.as_deref())
    }

    /// Core's trees are told by their names. Any package's tree may hold any type that is not core's.
    fn that_may_hold(&self, mut trees: Vec<TreeEntry>, entity_type: Option<&str>) -> Vec<TreeEntry> {
        trees.retain(|tree| tree.section.is_some() || !is_core(&tree.alias));
        if let Some(entity_type) = entity_type {
            let navigator = self.navigator();
            let is_cores = navigator.workspace_for(entity_type).is_some_and(|workspace| is_core(workspace.alias()));
            trees.retain(|TreeEntry { alias, .. }| match is_core(alias) {
                true => is_named_after(alias, entity_type) || navigator.home_tree(entity_type) == Some(alias),
                false => !is_cores,
            });
        }
        trees
    }

    /// The trees that are a type's own, if it has any, else those that may hold it. Recycle bins come last.
    fn likeliest(&self, trees: Vec<TreeEntry>, entity_type: &str) -> (Vec<TreeEntry>, bool) {
        let navigator = self.navigator();
        let is_kin = |tree: &TreeEntry| {
            navigator.home_tree(entity_type) == Some(&tree.alias)
                || navigator.tree_root(&tree.alias).is_some_and(|root| stem(root) == stem(entity_type))
        };
        let (kin, others): (Vec<_>, Vec<_>) = trees.into_iter().partition(is_kin);
        let has_kin = !kin.is_empty();
        let trees = if has_kin { kin } else { others };
        let (bins, mut trees): (Vec<_>, Vec<_>) = trees.into_iter().partition(|tree| tree.is_recycle_bin);
        trees.extend(bins);
        (trees, has_kin)
    }

    /// Whatever sections the user has.
    pub(super) fn trees_of(&self, entity_type: &str) -> Vec<TreeEntry> {
        let mut trees = self.that_may_hold(self.trees(None), Some(entity_type));
        if trees.iter().any(|tree| tree.is_core) {
            trees.retain(|tree| tree.is_core);
            return trees;
        }
        self.likeliest(trees, entity_type).0
    }
}

pub(super) fn tree(session: &mut Session, TreeQuestion { alias, sections }: TreeQuestion) -> Answer<TreeEntry> {
    let trees = session.trees(sections.as_deref());
    trees.iter().find(|tree| tree.alias == alias).cloned().ok_or_else(|| {
        let similar = did_you_mean(&nearest(&alias, trees.iter().map(|tree| tree.alias.as_str())));
        Failure::new(ErrorCode::NotFound, format!("This user has no tree `{alias}`{similar}"))
            .then("umbraco_list_section_menu", json!({}))
    })
}

pub(super) fn to_probe(session: &mut Session, scope: Scope) -> Answer<Vec<TreeEntry>> {
    let mut trees = session.candidates(&scope);
    trees.retain(|tree| !session.tree_roots.contains_key(&tree.repository));
    Ok(trees)
}

pub(super) fn home(session: &mut Session, scope: Scope) -> Answer<Home> {
    let (navigator, entity_type) = (session.navigator(), scope.entity_type.as_deref().unwrap_or_default());
    let graph = navigator.graph();
    if !graph.has_entity_type(entity_type) && !navigator.is_tree_root(entity_type) {
        let similar = did_you_mean(&nearest(entity_type, graph.entity_types()));
        return Err(Failure::new(
            ErrorCode::NotFound,
            format!("No manifest names the entity type `{entity_type}`{similar}"),
        ));
    }
    let section = session.home_section(entity_type).map(str::to_owned);
    if let Some(section) = section.as_ref().filter(|section| !scope.sections.contains(section))
        && session.candidates(&scope).iter().all(|tree| tree.section.is_none())
    {
        let error = format!("`{entity_type}` lives in `{section}`, which this user may not open");
        return Err(Failure::new(ErrorCode::Hidden, error).then("umbraco_list_sections", json!({})));
    }

    let (trees, is_only_in_trees) = session.likeliest(session.candidates(&scope), entity_type);
    let stands_for_it = |type_name| !graph.for_entity_type(entity_type, Relation::Represents, type_name).is_empty();
    let has_root_menu = stands_for_it("menuItem") || stands_for_it("sectionSidebarApp");
    Ok(Home {
        may_have_own_path: trees.iter().any(|tree| !is_core(&tree.alias)),
        workspace: navigator.workspace_for(entity_type).map(|workspace| workspace.alias().to_owned()),
        trees,
        is_only_in_trees,
        has_root_menu,
        section,
    })
}
