//! A static evaluator for JavaScript and TypeScript.
//!
//! It interprets oxc's syntax tree over [`Value`]s, one of which is "unknown, because…". Nothing outside the scripts
//! exists for it: the DOM, the network and uninstalled libraries are unknown, and so is whatever is computed from
//! them. Code that an unknown value guards is still walked, so that what it might do can be reported (see `guard`).
//!
//! Whatever is not modelled exactly is unknown too. So is an object that unknown code may change (`unknown_code`),
//! what follows a possible exception that the script expects (`failure`), and what depends on the order of later
//! turns (`timing`).

mod arrays;
mod budget;
mod call;
mod class;
mod coerce;
mod core_modules;
mod decorators;
mod expression;
mod extension_registry;
mod failure;
mod guard;
mod import_meta;
mod instance;
mod json;
mod json_text;
mod link;
mod live;
mod loops;
mod member;
mod module;
mod natives;
mod objects;
mod operators;
mod pattern;
mod promise;
mod regexp;
mod regexp_syntax;
mod scope;
mod statement;
mod strings;
mod syntax;
mod timing;
mod typescript;
mod unknown;
mod unknown_code;
mod unread;
mod value;
mod write;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_span::Span;
use registry::{CORE_PACKAGE, Diagnostic, Origin, Registry, Severity};
use rustc_hash::{FxHashMap, FxHashSet};

use self::budget::Budget;
pub use self::core_modules::{ExportedModule, STAND_IN_CLASSES};
pub use self::extension_registry::Registered;
use self::guard::{Escape, Guard};
use self::module::Module;
pub use self::module::ModuleId;
use self::scope::Scope;
pub use self::syntax::route_paths;
use self::unknown::Cause;
pub use self::unknown::{Shape, Unknown};
use self::value::Object;
pub use self::value::{Kind, ObjectId, Site, Value};
use crate::limits::Limit;
use crate::resolve::Resolver;
use crate::{Files, Report};

/// Why evaluation ends early.
#[derive(Debug, Clone, Copy)]
pub enum Stop {
    /// The script throws here, whatever happens at run time.
    Throw(Site),
    Limit(Limit),
    /// An operation needs an unknown operand. [`Evaluator::or_unknown`] makes that the operation's result.
    Unknown(Unknown),
}

pub type Outcome<T> = Result<T, Stop>;

/// The package whose code is being read.
#[derive(Debug, Clone, Default)]
pub struct Owner {
    pub name: Arc<str>,
    /// The folder that its `/App_Plugins/<name>/` stands for.
    pub folder: PathBuf,
}

/// What the evaluator is used for at the moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Following what Umbraco does at start-up.
    Registering,
    /// Looking into code that runs later, if at all. It does not change the registry.
    Inspecting,
    /// Reading a build tool's settings, which may use a few of Node's modules.
    Configuring,
}

/// The state of one function call.
#[derive(Default)]
struct Frame<'a> {
    module: ModuleId,
    /// The call in a script that led here, which stands for every position in the built-in scripts and in core.
    call_site: Site,
    /// `None` in an arrow function.
    arguments: Option<Vec<Value<'a>>>,
    /// Whether the caller does nothing but wait for the result.
    is_awaited: bool,
    /// The clock when it began, if an `await` can suspend it.
    began: Option<u32>,
    /// What guarded `return`s gave.
    returns: Vec<Value<'a>>,
    escape: Escape,
    /// How many loops are under way.
    loops: u32,
}

