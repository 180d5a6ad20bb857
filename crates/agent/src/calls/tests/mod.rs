mod effect;
mod ledger;
mod outcome;
mod target;

use serde_json::{Value, json};

use crate::Session;

const ABOUT: &str = "a4262e1c-9bcb-4172-8eb3-fe1355815446";

/// The answer, or the refusal.
fn ask_in(session: &mut Session, name: &str, question: Value) -> Value {
    session.ask(name, &question.to_string()).unwrap_or_else(|refusal| refusal).parse().unwrap()
}

fn ask(name: &str, question: Value) -> Value {
    ask_in(&mut Session::default(), name, question)
}

fn page(unique: &str) -> Value {
    json!({ "entityType": "document", "unique": unique, "name": unique.to_uppercase() })
}
