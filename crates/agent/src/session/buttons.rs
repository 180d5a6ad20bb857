//! What pressing any button of a page can do, going by where it is drawn.

use navigator::{Risk, USER_PLACES};
use serde::Deserialize;

use super::{Answer, Session, wire};

wire! { in
    pub(super) struct Surroundings {
        /// The alias of the extension that draws it.
        extension: Option<String>,
        /// The alias of the workspace that it is in.
        workspace: Option<String>,
        /// Whether that workspace holds an item which a button of its own saves.
        holds_draft: bool,
        entity_type: Option<String>,
    }
}

/// That of its extension, else of its workspace, else unknown.
pub(super) fn risk(session: &mut Session, button: Surroundings) -> Answer<Risk> {
    let graph = session.navigator().graph();
    let of = |alias: &Option<String>| {
        let alias = alias.as_ref()?;
        session.policy.stated_risk(alias).or_else(|| {
            let extension = graph.get(alias)?;
            // Opening a view only reads, which says nothing of its buttons.
            let of_control = || Risk::of(extension).filter(|_| extension.type_name() != "workspaceView");
            extension.meta("risk").and_then(|risk| Risk::deserialize(risk).ok()).or_else(of_control)
        })
    };
    let concerns_users = button.entity_type.as_deref().is_some_and(|name| USER_PLACES.contains(&name));
    let of_workspace = || of(&button.workspace).or(button.holds_draft.then_some(Risk::Write));
    let risk = of(&button.extension).or(concerns_users.then_some(Risk::Security)).or_else(of_workspace);
    Ok(risk.unwrap_or(Risk::Unknown))
}
