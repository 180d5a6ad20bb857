//! The tools that are registered once and never change.

use super::Names::{EntityTypesOf, Extensions, Tools};
use super::Takes::{Count, Flag, Object, Text, TextOrNull};
use super::build::{optional, required, tool, trusted};
use super::{Definition, FIELDS, ON_CONFLICT, OPEN_ITEM, PICK, Parameter, SUBMIT};
use crate::Risk;

const ENTITY_TYPE: Parameter = required("entityType", Text, "");
const UNIQUE: Parameter = optional("unique", TextOrNull, "Or name or path; null for a root.");
const ACTION: Parameter = optional("action", Text, "Alias or label. Omit to list them.");
const CONFIRM: Parameter = optional("confirm", Flag, "Go ahead after a preview.");
const MODAL: Parameter = required("key", Text, "The modal's key.");

/// The stable surface, in the order of registration.
pub const STABLE_TOOLS: &[Definition] = &[
    tool(
        "umbraco_get_location",
        Risk::Read,
        "Says who is signed in and what is open. \
         It also lists the open modals, and the toolset tools that are available here.",
        &[],
    ),
    trusted(tool("umbraco_list_sections", Risk::Read, "Lists the sections that the user may open.", &[])),
    trusted(tool(
        "umbraco_list_section_menu",
        Risk::Read,
        "Lists a section's dashboards, views, menu items and trees.",
        &[optional("section", Text, "Alias or pathname; the open one by default.").naming(Extensions("section"))],
    )),
    trusted(tool(
        "umbraco_find_landmark",
        Risk::Read,
        "Finds a section, dashboard, menu item or view by its words. \
         Pass a result's href to umbraco_navigate, or its treeAlias to umbraco_get_tree_items.",
        &[required("query", Text, "")],
    )),
    tool(
        "umbraco_get_tree_items",
        Risk::Read,
        "Lists a tree's root and its items, or the children of one item. \
         The root is the entity to create top-level items under.",
        &[
            required("treeAlias", Text, "").naming(Extensions("tree")),
            optional("parent", Object(&[ENTITY_TYPE, UNIQUE]), ""),
            optional("skip", Count, ""),
            optional("take", Count, "50 by default."),
        ],
    ),
    tool(
        "umbraco_search_entities",
        Risk::Read,
        "Searches documents, media and other entities by name. Each result has its path.",
        &[required("query", Text, ""), optional("entityType", Text, ""), optional("take", Count, "10 by default.")],
    ),
    tool(
        "umbraco_navigate",
        Risk::Read,
        "Goes to a path in the backoffice. \
         Unsaved changes stop it at Umbraco's dialog, which the result shows.",
        &[required("path", Text, "An href, such as section/content.")],
    ),
    tool(
        "umbraco_open_entity",
        Risk::Read,
        "Opens an entity's workspace.",
        &[
            ENTITY_TYPE.naming(EntityTypesOf("workspace")),
            UNIQUE,
            optional("section", Text, "Its home section by default."),
        ],
    ),
    trusted(tool(
        "umbraco_list_actions",
        Risk::Read,
        "Lists the actions and create options of an entity, on screen or not.",
        &[ENTITY_TYPE.naming(EntityTypesOf("entityAction")), UNIQUE],
    )),
    tool(
        "umbraco_run_entity_action",
        Risk::Unknown,
        "Runs an action from an entity's menu, such as Move or Trash. \
         `pick`, `fields` and `submit` answer its modal in the same call. \
         Without `submit`, the result has `completed: false` and the modal's buttons for umbraco_click_modal_button.",
        &[
            ENTITY_TYPE.naming(EntityTypesOf("entityAction")),
            UNIQUE,
            ACTION.naming(Extensions("entityAction")),
            PICK,
            FIELDS,
            SUBMIT,
            CONFIRM,
        ],
    ),
    tool(
        "umbraco_run_create_option",
        Risk::Unknown,
        "Starts to create something under an entity. \
         It opens a workspace or a modal; nothing is stored until that is saved.",
        &[
            ENTITY_TYPE.naming(EntityTypesOf("entityCreateOptionAction")),
            UNIQUE,
            ACTION.naming(Extensions("entityCreateOptionAction")),
            CONFIRM,
        ],
    ),
    tool("umbraco_get_workspace_info", Risk::Read, "Describes the open workspace, with its buttons and views.", &[]),
    tool(
        "umbraco_run_workspace_action",
        Risk::Unknown,
        "Presses a button of the open workspace, such as Save.",
        &[
            required("action", Text, "Alias or label.").naming(Extensions("workspaceAction")),
            OPEN_ITEM,
            ON_CONFLICT,
            CONFIRM,
        ],
    ),
    tool("umbraco_list_modals", Risk::Read, "Lists the open modals and their buttons.", &[]),
    tool(
        "umbraco_click_modal_button",
        Risk::Unknown,
        "Clicks a modal's button, by id or label, and waits for its work.",
        &[MODAL, optional("id", Text, ""), optional("label", Text, ""), CONFIRM],
    ),
    tool(
        "umbraco_select_picker_item",
        Risk::Write,
        "Selects an item in a picker modal, by unique or name. \
         In a tree it need not be expanded, and a null unique is the root. Click the modal's button afterwards.",
        &[MODAL, UNIQUE, optional("name", Text, ""), optional("deselect", Flag, "")],
    ),
    trusted(tool(
        "umbraco_explain",
        Risk::Read,
        "Says why an action, view or other extension shows or is hidden.",
        &[required("alias", Text, ""), optional("entityType", Text, "The open entity by default."), UNIQUE],
    )),
    trusted(tool(
        "umbraco_get_tool_description",
        Risk::Read,
        "Gives a tool's whole description and input schema.",
        &[required("name", Text, "")],
    )),
    tool(
        "umbraco_call_tool",
        Risk::Unknown,
        "Runs a toolset's tool that a result has announced, \
         or umbraco_update_document {documentKey, name?, values?, publish?} \
         or umbraco_create_document {documentType, parentDocumentKey?, name, values?, publish?}, which take names as keys.",
        &[required("name", Text, "").naming(Tools), optional("input", Object(&[]), "")],
    ),
];
