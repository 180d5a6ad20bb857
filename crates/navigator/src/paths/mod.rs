//! The backoffice's URLs. Every href is relative to its base, normally `/umbraco/`.

mod encoding;
mod homes;
mod href;
mod locate;
mod problems;
mod routes;
mod url;

pub(crate) use encoding::kebab_case;
pub use href::pathname_of;
pub use locate::Location;
pub use routes::WorkspacePaths;
pub use url::{Destination, UrlError};
