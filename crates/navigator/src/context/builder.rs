use std::sync::Arc;

use super::Fact::{self, Absent, Known};
use super::{Context, SharedUser, User, UserGroup};

/// Makes a [`Context`]. What no method says stays unknown, and [`Context::with`] sets the rarer facts.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct ContextBuilder(Context);

impl Context {
    /// Starts from a context that knows nothing.
    pub fn builder() -> ContextBuilder {
        ContextBuilder::default()
    }

    pub(crate) fn user_mut(&mut self) -> &mut User {
        Arc::make_mut(&mut self.user.provide().0)
    }
}

/// Goes on from a context.
impl From<Context> for ContextBuilder {
    fn from(context: Context) -> Self {
        Self(context)
    }
}

fn text(text: impl Into<String>) -> Fact<String> {
    Known(text.into())
}

impl ContextBuilder {
    fn changed(mut self, change: impl FnOnce(&mut Context)) -> Self {
        change(&mut self.0);
        self
    }

    /// Names its column in a matrix.
    pub fn name(self, name: impl Into<String>) -> Self {
        self.changed(|context| context.name = text(name))
    }

    /// The user is in these groups and no others, merged as Umbraco's server merges them. This replaces all that was
    /// said of the user before.
    pub fn groups(self, groups: impl IntoIterator<Item = UserGroup>) -> Self {
        let user = User::member_of(&Vec::from_iter(groups));
        self.changed(|context| context.user = Known(SharedUser(Arc::new(user))))
    }

    /// The user has this verb too, such as `Umb.Document.Delete`.
    pub fn permission(self, verb: impl Into<String>) -> Self {
        self.changed(|context| context.user_mut().fallback_permissions.provide().push(verb.into()))
    }

    /// The user may open the section with this alias too.
    pub fn allow_section(self, alias: impl Into<String>) -> Self {
        self.changed(|context| context.user_mut().allowed_sections.provide().push(alias.into()))
    }

    /// Whether the server runs in Production mode.
    pub fn production(self, is_production: bool) -> Self {
        let mode = if is_production { "Production" } else { "BackofficeDevelopment" };
        self.changed(|context| context.server.provide().runtime_mode = text(mode))
    }

    /// The answer of a package's own condition.
    pub fn condition(self, alias: impl Into<String>, passes: bool) -> Self {
        self.changed(|context| _ = Arc::make_mut(context.conditions.provide()).insert(alias.into(), passes))
    }

    /// The alias of the open section.
    pub fn section(self, alias: impl Into<String>) -> Self {
        self.changed(|context| context.section = text(alias))
    }

    /// The entity's type.
    pub fn entity_type(self, entity_type: impl Into<String>) -> Self {
        self.changed(|context| context.entity.provide().entity_type = text(entity_type))
    }

    /// The entity's unique. A root has none.
    pub fn unique(self, unique: Option<&str>) -> Self {
        self.changed(|context| context.entity.provide().unique = unique.map_or(Absent, text))
    }

    /// The uniques of the entity's ancestors, from the top.
    pub fn ancestors(self, uniques: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let uniques = uniques.into_iter().map(|unique| Some(unique.into())).collect();
        self.changed(|context| context.entity.provide().ancestors = Known(uniques))
    }

    /// Whether the entity is in a recycle bin.
    pub fn trashed(self, is_trashed: bool) -> Self {
        self.changed(|context| context.entity.provide().is_trashed = Known(is_trashed))
    }

    /// Whether the entity, as a tree item, has children.
    pub fn has_children(self, has_children: bool) -> Self {
        self.changed(|context| {
            let entity = context.entity.provide();
            (entity.has_children, entity.tree_item_has_children) = (Known(has_children), Known(has_children));
        })
    }

    /// The alias of the workspace that is open and has loaded its entity. None says that no workspace is open.
    pub fn workspace(self, alias: Option<&str>) -> Self {
        self.changed(|context| {
            let Some(alias) = alias else { return context.workspace = Absent };
            let (workspace, entity) = (context.workspace.provide(), context.entity.provide());
            (workspace.alias, workspace.is_loaded) = (text(alias), Known(true));
            // A workspace has no tree item, and does not say whether there are children.
            (entity.has_children, entity.tree_item_has_children) = (Absent, Absent);
        })
    }

    /// Whether the workspace's entity is yet to be saved for the first time.
    pub fn new_entity(self, is_new: bool) -> Self {
        self.changed(|context| context.workspace.provide().is_new = Known(is_new))
    }

    /// The alias of the open collection. None says that no collection is open.
    pub fn collection(self, alias: Option<&str>) -> Self {
        self.changed(|context| match alias {
            Some(alias) => context.collection.provide().alias = text(alias),
            None => context.collection = Absent,
        })
    }

    /// The context.
    pub fn build(self) -> Context {
        self.0
    }
}
