//! The user groups of a new Umbraco site.

use serde_json::{Value, json};

/// The names that stand for a member of one of Umbraco's default user groups.
pub const DEFAULT_USER_GROUPS: [&str; 4] = ["administrators", "editors", "writers", "translators"];

struct Group {
    name: &'static str,
    key: &'static str,
    sections: &'static str,
    document_verbs: &'static str,
    element_verbs: &'static str,
    folder_verbs: &'static str,
}

const EVERY_ELEMENT_VERB: &str = "Create Read Update Delete Duplicate Move Publish Unpublish Rollback";
const EVERY_FOLDER_VERB: &str = "Create Read Update Delete Move";

const GROUPS: [Group; 4] = [
    Group {
        name: "Administrators",
        key: "e5e7f6c8-7f9c-4b5b-8d5d-9e1e5a4f7e4d",
        sections: "Content Media Library Settings Packages Users Members Translation",
        document_verbs: "Create Read Update Delete CreateBlueprint Notifications Publish Unpublish Duplicate Move Sort \
                         PublicAccess Rollback Permissions CultureAndHostnames",
        element_verbs: EVERY_ELEMENT_VERB,
        folder_verbs: EVERY_FOLDER_VERB,
    },
    Group {
        name: "Editors",
        key: "44dc260e-b4d4-4dd9-9081-eec5598f1641",
        sections: "Content Media Library",
        document_verbs: "Create Read Update Delete CreateBlueprint Notifications Publish Unpublish Duplicate Move Sort \
                         PublicAccess Rollback",
        element_verbs: EVERY_ELEMENT_VERB,
        folder_verbs: EVERY_FOLDER_VERB,
    },
    Group {
        name: "Writers",
        key: "9fc2a16f-528c-46d6-a014-75bf4ec2480c",
        sections: "Content Library",
        document_verbs: "Create Read Update Notifications",
        element_verbs: "Create Read Update",
        folder_verbs: "Create Read Update",
    },
    Group {
        name: "Translators",
        key: "f2012e4c-d232-4bd1-8eae-4384032d97d8",
        sections: "Translation",
        document_verbs: "Read Update",
        element_verbs: "Read Update",
        folder_verbs: "Read",
    },
];

/// The body of `GET /user/current` for a member of the group. Any start of its name will do, such as `admin`.
pub(super) fn member_of(name: &str) -> Option<Value> {
    let name = name.to_ascii_lowercase();
    let group = GROUPS.iter().find(|group| name.len() > 2 && group.name.to_ascii_lowercase().starts_with(&name))?;
    let prefixed = |prefix: &str, names: &str| -> Vec<String> {
        names.split_whitespace().map(|name| format!("Umb.{prefix}.{name}")).collect()
    };
    let verbs = [
        prefixed("Document", group.document_verbs),
        prefixed("Document.PropertyValue", "Read Write"),
        prefixed("Element", group.element_verbs),
        prefixed("ElementContainer", group.folder_verbs),
    ];
    Some(json!({
        "name": group.name,
        "isAdmin": group.name == "Administrators",
        "userGroupIds": [{ "id": group.key }],
        "allowedSections": prefixed("Section", group.sections),
        "fallbackPermissions": verbs.concat(),
        "permissions": [],
        "documentStartNodeIds": [],
        "hasDocumentRootAccess": true,
        "hasMediaRootAccess": true,
        "hasElementRootAccess": true,
        "languages": [],
        "hasAccessToAllLanguages": true,
    }))
}
