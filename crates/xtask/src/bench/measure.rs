//! Times whole processes.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use wait4::Wait4;
use xshell::{Shell, cmd};

/// The medians of several runs.
#[derive(Debug, Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    /// Peak resident memory.
    pub megabytes: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1} ms, {:.0} MB", self.milliseconds, self.megabytes))
    }
}

/// Builds `backoffice-nav` as users get it, and gives its path.
pub fn release_command(shell: &Shell) -> anyhow::Result<PathBuf> {
    cmd!(shell, "cargo build --quiet --release --locked --package backoffice-nav").quiet().run()?;
    let target = shell.var("CARGO_TARGET_DIR").unwrap_or_else(|_| "target".to_owned());
    Ok(shell.current_dir().join(target).join("release/backoffice-nav"))
}

/// Runs the commands in turn, so that a busy machine slows them alike. A first round warms the caches.
pub fn side_by_side<const N: usize>(runs: usize, commands: [xshell::Cmd<'_>; N]) -> anyhow::Result<[Cost; N]> {
    let commands = commands.map(Command::from);
    let mut samples = [const { Vec::new() }; N];
    for round in 0..=runs {
        for (command, samples) in commands.iter().zip(&mut samples) {
            samples.extend(Some(once(command)?).filter(|_| round > 0));
        }
    }
    Ok(samples.map(|costs| {
        let median = |figure: fn(&Cost) -> f64| {
            let mut figures: Vec<f64> = costs.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        Cost { milliseconds: median(|cost| cost.milliseconds), megabytes: median(|cost| cost.megabytes) }
    }))
}

/// A process's peak memory starts at its parent's, so a fresh xtask stands between this one and the command.
fn once(command: &Command) -> anyhow::Result<Cost> {
    let mut meter = Command::new(std::env::current_exe()?);
    meter.args(["cost", "--"]).arg(command.get_program()).args(command.get_args());
    meter.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let output = meter.current_dir(command.get_current_dir().unwrap_or(Path::new("."))).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (milliseconds, megabytes) = serde_json::from_slice(&output.stdout)?;
    Ok(Cost { milliseconds, megabytes })
}

#[derive(clap::Args)]
pub struct Metered {
    program: OsString,
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

/// Runs a command, and prints its milliseconds and megabytes.
pub fn print_cost(Metered { program, arguments }: &Metered) -> anyhow::Result<()> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let usage = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    ensure!(usage.status.success(), "{command:?} ended with {}", usage.status);
    println!("[{milliseconds}, {}]", usage.rusage.maxrss as f64 / 1e6);
    Ok(())
}
