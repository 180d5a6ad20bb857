//! The engine for the browser. It holds no logic: the questions are in `agent::session`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
#[derive(Default)]
pub struct Session(agent::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        // Left alone, a panic is a trap that says only "unreachable".
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("the engine {panic}"))));
        Self::default()
    }

    /// Takes and gives JSON. A refusal is thrown, as JSON too.
    pub fn ask(&mut self, name: &str, question: &str) -> Result<String, String> {
        self.0.ask(name, question)
    }
}
