use xshell::{Shell, cmd};

use crate::setup;

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    cmd!(shell, "cargo test --workspace --locked").run()?;
    Ok(())
}
