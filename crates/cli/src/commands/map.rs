//! `map`: the backoffice as a page, or a part of its graph as a diagram.

use anyhow::{bail, ensure};
use backoffice_navigator::{Backoffice, Context, ContextBuilder, formats};

use crate::Answer;
use crate::context_flags::{Place, Viewers};
use crate::inputs::Inputs;
use crate::output::Output;

#[derive(Debug, Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Html,
    #[value(alias = "mmd")]
    Mermaid,
}

#[derive(Debug, clap::Args)]
pub struct Map {
    /// With --format mermaid: draw what is linked to this extension [default: the packages' extensions]
    #[arg(long, value_name = "ALIAS", visible_alias = "alias")]
    around: Option<String>,
    /// How many links to follow from there
    #[arg(long, value_name = "N", default_value_t = 1, requires = "around")]
    depth: usize,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output<Format>,
    #[command(flatten)]
    viewers: Viewers,
}

impl Map {
    pub fn run(self) -> anyhow::Result<Answer> {
        let format = self.output.format();
        ensure!(format == Format::Mermaid || self.around.is_none(), "--around needs --format mermaid");
        ensure!(format == Format::Html || self.viewers.is_empty(), "a Mermaid graph is the same for every user");
        if format == Format::Html {
            // The page itself says what could not be read.
            return self.output.write_if(true, &formats::html(&self.map()?));
        }
        let backoffice = self.inputs.load()?;
        let graph = match &self.around {
            Some(alias) => backoffice.neighborhood(alias, self.depth)?,
            None if backoffice.packages().is_empty() => bail!("all of core is too much to draw; give --around ALIAS"),
            None => backoffice.packages_neighborhood(),
        };
        self.output.write(backoffice, &formats::mermaid(&graph))
    }

    fn map(&self) -> anyhow::Result<backoffice_navigator::Map> {
        let settings = self.inputs.check_settings()?;
        match self.inputs.load() {
            Ok(backoffice) => Ok(backoffice.map(&self.viewers(backoffice)?, &settings)),
            Err(error) => {
                // What `check` takes for a broken input, and not a wrong argument, is a finding on a map of core.
                let findings = self.inputs.loader_of(&self.inputs.paths).check(&settings).or(Err(error))?;
                let core = self.inputs.loader_of(&[]).load()?;
                Ok(core.map(&self.viewers(&core)?, &settings).lacking(&findings))
            }
        }
    }

    /// Those that were named, or else anyone and each of the site's groups.
    fn viewers(&self, backoffice: &Backoffice) -> anyhow::Result<Vec<Context>> {
        let given = self.viewers.contexts(&Place::default(), backoffice)?;
        let ([nobody], false) = (given.as_slice(), self.viewers.has_file() || self.viewers.names_a_user()) else {
            return Ok(given.as_slice().to_vec());
        };
        let start = || ContextBuilder::from(nobody.clone());
        let members = backoffice.user_groups()?.into_iter().map(|group| start().name(group.name()).groups([group]));
        Ok([start().name("Anyone")].into_iter().chain(members).map(ContextBuilder::build).collect())
    }
}
