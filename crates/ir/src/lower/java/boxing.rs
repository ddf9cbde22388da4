//! Conversions that involve a reference: boxing, unboxing and casts (JLS chapter 5).
//!
//! Every box is a new object, so that the solver can follow its value. `==` makes up for the cache that Java has.

use crate::lower::body::Mark;
use crate::lower::convert::widens;
use crate::lower::types::{BYTE, Ty};
use crate::lower::{Lowered, Lowerer, Value, refuse, refuse_with};
use crate::{ClassId, ClassQuery, CompareOp, ExprId, ExprKind, Scalar, Span, Storage, UnaryOp};
use crate::{Instr, Place};
use faultline_syntax::ast::{self, Expr};

const BOXES: [(&str, Ty); 8] = [
    ("Integer", Ty::INT),
    ("Long", Ty::LONG),
    ("Character", Ty::Char(Scalar::CHAR)),
    ("Boolean", Ty::BOOL),
    ("Double", Ty::DOUBLE),
    ("Float", Ty::Number(Scalar::Float)),
    ("Short", Ty::Number(Scalar::Int { bits: 16, signed: true })),
    ("Byte", Ty::Number(BYTE)),
];

impl Lowerer<'_> {
    /// The primitive type that a box holds.
    pub(in crate::lower) fn primitive_of(&self, ty: &Ty) -> Option<Ty> {
        let class = &self.program.classes[ty.is_object().then(|| self.run_time_class(ty))?];
        BOXES.into_iter().find(|it| class.is_standard && it.0 == class.name).map(|it| it.1)
    }

    /// The type of a box for a primitive type. Any other stays as it is.
    pub(super) fn box_type(&mut self, ty: &Ty) -> Ty {
        let ty = if *ty == Ty::INTEGER { &Ty::INT } else { ty };
        BOXES.iter().find(|it| it.1 == *ty).map_or_else(|| ty.clone(), |it| Ty::of(self.built_in(it.0)))
    }

    /// What a box holds. Any other value stays as it is.
    pub(in crate::lower) fn unboxed(&mut self, value: Value) -> Value {
        let Some(ty) = self.primitive_of(&value.ty) else { return value };
        let span = self.span(value.expr);
        self.test_where_held(value.expr);
        let cell = self.slot(value.expr, 0, "", span);
        self.load(cell, ty, span)
    }

    /// Java unboxes an operand before it evaluates the next. Whether a box is to be opened is known only once all their
    /// types are, so it gets a step here in which [`Self::test_where_held`] can put the test for null.
    pub(in crate::lower) fn keep_box(&mut self, value: &Value, mark: Mark) -> Option<Value> {
        let can_show = self.order_of_crashes_shows() && self.body.world_changed_since(mark);
        self.primitive_of(&value.ty).filter(|_| can_show)?;
        let expr = self.hold_at(value.expr, mark);
        if let ExprKind::Read(Place::Local(local)) = self.program.exprs[expr].kind {
            self.body.held_boxes.insert(local, mark.block);
        }
        Some(Value { expr, ty: value.ty.clone() })
    }

    fn test_where_held(&mut self, boxed: ExprId) -> Option<()> {
        let ExprKind::Read(held @ Place::Local(local)) = self.program.exprs[boxed].kind else { return None };
        let block = self.body.held_boxes.remove(&local)?;
        let holds = |(index, instr): (usize, &Instr)| match *instr {
            Instr::Hold { site, place, value } if place == held => Some((index, site, value)),
            _ => None,
        };
        let (index, site, value) = self.body.drafts[block].instrs.iter().enumerate().rev().find_map(holds)?;
        let value = self.query(ClassQuery::Present, value, self.span(value));
        self.body.drafts[block].instrs[index] = Instr::Hold { site, place: held, value };
        Some(())
    }

    /// The operands of an operator, out of their boxes. One of unknown type is taken to be like the other, or an `int`.
    pub(in crate::lower) fn as_numbers(&mut self, operands: [Value; 2]) -> Lowered<[Value; 2]> {
        let mut operands = operands.map(|it| self.unboxed(it));
        let is_plain = |it: &Value| it.ty.number().is_some();
        let usual = operands.iter().find(|it| is_plain(it)).map_or(Ty::INT, |it| it.ty.clone());
        for operand in operands.iter_mut().filter(|it| it.ty == Ty::Unknown) {
            *operand = Value { expr: self.coerce(operand.clone(), &usual)?, ty: usual.clone() };
        }
        Ok(operands)
    }

    pub(super) fn boxed(&mut self, value: Value) -> Lowered<Value> {
        let span = self.span(value.expr);
        let Some(class) = self.box_type(&value.ty).class().filter(|_| value.ty.number().is_some()) else {
            return Ok(value);
        };
        let ty = self.primitive_of(&Ty::of(class)).unwrap_or(Ty::INT);
        let value = Value { expr: self.coerce(value, &ty)?, ty };
        self.call_static(class, "valueOf", vec![value], span)
    }

    pub(super) fn query(&mut self, query: ClassQuery, object: ExprId, span: Span) -> ExprId {
        let ty = match query {
            ClassQuery::Number => Scalar::INT,
            ClassQuery::Is(_) | ClassQuery::IsCaught => Scalar::Bool,
            ClassQuery::As(_) | ClassQuery::Present => Scalar::Pointer,
        };
        self.node(ExprKind::Class(query, object), ty, span)
    }

    /// A reference as another type, which the run checks.
    pub(super) fn checked(&mut self, value: Value, ty: Ty) -> Value {
        self.checked_at(self.span(value.expr), value, ty)
    }

    fn checked_at(&mut self, span: Span, value: Value, ty: Ty) -> Value {
        let expr = match self.run_time_class(&ty) {
            ClassId::OBJECT => value.expr,
            class => self.query(ClassQuery::As(class), value.expr, span),
        };
        Value { expr, ty }
    }

    /// Takes off the check that the result of a generic method got, where a supertype will do.
    fn unchecked(&self, value: &Value, needed: &Ty) -> ExprId {
        match self.program.exprs[value.expr].kind {
            ExprKind::Class(ClassQuery::As(_), inner)
                if self.span(inner) == self.span(value.expr) && self.run_time_class(needed) == ClassId::OBJECT =>
            {
                inner
            }
            _ => value.expr,
        }
    }

    /// Whether a call can pass a value of one type for another, with or without boxing.
    pub(super) fn converts(&mut self, from: &Ty, to: &Ty, may_box: bool) -> bool {
        match (from.is_reference(), to.is_reference()) {
            (true, true) => self.is_subtype(from, to),
            (false, false) => widens(from, to),
            (true, false) => may_box && self.primitive_of(from).is_some_and(|held| widens(&held, to)),
            (false, true) if *from == Ty::Scanner => true,
            (false, true) => {
                may_box && {
                    let boxed = self.box_type(from);
                    self.is_subtype(&boxed, to)
                }
            }
        }
    }

    /// Converts as an assignment does, or with a span as a cast does. One of the types is a reference.
    pub(in crate::lower) fn convert_reference(&mut self, value: Value, to: &Ty, cast: Option<Span>) -> Lowered<ExprId> {
        let (from, span) = (value.ty.clone(), cast.unwrap_or(self.span(value.expr)));
        let numerically = |this: &mut Self, value, to: &Ty| {
            if cast.is_some() { this.force(value, to, span) } else { this.coerce(value, to) }
        };
        if from == Ty::Scanner || (*to == Ty::Scanner && !from.is_null()) {
            self.foresight.scanners_are_objects = true;
        }
        self.warn_if_elements_differ(&from, to, span);
        match (from.is_reference(), to.is_reference()) {
            _ if *to == Ty::Scanner && from.is_null() => Ok(value.expr),
            (true, true) if self.is_subtype(&from, to) && !self.arguments_clash(&from, to) => {
                Ok(self.unchecked(&value, to))
            }
            (true, true) if from == Ty::Unknown || (cast.is_some() && self.may_overlap(&from, to)) => {
                Ok(self.checked_at(span, value, to.clone()).expr)
            }
            (true, false) if self.primitive_of(&from).is_some() && to.number().is_some() => {
                let held = self.unboxed(value);
                numerically(self, held, to)
            }
            (true, false) if to.number().is_some() && (from == Ty::Unknown || cast.is_some()) => {
                let boxed = self.box_type(to);
                let boxed = Value { expr: self.convert_reference(value, &boxed, Some(span))?, ty: boxed };
                Ok(self.unboxed(boxed).expr)
            }
            (false, true) if self.converts(&from, to, true) && from != Ty::Scanner => Ok(self.boxed(value)?.expr),
            (false, true)
                if let Some(held) = self.primitive_of(to)
                    && (cast.is_some() || (held.scalar().bits() < 32 && self.fits(&value, &held))) =>
            {
                let expr = numerically(self, value, &held)?;
                Ok(self.boxed(Value { expr, ty: held })?.expr)
            }
            _ => self.misfit_reference(&from, to, span),
        }
    }

    /// Whether two generic types plainly hold different things, as `List<String>` and `List<Integer>` do.
    fn arguments_clash(&mut self, from: &Ty, to: &Ty) -> bool {
        let (Ty::Object(_, given), Ty::Object(class, needed)) = (from, to) else { return false };
        if given.is_empty() || self.body.is_standard {
            return false;
        }
        let seen = self.seen_as(from, *class).unwrap_or_default();
        seen.iter().zip(needed.iter()).any(|((_, given), needed)| given.is_object() && !self.may_overlap(given, needed))
    }

    fn misfit_reference(&mut self, from: &Ty, to: &Ty, span: Span) -> Lowered<ExprId> {
        let (message, name) = (self.mismatch(from, to), self.describe(to));
        let help = match (from, to) {
            (Ty::Char(_), _) if to.is_string() => {
                "A `String` is written in double quotes. `\"\" + c` makes one of a `char`.".into()
            }
            (_, Ty::Char(_)) if from.is_string() => {
                "A `char` is written in single quotes. `s.charAt(0)` takes one from a `String`.".into()
            }
            (Ty::Number(_), _) if to.is_string() => "`String.valueOf(x)` gives the text of a value.".into(),
            (_, &Ty::INT) if from.is_string() => "`Integer.parseInt(s)` reads a number from text.".into(),
            _ if from.is_reference()
                && to.is_reference()
                && self.is_subtype(to, from)
                && !self.is_subtype(from, to) =>
            {
                format!("If it is sure to be one, cast it: `({name})`.")
            }
            _ => return refuse(span, message),
        };
        refuse_with(span, message, help)
    }

    /// `==` or `!=` between two references.
    pub(in crate::lower) fn compare_references(
        &mut self,
        op: CompareOp,
        left: Value,
        right: Value,
        span: Span,
    ) -> Lowered<Value> {
        if !self.may_overlap(&left.ty, &right.ty) {
            let [a, b] = [&left, &right].map(|it| self.describe(&it.ty));
            return refuse(span, format!("`{a}` and `{b}` cannot be compared, as no object is both."));
        }
        let is_named = |this: &Self, value: &Value, names: &[&str]| {
            let class = &this.program.classes[this.run_time_class(&value.ty)];
            value.ty.is_object() && class.is_standard && names.contains(&class.name.as_str())
        };
        let may_be_box =
            |it: &Value| self.primitive_of(&it.ty).is_some() || is_named(self, it, &["Object", "Number", "Comparable"]);
        if is_named(self, &left, &["Class"]) && is_named(self, &right, &["Class"]) {
            let [a, b] = [left, right].map(|it| self.slot(it.expr, 0, "", self.span(it.expr)));
            let [a, b] = [a, b].map(|cell| self.load(cell, Ty::INT, self.span(cell)).expr);
            return Ok(self.compare(op, a, b, span));
        } else if self.body.is_standard || !may_be_box(&left) || !may_be_box(&right) {
            return Ok(self.compare(op, left.expr, right.expr, span));
        }
        let boxes = self.built_in("Boxes");
        let same = self.call_static(boxes, "isSame", vec![left, right], span)?;
        let expr = if op == CompareOp::Equal {
            same.expr
        } else {
            self.node(ExprKind::Unary(UnaryOp::Not, same.expr), Scalar::Bool, span)
        };
        Ok(Value { expr, ..same })
    }

    /// The type of `?:` if one of its results is a reference (JLS 15.25). It is `None` if both count as numbers.
    pub(in crate::lower) fn reference_arms(&mut self, a: &Ty, b: &Ty) -> Option<Ty> {
        let is_number = |ty: &Ty| ty.number().is_some() || self.primitive_of(ty).is_some();
        if a != b && is_number(a) && is_number(b) {
            return None;
        }
        let (a, b) = (self.box_type(a), self.box_type(b));
        Some(self.intersection_of_supertypes(&a, &b))
    }

    pub(in crate::lower) fn instance_test(
        &mut self,
        operand: &Expr,
        ty: &ast::Type,
        name: Option<&ast::Name>,
        span: Span,
    ) -> Lowered<Value> {
        let (mut value, wanted) = (self.value(operand)?, self.resolve(ty)?);
        if !value.ty.is_reference() || !wanted.is_reference() || !self.may_overlap(&value.ty, &wanted) {
            return refuse(
                span,
                format!("`{}` can never be an instance of `{}`.", self.describe(&value.ty), self.describe(&wanted)),
            );
        }
        value.expr = self.unchecked(&value, &Ty::object());
        let object = if name.is_some() { self.hold_if_fragile(value.expr) } else { value.expr };
        let condition = self.query(ClassQuery::Is(self.run_time_class(&wanted)), object, span);
        if let Some(name) = name {
            let (local, otherwise) =
                (self.local(name, &wanted, Storage::Register), self.integer(0, Scalar::Pointer, span));
            let matched = self.node(ExprKind::Choose { condition, then: object, otherwise }, Scalar::Pointer, span);
            self.set(local, matched);
            self.declare_pattern(name, local, wanted);
        }
        Ok(Value { expr: condition, ty: Ty::BOOL })
    }
}
