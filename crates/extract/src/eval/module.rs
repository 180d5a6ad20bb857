//! Loading, parsing and running modules.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxc_ast::ast::{Expression, Statement};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{SourceType, Span};
use registry::Diagnostic;
use rustc_hash::FxHashMap;

use super::scope::ScopeId;
use super::syntax::{Export, Links};
use super::timing::Slot;
use super::{Evaluator, Purpose, Site, Unknown, Value};
use crate::files::{extension, file_name, relative};
use crate::limits::{self, Limit};
use crate::nesting;
use crate::text::LineIndex;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ModuleId(pub(super) u32);

impl ModuleId {
    pub const GLOBALS: Self = Self(0);
    pub const UMBRACO: Self = Self(1);
    pub const ARRAYS: Self = Self(2);
    pub const OBJECTS: Self = Self(3);
    pub const NODE: Self = Self(4);

    pub fn is_built_in(self) -> bool {
        (self.0 as usize) < BUILT_IN.len()
    }

    /// The built-in script that another one imports.
    pub(super) fn of_script(specifier: &str) -> Self {
        Self(BUILT_IN.iter().position(|(name, _)| *name == specifier).unwrap_or_default() as u32)
    }
}

const BUILT_IN: [(&str, &str); 8] = [
    ("./globals.ts", include_str!("scripts/globals.ts")),
    ("./umbraco.ts", include_str!("scripts/umbraco.ts")),
    ("./arrays.ts", include_str!("scripts/arrays.ts")),
    ("./objects.ts", include_str!("scripts/objects.ts")),
    ("./node.ts", include_str!("scripts/node.ts")),
    ("./collections.ts", include_str!("scripts/collections.ts")),
    ("./promises.ts", include_str!("scripts/promises.ts")),
    ("./addresses.ts", include_str!("scripts/addresses.ts")),
];

#[derive(Default)]
pub struct Module<'a> {
    pub path: PathBuf,
    pub text: &'a str,
    /// Whether it is in the folder of Umbraco's npm package.
    pub is_core: bool,
    /// Whether it is a `.d.ts` file.
    pub is_declarations: bool,
    pub(super) is_typescript: bool,
    pub(super) links: Links<'a>,
    /// Where the argument of each `import()` is written.
    pub(super) lazy_imports: Vec<Span>,
    pub(super) body: Body<'a>,
    /// Set as soon as it starts to run.
    pub(super) scope: Option<ScopeId>,
    /// The package that imported it first, once the modules that it imports have been followed.
    pub(super) walked_for: Option<Arc<str>>,
    pub(super) found: FxHashMap<&'a str, super::link::Found<'a>>,
    positions: OnceCell<(Arc<str>, LineIndex)>,
}

#[derive(Clone, Copy, Default)]
pub enum Body<'a> {
    #[default]
    Empty,
    Script(&'a [Statement<'a>]),
    Json(&'a Expression<'a>),
    /// A subpath of built-in core.
    Exported(&'a str),
    /// Every export is this unknown.
    Opaque(Unknown),
}