pub struct Evaluator<'a> {
    arena: &'a Allocator,
    pub files: Files,
    pub resolver: Resolver,
    pub registry: &'a mut Registry,
    pub report: Report,
    pub owner: Arc<Owner>,
    pub purpose: Purpose,
    /// The registered manifests that point at code, oldest first.
    pub registered: VecDeque<Registered<'a>>,
    /// The class of core that is read although core's classes are otherwise opaque.
    pub inspected_class: Option<ObjectId>,
    /// The arguments of the `setRoutes` calls so far, and whether each was sure to happen.
    pub routes_set: Vec<(Value<'a>, bool)>,
    ledger: extension_registry::Ledger,
    pub live: live::Live<'a>,
    /// Where the name of each registry method that was reached ends.
    registry_calls: FxHashSet<Site>,
    core: core_modules::CoreModules<'a>,
    modules: Vec<Module<'a>>,
    module_ids: FxHashMap<PathBuf, ModuleId>,
    objects: Vec<Object<'a>>,
    scopes: Vec<Scope<'a>>,
    causes: Vec<Cause<'a>>,
    patterns: FxHashMap<(&'a str, &'a str), Option<std::rc::Rc<fancy_regex::Regex>>>,
    frame: Frame<'a>,
    /// The bodies of the functions being called.
    active: Vec<Site>,
    /// Those that have called themselves under a guard.
    recursing: Vec<Site>,
    guard: Option<Guard>,
    /// Counts the guards entered, and so tells what was made under one from what was there before.
    clock: u32,
    /// Counts the closures made, and so tells when a scope can be reused.
    captures: u32,
    /// When the oldest place was made that has lately become unknown.
    oldest_blurred: u32,
    failure: failure::Failure,
    /// What was last thrown.
    thrown: Value<'a>,
    timing: timing::Timing<'a>,
    callbacks: unknown_code::Callbacks,
    /// Whether a script has touched `String.prototype` or the like.
    may_extend_primitives: bool,
    budget: Budget,
}

impl<'a> Evaluator<'a> {
    /// `exports` holds what built-in releases of core export, the preferred one first.
    pub fn new(arena: &'a Allocator, resolver: Resolver, registry: &'a mut Registry, exports: &'a [&'a str]) -> Self {
        let mut evaluator = Self {
            arena,
            files: resolver.files.clone(),
            resolver,
            registry,
            report: Report::default(),
            owner: Arc::default(),
            purpose: Purpose::Registering,
            registered: VecDeque::new(),
            inspected_class: None,
            routes_set: Vec::new(),
            ledger: extension_registry::Ledger::default(),
            live: live::Live::default(),
            registry_calls: FxHashSet::default(),
            core: core_modules::CoreModules::new(exports),
            modules: Vec::new(),
            module_ids: FxHashMap::default(),
            objects: Vec::new(),
            scopes: Vec::new(),
            causes: Vec::new(),
            patterns: FxHashMap::default(),
            frame: Frame::default(),
            active: Vec::new(),
            recursing: Vec::new(),
            guard: None,
            clock: 0,
            captures: 0,
            oldest_blurred: u32::MAX,
            failure: failure::Failure::default(),
            thrown: Value::Undefined,
            timing: timing::Timing::default(),
            callbacks: unknown_code::Callbacks::default(),
            may_extend_primitives: false,
            budget: Budget::default(),
        };
        evaluator.add_built_in_scripts();
        evaluator
    }

    fn site(&self, span: Span) -> Site {
        let module = self.frame.module;
        let is_foreign = module.is_built_in() || (self.module(module).is_core && !self.is_reading_core());
        if is_foreign { self.frame.call_site } else { Site { module, offset: span.start } }
    }

    fn source(&self, span: Span) -> &'a str {
        span.source_text(self.module(self.frame.module).text)
    }

    pub fn is_reading_core(&self) -> bool {
        &*self.owner.name == CORE_PACKAGE
    }

    pub fn origin(&self, site: Site) -> Origin {
        let mut origin = Origin { package: self.owner.name.clone(), ..Origin::default() };
        if let Some((file, line, column)) = self.position(site) {
            (origin.file, origin.line, origin.column) = (Some(file), Some(line), Some(column));
        }
        origin
    }

    pub fn diagnostic(&self, severity: Severity, rule: &str, message: String, site: Site) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(severity, rule, message).at(&self.origin(site));
        if diagnostic.file.is_some() {
            diagnostic.file = Some(self.files.name(&self.module(site.module).path));
        }
        diagnostic
    }

    /// Reports a file that cannot be read. One that is only inspected costs hints, not manifests.
    pub fn report_unread_file(&mut self, mut diagnostic: Diagnostic) {
        if self.purpose == Purpose::Registering {
            self.report.add_unread_file(&self.owner.name, diagnostic);
        } else {
            // A build often writes a file that its config imports. What is lost without it is reported by itself.
            let is_generated = self.purpose == Purpose::Configuring && diagnostic.rule == "unresolved-import";
            diagnostic.severity = if is_generated { Severity::Note } else { Severity::Warning };
            self.report.add(diagnostic);
        }
    }

    /// Notes that the package may register or change more than was read.
    pub fn mark_partial(&mut self) {
        if !self.is_reading_core() {
            self.report.partial_packages.insert(self.owner.name.to_string());
        }
    }
}
