//! `map`: the backoffice as a page, or a part of its graph as a diagram.

use anyhow::ensure;
use backoffice_navigator::{Backoffice, Context, FactChange, formats};
use navigator::DEFAULT_USER_GROUPS;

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
        let backoffice = self.inputs.load()?;
        let content = match (format, &self.around) {
            (Format::Html, _) => {
                formats::html(&backoffice.map(&self.viewers(backoffice)?, &self.inputs.check_settings()?))
            }
            (Format::Mermaid, Some(alias)) => formats::mermaid(&backoffice.neighborhood(alias, self.depth)?),
            (Format::Mermaid, None) => {
                ensure!(!backoffice.packages().is_empty(), "all of core is too much to draw; give --around ALIAS");
                formats::mermaid(&backoffice.packages_neighborhood())
            }
        };
        self.output.write(backoffice, &content)
    }

    /// Those that were named, or else anyone and each default group.
    fn viewers(&self, backoffice: &Backoffice) -> anyhow::Result<Vec<Context>> {
        let given = self.viewers.contexts(&Place::default(), backoffice)?;
        let ([nobody], false) = (given.as_slice(), self.viewers.has_file() || self.viewers.names_a_user()) else {
            return Ok(given.as_slice().to_vec());
        };
        let facts = [("name", "Anyone")].into_iter().chain(DEFAULT_USER_GROUPS.map(|group| ("user", group)));
        let with =
            |(fact, value): (&str, &str)| nobody.with(&FactChange::Set { fact: fact.into(), value: value.into() });
        Ok(facts.map(with).collect::<Result<_, _>>()?)
    }
}
