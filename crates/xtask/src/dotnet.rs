//! The .NET SDK, which builds the NuGet package.

use std::path::PathBuf;

use anyhow::Context;
use xshell::{Shell, cmd};

/// What Umbraco 17 and 18 run on.
pub const MAJOR: u32 = 10;
/// Where [`install`] puts the SDK. tests/package/aspnet-site.ts looks there too.
const PREFIX: &str = "target/dotnet";

/// Whether `dotnet` is an SDK that will do. One that [`install`] has made is put on the shell's PATH.
pub fn is_ready(shell: &Shell) -> anyhow::Result<bool> {
    for name in ["DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "DOTNET_NOLOGO"] {
        shell.set_var(name, "true");
    }
    let root = shell.current_dir().join(PREFIX).join("lib/dotnet");
    let mut folders: Vec<PathBuf> = std::env::split_paths(&shell.var_os("PATH").unwrap_or_default()).collect();
    if root.exists() && !folders.contains(&root) {
        shell.set_var("DOTNET_ROOT", &root);
        folders.insert(0, root);
        shell.set_var("PATH", std::env::join_paths(folders)?);
    }
    let version = cmd!(shell, "dotnet --version").ignore_stderr().read().unwrap_or_default();
    Ok(version.split('.').next().and_then(|major| major.parse::<u32>().ok()).is_some_and(|major| major >= MAJOR))
}

/// Installs conda-forge's build of the SDK, unless the machine has one.
pub fn install(shell: &Shell) -> anyhow::Result<()> {
    if is_ready(shell)? {
        return Ok(());
    }
    let (prefix, package) = (shell.current_dir().join(PREFIX), format!("dotnet={MAJOR}"));
    let advice =
        || format!("the tests need the .NET SDK {MAJOR} or later: install it, or micromamba to have it fetched");
    cmd!(
        shell,
        "micromamba create --yes --quiet --prefix {prefix} --override-channels --channel conda-forge {package}"
    )
    .run()
    .with_context(advice)?;
    anyhow::ensure!(is_ready(shell)?, advice());
    Ok(())
}
