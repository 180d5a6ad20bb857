//! Whole runs of the command, beside the time that Node takes to do nothing.

use anyhow::Context;
use serde_json::{Value, json};
use xshell::{Cmd, Shell, cmd};

use super::measure::{release_command, side_by_side};

const RUNS: usize = 31;

fn beside_node(shell: &Shell, what: &str, ours: Cmd<'_>, target: u32) -> anyhow::Result<()> {
    let [ours, node] = side_by_side(RUNS, [ours, cmd!(shell, "node -e 0")])?;
    println!("{what}: {ours}\nnode -e 0: {node}");
    println!("{:.2} times Node's time (target: at most {target})", ours.milliseconds / node.milliseconds);
    Ok(())
}

pub fn catalog(shell: &Shell) -> anyhow::Result<()> {
    let command = release_command(shell)?;
    let catalog = cmd!(shell, "{command} catalog fixtures/manifests/acme-forms --format json");
    beside_node(shell, "The example's catalog, with built-in core", catalog, 1)
}

/// The recorded menus and workspaces in turn, each with its whole user.
pub fn contexts(shell: &Shell) -> anyhow::Result<()> {
    let command = release_command(shell)?;
    let mut recorded = Vec::new();
    for (name, key) in [("entity-actions", "cases"), ("workspaces", "workspaces")] {
        let file: Value = serde_json::from_str(&shell.read_file(format!("tests/recordings/{name}-18.3.2.json"))?)?;
        let named = |table: &str, name: &Value| file[table][name.as_str().unwrap_or_default()].clone();
        recorded.extend(file[key].as_array().context("a recording has no rows")?.iter().map(|row| {
            let (user, server) = (named("users", &row["user"]), named("servers", &row["server"]));
            json!({ "user": user, "server": server, "section": row["section"], "entity": row["entity"], "workspace": row["workspace"] })
        }));
    }
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("contexts.json");
    shell.write_file(&file, Value::from_iter(recorded.into_iter().cycle().take(1000)).to_string())?;
    let controls = cmd!(shell, "{command} controls --context {file} --format json");
    beside_node(shell, "The controls of 1,000 contexts, against core", controls, 2)
}
