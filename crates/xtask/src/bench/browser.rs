//! The host in Chromium. The measuring is done by scripts beside the tests, whose lab they use.

use xshell::Shell;

use crate::{dist, setup};

fn script(shell: &Shell, name: &str) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    setup::chromium(shell)?;
    dist::drop_in(shell)?;
    Ok(setup::npx(shell, "tsx").arg(format!("tests/{name}.ts")).quiet().run()?)
}

pub fn reach(shell: &Shell) -> anyhow::Result<()> {
    script(shell, "browser/bench/reach")
}

pub fn start(shell: &Shell) -> anyhow::Result<()> {
    script(shell, "browser/bench/start")
}

pub fn jobs(shell: &Shell) -> anyhow::Result<()> {
    script(shell, "editing/bench")
}

pub fn smoke(shell: &Shell) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    dist::everything(shell)?;
    script(shell, "smoke/bench")
}
