//! The methods that Java gives to a class, an enum or a record without their being written.

use super::calls::Subject;
use super::methods::{CONSTRUCTOR, Code, Method, MethodId};
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Refusal, Value};
use crate::{ClassId, ClassQuery, Instr, SiteKind, Span, UnaryOp};
use faultline_syntax::ast::{BinaryOp, ClassKind, Modifiers};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Generated {
    DefaultConstructor,
    Values,
    ValueOf,
    RecordConstructor,
    Component(String),
    Equals,
    HashCode,
    ToString,
}

impl Lowerer<'_> {
    /// The method of this name that a class gets, unless it has `written` one like it.
    pub(super) fn generated_method(&mut self, class: ClassId, name: &str, written: &[MethodId]) -> Option<Method> {
        let (kind, own) = (self.kind_of(class), self.own_type(class));
        let components = if kind == ClassKind::Record { self.components(class) } else { Vec::new() };
        let (generated, parameters, result) = match (kind, name) {
            (ClassKind::Class | ClassKind::Enum | ClassKind::Anonymous, CONSTRUCTOR) if written.is_empty() => {
                (Generated::DefaultConstructor, Vec::new(), Ty::Void)
            }
            (ClassKind::Enum, "values") => (Generated::Values, Vec::new(), own.pointer()),
            (ClassKind::Enum, "valueOf") => (Generated::ValueOf, vec![Ty::string()], own),
            (ClassKind::Record, CONSTRUCTOR) => {
                (Generated::RecordConstructor, components.into_iter().map(|it| it.1).collect(), Ty::Void)
            }
            (ClassKind::Record, "equals") => (Generated::Equals, vec![Ty::object()], Ty::BOOL),
            (ClassKind::Record, "hashCode") => (Generated::HashCode, Vec::new(), Ty::INT),
            (ClassKind::Record, "toString") => (Generated::ToString, Vec::new(), Ty::string()),
            _ => (Generated::Component(name.to_owned()), Vec::new(), components.into_iter().find(|it| it.0 == name)?.1),
        };
        let is_static = matches!(generated, Generated::Values | Generated::ValueOf);
        written.iter().all(|&id| *self.method(id).parameters != parameters).then(|| Method {
            owner: Some(class),
            name: name.to_owned(),
            code: Code::Generated(generated),
            modifiers: Modifiers { is_public: true, is_static, ..Modifiers::default() },
            variables: Vec::new(),
            parameters: parameters.into(),
            result,
            is_variadic: false,
            takes_object: !is_static && !self.is_one_object(class),
            function: None,
        })
    }

    fn components(&mut self, record: ClassId) -> Vec<(String, Ty)> {
        let count = self.syntax_of(record).map_or(0, |it| it.components.len());
        self.slots(record).0.iter().take(count).map(|it| (it.name.clone(), it.ty.clone())).collect()
    }

    /// Whether a constructor need not be called: it is the default one, of a class with no initial values.
    pub(super) fn does_nothing(&mut self, constructor: MethodId) -> bool {
        let Method { owner: Some(class), code, .. } = self.method(constructor) else { return false };
        if class == ClassId::OBJECT || code != Code::Generated(Generated::DefaultConstructor) {
            return class == ClassId::OBJECT;
        }
        let above = self.superclass(class).filter(|_| self.kind_of(class) != ClassKind::Anonymous);
        let inherited = above.map(|above| self.own_methods(Some(above), CONSTRUCTOR));
        !self.members_of(class).iter().any(|(_, item)| item.initialises_instance())
            && inherited.is_none_or(|all| all.into_iter().any(|id| self.does_nothing(id)))
    }

    pub(super) fn generate(
        &mut self,
        generated: Generated,
        class: ClassId,
        mut values: Vec<Value>,
        span: Span,
    ) -> Lowered<()> {
        let result = match generated {
            Generated::DefaultConstructor => return self.begin_constructor(class, None, span),
            Generated::RecordConstructor => return self.set_components(class, values),
            Generated::Values => self.constants_of(class, span)?,
            Generated::ValueOf => {
                let (base, name) = (self.built_in("Enum"), self.qualified_name(class).replace('$', "."));
                let arguments =
                    vec![self.constants_of(class, span)?, values.remove(0), self.string_literal(&name, span)];
                Value { ty: Ty::of(class), ..self.call_static(base, "constantNamed", arguments, span)? }
            }
            Generated::Component(name) => self.name(&name, span)?,
            Generated::Equals => self.equal_components(class, values.remove(0), span)?,
            Generated::HashCode => {
                let (mut hash, objects) = (self.int(0, span), self.built_in("Objects"));
                for (name, _) in self.components(class) {
                    let (part, factor) = (self.name(&name, span)?, self.int(31, span));
                    let part = self.call_static(objects, "hashCode", vec![part], span)?;
                    let scaled = self.combine(BinaryOp::Mul, hash, factor, span)?;
                    hash = self.combine(BinaryOp::Add, scaled, part, span)?;
                }
                hash
            }
            Generated::ToString => {
                let mut parts = vec![self.string_literal(&format!("{}[", self.class_name(class)), span)];
                for (position, (name, _)) in self.components(class).into_iter().enumerate() {
                    let label = format!("{}{name}=", if position == 0 { "" } else { ", " });
                    parts.extend([self.string_literal(&label, span), self.name(&name, span)?]);
                }
                parts.push(self.string_literal("]", span));
                self.join(parts, span)?
            }
        };
        self.give(result)
    }

    pub(super) fn constants_of(&mut self, class: ClassId, span: Span) -> Lowered<Value> {
        let mut constants = Vec::new();
        for name in self.syntax_of(class).iter().flat_map(|it| &it.constants) {
            let field = self.field_of(class, &name.text).ok_or(Refusal(None))?;
            constants.push(self.read_field(None, field, span)?.expr);
        }
        self.array_of(&Ty::of(class), constants, span)
    }

    pub(super) fn set_components(&mut self, record: ClassId, values: Vec<Value>) -> Lowered<()> {
        for ((name, _), value) in self.components(record).into_iter().zip(values) {
            let span = self.span(value.expr);
            let (this, field) =
                (self.enclosing_object(record, span), self.field_of(record, &name).ok_or(Refusal(None))?);
            let target = self.read_field(this.as_ref(), field, span)?;
            let (site, place) = (self.site(SiteKind::Assignment, span), self.place_of(&target).ok_or(Refusal(None))?);
            self.body.emit(Instr::Assign { site, place, value: value.expr });
        }
        Ok(())
    }

    fn equal_components(&mut self, record: ClassId, other: Value, span: Span) -> Lowered<Value> {
        let (objects, other) = (self.built_in("Objects"), Value { ty: self.own_type(record), ..other });
        let mut holds = self.query(ClassQuery::Is(record), other.expr, span);
        for (name, _) in self.components(record) {
            self.give_false_unless(holds, span);
            let field = self.field_of(record, &name).ok_or(Refusal(None))?;
            let pair = vec![self.name(&name, span)?, self.read_field(Some(&other), field, span)?];
            holds = self.call_for_lowering(Subject::Static(Some(objects)), "equals", pair, span)?.expr;
        }
        Ok(Value { expr: holds, ty: Ty::BOOL })
    }

    fn give_false_unless(&mut self, holds: crate::ExprId, span: Span) {
        let fails = self.node(crate::ExprKind::Unary(UnaryOp::Not, holds), crate::Scalar::Bool, span);
        self.when(fails, |this| _ = this.give(Value { expr: holds, ty: Ty::BOOL }));
    }
}
