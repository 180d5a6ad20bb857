//! What can be done at one place.

use serde::Serialize;

use crate::conditions::probes::ENTITY_TYPE;
use crate::context::Fact;
use crate::landmarks::as_container;
use crate::lists::{Candidate, Judgement, Place};
use crate::{Context, Hidden, Navigator, Risk, Verdict};

/// An action, a view or a toolset.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Control<'a> {
    /// Its alias.
    pub alias: &'a str,
    /// Its label, in English.
    pub label: &'a str,
    /// Whether it shows.
    pub verdict: Verdict,
    /// The facts that an undecided verdict lacks. `[code]` stands for what only running a package would tell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<&'a str>,
    /// What running it can do. A toolset has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub risk: Option<Risk>,
    /// The items under a workspace action's split button.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub menu_items: Vec<Control<'a>>,
}

/// The controls of one context, each list in display order.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Controls<'a> {
    /// The entity's "…" menu.
    pub entity_actions: Vec<Control<'a>>,
    /// What can be created under the entity.
    pub create_options: Vec<Control<'a>>,
    /// The buttons in the workspace's footer.
    pub workspace_actions: Vec<Control<'a>>,
    /// The workspace's tabs.
    pub workspace_views: Vec<Control<'a>>,
    /// The buttons above the collection.
    pub collection_actions: Vec<Control<'a>>,
    /// The buttons for a selection in the collection.
    pub bulk_actions: Vec<Control<'a>>,
    /// Packages' WebMCP toolsets.
    pub toolsets: Vec<Control<'a>>,
}

impl<'a> Controls<'a> {
    /// Every list, under a heading for people.
    pub fn lists(&self) -> [(&'static str, &[Control<'a>]); 7] {
        [
            ("Entity actions", &self.entity_actions),
            ("Create options", &self.create_options),
            ("Workspace actions", &self.workspace_actions),
            ("Workspace views", &self.workspace_views),
            ("Collection actions", &self.collection_actions),
            ("Bulk actions", &self.bulk_actions),
            ("Toolsets", &self.toolsets),
        ]
    }
}

/// Runs `within` with the place that the context's entity type gives.
pub(crate) fn at_entity<T>(context: &Context, within: impl FnOnce(Place<'_>) -> T) -> T {
    match context.entity.as_ref().then(|entity| &entity.entity_type) {
        Fact::Known(entity_type) => within(Place::At(&[entity_type])),
        Fact::Absent => within(Place::At(&[])),
        Fact::Unknown => within(Place::Unknown(ENTITY_TYPE.path)),
    }
}

impl Navigator {
    /// The controls that a context offers.
    pub fn controls(&self, context: &Context, hidden: Hidden) -> Controls<'_> {
        let list = |type_name, place: Place<'_>| self.judged(type_name, place, &Judgement::SHOWN, context, hidden);
        let mut workspace_actions = list("workspaceAction", Place::Anywhere);
        for action in &mut workspace_actions {
            let Some(button) = self.graph().get(action.alias) else { continue };
            let parent = as_container(button, &Judgement { verdict: action.verdict, needs: action.needs.clone() });
            let place = self.split_button_aliases(action.alias);
            action.menu_items = self.judged("workspaceActionMenuItem", Place::At(&place), &parent, context, hidden);
        }
        Controls {
            entity_actions: at_entity(context, |place| list("entityAction", place)),
            create_options: at_entity(context, |place| list("entityCreateOptionAction", place)),
            workspace_actions,
            workspace_views: list("workspaceView", Place::Anywhere),
            collection_actions: list("collectionAction", Place::Anywhere),
            bulk_actions: list("entityBulkAction", Place::Anywhere),
            toolsets: [list("webMcpToolset", Place::Anywhere), list("webMcpWorkspaceToolset", Place::Anywhere)]
                .concat(),
        }
    }

    /// An action takes the menu items of those that it overwrites, but not of those that they overwrite.
    pub(crate) fn split_button_aliases<'a>(&'a self, action: &'a str) -> Vec<&'a str> {
        [action].into_iter().chain(self.graph().get(action).into_iter().flat_map(|x| x.overwrites())).collect()
    }

    fn judged<'a>(
        &'a self,
        type_name: &str,
        place: Place<'_>,
        parent: &Judgement<'a>,
        context: &Context,
        hidden: Hidden,
    ) -> Vec<Control<'a>> {
        let list = self.list(type_name);
        let control = |member: &'a Candidate| {
            let Judgement { verdict, needs } = list.judge(member, place, context).within(parent);
            let Candidate { alias, label, risk, .. } = member;
            hidden.keeps(verdict).then(|| Control { alias, label, verdict, needs, risk: *risk, menu_items: Vec::new() })
        };
        list.at(place).into_iter().filter_map(control).collect()
    }
}
