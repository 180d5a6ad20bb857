//! The linters and every test, quickest first.

use xshell::{Shell, cmd};

use crate::{dist, dotnet, setup, typescript};

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    setup::wasm_target(shell)?;
    setup::chromium(shell)?;
    dotnet::install(shell)?;

    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    cmd!(shell, "cargo test --workspace --locked").run()?;
    cmd!(shell, "cargo test --locked --package backoffice-navigator --no-default-features --test without_scripts")
        .run()?;

    typescript::check(shell)?;
    typescript::keeping_binding(shell, || dist::everything(shell))?;
    let npm = setup::npm();
    cmd!(shell, "{npm} run --silent lint").run()?;
    cmd!(shell, "dotnet format host/nuget --verify-no-changes").run()?;
    setup::npx(shell, "playwright").arg("test").run()?;
    Ok(())
}
