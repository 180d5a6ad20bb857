use xshell::Shell;

use crate::{dist, setup};

#[derive(clap::Args)]
pub struct Options {
    /// The major version of Umbraco
    #[arg(long, default_value = "18", value_parser = ["18", "17"])]
    umbraco: String,
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, default_value_t = 5180)]
    port: u16,
}

pub fn run(shell: &Shell, Options { umbraco, port }: &Options) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    dist::drop_in(shell)?;
    Ok(setup::npx(shell, "tsx").args(["tests/lab/demo.ts", umbraco, &port.to_string()]).quiet().run()?)
}
