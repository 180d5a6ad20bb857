//! What the editing toolsets ask.

use registry::{Extension, Relation};
use serde_json::Value;

use super::{Answer, Session, wire};
use crate::editing::{Content, Edit, Edited, TypeEdited, TypeEditing};

wire! { in
    pub(super) enum Reading {
        Properties,
        Shapes,
        Blocks,
    }

    pub(super) enum Change {
        SetValues,
        AddBlock,
        SetBlock,
        MoveBlock,
        RemoveBlock,
    }

    pub(super) struct ContentReading {
        reading: Reading,
        content: Content,
        /// One property, in place of all.
        alias: Option<String>,
    }

    pub(super) struct ContentChange {
        change: Change,
        content: Content,
        edit: Edit,
    }

    pub(super) struct CollectionControl {
        alias: String,
        entity_type: String,
    }
}

wire! { out
    pub(super) struct ContentAnswer(#[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))] Value);
}

pub(super) fn read(_: &mut Session, question: ContentReading) -> Answer<ContentAnswer> {
    let ContentReading { reading, content, alias } = question;
    let read = match reading {
        Reading::Properties => Content::properties,
        Reading::Shapes => Content::shapes,
        Reading::Blocks => Content::list_blocks,
    };
    read(&content, &Edit { alias, ..Edit::default() }).map(ContentAnswer)
}

pub(super) fn change(_: &mut Session, ContentChange { change, content, edit }: ContentChange) -> Answer<Edited> {
    let change = match change {
        Change::SetValues => Content::set_values,
        Change::AddBlock => Content::add_block,
        Change::SetBlock => Content::set_block,
        Change::MoveBlock => Content::move_block,
        Change::RemoveBlock => Content::remove_block,
    };
    let edited = change(&content, &edit)?;
    let unknown = content.unknown_names();
    Ok(if unknown.is_empty() { edited } else { Edited { unknown: Some(unknown), ..Edited::default() } })
}

pub(super) fn edit_type(_: &mut Session, editing: TypeEditing) -> Answer<TypeEdited> {
    editing.apply()
}

/// The aliases of the entity actions that do what a bulk action or a collection action does. Their rules hold for it.
pub(super) fn counterparts(session: &mut Session, control: CollectionControl) -> Answer<Vec<String>> {
    let graph = session.navigator().graph();
    let Some(own) = graph.get(&control.alias).map(verbs) else { return Ok(Vec::new()) };
    let actions = graph.for_entity_type(&control.entity_type, Relation::AppliesTo, "entityAction").into_iter();
    let alike =
        actions.filter(|action| verbs(*action).iter().flatten().any(|verb| own.iter().flatten().any(|x| x == verb)));
    Ok(alike.map(|action| action.alias().to_owned()).collect())
}

/// What its kind and the end of its alias say that a control does.
fn verbs(control: Extension<'_>) -> [Option<String>; 2] {
    let kind = control.kind().filter(|kind| !["default", "button"].contains(kind));
    [kind, control.alias().rsplit('.').next()].map(|word| {
        let word = word?.trim_end_matches("WithRelation").trim_end_matches("To");
        Some(word.trim_start_matches("content").to_ascii_lowercase())
    })
}
