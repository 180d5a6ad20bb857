//! Where each landmark links to.

use registry::{Extension, Relation};

use super::encoding::{camel_case, folder_name};
use crate::Navigator;
use crate::releases::Quirk;
use crate::rendering::{has_api, has_own_element};

/// The path segment of a section, dashboard, section view or workspace view.
pub fn pathname_of(extension: Extension<'_>) -> Option<String> {
    if let Some(pathname) = extension.meta_text("pathname").filter(|pathname| !pathname.is_empty()) {
        return Some(pathname.to_owned());
    }
    let has_fallback = matches!(extension.type_name(), "dashboard" | "sectionView");
    let is_unread = ["/meta/pathname", "/meta/label"].into_iter().any(|field| extension.is_unread(field));
    // The label is not localized first.
    let name = extension.meta_text("label").or(extension.text("name")).unwrap_or(extension.alias());
    (has_fallback && !is_unread).then(|| camel_case(name))
}

impl Navigator {
    /// The entity type of a tree's root, where its repository's code could be read.
    pub fn tree_root(&self, tree_alias: &str) -> Option<&str> {
        let graph = self.graph();
        let repositories = graph.targets(graph.get_of_type("tree", tree_alias)?, Relation::Uses, "repository");
        repositories.iter().find_map(|x| graph.registry().hints.tree_roots.get(x.alias())).map(String::as_str)
    }

    /// Where a landmark links to when `section` shows it.
    pub(crate) fn href(&self, landmark: Extension<'_>, section: Extension<'_>) -> Option<String> {
        let kind = landmark.kind().filter(|_| landmark.kind_manifest().is_some());
        let local = match (landmark.type_name(), kind) {
            ("section", _) => String::new(),
            ("dashboard", _) => format!("/dashboard/{}", pathname_of(landmark)?),
            ("sectionView", _) => format!("/view/{}", pathname_of(landmark)?),
            ("sectionRoute", _) if !has_api(landmark) => {
                let path = landmark.meta_text("path").filter(|path| !path.is_empty());
                format!("/{}", path.map_or_else(|| folder_name(landmark.alias()), str::to_owned))
            }
            ("menuItem", _) if has_own_element(landmark) => return None,
            ("menuItem", Some("link")) => return landmark.meta_text("href").map(str::to_owned),
            ("menuItem", Some("tree")) if landmark.meta("hideTreeRoot").is_none_or(|hides| hides != true) => {
                let root = self.tree_root(landmark.meta_text("treeAlias")?)?;
                format!("/workspace/{root}{}", self.tree_root_suffix())
            }
            ("menuItem", _) if landmark.field("element").is_none() => {
                format!("/workspace/{}", landmark.meta_text("entityType")?)
            }
            _ => return None,
        };
        Some(format!("section/{}{local}", pathname_of(section)?))
    }

    pub(super) fn tree_root_suffix(&self) -> &'static str {
        if self.quirks.has(Quirk::BareRoots) { "" } else { "/edit/null" }
    }
}
