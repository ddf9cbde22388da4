//! From the plain form in which an input gives a collection or an enum, to the object that the program works with.

use super::bodies::Job;
use super::calls::Subject;
use super::layout::Holds;
use crate::lower::scope::{Binding, Declared, Variable};
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Value};
use crate::{
    BinaryOp, CallForm, Check, ClassId, CompareOp, ExprId, ExprKind, FuncId, Function, FunctionKind, Instr, LogicOp,
    Role, Scalar, Span,
};
use faultline_syntax::ast::{self, ClassKind};

/// The first of these that is of the declared type holds an input.
const USUAL: [&str; 6] = ["ArrayList", "HashSet", "HashMap", "LinkedList", "TreeSet", "TreeMap"];

impl Lowerer<'_> {
    /// The function that adapts an input of this type, if it needs one.
    pub(in crate::lower) fn adapter(&mut self, ty: &Ty) -> Option<FuncId> {
        if let Some(known) = self.tables.java.adapters.iter().find(|it| it.0 == *ty) {
            return Some(known.1);
        }
        let is_needed = match ty {
            Ty::Pointer(element) => self.adapter(element).is_some(),
            &Ty::Object(class, _) => {
                self.kind_of(class) == ClassKind::Enum || (self.holds(ty).is_some() && self.holder(class).is_some())
            }
            _ => false,
        };
        let function = is_needed.then(|| self.add_job(Job::Adapter(ty.clone()), None, Ty::object()).ok())??;
        self.tables.java.adapters.push((ty.clone(), function));
        Some(function)
    }

    /// Lets an input give the arguments of the function that has just been lowered.
    pub(in crate::lower) fn adapt_parameters(&mut self, function: &mut Function) {
        if !self.is_java() || function.kind == FunctionKind::Nested || function.role != Role::Code {
            return;
        }
        let argument_type = |it: &Declared| match &it.binding {
            Binding::Variable(Variable { argument: Some(_), ty, .. }) => Some(ty.clone()),
            _ => None,
        };
        let mut types: Vec<_> = self.tables.variables[self.body.id].iter().filter_map(argument_type).collect();
        types.extend(self.body.within.class.filter(|_| function.parameters.len() > types.len()).map(Ty::of));
        function.adapters =
            types.iter().enumerate().filter_map(|(position, ty)| Some((position, self.adapter(ty)?))).collect();
        let takes_object = function.form == CallForm::Method && function.receiver.is_none();
        if let Some(class) =
            self.body.within.class.filter(|_| takes_object && !function.specified && function.invariants.is_empty())
        {
            function.adapters.extend(self.default_object(class).map(|maker| (function.parameters.len() - 1, maker)));
        }
    }

    /// The adapter that gives a method a new object in place of null, if its class can make one from nothing.
    fn default_object(&mut self, class: ClassId) -> Option<FuncId> {
        if let Some(known) =
            self.tables.java.jobs.iter().find(|it| matches!(it.1, Job::DefaultObject(own) if *own == class))
        {
            return Some(*known.0);
        }
        let is_plain =
            self.kind_of(class) == ClassKind::Class && !self.is_abstract(class) && !self.info(class).has_outer_object;
        let mut constructors =
            self.own_methods(Some(class), super::methods::CONSTRUCTOR).into_iter().map(|id| self.method(id));
        let can_be_made =
            is_plain && constructors.any(|it| it.parameters.is_empty() && it.code != super::methods::Code::Refused);
        can_be_made.then(|| self.add_job(Job::DefaultObject(class), None, Ty::object()).ok())?
    }

    pub(super) fn default_object_body(&mut self, class: ClassId, given: &Value, span: Span) -> Lowered<()> {
        let is_given = self.against_zero(CompareOp::NotEqual, given.expr);
        self.when(is_given, |this| _ = this.give(given.clone()));
        let made = self.new_without_arguments(class, span)?;
        self.give(made)
    }

    /// Lets an input give the fields of the program's classes.
    pub(in crate::lower) fn adapt_fields(&mut self) {
        for class in self.own_classes().into_iter().filter(|&class| !self.is_one_object(class)).collect::<Vec<_>>() {
            let slots = (0..).zip(self.all_slots(class)).collect::<Vec<_>>();
            let adapters =
                slots.into_iter().filter_map(|(offset, (_, field))| Some((offset, self.adapter(&field.ty)?)));
            self.program.classes[class].adapters = adapters.collect();
            self.reach_maker_of_arrays(class);
        }
    }

    /// An input's arrays keep the lengths that the constructors give them. So if a field starts as an array, the
    /// constructor is needed even where none is written and nothing makes an object.
    fn reach_maker_of_arrays(&mut self, class: ClassId) {
        let starts_as_array = |field: &ast::Variable| {
            let value = field.value.as_ref().filter(|_| !field.modifiers.is_static);
            value.is_some_and(|it| matches!(it.kind, ast::ExprKind::NewArray { .. } | ast::ExprKind::List(_)))
        };
        let has_array = |item: &ast::Item| matches!(item, ast::Item::Variables(all) if all.iter().any(starts_as_array));
        let is_member = self.syntax_of(class).is_some_and(|it| it.free_names.is_none());
        if is_member && self.members_of(class).iter().any(|(_, item)| has_array(item)) {
            for constructor in self.own_methods(Some(class), super::methods::CONSTRUCTOR) {
                _ = self.function_of(constructor);
            }
        }
    }

    fn holder(&mut self, declared: ClassId) -> Option<ClassId> {
        if !self.is_abstract(declared) {
            return Some(declared).filter(|_| self.class_name(declared) != "EnumMap");
        }
        USUAL
            .into_iter()
            .map(|name| self.built_in(name))
            .collect::<Vec<_>>()
            .into_iter()
            .find(|&class| self.extends(class, declared))
    }

    pub(super) fn adapter_body(&mut self, ty: &Ty, given: &Value, span: Span) -> Lowered<()> {
        let is_null = self.against_zero(CompareOp::Equal, given.expr);
        self.when(is_null, |this| _ = this.give(given.clone()));
        let class = self.run_time_class(ty);
        let made = match (ty, self.holds(ty), self.holder(class)) {
            (Ty::Pointer(element), ..) => {
                let array = Value { expr: given.expr, ty: Ty::object().pointer() };
                self.for_each(&array, span, |this, cell| {
                    let (site, value) = (this.current_site(), this.adapted(element, cell.expr, span)?.expr);
                    this.place_of(&cell)
                        .into_iter()
                        .for_each(|place| this.body.emit(Instr::Hold { site, place, value }));
                    Ok(())
                })?;
                array
            }
            (_, Some(holds), Some(holder)) => self.collection(given, &holds, holder, span)?,
            _ => self.constant_at(class, given, span)?,
        };
        self.give(made)
    }

    fn collection(&mut self, given: &Value, holds: &Holds, holder: ClassId, span: Span) -> Lowered<Value> {
        let made = Value { ty: Ty::of(holder), ..self.new_without_arguments(holder, span)? };
        let element = if let Holds::Elements(element) = holds { self.plain(element) } else { Ty::object() };
        self.for_each(&Value { expr: given.expr, ty: element.pointer() }, span, |this, item| {
            let (name, values) = match holds {
                Holds::Elements(element) => ("add", vec![this.adapted(element, item.expr, span)?]),
                Holds::Entries(key, value) => {
                    let mut part = |offset, ty| {
                        let (cell, plain) = (this.slot(item.expr, offset, "", span), this.plain(ty));
                        let read = this.load(cell, plain, span);
                        this.adapted(ty, read.expr, span)
                    };
                    ("put", vec![part(0, key)?, part(1, value)?])
                }
            };
            this.call_for_lowering(Subject::Object(made.clone()), name, values, span).map(drop)
        })?;
        Ok(made)
    }

    fn adapted(&mut self, ty: &Ty, plain: ExprId, span: Span) -> Lowered<Value> {
        let value = Value { expr: plain, ty: self.plain(ty) };
        match self.adapter(ty) {
            Some(adapter) => self.call_function(adapter, vec![plain], Ty::object(), span),
            None if self.program.exprs[plain].ty == Scalar::Pointer => Ok(Value { ty: Ty::object(), ..value }),
            None => self.boxed(value),
        }
    }

    /// An input gives a constant of an enum by its position.
    fn constant_at(&mut self, class: ClassId, given: &Value, span: Span) -> Lowered<Value> {
        let (cell, constants) = (self.slot(given.expr, 0, "", span), self.constants_of(class, span)?);
        let (position, length) =
            (self.load(cell, Ty::INT, span).expr, self.node(ExprKind::Length(constants.expr), Scalar::INT, span));
        let (is_from, is_below) = (
            self.against_zero(CompareOp::GreaterOrEqual, position),
            self.compare(CompareOp::Less, position, length, span),
        );
        let (site, condition) = (self.current_site(), self.joined(LogicOp::And, is_from, is_below.expr, span));
        self.body.emit(Instr::Check { site, check: Check::Assume, condition });
        self.element(&constants, position, span)
    }

    fn for_each(
        &mut self,
        array: &Value,
        span: Span,
        each: impl FnOnce(&mut Self, Value) -> Lowered<()>,
    ) -> Lowered<()> {
        let [zero, one] = [0, 1].map(|number| self.int(number, span).expr);
        let ((local, index), length) = (self.counter(zero), self.node(ExprKind::Length(array.expr), Scalar::INT, span));
        let (goes_on, mut lowered) = (self.compare(CompareOp::Less, index, length, span).expr, Ok(()));
        self.repeat(goes_on, |this| {
            lowered = this.element(array, index, span).and_then(|element| each(this, element));
            let next = this.apply(BinaryOp::Add, index, one);
            this.set(local, next);
        });
        lowered
    }
}
