//! Values, and the heap that holds objects. Values are plain copies, so cycles need no care.

use indexmap::IndexMap;
use oxc_ast::ast;
use rustc_hash::FxBuildHasher;

use super::scope::ScopeId;
use super::{Evaluator, ModuleId, Outcome};

/// A position in a script.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Site {
    pub module: ModuleId,
    pub offset: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ObjectId(pub(super) u32);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value<'a> {
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    String(&'a str),
    Object(ObjectId),
    /// A module's exports.
    Namespace(ModuleId),
    /// A function that the evaluator implements, by name.
    Native(&'a str),
    /// Umbraco's extension registry.
    Registry,
    Unknown(Unknown),
    /// Any number of unknown members of an array. It occurs nowhere else.
    Gap(Unknown),
}

/// A value that only a running backoffice knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unknown {
    cause: u32,
    pub shape: Shape,
    /// An array of values that it may be, for messages and hints.
    pub candidates: Option<ObjectId>,
    /// Whether it can be no other object than those.
    pub has_all_candidates: bool,
}

/// What is known of an unknown value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Any,
    /// Some object, such as the host or a context.
    Object,
    /// A function, a class or an instance of one.
    Code,
}

impl Unknown {
    /// A value that is computed from this one.
    pub fn derived<'a>(self) -> Value<'a> {
        Value::Unknown(self.shaped(Shape::Any))
    }

    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, candidates: None, has_all_candidates: false, ..self }
    }
}

/// Why a value is unknown.
pub struct Cause<'a> {
    pub site: Site,
    /// `{}` stands for the subject.
    reason: &'static str,
    subject: &'a str,
    /// Whether a diagnostic has already said so.
    pub is_reported: bool,
}

/// The reason for code that is there, but is not followed.
pub const OPAQUE: &str = "what `{}` does is known only at run time";

/// The reason for a package that is imported, but is not there.
pub const UNINSTALLED: &str = "the import `{}` does not resolve; install that package";

impl Cause<'_> {
    pub fn is_uninstalled(&self) -> bool {
        self.reason == UNINSTALLED
    }
    pub fn is_opaque_code(&self) -> bool {
        self.reason == OPAQUE
    }
    pub fn reason(&self) -> String {
        let subject: String = self.subject.lines().map(str::trim).flat_map(str::chars).take(120).collect();
        self.reason.replace("{}", &subject)
    }
}

pub struct Object<'a> {
    pub kind: Kind<'a>,
    pub properties: IndexMap<&'a str, Property<'a>, FxBuildHasher>,
    /// Why it may have members beyond the known ones.
    pub more: Option<Unknown>,
    pub site: Site,
    /// The evaluator's clock when it was made.
    pub born: u32,
}

pub enum Kind<'a> {
    Plain,
    Array(Vec<Value<'a>>),
    Function(Closure<'a>),
    Class { node: &'a ast::Class<'a>, scope: ScopeId, has_statics: bool },
    Instance { class: ObjectId, arguments: Vec<Value<'a>> },
    Promise(Value<'a>),
    RegExp { source: &'a str, flags: &'a str },
}

#[derive(Clone, Copy)]
pub struct Closure<'a> {
    pub code: Code<'a>,
    pub scope: ScopeId,
    /// The class whose method it is.
    pub class: Option<ObjectId>,
}

#[derive(Clone, Copy)]
pub enum Code<'a> {
    Function(&'a ast::Function<'a>),
    Arrow(&'a ast::ArrowFunctionExpression<'a>),
}

#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub value: Value<'a>,
    pub site: Site,
    /// Whether `value` is a function that gives the value.
    pub is_getter: bool,
    pub is_enumerable: bool,
}

impl<'a> Property<'a> {
    pub fn new(value: Value<'a>, site: Site) -> Self {
        Self { value, site, is_getter: false, is_enumerable: true }
    }
}

impl<'a> Value<'a> {
    /// `Boolean(value)`, if it is known.
    pub fn truth(self) -> Result<bool, Unknown> {
        match self {
            Self::Undefined | Self::Null => Ok(false),
            Self::Bool(flag) => Ok(flag),
            Self::Number(number) => Ok(number != 0.0 && !number.is_nan()),
            Self::String(text) => Ok(!text.is_empty()),
            Self::Unknown(unknown) | Self::Gap(unknown) if unknown.shape == Shape::Any => Err(unknown),
            _ => Ok(true),
        }
    }

