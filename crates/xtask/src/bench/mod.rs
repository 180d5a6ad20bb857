//! Benchmarks. Each measures two things side by side in one run and reports their ratio; none fails for being slow.

mod browser;
mod check;
mod limits;
mod measure;
mod read;
mod scale;
mod site;
mod startup;

use clap::builder::PossibleValuesParser;
pub use measure::{Metered, print_cost};
use xshell::Shell;

type Benchmark = fn(&Shell) -> anyhow::Result<()>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("browser-reach", browser::reach),
    ("browser-start", browser::start),
    ("catalog", startup::catalog),
    ("check", check::run),
    ("contexts", startup::contexts),
    ("jobs", browser::jobs),
    ("limits", limits::run),
    ("read", read::run),
    ("scale", scale::run),
    ("site", site::run),
    ("smoke", browser::smoke),
];

#[derive(clap::Args)]
pub struct Options {
    /// The benchmarks to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(BENCHMARKS.iter().map(|(name, _)| name)))]
    names: Vec<String>,
}

pub fn run(shell: &Shell, options: &Options) -> anyhow::Result<()> {
    for (name, benchmark) in BENCHMARKS {
        if options.names.is_empty() || options.names.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            benchmark(shell)?;
        }
    }
    Ok(())
}
