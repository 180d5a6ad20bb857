//! What the host asks about the calls that it runs.

use navigator::Risk;
use navigator::tools::{OPEN_ITEM, STABLE_TOOLS, toolset_tools};

use super::trees::is_core;
use super::{Answer, Session};
use crate::calls::effect::{Consequence, Wording};
use crate::calls::outcome::{self, Conclusion, Intent, Observation};
use crate::calls::traffic::{Role, Traffic};
use crate::calls::{Aiming, Asking, Decided, Item, Recalled, Repeat, Resolved, Undelivered};
use crate::drafts::{Kept, Merged, Overwriting, Saved, Versions};

/// Whether the tool acts on the open item. It is refused if that is not the one that the call is for.
pub(super) fn aim(session: &mut Session, aiming: Aiming) -> Answer<bool> {
    let parameters: Vec<&str> = if aiming.is_workspace_tool {
        let has_its_own =
            session.available(&aiming.tool).is_some_and(|x| x.tool.input_schema["properties"].get("unique").is_some());
        if has_its_own { Vec::new() } else { vec![OPEN_ITEM.name] }
    } else {
        let definition = STABLE_TOOLS.iter().chain(toolset_tools()).find(|x| x.name == aiming.tool);
        let Some(definition) = definition.filter(|x| x.parameters.contains(&OPEN_ITEM)) else { return Ok(false) };
        definition.parameters.iter().map(|parameter| parameter.name).collect()
    };
    session.target.aim(aiming, &parameters).map(|()| true)
}

pub(super) fn tell(session: &mut Session, open: Option<Item>) -> Answer<()> {
    session.target.tell(open);
    Ok(())
}

pub(super) fn recall(session: &mut Session, repeat: Repeat) -> Answer<Recalled> {
    Ok(session.ledger.recall(repeat, session.target.unique()))
}

pub(super) fn remember(session: &mut Session, call: Undelivered) -> Answer<u32> {
    Ok(session.ledger.remember(call))
}

pub(super) fn ask_person(session: &mut Session, asking: Asking) -> Answer<u32> {
    session.ledger.ask(asking)
}

pub(super) fn holds(session: &mut Session, decided: Decided) -> Answer<bool> {
    Ok(session.ledger.holds(&decided))
}

pub(super) fn approve(session: &mut Session, decided: Decided) -> Answer<bool> {
    Ok(session.ledger.approve(&decided))
}

pub(super) fn resolve(session: &mut Session, resolved: Resolved) -> Answer<()> {
    session.ledger.resolve(resolved);
    Ok(())
}

pub(super) fn supersede(session: &mut Session, unique: String) -> Answer<()> {
    session.ledger.supersede(&unique);
    Ok(())
}

pub(super) fn word(_: &mut Session, consequence: Consequence) -> Answer<Wording> {
    Ok(consequence.word())
}

pub(super) fn roles(_: &mut Session, Traffic { stake, exchanges }: Traffic) -> Answer<Vec<Role>> {
    Ok(exchanges.iter().map(|exchange| stake.role_of(exchange)).collect())
}

pub(super) fn check_server(_: &mut Session, traffic: Traffic) -> Answer<()> {
    outcome::check_server(&traffic)
}

pub(super) fn intent(_: &mut Session, alias: String) -> Answer<Intent> {
    Ok(Intent::of(&alias))
}

pub(super) fn conclude(session: &mut Session, seen: Observation) -> Answer<Conclusion> {
    let action = seen.action.as_deref().filter(|alias| is_core(alias));
    let must_write = action.is_some_and(|alias| {
        let risk = session.navigator().graph().get(alias).and_then(Risk::of);
        matches!(Intent::of(alias), Intent::Save | Intent::Publish)
            || matches!(risk, Some(Risk::Publish | Risk::Restorable | Risk::Permanent))
    });
    let kind = seen.action.as_ref().and_then(|alias| session.navigator().graph().get(alias)?.kind());
    Ok(seen.conclude(must_write, kind))
}

pub(super) fn merge(_: &mut Session, versions: Versions) -> Answer<Merged> {
    Ok(versions.merge())
}

pub(super) fn compare_stored(_: &mut Session, saved: Saved) -> Answer<Kept> {
    Ok(saved.compare())
}

pub(super) fn loses_edits(_: &mut Session, overwriting: Overwriting) -> Answer<bool> {
    Ok(overwriting.loses_edits())
}
