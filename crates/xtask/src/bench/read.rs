//! Reading core from its npm package, beside importing it under Node and beside merely parsing the same files.

use xshell::{Shell, cmd};

use super::measure::{release_command, side_by_side};
use crate::setup;

const RUNS: usize = 7;

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    let (command, core) = (release_command(shell)?, setup::newest_backoffice(shell)?);
    let ours = cmd!(shell, "{command} manifests --all --umbraco {core} --format json");
    let [ours, node] = side_by_side(RUNS, [ours, cmd!(shell, "node crates/xtask/src/bench/read-core.mjs {core}")])?;
    println!(
        "Reading core, with hints, and printing it: {ours}\nImporting its manifests under Node with happy-dom: {node}"
    );
    println!("{:.1} times faster (target: at least 20)", node.milliseconds / ours.milliseconds);
    println!("{:.2} times the memory (target: at most 0.5)", ours.megabytes / node.megabytes);
    let example = ["--package", "backoffice-navigator-extract", "--features", "scripts", "--example", "beside_parsing"];
    Ok(cmd!(shell, "cargo run --quiet --release --locked {example...} -- {core}").quiet().run()?)
}
