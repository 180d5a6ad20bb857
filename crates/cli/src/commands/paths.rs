//! `url` and `locate`, which undo each other.

use backoffice_navigator::{Destination, UrlError, formats};
use serde_json::json;

use crate::Answer;
use crate::context_flags::assignment;
use crate::inputs::Inputs;
use crate::output::{Format, Output};
use crate::streams::tell;

#[derive(Debug, clap::Args)]
pub struct Url {
    /// The workspace's entity type. With neither --unique nor --create, the href is that of a root
    #[arg(long, value_name = "TYPE")]
    entity_type: String,
    /// The entity to open. A file's path, such as /lib/app.js, will do for its unique
    #[arg(long, conflicts_with = "create", allow_hyphen_values = true)]
    unique: Option<String>,
    /// Start a new entity: under its tree's root, unless parentEntityType and parentUnique are given
    #[arg(long)]
    create: bool,
    /// A parameter of the route
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    param: Vec<(String, String)>,
    /// A culture or `invariant`, with any segment after an underscore
    #[arg(long)]
    variant: Option<String>,
    /// The workspace view to open
    #[arg(long, value_name = "PATHNAME")]
    view: Option<String>,
    /// The section to open it in [default: the type's home]
    #[arg(long, value_name = "PATHNAME")]
    section: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output<Format>,
}

impl Url {
    pub fn run(self) -> anyhow::Result<Answer> {
        let backoffice = self.inputs.load()?;
        let mut to = Destination::new(self.entity_type);
        if self.create {
            to = to.create();
        }
        to = self.param.into_iter().fold(to, |to, (name, value)| to.param(name, value));
        to = self.unique.into_iter().fold(to, Destination::unique);
        to = self.variant.into_iter().fold(to, Destination::variant);
        to = self.view.into_iter().fold(to, Destination::view);
        to = self.section.into_iter().fold(to, Destination::section);
        let href = backoffice.url(&to).map_err(|error| match error {
            UrlError::NoHomeSection(_) => anyhow::anyhow!("{error} (--section PATHNAME)"),
            UrlError::MissingParameters(..) => anyhow::anyhow!("{error} (--param NAME=VALUE)"),
            _ => error.into(),
        })?;
        let content = match self.output.format() {
            Format::Json => formats::json(&json!({ "href": href })),
            Format::Text => {
                // A script can then use stdout as it is.
                tell(&formats::text(backoffice.umbraco()));
                formats::text(href.as_str())
            }
        };
        self.output.write(backoffice, &content)
    }
}

#[derive(Debug, clap::Args)]
pub struct Locate {
    /// A whole URL, a path or an href
    url: String,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output<Format>,
}

impl Locate {
    pub fn run(self) -> anyhow::Result<Answer> {
        let backoffice = self.inputs.load()?;
        let location = backoffice.locate(&self.url);
        let content = match self.output.format() {
            Format::Text => self.output.text(backoffice, &location),
            Format::Json => formats::json(&location),
        };
        self.output.write(backoffice, &content)
    }
}
