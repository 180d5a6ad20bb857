//! The project's own tasks. Each installs what it needs.

mod baseline;
mod bench;
mod demo;
mod dist;
mod dotnet;
mod setup;
mod site;
mod test;
mod typescript;

use std::path::Path;

use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the linters and every test
    Test {
        /// Run only the recorded requests and the editing jobs, on the empty site at this address. They write to it
        #[arg(long, value_name = "URL")]
        site: Option<String>,
    },
    /// Write the drop-in folder, its zip, the npm tarball and the NuGet package to dist/
    Dist(dist::Options),
    /// Serve the real backoffice over the fake Management API, with the host and the example package
    Demo(demo::Options),
    /// Measure speed and memory, as ratios
    Bench(bench::Options),
    /// Generate the built-in releases of Umbraco from their npm packages
    Baseline(baseline::Options),
    /// Write the TypeScript types that are generated from the Rust ones
    Types,
    #[command(hide = true)]
    Cost(bench::Metered),
}

fn main() -> anyhow::Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?);
    match Task::parse() {
        Task::Test { site: None } => test::run(&shell),
        Task::Test { site: Some(url) } => site::run(&shell, &url),
        Task::Dist(options) => dist::run(&shell, &options),
        Task::Demo(options) => demo::run(&shell, &options),
        Task::Bench(options) => bench::run(&shell, &options),
        Task::Baseline(options) => baseline::run(&shell, &options),
        Task::Types => typescript::write(&shell),
        Task::Cost(command) => bench::print_cost(&command),
    }
}
