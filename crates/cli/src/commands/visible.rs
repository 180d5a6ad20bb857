//! `landmarks` and `controls`: who sees what.

use backoffice_navigator::formats::{self, ToText};
use backoffice_navigator::{Backoffice, Context, Hidden, Matrix};
use navigator::Contexts;
use serde::{Serialize, Serializer};

use crate::Answer;
use crate::context_flags::{Place, Viewers};
use crate::inputs::Inputs;
use crate::output::Output;

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

#[derive(Debug, clap::Args)]
struct Question {
    /// List what is hidden too
    #[arg(long)]
    hidden: bool,
    /// Give JSON as a matrix, as it is for several users, in place of an array of answers
    #[arg(long)]
    matrix: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output<Format>,
    #[command(flatten)]
    viewers: Viewers,
}

/// An array of answers, each made only while it is being written.
struct Answers<'a, F>(&'a [Context], F);

impl<T: Serialize, F: Fn(&Context) -> T> Serialize for Answers<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(&self.1))
    }
}

impl Question {
    fn answer<T: Serialize + ToText>(
        &self,
        place: &Place,
        for_one: fn(&'static Backoffice, &Context, Hidden) -> T,
        for_many: fn(&'static Backoffice, &[Context], Hidden) -> Matrix<'static>,
    ) -> anyhow::Result<Answer> {
        let backoffice = self.inputs.load()?;
        let contexts = self.viewers.contexts(place, backoffice)?;
        let hidden = if self.hidden { Hidden::Include } else { Hidden::Omit };
        let one = |context: &Context| for_one(backoffice, context, hidden);
        let matrix = || for_many(backoffice, contexts.as_slice(), hidden);
        let wants_matrix = self.matrix || self.viewers.compares(&contexts);
        let content = match (self.output.format(), &contexts) {
            (Format::Json, _) if wants_matrix => formats::json(&matrix()),
            (Format::Json, Contexts::One(context)) => formats::json(&one(context)),
            (Format::Json, Contexts::Many(contexts)) => formats::json(&Answers(contexts, one)),
            (Format::Text, Contexts::One(context)) if !wants_matrix => self.output.text(backoffice, &one(context)),
            (Format::Text, _) => self.output.text(backoffice, &matrix()),
            (Format::Markdown, _) => formats::markdown(&matrix()),
        };
        self.output.write(backoffice, &content)
    }
}

#[derive(Debug, clap::Args)]
pub struct Landmarks {
    #[command(flatten)]
    question: Question,
}

impl Landmarks {
    pub fn run(self) -> anyhow::Result<Answer> {
        self.question.answer(&Place::default(), Backoffice::landmarks, Backoffice::landmarks_matrix)
    }
}

#[derive(Debug, clap::Args)]
pub struct Controls {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    place: Place,
}

impl Controls {
    pub fn run(self) -> anyhow::Result<Answer> {
        self.question.answer(&self.place, Backoffice::controls, Backoffice::controls_matrix)
    }
}
