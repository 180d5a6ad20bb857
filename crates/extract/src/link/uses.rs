//! What one top-level statement uses and does.

use std::cell::Cell;

use oxc_ast::ast::{
    Argument, ArrowFunctionExpression, BinaryOperator, BindingIdentifier, CallExpression, ClassHeritage, Decorator,
    Expression, Function, IdentifierReference, ImportExpression, NewExpression, ObjectProperty, PropertyDefinition,
    Statement, StringLiteral, TemplateLiteral, TryStatement,
};
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::{ScopeFlags, ScopeId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::Binding;

/// Long chains such as `a + b + …` nest without brackets, and a visitor recurses along them.
const VISIT_DEPTH: u32 = 400;
const MOST_PIECES: usize = 16;

/// A text that is made of literals and top-level constants.
#[derive(Debug, Clone)]
pub struct Text(pub Vec<Piece>);

#[derive(Debug, Clone)]
pub enum Piece {
    Literal(String),
    Binding(usize),
}

impl Text {
    pub fn of<'a>(expression: &Expression<'a>, binding: &dyn Fn(&'a str) -> Option<usize>) -> Option<Self> {
        let (mut pieces, mut pending) = (Vec::new(), vec![expression]);
        while let Some(next) = pending.pop() {
            match next.get_inner_expression() {
                Expression::StringLiteral(literal) => pieces.push(Piece::Literal(literal.value.to_string())),
                Expression::Identifier(id) => pieces.push(Piece::Binding(binding(id.name.as_str())?)),
                Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                    pending.extend([&sum.right, &sum.left]);
                }
                Expression::TemplateLiteral(template) => {
                    for (index, quasi) in template.quasis.iter().enumerate() {
                        pieces.push(Piece::Literal(quasi.value.cooked.as_ref()?.to_string()));
                        if let Some(inserted) = template.expressions.get(index) {
                            let id = inserted.get_identifier_reference()?;
                            pieces.push(Piece::Binding(binding(id.name.as_str())?));
                        }
                    }
                }
                _ => return None,
            }
            if pieces.len() + pending.len() > MOST_PIECES {
                return None;
            }
        }
        Some(Self(pieces))
    }
}

/// A top-level statement or declarator.
#[derive(Debug, Default)]
pub struct Part {
    /// Whether running it does more than declare names, so that no bundler drops it.
    pub has_effects: bool,
    pub declares: Vec<usize>,
    /// The top-level bindings that it reads.
    pub uses: Vec<usize>,
    pub lazy_imports: Vec<LazyImport>,
    pub members: Vec<Member>,
    /// The aliases that it opens a modal by, or makes a modal's token of.
    pub modals: Vec<Named>,
    pub definitions: Vec<Definition>,
}

/// A name that is read off a namespace import.
#[derive(Debug)]
pub struct Member {
    pub namespace: usize,
    pub name: String,
    pub offset: u32,
    /// Whether it is called, constructed or extended, which throws if it is not there.
    pub is_invoked: bool,
}

/// An `import()` of a literal.
#[derive(Debug)]
pub struct LazyImport {
    pub specifier: String,
    pub offset: u32,
    /// Where the function that holds it begins, and then each one around that.
    pub functions: Vec<u32>,
    /// Whether the script is ready for it to fail.
    pub is_caught: bool,
    /// Whether the script waits for it as it loads.
    pub is_awaited_at_top: bool,
}

#[derive(Debug)]
pub struct Named {
    pub text: Text,
    pub offset: u32,
    pub is_at_top: bool,
}

/// A call that defines a custom element.
#[derive(Debug)]
pub enum Definition {
    Named(Named),
    /// The name is handed in, as to a library's decorator.
    Passed,
    Computed,
}

pub struct Uses<'b, 'a> {
    names: &'b FxHashMap<&'a str, usize>,
    bindings: &'b [Binding],
    tag_like_texts: &'b mut FxHashSet<String>,
    part: Part,
    /// For each open scope, the top-level bindings that it hides and those that it reads.
    scopes: Vec<(FxHashSet<usize>, Vec<usize>)>,
    functions: Vec<u32>,
    /// How many functions and field initializers enclose the visit.
    deferrals: u32,
    catchers: u32,
    /// The call that is a statement of its own, so that nothing keeps its result.
    discarded: Option<u32>,
    awaited: Option<u32>,
    invoked: Option<Span>,
    /// Whether it asks if an element is defined already.
    has_asked: bool,
    depth: u32,
}

