//! Finding, starting and updating documents. Available to whoever has the Content section.

use super::blocks;
use crate::Risk;
use crate::tools::Takes::{Flag, List, Object, Text};
use crate::tools::build::{consequential, optional, required, tool};
use crate::tools::{Definition, ON_CONFLICT, Parameter};

const PARENT: Parameter = optional("parentDocumentKey", Text, "Key, name or path; the root by default.");
const DOCUMENT: Parameter = required("documentKey", Text, "Key, name or path, such as Home/About.");
const TYPE: &str = "Key, alias or name.";
pub(super) const DISCARD: Parameter = optional("discardChanges", Flag, "Give up unsaved changes.");
const NAME: Parameter = optional("name", Text, "In the language that content is shown in.");
const NAMES: Parameter = optional("names", Object(&[]), "By culture.");
const VALUES: Parameter = optional(
    "values",
    Object(&[]),
    "By property alias or label. In the shown language, or the first of `names` if that lacks it.",
);
const CULTURED_VALUES: Parameter = optional("culturedValues", Object(&[]), "By culture, then by alias or label.");
const PUBLISH: Parameter = optional("publish", Flag, "");
const BLOCK: &[Parameter] = &[
    blocks::ALIAS,
    blocks::KEY,
    blocks::VALUES,
    blocks::SETTINGS,
    optional("culture", Text, "That of `values` by default."),
];

pub(super) const TOOLS: &[Definition] = &[
    tool("umbraco_list_allowed_document_types", Risk::Read, "Lists what can be created under a parent.", &[PARENT]),
    tool(
        "umbraco_open_document",
        Risk::Read,
        "Opens a document and gives its values. Unsaved changes elsewhere stop it at Umbraco's dialog.",
        &[DOCUMENT, DISCARD],
    ),
    tool(
        "umbraco_open_new_document",
        Risk::Write,
        "Opens an empty document. Nothing is stored until it is saved.",
        &[required("documentTypeKey", Text, TYPE), PARENT, DISCARD],
    ),
    consequential(tool(
        "umbraco_create_document",
        Risk::Write,
        "Creates, fills and saves a document. \
         Every value is checked before anything is opened. If it fails, the document stays open, and a repeat goes on with it.",
        &[required("documentType", Text, TYPE), PARENT, NAME, NAMES, VALUES, CULTURED_VALUES, PUBLISH, DISCARD],
    )),
    consequential(tool(
        "umbraco_update_document",
        Risk::Write,
        "Opens a document by name, path or key, changes it, and saves or publishes it. \
         It stores each culture that it is given something for. Every value is checked before one is set.",
        &[
            DOCUMENT,
            NAME,
            NAMES,
            VALUES,
            CULTURED_VALUES,
            optional("blocks", List(&Object(BLOCK)), "Changes to blocks at any depth."),
            optional("cultures", List(&Text), "More cultures to save or publish. With none at all, the shown one."),
            PUBLISH,
            DISCARD,
            ON_CONFLICT,
        ],
    )),
];
