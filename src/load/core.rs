//! Chooses a core, and registers it.

use std::path::{Path, PathBuf};

use extract::{CoreFolder, Files, Found, Report, Sites};
use registry::{CORE_PACKAGE, Diagnostic, Origin, Registry, Severity};

use super::asked::Asked;
use super::built_in::{Release, major_of};
use super::{LoadError, Umbraco, dumps};

pub struct Core {
    pub version: Option<String>,
    /// The release whose rules hold: the one that was asked for, where another of its major version stands in.
    pub behaves_as: Option<String>,
    pub description: String,
    /// Where packages' imports from core lead, if not to `release`.
    pub folder: Option<CoreFolder>,
    /// A site's own backoffice, where `release` only stands in for it. Scripts are linked against it.
    pub served: Option<CoreFolder>,
    /// The nearest built-in release.
    pub release: &'static Release,
}

impl Core {
    fn new(version: Option<&str>, source: &str, release: &'static Release) -> Self {
        let description = format!("Umbraco {} ({source})", version.unwrap_or("of unknown version"));
        let version = version.map(str::to_owned);
        Self { behaves_as: version.clone(), version, description, folder: None, served: None, release }
    }

    fn from_npm(folder: CoreFolder, source: &str) -> Self {
        let core = Self::new(Some(&folder.version), source, Release::nearest(major_of(&folder.version)));
        Self { folder: Some(folder), ..core }
    }
}

/// The releases that are wanted, and who wants them.
pub fn asked(umbraco: &Umbraco, found: &Found) -> Option<Asked> {
    let by_package = found.wanted_range.as_ref().and_then(|(range, file)| Asked::new(range, Some(file)));
    let by_dump = || {
        found.dumps.iter().find_map(|x| Asked::new(&major_of(x.dump.version.as_deref()?)?.to_string(), Some(&x.file)))
    };
    match umbraco {
        Umbraco::Auto => by_package.or_else(by_dump),
        // A package that needs a later minor version than is built in needs it here too.
        Umbraco::Major(major) => (by_package.and_then(|asked| asked.within_major(*major)))
            .map(|asked| if asked.built_in().is_some() { asked.by_caller() } else { asked })
            .or_else(|| Asked::new(&major.to_string(), None)),
        Umbraco::Release(version) => Asked::new(version, None),
        Umbraco::Folder(_) | Umbraco::None => None,
    }
}

pub fn load(
    sites: &Sites,
    inputs: &[PathBuf],
    umbraco: &Umbraco,
    found: &mut Found,
    registry: &mut Registry,
    report: &mut Report,
) -> Result<Core, LoadError> {
    let (files, asked) = (&sites.files, asked(umbraco, found));
    let folder = match umbraco {
        Umbraco::Folder(path) => Some(CoreFolder::open(files, path).map_err(LoadError::InvalidUmbraco)?),
        Umbraco::Release(version) if asked.is_none() => {
            return Err(LoadError::InvalidUmbraco(format!("`{version}` is not a version, such as 17.4 or 18.3.2")));
        }
        // A package that was unpacked under its version's name is that release exactly.
        Umbraco::Release(version) => CoreFolder::open(files, Path::new(version)).ok(),
        _ => None,
    };
    if let Some(index) = found.dumps.iter().position(|found| found.dump.holds_core()) {
        let site = found.dumps.remove(index);
        let version = site.dump.release().map(str::to_owned);
        let release = dumps::load_site(&site.file, site.dump, registry, report);
        return Ok(Core { folder, ..Core::new(version.as_deref(), &format!("from {}", site.file), release) });
    }
    if let Some(folder) = folder {
        report.extend(extract::read_core(files, &folder, registry));
        return Ok(Core::from_npm(folder, "from its npm package"));
    }
    if *umbraco == Umbraco::None {
        let major = self::asked(&Umbraco::Auto, found).and_then(|asked| asked.oldest()?.major.try_into().ok());
        return Ok(Core { description: "no core".to_owned(), ..Core::new(None, "", Release::nearest(major)) });
    }
    let Some(asked) = asked else { return Ok(load_built_in(Release::nearest(None), "", registry)) };
    let as_asked = asked.asker.as_ref().map(|file| format!(", as {file} asks")).unwrap_or_default();
    if let Some(release) = asked.built_in() {
        return Ok(load_built_in(release, &as_asked, registry));
    }
    let start = asked.asker.as_ref().map(Path::new).or(inputs.first().map(PathBuf::as_path));
    Ok(match load_installed(files, start.unwrap_or(Path::new(".")), &asked, registry, report) {
        Some(folder) => Core::from_npm(folder, &format!("installed{as_asked}")),
        None => load_stand_in(&asked, sites.backoffice.clone().filter(|x| asked.admits(&x.version)), registry, report),
    })
}

fn load_built_in(release: &'static Release, reason: &str, registry: &mut Registry) -> Core {
    release.dump().load_into(registry, |_| Origin::package(CORE_PACKAGE));
    Core::new(Some(release.version), &format!("built in{reason}"), release)
}

/// Loads the backoffice in the nearest `node_modules`, if it is one that was asked for and it can be read.
fn load_installed(
    files: &Files,
    start: &Path,
    asked: &Asked,
    registry: &mut Registry,
    report: &mut Report,
) -> Option<CoreFolder> {
    let (package_file, _) = files.nearest(start, &format!("node_modules/{CORE_PACKAGE}/package.json"))?;
    let folder =
        CoreFolder::open(files, Path::new(&package_file).parent()?).ok().filter(|x| asked.admits(&x.version))?;
    let mut core = Registry::default();
    let read = extract::read_core(files, &folder, &mut core);
    (!read.has_unread_file).then(|| {
        *registry = core;
        report.extend(read);
        folder
    })
}

fn load_stand_in(asked: &Asked, served: Option<CoreFolder>, registry: &mut Registry, report: &mut Report) -> Core {
    let oldest = asked.oldest();
    let release = Release::nearest(Some(oldest.as_ref().map_or(0, |x| x.major.try_into().unwrap_or(u32::MAX))));
    let linked = if served.is_some() { ", though imports are linked against the site's own backoffice" } else { "" };
    let message = format!(
        "Umbraco {} is not built in, so {} stands in for it{linked}; \
        to load exactly that release, install its {CORE_PACKAGE} package or give the folder of that",
        asked.text, release.version
    );
    report.add(Diagnostic::new(Severity::Note, "nearest-umbraco", message));
    let asker = asked.asker.as_ref().map(|file| format!(", which {file} asks for")).unwrap_or_default();
    let core = Core { served, ..load_built_in(release, &format!(", the nearest to {}{asker}", asked.text), registry) };
    match oldest.filter(|oldest| oldest.major == u64::from(release.major)) {
        Some(oldest) => Core { behaves_as: Some(oldest.to_string()), ..core },
        None => core,
    }
}
