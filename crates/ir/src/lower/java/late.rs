//! The static fields of a class that are set at its first use, and not before the run (JLS 12.4.1).

use super::Within;
use super::bodies::Job;
use crate::lower::types::Ty;
use crate::lower::{Lowerer, Mode};
use crate::{ClassId, ExprKind, Instr, Place, Scalar, SiteKind, Span};
use faultline_syntax::ast::{self, ClassKind, Item};

impl<'a> Lowerer<'a> {
    pub(in crate::lower) fn initialise_late(&mut self, class: ClassId) {
        if self.info(class).late_initialiser.is_none() {
            self.info(class).late_initialiser = self.add_job(Job::LateInitialiser(class), None, Ty::Void).ok();
        }
    }

    /// Declares the static fields of a class that stands inside code.
    pub(super) fn declare_late_statics(&mut self, class: ClassId, members: &[(usize, &'a Item)]) {
        let mut has_any = members.iter().any(|it| matches!(it.1, Item::Initialiser { is_static: true, .. }));
        for field in self.field_declarations(class) {
            if self.is_kept_once(class, field) {
                has_any = true;
                self.elsewhere(Within::class(Some(class)), |this| this.declare_global(field));
            }
        }
        if has_any {
            self.initialise_late(class);
        }
    }

    /// Whether a field gets its value before the run, as a constant does, although its class is initialised late.
    pub(super) fn is_set_early(&self, field: &ast::Variable) -> bool {
        !self.body.is_standard && self.set_early.contains(&field.name.span)
    }

    /// Initialises a class that other code is about to use.
    pub(super) fn use_class(&mut self, class: ClassId, span: Span) {
        if self.body.within.class != Some(class) {
            self.initialise_class(class, span);
        }
    }

    pub(in crate::lower) fn initialise_class(&mut self, class: ClassId, span: Span) {
        if self.mode != Mode::Code || self.program.classes[class].is_standard {
            return;
        }
        let function = self.info(class).late_initialiser;
        if function.is_none() && !self.has_late_interface(class) {
            return self.initialise_superclass(class, span);
        }
        let flag = self.begun_flag(class, span);
        let has_not_begun = self.negated(flag);
        self.when(has_not_begun, |this| match function {
            Some(function) => _ = this.call_function(function, Vec::new(), Ty::Void, span),
            None => this.begin_initialising(class, span),
        });
    }

    /// Such a class must know that it has begun: its superclass may use it, and the interface's turn comes later.
    fn has_late_interface(&mut self, class: ClassId) -> bool {
        self.initialised_interfaces(class).into_iter().any(|it| self.info(it).late_initialiser.is_some())
    }

    fn begun_flag(&mut self, class: ClassId, span: Span) -> crate::ExprId {
        let known = self.info(class).has_begun;
        let global = known
            .unwrap_or_else(|| self.hidden_global(&format!("{} is initialised", self.class_name(class)), Scalar::Bool));
        self.info(class).has_begun = Some(global);
        self.read_global(global, Ty::BOOL, span).expr
    }

    pub(super) fn late_initialiser_body(&mut self, class: ClassId, span: Span) {
        self.begin_initialising(class, span);
        self.run_initialisers(class, true);
    }

    fn begin_initialising(&mut self, class: ClassId, span: Span) {
        let (flag, value) = (self.begun_flag(class, span), self.integer(1, Scalar::Bool, span));
        if let ExprKind::Read(place @ Place::Cell(_)) = self.program.exprs[flag].kind {
            let site = self.site(SiteKind::Bookkeeping, span);
            self.body.emit(Instr::Hold { site, place, value });
        }
        self.initialise_superclass(class, span);
    }

    /// Initialises the superclass, and then the interfaces that have a default method.
    pub(in crate::lower) fn initialise_superclass(&mut self, class: ClassId, span: Span) {
        if !self.names_supers(class) {
            return;
        }
        self.superclass(class).into_iter().for_each(|above| self.initialise_class(above, span));
        self.initialised_interfaces(class).into_iter().for_each(|above| self.initialise_class(above, span));
    }

    fn names_supers(&mut self, class: ClassId) -> bool {
        let has_supers =
            |it: &ast::Class| it.extends.is_some() || !it.implements.is_empty() || it.kind == ClassKind::Anonymous;
        self.syntax_of(class).is_some_and(|it| it.kind != ClassKind::Interface && has_supers(it))
    }

    fn initialised_interfaces(&mut self, class: ClassId) -> Vec<ClassId> {
        let mut interfaces = Vec::new();
        if self.names_supers(class) {
            self.list_interfaces(class, &mut interfaces);
        }
        let is_default =
            |item: &Item| matches!(item, Item::Function(it) if it.body.is_some() && !it.modifiers.is_static);
        interfaces.retain(|&interface| self.members_of(interface).iter().any(|it| is_default(it.1)));
        interfaces
    }

    /// The program's own interfaces that a type names, each after those that it extends.
    fn list_interfaces(&mut self, class: ClassId, listed: &mut Vec<ClassId>) {
        for above in self.supers(class).iter().filter_map(Ty::class) {
            let is_own = !self.program.classes[above].is_standard;
            if is_own && self.kind_of(above) == ClassKind::Interface && !listed.contains(&above) {
                self.list_interfaces(above, listed);
                listed.push(above);
            }
        }
    }
}