impl<'b, 'a> Uses<'b, 'a> {
    pub fn new(
        names: &'b FxHashMap<&'a str, usize>,
        tag_like_texts: &'b mut FxHashSet<String>,
        bindings: &'b [Binding],
    ) -> Self {
        Self {
            names,
            bindings,
            tag_like_texts,
            part: Part::default(),
            scopes: Vec::new(),
            functions: Vec::new(),
            deferrals: 0,
            catchers: 0,
            discarded: None,
            awaited: None,
            invoked: None,
            has_asked: false,
            depth: 0,
        }
    }

    pub fn visit_top_statement(&mut self, statement: &Statement<'a>) {
        if let Statement::ExpressionStatement(alone) = statement {
            self.discarded = Some(alone.expression.span().start);
        }
        self.visit_statement(statement);
    }

    pub fn finish(mut self, declared: &[usize]) -> Part {
        self.part.uses.sort_unstable();
        self.part.uses.dedup();
        // A class that names itself is not thereby used.
        self.part.uses.retain(|binding| !declared.contains(binding));
        Part { declares: declared.to_vec(), ..self.part }
    }

    fn top_level(&self, name: &str) -> Option<usize> {
        let binding = *self.names.get(name)?;
        self.scopes.iter().all(|(hidden, _)| !hidden.contains(&binding)).then_some(binding)
    }

    /// The name that an imported function or class has where it comes from, however this script calls it.
    fn imported_name(&self, callee: &Expression<'a>) -> Option<&'b str> {
        let binding = self.top_level(callee.get_identifier_reference()?.name.as_str())?;
        self.bindings[binding].import.as_ref()?.name.as_deref()
    }

    fn named(&self, argument: Option<&Argument<'a>>) -> Option<Named> {
        let expression = argument?.as_expression()?;
        let text = Text::of(expression, &|name| self.top_level(name))?;
        Some(Named { text, offset: expression.span().start, is_at_top: self.deferrals == 0 && !self.has_asked })
    }

    fn add_definition(&mut self, name: Option<&Argument<'a>>) {
        let is_passed = || name.and_then(Argument::as_expression).is_some_and(|x| x.is_identifier_reference());
        let is_passed = is_passed() || name.is_some_and(Argument::is_member_expression);
        let unnamed = if is_passed { Definition::Passed } else { Definition::Computed };
        self.part.definitions.push(self.named(name).map_or(unnamed, Definition::Named));
    }

    fn deferred(&mut self, start: Option<u32>, visit: impl FnOnce(&mut Self)) {
        // A `try` around a function does not catch what that does later.
        let (catchers, functions) = (std::mem::take(&mut self.catchers), self.functions.len());
        self.functions.extend(start);
        self.deferrals += 1;
        visit(self);
        self.deferrals -= 1;
        self.functions.truncate(functions);
        self.catchers = catchers;
    }

    fn note_text(&mut self, text: &str) {
        let is_tag = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '-' | '_' | '.');
        if text.len() < 100 && text.contains('-') && text.chars().all(is_tag) {
            self.tag_like_texts.insert(text.to_owned());
        }
    }
}

fn is_element_registry(expression: &Expression<'_>) -> bool {
    let member = || expression.get_member_expr()?.static_property_name();
    expression.is_specific_id("customElements") || member() == Some("customElements")
}

impl<'a> VisitJs<'a> for Uses<'_, 'a> {
    fn enter_scope(&mut self, _: ScopeFlags, _: &Cell<Option<ScopeId>>) {
        self.scopes.push(Default::default());
    }

    fn leave_scope(&mut self) {
        let Some((hidden, mut read)) = self.scopes.pop() else { return };
        read.sort_unstable();
        read.dedup();
        let outer = self.scopes.last_mut().map_or(&mut self.part.uses, |(_, read)| read);
        outer.extend(read.into_iter().filter(|binding| !hidden.contains(binding)));
    }

    fn visit_binding_identifier(&mut self, id: &BindingIdentifier<'a>) {
        if let Some((hidden, _)) = self.scopes.last_mut() {
            hidden.extend(self.names.get(id.name.as_str()));
        }
    }

