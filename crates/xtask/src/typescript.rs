//! The TypeScript types that are generated from the Rust ones, and committed.

use agent::Declarations;
use anyhow::ensure;
use backoffice_navigator as library;
use ts_rs::TypeVisitor;
use xshell::Shell;

use crate::setup;

const BINDING: &str = "host/src/node/generated/binding.d.ts";

/// The names of `check`'s rules and levels, from the schema of its settings.
fn check_names() -> String {
    let schema = check::config_schema(&serde_json::json!({}));
    let rules = schema["properties"]["check"]["properties"]["rules"]["properties"].as_object().into_iter().flatten();
    let (names, schemas): (Vec<String>, Vec<_>) = rules.map(|(name, schema)| (format!("{name:?}"), schema)).unzip();
    let levels = schemas.first().and_then(|schema| schema["enum"].as_array()).into_iter().flatten();
    let levels: Vec<String> = levels.map(ToString::to_string).collect();
    format!("\nexport type RuleName = {};\n\nexport type RuleLevel = {};\n", names.join(" | "), levels.join(" | "))
}

fn for_node() -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<library::Catalog>();
    declarations.visit::<library::Context>();
    declarations.visit::<library::Controls<'_>>();
    declarations.visit::<library::Destination>();
    declarations.visit::<library::Diff>();
    declarations.visit::<library::Explanation>();
    declarations.visit::<library::Landmarks<'_>>();
    declarations.visit::<library::Location>();
    declarations.visit::<library::Manifests<'_>>();
    declarations.visit::<library::Matrix<'_>>();
    declarations.visit::<library::PackageOutcome>();
    declarations.types() + &check_names()
}

fn for_smoke() -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<smoke::Order>();
    declarations.visit::<smoke::Outcome>();
    declarations.visit::<smoke::SmokeReport>();
    declarations.types()
}

fn formatted(shell: &Shell, file: &str, types: &str) -> anyhow::Result<String> {
    let source = format!("// Written by `cargo xtask dist` from the Rust types.\n\n{types}");
    Ok(setup::npx(shell, "prettier").args(["--stdin-filepath", file]).stdin(source).read()? + "\n")
}

fn files(shell: &Shell) -> anyhow::Result<Vec<(&'static str, String)>> {
    [
        ("host/src/browser/generated/engine.ts", agent::typescript()),
        ("host/src/node/generated/types.ts", for_node()),
        ("host/src/smoke/generated/types.ts", for_smoke()),
    ]
    .into_iter()
    .map(|(file, types)| Ok((file, formatted(shell, file, &types)?)))
    .collect()
}

/// Keeps what wasm-bindgen declares of the Node binding, so that the linters need no build.
pub fn write_binding(shell: &Shell, declarations: &str) -> anyhow::Result<()> {
    // The module's raw exports are not ours to call.
    let is_wanted = |line: &&str| !line.trim_start().starts_with("readonly ") && !line.contains("lint");
    let wanted: Vec<&str> = declarations.lines().filter(is_wanted).collect();
    Ok(shell.write_file(BINDING, formatted(shell, BINDING, &wanted.join("\n"))?)?)
}

/// Fails if `build` finds the committed declarations of the Node binding stale.
pub fn keeping_binding(shell: &Shell, build: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    let committed = shell.read_file(BINDING)?;
    build()?;
    ensure!(shell.read_file(BINDING)? == committed, "{BINDING} was stale: commit it");
    Ok(())
}

pub fn write(shell: &Shell) -> anyhow::Result<()> {
    files(shell)?.into_iter().try_for_each(|(file, types)| Ok(shell.write_file(file, types)?))
}

/// Fails if the committed types are not those of the Rust ones.
pub fn check(shell: &Shell) -> anyhow::Result<()> {
    for (file, types) in files(shell)? {
        ensure!(shell.read_file(file)? == types, "{file} is stale: run `cargo xtask dist`");
    }
    Ok(())
}
