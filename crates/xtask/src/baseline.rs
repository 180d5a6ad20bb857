//! Generates `baselines/` from the real backoffices, with the reader that every package goes through.

use anyhow::{anyhow, ensure};
use extract::{CoreFolder, Files};
use xshell::Shell;

use crate::setup;

#[derive(clap::Args)]
pub struct Options {}

pub fn run(shell: &Shell, _options: &Options) -> anyhow::Result<()> {
    let files = Files::default();
    for major in setup::MAJORS {
        let folder = CoreFolder::open(&files, &setup::backoffice(shell, major)?).map_err(|message| anyhow!(message))?;
        let (contents, report) = extract::baseline(&files, &folder);
        ensure!(report.diagnostics.is_empty(), "{} was not read whole: {:#?}", folder.version, report.diagnostics);
        for (name, content) in contents {
            let path = format!("baselines/{}/{name}", folder.version);
            shell.write_file(&path, content)?;
            println!("wrote {path}");
        }
    }
    Ok(())
}
