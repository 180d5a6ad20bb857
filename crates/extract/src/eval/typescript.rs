//! What TypeScript adds at run time, and the constants that a `.d.ts` file spells out in types.

use oxc_ast::ast::{
    Declaration, Statement, TSEnumDeclaration, TSLiteral, TSNamespaceDeclaration, TSNamespaceDeclarationBody,
    TSSignature, TSType, VariableDeclarator,
};
use oxc_span::GetSpan;

use super::scope::ScopeId;
use super::syntax::declared_names;
use super::timing::Slot;
use super::value::Property;
use super::{Evaluator, Kind, ObjectId, Outcome, Site, Unknown, Value};

impl<'a> Evaluator<'a> {
    /// The object of an enum or namespace. Declarations of one name merge.
    fn merged_object(&mut self, name: &'a str, site: Site, scope: ScopeId) -> ObjectId {
        let existing = self.declared(scope, name).and_then(Value::as_object);
        let id = existing.unwrap_or_else(|| self.allocate(Kind::Plain, site));
        self.declare(scope, name, Value::Object(id));
        id
    }

    pub(super) fn declare_enum(&mut self, declaration: &'a TSEnumDeclaration<'a>, scope: ScopeId) -> Outcome<()> {
        let id = self.merged_object(declaration.id.name.as_str(), self.site(declaration.span), scope);
        self.scoped(scope, |this, scope| {
            let mut value = Value::Number(-1.0);
            for member in &declaration.body.members {
                let (name, site) = (member.id.static_name().as_str(), this.site(member.span));
                value = match &member.initializer {
                    Some(initializer) => this.evaluate(initializer, scope)?,
                    None => {
                        let next = this.number_of(value).map(|previous| Value::Number(previous + 1.0));
                        this.or_unknown(next)?
                    }
                };
                this.declare(scope, name, value);
                this.define(id, name, Property::new(value, site));
                if let Value::Number(_) = value {
                    let number = this.text_of(value)?;
                    this.define(id, number, Property::new(Value::String(name), site));
                }
                this.object_mut(id).more = this.object(id).more.or(value.as_unknown().map(Unknown::computed));
            }
            Ok(())
        })
    }

    pub(super) fn declare_namespace(
        &mut self,
        namespace: &'a TSNamespaceDeclaration<'a>,
        scope: ScopeId,
    ) -> Outcome<()> {
        let site = self.site(namespace.span);
        let id = self.merged_object(namespace.id.name.as_str(), site, scope);
        self.scoped(scope, |this, scope| {
            let mut exported = Vec::new();
            match &namespace.body {
                TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                    this.nested(|this| this.declare_namespace(inner, scope))?;
                    exported.push(inner.id.name.as_str());
                }
                TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                    this.hoist_variables(&block.body, scope)?;
                    this.run_all(&block.body, scope)?;
                    let is_ambient = namespace.declare || this.module(this.frame.module).is_declarations;
                    for statement in &block.body {
                        let declaration = match statement {
                            Statement::ExportDeclaration(export) => Some(&export.declaration),
                            other => other.as_declaration().filter(|_| is_ambient),
                        };
                        let names = declaration.map(declared_names).unwrap_or_default();
                        // Such a variable and its property are one, and here they would be two.
                        if matches!(declaration, Some(Declaration::VariableDeclaration(x)) if !x.kind.is_const()) {
                            for name in &names {
                                let cause =
                                    this.unknown("the reader does not follow `{}` out of its namespace", name, site);
                                let value = this.reaching(cause, this.local(scope, name).as_slice());
                                this.declare(scope, name, Value::Unknown(value));
                                this.timing.unsettled.insert(Slot::Variable(scope, name), cause);
                                this.timing.unsettled.insert(Slot::Member(id, name), cause);
                                this.captures += 1;
                            }
                        }
                        exported.extend(names);
                    }
                }
            }
            for name in exported {
                this.local(scope, name).into_iter().for_each(|value| this.define(id, name, Property::new(value, site)));
            }
            Ok(())
        })
    }

    /// The value of `declare const name: type`.
    pub(super) fn declared_value(
        &mut self,
        declarator: &'a VariableDeclarator<'a>,
        scope: ScopeId,
    ) -> Outcome<Value<'a>> {
        let name = self.source(declarator.id.span());
        let unknown = self.unknown("`{}` is declared without its value", name, self.site(declarator.span));
        match &declarator.type_annotation {
            Some(annotation) => self.only_value(&annotation.type_annotation, Value::Unknown(unknown), scope),
            None => Ok(Value::Unknown(unknown)),
        }
    }

    /// The one value that has this type, else `unknown`.
    fn only_value(&mut self, of: &'a TSType<'a>, unknown: Value<'a>, scope: ScopeId) -> Outcome<Value<'a>> {
        let site = self.site(of.span());
        self.nested(|this| match of {
            TSType::TSLiteralType(literal) => match &literal.literal {
                TSLiteral::StringLiteral(literal) => Ok(Value::String(literal.value.as_str())),
                TSLiteral::NumericLiteral(literal) => Ok(Value::Number(literal.value)),
                TSLiteral::BooleanLiteral(literal) => Ok(Value::Bool(literal.value)),
                TSLiteral::UnaryExpression(unary) => {
                    let value = this.unary(unary, scope);
                    this.or_unknown(value)
                }
                _ => Ok(unknown),
            },
            TSType::TSNullKeyword(_) => Ok(Value::Null),
            TSType::TSTypeOperatorType(inner) if matches!(inner.type_annotation, TSType::TSTupleType(_)) => {
                this.only_value(&inner.type_annotation, unknown, scope)
            }
            TSType::TSTupleType(tuple) => {
                let mut items = Vec::new();
                for element in &tuple.element_types {
                    let Some(element) = element.as_ts_type() else { return Ok(unknown) };
                    items.push(this.only_value(element, unknown, scope)?);
                }
                Ok(this.new_array(items, site))
            }
            TSType::TSTypeLiteral(literal) => {
                let id = this.allocate(Kind::Plain, site);
                for member in &literal.members {
                    let TSSignature::TSPropertySignature(member) = member else { return Ok(unknown) };
                    let key = this.property_key(&member.key, scope)?;
                    let (Ok(key), Some(annotation)) = (key, &member.type_annotation) else { return Ok(unknown) };
                    let value = this.only_value(&annotation.type_annotation, unknown, scope)?;
                    this.define(id, key, Property::new(if member.optional { unknown } else { value }, site));
                }
                Ok(Value::Object(id))
            }
            _ => Ok(unknown),
        })
    }
}
