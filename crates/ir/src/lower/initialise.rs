//! Initial values: one assignment for a scalar, and one for each element of a list.

use super::scope::Variable;
use super::types::{BYTE, Length, Ty, is_variable};
use super::{Lowered, Lowerer, Value, refuse, refuse_with};
use crate::{ExprId, ExprKind, Instr, MAX_CELLS, Place, Scalar, SiteKind, Span, Storage};
use faultline_syntax::ast::{self, Designator, Element};
use std::iter::Peekable;
use std::slice::Iter;

/// A part of a C object that an initialiser names.
struct Slot<'e> {
    /// The element or field taken at each level.
    path: Vec<u32>,
    source: Source<'e>,
}

enum Source<'e> {
    Expr(&'e ast::Expr),
    /// A character of a string.
    Byte(u8, Span),
}

/// The slots found so far, and the path to the part being read.
#[derive(Default)]
struct Plan<'e> {
    slots: Vec<Slot<'e>>,
    path: Vec<u32>,
}

impl Lowerer<'_> {
    pub(super) fn initialise(&mut self, declaration: &ast::Variable, variable: &Variable) -> Lowered<()> {
        let Some(value) = &declaration.value else { return Ok(()) };
        let target = self.variable(variable, &declaration.name.text, declaration.name.span)?;
        let is_list = matches!(value.kind, ast::ExprKind::List(_));
        if matches!(target.ty, Ty::Array(..)) || (is_list && !self.is_java()) {
            self.fill(&target, value)
        } else {
            self.initialise_part(&target, value, declaration.span)
        }
    }

    pub(super) fn initialise_part(&mut self, target: &Value, value: &ast::Expr, span: Span) -> Lowered<()> {
        self.at_site(SiteKind::Assignment, span, |this, site| {
            let value = match (&value.kind, &target.ty) {
                (ast::ExprKind::List(elements), _) => this.java_list(&target.ty, elements, value.span)?.expr,
                _ => this.value_as(value, &target.ty)?,
            };
            match this.place_of(target) {
                Some(Place::Cell(to)) if target.ty.is_aggregate() => this.store(to, value, &target.ty, Some(span))?,
                Some(place) => this.body.emit(Instr::Assign { site, place, value }),
                None => return refuse(span, "This cannot be given a value."),
            }
            Ok(())
        })
    }

    /// Java's `{1, 2}`, as a new array of type `ty`.
    pub(super) fn java_list(&mut self, ty: &Ty, elements: &[Element], span: Span) -> Lowered<Value> {
        let Ty::Pointer(element) = ty else {
            return refuse(span, format!("A list in braces makes an array, but `{}` is needed.", self.describe(ty)));
        };
        let length = self.integer(elements.len() as i128, Scalar::INT, span);
        let array = self.new_array(element, vec![length], span);
        for (position, Element { value, .. }) in (0..).zip(elements) {
            let index = self.integer(position, Scalar::INT, value.span);
            let cell = self.element(&array, index, value.span)?;
            self.initialise_part(&cell, value, value.span)?;
        }
        Ok(array)
    }

    pub(super) fn new_array(&mut self, element: &Ty, lengths: Vec<ExprId>, span: Span) -> Value {
        let (target, array) = self.temporary(element.clone().pointer(), span);
        let (site, element) = (self.current_site(), self.publish(element));
        self.body.emit(Instr::NewArray { site, target, element, lengths });
        array
    }

    pub(super) fn temporary_object(&mut self, ty: Ty, span: Span) -> Lowered<Value> {
        let (site, held) = (self.current_site(), self.publish(&ty));
        let local = self.body.temporary(held, span);
        self.body.locals[local].storage = Storage::Memory;
        let cells = Some(self.cells(&ty, span)?);
        self.body.emit(Instr::Declare { site, local, cells, zeroed: true });
        let pointer = self.read_local(local, Scalar::Pointer, span);
        Ok(self.load(pointer, ty, span))
    }

    /// C's `(struct point) {1, 2}`: an object without a name, which lives as a local does.
    pub(super) fn compound_literal(&mut self, ty: Ty, list: &ast::Expr, span: Span) -> Lowered<Value> {
        self.require_code(span, "make an object")?;
        let ty = match &ty {
            Ty::Array(element, Length::Unknown) => {
                Ty::Array(element.clone(), Length::Fixed(self.initialised_length(&ty, list)?))
            }
            _ => ty,
        };
        let object = self.temporary_object(ty, span)?;
        if let Some(local) = self.body.locals.values_mut().next_back() {
            local.name = "the literal".to_owned();
        }
        self.fill(&object, list)?;
        Ok(object)
    }

    /// The length that an initial value gives to an array declared without one.
    pub(super) fn initialised_length(&mut self, ty: &Ty, value: &ast::Expr) -> Lowered<u32> {
        let mut plan = Plan::default();
        self.plan(ty, value, &mut plan)?;
        Ok(plan.slots.iter().map(|slot| slot.path[0] + 1).max().unwrap_or(0))
    }

    fn fill(&mut self, object: &Value, value: &ast::Expr) -> Lowered<()> {
        if is_variable(&object.ty) {
            return refuse(value.span, "An array whose length is not a constant cannot have an initial value.");
        }
        let mut plan = Plan::default();
        self.plan(&object.ty, value, &mut plan)?;
        for Slot { path, source } in plan.slots {
            let (Source::Expr(&ast::Expr { span, .. }) | Source::Byte(_, span)) = source;
            self.check_size(span)?;
            let part = path.iter().try_fold(object.clone(), |whole, &position| self.part(&whole, position, span))?;
            match (source, self.place_of(&part)) {
                (Source::Expr(value), _) => self.initialise_part(&part, value, span)?,
                (Source::Byte(byte, _), Some(place)) if byte != 0 => {
                    let value = self.node(ExprKind::Constant(byte.into()), part.ty.scalar(), span);
                    let site = self.site(SiteKind::Assignment, span);
                    self.body.emit(Instr::Assign { site, place, value });
                }
                (Source::Byte(..), _) => {}
            }
        }
        Ok(())
    }

    /// Finds the slots of a value that stands for a whole `ty`.
    fn plan<'e>(&mut self, ty: &Ty, value: &'e ast::Expr, plan: &mut Plan<'e>) -> Lowered<()> {
        match (&value.kind, ty) {
            (ast::ExprKind::String(bytes), Ty::Array(_, length)) if is_text(ty) => {
                let room = if let Length::Fixed(length) = length { *length } else { MAX_CELLS + 1 };
                if bytes.len() > room as usize {
                    self.warn(value.span, format!("This string is longer than the array, which holds {room}."));
                }
                for (position, &byte) in (0..room).zip(bytes.iter().chain(&[0])) {
                    let path = [plan.path.as_slice(), &[position]].concat();
                    plan.slots.push(Slot { path, source: Source::Byte(byte, value.span) });
                }
            }
            (ast::ExprKind::List(elements), _) => {
                let mut rest = elements.iter().peekable();
                let is_whole = |first: &&Element| !ty.is_aggregate() || is_text_for(ty, &first.value);
                match rest.next_if(is_whole) {
                    Some(first) => self.plan(ty, &first.value, plan)?,
                    None => self.plan_parts(ty, &mut rest, true, plan)?,
                }
                if let Some(extra) = rest.next() {
                    self.warn(extra.value.span, "There are more values than places for them. The rest are ignored.");
                }
            }
            (_, Ty::Array(..)) => {
                return refuse_with(value.span, "An array cannot start as one value.", "Write a list, as in `{1, 2}`.");
            }
            _ => plan.slots.push(Slot { path: plan.path.clone(), source: Source::Expr(value) }),
        }
        Ok(())
    }

    /// Takes values for the parts of `ty`. Without braces of its own, it takes only as many as it needs.
    fn plan_parts<'e>(
        &mut self,
        ty: &Ty,
        rest: &mut Peekable<Iter<'e, Element>>,
        has_braces: bool,
        plan: &mut Plan<'e>,
    ) -> Lowered<()> {
        let mut position = 0;
        while let Some(&Element { designator, value }) = rest.peek().as_ref() {
            match designator {
                Some(designator) if has_braces => position = self.designated(ty, designator)?,
                Some(_) if position > 0 => break,
                _ => {}
            }
            let Some(part) = self.part_type(ty, position, value.span)? else { break };
            plan.path.push(position);
            let is_whole = match (&part, &value.kind) {
                (_, ast::ExprKind::List(_)) | (Ty::Array(_, Length::Fixed(0)), _) => true,
                (Ty::Array(..), _) => is_text_for(&part, value),
                (Ty::Struct(_), _) => self.type_of(value)? == part,
                _ => true,
            };
            if is_whole {
                rest.next();
                self.plan(&part, value, plan)?;
            } else {
                self.plan_parts(&part, rest, false, plan)?;
            }
            plan.path.pop();
            position += 1;
        }
        Ok(())
    }

    fn designated(&mut self, ty: &Ty, designator: &Designator) -> Lowered<u32> {
        match (designator, ty) {
            (Designator::Field(name), _) => self.field_position(ty, name),
            (Designator::Index(index), Ty::Array(..)) => match u32::try_from(self.integer_constant(index)?) {
                Ok(position) if self.part_type(ty, position, index.span)?.is_some() => Ok(position),
                _ => refuse(index.span, "This index is outside the array."),
            },
            (Designator::Index(index), _) => refuse(index.span, "Only an array's elements have an index."),
        }
    }

    /// The type of an element or a field, if there is one at that position.
    pub(super) fn part_type(&mut self, ty: &Ty, position: u32, span: Span) -> Lowered<Option<Ty>> {
        Ok(match ty {
            Ty::Array(element, Length::Fixed(length)) => (position < *length).then(|| Ty::clone(element)),
            Ty::Array(element, _) => (position <= MAX_CELLS).then(|| Ty::clone(element)),
            Ty::Struct(index) => self.record(*index, span)?.types.get(position as usize).cloned(),
            _ => None,
        })
    }
}

fn is_text(ty: &Ty) -> bool {
    matches!(ty, Ty::Array(element, _) if element.scalar().bits() == BYTE.bits())
}

fn is_text_for(ty: &Ty, value: &ast::Expr) -> bool {
    is_text(ty) && matches!(value.kind, ast::ExprKind::String(_))
}
