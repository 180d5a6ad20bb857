//! Builds the browser host: the engine, its TypeScript types, the drop-in folder and the npm tarball.

use anyhow::ensure;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::setup::{self, WASM_TARGET};

const GENERATED: &str = "host/src/browser/generated/engine.ts";
/// Where `host/build.ts` finds the engine.
const ENGINE: &str = "target/engine";

#[derive(clap::Args)]
pub struct Options {}

pub fn run(shell: &Shell, _options: &Options) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    shell.write_file(GENERATED, typescript(shell)?)?;
    drop_in(shell)?;
    tarball(shell)
}

/// Fails if the committed TypeScript types are not those of the Rust ones.
pub fn check_types(shell: &Shell) -> anyhow::Result<()> {
    ensure!(shell.read_file(GENERATED)? == typescript(shell)?, "{GENERATED} is stale: run `cargo xtask dist`");
    Ok(())
}

fn typescript(shell: &Shell) -> anyhow::Result<String> {
    let source = format!(
        "// Written by `cargo xtask dist` from the types in crates/navigator.\n\n{}\nexport const ENABLE_SCHEMA = {};\n",
        navigator::session::typescript(),
        navigator::policy::enable_schema(),
    );
    Ok(setup::npx(shell, "prettier").args(["--stdin-filepath", GENERATED]).stdin(source).read()? + "\n")
}

/// Writes `dist/App_Plugins/BackofficeNavigator`.
pub fn drop_in(shell: &Shell) -> anyhow::Result<()> {
    engine(shell)?;
    Ok(setup::npx(shell, "tsx").arg("host/build.ts").run()?)
}

fn engine(shell: &Shell) -> anyhow::Result<()> {
    setup::wasm_target(shell)?;
    let options = ["--package", "backoffice-navigator-wasm", "--profile", "browser", "--target-dir", "target"];
    // Panic locations would otherwise name the folders of the machine that built it.
    let home = std::env::home_dir().unwrap_or_default().join(".cargo");
    let home = shell.var_os("CARGO_HOME").map_or(home, Into::into);
    let sources = shell.read_dir(home.join("registry/src")).unwrap_or_default();
    let flags: Vec<String> = sources.iter().map(|path| format!("--remap-path-prefix={}=", path.display())).collect();
    cmd!(shell, "cargo build --locked {options...} --target {WASM_TARGET}")
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;

    let root = shell.current_dir();
    let built = root.join(format!("target/{WASM_TARGET}/browser/backoffice_navigator_wasm.wasm"));
    let optimized = root.join(ENGINE).join("engine.wasm");
    if optimized.exists() && optimized.metadata()?.modified()? > built.metadata()?.modified()? {
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(built).out_name("engine").web(true)?.omit_default_module_path(true);
    bindgen.generate(root.join(ENGINE))?;
    let options = ["-Oz", "--strip-debug", "--strip-producers", "-o"];
    Ok(setup::npx(shell, "wasm-opt").arg(format!("{ENGINE}/engine_bg.wasm")).args(options).arg(optimized).run()?)
}

fn tarball(shell: &Shell) -> anyhow::Result<()> {
    let npm = setup::npm();
    Ok(cmd!(shell, "{npm} pack ./host --pack-destination dist --loglevel=error").run()?)
}
