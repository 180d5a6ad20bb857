//! Extensions that come, go or change.

use std::collections::{HashMap, HashSet};

use navigator::nearest::quoted;
use navigator::tools::{Names, STABLE_TOOLS};
use navigator::{CatalogEntry, Risk};
use registry::{DropCause, Dropped};

use super::ChangeKind::{Added, Changed, Removed};
use super::{Aspect, Change, Side, conditions, missing_from};

pub fn changes(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    let mut changes = removals(old, new);
    for (alias, type_name) in names(new).filter(|(alias, _)| old.type_of(alias).is_none()) {
        changes.push(Change::new(alias, Added, Aspect::Extension, format!("the {type_name} is new")));
    }
    for entry in new.all_entries() {
        let before = old.entries.get(entry.alias.as_str()).filter(|before| before.type_name == entry.type_name);
        if entry.breaks_list && !before.is_some_and(|before| before.breaks_list) {
            let message = format!("Umbraco's filter throws on it, so that no {} shows at all", entry.type_name);
            changes.push(Change::new(&entry.alias, Changed, Aspect::Extension, message).breaking_if(true));
        }
        if let Some(before) = before.filter(|before| **before != entry) {
            changes.extend(
                fields(before, entry).into_iter().filter(|change| entry.core || !is_untranslated(change, [old, new])),
            );
            changes.extend(places(before, entry));
            changes.extend(conditions::changes(before, entry, new));
        }
    }
    changes.extend(verbs(old, new, Removed).chain(verbs(new, old, Added)));
    changes
}

/// A live dump holds no scripts, and so none of a package's terms.
fn is_untranslated(change: &Change, sides: [&Side<'_>; 2]) -> bool {
    let is_key =
        |label: &Option<serde_json::Value>| label.as_ref().and_then(|x| x.as_str()).is_some_and(|x| x.contains('#'));
    change.aspect == Aspect::Appearance
        && sides.iter().zip([&change.old, &change.new]).any(|(x, y)| x.is_live_dump && is_key(y))
}

/// Each alias, with its type.
fn names<'a>(side: &Side<'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let entries = side.all_entries().map(|x| (x.alias.as_str(), x.type_name.as_str()));
    entries.chain(side.catalog.others.iter().map(|x| (x.alias.as_str(), x.type_name.as_str())))
}

/// The tool that takes the alias of an extension of this type.
fn tool_for(type_name: &str) -> Option<&'static str> {
    let type_name = type_name.strip_suffix("MenuItem").unwrap_or(type_name);
    let names_it = |names| matches!(names, Some(Names::Extensions(named)) if named == type_name);
    STABLE_TOOLS.iter().find(|tool| tool.parameters.iter().any(|x| names_it(x.names))).map(|tool| tool.name)
}

/// What stays the same when only an alias changes.
fn likeness(entry: &CatalogEntry) -> (&str, &str, &[String], &[String]) {
    (&entry.type_name, &entry.label, &entry.appears.entity_types, &entry.appears.collections)
}

fn removals(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    let mut newcomers: HashMap<_, Vec<&str>> = HashMap::new();
    for entry in new.all_entries().filter(|entry| old.type_of(&entry.alias).is_none()) {
        newcomers.entry(likeness(entry)).or_default().push(&entry.alias);
    }
    let dropped = new.graph.into_iter().flat_map(|graph| graph.registry().dropped());
    let dropped: HashMap<&str, &Dropped> =
        dropped.filter(|x| x.cause != DropCause::Duplicate).map(|x| (x.manifest.alias(), x)).collect();

    let removal = |(alias, type_name): (&str, &str)| {
        let what = format!("the {type_name}");
        let change = |kind, message: String| Change::new(alias, kind, Aspect::Extension, message);
        match (new.type_of(alias), new.extension(alias)) {
            (Some(now), _) if now == type_name => return None,
            (Some(now), _) => {
                return Some(
                    change(Changed, format!("{what} now has the type {now}")).was(type_name).now(now).breaking_if(true),
                );
            }
            (None, Some(core)) if core.type_name() == type_name => {
                return Some(change(Changed, format!("{what} is Umbraco's own again")));
            }
            (None, _) => {}
        }
        let mut message = match dropped.get(alias).map(|x| (x.cause, &x.manifest.provenance.load_failure)) {
            Some((DropCause::NotLoaded, Some(failure))) => {
                format!("{what} is never registered, because {}", failure.reason)
            }
            Some((DropCause::Excluded, _)) => format!("{what} is excluded"),
            Some(_) => format!("{what} is unregistered"),
            None => format!("{what} is gone"),
        };
        message.extend(tool_for(type_name).map(|tool| format!(", so `{tool}` no longer takes it")));
        message += match type_name {
            "propertyEditorUi" => ", so the data types that use it have no editor",
            "propertyEditorSchema" => ", so the data types that use it lose its settings",
            "modal" => ", so code that opens it shows nothing",
            "condition" => ", so any extension that still has it never shows",
            _ => "",
        };
        if let Some([heir]) = old.entries.get(alias).and_then(|x| newcomers.get(&likeness(x))).map(Vec::as_slice) {
            message += &format!("; `{heir}` seems to take its place");
        }
        Some(change(Removed, message).breaking_if(true).at(dropped.get(alias).map(|dropped| &dropped.by)))
    };
    names(old).filter_map(removal).collect()
}

