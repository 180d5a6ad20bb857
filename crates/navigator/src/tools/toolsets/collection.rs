//! Available while a collection is on screen.

use crate::Risk;
use crate::tools::Takes::{Count, List, Text};
use crate::tools::build::{consequential, optional, required, tool};
use crate::tools::{Definition, FIELDS, OPEN_ITEM, PICK, Parameter, SUBMIT};

const ACTION: Parameter = required("action", Text, "Alias or label.");

pub(super) const TOOLS: &[Definition] = &[
    tool(
        "umbraco_list_collection_items",
        Risk::Read,
        "Lists a page of the collection, and its actions.",
        &[optional("filter", Text, "Empty to clear it."), optional("page", Count, "From 1.")],
    ),
    tool(
        "umbraco_select_collection_items",
        Risk::Read,
        "Selects items, and lists the bulk actions. It replaces the selection.",
        &[required("items", List(&Text), "Uniques or names: on this page, or selected already.")],
    ),
    consequential(tool(
        "umbraco_run_bulk_action",
        Risk::Write,
        "Runs an action on several items.",
        &[ACTION, optional("items", List(&Text), "Uniques or names; the selection by default."), PICK, FIELDS, SUBMIT],
    )),
    consequential(tool(
        "umbraco_run_collection_action",
        Risk::Write,
        "Presses a button of the collection, such as Create.",
        &[ACTION, optional("option", Text, "An entry of the button's menu."), OPEN_ITEM],
    )),
];
