use backoffice_navigator::{Context, Explanation, formats};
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
        let mut place = self.place.clone();
        if !self.viewers.has_file() && (self.viewers.names_a_user() || place.entity_type.is_some()) {
            let is_registered = |alias: &str| backoffice.navigator().graph().get(alias).is_some();
            go_where_it_belongs(&mut place, &backoffice.explain(&self.alias, &Context::default())?, is_registered);
        }
        let contexts = self.viewers.contexts(&place, backoffice)?;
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

/// Someone who names a user means to ask about the one place where the extension can be, if there is just one.
fn go_where_it_belongs(place: &mut Place, explanation: &Explanation, is_registered: impl Fn(&str) -> bool) {
    let only = |names: &[String]| names.first().filter(|_| names.len() == 1).cloned();
    let appears = &explanation.appears;
    let fill = |flag: &mut Option<String>, aliases: &[String]| {
        *flag = flag.take().or(only(aliases).filter(|alias| is_registered(alias)));
    };
    fill(&mut place.section, &appears.sections);
    fill(&mut place.collection, &appears.collections);
    if place.entity_type.is_none() || place.entity_type == only(&appears.entity_types) {
        fill(&mut place.workspace, &appears.workspaces);
    }
    if explanation.type_name.starts_with("entity") {
        place.entity_type = place.entity_type.take().or(only(&appears.entity_types));
    }
}
