use xshell::Shell;

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_shell: &Shell, _options: &Options) -> anyhow::Result<()> {
    anyhow::bail!("`bench` is not built yet")
}