    pub fn is_nullish(self) -> bool {
        matches!(self, Self::Undefined | Self::Null)
    }

    pub fn as_str(self) -> Option<&'a str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_object(self) -> Option<ObjectId> {
        if let Self::Object(id) = self { Some(id) } else { None }
    }
}

/// Twice the size, because a growing vector holds up to twice what it needs.
pub const fn cost<T>() -> usize {
    2 * size_of::<T>()
}

impl<'a> Evaluator<'a> {
    pub fn object(&self, id: ObjectId) -> &Object<'a> {
        &self.objects[id.0 as usize]
    }

    pub(super) fn object_mut(&mut self, id: ObjectId) -> &mut Object<'a> {
        &mut self.objects[id.0 as usize]
    }

    pub fn kind(&self, value: Value<'a>) -> Option<&Kind<'a>> {
        Some(&self.object(value.as_object()?).kind)
    }

    pub fn items(&self, value: Value<'a>) -> Option<&[Value<'a>]> {
        if let Kind::Array(items) = self.kind(value)? { Some(items) } else { None }
    }

    pub fn is_function(&self, value: Value<'a>) -> bool {
        matches!(self.kind(value), Some(Kind::Function(_)))
    }

    pub fn allocate(&mut self, kind: Kind<'a>, site: Site) -> ObjectId {
        self.budget.bytes += cost::<Object<'_>>();
        self.objects.push(Object { kind, properties: IndexMap::default(), more: None, site, born: self.clock });
        ObjectId(self.objects.len() as u32 - 1)
    }

    pub(super) fn new_array(&mut self, items: Vec<Value<'a>>, site: Site) -> Value<'a> {
        self.budget.bytes += items.len() * cost::<Value<'_>>();
        let more = first_gap(&items);
        let id = self.allocate(Kind::Array(items), site);
        self.object_mut(id).more = more;
        Value::Object(id)
    }

    pub(super) fn new_closure(&mut self, code: Code<'a>, scope: ScopeId, class: Option<ObjectId>) -> Value<'a> {
        self.captures += 1;
        let offset = match code {
            Code::Function(function) => function.span.start,
            Code::Arrow(arrow) => arrow.span.start,
        };
        let site = Site { module: self.scope(scope).module, offset };
        Value::Object(self.allocate(Kind::Function(Closure { code, scope, class }), site))
    }

    pub(super) fn new_promise(&mut self, value: Value<'a>, site: Site) -> Value<'a> {
        Value::Object(self.allocate(Kind::Promise(self.awaited(value)), site))
    }

    pub fn awaited(&self, value: Value<'a>) -> Value<'a> {
        if let Some(Kind::Promise(settled)) = self.kind(value) { *settled } else { value }
    }

    pub(super) fn new_text(&mut self, text: &str) -> Outcome<&'a str> {
        self.spend_bytes(text.len())?;
        Ok(self.arena.alloc_str(text))
    }

    /// Sets a property of an object that is still being made.
    pub(super) fn define(&mut self, id: ObjectId, key: &'a str, property: Property<'a>) {
        if self.object_mut(id).properties.insert(key, property).is_none() {
            self.budget.bytes += cost::<(&str, Property<'_>, u64)>();
        }
    }

    /// A new unknown. In `reason`, `{}` stands for `subject`.
    pub fn unknown(&mut self, reason: &'static str, subject: &'a str, site: Site) -> Unknown {
        self.budget.bytes += cost::<Cause<'_>>();
        self.causes.push(Cause { site, reason, subject, is_reported: false });
        Unknown { cause: self.causes.len() as u32 - 1, shape: Shape::Any, candidates: None, has_all_candidates: false }
    }

    pub(super) fn unsupported(&mut self, what: &'a str, site: Site) -> Value<'a> {
        Value::Unknown(self.unknown("the reader does not evaluate `{}`", what, site))
    }

    /// An unknown whose cause has a diagnostic of its own.
    pub(super) fn reported_unknown(&mut self, reason: &'static str, subject: &'a str, site: Site) -> Unknown {
        let unknown = self.unknown(reason, subject, site);
        self.causes[unknown.cause as usize].is_reported = true;
        unknown
    }

    pub fn cause(&self, unknown: Unknown) -> &Cause<'a> {
        &self.causes[unknown.cause as usize]
    }
}

pub(super) fn first_gap(items: &[Value<'_>]) -> Option<Unknown> {
    items.iter().find_map(|item| if let Value::Gap(unknown) = item { Some(*unknown) } else { None })
}