/// How much the default policy asks before a call: nothing, `confirm`, or the person's own consent.
fn friction(entry: &CatalogEntry) -> u8 {
    match entry.risk {
        Some(Risk::Security) => 2,
        Some(Risk::Permanent) => 1,
        Some(Risk::Unknown) => matches!(entry.type_name.as_str(), "entityAction" | "entityBulkAction").into(),
        _ => 0,
    }
}

fn fields(old: &CatalogEntry, new: &CatalogEntry) -> Vec<Change> {
    type Read = fn(&CatalogEntry) -> Option<String>;
    let compared: [(&str, Aspect, Read, bool); 5] = [
        ("kind", Aspect::Extension, |x| x.kind.clone(), false),
        ("label", Aspect::Appearance, |x| Some(x.label.clone()), false),
        ("weight", Aspect::Appearance, |x| Some(x.weight.clone().unwrap_or(0.into()).to_string()), false),
        ("risk", Aspect::Risk, |x| x.risk.map(|risk| risk.to_string()), friction(new) > friction(old)),
        ("menu or tree", Aspect::Place, |x| x.shows.clone(), old.shows.is_some()),
    ];
    let differing = compared.into_iter().filter(|(_, _, read, _)| read(old) != read(new));
    let change = |(name, aspect, read, is_breaking): (&str, Aspect, Read, bool)| {
        let words = |entry| read(entry).map_or_else(|| "none".to_owned(), |value| format!("`{value}`"));
        let effect =
            if aspect == Aspect::Risk && is_breaking { ", so the default policy asks before a call" } else { "" };
        let message = format!("its {name} changes from {} to {}{effect}", words(old), words(new));
        Change::new(&new.alias, Changed, aspect, message).was(read(old)).now(read(new)).breaking_if(is_breaking)
    };
    let rendering = match (&old.lacks, &new.lacks) {
        (None, Some(lacks)) => Some(format!("it no longer shows, as it lacks {lacks}")),
        (Some(lacked), None) => Some(format!("it can now show, as it has {lacked}")),
        _ => None,
    };
    let rendering =
        rendering.map(|x| Change::new(&new.alias, Changed, Aspect::Extension, x).breaking_if(new.lacks.is_some()));
    differing.map(change).chain(rendering).collect()
}

/// The places that a manifest names itself. Those that its conditions name are theirs to report.
fn places(old: &CatalogEntry, new: &CatalogEntry) -> Vec<Change> {
    let (preposition, read): (&str, fn(&CatalogEntry) -> &[String]) = match new.type_name.as_str() {
        "entityAction" | "entityCreateOptionAction" | "workspace" => ("for", |x| &x.appears.entity_types),
        "menuItem" => ("in", |x| &x.appears.menus),
        "workspaceActionMenuItem" => ("under", |x| &x.appears.workspace_actions),
        _ => return Vec::new(),
    };
    let change = |kind, verb: &str, names: &[&str]| {
        Change::new(&new.alias, kind, Aspect::Place, format!("it is {verb} {preposition} {}", quoted(names, "and")))
    };
    let (lost, gained) = (missing_from(read(old), read(new)), missing_from(read(new), read(old)));
    let lost = (!lost.is_empty()).then(|| change(Removed, "no longer", &lost).was(&lost).breaking_if(true));
    lost.into_iter().chain((!gained.is_empty()).then(|| change(Added, "now", &gained).now(&gained))).collect()
}

/// The verbs that only `side` has a permission for.
fn verbs<'a>(side: &Side<'a>, other: &Side<'a>, kind: super::ChangeKind) -> impl Iterator<Item = Change> {
    let kept: HashSet<&String> = other.catalog.others.iter().flat_map(|x| &x.verbs).collect();
    let all = side.catalog.others.iter().flat_map(|x| x.verbs.iter().map(move |verb| (&x.alias, verb)));
    all.filter(move |(_, verb)| !kept.contains(verb)).map(move |(alias, verb)| {
        let change =
            |when| Change::new(alias, kind, Aspect::Permission, format!("a group can {when} be granted `{verb}`"));
        if kind == Removed { change("no longer").was(verb).breaking_if(true) } else { change("now").now(verb) }
    })
}
