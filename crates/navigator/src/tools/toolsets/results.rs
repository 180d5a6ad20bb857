//! Available while there is a long result to page through.

use crate::Risk;
use crate::tools::Definition;
use crate::tools::Takes::Count;
use crate::tools::build::{required, tool};

pub(super) const TOOLS: &[Definition] = &[tool(
    "umbraco_get_result_page",
    Risk::Read,
    "Gives one page of the last long result. Joined, the pages' texts are its JSON.",
    &[required("page", Count, "From 1.")],
)];
