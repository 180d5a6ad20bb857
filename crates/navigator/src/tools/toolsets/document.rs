//! Editing the open document, blueprint, element, media item or member, and the name of whatever else has one.

use crate::Risk;
use crate::tools::Takes::{Any, List, Object, Text};
use crate::tools::build::{consequential, optional, required, tool};
use crate::tools::{Definition, ON_CONFLICT, OPEN_ITEM, Parameter};

pub(super) const CULTURE: Parameter = optional("culture", Text, "The open one by default.");
pub(super) const SEGMENT: Parameter = optional("segment", Text, "The open one by default; empty for none.");
const CULTURES: Parameter = optional("cultures", List(&Text), "By default, the open one and those that are changed.");

pub(super) const TOOLS: &[Definition] = &[
    tool(
        "umbraco_get_document_state",
        Risk::Read,
        "Reads the open item. It gives its variants, its values and the validation messages of every variant.",
        &[CULTURE, SEGMENT],
    ),
    tool(
        "umbraco_get_property_value_shape",
        Risk::Read,
        "Gives a value's schema. With neither `alias` nor `dataTypeKey`, it gives those of all properties.",
        &[optional("alias", Text, ""), optional("dataTypeKey", Text, ""), CULTURE, SEGMENT],
    ),
    tool(
        "umbraco_set_document_name",
        Risk::Write,
        "Names the open item, unsaved. It works in any workspace that has a name.",
        &[required("name", Text, ""), CULTURE, SEGMENT, OPEN_ITEM],
    ),
    tool(
        "umbraco_set_document_property_value",
        Risk::Write,
        "Sets one value, unsaved. A property that does not vary ignores `culture` and `segment`.",
        &[
            required("alias", Text, ""),
            required("value", Any, "Null empties the property."),
            CULTURE,
            SEGMENT,
            OPEN_ITEM,
        ],
    ),
    tool(
        "umbraco_set_document_values",
        Risk::Write,
        "Sets values by alias or label, unsaved. If one is refused, none is set.",
        &[required("values", Object(&[]), "By property alias or label."), CULTURE, SEGMENT, OPEN_ITEM],
    ),
    consequential(tool(
        "umbraco_save_document",
        Risk::Write,
        "Saves the open item.",
        &[CULTURES, OPEN_ITEM, ON_CONFLICT],
    )),
    tool(
        "umbraco_save_and_publish_document",
        Risk::Publish,
        "Publishes the open item, saving it first.",
        &[CULTURES, OPEN_ITEM, ON_CONFLICT],
    ),
];
