//! A smoke run, for the driver in `host/src/smoke`.

use backoffice_nav::SmokeJob;
use serde_json::{from_str, to_string};
use smoke::Run;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::machine::Node;

#[wasm_bindgen]
pub struct Smoke(SmokeJob);

#[wasm_bindgen]
impl Smoke {
    /// Takes the arguments after `smoke`.
    #[wasm_bindgen(constructor)]
    pub fn new(words: Vec<String>) -> Result<Smoke, JsError> {
        SmokeJob::new(&Node, words.into_iter().map(Into::into)).map(Self).map_err(|error| JsError::new(&error))
    }

    #[wasm_bindgen(js_name = mustBlock)]
    pub fn must_block(method: &str, path: &str) -> bool {
        smoke::must_block(method, path)
    }

    #[wasm_bindgen(js_name = mayShowProblem)]
    pub fn may_show_problem(outcome: &str) -> Result<bool, JsError> {
        Ok(Run::may_show_problem(&from_str(outcome)?))
    }

    pub fn driving(&self) -> String {
        self.0.driving()
    }

    #[wasm_bindgen(js_name = nextOrder)]
    pub fn next_order(&mut self) -> Result<String, JsError> {
        Ok(to_string(&self.0.run.next_order()?)?)
    }

    pub fn record(&mut self, outcome: &str) -> Result<(), JsError> {
        Ok(self.0.run.record(from_str(outcome)?)?)
    }

    pub fn report(&self) -> Result<String, JsError> {
        Ok(to_string(&self.0.run.report())?)
    }

    pub fn formatted(&self) -> String {
        self.0.formatted()
    }

    pub fn finish(&self) -> Result<u8, JsError> {
        self.0.finish().map_err(|error| JsError::new(&error))
    }
}
