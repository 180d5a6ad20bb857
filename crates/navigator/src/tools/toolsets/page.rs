//! For dashboards and packages that the registry cannot see into. They read the top modal, else the section's main part.

use crate::Risk;
use crate::tools::Takes::{Any, Text};
use crate::tools::build::{required, tool};
use crate::tools::{Definition, OPEN_ITEM};

pub(super) const TOOLS: &[Definition] = &[
    tool("umbraco_get_page_info", Risk::Read, "Gives the title and headings.", &[]),
    tool(
        "umbraco_get_page_content",
        Risk::Read,
        "Reads the page's text and tables. It gives up to 8,000 characters, and 10 tables of 50 rows.",
        &[],
    ),
    tool("umbraco_list_page_links", Risk::Read, "Lists the page's links. It gives up to 200.", &[]),
    tool(
        "umbraco_list_form_fields",
        Risk::Read,
        "Lists the page's fields. It gives up to 200, and never a password or a hidden field.",
        &[],
    ),
    tool(
        "umbraco_set_form_field",
        Risk::Write,
        "Types in a field. It never submits.",
        &[required("field", Text, "Id or label."), required("value", Any, "Text, a number, true or false."), OPEN_ITEM],
    ),
];
