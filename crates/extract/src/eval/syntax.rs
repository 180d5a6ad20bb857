//! What can be told from a module's syntax alone.

use indexmap::IndexMap;
use oxc_ast::ast::{
    BindingPattern, Class, Declaration, ExportDefaultDeclarationKind, Expression, IdentifierReference,
    ImportDeclaration, ImportDeclarationSpecifier, Program, Statement, StringLiteral, TSClassImplements,
    TSInterfaceDeclaration, TSType,
};
use oxc_ast_visit::{Visit, walk};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::ModuleId;
use super::module::Body;

/// A module that another one names.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub specifier: &'a str,
    pub offset: u32,
    pub resolved: Option<ModuleId>,
}

#[derive(Debug, Clone, Copy)]
pub struct Import<'a> {
    pub request: usize,
    /// `None` for the whole namespace.
    pub name: Option<&'a str>,
    pub offset: u32,
}

#[derive(Debug, Clone, Copy)]
pub enum Export<'a> {
    Local(&'a str),
    Imported(Import<'a>),
}

/// A module's imports and exports, without those that TypeScript erases.
#[derive(Debug, Default)]
pub struct Links<'a> {
    pub requests: Vec<Request<'a>>,
    pub imports: FxHashMap<&'a str, Import<'a>>,
    pub exports: IndexMap<&'a str, Export<'a>, FxBuildHasher>,
    /// The requests of its `export *` statements.
    pub stars: Vec<usize>,
}

impl<'a> Links<'a> {
    pub fn of(program: &Program<'a>) -> Self {
        let mut links = Self::default();
        let used = program.source_type.is_typescript().then(|| UsedNames::in_program(program));
        for statement in &program.body {
            match statement {
                Statement::ImportDeclaration(import) if import.import_kind.is_value() => {
                    links.add_import(import, |name| used.as_ref().is_none_or(|used| used.contains(name)));
                }
                Statement::ExportDeclaration(export) => {
                    links
                        .exports
                        .extend(declared_names(&export.declaration).into_iter().map(|x| (x, Export::Local(x))));
                }
                Statement::ExportNamedDeclaration(export) if export.export_kind.is_value() => {
                    for one in export.specifiers.iter().filter(|one| one.export_kind.is_value()) {
                        links.exports.insert(one.exported.name().as_str(), Export::Local(one.local.name().as_str()));
                    }
                }
                Statement::ExportFromDeclaration(export) if export.export_kind.is_value() => {
                    let request = links.request(&export.source);
                    for one in export.specifiers.iter().filter(|one| one.export_kind.is_value()) {
                        let import = Import { request, name: Some(one.local.name().as_str()), offset: one.span.start };
                        links.exports.insert(one.exported.name().as_str(), Export::Imported(import));
                    }
                }
                Statement::ExportAllDeclaration(export) if export.export_kind.is_value() => {
                    let import =
                        Import { request: links.request(&export.source), name: None, offset: export.span.start };
                    match &export.exported {
                        Some(name) => _ = links.exports.insert(name.name().as_str(), Export::Imported(import)),
                        None => links.stars.push(import.request),
                    }
                }
                Statement::ExportDefaultDeclaration(export) => {
                    let id = match &export.declaration {
                        ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.id.as_ref(),
                        ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.as_ref(),
                        ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => continue,
                        _ => None,
                    };
                    links.exports.insert("default", Export::Local(id.map_or("default", |id| id.name.as_str())));
                }
                _ => {}
            }
        }
        links
    }

    fn request(&mut self, source: &StringLiteral<'a>) -> usize {
        self.requests.push(Request { specifier: source.value.as_str(), offset: source.span.start, resolved: None });
        self.requests.len() - 1
    }

    fn add_import(&mut self, import: &ImportDeclaration<'a>, is_used: impl Fn(&str) -> bool) {
        let specifiers = || import.specifiers.iter().flatten().filter(|one| is_used(one.local().name.as_str()));
        if import.specifiers.as_ref().is_some_and(|all| !all.is_empty()) && specifiers().next().is_none() {
            return;
        }
        let request = self.request(&import.source);
        for specifier in specifiers() {
            let name = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(named) => Some(named.imported.name().as_str()),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
            };
            let local = specifier.local();
            self.imports.insert(local.name.as_str(), Import { request, name, offset: local.span.start });
        }
    }
}

