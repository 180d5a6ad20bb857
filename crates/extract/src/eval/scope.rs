//! Variables.

use oxc_ast::ast::ExportDefaultDeclarationKind;
use oxc_ast::ast::{Declaration, ForStatementInit, ForStatementLeft, Statement, VariableDeclaration};
use rustc_hash::FxHashMap;

use super::syntax::{bound_names, declared_names};
use super::timing::Slot;
use super::value::{Code, cost};
use super::{Evaluator, ModuleId, Outcome, Purpose, Site, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);

#[derive(Clone)]
pub struct Scope<'a> {
    parent: Option<ScopeId>,
    pub module: ModuleId,
    pub born: u32,
    /// Also holds `this`, `class`, `default` and others that no script can name.
    pub variables: FxHashMap<&'a str, Variable<'a>>,
}

#[derive(Clone, Copy)]
pub struct Variable<'a> {
    /// `None` until its declaration is reached.
    pub value: Option<Value<'a>>,
    is_constant: bool,
}

const TOO_EARLY: &str = "`{}` is used before its declaration, which throws";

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
            self.budget.bytes += cost::<Scope<'_>>() + variables * cost::<(&str, Variable<'_>)>();
        }
        result
    }

    /// The scope of a loop's next turn, so that closures keep the counter's value.
    pub(super) fn copy_scope(&mut self, id: ScopeId) -> ScopeId {
        let scope = self.scope(id).clone();
        self.budget.bytes += cost::<Scope<'_>>() + scope.variables.capacity() * cost::<(&str, Variable<'_>)>();
        self.scopes.push(scope);
        ScopeId(self.scopes.len() as u32 - 1)
    }

    pub(super) fn declare(&mut self, scope: ScopeId, name: &'a str, value: Value<'a>) {
        self.scopes[scope.0 as usize].variables.insert(name, Variable { value: Some(value), is_constant: false });
    }

    pub(super) fn declare_constant(&mut self, scope: ScopeId, name: &'a str, value: Value<'a>) {
        self.scopes[scope.0 as usize].variables.insert(name, Variable { value: Some(value), is_constant: true });
    }

    fn holder(&self, mut scope: ScopeId, name: &str) -> Option<(ScopeId, Variable<'a>)> {
        loop {
            if let Some(variable) = self.scope(scope).variables.get(name) {
                return Some((scope, *variable));
            }
            scope = self.scope(scope).parent?;
        }
    }

    pub(super) fn local(&self, scope: ScopeId, name: &str) -> Option<Value<'a>> {
        self.holder(scope, name)?.1.value
    }

    /// What a variable of this very scope holds.
    pub(super) fn declared(&self, scope: ScopeId, name: &str) -> Option<Value<'a>> {
        self.scope(scope).variables.get(name)?.value
    }

    /// Uses a variable before its declaration. A later turn or a callback is only read that early.
    fn too_early(&mut self, name: &'a str, site: Site) -> Outcome<Value<'a>> {
        if !self.timing.is_late() && !self.callbacks.is_walking {
            return self.type_error(TOO_EARLY, name, site);
        }
        Ok(Value::Unknown(self.unknown("`{}` is declared further on", name, site)))
    }

    pub(super) fn variable(&mut self, scope: ScopeId, name: &'a str, site: Site) -> Outcome<Value<'a>> {
        if let Some((holder, variable)) = self.holder(scope, name) {
            if !variable.is_constant && !self.frame.module.is_built_in() {
                self.note_read(Slot::Variable(holder, name), self.scope(holder).born);
            }
            return variable.value.map_or_else(|| self.too_early(name, site), Ok);
        }
        let module = self.scope(scope).module;
        if let Some(import) = self.module(module).links.imports.get(name) {
            return self.imported(module, *import);
        }
        Ok(match name {
            "undefined" => Value::Undefined,
            "NaN" => Value::Number(f64::NAN),
            "Infinity" => Value::Number(f64::INFINITY),
            "arguments" => self.arguments_object(scope, site)?,
            "native" if module.is_built_in() => Value::Native(""),
            "__dirname" if self.purpose == Purpose::Configuring => self.path_text(module, "/..")?,
            "__filename" if self.purpose == Purpose::Configuring => self.path_text(module, "")?,
            _ => match self.global(name)? {
                Some(value) => value,
                None => {
                    let unknown = self.unknown("`{}` is known only at run time", name, site);
                    self.may_throw(unknown);
                    Value::Unknown(unknown)
                }
            },
        })
    }

    /// Makes `arguments` when it is first used.
    fn arguments_object(&mut self, scope: ScopeId, site: Site) -> Outcome<Value<'a>> {
        let (Some(items), Some((function, _))) = (self.frame.arguments.clone(), self.holder(scope, "this")) else {
            return Ok(self.unsupported("arguments", site));
        };
        let items = self.new_array(items, site);
        let object = self.call_method(Value::Namespace(ModuleId::OBJECTS), "argumentsObject", &[items], site)?;
        self.declare_constant(function, "arguments", object);
        Ok(object)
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

    pub(super) fn assign_variable(
        &mut self,
        scope: ScopeId,
        name: &'a str,
        value: Value<'a>,
        site: Site,
    ) -> Outcome<()> {
        let (holder, old) = match self.holder(scope, name) {
            Some((holder, Variable { value: Some(old), is_constant: false })) => (holder, old),
            Some((_, Variable { is_constant: true, .. })) => {
                return self.type_error("`{}` is a constant, so this throws", name, site).map(drop);
            }
            Some((holder, _)) => {
                let cause = self.too_early(name, site)?.as_unknown();
                self.timing.unsettled.extend(cause.map(|cause| (Slot::Variable(holder, name), cause)));
                return Ok(());
            }
            None => return self.give_up("an assignment to a global variable", &[value], site).map(drop),
        };
        let (slot, born) = (Slot::Variable(holder, name), self.scope(holder).born);
        if old != value && old.as_unknown().is_none() {
            self.note_change(slot, site);
        }
        self.note_shared(born, value);
        let value = self.note_write(slot, born, Some(old)).map_or(value, |cause| self.blurred(cause, born, old, value));
        self.declare(holder, name, value);
        Ok(())
    }

    /// Declares a `let`, which code that runs later may have been seen to assign already.
    pub(super) fn declare_variable(&mut self, scope: ScopeId, name: &'a str, value: Value<'a>) {
        let is_hoisted = !self.timing.unsettled.is_empty() && self.scope(scope).variables.contains_key(name);
        let value = match self.timing.unsettled.get(&Slot::Variable(scope, name)).filter(|_| is_hoisted) {
            Some(&cause) => self.one_of(cause, &[value, cause.derived()]),
            None => value,
        };
        self.declare(scope, name, value);
    }

    /// Reserves the names of a block's `let`s, `const`s and classes, which hide outer ones from its start.
    pub(super) fn hoist_names(&mut self, statements: &'a [Statement<'a>], scope: ScopeId) {
        for statement in statements {
            let declaration = match statement {
                Statement::ExportDeclaration(export) => Some(&export.declaration),
                other => other.as_declaration(),
            };
            let names = match declaration {
                Some(Declaration::VariableDeclaration(variables)) if variables.kind.is_var() => continue,
                Some(all @ (Declaration::VariableDeclaration(_) | Declaration::ClassDeclaration(_))) => {
                    declared_names(all)
                }
                _ => continue,
            };
            let reserved = names.into_iter().map(|name| (name, Variable { value: None, is_constant: false }));
            self.scopes[scope.0 as usize].variables.extend(reserved);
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
                    self.scopes[scope.0 as usize]
                        .variables
                        .entry(name)
                        .or_insert(Variable { value: Some(Value::Undefined), is_constant: false });
                }
            }
        }
        Ok(())
    }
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
