//! The engine for the browser. It holds no logic: the questions are in `agent::Session`.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    type RegExp;

    #[wasm_bindgen(constructor, catch)]
    fn new(pattern: &str, flags: &str) -> Result<RegExp, JsValue>;

    #[wasm_bindgen(method)]
    fn test(this: &RegExp, text: &str) -> bool;
}

fn matches(pattern: &str, text: &str) -> Option<bool> {
    RegExp::new(pattern, "u").or_else(|_| RegExp::new(pattern, "")).ok().map(|regex| regex.test(text))
}

#[wasm_bindgen]
pub struct Session(agent::Session);

#[wasm_bindgen]
impl Session {
    pub fn start() -> Self {
        // Left alone, a panic is a trap that says only "unreachable".
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("the engine {panic}"))));
        Self(agent::Session::new(matches))
    }

    /// Takes and gives JSON. A refusal is thrown, as JSON too.
    pub fn ask(&mut self, name: &str, question: &str) -> Result<String, String> {
        self.0.ask(name, question)
    }
}
