//! The tests that set up and judge through HTTP alone, on a site that is already running.

use anyhow::ensure;
use xshell::Shell;

use crate::setup;

pub fn run(shell: &Shell, url: &str) -> anyhow::Result<()> {
    ensure!(
        url.starts_with("http://") || url.starts_with("https://"),
        "`{url}` is not a site's address, such as http://127.0.0.1:5100"
    );
    setup::npm_packages(shell)?;
    setup::chromium(shell)?;
    Ok(setup::npx(shell, "playwright")
        .args(["test", "--config", "tests/site/site.config.ts"])
        .env("UMBRACO_SITE", url)
        .run()?)
}
