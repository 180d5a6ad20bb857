//! What a finished step did, in a word. Some of Umbraco's actions raise no toast.

use super::outcome::Intent;
use super::traffic::Exchange;

/// By the last step of the path of one of Umbraco's endpoints.
const BY_VERB: [(&str, &str); 17] = [
    ("publish", "published"),
    ("create-and-publish", "published"),
    ("update-and-publish", "published"),
    ("publish-with-descendants", "published"),
    ("unpublish", "unpublished"),
    ("move-to-recycle-bin", "trashed"),
    ("restore", "restored"),
    ("move", "moved"),
    ("copy", "duplicated"),
    ("sort", "sorted"),
    ("sort-children", "sorted"),
    ("rollback", "rolled back"),
    ("rename", "renamed"),
    ("import", "imported"),
    ("enable", "enabled"),
    ("disable", "disabled"),
    ("unlock", "unlocked"),
];

fn by_endpoint(write: &Exchange) -> Option<&'static str> {
    let steps = write.core_steps()?;
    match (write.method.as_str(), steps.as_slice()) {
        (_, ["temporary-file" | "user-data" | "preview", ..]) => None,
        ("DELETE", ["recycle-bin", _]) => Some("emptied"),
        ("DELETE", [_, _] | [_, "folder", _] | ["recycle-bin", .., _]) => Some("deleted"),
        ("DELETE", _) => None,
        (_, [.., last]) if let Some((_, word)) = BY_VERB.iter().find(|(verb, _)| verb == last) => Some(word),
        ("POST", [_] | [_, "folder"]) | ("PUT", [_, _] | [_, "folder", _]) => Some("saved"),
        _ => None,
    }
}

/// A package's endpoints say nothing, but Umbraco's kinds do the same wherever they are used.
fn by_kind(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "delete" | "deleteWithRelation" | "folderDelete" => "deleted",
        "trash" | "trashWithRelation" | "trashFolder" => "trashed",
        "restoreFromRecycleBin" => "restored",
        "emptyRecycleBin" => "emptied",
        "moveTo" => "moved",
        "duplicate" | "duplicateTo" => "duplicated",
        "sortChildrenOf" => "sorted",
        "folderUpdate" => "saved",
        _ => return None,
    })
}

/// `taken` are the step's writes that the server accepted, in order. Without one, nothing is claimed.
pub fn deed(taken: &[&Exchange], action: &str, kind: Option<&str>) -> Option<&'static str> {
    let is_saved = Intent::of(action) == Intent::Save;
    let by_action = || kind.and_then(by_kind).or(is_saved.then_some("saved")).filter(|_| !taken.is_empty());
    match taken.iter().rev().find_map(|write| by_endpoint(write)).or_else(by_action)? {
        // A schedule is sent to the endpoint that publishes.
        "published" if action.ends_with(".SchedulePublishing") => Some("scheduled"),
        word => Some(word),
    }
}
