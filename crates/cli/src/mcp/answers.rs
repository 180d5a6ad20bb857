//! Each tool's whole answer, which is its command's JSON. The arguments have passed the tool's schema.

use anyhow::{anyhow, ensure};
use backoffice_navigator::{Backoffice, Context, Destination, Diagnostic, Hidden, LoadError, formats};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::context_flags::{NamedViewer, Place, Viewers};
use crate::inputs::Inputs;
use crate::lookup::entries;

/// `check` pages through the rest.
const MOST_DIAGNOSTICS: usize = 3;

fn gravest(diagnostics: &[Diagnostic]) -> String {
    let mut sorted: Vec<&Diagnostic> = diagnostics.iter().collect();
    sorted.sort_by_key(|diagnostic| diagnostic.severity);
    sorted.into_iter().take(MOST_DIAGNOSTICS).map(formats::text).collect::<String>().trim_end().to_owned()
}

fn refusal(error: LoadError) -> anyhow::Error {
    match &error {
        LoadError::NoInput(diagnostics) => anyhow!("{error}:\n{}", gravest(diagnostics)),
        _ => error.into(),
    }
}

/// Asks the inputs as they are now. A model does not see stderr, so what could not be read is a `warning` in the answer.
fn ask(inputs: &Inputs, question: impl FnOnce(&Backoffice) -> anyhow::Result<Value>) -> anyhow::Result<Value> {
    let (backoffice, warning) = match inputs.loader_of(&inputs.paths).load() {
        Ok(loaded) if loaded.is_complete() => (loaded, None),
        Ok(loaded) => {
            let warning = format!(
                "A file could not be read, so this may lack what it registers:\n{}",
                gravest(loaded.diagnostics())
            );
            (loaded, Some(warning))
        }
        // Names are needed before the first manifest is written.
        Err(LoadError::NoInput(diagnostics)) if diagnostics.iter().all(|x| x.rule == "no-package") => {
            (inputs.loader_of(&[]).load()?, Some("The inputs hold no package, so this is of Umbraco alone.".to_owned()))
        }
        Err(error) => return Err(refusal(error)),
    };
    match (question(&backoffice), warning) {
        (Ok(mut answer), Some(warning)) => {
            answer["warning"] = warning.into();
            Ok(answer)
        }
        (Err(error), Some(warning)) => Err(anyhow!("{error:#}\n{warning}")),
        (answer, None) => answer,
    }
}

fn text<'a>(arguments: &'a Value, key: &str) -> &'a str {
    arguments[key].as_str().unwrap_or_default()
}

fn hidden(arguments: &Value) -> Hidden {
    if arguments["hidden"] == true { Hidden::Include } else { Hidden::Omit }
}

fn who_and_where(arguments: &Value) -> anyhow::Result<(Viewers, Place)> {
    let names_an_entity = !arguments["entityType"].is_null();
    ensure!(arguments["open"] != true || names_an_entity, "`open` needs `entityType`");
    Ok((NamedViewer::deserialize(arguments)?.into(), Place::deserialize(arguments)?))
}

fn context(arguments: &Value, backoffice: &Backoffice) -> anyhow::Result<Context> {
    let (viewers, place) = who_and_where(arguments)?;
    Ok(viewers.contexts(&place, backoffice)?.as_slice()[0].clone())
}

pub fn find(inputs: &Inputs, arguments: &Value) -> anyhow::Result<Value> {
    ask(inputs, |backoffice| Ok(json!(backoffice.find(text(arguments, "words"), arguments["type"].as_str())?)))
}

pub fn explain(inputs: &Inputs, arguments: &Value) -> anyhow::Result<Value> {
    let (viewers, place) = who_and_where(arguments)?;
    let (name, type_name) = (text(arguments, "alias"), arguments["type"].as_str());
    ask(inputs, |backoffice| Ok(json!(entries(backoffice, name, type_name, &viewers, &place)?.1[0])))
}

pub fn check(inputs: &Inputs, _: &Value) -> anyhow::Result<Value> {
    Ok(json!(inputs.loader_of(&inputs.paths).check(&inputs.check_settings()?).map_err(refusal)?))
}

pub fn controls(inputs: &Inputs, arguments: &Value) -> anyhow::Result<Value> {
    ask(inputs, |backoffice| Ok(json!(backoffice.controls(&context(arguments, backoffice)?, hidden(arguments)))))
}

pub fn landmarks(inputs: &Inputs, arguments: &Value) -> anyhow::Result<Value> {
    ask(inputs, |backoffice| Ok(json!(backoffice.landmarks(&context(arguments, backoffice)?, hidden(arguments)))))
}

pub fn url(inputs: &Inputs, arguments: &Value) -> anyhow::Result<Value> {
    let destination = Destination::deserialize(arguments).map_err(|error| anyhow!("`params` takes text: {error}"))?;
    ask(inputs, |backoffice| Ok(json!({ "href": backoffice.url(&destination)? })))
}

pub fn locate(inputs: &Inputs, arguments: &Value) -> anyhow::Result<Value> {
    ask(inputs, |backoffice| Ok(json!(backoffice.locate(text(arguments, "url")))))
}
