use backoffice_navigator::{Context, formats};
use navigator::Contexts;

use crate::Answer;
use crate::context_flags::{Place, Viewers};
use crate::inputs::Inputs;
use crate::lookup::entries;
use crate::output::{Format, Output};

#[derive(Debug, clap::Args)]
pub struct Explain {
    /// The alias or label of an extension, a condition or a kind
    alias: String,
    /// Its type, to choose among those with one label
    #[arg(long = "type", value_name = "TYPE")]
    type_name: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output<Format>,
    #[command(flatten)]
    viewers: Viewers,
    #[command(flatten)]
    place: Place,
}

impl Explain {
    pub fn run(self) -> anyhow::Result<Answer> {
        let backoffice = self.inputs.load()?;
        let (contexts, entries) =
            entries(backoffice, &self.alias, self.type_name.as_deref(), &self.viewers, &self.place)?;
        let content = match (self.output.format(), &contexts) {
            (Format::Json, Contexts::One(_)) => formats::json(&entries[0]),
            (Format::Json, Contexts::Many(_)) => formats::json(&entries),
            (Format::Text, Contexts::One(_)) => self.output.text(backoffice, &entries[0]),
            (Format::Text, Contexts::Many(contexts)) => {
                let named: Vec<_> = contexts.iter().map(Context::name).zip(&entries).collect();
                self.output.text(backoffice, named.as_slice())
            }
        };
        self.output.write(backoffice, &content)
    }
}
