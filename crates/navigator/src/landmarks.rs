//! Where a user can go.

use registry::Extension;
use serde::Serialize;

use crate::conditions::UNREAD;
use crate::context::{Entity, Fact};
use crate::lists::{Candidate, Judgement, Place};
use crate::releases::Quirk;
use crate::rendering::has_own_element;
use crate::{Context, Hidden, Navigator, Verdict};

/// The backoffice's sections, in display order.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Landmarks<'a> {
    /// The sections.
    pub sections: Vec<Section<'a>>,
}

/// A place to go to.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Landmark<'a> {
    /// Its alias.
    pub alias: &'a str,
    /// Its label, in English.
    pub label: &'a str,
    /// Whether it shows, which it cannot unless all that holds it does.
    pub verdict: Verdict,
    /// The facts that an undecided verdict lacks. `[code]` stands for what only running a package would tell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<&'a str>,
    /// Where it links to, relative to the backoffice. None if it is no link, or if only its code knows.
    pub href: Option<String>,
    /// The entity type that a sidebar app or menu item stands for: for a tree, that of its root.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub entity_type: Option<&'a str>,
    /// The tree that a menu item shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub tree_alias: Option<&'a str>,
}

/// A section and what it holds, each list in display order.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Section<'a> {
    /// The section itself.
    #[serde(flatten)]
    pub landmark: Landmark<'a>,
    /// Its dashboards. The first is where it opens.
    pub dashboards: Vec<Landmark<'a>>,
    /// Its views.
    pub section_views: Vec<Landmark<'a>>,
    /// Its sidebar.
    pub sidebar_apps: Vec<SidebarApp<'a>>,
}

/// One block of a section's sidebar.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SidebarApp<'a> {
    /// The app itself.
    #[serde(flatten)]
    pub landmark: Landmark<'a>,
    /// The items of its menu. An app that is not of a menu kind is opaque, and has none.
    pub menu_items: Vec<Landmark<'a>>,
}

/// The alias of the menu that a sidebar app draws.
pub fn menu_of(app: Extension<'_>) -> Option<&str> {
    app.meta_text("menu").filter(|_| matches!(app.kind(), Some("menu" | "menuWithEntityActions")))
}

/// What a container passes on to its content. One with an element of its own may draw none of it.
pub(crate) fn as_container<'a>(container: Extension<'_>, judgement: &Judgement<'a>) -> Judgement<'a> {
    // Core's own buttons extend the default one.
    let is_known = container.type_name() == "workspaceAction" && container.origin().is_core();
    let content = if has_own_element(container) && !is_known { Judgement::undecided(UNREAD) } else { Judgement::SHOWN };
    content.within(judgement)
}

/// One landmark in the making.
struct Judged<'a> {
    extension: Extension<'a>,
    label: &'a str,
    judgement: Judgement<'a>,
}

impl Navigator {
    /// The landmarks of the context's user. Each is judged in its own section, whichever the context names.
    pub fn landmarks(&self, context: &Context, hidden: Hidden) -> Landmarks<'_> {
        let sections = self.members("section", Place::Anywhere, &Judgement::SHOWN, &context.in_frame(None), hidden);
        Landmarks { sections: sections.into_iter().map(|section| self.section(section, context, hidden)).collect() }
    }

    fn section<'a>(&'a self, section: Judged<'a>, context: &Context, hidden: Hidden) -> Section<'a> {
        let (home, alias) = (section.extension, section.extension.alias());
        let context = context.in_frame(Some(alias));
        let parent = as_container(home, &section.judgement);
        let members = |type_name| self.members(type_name, Place::At(&[alias]), &parent, &context, hidden).into_iter();
        let sidebar_app = |app: Judged<'a>| SidebarApp {
            menu_items: self.menu_items(&app, &context, hidden).into_iter().map(|x| self.landmark(x, home)).collect(),
            landmark: self.landmark(app, home),
        };
        Section {
            dashboards: members("dashboard").map(|dashboard| self.landmark(dashboard, home)).collect(),
            section_views: members("sectionView").map(|view| self.landmark(view, home)).collect(),
            sidebar_apps: members("sectionSidebarApp").map(sidebar_app).collect(),
            landmark: self.landmark(section, home),
        }
    }

    fn menu_items<'a>(&'a self, app: &Judged<'a>, context: &Context, hidden: Hidden) -> Vec<Judged<'a>> {
        let menus = Vec::from_iter(menu_of(app.extension));
        let context = self.in_sidebar_app(app.extension, context);
        let parent = as_container(app.extension, &app.judgement);
        let Some(menu) = self.members("menu", Place::At(&menus), &parent, &context, hidden).pop() else {
            return Vec::new();
        };
        self.members("menuItem", Place::At(&menus), &as_container(menu.extension, &menu.judgement), &context, hidden)
    }

    /// The context that a sidebar app gives its menu.
    pub(crate) fn in_sidebar_app(&self, app: Extension<'_>, section: &Context) -> Context {
        let mut context = section.clone();
        if self.quirks.has(Quirk::SidebarEntity) && app.kind() == Some("menuWithEntityActions") {
            let entity_type = app.meta_text("entityType").map_or(Fact::Absent, |name| Fact::Known(name.to_owned()));
            context.entity = Fact::Known(Entity::bare_root(entity_type));
        }
        context
    }

    fn members<'a>(
        &'a self,
        type_name: &str,
        place: Place<'_>,
        parent: &Judgement<'a>,
        context: &Context,
        hidden: Hidden,
    ) -> Vec<Judged<'a>> {
        let list = self.list(type_name);
        let judged = |member: &'a Candidate| {
            let judgement =
                Some(list.judge(member, place, context).within(parent)).filter(|x| hidden.keeps(x.verdict))?;
            Some(Judged { extension: self.graph().get(&member.alias)?, label: &member.label, judgement })
        };
        list.at(place).into_iter().filter_map(judged).collect()
    }

    fn landmark<'a>(
        &'a self,
        Judged { extension, label, judgement }: Judged<'a>,
        section: Extension<'_>,
    ) -> Landmark<'a> {
        let tree_alias = extension.meta_text("treeAlias").filter(|_| extension.type_name() == "menuItem");
        Landmark {
            alias: extension.alias(),
            label,
            verdict: judgement.verdict,
            needs: judgement.needs,
            href: self.href(extension, section),
            entity_type: tree_alias.and_then(|tree| self.tree_root(tree)).or(extension.meta_text("entityType")),
            tree_alias,
        }
    }
}
