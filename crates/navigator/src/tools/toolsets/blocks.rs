//! Block lists, grids and rich text. Available where the open item has a property with block types.

use super::document::{CULTURE, SEGMENT};
use crate::Risk;
use crate::tools::Takes::{Count, Object, Text};
use crate::tools::build::{optional, required, tool};
use crate::tools::{Definition, OPEN_ITEM, Parameter};

pub(super) const ALIAS: Parameter =
    required("alias", Text, "The open item's property, however deep in it the block is.");
pub(super) const KEY: Parameter = required("key", Text, "The block's key.");
pub(super) const VALUES: Parameter = optional("values", Object(&[]), "By property alias or label.");
pub(super) const SETTINGS: Parameter = optional("settings", Object(&[]), "By property alias or label.");
const INDEX: Parameter = optional("index", Count, "Among its siblings; the end by default.");
const PARENT: Parameter = optional("parentKey", Text, "The block to put it in; empty for the property itself.");
const AREA: Parameter = optional("area", Text, "A grid area or block property of the parent, if it has several.");

pub(super) const TOOLS: &[Definition] = &[
    tool("umbraco_list_blocks", Risk::Read, "Lists a property's blocks, nested.", &[ALIAS, CULTURE, SEGMENT]),
    tool(
        "umbraco_add_block",
        Risk::Write,
        "Adds a block, unsaved. The result has its key.",
        &[
            ALIAS,
            required("blockType", Text, "Alias, name or key of an element type."),
            VALUES,
            SETTINGS,
            INDEX,
            PARENT,
            AREA,
            CULTURE,
            SEGMENT,
            OPEN_ITEM,
        ],
    ),
    tool(
        "umbraco_set_block_values",
        Risk::Write,
        "Changes a block at any depth, unsaved. Values that are not given stay as they are.",
        &[ALIAS, KEY, VALUES, SETTINGS, CULTURE, SEGMENT, OPEN_ITEM],
    ),
    tool(
        "umbraco_move_block",
        Risk::Write,
        "Moves a block, unsaved. With no `parentKey`, it goes to the top level of the list or grid that it is in.",
        &[ALIAS, KEY, INDEX, PARENT, AREA, CULTURE, SEGMENT, OPEN_ITEM],
    ),
    tool(
        "umbraco_remove_block",
        Risk::Write,
        "Removes a block, unsaved. The blocks in it go too.",
        &[ALIAS, KEY, CULTURE, SEGMENT, OPEN_ITEM],
    ),
];
