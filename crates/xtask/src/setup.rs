//! Installs what a new machine lacks.

use std::path::{Path, PathBuf};

use anyhow::Context;
use xshell::{Shell, cmd};

/// The major versions of Umbraco that are built in and tested against.
pub const MAJORS: [u32; 2] = [18, 17];

/// Installs the workspace's npm packages and each real backoffice.
pub fn npm_packages(shell: &Shell) -> anyhow::Result<()> {
    npm_ci(shell, Path::new("."))?;
    MAJORS.into_iter().try_for_each(|major| backoffice(shell, major).map(drop))
}

/// Installs one real backoffice, and gives the folder of its npm package.
pub fn backoffice(shell: &Shell, major: u32) -> anyhow::Result<PathBuf> {
    let project = shell.current_dir().join(format!("tests/backoffice/{major}"));
    npm_ci(shell, &project)?;
    Ok(project.join("node_modules/@umbraco-cms/backoffice"))
}

fn npm_ci(shell: &Shell, project: &Path) -> anyhow::Result<()> {
    let _project = shell.push_dir(project);
    let installed = "node_modules/.installed-lock.json";
    let lock = shell.read_file("package-lock.json")?;
    if shell.read_file(installed).ok().as_ref() != Some(&lock) {
        let npm = npm();
        cmd!(shell, "{npm} ci --no-audit --no-fund --loglevel=error").run().context("this needs Node 20 or later")?;
        shell.write_file(installed, lock)?;
    }
    Ok(())
}

/// The name of npm's executable.
pub fn npm() -> &'static str {
    if cfg!(windows) { "npm.cmd" } else { "npm" }
}
