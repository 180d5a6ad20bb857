//! Installs what a new machine lacks.

use std::path::{Path, PathBuf};

use anyhow::Context;
use backoffice_navigator::built_in_releases;
use xshell::{Cmd, Shell, cmd};

/// Installs the workspace's npm packages and each real backoffice.
pub fn npm_packages(shell: &Shell) -> anyhow::Result<()> {
    npm_ci(shell, Path::new("."))?;
    built_in_releases().try_for_each(|(major, _)| backoffice(shell, major).map(drop))
}

/// Installs the newest real backoffice, and gives the folder of its npm package.
pub fn newest_backoffice(shell: &Shell) -> anyhow::Result<PathBuf> {
    backoffice(shell, built_in_releases().next().context("baselines/ is empty")?.0)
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

/// Runs a program of the workspace's npm packages.
pub fn npx<'a>(shell: &'a Shell, program: &str) -> Cmd<'a> {
    let npm = npm();
    cmd!(shell, "{npm} exec --no -- {program}")
}

/// The target of the browser's engine.
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

pub fn wasm_target(shell: &Shell) -> anyhow::Result<()> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    if !shell.path_exists(libraries) {
        cmd!(shell, "rustup target add {WASM_TARGET}").run()?;
    }
    Ok(())
}

/// Installs Debian's Chromium, unless `$CHROMIUM` names a browser or one is on the PATH.
pub fn chromium(shell: &Shell) -> anyhow::Result<()> {
    let runs = |program: &str| cmd!(shell, "{program} --version").quiet().output().is_ok();
    if shell.var_os("CHROMIUM").is_some() || ["chromium", "chromium-browser", "google-chrome"].into_iter().any(runs) {
        return Ok(());
    }
    anyhow::ensure!(runs("apt-get"), "the browser tests need Chromium: install it, or set CHROMIUM to its executable");
    let run_as_root = if cmd!(shell, "id -u").read()? == "0" { "env" } else { "sudo" };
    for arguments in [&["update"][..], &["install", "--yes", "--no-install-recommends", "chromium"]] {
        cmd!(shell, "{run_as_root} DEBIAN_FRONTEND=noninteractive apt-get -qq {arguments...}").run()?;
    }
    Ok(())
}
