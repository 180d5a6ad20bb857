//! What stored data and other packages depend on: property editors and their settings, code that loads, import names.

use navigator::nearest::quoted;
use navigator::{CatalogAlias, CatalogSetting};

use super::ChangeKind::{Added, Changed, Removed};
use super::{Aspect, Change, Side, missing_from};

pub fn changes(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    if old.catalog.is_first_revision() || new.catalog.is_first_revision() {
        return Vec::new();
    }
    let mut changes = import_names(old, new);
    for after in &new.catalog.others {
        let Some(before) = old.others.get(after.alias.as_str()).filter(|x| x.type_name == after.type_name) else {
            continue;
        };
        changes.extend(loading(&after.alias, [before.not_loaded, after.not_loaded], [old, new]));
        changes.extend(links(before, after, new));
        changes.extend(settings(before, after, new));
    }
    for after in new.all_entries() {
        let Some(before) = old.entries.get(after.alias.as_str()) else { continue };
        changes.extend(loading(&after.alias, [before.not_loaded, after.not_loaded], [old, new]));
    }
    changes
}

fn import_names(old: &Side<'_>, new: &Side<'_>) -> Vec<Change> {
    if old.is_live_dump || new.is_live_dump {
        return Vec::new();
    }
    let (before, after) = (&old.catalog.import_names, &new.catalog.import_names);
    // A name that ends in a slash maps all that start with it.
    let is_still_mapped = |name: &str| after.iter().any(|prefix| prefix.ends_with('/') && name.starts_with(prefix));
    let gone = missing_from(before, after).into_iter().filter(|name| !is_still_mapped(name)).map(|name| {
        let message = "no import map has this name any more, so a script that imports it does not load";
        Change::new(name, Removed, Aspect::Import, message).was(name).breaking_if(true)
    });
    let added = missing_from(after, before).into_iter();
    gone.chain(added.map(|name| Change::new(name, Added, Aspect::Import, "an import map now has this name").now(name)))
        .collect()
}

fn loading(alias: &str, fails: [bool; 2], [old, new]: [&Side<'_>; 2]) -> Option<Change> {
    let change = |message: String| Change::new(alias, Changed, Aspect::Extension, message);
    match fails {
        _ if old.is_live_dump || new.is_live_dump => None,
        [false, true] => {
            let failure = new.extension(alias).and_then(|extension| extension.load_failure());
            let reason = failure.map_or("its code does not load", |failure| &failure.reason);
            Some(change(format!("it no longer works: {reason}")).breaking_if(true).at(failure.map(|x| &x.origin)))
        }
        [true, false] => Some(change("its code now loads".to_owned())),
        _ => None,
    }
}

/// Whether something at or around a JSON pointer could not be read.
fn is_unread(editor: &CatalogAlias, pointer: &str) -> bool {
    editor.unread.iter().any(|unread| pointer.starts_with(unread) || unread.starts_with(pointer))
}

fn links(old: &CatalogAlias, new: &CatalogAlias, side: &Side<'_>) -> Vec<Change> {
    let stranded = ", but existing data types keep the old one, and their values may not fit the editor";
    let compared = [
        (
            "schema",
            "/meta/propertyEditorSchemaAlias",
            [&old.schema, &new.schema],
            old.schema.as_ref().map(|_| stranded),
        ),
        ("default editor", "/meta/defaultPropertyEditorUiAlias", [&old.default_editor, &new.default_editor], None),
    ];
    let mut changes = Vec::new();
    for (name, pointer, [before, after], harm) in compared {
        let is_known = |editor, value: &Option<String>| value.is_some() || !is_unread(editor, pointer);
        if before != after && is_known(old, before) && is_known(new, after) {
            let words = |value: &Option<String>| value.as_ref().map_or_else(|| "none".to_owned(), |x| format!("`{x}`"));
            let message =
                format!("its {name} changes from {} to {}{}", words(before), words(after), harm.unwrap_or_default());
            let origin = side.extension(&new.alias).map(|editor| editor.manifest().origin_of(pointer));
            changes.push(
                Change::new(&new.alias, Changed, Aspect::Data, message)
                    .was(before)
                    .now(after)
                    .breaking_if(harm.is_some())
                    .at(origin),
            );
        }
    }
    changes
}

fn setting<'a>(editor: &'a CatalogAlias, alias: &str) -> Option<&'a CatalogSetting> {
    editor.settings.iter().find(|setting| setting.alias == alias)
}

/// Whether a data type still has the setting, from the editor's schema or from each editor of the schema.
fn has_moved(alias: &str, editor: &CatalogAlias, side: &Side<'_>) -> bool {
    let of_schema = |ui: &&CatalogAlias| ui.schema.as_ref() == Some(&editor.alias);
    let partners: Vec<&CatalogAlias> = match &editor.schema {
        Some(schema) => Vec::from_iter(side.others.get(schema.as_str()).copied()),
        None => side.catalog.others.iter().filter(of_schema).collect(),
    };
    !partners.is_empty() && partners.iter().all(|partner| setting(partner, alias).is_some())
}

fn settings(old: &CatalogAlias, new: &CatalogAlias, side: &Side<'_>) -> Vec<Change> {
    let origin = side.extension(&new.alias).map(|editor| editor.manifest().origin_of("/meta/settings"));
    let change = |kind, message: String| Change::new(&new.alias, kind, Aspect::Data, message).at(origin);
    let added: Vec<_> = new.settings.iter().filter(|x| setting(old, &x.alias).is_none()).collect();
    let mut changes = Vec::new();
    for before in &old.settings {
        let alias = &before.alias;
        let Some(after) = setting(new, alias) else {
            let heirs: Vec<_> = added.iter().filter(|x| x.editor == before.editor).map(|x| &x.alias).collect();
            let heir = if heirs.len() == 1 {
                format!("; {} seems to take its place", quoted(heirs, ""))
            } else {
                String::new()
            };
            let (outcome, is_breaking) = if has_moved(alias, new, side) {
                ("moves between the editor and its schema, and keeps its values".to_owned(), false)
            } else if is_unread(new, "/meta/settings") {
                ("is not among those that could be read".to_owned(), false)
            } else {
                (format!("is gone, so what data types have stored for it can no longer be seen or edited{heir}"), true)
            };
            changes
                .push(change(Removed, format!("the setting `{alias}` {outcome}")).was(before).breaking_if(is_breaking));
            continue;
        };
        if let (Some(was), Some(now)) = (&before.editor, &after.editor)
            && was != now
        {
            let message = format!(
                "the setting `{alias}` is edited by `{now}` in place of `{was}`, which may store another shape"
            );
            changes.push(change(Changed, message).was(before).now(after));
        }
        if before.default != after.default && !is_unread(old, "/meta/settings") && !is_unread(new, "/meta/settings") {
            changes.push(change(Changed, format!("the setting `{alias}` has another default")).was(before).now(after));
        }
    }
    changes.extend(added.into_iter().map(|x| change(Added, format!("the setting `{}` is new", x.alias)).now(x)));
    changes
}
