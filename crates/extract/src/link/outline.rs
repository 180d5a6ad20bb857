//! What linking needs to know of one script, taken from its syntax alone.

use indexmap::IndexMap;
use oxc_allocator::Allocator;
use oxc_ast::ast::{
    Declaration, ExportDefaultDeclarationKind, Expression, ImportDeclaration, ImportDeclarationSpecifier, Program,
    Statement, StringLiteral,
};
use oxc_ast_visit::VisitJs;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::uses::{Part, Text, Uses};
use crate::limits;

/// A module that a script names in an `import` or `export` statement.
#[derive(Debug)]
pub struct Request {
    pub specifier: String,
    pub offset: u32,
    /// TypeScript drops the statement, because no value is taken from it.
    pub is_erased: bool,
}

/// A top-level name, or one that is only passed on.
#[derive(Debug, Default)]
pub struct Binding {
    pub import: Option<Import>,
    /// The parts that declare it.
    pub parts: Vec<usize>,
    /// What it holds, if it is a constant text.
    pub text: Option<Text>,
    /// Whether some statement uses it as a value.
    pub is_used: bool,
}

#[derive(Debug)]
pub struct Import {
    pub request: usize,
    /// `None` for the whole namespace.
    pub name: Option<String>,
    pub offset: u32,
    pub is_erased: bool,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub is_typescript: bool,
    /// False for CommonJS, whose exports only running it would tell.
    pub has_known_exports: bool,
    /// It passes a limit, so nothing else is known of it.
    pub is_too_large: bool,
    pub requests: Vec<Request>,
    pub bindings: Vec<Binding>,
    pub exports: IndexMap<String, usize, FxBuildHasher>,
    /// The requests of its `export *` statements.
    pub stars: Vec<usize>,
    pub parts: Vec<Part>,
    /// What follows `@deprecated`, by the name of the export.
    pub deprecations: FxHashMap<String, String>,
    /// Each text that could name a custom element, other than a manifest's `elementName`.
    pub tag_like_texts: FxHashSet<String>,
}

/// How much of a script is needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Exports,
    Whole,
    /// As `Whole`, for TypeScript that keeps each import unless it says `type`.
    Verbatim,
}

impl Outline {
    /// `None` if it does not parse.
    pub fn of(text: &str, language: SourceType, depth: Depth, arena: &Allocator) -> Option<Self> {
        let options = ParseOptions { preserve_parens: false, enable_ident_hashes: false, ..ParseOptions::default() };
        let parsed = Parser::new(arena, text, language.with_module(true)).with_options(options).parse();
        if parsed.diagnostics.errors().next().is_some() {
            return None;
        }
        let program = &parsed.program;
        let too_large = || Some(Self { is_too_large: true, ..Self::default() });
        if program.body.iter().map(part_count).sum::<usize>() > limits::LINKED_STATEMENTS {
            return too_large();
        }
        let is_module = program.body.iter().any(Statement::is_module_declaration);
        let is_assigned = program.body.iter().any(|statement| matches!(statement, Statement::TSExportAssignment(_)));
        let has_known_exports = !is_assigned && (is_module || !text.contains("exports"));
        let outline = Self { is_typescript: language.is_typescript(), has_known_exports, ..Self::default() };
        let mut builder = Builder {
            outline,
            names: FxHashMap::default(),
            notices: notices(program),
            marks: Vec::new(),
            by_name: Vec::new(),
        };
        program.body.iter().for_each(|statement| builder.declare(statement));
        builder.add_deprecations();
        if depth != Depth::Exports {
            program.body.iter().for_each(|statement| builder.add_parts(statement));
        }
        if depth == Depth::Whole && language.is_typescript() {
            builder.erase_types();
        }
        let lazy_imports: usize = builder.outline.parts.iter().map(|part| part.lazy_imports.len()).sum();
        if lazy_imports > limits::IMPORTS { too_large() } else { Some(builder.outline) }
    }
}

fn part_count(statement: &Statement<'_>) -> usize {
    let declaration = match statement {
        Statement::ExportDeclaration(export) => Some(&export.declaration),
        _ => statement.as_declaration(),
    };
    match declaration {
        Some(Declaration::VariableDeclaration(variables)) => variables.declarations.len(),
        _ => 1,
    }
}

