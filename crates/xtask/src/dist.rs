//! Builds the browser host, the npm and NuGet packages around it, and the zip.

use std::path::{Path, PathBuf};

use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::setup::{self, WASM_TARGET};
use crate::{dotnet, typescript};

/// Where `host/build.ts` and `host/build-package.ts` find the engines.
const BROWSER_ENGINE: &str = "target/engine";
const NODE_ENGINE: &str = "target/node-engine";

#[derive(clap::Args)]
pub struct Options {
    /// Write only the drop-in folder, which is much quicker to build
    #[arg(long)]
    drop_in: bool,
}

pub fn run(shell: &Shell, options: &Options) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    typescript::write(shell)?;
    if options.drop_in { drop_in(shell) } else { everything(shell) }
}

/// Writes the drop-in folder, its zip, the npm tarball and the NuGet package.
pub fn everything(shell: &Shell) -> anyhow::Result<()> {
    drop_in(shell)?;
    let built = build_wasm(shell, "backoffice-navigator-node", "node", &[])?;
    bind(&built, &shell.current_dir().join(NODE_ENGINE), false)?;
    typescript::write_binding(shell, &shell.read_file(format!("{NODE_ENGINE}/engine.d.ts"))?)?;
    setup::npx(shell, "tsx").arg("host/build-package.ts").run()?;
    let npm = setup::npm();
    cmd!(shell, "{npm} pack ./target/npm --pack-destination dist --loglevel=error").run()?;
    nuget_package(shell)
}

fn nuget_package(shell: &Shell) -> anyhow::Result<()> {
    if dotnet::is_ready(shell)? {
        return Ok(setup::npx(shell, "tsx").arg("host/build-nuget.ts").run()?);
    }
    // One from an earlier run would pass for this build's.
    for stale in shell.read_dir("dist")?.iter().filter(|path| path.extension().is_some_and(|x| x == "nupkg")) {
        shell.remove_path(stale)?;
    }
    eprintln!("The NuGet package was left out, because the .NET SDK {} or later is not installed.", dotnet::MAJOR);
    Ok(())
}

/// Writes `dist/App_Plugins/BackofficeNavigator`.
pub fn drop_in(shell: &Shell) -> anyhow::Result<()> {
    browser_engine(shell)?;
    Ok(setup::npx(shell, "tsx").arg("host/build.ts").run()?)
}

fn build_wasm(shell: &Shell, package: &str, profile: &str, link_flags: &[&str]) -> anyhow::Result<PathBuf> {
    setup::wasm_target(shell)?;
    let options = ["--package", package, "--profile", profile, "--target-dir", "target"];
    // Panic locations would otherwise name the folders of the machine that built it.
    let home = std::env::home_dir().unwrap_or_default().join(".cargo");
    let home = shell.var_os("CARGO_HOME").map_or(home, Into::into);
    let sources = shell.read_dir(home.join("registry/src")).unwrap_or_default();
    let mut flags: Vec<String> =
        sources.iter().map(|path| format!("--remap-path-prefix={}=", path.display())).collect();
    // These names hold a function's type arguments in place of a hash, so sorting by them brings like ones together.
    flags.push("-Csymbol-mangling-version=v0".into());
    cmd!(shell, "cargo rustc --locked --lib {options...} --target {WASM_TARGET} -- {link_flags...}")
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;
    Ok(shell.current_dir().join(format!("target/{WASM_TARGET}/{profile}/{}.wasm", package.replace('-', "_"))))
}

/// Writes `engine.js`, `engine.d.ts` and `engine_bg.wasm`.
fn bind(built: &Path, folder: &Path, keeps_names: bool) -> anyhow::Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(built)
        .out_name("engine")
        .web(true)?
        .omit_default_module_path(true)
        .remove_name_section(!keeps_names);
    bindgen.typescript(true).generate(folder)
}

fn browser_engine(shell: &Shell) -> anyhow::Result<()> {
    // Less inlining makes the module larger, and its download a twentieth smaller.
    let link_flags = ["-Cllvm-args=--inline-max-stacksize=0"];
    let built = build_wasm(shell, "backoffice-navigator-wasm", "browser", &link_flags)?;
    let folder = shell.current_dir().join(BROWSER_ENGINE);
    let optimized = folder.join("engine.wasm");
    if optimized.exists() && optimized.metadata()?.modified()? > built.metadata()?.modified()? {
        return Ok(());
    }
    bind(&built, &folder, true)?;
    // Functions that stay apart and alike compress best, above all when they lie side by side, as they do by name.
    let options = "--one-caller-inline-max-function-size=0 --skip-pass=merge-similar-functions --skip-pass=local-cse \
        --zero-filled-memory --low-memory-unused -Oz --flatten --rereloop -Oz --gufa -Oz --flatten --rereloop -Oz \
        --coalesce-locals-learning --reorder-locals --reorder-functions-by-name --strip-debug --strip-producers -o";
    Ok(setup::npx(shell, "wasm-opt")
        .arg(folder.join("engine_bg.wasm"))
        .args(options.split(' '))
        .arg(optimized)
        .run()?)
}
