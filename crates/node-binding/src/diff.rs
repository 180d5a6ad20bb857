//! Compares two sides. `host/src/node/diff.ts` gives it its types.

use std::rc::Rc;

use backoffice_navigator::{Catalog, Comparison, Snapshot, formats};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::backoffice::{Backoffice, contexts};

enum Held {
    Loaded(Rc<backoffice_navigator::Backoffice>),
    Saved(Box<Catalog>),
}

#[wasm_bindgen]
pub struct Side(Held);

#[wasm_bindgen]
impl Side {
    pub fn loaded(backoffice: &Backoffice) -> Side {
        Self(Held::Loaded(Rc::clone(&backoffice.0)))
    }

    pub fn saved(catalog: &str) -> Result<Side, JsError> {
        Ok(Self(Held::Saved(Box::new(catalog.parse()?))))
    }

    fn snapshot(&self) -> Snapshot<'_> {
        match &self.0 {
            Held::Loaded(backoffice) => Snapshot::Loaded(backoffice),
            Held::Saved(catalog) => Snapshot::Saved(catalog),
        }
    }
}

#[wasm_bindgen]
pub fn diff(before: Side, after: Side, viewers: Vec<String>, all: bool, format: &str) -> Result<String, JsError> {
    let viewers = contexts(&viewers)?;
    let comparison = Comparison::new(before.snapshot(), after.snapshot()).contexts(&viewers);
    let diff = if all { comparison.with_core() } else { comparison }.diff()?;
    Ok(match format {
        "text" => formats::text(&diff),
        "json" => formats::json(&diff),
        "markdown" => formats::markdown(&diff),
        _ => return Err(JsError::new(&format!("`{format}` is none of text, json and markdown"))),
    })
}
