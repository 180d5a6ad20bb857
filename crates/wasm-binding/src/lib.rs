//! The engine for the browser. It holds no logic: the questions are in `navigator::session`.

use wasm_bindgen::prelude::wasm_bindgen;

/// Much less code than the default one.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

#[wasm_bindgen]
#[derive(Default)]
pub struct Session(navigator::session::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes and gives JSON. A refusal is thrown, as JSON too.
    pub fn ask(&mut self, name: &str, question: &str) -> Result<String, String> {
        self.0.ask(name, question)
    }
}
