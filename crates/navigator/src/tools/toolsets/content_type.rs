//! Available while a document, media or member type is open.

use super::page::SAVE;
use crate::Risk;
use crate::tools::Takes::{Count, Flag, List, Object, Text};
use crate::tools::build::{consequential, optional, tool};
use crate::tools::{Definition, OPEN_ITEM, Parameter};

const PROPERTY: &[Parameter] = &[
    optional("name", Text, "A new property needs one."),
    optional("alias", Text, "Made from the name by default."),
    optional("dataType", Text, "Name or unique. A new property needs one."),
    optional("tab", Text, "Made if it is missing."),
    optional("group", Text, "Made if it is missing. With neither, a new property follows the last one."),
    optional("description", Text, ""),
    optional("mandatory", Flag, ""),
    optional("variesByCulture", Flag, "As the type does, by default."),
    optional("sortOrder", Count, "Last in its group by default."),
];

pub(super) const TOOLS: &[Definition] = &[
    tool(
        "umbraco_get_content_type",
        Risk::Read,
        "Reads the open type. It gives its settings, and its properties with their tabs, groups and data types.",
        &[],
    ),
    consequential(tool(
        "umbraco_edit_content_type",
        Risk::Write,
        "Builds or changes the open type. What is not given stays as it is. If one part is refused, none is made.",
        &[
            optional("name", Text, ""),
            optional("alias", Text, "A new type's is made from its name by default."),
            optional("description", Text, ""),
            optional("icon", Text, "Such as icon-home."),
            optional(
                "properties",
                List(&Object(PROPERTY)),
                "Each changes the one with its alias or name, or is added.",
            ),
            optional("removeProperties", List(&Text), "Aliases or names. Saving then deletes their values."),
            optional("compositions", List(&Text), "Names or uniques of types. It replaces the list."),
            optional("allowedChildren", List(&Text), "Names or uniques of types. It replaces the list."),
            optional("allowAtRoot", Flag, ""),
            optional("isElement", Flag, ""),
            optional("variesByCulture", Flag, ""),
            SAVE,
            OPEN_ITEM,
        ],
    )),
];
