//! `check` of a package, beside `tsc --noEmit` of the same package, which is the other way to learn of a lost import.

use std::path::PathBuf;

use serde_json::json;
use xshell::{Shell, cmd};

use super::measure::{release_command, side_by_side};
use crate::setup;

const RUNS: usize = 5;
const EXAMPLE: &str = "fixtures/manifests/acme-forms";
/// Names another package to measure: a folder with a `tsconfig.json` and its dependencies, on which both succeed.
const OTHER: &str = "BENCH_PACKAGE";

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    let command = release_command(shell)?;
    let (package, tsconfig) = match shell.var_os(OTHER).map(PathBuf::from) {
        Some(folder) => (folder.clone(), folder.join("tsconfig.json")),
        None => {
            let config = json!({ "extends": "../tsconfig.json", "include": [format!("../{EXAMPLE}/src")] });
            shell.write_file("target/tsconfig.example.json", config.to_string())?;
            (EXAMPLE.into(), "target/tsconfig.example.json".into())
        }
    };
    let tsc = cmd!(shell, "node node_modules/typescript/bin/tsc --noEmit --incremental false --project {tsconfig}");
    let [ours, tsc] = side_by_side(RUNS, [cmd!(shell, "{command} check {package}"), tsc])?;
    println!("`check` of {}: {ours}\nIts `tsc --noEmit`: {tsc}", package.display());
    println!("{:.0} times faster (target: at least 20)", tsc.milliseconds / ours.milliseconds);
    Ok(())
}
