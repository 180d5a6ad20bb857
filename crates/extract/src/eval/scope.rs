//! Variables.

use oxc_ast::ast::ExportDefaultDeclarationKind;
use oxc_ast::ast::{BindingPattern, Declaration, ForStatementInit, ForStatementLeft, Statement, VariableDeclaration};
use rustc_hash::FxHashMap;

use super::value::{Code, cost};
use super::{Evaluator, ModuleId, Outcome, Purpose, Site, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ScopeId(u32);

#[derive(Clone)]
pub struct Scope<'a> {
    parent: Option<ScopeId>,
    pub module: ModuleId,
    born: u32,
    /// Also holds `this`, `class` and `default`, which no script can name.
    pub variables: FxHashMap<&'a str, Value<'a>>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn scope(&self, id: ScopeId) -> &Scope<'a> {
        &self.scopes[id.0 as usize]
    }

    pub(super) fn new_scope(&mut self, parent: Option<ScopeId>, module: ModuleId) -> ScopeId {
        self.scopes.push(Scope { parent, module, born: self.clock, variables: FxHashMap::default() });
        ScopeId(self.scopes.len() as u32 - 1)
    }

    /// Runs `work` in a new scope, which is dropped afterwards unless a closure may hold it.
    pub(super) fn scoped<T>(&mut self, parent: ScopeId, work: impl FnOnce(&mut Self, ScopeId) -> T) -> T {
        let captures = self.captures;
        let scope = self.new_scope(Some(parent), self.scope(parent).module);
        let result = work(self, scope);
        if self.captures == captures {
            self.scopes.truncate(scope.0 as usize);
        } else {
            let variables = self.scope(scope).variables.capacity();
            self.budget.bytes += cost::<Scope<'_>>() + variables * cost::<(&str, Value<'_>)>();
        }
        result
    }

    /// The scope of a loop's next turn, so that closures keep the counter's value.
    pub(super) fn copy_scope(&mut self, id: ScopeId) -> ScopeId {
        let scope = self.scope(id).clone();
        self.budget.bytes += cost::<Scope<'_>>() + scope.variables.capacity() * cost::<(&str, Value<'_>)>();
        self.scopes.push(scope);
        ScopeId(self.scopes.len() as u32 - 1)
    }

    pub(super) fn declare(&mut self, scope: ScopeId, name: &'a str, value: Value<'a>) {
        self.scopes[scope.0 as usize].variables.insert(name, value);
    }

    fn holder(&self, mut scope: ScopeId, name: &str) -> Option<(ScopeId, Value<'a>)> {
        loop {
            if let Some(value) = self.scope(scope).variables.get(name) {
                return Some((scope, *value));
            }
            scope = self.scope(scope).parent?;
        }
    }

    pub(super) fn local(&self, scope: ScopeId, name: &str) -> Option<Value<'a>> {
        self.holder(scope, name).map(|(_, value)| value)
    }

    pub(super) fn variable(&mut self, scope: ScopeId, name: &'a str, site: Site) -> Outcome<Value<'a>> {
        if let Some(value) = self.local(scope, name) {
            return Ok(value);
        }
        let module = self.scope(scope).module;
        if let Some(import) = self.module(module).links.imports.get(name) {
            return self.imported(module, *import);
        }
        Ok(match name {
            "undefined" => Value::Undefined,
            "NaN" => Value::Number(f64::NAN),
            "Infinity" => Value::Number(f64::INFINITY),
            "arguments" => self.new_array(self.frame.arguments.clone(), site),
            "native" if module.is_built_in() => Value::Native(""),
            "__dirname" if self.purpose == Purpose::Configuring => self.path_text(module, "/..")?,
            "__filename" if self.purpose == Purpose::Configuring => self.path_text(module, "")?,
            _ => match self.global(name)? {
                Some(value) => value,
                None => Value::Unknown(self.unknown("`{}` is known only at run time", name, site)),
            },
        })
    }

    fn global(&mut self, name: &'a str) -> Outcome<Option<Value<'a>>> {
        if self.purpose == Purpose::Configuring && matches!(name, "URL" | "process") {
            return self.export(ModuleId::NODE, name);
        }
        self.export(ModuleId::GLOBALS, name)
    }

    pub(super) fn path_text(&mut self, module: ModuleId, suffix: &str) -> Outcome<Value<'a>> {
        let path = format!("{}{suffix}", self.module(module).path.display());
        self.new_text(&path).map(Value::String)
    }

    pub(super) fn assign_variable(&mut self, scope: ScopeId, name: &'a str, value: Value<'a>) {
        if let Some((holder, old)) = self.holder(scope, name) {
            let value = self.written(self.scope(holder).born, old, value);
            self.declare(holder, name, value);
        }
    }

    /// Declares the functions of a block, which can be called before they are written.
    pub(super) fn hoist_functions(&mut self, statements: &'a [Statement<'a>], scope: ScopeId) {
        for statement in statements {
            let function = match statement {
                Statement::FunctionDeclaration(function) => function,
                Statement::ExportDeclaration(export) => match &export.declaration {
                    Declaration::FunctionDeclaration(function) => function,
                    _ => continue,
                },
                Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(function) => function,
                    _ => continue,
                },
                _ => continue,
            };
            let closure = self.new_closure(Code::Function(function), scope, None);
            self.declare(scope, function.id.as_ref().map_or("default", |id| id.name.as_str()), closure);
        }
    }

    /// Declares every `var` of a function or module, wherever it is written.
    pub(super) fn hoist_variables(&mut self, statements: &'a [Statement<'a>], scope: ScopeId) -> Outcome<()> {
        let mut pending = Vec::new();
        let mut statements = statements.iter();
        while let Some(statement) = pending.pop().or_else(|| statements.next()) {
            self.spend(1)?;
            let declaration = variables_in(statement, &mut pending).filter(|declaration| declaration.kind.is_var());
            for declarator in declaration.iter().flat_map(|declaration| &declaration.declarations) {
                for name in bound_names(&declarator.id) {
                    self.scopes[scope.0 as usize].variables.entry(name).or_insert(Value::Undefined);
                }
            }
        }
        Ok(())
    }
}

