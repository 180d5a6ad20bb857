//! `explain` for someone who is writing a manifest: by label, and with how to use a condition or a kind.

use check::{ConditionUsage, KindUsage};
use navigator::Whereabouts;
use registry::Extension;
use serde::Serialize;

use crate::{Backoffice, Context, Explanation, FindError, UnknownAlias};

/// More than this is a list to search, and no longer a choice to make.
const MOST_NAMED: usize = 12;

/// An explanation, with how to use the condition or the kind that it is about.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[doc(hidden)]
pub struct Entry {
    #[serde(flatten)]
    pub explanation: Explanation,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<ConditionUsage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<KindUsage>,
}

/// Why a name does not lead to one extension.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[doc(hidden)]
pub enum NameError {
    #[error(transparent)]
    Type(#[from] FindError),
    #[error("`{name}` is the label of {count} extensions; give one's alias, or its type or entity type: {choices}")]
    Ambiguous { name: String, count: usize, choices: String },
    #[error("no {type_name} has the alias or label `{name}`")]
    NotOfType { name: String, type_name: String },
}

/// A menu adds an ellipsis to the label of an action that asks for more.
fn plain(label: &str) -> String {
    label.trim().trim_end_matches(['…', '.']).to_lowercase()
}

impl Backoffice {
    /// The alias that an alias, a label or a kind's name stands for. A place chooses among those with one label.
    /// A name that is none of these is given back, for `explain` to refuse. For the command.
    #[doc(hidden)]
    pub fn alias_for<'a>(
        &'a self,
        name: &'a str,
        type_name: Option<&str>,
        place: &Whereabouts,
    ) -> Result<&'a str, NameError> {
        let (graph, wanted) = (self.navigator.graph(), plain(name));
        let type_name = type_name.map(|name| self.type_called(name)).transpose()?;
        let kinds = || graph.registry().kinds().iter().map(Extension::from);
        let is_of_type = |extension: &Extension<'_>| {
            let own = [Some(extension.type_name()), extension.text("matchType")];
            type_name.is_none() || own.contains(&type_name)
        };
        // One that was excluded, or did not load, is just what someone asks about.
        let dropped = graph.registry().dropped().iter().map(|dropped| Extension::from(&dropped.manifest));
        let offered: Vec<_> = graph.extensions().chain(dropped).collect();
        if offered.iter().copied().chain(kinds()).filter(is_of_type).any(|x| x.alias() == name) {
            return Ok(name);
        }
        let has_label = |extension: &Extension<'_>| {
            plain(&self.navigator.label(*extension)) == wanted
                || extension.text("name").is_some_and(|x| plain(x) == wanted)
        };
        let labelled = offered.into_iter().filter(has_label);
        let mut found: Vec<_> =
            labelled.chain(kinds().filter(|x| x.text("matchKind") == Some(name))).filter(is_of_type).collect();
        found.sort_by_key(|extension| (extension.origin().is_core(), extension.alias()));
        found.dedup_by_key(|extension| extension.alias());
        if found.iter().any(|extension| self.is_at(*extension, place)) {
            found.retain(|extension| self.is_at(*extension, place));
        }
        match (found.as_slice(), type_name) {
            ([], None) => Ok(name),
            ([], Some(type_name)) => {
                Err(NameError::NotOfType { name: name.to_owned(), type_name: type_name.to_owned() })
            }
            ([only], _) => Ok(only.alias()),
            _ => Err(ambiguous(name, &found)),
        }
    }

    /// Whether it is confined to what the place names.
    fn is_at(&self, extension: Extension<'_>, place: &Whereabouts) -> bool {
        let reach = self.navigator.reach(extension);
        let section = place.section.as_deref().and_then(|name| self.navigator.alias_of("section", name).ok());
        let parts = [
            (section, &reach.sections),
            (place.entity_type.as_deref(), &reach.entity_types),
            (place.workspace.as_deref(), &reach.workspaces),
            (place.collection.as_deref(), &reach.collections),
        ];
        let mut compared = parts
            .iter()
            .filter(|(_, own)| !own.is_empty())
            .filter_map(|(named, own)| Some(((*named)?, own)))
            .peekable();
        compared.peek().is_some() && compared.all(|(named, own)| own.iter().any(|name| name == named))
    }

    /// [`Self::explain`], with how to use a condition or a kind. For the command.
    #[doc(hidden)]
    pub fn look_up(&self, alias: &str, context: &Context) -> Result<Entry, UnknownAlias> {
        let explanation = self.explain(alias, context)?;
        let kind = KindUsage::of(&self.navigator, alias).filter(|_| explanation.type_name == "kind");
        Ok(Entry { explanation, condition: ConditionUsage::of(&self.navigator, alias), kind })
    }
}

fn ambiguous(name: &str, found: &[Extension<'_>]) -> NameError {
    let choices = found.iter().take(MOST_NAMED).map(|x| format!("`{}` ({})", x.alias(), x.type_name()));
    let more = (found.len() > MOST_NAMED).then(|| "and more, which `find` lists".to_owned());
    NameError::Ambiguous {
        name: name.to_owned(),
        count: found.len(),
        choices: choices.chain(more).collect::<Vec<_>>().join(", "),
    }
}
