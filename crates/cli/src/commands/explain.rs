use backoffice_navigator::{Context, formats};
use navigator::Contexts;

use crate::Answer;
use crate::context_flags::{Place, Viewers};
use crate::inputs::Inputs;
use crate::output::{Format, Output};

#[derive(Debug, clap::Args)]
pub struct Explain {
    /// The extension's alias
    alias: String,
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
        let mut place = self.place.whereabouts();
        if !self.viewers.has_file() {
            place = backoffice.navigator().completed_for(&self.alias, place);
        }
        let contexts = self.viewers.contexts_at(&place, backoffice)?;
        let explanations = contexts.as_slice().iter().map(|context| backoffice.explain(&self.alias, context));
        let explanations = explanations.collect::<Result<Vec<_>, _>>()?;
        let content = match (self.output.format(), &contexts) {
            (Format::Json, Contexts::One(_)) => formats::json(&explanations[0]),
            (Format::Json, Contexts::Many(_)) => formats::json(&explanations),
            (Format::Text, Contexts::One(_)) => self.output.text(backoffice, &explanations[0]),
            (Format::Text, Contexts::Many(contexts)) => {
                let named: Vec<_> = contexts.iter().map(Context::name).zip(&explanations).collect();
                self.output.text(backoffice, named.as_slice())
            }
        };
        self.output.write(backoffice, &content)
    }
}
