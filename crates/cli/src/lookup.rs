//! What `find` and `explain` share with the MCP tools of those names.

use backoffice_navigator::{Backoffice, Entry};
use navigator::Contexts;

use crate::context_flags::{Place, Viewers};

/// Few enough to read. The best come first.
pub const USUAL_MATCHES: usize = 20;

/// The contexts that were asked about, and the answer for each.
pub fn entries(
    backoffice: &Backoffice,
    name: &str,
    type_name: Option<&str>,
    viewers: &Viewers,
    place: &Place,
) -> anyhow::Result<(Contexts, Vec<Entry>)> {
    let mut place = place.whereabouts();
    let alias = backoffice.alias_for(name, type_name, &place)?;
    if !viewers.has_file() {
        place = backoffice.navigator().completed_for(alias, place);
    }
    let contexts = viewers.contexts_at(&place, backoffice)?;
    let entries = contexts.as_slice().iter().map(|context| backoffice.look_up(alias, context));
    let entries = entries.collect::<Result<_, _>>()?;
    Ok((contexts, entries))
}
