//! Finding and starting documents. Available to whoever has the Content section.

use crate::Risk;
use crate::tools::Takes::{Flag, Object, Text};
use crate::tools::build::{consequential, optional, required, tool};
use crate::tools::{Definition, Parameter};

const PARENT: Parameter = optional("parentDocumentKey", Text, "The root by default.");
const TYPE: &str = "Key, alias or name.";
pub(super) const DISCARD: Parameter = optional("discardChanges", Flag, "Give up unsaved changes.");

pub(super) const TOOLS: &[Definition] = &[
    tool("umbraco_list_allowed_document_types", Risk::Read, "Lists what can be created under a parent.", &[PARENT]),
    tool(
        "umbraco_open_document",
        Risk::Read,
        "Opens a document and gives its values. Unsaved changes elsewhere stop it at Umbraco's dialog.",
        &[required("documentKey", Text, ""), DISCARD],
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
        &[
            required("documentType", Text, TYPE),
            PARENT,
            optional("name", Text, "In the language that content is shown in."),
            optional("names", Object(&[]), "By culture."),
            optional("values", Object(&[]), "By property alias."),
            optional("culturedValues", Object(&[]), "By culture, then by property alias."),
            optional("publish", Flag, ""),
            DISCARD,
        ],
    )),
];
