//! Generates `baselines/` from the real backoffices, with the reader that every package goes through.

use anyhow::{Context, anyhow, ensure};
use backoffice_navigator::built_in_releases;
use extract::{CoreFolder, Files};
use xshell::{Shell, cmd};

use crate::setup;

#[derive(clap::Args)]
pub struct Options {
    /// A release to build in, such as 19.0.0, in place of any of its major version [default: those that are built in]
    version: Option<String>,
}

/// Makes `tests/backoffice/` ask for a release, removes the baseline that it replaces, and gives its major version.
fn pin(shell: &Shell, version: &str) -> anyhow::Result<u32> {
    let major =
        version.split('.').next().and_then(|major| major.parse().ok()).context("give a version, such as 19.0.0")?;
    let project = format!("tests/backoffice/{major}");
    let package = serde_json::json!({ "private": true, "dependencies": { registry::CORE_PACKAGE: version } });
    shell.write_file(format!("{project}/package.json"), format!("{package:#}\n"))?;
    shell.copy_file(".npmrc", &project)?;
    let npm = setup::npm();
    cmd!(shell, "{npm} install --prefix {project} --package-lock-only --no-audit --no-fund --loglevel=error").run()?;
    for (_, replaced) in built_in_releases().filter(|other| other.0 == major && other.1 != version) {
        shell.remove_path(format!("baselines/{replaced}"))?;
    }
    Ok(major)
}

pub fn run(shell: &Shell, options: &Options) -> anyhow::Result<()> {
    let files = Files::default();
    let majors = match &options.version {
        Some(version) => vec![pin(shell, version)?],
        None => built_in_releases().map(|(major, _)| major).collect(),
    };
    for major in majors {
        let folder = CoreFolder::open(&files, &setup::backoffice(shell, major)?).map_err(|message| anyhow!(message))?;
        let (contents, report) = extract::baseline(&files, &folder);
        ensure!(report.diagnostics.is_empty(), "{} was not read whole: {:#?}", folder.version, report.diagnostics);
        for (name, content) in contents {
            let path = format!("baselines/{}/{name}", folder.version);
            shell.write_file(&path, content)?;
            println!("wrote {path}");
        }
    }
    Ok(())
}
