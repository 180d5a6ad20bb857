//! The TypeScript types that are generated from the Rust ones, and committed.

use agent::Declarations;
use anyhow::ensure;
use backoffice_navigator as library;
use ts_rs::TypeVisitor;
use xshell::Shell;

use crate::setup;

fn for_node() -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<library::Catalog>();
    declarations.visit::<library::Context>();
    declarations.visit::<library::Controls<'_>>();
    declarations.visit::<library::Destination>();
    declarations.visit::<library::Diff>();
    declarations.visit::<library::Explanation>();
    declarations.visit::<library::Landmarks<'_>>();
    declarations.visit::<library::Location>();
    declarations.visit::<library::Manifests<'_>>();
    declarations.visit::<library::Matrix<'_>>();
    declarations.types()
}

fn files(shell: &Shell) -> anyhow::Result<Vec<(&'static str, String)>> {
    let formatted = |(file, types): (&'static str, String)| {
        let source = format!("// Written by `cargo xtask dist` from the Rust types.\n\n{types}");
        Ok((file, setup::npx(shell, "prettier").args(["--stdin-filepath", file]).stdin(source).read()? + "\n"))
    };
    [("host/src/browser/generated/engine.ts", agent::typescript()), ("host/src/node/generated/types.ts", for_node())]
        .into_iter()
        .map(formatted)
        .collect()
}

pub fn write(shell: &Shell) -> anyhow::Result<()> {
    files(shell)?.into_iter().try_for_each(|(file, types)| Ok(shell.write_file(file, types)?))
}

/// Fails if the committed types are not those of the Rust ones.
pub fn check(shell: &Shell) -> anyhow::Result<()> {
    for (file, types) in files(shell)? {
        ensure!(shell.read_file(file)? == types, "{file} is stale: run `cargo xtask dist`");
    }
    Ok(())
}
