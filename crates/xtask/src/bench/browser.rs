//! The host in Chromium. The measuring is done by the scripts in `tests/browser/bench`.

use xshell::Shell;

use crate::{dist, setup};

fn script(shell: &Shell, name: &str) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    setup::chromium(shell)?;
    dist::drop_in(shell)?;
    Ok(setup::npx(shell, "tsx").arg(format!("tests/browser/bench/{name}.ts")).quiet().run()?)
}

pub fn reach(shell: &Shell) -> anyhow::Result<()> {
    script(shell, "reach")
}

pub fn start(shell: &Shell) -> anyhow::Result<()> {
    script(shell, "start")
}
