//! From URLs and imports to files.

mod aliases;
mod builders;
mod core_folder;
mod imports;
mod installed;
pub mod package_file;
mod projects;
mod urls;

pub use self::aliases::{Alias, keeps_imports};
pub use self::core_folder::CoreFolder;
pub use self::imports::{Resolver, Target, script_at};
pub use self::installed::Installed;
pub use self::package_file::PackageFile;
pub use self::projects::{Entry as ViteEntry, Project as ViteProject, Projects, is_vite_config};
pub use self::urls::Located;
