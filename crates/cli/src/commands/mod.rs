mod catalog;
mod check;
mod diff;
mod explain;
mod find;
mod map;
mod mcp;
mod paths;
pub mod smoke;
mod visible;

use crate::Answer;

/// A map of the Umbraco backoffice, read from its extension manifests with no running site
#[derive(Debug, clap::Parser)]
#[command(
    name = "backoffice-nav",
    version,
    after_help = "Exit status: 0 fine; 1 the answer is no; 2 bad usage, or no input could be read."
)]
pub enum Command {
    /// List what the inputs leave registered
    Manifests(catalog::Manifests),
    /// List the tools, landmarks, controls and URL patterns that the inputs add
    Catalog(catalog::Catalog),
    /// Draw the sections, dashboards and menus that a user can go to
    Landmarks(visible::Landmarks),
    /// List the actions and views that a user has at one place
    Controls(visible::Controls),
    /// Search for the true name of an extension, condition, kind, entity type, verb, icon or export
    Find(find::Find),
    /// Say why an extension shows or does not, or how to use a condition or a kind
    Explain(explain::Explain),
    /// Build the href of a workspace
    Url(paths::Url),
    /// Say what a backoffice URL points at
    Locate(paths::Locate),
    /// Find the mistakes in a package that the backoffice passes over in silence
    Check(check::Check),
    /// Name each URL, tool call, alias and permission that an upgrade breaks, and who gains and loses what
    Diff(diff::Diff),
    /// Draw the backoffice as one HTML page, or the links around an extension as a Mermaid graph
    Map(map::Map),
    /// Serve find, explain, check, controls, landmarks, url and locate to a coding agent, over MCP on stdio
    Mcp(mcp::Mcp),
    /// Open everything on a running site, as each user, and say what is broken. It needs the npm package
    Smoke(smoke::Smoke),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Answer> {
        match self {
            Self::Manifests(command) => command.run(),
            Self::Catalog(command) => command.run(),
            Self::Landmarks(command) => command.run(),
            Self::Controls(command) => command.run(),
            Self::Find(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Url(command) => command.run(),
            Self::Locate(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Map(command) => command.run(),
            Self::Mcp(command) => command.run(),
            Self::Smoke(_) => {
                anyhow::bail!("`smoke` drives a browser, so use the npm command: npx backoffice-nav smoke")
            }
        }
    }
}