pub fn bound_names<'a>(pattern: &BindingPattern<'a>) -> Vec<&'a str> {
    pattern.get_binding_identifiers().iter().map(|id| id.name.as_str()).collect()
}

/// The values that a declaration names.
pub fn declared_names<'a>(declaration: &Declaration<'a>) -> Vec<&'a str> {
    let id = match declaration {
        Declaration::VariableDeclaration(variables) => {
            return variables.declarations.iter().flat_map(|one| bound_names(&one.id)).collect();
        }
        Declaration::FunctionDeclaration(function) => function.id.as_ref(),
        Declaration::ClassDeclaration(class) => class.id.as_ref(),
        Declaration::TSEnumDeclaration(declaration) => Some(&declaration.id),
        Declaration::TSNamespaceDeclaration(namespace) => Some(&namespace.id),
        _ => None,
    };
    id.map(|id| id.name.as_str()).into_iter().collect()
}

/// Long chains such as `a + b + …` and `T[][]…` nest without brackets, and a visitor recurses along them.
const VISIT_DEPTH: u32 = 400;

/// The names that a module uses as values.
#[derive(Default)]
struct UsedNames<'a> {
    names: FxHashSet<&'a str>,
    depth: u32,
    is_cut_short: bool,
}

impl<'a> UsedNames<'a> {
    fn in_program(program: &Program<'a>) -> Self {
        let mut used = Self::default();
        used.visit_program(program);
        used
    }

    fn contains(&self, name: &str) -> bool {
        self.is_cut_short || self.names.contains(name)
    }
}

impl<'a> Visit<'a> for UsedNames<'a> {
    fn visit_identifier_reference(&mut self, id: &IdentifierReference<'a>) {
        self.names.insert(id.name.as_str());
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        self.is_cut_short |= self.depth >= VISIT_DEPTH;
        if !self.is_cut_short {
            self.depth += 1;
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_ts_type(&mut self, _: &TSType<'a>) {}
    fn visit_ts_class_implements(&mut self, _: &TSClassImplements<'a>) {}
    fn visit_ts_interface_declaration(&mut self, _: &TSInterfaceDeclaration<'a>) {}
}

/// Shows `found` every expression that the visit reaches.
struct Search<F> {
    found: F,
    depth: u32,
}

impl<'a, F: FnMut(&'a Expression<'a>)> Visit<'a> for Search<F> {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let expression = self.alloc(expression);
        (self.found)(expression);
        if self.depth < VISIT_DEPTH {
            self.depth += 1;
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_ts_type(&mut self, _: &TSType<'a>) {}
}

/// The `path` of each object in `class` that has the shape of a route.
pub fn route_paths<'a>(class: &'a Class<'a>) -> Vec<&'a Expression<'a>> {
    let mut paths = Vec::new();
    let found = |expression: &'a Expression<'a>| {
        let Expression::ObjectExpression(object) = expression else { return };
        let properties = || object.properties.iter().filter_map(|property| property.as_property());
        let named = |name| properties().find(|property| property.key.is_specific_static_name(name));
        paths.extend(named("path").filter(|_| named("component").or(named("redirectTo")).is_some()).map(|x| &x.value));
    };
    Search { found, depth: 0 }.visit_class(class);
    paths
}

/// Where the method's name ends, in each call that adds to the registry named `registry`.
pub fn additions<'a>(body: Body<'a>, registry: &str) -> Vec<u32> {
    const METHODS: [&str; 5] = ["register", "registerMany", "exclude", "appendCondition", "appendConditions"];
    let mut ends = Vec::new();
    let found = |expression: &'a Expression<'a>| {
        if let Expression::CallExpression(call) = expression
            && let Expression::StaticMemberExpression(callee) = &call.callee
            && callee.object.is_specific_id(registry)
            && METHODS.contains(&callee.property.name.as_str())
        {
            ends.push(callee.span.end);
        }
    };
    let mut search = Search { found, depth: 0 };
    if let Body::Script(statements) = body {
        statements.iter().for_each(|statement| search.visit_statement(statement));
    }
    ends
}
