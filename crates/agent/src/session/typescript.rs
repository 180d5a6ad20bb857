//! The host's view of the engine, as TypeScript.

use std::collections::BTreeMap;
use std::fmt::Write;

use ts_rs::{Config, TS, TypeVisitor};

use super::Failure;
use navigator::Tool;
use navigator::tools::{Definition, STABLE_TOOLS, toolset_tools};

/// Collects each type that it visits, and those that they name.
#[derive(Default)]
pub struct Declarations {
    config: Config,
    types: BTreeMap<String, String>,
    questions: String,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Only derived types have a path.
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if self.types.insert(T::ident(&self.config), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

impl Declarations {
    /// The declarations of the types, by name.
    pub fn types(&self) -> String {
        Vec::from_iter(self.types.values().map(String::as_str)).join("\n")
    }

    pub(super) fn question<Question: TS + 'static, Answer: TS + 'static>(&mut self, name: &str) {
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
    [
        declarations.types(),
        format!("export interface Questions {{\n{}}}\n", declarations.questions),
        format!("export interface StableInputs {{\n{}}}\n", inputs(STABLE_TOOLS)),
        format!("export interface ToolsetInputs {{\n{}}}\n", inputs(toolset_tools())),
    ]
    .join("\n")
}
