//! Links and URL patterns that stop working, move or appear.

use std::collections::{HashMap, HashSet};

use super::ChangeKind::{Added, Changed, Removed};
use super::{Aspect, Change, Side};

struct Url<'a> {
    /// The landmark, workspace or view that it opens.
    alias: &'a str,
    /// Which of that one's URLs it is.
    purpose: &'a str,
    text: &'a str,
    /// The text without the names of its parameters, which no real URL holds.
    shape: String,
}

impl<'a> Url<'a> {
    fn new(alias: &'a str, purpose: &'a str, text: &'a str) -> Self {
        let segments = text.split('/').map(|segment| if segment.starts_with(':') { ":" } else { segment });
        Self { alias, purpose, text, shape: segments.collect::<Vec<_>>().join("/") }
    }

    /// The section's pathname and the rest, if it opens a workspace.
    fn workspace_parts(&self) -> Option<(&str, &str)> {
        self.shape.strip_prefix("section/")?.split_once('/').filter(|(_, rest)| rest.starts_with("workspace/"))
    }
}

fn urls<'a>(side: &Side<'a>) -> Vec<Url<'a>> {
    let landmarks = side.catalog.landmarks.iter();
    let links = landmarks.flat_map(|entry| entry.hrefs.iter().map(|href| Url::new(&entry.alias, "link", href)));
    let patterns = side.catalog.paths.iter().flat_map(|paths| {
        let is_own = side.entries.contains_key(paths.workspace.as_str());
        paths.patterns().filter_map(move |(purpose, pattern)| match paths.views.contains_key(purpose) {
            true => Some(Url::new(purpose, &paths.entity_type, pattern)),
            false => is_own.then(|| Url::new(&paths.workspace, purpose, pattern)),
        })
    });
    links.chain(patterns).collect()
}

fn section_pathnames<'a>(side: &Side<'a>) -> HashSet<&'a str> {
    let sections = side.catalog.landmarks.iter().filter(|entry| entry.type_name == "section");
    sections.flat_map(|section| &section.hrefs).filter_map(|href| href.strip_prefix("section/")).collect()
}

pub fn changes(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    let (mut before, mut after) = (urls(old), urls(new));
    // A saved catalog has no routes to lend to a live dump.
    if [(old, new), (new, old)].iter().any(|(side, other)| side.is_live_dump && other.graph.is_none()) {
        [&mut before, &mut after].into_iter().for_each(|urls| urls.retain(|url| url.workspace_parts().is_none()));
    }
    let [old_shapes, new_shapes] =
        [&before, &after].map(|urls| urls.iter().map(|url| &url.shape).collect::<HashSet<_>>());
    let lost_sections = &section_pathnames(old) - &section_pathnames(new);
    // A workspace opens in any section, whether or not something links to it there.
    let roots = new.catalog.paths.iter().filter(|paths| paths.patterns().any(|(purpose, _)| purpose == "root"));
    let roots: Vec<Url<'_>> = roots.map(|paths| Url::new(&paths.workspace, "root", &paths.root)).collect();
    let routes: HashSet<&str> = after.iter().chain(&roots).filter_map(|url| Some(url.workspace_parts()?.1)).collect();
    let unread: HashSet<&str> =
        new.catalog.paths.iter().filter(|x| !x.complete).map(|x| x.workspace.as_str()).collect();

    let mut fresh: HashMap<(&str, &str), Vec<&Url<'_>>> = HashMap::new();
    for url in after.iter().rev().filter(|url| !old_shapes.contains(&url.shape)) {
        fresh.entry((url.alias, url.purpose)).or_default().push(url);
    }
    let mut changes = Vec::new();
    for url in before.iter().filter(|url| !new_shapes.contains(&url.shape)) {
        let has_section = url.workspace_parts().is_none_or(|(section, _)| !lost_sections.contains(section));
        let heir = fresh.get_mut(&(url.alias, url.purpose)).and_then(Vec::pop);
        let (outcome, is_breaking) = match url.workspace_parts() {
            Some((_, route)) if has_section && routes.contains(route) => {
                ("still works, but nothing links to it", false)
            }
            _ if has_section && heir.is_none() && unread.contains(url.alias) => {
                ("is not among the routes that could be read", false)
            }
            _ => ("stops working", true),
        };
        let change =
            |kind, rest: &str| Change::new(url.alias, kind, Aspect::Url, format!("`{}` {outcome}{rest}", url.text));
        let change = match heir {
            Some(heir) => change(Changed, &format!("; it is now `{}`", heir.text)).now(heir.text),
            None => change(Removed, ""),
        };
        changes.push(change.was(url.text).breaking_if(is_breaking));
    }
    // The URLs of a new extension go without saying.
    for url in after.iter().filter(|url| old.entries.contains_key(url.alias)) {
        if fresh.get(&(url.alias, url.purpose)).is_some_and(|left| left.iter().any(|x| x.text == url.text)) {
            changes.push(Change::new(url.alias, Added, Aspect::Url, format!("`{}` is new", url.text)).now(url.text));
        }
    }
    changes
}
