//! Available while a modal is open.

use super::content::DISCARD;
use crate::Risk;
use crate::tools::Takes::{Any, List, Object, Text};
use crate::tools::build::{consequential, required, tool};
use crate::tools::{Definition, Parameter};

const KEY: Parameter = required("key", Text, "The modal's key.");

pub(super) const TOOLS: &[Definition] = &[
    tool("umbraco_get_modal_value", Risk::Read, "Reads a modal's value and fields. Passwords are left out.", &[KEY]),
    tool(
        "umbraco_set_modal_value",
        Risk::Write,
        "Sets a modal's value. An object is merged into the value. A picker takes `{selection: [...]}`, with uniques, names or paths.",
        &[KEY, required("value", Any, "")],
    ),
    tool(
        "umbraco_fill_modal_fields",
        Risk::Write,
        "Types in fields by label. It does not submit.",
        &[
            KEY,
            required("fields", Object(&[]), "Text, a number, true or false, by id or label. A file is `{name, text}`."),
        ],
    ),
    tool(
        "umbraco_sort_modal_items",
        Risk::Write,
        "Orders a modal's rows. Rows that are not named keep their order, after those that are. It does not submit.",
        &[KEY, required("order", List(&Text), "Uniques or names.")],
    ),
    consequential(tool(
        "umbraco_submit_modal",
        Risk::Write,
        "Clicks a modal's main button. It waits for the button's work.",
        &[KEY],
    )),
    tool("umbraco_close_modal", Risk::Read, "Cancels a modal.", &[KEY, DISCARD]),
];