/// The text of each `@deprecated` tag, by where the code that it describes begins.
fn notices(program: &Program<'_>) -> FxHashMap<u32, String> {
    let notice = |comment: &str| {
        let lines = comment.split_once("@deprecated")?.1.lines().map(|line| line.trim().trim_start_matches('*').trim());
        let words = lines.take_while(|line| !line.starts_with('@')).flat_map(str::split_whitespace);
        Some(words.collect::<Vec<_>>().join(" ").trim_start_matches(['-', ' ']).to_owned())
    };
    let blocks = program.comments.iter().filter(|comment| comment.is_block());
    blocks.filter_map(|x| Some((x.attached_to, notice(x.content_span().source_text(program.source_text))?))).collect()
}

struct Builder<'a> {
    outline: Outline,
    names: FxHashMap<&'a str, usize>,
    notices: FxHashMap<u32, String>,
    /// Each binding that a notice stands before, with that position.
    marks: Vec<(usize, u32)>,
    /// The requests that list names, and so are not there for their effects alone.
    by_name: Vec<usize>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, binding: Binding) -> usize {
        self.outline.bindings.push(binding);
        self.outline.bindings.len() - 1
    }

    fn binding(&mut self, name: &'a str) -> usize {
        self.names.get(name).copied().unwrap_or_else(|| {
            let binding = self.add(Binding::default());
            self.names.insert(name, binding);
            binding
        })
    }

    fn request(&mut self, source: &StringLiteral<'a>) -> usize {
        let request = Request { specifier: source.value.to_string(), offset: source.span.start, is_erased: false };
        self.outline.requests.push(request);
        self.outline.requests.len() - 1
    }

    /// A notice at one of `starts` is about this name alone, whatever other names the binding has.
    fn export(&mut self, name: &str, binding: usize, starts: &[u32]) {
        self.outline.exports.insert(name.to_owned(), binding);
        let notice = starts.iter().find_map(|start| self.notices.get(start));
        self.outline.deprecations.extend(notice.map(|notice| (name.to_owned(), notice.clone())));
    }

    fn pass_on(&mut self, request: usize, name: Option<&str>, offset: u32) -> usize {
        let import = Import { request, name: name.map(str::to_owned), offset, is_erased: false };
        self.add(Binding { import: Some(import), ..Binding::default() })
    }

    fn declare(&mut self, statement: &Statement<'a>) {
        let start = statement.span().start;
        match statement {
            Statement::ImportDeclaration(import) if import.import_kind.is_value() => self.declare_imports(import),
            Statement::ExportDeclaration(export) => {
                for (name, binding) in self.declare_locals(&export.declaration, start) {
                    self.export(name, binding, &[]);
                }
            }
            Statement::ExportNamedDeclaration(export) if export.export_kind.is_value() => {
                for one in export.specifiers.iter().filter(|one| one.export_kind.is_value()) {
                    let binding = self.binding(one.local.name().as_str());
                    self.export(one.exported.name().as_str(), binding, &[one.span.start, start]);
                }
            }
            Statement::ExportFromDeclaration(export) if export.export_kind.is_value() => {
                let request = self.request(&export.source);
                for one in export.specifiers.iter().filter(|one| one.export_kind.is_value()) {
                    let binding = self.pass_on(request, Some(one.local.name().as_str()), one.span.start);
                    self.export(one.exported.name().as_str(), binding, &[one.span.start, start]);
                }
                self.by_name.extend((!export.specifiers.is_empty()).then_some(request));
            }
            Statement::ExportAllDeclaration(export) if export.export_kind.is_value() => {
                let request = self.request(&export.source);
                match &export.exported {
                    Some(name) => {
                        let binding = self.pass_on(request, None, start);
                        self.export(name.name().as_str(), binding, &[start]);
                    }
                    None => self.outline.stars.push(request),
                }
            }
            Statement::ExportDefaultDeclaration(export) => {
                let id = match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.id.as_ref(),
                    ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.as_ref(),
                    ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => return,
                    _ => None,
                };
                let binding = self.binding(id.map_or("default", |id| id.name.as_str()));
                self.export("default", binding, &[start]);
            }
            _ => _ = statement.as_declaration().map(|declaration| self.declare_locals(declaration, start)),
        }
    }

    fn declare_imports(&mut self, import: &ImportDeclaration<'a>) {
        let request = self.request(&import.source);
        self.by_name.extend(import.specifiers.as_ref().filter(|all| !all.is_empty()).map(|_| request));
        for specifier in import.specifiers.iter().flatten() {
            let name = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(named) if named.import_kind.is_type() => continue,
                ImportDeclarationSpecifier::ImportSpecifier(named) => Some(named.imported.name().to_string()),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default".to_owned()),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
            };
            let binding = self.binding(specifier.local().name.as_str());
            let import = Import { request, name, offset: specifier.span().start, is_erased: false };
            self.outline.bindings[binding].import = Some(import);
        }
    }

    fn declare_locals(&mut self, declaration: &Declaration<'a>, start: u32) -> Vec<(&'a str, usize)> {
        let ids = match declaration {
            Declaration::VariableDeclaration(variables) => {
                variables.declarations.iter().flat_map(|one| one.id.get_binding_identifiers()).collect()
            }
            Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => Vec::new(),
            _ => Vec::from_iter(declaration.id()),
        };
        let locals: Vec<_> = ids.into_iter().map(|id| (id.name.as_str(), self.binding(id.name.as_str()))).collect();
        if self.notices.contains_key(&start) {
            self.marks.extend(locals.iter().map(|(_, binding)| (*binding, start)));
        }
        locals
    }

    fn add_deprecations(&mut self) {
        let marks: FxHashMap<usize, u32> = self.marks.iter().copied().collect();
        for (name, binding) in &self.outline.exports {
            if let Some(start) = marks.get(binding) {
                self.outline.deprecations.entry(name.clone()).or_insert_with(|| self.notices[start].clone());
            }
        }
    }

    /// A bundler keeps or drops each top-level statement, and each declarator, by itself.
    fn add_parts(&mut self, statement: &Statement<'a>) {
        let declaration = match statement {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            Statement::ExportDefaultDeclaration(export) => {
                let Some(binding) = self.outline.exports.get("default").copied() else { return };
                return self.add_part(&[binding], |uses| uses.visit_export_default_declaration(export));
            }
            _ if statement.is_module_declaration() => return,
            _ => statement.as_declaration(),
        };
        match declaration {
            None => self.add_part(&[], |uses| uses.visit_top_statement(statement)),
            Some(declaration) if declaration.declare() => {}
            Some(Declaration::VariableDeclaration(variables)) => {
                for one in &variables.declarations {
                    let ids = one.id.get_binding_identifiers();
                    let bindings: Vec<_> = ids.iter().map(|id| self.binding(id.name.as_str())).collect();
                    if variables.kind.is_const() && one.id.is_binding_identifier() {
                        let text = |init: &Expression<'a>| Text::of(init, &|name| self.names.get(name).copied());
                        self.outline.bindings[bindings[0]].text = one.init.as_ref().and_then(text);
                    }
                    self.add_part(&bindings, |uses| uses.visit_variable_declarator(one));
                }
            }
            Some(Declaration::FunctionDeclaration(function)) => {
                let bindings = Vec::from_iter(function.id.as_ref().map(|id| self.binding(id.name.as_str())));
                self.add_part(&bindings, |uses| uses.visit_function(function, ScopeFlags::Function));
            }
            Some(declaration) => {
                let binding = declaration.id().and_then(|id| self.names.get(id.name.as_str()).copied());
                self.add_part(binding.as_slice(), |uses| uses.visit_declaration(declaration));
            }
        }
    }

    fn add_part(&mut self, declared: &[usize], visit: impl FnOnce(&mut Uses<'_, 'a>)) {
        let mut uses = Uses::new(&self.names, &mut self.outline.tag_like_texts, &self.outline.bindings);
        visit(&mut uses);
        let part = uses.finish(declared);
        declared.iter().for_each(|binding| self.outline.bindings[*binding].parts.push(self.outline.parts.len()));
        part.uses.iter().for_each(|binding| self.outline.bindings[*binding].is_used = true);
        self.outline.parts.push(part);
    }

    /// TypeScript drops an import that is never used as a value, and then a statement that has none left.
    fn erase_types(&mut self) {
        let Outline { bindings, requests, exports, .. } = &mut self.outline;
        self.by_name.iter().for_each(|request| requests[*request].is_erased = true);
        let exported: FxHashSet<usize> = exports.values().copied().collect();
        for (index, binding) in bindings.iter_mut().enumerate() {
            let Some(import) = &mut binding.import else { continue };
            import.is_erased = !binding.is_used && !exported.contains(&index);
            requests[import.request].is_erased &= import.is_erased;
        }
    }
}
