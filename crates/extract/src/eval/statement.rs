//! Statements, other than loops.

use oxc_ast::ast::{
    Declaration, ExportDefaultDeclarationKind, IfStatement, Statement, SwitchCase, SwitchStatement, VariableDeclaration,
};

use super::guard::Escape;
use super::pattern::Binding;
use super::scope::ScopeId;
use super::{Evaluator, Outcome, Stop, Value};

/// Where control goes after a statement.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Flow<'a> {
    Next,
    Return(Value<'a>),
    Break(Option<&'a str>),
    Continue(Option<&'a str>),
    /// Every branch has left the function, and the frame holds what they returned.
    Gone,
}

impl Flow<'_> {
    pub fn leaves_function(self) -> bool {
        matches!(self, Self::Return(_) | Self::Gone)
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn run_all(&mut self, statements: &'a [Statement<'a>], scope: ScopeId) -> Outcome<Flow<'a>> {
        // Core and the built-in scripts use no name too early.
        if !self.frame.module.is_built_in() && !self.module(self.frame.module).is_core {
            self.hoist_names(statements, scope);
        }
        self.hoist_functions(statements, scope);
        for statement in statements {
            let flow = self.run(statement, scope)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    pub(super) fn run_block(&mut self, statements: &'a [Statement<'a>], scope: ScopeId) -> Outcome<Flow<'a>> {
        self.scoped(scope, |this, scope| this.run_all(statements, scope))
    }

    pub(super) fn run(&mut self, statement: &'a Statement<'a>, scope: ScopeId) -> Outcome<Flow<'a>> {
        self.nested(|this| this.run_labeled(statement, None, scope))
    }

    fn run_labeled(
        &mut self,
        statement: &'a Statement<'a>,
        label: Option<&'a str>,
        scope: ScopeId,
    ) -> Outcome<Flow<'a>> {
        match statement {
            Statement::ExpressionStatement(statement) => _ = self.evaluate(&statement.expression, scope)?,
            Statement::BlockStatement(block) => return self.run_block(&block.body, scope),
            Statement::IfStatement(branch) => return self.run_if(branch, scope),
            Statement::SwitchStatement(switch) => return self.run_switch(switch, scope),
            Statement::TryStatement(attempt) => return self.run_try(attempt, scope),
            Statement::ReturnStatement(exit) => {
                let value = exit.argument.as_ref().map(|value| self.evaluate_last(value, scope));
                return value.unwrap_or(Ok(Value::Undefined)).map(Flow::Return);
            }
            Statement::BreakStatement(jump) => return Ok(Flow::Break(jump.label.as_ref().map(|x| x.name.as_str()))),
            Statement::ContinueStatement(jump) => {
                return Ok(Flow::Continue(jump.label.as_ref().map(|x| x.name.as_str())));
            }
            Statement::ThrowStatement(throw) => {
                self.thrown = self.evaluate(&throw.argument, scope)?;
                return Err(Stop::Throw(self.site(throw.span)));
            }
            Statement::LabeledStatement(labeled) => {
                let label = Some(labeled.label.name.as_str());
                let run = |this: &mut Self| this.nested(|this| this.run_labeled(&labeled.body, label, scope));
                let flow = self.jump_target(Escape::None, run)?;
                return Ok(if flow == Flow::Break(label) { Flow::Next } else { flow });
            }
            Statement::ExportDeclaration(export) => self.run_declaration(&export.declaration, scope)?,
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                ExportDefaultDeclarationKind::ClassDeclaration(class) => self.declare_class(class, scope)?,
                other => {
                    if let Some(expression) = other.as_expression() {
                        let value = self.evaluate(expression, scope)?;
                        self.declare(scope, "default", value);
                    }
                }
            },
            _ => match statement.as_declaration() {
                Some(declaration) => self.run_declaration(declaration, scope)?,
                None => return self.run_loop(statement, label, scope),
            },
        }
        Ok(Flow::Next)
    }

    fn run_declaration(&mut self, declaration: &'a Declaration<'a>, scope: ScopeId) -> Outcome<()> {
        match declaration {
            Declaration::VariableDeclaration(variables) => self.run_variables(variables, scope)?,
            Declaration::ClassDeclaration(class) => self.declare_class(class, scope)?,
            Declaration::TSEnumDeclaration(declaration) => self.declare_enum(declaration, scope)?,
            Declaration::TSNamespaceDeclaration(namespace) => self.declare_namespace(namespace, scope)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn run_variables(&mut self, variables: &'a VariableDeclaration<'a>, scope: ScopeId) -> Outcome<()> {
        let is_ambient = variables.declare || self.module(self.frame.module).is_declarations;
        for declarator in &variables.declarations {
            let value = match &declarator.init {
                Some(init) => self.evaluate(init, scope)?,
                None if variables.declare && self.frame.module.is_built_in() => continue,
                None if is_ambient => self.declared_value(declarator, scope)?,
                None if variables.kind.is_var() => continue,
                None => Value::Undefined,
            };
            if variables.kind.is_using() {
                self.give_up("`using`", &[value], self.site(declarator.span))?;
            }
            self.bind(&declarator.id, value, Binding::of(variables), scope)?;
        }
        Ok(())
    }

    fn run_if(&mut self, mut branch: &'a IfStatement<'a>, scope: ScopeId) -> Outcome<Flow<'a>> {
        // A chain of `else if` is walked in a loop, so that its length is not taken for depth.
        let cause = loop {
            match (self.evaluate(&branch.test, scope)?.truth(), &branch.alternate) {
                (Ok(true), _) => return self.run(&branch.consequent, scope),
                (Ok(false), Some(Statement::IfStatement(next))) => branch = next,
                (Ok(false), Some(alternate)) => return self.run(alternate, scope),
                (Ok(false), None) => return Ok(Flow::Next),
                (Err(cause), _) => break cause,
            }
        };
        let mut all_leave = true;
        loop {
            all_leave &= self.maybe_run(cause, |this| this.run(&branch.consequent, scope))?.leaves_function();
            match &branch.alternate {
                Some(Statement::IfStatement(next)) => {
                    self.maybe(cause, |this| this.evaluate(&next.test, scope))?;
                    branch = next;
                }
                Some(alternate) => {
                    all_leave &= self.maybe_run(cause, |this| this.run(alternate, scope))?.leaves_function();
                    return Ok(if all_leave { Flow::Gone } else { Flow::Next });
                }
                None => return Ok(Flow::Next),
            }
        }
    }

    fn run_switch(&mut self, switch: &'a SwitchStatement<'a>, scope: ScopeId) -> Outcome<Flow<'a>> {
        let subject = self.evaluate(&switch.discriminant, scope)?;
        let mut start = switch.cases.iter().position(|case| case.test.is_none());
        for (index, case) in switch.cases.iter().enumerate() {
            let Some(test) = &case.test else { continue };
            let candidate = self.evaluate(test, scope)?;
            match self.strictly_equal(subject, candidate) {
                Ok(false) => {}
                Ok(true) => {
                    start = Some(index);
                    break;
                }
                Err(cause) => {
                    for test in switch.cases[index + 1..].iter().filter_map(|case| case.test.as_ref()) {
                        self.maybe(cause, |this| this.evaluate(test, scope))?;
                    }
                    for case in &switch.cases {
                        self.maybe_run(cause, |this| this.run_cases(std::slice::from_ref(case), scope))?;
                    }
                    return Ok(Flow::Next);
                }
            }
        }
        self.run_cases(&switch.cases[start.unwrap_or(switch.cases.len())..], scope)
    }

    fn run_cases(&mut self, cases: &'a [SwitchCase<'a>], scope: ScopeId) -> Outcome<Flow<'a>> {
        // A guarded `continue` is not told from a guarded `break` here, so both stay in force until the loop's end.
        let is_in_loop = self.frame.loops > 0;
        self.jump_target(if is_in_loop { Escape::None } else { Escape::Loop }, |this| {
            this.scoped(scope, |this, scope| {
                for case in cases {
                    match this.run_all(&case.consequent, scope)? {
                        Flow::Next => {}
                        Flow::Break(None) => break,
                        flow => return Ok(flow),
                    }
                }
                Ok(Flow::Next)
            })
        })
    }
}
