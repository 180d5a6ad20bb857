//! Times whole processes.

use std::fmt;
use std::path::PathBuf;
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
    let mut commands = commands.map(Command::from);
    let mut samples = [const { Vec::new() }; N];
    for round in 0..=runs {
        for (command, samples) in commands.iter_mut().zip(&mut samples) {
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

fn once(command: &mut Command) -> anyhow::Result<Cost> {
    let start = Instant::now();
    let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let usage = child.with_context(|| format!("cannot start {command:?}"))?.wait4()?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    ensure!(usage.status.success(), "{command:?} ended with {}", usage.status);
    Ok(Cost { milliseconds, megabytes: usage.rusage.maxrss as f64 / 1e6 })
}
