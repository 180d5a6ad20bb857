//! Finding the item that a name or a path stands for. The host lists candidates, and these say where and which.

use serde_json::json;

use super::trees::{TreeEntry, is_core, is_named_after, stem};
use super::{Answer, ErrorCode, Failure, Session, wire};
use crate::calls::is_key;
use navigator::nearest::{did_you_mean, nearest};

const MOST_NAMED: usize = 10;
/// Core's types that have a tree or a collection, and other uniques than GUIDs.
const UNKEYED: [&str; 5] = ["script", "stylesheet", "partial-view", "language", "extension"];

wire! { in
    pub(super) struct Seeking {
        entity_type: String,
        wanted: String,
    }

    pub(super) struct Candidate {
        /// Null for a root.
        #[cfg_attr(feature = "typescript", ts(optional = false))]
        unique: Option<String>,
        /// From the top down to the item. Each step has its names in all cultures, the one that is shown first.
        steps: Vec<Vec<String>>,
        is_trashed: bool,
    }

    pub(super) struct Candidates {
        wanted: String,
        candidates: Vec<Candidate>,
    }

    pub(super) struct Namesakes {
        /// Such as `document`.
        what: String,
        wanted: String,
        candidates: Vec<Candidate>,
        /// Whether nothing that could have the name was left unread.
        is_whole: bool,
        /// Whether the type's uniques may be any text.
        may_be_unique: bool,
    }
}

wire! { out
    /// Where the items of one type are listed, whatever sections the user has: a picker needs none.
    pub(super) struct Sources {
        /// Whether the text is a unique by its form, so that nothing need be looked up.
        is_unique: bool,
        /// Whether the type is one of core's whose uniques are GUIDs.
        is_keyed: bool,
        trees: Vec<TreeEntry>,
        /// The aliases of search providers.
        searches: Vec<String>,
        /// The repository of a collection, for a type that is in no tree.
        #[serde(skip_serializing_if = "Option::is_none")]
        collection: Option<String>,
    }

    pub(super) struct Fit {
        is_meant: bool,
        /// Whether the path goes on below it.
        leads_on: bool,
    }
}

pub(super) fn sources(session: &mut Session, Seeking { entity_type, wanted }: Seeking) -> Answer<Sources> {
    let navigator = session.navigator();
    let is_cores = navigator.workspace_for(stem(&entity_type)).is_some_and(|workspace| is_core(workspace.alias()));
    let meta = |type_name: &str, key: &str, of_packages: bool| -> Vec<String> {
        let lists_it = |alias: &str| if is_core(alias) { is_named_after(alias, &entity_type) } else { of_packages };
        let listing = navigator.graph().of_type(type_name).filter(|extension| lists_it(extension.alias()));
        listing.filter_map(|extension| extension.meta_text(key).map(str::to_owned)).collect()
    };
    let trees = session.trees_of(&entity_type);
    let collection = meta("collection", "repositoryAlias", false).pop().filter(|_| trees.is_empty());
    let is_keyed = is_cores && !UNKEYED.contains(&stem(&entity_type)) && (collection.is_some() || !trees.is_empty());
    // A file's unique is its escaped path, and many packages count theirs.
    let has_other_form = wanted.starts_with("%2F") || wanted.bytes().all(|byte| byte.is_ascii_digit());
    // No search finds a folder.
    let is_searched = collection.is_none() && stem(&entity_type) == entity_type;
    Ok(Sources {
        is_unique: is_key(&wanted) || (has_other_form && !is_keyed),
        searches: if is_searched { meta("globalSearch", "searchProviderAlias", !is_cores) } else { Vec::new() },
        is_keyed,
        trees,
        collection,
    })
}