impl<'a> Evaluator<'a> {
    pub fn module(&self, id: ModuleId) -> &Module<'a> {
        &self.modules[id.0 as usize]
    }

    pub(super) fn module_mut(&mut self, id: ModuleId) -> &mut Module<'a> {
        &mut self.modules[id.0 as usize]
    }

    /// Whether a package has imported the module.
    pub fn is_walked(&self, id: ModuleId) -> bool {
        self.module(id).walked_for.is_some()
    }

    /// Whether nothing can be read from the module.
    pub fn is_opaque(&self, id: ModuleId) -> bool {
        matches!(self.module(id).body, Body::Opaque(_))
    }

    pub(super) fn add_module(&mut self, body: Body<'a>) -> ModuleId {
        self.modules.push(Module { body, ..Module::default() });
        ModuleId(self.modules.len() as u32 - 1)
    }

    pub(super) fn add_built_in_scripts(&mut self) {
        for (_, text) in BUILT_IN {
            let id = self.add_module(Body::Empty);
            self.module_mut(id).text = text;
            let parsed = self.parse(id, SourceType::ts());
            debug_assert!(parsed.is_ok(), "{parsed:?}");
        }
    }

    /// The file, line and column of a site. Core's files are named from its own folder, wherever that is.
    pub(super) fn position(&self, site: Site) -> Option<(Arc<str>, u32, u32)> {
        let module = self.module(site.module);
        module.path.file_name()?;
        let (name, lines) = module.positions.get_or_init(|| {
            let core = self.resolver.core.as_ref().filter(|_| module.is_core);
            let name = core.map_or_else(|| self.files.name(&module.path), |core| relative(&core.path, &module.path));
            (name.into(), LineIndex::new(module.text))
        });
        let (line, column) = lines.position(site.offset);
        Some((name.clone(), line, column))
    }

    /// Reads and parses a file, once. If that fails, a diagnostic says why and the module is opaque.
    pub fn load(&mut self, path: &Path) -> ModuleId {
        if let Some(id) = self.module_ids.get(path) {
            return *id;
        }
        let is_core = self.resolver.core.as_ref().is_some_and(|core| path.starts_with(&core.path));
        // Links could give one file endless names.
        let identity = (!is_core).then(|| self.files.system.canonicalize(path).ok()).flatten();
        if let Some(id) = identity.as_ref().and_then(|identity| self.module_ids.get(identity)) {
            return *id;
        }
        let id = self.add_module(Body::Empty);
        self.module_ids.extend(identity.into_iter().chain([path.to_owned()]).map(|path| (path, id)));
        let module = self.module_mut(id);
        (module.path, module.is_core) = (path.to_owned(), is_core);
        if let Err(diagnostic) = self.read_module(id, path) {
            self.report_unread_file(*diagnostic);
            self.refuse(id);
        }
        id
    }

    fn refuse(&mut self, id: ModuleId) {
        let name = self.arena.alloc_str(&self.files.name(&self.module(id).path));
        let cause = self.reported_unknown("`{}` could not be read", name, Site { module: id, offset: 0 });
        let module = self.module_mut(id);
        (module.body, module.links) = (Body::Opaque(cause), Links::default());
    }

    fn read_module(&mut self, id: ModuleId, path: &Path) -> Result<(), Box<Diagnostic>> {
        let text = self.files.read(path, &mut self.report)?;
        let failure = match nesting::too_deep(&text) {
            Some(offset) => Some((limits::RULE, Limit::Nesting.refusal(&self.files.name(path)), offset)),
            None => {
                self.module_mut(id).text = self.arena.alloc_str(&text);
                let name = file_name(path).to_ascii_lowercase();
                let language = SourceType::from_path(name).unwrap_or_default().with_module(true);
                let parsed = if extension(path).eq_ignore_ascii_case("json") {
                    self.parse_json(id)
                } else {
                    self.parse(id, language)
                };
                let excess = self.module(id).links.requests.get(limits::IMPORTS).map(|request| request.offset as usize);
                match parsed {
                    Err((message, offset)) => Some(("syntax-error", format!("syntax error: {message}"), offset)),
                    Ok(()) => excess.map(|at| (limits::RULE, Limit::Imports.refusal(&self.files.name(path)), at)),
                }
            }
        };
        failure.map_or(Ok(()), |(rule, message, at)| Err(self.files.error_at(rule, message, path, &text, at).into()))
    }

    fn parser(&self, id: ModuleId, language: SourceType) -> Parser<'a> {
        let options = ParseOptions { preserve_parens: false, enable_ident_hashes: false, ..ParseOptions::default() };
        Parser::new(self.arena, self.module(id).text, language).with_options(options)
    }

    fn parse(&mut self, id: ModuleId, language: SourceType) -> Result<(), (String, usize)> {
        let parsed = self.parser(id, language).parse();
        if let Some(error) = parsed.diagnostics.errors().next() {
            return Err((error.message.to_string(), error.labels.first().map_or(0, |label| label.offset() as usize)));
        }
        let program = &*self.arena.alloc(parsed.program);
        let module = self.module_mut(id);
        (module.is_typescript, module.is_declarations) =
            (language.is_typescript(), language.is_typescript_definition());
        module.lazy_imports = parsed.module_record.dynamic_imports.iter().map(|x| x.module_request).collect();
        (module.links, module.body) = (Links::of(program), Body::Script(&program.body));
        Ok(())
    }

    /// JSON is parsed as an expression, which gives every value its position and lets a tsconfig have comments.
    fn parse_json(&mut self, id: ModuleId) -> Result<(), (String, usize)> {
        let expression = self.parser(id, SourceType::mjs()).parse_expression().map_err(|errors| {
            let first =
                errors.iter().map(|x| (x.message.to_string(), x.labels.first().map_or(0, |x| x.offset() as usize)));
            first.into_iter().next().unwrap_or_default()
        })?;
        let body = Body::Json(self.arena.alloc(expression));
        let module = self.module_mut(id);
        module.links.exports.insert("default", Export::Local("default"));
        module.body = body;
        Ok(())
    }

    /// Runs a module's own statements, unless it has started already.
    pub fn run_module(&mut self, id: ModuleId) {
        let body = self.module(id).body;
        if self.module(id).scope.is_some() || !matches!(body, Body::Script(_) | Body::Json(_)) {
            return;
        }
        if id.is_built_in() || self.module(id).is_core {
            self.unguarded(|this| this.run_statements(id, body));
        } else {
            self.run_statements(id, body);
        }
    }

    fn run_statements(&mut self, id: ModuleId, body: Body<'a>) {
        let purpose = self.purpose;
        // What a module of core registers counts once: when core is read, whatever led to the module.
        if self.module(id).is_core {
            self.purpose = if self.is_reading_core() { Purpose::Registering } else { Purpose::Inspecting };
        }
        self.captures += 1;
        let scope = self.new_scope(None, id);
        self.module_mut(id).scope = Some(scope);
        let ran = self.attempt(Site { module: id, offset: 0 }, |this| match body {
            Body::Json(expression) => {
                this.evaluate(expression, scope).map(|value| this.declare(scope, "default", value))
            }
            Body::Script(statements) => {
                this.hoist_variables(statements, scope)?;
                this.run_all(statements, scope).map(drop)
            }
            _ => Ok(()),
        });
        self.purpose = purpose;
        if ran.is_none() {
            self.refuse(id);
        }
    }

    /// The values of a module's top-level variables, each under the name that it is exported by, if it is.
    pub fn top_level_values(&mut self, id: ModuleId) -> Vec<(&'a str, Value<'a>)> {
        self.run_module(id);
        let module = self.module(id);
        let Some(scope) = module.scope else { return Vec::new() };
        let exported = module.links.exports.iter().filter_map(|(name, export)| match export {
            Export::Local(local) => Some((*local, *name)),
            Export::Imported(_) => None,
        });
        let exported: FxHashMap<_, _> = exported.collect();
        // A minifier shortens one name or the other.
        let name = |local: &&'a str| *exported.get(local).filter(|name| name.len() > local.len()).unwrap_or(local);
        let mut values: Vec<_> =
            self.scope(scope).variables.iter().filter_map(|(x, v)| Some((name(x), v.value?))).collect();
        values.sort_by_key(|(name, _)| *name);
        values
    }

    /// What a top-level variable holds, whether or not it is exported.
    pub fn module_variable(&mut self, id: ModuleId, name: &'a str) -> Option<Value<'a>> {
        self.run_module(id);
        let module = self.module(id);
        if let Body::Opaque(cause) = module.body {
            return Some(Value::Unknown(cause));
        }
        let scope = module.scope?;
        let variable = *self.scope(scope).variables.get(name)?;
        self.note_read(Slot::Variable(scope, name), self.scope(scope).born);
        let site = self.frame.call_site;
        variable
            .value
            .or_else(|| Some(Value::Unknown(self.unknown("`{}` is used before its module has set it", name, site))))
    }

    /// What the variables hold that a module of the package exports.
    pub(super) fn exported_values(&mut self, id: ModuleId) -> Vec<Value<'a>> {
        let is_own = self.is_walked(id) && self.module(id).scope.is_some();
        let names = is_own.then(|| self.export_names(id).ok()).flatten().unwrap_or_default().0;
        names.into_iter().filter_map(|name| self.export(id, name).ok()?).collect()
    }
}
