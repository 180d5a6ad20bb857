//! What one extension or package does to another's: `overwrites`, `exclude`, `unregister` and appended conditions.

use std::collections::{HashMap, HashSet};

use navigator::{CatalogChange, condition_words};
use registry::{Edit, Origin};

use super::ChangeKind::{Added, Removed};
use super::conditions::aspect_of;
use super::{Aspect, Change, Side, covers_core};

pub fn changes(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    // With core in the catalogs, what was done to it shows in its entries.
    let edits = if covers_core(old.catalog) { Vec::new() } else { edits(old, new) };
    overwrites(old, new).into_iter().chain(edits).collect()
}

/// Each overwritten alias and its overwriter that only `side` has.
fn overwritten_only<'a>(side: &Side<'a>, other: &Side<'_>) -> Vec<(&'a str, &'a str)> {
    let is_own =
        |(target, by): &(&str, &str)| !other.entries.get(by).is_some_and(|x| x.overwrites.iter().any(|x| x == target));
    let pairs =
        side.all_entries().flat_map(|by| by.overwrites.iter().map(|target| (target.as_str(), by.alias.as_str())));
    pairs.filter(is_own).collect()
}

fn overwrites(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    // A catalog of packages alone cannot tell whether core has the target.
    let existed = |target: &str| {
        old.type_of(target).is_some()
            || old.extension(target).is_some()
            || (old.graph.is_none() && !covers_core(old.catalog) && new.type_of(target).is_none())
    };
    let added = overwritten_only(new, old).into_iter().map(|(target, by)| {
        let change = Change::new(target, Added, Aspect::Overwrite, format!("`{by}` now overwrites it"));
        change.now(by).breaking_if(existed(target)).at(new.origin(by))
    });
    let removed = overwritten_only(old, new).into_iter().map(|(target, by)| {
        Change::new(target, Removed, Aspect::Overwrite, format!("`{by}` no longer overwrites it")).was(by)
    });
    added.chain(removed).collect()
}

fn edits_only<'a>(side: &Side<'a>, other: &Side<'_>) -> Vec<&'a CatalogChange> {
    // `exclude` and `unregister` both remove it.
    let key = |edit: &CatalogChange| (edit.alias.clone(), edit.condition.clone());
    let shared: HashSet<_> = other.catalog.changes.iter().map(key).collect();
    let is_listed = |edit: &CatalogChange| other.type_of(&edit.alias).is_some();
    side.catalog.changes.iter().filter(|edit| !shared.contains(&key(edit)) && !is_listed(edit)).collect()
}

fn edits(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    let calls = new.graph.into_iter().flat_map(|graph| graph.registry().edits());
    let origins: HashMap<&str, &Origin> = calls.map(|Edit { alias, origin, .. }| (alias.as_str(), origin)).collect();
    let added = edits_only(new, old).into_iter().map(|CatalogChange { alias, change, condition, .. }| {
        let change = match condition {
            Some(x) => Change::new(alias, Added, aspect_of(x), format!("it now needs `{}`", condition_words(x))).now(x),
            None => Change::new(alias, Removed, Aspect::Extension, format!("`{change}` now removes it")),
        };
        change.breaking_if(true).at(origins.get(alias.as_str()).copied())
    });
    let removed =
        edits_only(old, new).into_iter().map(|CatalogChange { alias, change, condition, .. }| match condition {
            Some(x) => {
                Change::new(alias, Removed, aspect_of(x), format!("it no longer needs `{}`", condition_words(x))).was(x)
            }
            None => Change::new(alias, Added, Aspect::Extension, format!("`{change}` no longer removes it")),
        });
    added.chain(removed).collect()
}
