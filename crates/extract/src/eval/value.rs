//! Values, and the heap that holds objects. Values are plain copies, so cycles need no care.

use indexmap::IndexMap;
use oxc_ast::ast;
use rustc_hash::FxBuildHasher;

use super::promise::Settled;
use super::scope::ScopeId;
use super::{Evaluator, ModuleId, Outcome, Shape, Unknown};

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

pub struct Object<'a> {
    pub kind: Kind<'a>,
    pub properties: IndexMap<&'a str, Property<'a>, FxBuildHasher>,
    /// Why it may have members beyond the known ones.
    pub more: Option<Unknown>,
    pub site: Site,
    /// The evaluator's clock when it was made.
    pub born: u32,
    pub prototype: Prototype,
    /// Counts the writes to it.
    pub version: u32,
    /// Code that cannot be read holds it, and may change it at any time. `more` says which code.
    pub is_given_away: bool,
    pub is_extensible: bool,
    /// Whether an array's `undefined` items may be holes, which many methods skip.
    pub has_holes: bool,
    /// Whether it is a part of a registered manifest.
    pub is_registered: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Prototype {
    /// What JavaScript gives an object of its kind.
    Usual,
    Null,
    Object(ObjectId),
    /// The `prototype` of this class's superclass, which is not evaluated until it is needed.
    Inherited(ObjectId),
}

/// Starts the keys that no script can write: those of private members and symbols.
pub const HIDDEN: &str = "\0\0";
/// The method that gives the items of anything but an array. `scripts/collections.ts` has the same key.
pub const ITEMS: &str = "\0\0items";

pub enum Kind<'a> {
    Plain,
    Array(Vec<Value<'a>>),
    Function(Closure<'a>),
    Class {
        node: &'a ast::Class<'a>,
        scope: ScopeId,
        has_statics: bool,
    },
    /// `is_data` unless a class of Umbraco's, or of the standard library, is among its classes.
    Instance {
        class: ObjectId,
        arguments: Vec<Value<'a>>,
        is_data: bool,
    },
    Promise(Value<'a>, Settled),
    RegExp {
        source: &'a str,
        flags: &'a str,
    },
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
    /// Whether `value` is a function that gives the value, or `undefined` beside a lone setter.
    pub is_accessor: bool,
    pub setter: Option<ObjectId>,
    pub is_enumerable: bool,
    pub is_writable: bool,
    pub is_configurable: bool,
    /// A member with an unknown name came later, and may have taken its place.
    pub is_shadowed: bool,
    /// The write that made it may not happen. Its value is then unknown.
    pub may_be_absent: bool,
}

impl<'a> Property<'a> {
    pub fn new(value: Value<'a>, site: Site) -> Self {
        Self {
            value,
            site,
            is_accessor: false,
            setter: None,
            is_enumerable: true,
            is_writable: true,
            is_configurable: true,
            is_shadowed: false,
            may_be_absent: false,
        }
    }

    pub fn unlisted(value: Value<'a>, site: Site) -> Self {
        Self { is_enumerable: false, ..Self::new(value, site) }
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

    pub fn is_primitive(self) -> bool {
        matches!(self, Self::Undefined | Self::Null | Self::Bool(_) | Self::Number(_) | Self::String(_))
    }

    pub fn as_unknown(self) -> Option<Unknown> {
        if let Self::Unknown(unknown) | Self::Gap(unknown) = self { Some(unknown) } else { None }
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

    pub(super) fn is_callable(&self, value: Value<'a>) -> bool {
        matches!(value, Value::Native(_)) || matches!(self.kind(value), Some(Kind::Function(_) | Kind::Class { .. }))
    }

    /// Whether the object is a part of the standard library, which has more members than the reader knows.
    pub(super) fn is_standard(&self, id: ObjectId) -> bool {
        let module = self.object(id).site.module;
        module.is_built_in() && module != ModuleId::NODE
    }

    pub fn allocate(&mut self, kind: Kind<'a>, site: Site) -> ObjectId {
        self.budget.bytes += cost::<Object<'_>>();
        self.objects.push(Object {
            kind,
            properties: IndexMap::default(),
            more: None,
            site,
            born: self.clock,
            prototype: Prototype::Usual,
            version: 0,
            is_given_away: false,
            is_extensible: true,
            has_holes: false,
            is_registered: false,
        });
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
}

pub(super) fn first_gap(items: &[Value<'_>]) -> Option<Unknown> {
    items.iter().find_map(|item| if let Value::Gap(unknown) = item { Some(*unknown) } else { None })
}
