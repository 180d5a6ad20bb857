//! Everything that a script can import from core, and core's icons.

use registry::CORE_PACKAGE;

use super::release::Release;
use crate::{CoreExport, CoreNames, Files, LinkTarget};

/// The names that the target offers. For a backoffice on disk, this reads all of its public modules.
pub fn core_names(files: &Files, target: LinkTarget<'_>) -> CoreNames {
    let release = Release::new(files, target);
    let export = |(subpath, name): (String, String)| CoreExport {
        deprecated: release.deprecation(&subpath, &name),
        module: format!("{CORE_PACKAGE}/{subpath}"),
        name,
    };
    CoreNames {
        exports: release.all_exports().into_iter().map(export).collect(),
        icons: release.nearest().into_iter().flat_map(|nearest| nearest.icons()).map(str::to_owned).collect(),
    }
}
