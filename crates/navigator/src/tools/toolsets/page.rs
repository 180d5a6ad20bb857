//! For dashboards and packages that the registry cannot see into. They read the top modal, else the section's main part.

use crate::Risk;
use crate::tools::Takes::{Any, Flag, Object, Text};
use crate::tools::build::{consequential, optional, required, tool};
use crate::tools::{Definition, OPEN_ITEM, Parameter};

pub(super) const SAVE: Parameter = optional("save", Flag, "Then press Save.");

pub(super) const TOOLS: &[Definition] = &[
    tool("umbraco_get_page_info", Risk::Read, "Gives the title and headings.", &[]),
    tool(
        "umbraco_get_page_content",
        Risk::Read,
        "Reads the page's text and tables. It gives up to 8,000 characters, and 10 tables of 50 rows.",
        &[],
    ),
    tool(
        "umbraco_list_problems",
        Risk::Read,
        "Lists the page's errors, failed requests and error toasts since it was last called. It gives up to 20.",
        &[],
    ),
    tool("umbraco_list_page_links", Risk::Read, "Lists the page's links. It gives up to 200.", &[]),
    tool(
        "umbraco_list_form_fields",
        Risk::Read,
        "Lists the page's fields and pickers. It gives up to 200, and never a password or a hidden field.",
        &[],
    ),
    tool(
        "umbraco_set_form_field",
        Risk::Write,
        "Types in a field. It never submits.",
        &[required("field", Text, "Id or label."), required("value", Any, "As in umbraco_set_form_fields."), OPEN_ITEM],
    ),
    consequential(tool(
        "umbraco_set_form_fields",
        Risk::Write,
        "Fills fields and pickers by label. If one is refused, none is set.",
        &[
            required(
                "fields",
                Object(&[]),
                "Text, a number, true or false. A picker takes a list of names, paths or uniques, or `{add, remove}` with such lists.",
            ),
            SAVE,
            OPEN_ITEM,
        ],
    )),
    tool("umbraco_list_page_buttons", Risk::Read, "Lists the page's buttons. It gives up to 200.", &[]),
    tool(
        "umbraco_click_page_button",
        Risk::Unknown,
        "Presses a button. Its risk is that of its extension, else of its workspace, else unknown.",
        &[
            required("button", Text, "Id or label."),
            optional("within", Text, "The field, box or item that it is in."),
            OPEN_ITEM,
        ],
    ),
];
