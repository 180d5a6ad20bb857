//! The host's view of the engine, as TypeScript.

use std::collections::BTreeMap;
use std::fmt::Write;

use ts_rs::{Config, TS, TypeVisitor};

use super::Failure;
use crate::Tool;
use crate::tools::{Definition, STABLE_TOOLS, toolset_tools};

#[derive(Default)]
pub(super) struct Declarations {
    config: Config,
    types: BTreeMap<String, String>,
    questions: String,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only derived types have a path.
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if self.types.insert(T::ident(&self.config), declaration).is_some() {
                return;
            }
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

impl Declarations {
    pub fn question<Question: TS + 'static, Answer: TS + 'static>(&mut self, name: &str) {
        self.visit::<Question>();
        self.visit::<Answer>();
        let (question, answer) = (Question::name(&self.config), Answer::name(&self.config));
        _ = writeln!(self.questions, "{name}: {{ question: {question}; answer: {answer} }};");
    }
}

fn inputs<'a>(definitions: impl IntoIterator<Item = &'a Definition>) -> String {
    definitions.into_iter().map(|x| format!("{}: {};\n", x.name, Tool::from(x).input_type())).collect()
}

/// The types of every question and answer, and of the input of each of our tools.
pub fn typescript() -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<Failure>();
    super::describe_questions(&mut declarations);
    let Declarations { types, questions, .. } = declarations;
    [
        types.into_values().collect::<Vec<_>>().join("\n"),
        format!("export interface Questions {{\n{questions}}}\n"),
        format!("export interface StableInputs {{\n{}}}\n", inputs(STABLE_TOOLS)),
        format!("export interface ToolsetInputs {{\n{}}}\n", inputs(toolset_tools())),
    ]
    .join("\n")
}