    fn visit_identifier_reference(&mut self, id: &IdentifierReference<'a>) {
        let read = self.scopes.last_mut().map_or(&mut self.part.uses, |(_, read)| read);
        read.extend(self.names.get(id.name.as_str()));
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let acts = match expression {
            Expression::CallExpression(call) => !call.pure,
            Expression::NewExpression(new) => !new.pure,
            Expression::AwaitExpression(wait) => {
                self.awaited = Some(wait.argument.span().start);
                true
            }
            Expression::StaticMemberExpression(member) => {
                let binding = member.object.get_identifier_reference().and_then(|id| self.top_level(id.name.as_str()));
                let is_namespace = |x: &usize| self.bindings[*x].import.as_ref().is_some_and(|x| x.name.is_none());
                self.part.members.extend(binding.filter(is_namespace).map(|namespace| Member {
                    namespace,
                    name: member.property.name.to_string(),
                    offset: member.property.span.start,
                    is_invoked: self.invoked == Some(member.span),
                }));
                false
            }
            Expression::AssignmentExpression(_)
            | Expression::ChainExpression(_)
            | Expression::ImportExpression(_)
            | Expression::TaggedTemplateExpression(_)
            | Expression::UpdateExpression(_) => true,
            _ => false,
        };
        self.part.has_effects |= acts && self.deferrals == 0;
        if self.depth < VISIT_DEPTH {
            self.depth += 1;
            walk_js::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_decorator(&mut self, decorator: &Decorator<'a>) {
        self.part.has_effects |= self.deferrals == 0;
        walk_js::walk_decorator(self, decorator);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        self.deferred(Some(function.span.start), |this| walk_js::walk_function(this, function, flags));
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        self.deferred(Some(arrow.span.start), |this| walk_js::walk_arrow_function_expression(this, arrow));
    }

    fn visit_property_definition(&mut self, field: &PropertyDefinition<'a>) {
        if field.r#static {
            return walk_js::walk_property_definition(self, field);
        }
        self.visit_decorators(&field.decorators);
        if !field.declare {
            self.visit_property_key(&field.key);
        }
        if let Some(value) = &field.value {
            self.deferred(None, |this| this.visit_expression(value));
        }
    }

    fn visit_try_statement(&mut self, attempt: &TryStatement<'a>) {
        let catches = u32::from(attempt.handler.is_some());
        self.catchers += catches;
        self.visit_block_statement(&attempt.block);
        self.catchers -= catches;
        attempt.handler.iter().for_each(|handler| self.visit_catch_clause(handler));
        attempt.finalizer.iter().for_each(|block| self.visit_block_statement(block));
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let member = call.callee.get_member_expr();
        let method = member.and_then(|member| member.static_property_name());
        let is_of_elements = member.is_some_and(|member| is_element_registry(member.object()));
        match method.or_else(|| self.imported_name(&call.callee)) {
            Some("define") if is_of_elements => self.add_definition(call.arguments.first()),
            Some("get") if is_of_elements => self.has_asked = true,
            Some("customElement" | "defineElement") => self.add_definition(call.arguments.first()),
            Some("umbOpenModal") => self.part.modals.extend(self.named(call.arguments.get(1))),
            _ => {}
        }
        let catches = u32::from(method == Some("catch"));
        self.catchers += catches;
        self.invoked = (!call.optional).then(|| call.callee.span());
        self.visit_expression(&call.callee);
        self.catchers -= catches;
        self.visit_arguments(&call.arguments);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        let index = match self.imported_name(&new.callee) {
            Some("UmbModalToken") if self.discarded != Some(new.span.start) => Some(0),
            Some("UmbModalRouteRegistrationController") => Some(1),
            _ => None,
        };
        self.part.modals.extend(index.and_then(|index| self.named(new.arguments.get(index))));
        self.invoked = Some(new.callee.span());
        walk_js::walk_new_expression(self, new);
    }

    fn visit_class_heritage(&mut self, heritage: &ClassHeritage<'a>) {
        self.invoked = Some(heritage.expression.span());
        self.visit_expression(&heritage.expression);
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        let specifier = match import.source.get_inner_expression() {
            Expression::StringLiteral(literal) => Some(literal.value.to_string()),
            Expression::TemplateLiteral(template) => template.single_quasi().map(|text| text.to_string()),
            _ => None,
        };
        self.part.lazy_imports.extend(specifier.map(|specifier| LazyImport {
            specifier,
            offset: import.source.span().start,
            functions: self.functions.iter().rev().copied().collect(),
            is_caught: self.catchers > 0,
            is_awaited_at_top: self.deferrals == 0 && self.scopes.is_empty() && self.awaited == Some(import.span.start),
        }));
        walk_js::walk_import_expression(self, import);
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        if !(property.key.is_specific_static_name("elementName") && property.value.is_string_literal()) {
            walk_js::walk_object_property(self, property);
        }
    }

    fn visit_string_literal(&mut self, literal: &StringLiteral<'a>) {
        self.note_text(literal.value.as_str());
    }

    fn visit_template_literal(&mut self, template: &TemplateLiteral<'a>) {
        template.single_quasi().inspect(|text| self.note_text(text.as_str()));
        walk_js::walk_template_literal(self, template);
    }
}
