//! Operators.

use std::cmp::Ordering;
use std::mem::discriminant;

use oxc_ast::ast::{
    AssignmentExpression, BinaryExpression, ConditionalExpression, Expression, LogicalExpression, UnaryExpression,
    UpdateExpression,
};
use oxc_syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator, UpdateOperator};

use super::pattern::Place;
use super::scope::ScopeId;
use super::{Evaluator, Outcome, Shape, Site, Stop, Unknown, Value};

pub fn to_int32(number: f64) -> i32 {
    if number.is_finite() { number.trunc().rem_euclid(4_294_967_296.0) as u32 as i32 } else { 0 }
}

impl<'a> Evaluator<'a> {
    pub(super) fn conditional(&mut self, choice: &'a ConditionalExpression<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        match self.evaluate(&choice.test, scope)?.truth() {
            Ok(truth) => self.evaluate(if truth { &choice.consequent } else { &choice.alternate }, scope),
            Err(cause) => {
                let consequent = self.maybe(cause, |this| this.evaluate(&choice.consequent, scope))?;
                let alternate = self.maybe(cause, |this| this.evaluate(&choice.alternate, scope))?;
                Ok(self.one_of(cause, &[consequent, alternate]))
            }
        }
    }

    pub(super) fn logical(&mut self, logical: &'a LogicalExpression<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        let left = self.evaluate(&logical.left, scope)?;
        self.short_circuit(logical.operator, left, |this| this.evaluate(&logical.right, scope))
    }

    fn short_circuit(
        &mut self,
        operator: LogicalOperator,
        left: Value<'a>,
        right: impl FnOnce(&mut Self) -> Outcome<Value<'a>>,
    ) -> Outcome<Value<'a>> {
        let needs_right = left.truth().map(|truth| match operator {
            LogicalOperator::And => truth,
            LogicalOperator::Or => !truth,
            LogicalOperator::Coalesce => left.is_nullish(),
        });
        match needs_right {
            Ok(true) => right(self),
            Ok(false) => Ok(left),
            Err(cause) => {
                let right = self.maybe(cause, right)?;
                // What `&&` gives of its left side is some falsy value, and so no object.
                let falsy = [Value::Bool(false), Value::Null, right];
                let either = [left, right];
                Ok(self.one_of(cause, if operator == LogicalOperator::And { &falsy } else { &either }))
            }
        }
    }

    pub(super) fn binary(&mut self, binary: &'a BinaryExpression<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        // A long `a + b + c` leans left, and is walked in a loop so that its length is not taken for depth.
        let (mut first, mut later) = (binary, Vec::new());
        while let Expression::BinaryExpression(left) = &first.left {
            later.push(std::mem::replace(&mut first, left));
        }
        let mut value = self.evaluate(&first.left, scope)?;
        for step in std::iter::once(first).chain(later.into_iter().rev()) {
            let right = self.evaluate(&step.right, scope)?;
            value = self.operate(step.operator, value, right, self.site(step.span))?;
        }
        Ok(value)
    }

    fn operate(
        &mut self,
        operator: BinaryOperator,
        left: Value<'a>,
        right: Value<'a>,
        site: Site,
    ) -> Outcome<Value<'a>> {
        match self.try_operate(operator, left, right, site) {
            Err(Stop::Unknown(unknown)) if operator.is_equality() => Ok(Value::Unknown(unknown.computed())),
            outcome => self.or_unknown(outcome),
        }
    }

    fn try_operate(
        &mut self,
        operator: BinaryOperator,
        left: Value<'a>,
        right: Value<'a>,
        site: Site,
    ) -> Outcome<Value<'a>> {
        use BinaryOperator as Op;
        let truth = match operator {
            Op::StrictEquality => self.strictly_equal(left, right).map_err(Stop::Unknown)?,
            Op::StrictInequality => !self.strictly_equal(left, right).map_err(Stop::Unknown)?,
            Op::Equality => self.loosely_equal(left, right)?,
            Op::Inequality => !self.loosely_equal(left, right)?,
            Op::LessThan => self.compare(left, right)?.is_some_and(Ordering::is_lt),
            Op::LessEqualThan => self.compare(left, right)?.is_some_and(Ordering::is_le),
            Op::GreaterThan => self.compare(left, right)?.is_some_and(Ordering::is_gt),
            Op::GreaterEqualThan => self.compare(left, right)?.is_some_and(Ordering::is_ge),
            Op::In => {
                let key = self.text_of(left)?;
                self.has(right, key, site)?
            }
            Op::Instanceof => self.is_instance(left, right, site)?,
            Op::Addition if let Some(address) = self.longer_address(&[left, right], site)? => return Ok(address),
            Op::Addition => {
                let (left, right) = (self.primitive_of(left, false)?, self.primitive_of(right, false)?);
                if left.as_str().or(right.as_str()).is_none() {
                    return Ok(Value::Number(self.number_of(left)? + self.number_of(right)?));
                }
                let parts = [self.text_of(left)?, self.text_of(right)?];
                return self.concatenate(&parts);
            }
            _ => {
                let result = arithmetic(operator, self.number_of(left)?, self.number_of(right)?);
                let inexact = |this: &mut Self| this.unknown("engines round this power differently", "", site);
                return result.map(Value::Number).ok_or_else(|| Stop::Unknown(inexact(self)));
            }
        };
        Ok(Value::Bool(truth))
    }

    pub(super) fn strictly_equal(&mut self, left: Value<'a>, right: Value<'a>) -> Result<bool, Unknown> {
        if let (Value::String(left), Value::String(right)) = (left, right) {
            self.budget.steps += (left.len().min(right.len()) / 256) as u64;
        }
        match (left, right) {
            (Value::Unknown(unknown), other) | (other, Value::Unknown(unknown)) => {
                let is_object = matches!(unknown.shape, Shape::Object | Shape::Code);
                if is_object && other.is_primitive() { Ok(false) } else { Err(unknown) }
            }
            _ => Ok(left == right),
        }
    }

    fn loosely_equal(&mut self, left: Value<'a>, right: Value<'a>) -> Outcome<bool> {
        let is_same = self.strictly_equal(left, right).map_err(Stop::Unknown)?;
        Ok(match (left, right) {
            _ if left.is_nullish() || right.is_nullish() => left.is_nullish() && right.is_nullish(),
            _ if discriminant(&left) == discriminant(&right) || !(left.is_primitive() || right.is_primitive()) => {
                is_same
            }
            _ if !left.is_primitive() || !right.is_primitive() => {
                let (left, right) = (self.primitive_of(left, false)?, self.primitive_of(right, false)?);
                self.loosely_equal(left, right)?
            }
            _ => self.number_of(left)? == self.number_of(right)?,
        })
    }

    fn compare(&mut self, left: Value<'a>, right: Value<'a>) -> Outcome<Option<Ordering>> {
        let (left, right) = (self.primitive_of(left, false)?, self.primitive_of(right, false)?);
        if let (Value::String(left), Value::String(right)) = (left, right) {
            self.spend(left.len().min(right.len()) / 16)?;
            return Ok(Some(left.encode_utf16().cmp(right.encode_utf16())));
        }
        Ok(self.number_of(left)?.partial_cmp(&self.number_of(right)?))
    }

    pub(super) fn unary(&mut self, unary: &'a UnaryExpression<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        if unary.operator == UnaryOperator::Delete {
            let Some(member) = unary.argument.get_inner_expression().get_member_expr() else {
                return self.evaluate(&unary.argument, scope).map(|_| Value::Bool(true));
            };
            let object = self.link(member.object(), false, scope)?.map(|(_, object)| object);
            let Some(object) = object.filter(|x| !(member.optional() && x.is_nullish())) else {
                return Ok(Value::Bool(true));
            };
            let key = self.member_key(member, scope)?;
            return self.delete(object, key, self.site(unary.span));
        }
        let value = self.evaluate(&unary.argument, scope)?;
        Ok(match unary.operator {
            UnaryOperator::LogicalNot => {
                value.truth().map_or_else(|x| Value::Unknown(x.computed()), |x| Value::Bool(!x))
            }
            UnaryOperator::UnaryNegation => Value::Number(-self.number_of(value)?),
            UnaryOperator::UnaryPlus => Value::Number(self.number_of(value)?),
            UnaryOperator::BitwiseNot => Value::Number(f64::from(!to_int32(self.number_of(value)?))),
            UnaryOperator::Typeof => Value::String(self.type_of(value)?),
            UnaryOperator::Void | UnaryOperator::Delete => Value::Undefined,
        })
    }

    fn type_of(&self, value: Value<'a>) -> Outcome<&'static str> {
        Ok(match value {
            Value::Undefined => "undefined",
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Unknown(unknown) if unknown.shape != Shape::Object => return Err(Stop::Unknown(unknown)),
            _ if self.is_callable(value) => "function",
            _ => "object",
        })
    }

    pub(super) fn update(&mut self, update: &'a UpdateExpression<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        let site = self.site(update.span);
        let place = self.place(&update.argument, scope)?;
        let old = self.read_place(place, site, scope)?;
        let old = self.operate(BinaryOperator::Multiplication, old, Value::Number(1.0), site)?;
        let step = Value::Number(if update.operator == UpdateOperator::Increment { -1.0 } else { 1.0 });
        let new = self.operate(BinaryOperator::Subtraction, old, step, site)?;
        self.write_place(place, new, site, scope)?;
        Ok(if update.prefix { new } else { old })
    }

    pub(super) fn assignment(
        &mut self,
        assignment: &'a AssignmentExpression<'a>,
        scope: ScopeId,
    ) -> Outcome<Value<'a>> {
        let site = self.site(assignment.span);
        let Some(target) = assignment.left.as_simple_assignment_target() else {
            let value = self.evaluate(&assignment.right, scope)?;
            return self.assign(&assignment.left, value, scope).map(|()| value);
        };
        let place = self.place(target, scope)?;
        if let Place::Variable(name) = place
            && let Some(class) = self.apply_compiled_decorators(name, &assignment.right, scope)?
        {
            return self.write_place(place, class, site, scope).map(|()| class);
        }
        let write = |this: &mut Self, value| this.write_place(place, value, site, scope).map(|()| value);
        let write_right = |this: &mut Self| this.evaluate(&assignment.right, scope).and_then(|x| write(this, x));
        if let Some(operator) = assignment.operator.to_logical_operator() {
            let old = self.read_place(place, site, scope)?;
            return self.short_circuit(operator, old, write_right);
        }
        let Some(operator) = assignment.operator.to_binary_operator() else { return write_right(self) };
        let (old, right) = (self.read_place(place, site, scope)?, self.evaluate(&assignment.right, scope)?);
        let value = self.operate(operator, old, right, site)?;
        write(self, value)
    }
}

fn arithmetic(operator: BinaryOperator, left: f64, right: f64) -> Option<f64> {
    let shift = to_int32(right) as u32 & 31;
    Some(match operator {
        BinaryOperator::Subtraction => left - right,
        BinaryOperator::Multiplication => left * right,
        BinaryOperator::Division => left / right,
        BinaryOperator::Remainder => left % right,
        BinaryOperator::Exponential => {
            let is_whole = left.fract() == 0.0 && right.fract() == 0.0 && right >= 0.0;
            return Some(left.powf(right)).filter(|power| is_whole && power.abs() <= 2_f64.powi(53));
        }
        BinaryOperator::ShiftLeft => f64::from(to_int32(left) << shift),
        BinaryOperator::ShiftRight => f64::from(to_int32(left) >> shift),
        BinaryOperator::ShiftRightZeroFill => f64::from(to_int32(left) as u32 >> shift),
        BinaryOperator::BitwiseOR => f64::from(to_int32(left) | to_int32(right)),
        BinaryOperator::BitwiseXOR => f64::from(to_int32(left) ^ to_int32(right)),
        BinaryOperator::BitwiseAnd => f64::from(to_int32(left) & to_int32(right)),
        _ => return None,
    })
}
