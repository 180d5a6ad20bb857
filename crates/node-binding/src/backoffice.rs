//! The front door's verbs. `host/src/node/backoffice.ts` gives them their types.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use backoffice_navigator::{CheckSettings, Context, Coverage, Hidden, LoadError, Loader, formats};
use serde::Deserialize;
use serde_json::{Value, json, to_string};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::machine::Files;

type Json = Result<String, JsError>;

#[derive(Deserialize)]
struct Request {
    cwd: PathBuf,
    inputs: Vec<PathBuf>,
    umbraco: Option<String>,
    include: Vec<String>,
    exclude: Vec<String>,
    packages: Vec<String>,
    vite: Option<extract::ViteProject>,
}

impl Request {
    fn loader(self) -> Loader {
        let umbraco = self.umbraco.and_then(|source| source.parse().ok()).unwrap_or_default();
        let loader = Loader::new().file_system(Arc::new(Files(self.cwd))).umbraco(umbraco);
        let loader = self.inputs.into_iter().fold(loader, Loader::input);
        let loader = self.include.into_iter().fold(loader, Loader::include);
        let loader = self.exclude.into_iter().fold(loader, Loader::exclude);
        let loader = self.packages.into_iter().fold(loader, Loader::package);
        self.vite.into_iter().fold(loader, Loader::vite_project)
    }
}

fn coverage(all: bool) -> Coverage {
    if all { Coverage::All } else { Coverage::Packages }
}

fn hidden(include: bool) -> Hidden {
    if include { Hidden::Include } else { Hidden::Omit }
}

/// By way of a value, so that an error names a field and not a column of JSON that the caller never saw.
fn context(json: &str) -> Result<Context, JsError> {
    Ok(serde_json::from_str::<Value>(json)?.try_into()?)
}

pub fn contexts(each: &[String]) -> Result<Vec<Context>, JsError> {
    each.iter().map(|json| context(json)).collect()
}

#[wasm_bindgen]
pub struct Backoffice(pub(crate) Rc<backoffice_navigator::Backoffice>, Loader);

impl Backoffice {
    fn settings(&self, json: Option<String>) -> Result<CheckSettings, JsError> {
        Ok(json.map_or_else(|| self.1.check_settings(), |json| json.parse())?)
    }
}

#[wasm_bindgen]
impl Backoffice {
    /// A refusal is thrown as the JSON of `{message, diagnostics}`.
    pub fn load(request: &str) -> Result<Backoffice, String> {
        let refusal =
            |message: String, diagnostics| json!({ "message": message, "diagnostics": diagnostics }).to_string();
        let request: Request = serde_json::from_str(request).map_err(|error| refusal(error.to_string(), Vec::new()))?;
        let loader = request.loader();
        loader.load().map(|backoffice| Self(Rc::new(backoffice), loader)).map_err(|error| {
            let diagnostics =
                if let LoadError::NoInput(diagnostics) = &error { diagnostics.clone() } else { Vec::new() };
            let causes: String = diagnostics.iter().map(formats::text).collect();
            refusal(format!("{error}\n{causes}").trim_end().to_owned(), diagnostics)
        })
    }

    pub fn summary(&self) -> String {
        let backoffice = &self.0;
        json!({
            "diagnostics": backoffice.diagnostics(),
            "isComplete": backoffice.is_complete(),
            "umbraco": backoffice.umbraco(),
            "packages": backoffice.packages(),
            "files": backoffice.files(),
        })
        .to_string()
    }

    pub fn manifests(&self, all: bool) -> Json {
        Ok(to_string(&self.0.manifests(coverage(all)))?)
    }

    pub fn catalog(&self, all: bool, format: &str) -> Result<String, JsError> {
        let catalog = self.0.catalog(coverage(all));
        Ok(match format {
            "text" => formats::text(&catalog),
            "json" => formats::json(&catalog),
            "markdown" => formats::markdown(&catalog),
            "mcp" => formats::mcp(&catalog),
            "ts" => formats::typescript(&catalog),
            _ => return Err(JsError::new(&format!("`{format}` is none of text, json, markdown, mcp and ts"))),
        })
    }

    pub fn check(&self, settings: Option<String>, format: &str) -> Result<String, JsError> {
        let report = self.0.check(&self.settings(settings)?);
        Ok(match format {
            "text" => formats::text(&report),
            "json" => formats::json(&report),
            "github" => formats::github(&report),
            "sarif" => formats::sarif(&report),
            _ => return Err(JsError::new(&format!("`{format}` is none of text, json, github and sarif"))),
        })
    }

    pub fn map(&self, viewers: Vec<String>, settings: Option<String>) -> Result<String, JsError> {
        Ok(formats::html(&self.0.map(&contexts(&viewers)?, &self.settings(settings)?)))
    }

    pub fn mermaid(&self, around: Option<String>, depth: usize) -> Result<String, JsError> {
        Ok(formats::mermaid(&match around {
            Some(alias) => self.0.neighborhood(&alias, depth)?,
            None => self.0.packages_neighborhood(),
        }))
    }

    pub fn landmarks(&self, facts: &str, with_hidden: bool) -> Json {
        Ok(to_string(&self.0.landmarks(&context(facts)?, hidden(with_hidden)))?)
    }

    pub fn controls(&self, facts: &str, with_hidden: bool) -> Json {
        Ok(to_string(&self.0.controls(&context(facts)?, hidden(with_hidden)))?)
    }

    #[wasm_bindgen(js_name = landmarksMatrix)]
    pub fn landmarks_matrix(&self, each: Vec<String>, with_hidden: bool) -> Json {
        Ok(to_string(&self.0.landmarks_matrix(&contexts(&each)?, hidden(with_hidden)))?)
    }

    #[wasm_bindgen(js_name = controlsMatrix)]
    pub fn controls_matrix(&self, each: Vec<String>, with_hidden: bool) -> Json {
        Ok(to_string(&self.0.controls_matrix(&contexts(&each)?, hidden(with_hidden)))?)
    }

    pub fn explain(&self, alias: &str, facts: &str) -> Json {
        Ok(to_string(&self.0.explain(alias, &context(facts)?)?)?)
    }

    pub fn url(&self, destination: &str) -> Result<String, JsError> {
        Ok(self.0.url(&serde_json::from_value(serde_json::from_str(destination)?)?)?)
    }

    pub fn locate(&self, url: &str) -> Json {
        Ok(to_string(&self.0.locate(url))?)
    }
}