pub(super) fn bound_names<'a>(pattern: &BindingPattern<'a>) -> Vec<&'a str> {
    pattern.get_binding_identifiers().iter().map(|id| id.name.as_str()).collect()
}

/// The variables that a statement declares itself. The statements within it are added to `inner`.
fn variables_in<'a>(
    statement: &'a Statement<'a>,
    inner: &mut Vec<&'a Statement<'a>>,
) -> Option<&'a VariableDeclaration<'a>> {
    let declared = |left: &'a ForStatementLeft<'a>| match left {
        ForStatementLeft::VariableDeclaration(declaration) => Some(&**declaration),
        _ => None,
    };
    match statement {
        Statement::VariableDeclaration(declaration) => return Some(declaration),
        Statement::ExportDeclaration(export) => {
            if let Declaration::VariableDeclaration(declaration) = &export.declaration {
                return Some(declaration);
            }
        }
        Statement::BlockStatement(block) => inner.extend(&block.body),
        Statement::IfStatement(branch) => inner.extend(branch.alternate.iter().chain([&branch.consequent])),
        Statement::ForStatement(repeat) => {
            inner.push(&repeat.body);
            if let Some(ForStatementInit::VariableDeclaration(declaration)) = &repeat.init {
                return Some(declaration);
            }
        }
        Statement::ForInStatement(repeat) => {
            inner.push(&repeat.body);
            return declared(&repeat.left);
        }
        Statement::ForOfStatement(repeat) => {
            inner.push(&repeat.body);
            return declared(&repeat.left);
        }
        Statement::WhileStatement(repeat) => inner.push(&repeat.body),
        Statement::DoWhileStatement(repeat) => inner.push(&repeat.body),
        Statement::LabeledStatement(labeled) => inner.push(&labeled.body),
        Statement::SwitchStatement(switch) => inner.extend(switch.cases.iter().flat_map(|case| &case.consequent)),
        Statement::TryStatement(attempt) => {
            inner.extend(&attempt.block.body);
            inner.extend(attempt.handler.iter().flat_map(|handler| &handler.body.body));
            inner.extend(attempt.finalizer.iter().flat_map(|block| &block.body));
        }
        _ => {}
    }
    None
}