fn plain(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Candidate {
    /// What can be left of a path once it has led here. A name may have a slash, so the path is not split beforehand.
    fn rests<'a>(&self, path: &'a str) -> Vec<&'a str> {
        self.steps.iter().enumerate().fold(vec![path], |rests, (depth, names)| {
            let starts = rests.into_iter().filter_map(|rest| rest.strip_prefix('/').or((depth == 0).then_some(rest)));
            let after = |start: &'a str| {
                names.iter().filter_map(move |name| Some(start.trim_start().strip_prefix(&plain(name))?.trim_start()))
            };
            let mut rests: Vec<&str> = starts.flat_map(after).collect();
            rests.sort_unstable();
            rests.dedup();
            rests
        })
    }

    fn fit(&self, wanted: &str) -> Fit {
        let (wanted, names) = (plain(wanted), self.steps.last().into_iter().flatten());
        let rests = self.rests(&wanted);
        let is_root = self.unique.is_none() && wanted == "/";
        Fit {
            is_meant: is_root || rests.contains(&"") || names.map(|name| plain(name)).any(|name| name == wanted),
            leads_on: rests.iter().any(|rest| rest.starts_with('/')),
        }
    }

    /// A slash in front tells an item at the top from others of its name.
    fn path(&self) -> String {
        let shown: Vec<&str> = self.steps.iter().map(|names| names.first().map_or("", String::as_str)).collect();
        match shown.as_slice() {
            _ if self.unique.is_none() => "/".to_owned(),
            [name] => format!("/{name}"),
            _ => shown.join("/"),
        }
    }
}

pub(super) fn fit(_: &mut Session, Candidates { wanted, candidates }: Candidates) -> Answer<Vec<Fit>> {
    Ok(candidates.iter().map(|candidate| candidate.fit(&wanted)).collect())
}

/// The index of the one candidate that is meant. None if the text is best taken for a unique.
pub(super) fn choose(_: &mut Session, namesakes: Namesakes) -> Answer<Option<usize>> {
    let Namesakes { what, wanted, candidates, is_whole, may_be_unique } = namesakes;
    if let Some(index) = candidates.iter().position(|candidate| candidate.unique.as_ref() == Some(&wanted)) {
        return Ok(Some(index));
    }
    let mut meant: Vec<(usize, &Candidate)> = Vec::new();
    for (index, candidate) in candidates.iter().enumerate().filter(|(_, each)| each.fit(&wanted).is_meant) {
        if meant.iter().all(|(_, other)| other.unique != candidate.unique) {
            meant.push((index, candidate));
        }
    }
    // What is in the recycle bin is out of sight, and no rival to an item that is not.
    if meant.iter().any(|(_, candidate)| !candidate.is_trashed) {
        meant.retain(|(_, candidate)| !candidate.is_trashed);
    }
    let mut choices: Vec<String> = (meant.iter().take(MOST_NAMED))
        .map(|(_, each)| format!("`{}` (`{}`)", each.path(), each.unique.as_deref().unwrap_or("null")))
        .collect();
    choices.extend((meant.len() > MOST_NAMED).then(|| format!("and {} more", meant.len() - MOST_NAMED)));
    let ambiguous = |fault: &str| {
        let error = format!("`{wanted}` {fault}. Give a path or a unique: {}", choices.join(", "));
        Err(Failure::new(ErrorCode::Ambiguous, error))
    };
    match meant.as_slice() {
        [(index, _)] if is_whole => Ok(Some(*index)),
        [_] => ambiguous(&format!("may fit more than one {what}, as there are too many to read")),
        [_, ..] => ambiguous(&format!("fits more than one {what}")),
        [] if may_be_unique && !candidates.iter().any(|each| each.unique.as_deref().is_some_and(is_key)) => Ok(None),
        [] => Err(not_found(&what, &wanted, &candidates)),
    }
}

fn not_found(what: &str, wanted: &str, candidates: &[Candidate]) -> Failure {
    let last = wanted.rsplit('/').find(|step| !step.trim().is_empty()).unwrap_or(wanted).trim();
    let names = |candidate: &Candidate| candidate.steps.last().cloned().unwrap_or_default();
    let all: Vec<String> = candidates.iter().flat_map(names).collect();
    let similar = nearest(last, all.iter().map(String::as_str));
    let mut paths: Vec<String> = Vec::new();
    for candidate in candidates.iter().filter(|each| names(each).iter().any(|name| similar.contains(&name.as_str()))) {
        if paths.len() < MOST_NAMED && !paths.contains(&candidate.path()) {
            paths.push(candidate.path());
        }
    }
    let error = format!("No {what} that this user can see has the name or path `{wanted}`{}", did_you_mean(&paths));
    Failure::new(ErrorCode::NotFound, error).then("umbraco_search_entities", json!({ "query": last }))
}
