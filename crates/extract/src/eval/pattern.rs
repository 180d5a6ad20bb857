//! Binding and assignment, with destructuring.

use oxc_ast::ast::{
    AssignmentTarget, AssignmentTargetMaybeDefault, AssignmentTargetProperty, BindingPattern, Expression,
    SimpleAssignmentTarget, VariableDeclaration, VariableDeclarationKind,
};
use oxc_span::GetSpan;

use super::member::Key;
use super::scope::ScopeId;
use super::{Evaluator, Kind, Outcome, Shape, Site, Value};

#[derive(Clone, Copy)]
pub enum Binding {
    Constant,
    Variable,
    /// A `var`, which hoisting has declared.
    Assign,
}

impl Binding {
    pub fn of(variables: &VariableDeclaration<'_>) -> Self {
        match variables.kind {
            VariableDeclarationKind::Var => Self::Assign,
            VariableDeclarationKind::Let => Self::Variable,
            _ => Self::Constant,
        }
    }
}

/// Something that can be read and assigned.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Variable(&'a str),
    Member(Value<'a>, Key<'a>),
    Nowhere,
}

impl<'a> Evaluator<'a> {
    pub(super) fn bind(
        &mut self,
        pattern: &'a BindingPattern<'a>,
        value: Value<'a>,
        binding: Binding,
        scope: ScopeId,
    ) -> Outcome<()> {
        let site = self.site(pattern.span());
        match (pattern, binding) {
            (BindingPattern::BindingIdentifier(id), Binding::Constant) => {
                self.declare_constant(scope, id.name.as_str(), value)
            }
            (BindingPattern::BindingIdentifier(id), Binding::Variable) => {
                self.declare_variable(scope, id.name.as_str(), value)
            }
            (BindingPattern::BindingIdentifier(id), _) => self.assign_variable(scope, id.name.as_str(), value, site)?,
            (BindingPattern::AssignmentPattern(pattern), _) => {
                let value = self.or_default(value, Some(&pattern.right), scope)?;
                self.bind(&pattern.left, value, binding, scope)?;
            }
            (BindingPattern::ArrayPattern(pattern), _) => {
                let (items, rest) = self.split_items(value, pattern.elements.len(), site)?;
                for (element, item) in pattern.elements.iter().zip(items) {
                    element.iter().try_for_each(|x| self.nested(|this| this.bind(x, item, binding, scope)))?;
                }
                if let Some(element) = &pattern.rest {
                    let rest = self.new_array(rest, site);
                    self.bind(&element.argument, rest, binding, scope)?;
                }
            }
            (BindingPattern::ObjectPattern(pattern), _) => {
                let mut taken = Vec::new();
                if value.is_nullish() && pattern.properties.is_empty() {
                    self.get(value, "{}", site)?;
                }
                for property in &pattern.properties {
                    let key = self.property_key(&property.key, scope)?;
                    let member = self.get_key(value, key, site)?;
                    self.nested(|this| this.bind(&property.value, member, binding, scope))?;
                    taken.push(key);
                }
                if let Some(element) = &pattern.rest {
                    let rest = self.other_members(value, &taken, site)?;
                    self.bind(&element.argument, rest, binding, scope)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn or_default(
        &mut self,
        value: Value<'a>,
        default: Option<&'a Expression<'a>>,
        scope: ScopeId,
    ) -> Outcome<Value<'a>> {
        match (value, default) {
            (Value::Undefined, _) => self.evaluate_optional(default, scope),
            (Value::Unknown(cause), Some(default)) if cause.shape == Shape::Any => {
                let default = self.maybe(cause, |this| this.evaluate(default, scope))?;
                Ok(self.one_of(cause, &[value, default]))
            }
            _ => Ok(value),
        }
    }

    fn split_items(&mut self, value: Value<'a>, count: usize, site: Site) -> Outcome<(Vec<Value<'a>>, Vec<Value<'a>>)> {
        let items = self.iterate_all(value, site)?;
        Ok(self.split_at(&items, count))
    }

    /// The first `count` items, and the others. From a gap on, no item's position is known.
    pub(super) fn split_at(&mut self, items: &[Value<'a>], count: usize) -> (Vec<Value<'a>>, Vec<Value<'a>>) {
        let known = items.iter().take(count).take_while(|item| !matches!(item, Value::Gap(_))).count();
        let (mut first, rest) = (items[..known].to_vec(), &items[known..]);
        let gap = rest.first().and_then(|gap| gap.as_unknown()).filter(|_| known < count);
        let gap = gap.map(|gap| if rest.len() == 1 { gap } else { self.gap(gap, rest) });
        first.resize(count, gap.map_or(Value::Undefined, |gap| gap.derived()));
        (first, gap.map_or_else(|| rest.to_vec(), |gap| vec![Value::Gap(gap)]))
    }

    fn other_members(&mut self, value: Value<'a>, taken: &[Key<'a>], site: Site) -> Outcome<Value<'a>> {
        let rest = self.allocate(Kind::Plain, site);
        self.spread_into(rest, value, site)?;
        self.object_mut(rest).properties.retain(|key, _| !taken.contains(&Ok(key)));
        let (rest, unknown_key) = (Value::Object(rest), taken.iter().find_map(|key| key.err()));
        Ok(unknown_key.map_or(rest, |cause| Value::Unknown(self.reaching(cause, &[rest]))))
    }

    pub(super) fn place(&mut self, target: &'a SimpleAssignmentTarget<'a>, scope: ScopeId) -> Outcome<Place<'a>> {
        let inner = target.get_expression().map(Expression::get_inner_expression);
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(id) = target {
            return Ok(Place::Variable(id.name.as_str()));
        }
        if let Some(Expression::Identifier(id)) = inner {
            return Ok(Place::Variable(id.name.as_str()));
        }
        let Some(member) = target.as_member_expression().or_else(|| inner?.as_member_expression()) else {
            return Ok(Place::Nowhere);
        };
        Ok(Place::Member(self.evaluate(member.object(), scope)?, self.member_key(member, scope)?))
    }

    pub(super) fn read_place(&mut self, place: Place<'a>, site: Site, scope: ScopeId) -> Outcome<Value<'a>> {
        match place {
            Place::Variable(name) => self.variable(scope, name, site),
            Place::Member(object, key) => self.get_key(object, key, site),
            Place::Nowhere => Ok(self.unsupported("this assignment", site)),
        }
    }

    pub(super) fn write_place(
        &mut self,
        place: Place<'a>,
        value: Value<'a>,
        site: Site,
        scope: ScopeId,
    ) -> Outcome<()> {
        match place {
            Place::Variable(name) => self.assign_variable(scope, name, value, site)?,
            Place::Member(object, key) => self.set(object, key, value, site)?,
            Place::Nowhere => {}
        }
        Ok(())
    }

    pub(super) fn assign(&mut self, target: &'a AssignmentTarget<'a>, value: Value<'a>, scope: ScopeId) -> Outcome<()> {
        let site = self.site(target.span());
        match target {
            AssignmentTarget::ArrayAssignmentTarget(pattern) => {
                let (items, rest) = self.split_items(value, pattern.elements.len(), site)?;
                for (element, item) in pattern.elements.iter().zip(items) {
                    element.iter().try_for_each(|element| self.assign_or_default(element, item, scope))?;
                }
                let Some(element) = &pattern.rest else { return Ok(()) };
                let rest = self.new_array(rest, site);
                self.assign(&element.target, rest, scope)
            }
            AssignmentTarget::ObjectAssignmentTarget(pattern) => {
                let mut taken = Vec::new();
                if value.is_nullish() && pattern.properties.is_empty() {
                    self.get(value, "{}", site)?;
                }
                for property in &pattern.properties {
                    match property {
                        AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(property) => {
                            let name = property.binding.name.as_str();
                            let member = self.get(value, name, site)?;
                            let member = self.or_default(member, property.init.as_ref(), scope)?;
                            self.assign_variable(scope, name, member, site)?;
                            taken.push(Ok(name));
                        }
                        AssignmentTargetProperty::AssignmentTargetPropertyProperty(property) => {
                            let key = self.property_key(&property.name, scope)?;
                            let member = self.get_key(value, key, site)?;
                            self.assign_or_default(&property.binding, member, scope)?;
                            taken.push(key);
                        }
                    }
                }
                let Some(element) = &pattern.rest else { return Ok(()) };
                let rest = self.other_members(value, &taken, site)?;
                self.assign(&element.target, rest, scope)
            }
            simple => {
                let place = self.place(simple.to_simple_assignment_target(), scope)?;
                self.write_place(place, value, site, scope)
            }
        }
    }

    fn assign_or_default(
        &mut self,
        target: &'a AssignmentTargetMaybeDefault<'a>,
        value: Value<'a>,
        scope: ScopeId,
    ) -> Outcome<()> {
        self.nested(|this| match target {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(target) => {
                let value = this.or_default(value, Some(&target.init), scope)?;
                this.assign(&target.binding, value, scope)
            }
            plain => this.assign(plain.to_assignment_target(), value, scope),
        })
    }
}
