use anyhow::{Context as _, ensure};
use backoffice_navigator::LoadError;

use crate::Answer;
use crate::inputs::Inputs;
use crate::machine::{exists, machine};
use crate::mcp::McpTools;

#[derive(Debug, clap::Args)]
pub struct Mcp {
    #[command(flatten)]
    inputs: Inputs,
}

impl Mcp {
    pub fn run(self) -> anyhow::Result<Answer> {
        // A mistake in the agent's config is said at once. One in the package is for the tools to say.
        for path in &self.inputs.paths {
            ensure!(exists(path), "{} does not exist", path.display());
        }
        if let Err(error @ LoadError::InvalidUmbraco(_)) = self.inputs.loader_of(&[]).load() {
            return Err(error.into());
        }
        machine().serve(Box::new(McpTools::new(self.inputs))).context("the MCP server stopped")?;
        Ok(Answer::Yes)
    }
}
