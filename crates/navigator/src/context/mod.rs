//! The facts that conditions are evaluated against.

mod builder;
mod change;
mod fact;
mod groups;
mod membership;
mod read;
mod user;

use std::sync::Arc;

use indexmap::IndexMap;

pub use builder::ContextBuilder;
pub use change::FactChange;
pub(crate) use fact::Fact;
use fact::facts;
pub use groups::{DEFAULT_USER_GROUPS, UserGroup};
pub(crate) use membership::SharedUser;
pub use read::{ContextError, Contexts};
pub(crate) use user::{Permission, Reference, User};

facts! {
    /// Who is looking, and at what. Make one with [`Context::builder`], or from JSON with [`str::parse`] or [`TryFrom`].
    ///
    /// A missing key is not known, so conditions that need it are undecided. `null` says that Umbraco provides no such
    /// context at that place. The default context knows nothing.
    pub struct Context {
        name: String,
        user: SharedUser,
        server: Server,
        section: String,
        entity: Entity,
        workspace: Workspace,
        collection: Collection,
        tree: String,
        property: Property,
        block_entry: BlockEntry,
        block_workspace: BlockWorkspace,
        data_picker: DataPicker,
        in_modal: bool,
        is_routable: bool,
        conditions: Arc<IndexMap<String, bool>>,
    }
}

facts! {
    pub(crate) struct Server {
        runtime_mode: String,
        allow_change_password: bool,
        allow_two_factor: bool,
        languages: Vec<String>,
        current_user: CurrentUserSettings,
    }
}

facts! {
    pub(crate) struct CurrentUserSettings {
        allow_change_password: bool,
        allow_two_factor: bool,
    }
}

facts! {
    pub(crate) struct Entity {
        entity_type: String,
        /// Null is a root here, not a missing context.
        unique: String,
        is_trashed: bool,
        has_children: bool,
        ancestors: Vec<Option<String>>,
        tree_item_has_children: bool,
        user_workspace: UserWorkspace,
        is_deletable: bool,
        content_type_unique: String,
    }
}

facts! {
    pub(crate) struct UserWorkspace {
        unique: String,
        state: String,
        kind: String,
    }
}

facts! {
    pub(crate) struct Workspace {
        alias: String,
        entity_type: String,
        is_new: bool,
        is_loaded: bool,
        has_collection: bool,
        has_properties: bool,
        content_type_aliases: Vec<String>,
        content_type_uniques: Vec<String>,
    }
}

facts! {
    pub(crate) struct Collection {
        alias: String,
        has_items: bool,
    }
}

facts! {
    pub(crate) struct Property {
        has_value: bool,
        is_read_only: bool,
    }
}

facts! {
    pub(crate) struct BlockEntry {
        has_settings: bool,
        is_exposed: bool,
        is_read_only: bool,
        show_content_edit: bool,
    }
}

facts! {
    pub(crate) struct BlockWorkspace {
        has_settings: bool,
        is_exposed: bool,
        is_read_only: bool,
    }
}

facts! {
    pub(crate) struct DataPicker {
        supports_text_filter: bool,
    }
}

impl Context {
    /// What heads its column in a matrix: its `name`, else its user's.
    pub fn name(&self) -> Option<&str> {
        self.name.known().or_else(|| self.user.known()?.name.known()).map(String::as_str)
    }

    /// The same facts, with these answers for conditions that are code, by alias.
    #[doc(hidden)]
    #[must_use]
    pub fn answering(self, answers: IndexMap<String, bool>) -> Self {
        Self { conditions: Fact::Known(Arc::new(answers)), ..self }
    }

    pub(crate) fn user(&self) -> Fact<&User> {
        match &self.user {
            Fact::Unknown => Fact::Unknown,
            Fact::Absent => Fact::Absent,
            Fact::Known(user) => Fact::Known(user),
        }
    }

    /// Whether it says which entity, workspace or collection is being looked at, or that none is.
    pub(crate) fn names_a_subject(&self) -> bool {
        let (entity, workspace) = (self.entity.as_ref(), self.workspace.as_ref());
        let names = [
            entity.then(|entity| &entity.entity_type),
            workspace.then(|workspace| &workspace.alias),
            workspace.then(|workspace| &workspace.entity_type),
            self.collection.as_ref().then(|collection| &collection.alias),
        ];
        !names.iter().all(Fact::is_unknown)
    }

    pub(crate) fn answer(&self, condition: &str) -> Option<bool> {
        self.conditions.known()?.get(condition).copied()
    }

    /// Who is looking, and nothing of where.
    pub(crate) fn without_place(&self) -> Self {
        let (user, server, conditions) = (self.user.clone(), self.server.clone(), self.conditions.clone());
        Self { user, server, conditions, ..Self::default() }
    }

    /// The same user and server in the backoffice's frame: in a section or above them all, and in nothing else.
    pub(crate) fn in_frame(&self, section: Option<&str>) -> Self {
        Self {
            name: Fact::Unknown,
            user: self.user.clone(),
            server: self.server.clone(),
            section: section.map_or(Fact::Absent, |alias| Fact::Known(alias.to_owned())),
            entity: Fact::Absent,
            workspace: Fact::Absent,
            collection: Fact::Absent,
            tree: Fact::Absent,
            property: Fact::Absent,
            block_entry: Fact::Absent,
            block_workspace: Fact::Absent,
            data_picker: Fact::Absent,
            in_modal: Fact::Known(false),
            is_routable: Fact::Known(true),
            conditions: self.conditions.clone(),
        }
    }
}

impl Entity {
    /// A root that has an entity context and no other, as a sidebar app provides it.
    pub fn bare_root(entity_type: Fact<String>) -> Self {
        Self {
            entity_type,
            unique: Fact::Absent,
            is_trashed: Fact::Absent,
            has_children: Fact::Absent,
            ancestors: Fact::Absent,
            tree_item_has_children: Fact::Absent,
            is_deletable: Fact::Absent,
            content_type_unique: Fact::Absent,
            user_workspace: Fact::Absent,
        }
    }
}
