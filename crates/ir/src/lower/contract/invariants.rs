//! The invariants of a class or a file, and which functions they bind.

use crate::lower::java::Within;
use crate::lower::scope::{Binding, Variable};
use crate::lower::types::Ty;
use crate::lower::{Lowerer, Mode, Value};
use crate::{
    ClassId, Clause, CompareOp, ExprId, ExprKind, Function, FunctionKind, GlobalId, LocalId, LogicOp, Place, SiteKind,
    Span,
};
use faultline_syntax::ast::{self, Item};

/// An input gives an `Integer` for a parameter of one of these classes.
const STOOD_IN_FOR: [&str; 3] = ["Object", "Number", "Comparable"];

impl Lowerer<'_> {
    /// Lowers them as part of the initialiser, once every function is known.
    pub(in crate::lower) fn invariants(&mut self) {
        let instance_fields = self.instance_fields();
        for item in &self.unit.items {
            let Item::Invariant(written) = item else { continue };
            let class = self.class_at(written.span);
            if self.unit.owner(item).is_some() && !class.is_some_and(|class| self.is_one_object(class)) {
                continue;
            }
            self.body.within = Within::class(class);
            let owners: Vec<_> = self.program.functions.keys().skip(1).map(|id| self.owner_of(id)).collect();
            let Some(clause) = self.clause(written, SiteKind::Invariant, Mode::OnEntry) else { continue };
            let needs_receiver = self.reads_any(clause, &instance_fields);
            for ((definition, owner), function) in
                self.definitions.iter().zip(owners).zip(self.program.functions.values_mut().skip(1))
            {
                let is_foreign = owner != class
                    || function.kind == FunctionKind::Nested
                    || (needs_receiver && definition.modifiers.is_static);
                if is_foreign || definition.contract.is_helper || definition.modifiers.is_model {
                    function.exempt_from.push(clause.site);
                } else if function.public || definition.is_constructor {
                    // The invariant is part of its contract.
                    function.specified = true;
                }
            }
            self.program.invariants.push(clause);
        }
    }

    /// Gives a method of a class with objects the invariants of its own, and lets it assume those of its parameters.
    pub(super) fn object_invariants(&mut self, definition: &ast::Function, to: &mut Function) {
        if definition.contract.is_helper || definition.modifiers.is_model || !self.is_java() {
            return;
        }
        if let Some(class) = self.body.within.class.filter(|&class| !self.is_one_object(class)) {
            to.invariants = self.invariants_of(class, self.body.this);
            to.specified |= !to.invariants.is_empty()
                && (to.public || definition.is_constructor)
                && to.kind != FunctionKind::Nested;
        }
        for parameter in &definition.parameters {
            let Some(Binding::Variable(Variable { argument: Some(local), ty, .. })) =
                self.lookup_local(&parameter.name.text).cloned()
            else {
                continue;
            };
            to.takes_any_class |= ty.has_variable();
            let is_open =
                ty.class().is_some_and(|class| STOOD_IN_FOR.contains(&self.program.classes[class].name.as_str()));
            if is_open && !self.body.is_standard && *self.body.locals[local].ty.part(0) == crate::Type::Void {
                let integer = self.built_in("Integer");
                self.note_made(integer);
                (self.body.locals[local].ty, to.takes_any_class) = (self.publish(&Ty::of(integer)), true);
            }
            let object = Value { expr: self.read_local(local, ty.scalar(), parameter.name.span), ty };
            // No object of the library's other classes can be made up, and null is no fair input in its place.
            // Nor is the empty list one, under a contract, unless that says `nullable`.
            let target = self.body.locals[local].ty.part(0);
            if (*target == crate::Type::Void
                || (to.specified && object.ty.is_object() && target.resolved().links_to_itself()))
                && !parameter.is_nullable
                && let Ok(condition) = self.truth(object.clone())
            {
                to.assumed.push(Clause { site: self.site(SiteKind::Requires, parameter.span), condition });
            }
            to.assumed.extend(self.invariants_of_parameter(local, &object.ty, parameter.name.span));
            for clause in self.invariants_of_parameter(local, &object.ty, parameter.name.span) {
                self.read_as_on_entry(local, clause.condition);
                to.kept.push(clause);
            }
        }
    }

    fn invariants_of_parameter(&mut self, local: LocalId, ty: &Ty, span: Span) -> Vec<Clause> {
        let mut clauses = ty.class().map(|class| self.invariants_of(class, Some(local))).unwrap_or_default();
        for Clause { condition, .. } in &mut clauses {
            let object = self.read_local(local, ty.scalar(), span);
            let is_given = self.against_zero(CompareOp::NotEqual, object);
            *condition = self.joined(LogicOp::Implies, is_given, *condition, self.span(*condition));
        }
        clauses
    }

    /// The body may assign another object to the parameter, and it is the given one that matters.
    fn read_as_on_entry(&mut self, parameter: LocalId, condition: ExprId) {
        for part in Vec::from_iter(self.program.subexpressions(condition)) {
            if matches!(self.program.exprs[part].kind, ExprKind::Read(Place::Local(it)) if it == parameter) {
                let read = self.program.exprs.push(self.program.exprs[part].clone());
                self.program.exprs[part].kind = ExprKind::Old(read);
            }
        }
    }

    /// The invariants that a class has or inherits, of the object in a local. Without one, they are those of no object.
    fn invariants_of(&mut self, class: ClassId, object: Option<LocalId>) -> Vec<Clause> {
        let (this, mut clauses) = (std::mem::replace(&mut self.body.this, object), Vec::new());
        for owner in self.ancestors(class) {
            for (_, item) in self.members_of(owner) {
                let Item::Invariant(written) = item else { continue };
                self.elsewhere(Within::class(Some(owner)), |this| {
                    this.scoped(written.span, |this| {
                        if object.is_some()
                            || this
                                .in_mode(Mode::OnEntry, |this| this.condition_with_objects(&written.condition))
                                .is_ok()
                        {
                            clauses.extend(this.clause(written, SiteKind::Invariant, Mode::OnEntry));
                        }
                    });
                });
            }
        }
        self.body.this = this;
        clauses
    }

    fn reads_any(&self, clause: Clause, globals: &[GlobalId]) -> bool {
        let is_among = |part| matches!(self.program.exprs[part].kind, ExprKind::Global(it) if globals.contains(&it));
        self.program.subexpressions(clause.condition).any(is_among)
    }
}
