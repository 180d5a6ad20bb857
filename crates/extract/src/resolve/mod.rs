//! From URLs and imports to files.

mod aliases;
#[cfg(feature = "scripts")]
mod builders;
mod core_folder;
#[cfg(feature = "scripts")]
mod glob;
#[cfg(feature = "scripts")]
mod imports;
#[cfg(feature = "scripts")]
mod installed;
pub mod package_file;
mod projects;
#[cfg(feature = "scripts")]
mod urls;

pub use self::aliases::{Alias, keeps_imports};
pub use self::core_folder::CoreFolder;
#[cfg(feature = "scripts")]
pub use self::imports::{Resolver, Target, script_at};
#[cfg(feature = "scripts")]
pub use self::installed::Installed;
pub use self::package_file::PackageFile;
pub use self::projects::{Entry as ViteEntry, Project as ViteProject, Projects, is_vite_config};
#[cfg(feature = "scripts")]
pub use self::urls::Located;
