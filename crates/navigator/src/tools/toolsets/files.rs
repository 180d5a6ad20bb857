//! Uploads: of media for whoever has the Media section, and of a property's file while content is open.

use super::document::{CULTURE, SEGMENT};
use crate::Risk;
use crate::tools::Takes::Text;
use crate::tools::build::{consequential, optional, required, tool};
use crate::tools::{Definition, OPEN_ITEM, Parameter};

const FILE_NAME: Parameter = required("fileName", Text, "With its extension.");
const BASE64: Parameter = optional("base64", Text, "For a file of up to 190 KB.");
const URL: Parameter =
    optional("url", Text, "In place of `base64`, up to the site's upload limit. The page fetches it with no cookies.");

pub(super) const TOOLS: &[Definition] = &[
    consequential(tool(
        "umbraco_upload_media",
        Risk::Write,
        "Makes a media item of a file. Base64 holds up to 190 KB; a URL, whatever the site lets a person upload.",
        &[
            FILE_NAME,
            BASE64,
            URL,
            optional("name", Text, "The file's name without its extension, by default."),
            optional("parent", Text, "Name, path or unique of a folder. The root by default."),
            optional("mediaType", Text, "Name or unique, if several take the file."),
        ],
    )),
    consequential(tool(
        "umbraco_upload_property_file",
        Risk::Write,
        "Puts a file in a property, unsaved. For a media picker it makes a media item, and picks that. \
         Base64 holds up to 190 KB; a URL, whatever the site lets a person upload.",
        &[
            required("alias", Text, "An upload field, image cropper or media picker."),
            FILE_NAME,
            BASE64,
            URL,
            CULTURE,
            SEGMENT,
            OPEN_ITEM,
        ],
    )),
];
