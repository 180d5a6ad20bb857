use backoffice_navigator::formats;

use crate::Answer;
use crate::inputs::Inputs;
use crate::lookup::USUAL_MATCHES;
use crate::output::{Format, Output};

#[derive(Debug, clap::Args)]
pub struct Find {
    /// Words or a guess at a name, as one argument: "trash action". With "", --type lists everything of that type
    words: String,
    /// Only names of this type: a manifest's type such as condition or kind, or entityType, verb, icon or export
    #[arg(long = "type", value_name = "TYPE")]
    type_name: Option<String>,
    /// How many matches to pass over
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
    /// How many matches to give
    #[arg(long, value_name = "N", default_value_t = USUAL_MATCHES)]
    take: usize,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output<Format>,
}

impl Find {
    pub fn run(self) -> anyhow::Result<Answer> {
        let backoffice = self.inputs.load()?;
        let mut found = backoffice.find(&self.words, self.type_name.as_deref())?;
        found.matches = found.matches.into_iter().skip(self.skip).take(self.take).collect();
        let content = match self.output.format() {
            Format::Text => self.output.text(backoffice, &found),
            Format::Json => formats::json(&found),
        };
        self.output.write(backoffice, &content)
    }
}
