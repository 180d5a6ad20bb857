//! Chooses a core, and registers it.

use extract::{CoreFolder, Files, Found, Report};
use registry::{CORE_PACKAGE, Diagnostic, Origin, Registry, Severity};

use super::built_in::{Release, major_of};
use super::{LoadError, Umbraco, dumps};

pub struct Core {
    pub version: Option<String>,
    pub description: String,
    /// Where packages' imports from core lead, if not to `release`.
    pub folder: Option<CoreFolder>,
    /// The nearest built-in release.
    pub release: &'static Release,
}

pub fn load(
    files: &Files,
    umbraco: &Umbraco,
    found: &mut Found,
    registry: &mut Registry,
    report: &mut Report,
) -> Result<Core, LoadError> {
    let folder = match umbraco {
        Umbraco::Folder(path) => Some(CoreFolder::open(files, path).map_err(LoadError::InvalidUmbraco)?),
        _ => None,
    };
    if let Some(index) = found.dumps.iter().position(|found| found.dump.holds_core()) {
        let site = found.dumps.remove(index);
        let version = site.dump.version.clone();
        let description =
            format!("Umbraco {} (from {})", version.as_deref().unwrap_or("of unknown version"), site.file);
        let release = dumps::load_site(&site.file, site.dump, registry, report);
        return Ok(Core { version, description, folder, release });
    }
    if let Some(folder) = folder {
        report.extend(extract::read_core(files, &folder, registry));
        let (version, release) = (folder.version.clone(), Release::nearest(major_of(&folder.version)));
        let description = format!("Umbraco {version} (from its npm package)");
        return Ok(Core { version: Some(version), description, folder: Some(folder), release });
    }

    let dumped = || found.dumps.iter().find_map(|x| Some((major_of(x.dump.version.as_deref()?)?, x.file.clone())));
    let wanted = match umbraco {
        Umbraco::Major(major) => Some((*major, None)),
        _ => found.wanted_major.clone().or_else(dumped).map(|(major, file)| (major, Some(file))),
    };
    let release = Release::nearest(wanted.as_ref().map(|(major, _)| *major));
    if *umbraco == Umbraco::None {
        return Ok(Core { version: None, description: "no core".to_owned(), folder: None, release });
    }
    release.dump().load_into(registry, |_| Origin::package(CORE_PACKAGE));
    let reason = match wanted {
        Some((major, asker)) if major != release.major => {
            let message = format!(
                "Umbraco {major} is not built in, so {} stands in for it; \
                to load exactly that release, give the folder of its {CORE_PACKAGE} package",
                release.version
            );
            report.add(Diagnostic::new(Severity::Note, "nearest-umbraco", message));
            format!(
                ", the nearest to {major}{}",
                asker.map(|file| format!(", which {file} asks for")).unwrap_or_default()
            )
        }
        Some((_, Some(file))) => format!(", as {file} asks"),
        _ => String::new(),
    };
    let description = format!("Umbraco {} (built in{reason})", release.version);
    Ok(Core { version: Some(release.version.to_owned()), description, folder: None, release })
}
