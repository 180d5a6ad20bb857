//! `check` of a restored site with 30 built NuGet packages, beside one with 3.

use std::path::Path;

use serde_json::{Value, json};
use xshell::{Shell, cmd};

use super::measure::{release_command, side_by_side};
use crate::setup;

const RUNS: usize = 15;
const PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk.Web" />"#;

/// The built example as another vendor's package. Its base path is `/`, as most packages' is.
fn write_package(shell: &Shell, built: &Path, number: usize) -> anyhow::Result<()> {
    let renamed = |text: &str| {
        ["Acme", "acme", "forms"]
            .iter()
            .fold(text.to_owned(), |text, name| text.replace(name, &format!("{name}{number}x")))
    };
    let folder = format!("packages/vendor{number}/1.0.0");
    shell.write_file(format!("{folder}/build/Microsoft.AspNetCore.StaticWebAssets.props"), "<BasePath>/</BasePath>")?;
    for file in shell.read_dir(built)? {
        let name = format!("App_Plugins/AcmeForms/{}", file.file_name().unwrap_or_default().display());
        shell.write_file(format!("{folder}/staticwebassets/{}", renamed(&name)), renamed(&shell.read_file(&file)?))?;
    }
    Ok(())
}

fn write_site(shell: &Shell, packages: usize) -> anyhow::Result<()> {
    let library = |n| (format!("Vendor{n}/1.0.0"), json!({ "type": "package", "path": format!("vendor{n}/1.0.0") }));
    let libraries: Value = (0..packages).map(library).collect();
    let assets = json!({ "libraries": libraries, "packageFolders": { "../packages": {} } });
    shell.write_file(format!("site-{packages}/obj/project.assets.json"), assets.to_string())?;
    Ok(shell.write_file(format!("site-{packages}/Site.csproj"), PROJECT)?)
}

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    setup::npm_packages(shell)?;
    let (command, scratch) = (release_command(shell)?, tempfile::tempdir()?);
    let built = scratch.path().join("built");
    let build = ["build", "fixtures/manifests/acme-forms", "--logLevel", "error", "--outDir"];
    setup::npx(shell, "vite").args(build).arg(&built).quiet().run()?;

    let _scratch = shell.push_dir(scratch.path());
    (0..30).try_for_each(|number| write_package(shell, &built, number))?;
    [3, 30].into_iter().try_for_each(|packages| write_site(shell, packages))?;
    let working =
        cmd!(shell, "{command} check site-30").read()?.lines().filter(|line| line.contains("  works")).count();
    anyhow::ensure!(working == 30, "only {working} of the 30 packages were read");
    let [small, large] =
        side_by_side(RUNS, [cmd!(shell, "{command} check site-3"), cmd!(shell, "{command} check site-30")])?;
    println!("3 packages: {small}\n30 packages: {large}");
    println!("{:.1} times the time (target: at most 12)", large.milliseconds / small.milliseconds);
    Ok(())
}
