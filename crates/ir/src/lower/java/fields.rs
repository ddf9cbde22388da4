//! Fields: where each is kept, and reading one.

use super::Within;
use super::bodies::Job;
use crate::lower::scope::{Binding, Home, Variable};
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Mode, Value, refuse, refuse_with};
use crate::{ClassId, ExprId, ExprKind, FuncId, Global, GlobalId, Place, Scalar, Span};
use faultline_syntax::ast::{self, ClassKind, Item, Modifiers};
use std::sync::Arc;

/// The hidden field by which an object of an inner class refers to the one around it.
pub(super) const OUTER: &str = "outer this";

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub(super) name: String,
    pub(super) ty: Ty,
    pub(super) modifiers: Modifiers,
    pub(super) kept: Kept,
}

#[derive(Clone, Debug)]
pub(super) enum Kept {
    /// In each object, at this offset.
    Slot(u32),
    /// Once for the whole program, or nowhere.
    Once(Binding),
    /// It is a constant of the library that this function makes, when it is first asked for.
    OnDemand(FuncId),
}

impl<'a> Lowerer<'a> {
    pub(in crate::lower) fn field_declarations(
        &mut self,
        class: ClassId,
    ) -> impl Iterator<Item = &'a ast::Variable> + use<'a> {
        let members = self.members_of(class).into_iter();
        members.flat_map(|(_, item)| if let Item::Variables(all) = item { &all[..] } else { &[] })
    }

    /// Whether a field is one global, and no part of each object.
    pub(in crate::lower) fn is_kept_once(&self, class: ClassId, field: &ast::Variable) -> bool {
        let is_constant =
            field.modifiers.is_const && matches!(field.value, Some(ast::Expr { kind: ast::ExprKind::Int { .. }, .. }));
        self.is_static_field(class, field.modifiers)
            || self.is_one_object(class)
            || (is_constant && !self.is_in_code(class))
    }

    pub(in crate::lower) fn is_static_field(&self, class: ClassId, modifiers: Modifiers) -> bool {
        modifiers.is_static || self.kind_of(class) == ClassKind::Interface
    }

    pub(super) fn is_in_code(&self, class: ClassId) -> bool {
        self.classes_around(Some(class))
            .into_iter()
            .any(|it| self.syntax_of(it).is_none_or(|it| it.free_names.is_some()))
    }

    /// Records the global that a field of the present class is.
    pub(in crate::lower) fn bind_field(&mut self, class: ClassId, declaration: &ast::Variable, binding: Binding) {
        let ty = if let Binding::Variable(variable) = &binding { variable.ty.clone() } else { Ty::Void };
        let (name, statics) = (declaration.name.text.clone(), &mut self.info(class).statics);
        statics.retain(|it| it.name != name);
        statics.push(Field { name, ty, modifiers: declaration.modifiers, kept: Kept::Once(binding) });
    }

    pub(in crate::lower) fn has_static(&mut self, class: ClassId, name: &str) -> bool {
        self.info(class).statics.iter().any(|it| it.name == name)
    }

    /// The globals that stand for the instance fields of the classes that are one object.
    pub(in crate::lower) fn instance_fields(&self) -> Vec<GlobalId> {
        let classes = self.tables.java.classes.iter().filter(|it| it.1.is_one_object);
        let global = |field: &Field| match field.kept {
            Kept::Once(Binding::Variable(Variable { home: Home::Global(global), .. })) => Some(global),
            _ => None,
        };
        classes.flat_map(|it| &it.1.statics).filter(|it| !it.modifiers.is_static).filter_map(global).collect()
    }

    pub(super) fn slots(&mut self, class: ClassId) -> (Arc<[Field]>, u32) {
        if class == ClassId::OBJECT {
            return Default::default();
        } else if let Some(known) = &self.info(class).slots {
            return known.clone();
        }
        let mut cells = self.superclass(class).map_or(0, |above| self.slots(above).1);
        let copied = Modifiers { is_const: true, is_public: true, ..Modifiers::default() };
        let mut fields = Vec::new();
        for declaration in self.field_declarations(class) {
            if !self.is_kept_once(class, declaration) {
                let ty = self.elsewhere(Within::class(Some(class)), |this| this.resolve(&declaration.ty));
                fields.push((
                    declaration.name.text.clone(),
                    self.report(ty).unwrap_or(Ty::Void),
                    declaration.modifiers,
                ));
            }
        }
        let info = self.info(class).clone();
        fields.extend(info.captures.into_iter().map(|(name, ty)| (name, ty, copied)));
        fields.extend(
            info.around.class.filter(|_| info.has_outer_object).map(|it| (OUTER.into(), self.own_type(it), copied)),
        );
        let field = |(name, ty, modifiers): (String, Ty, Modifiers)| {
            let kept = match ty {
                Ty::Void => Kept::Once(Binding::Refused),
                Ty::Scanner => Kept::Once(Binding::Scanner),
                _ if modifiers.is_model => Kept::Once(Binding::Unread),
                _ => {
                    cells += 1;
                    Kept::Slot(cells - 1)
                }
            };
            Field { name, ty, modifiers, kept }
        };
        let fields = fields.into_iter().map(field).collect();
        self.info(class).slots.insert((fields, cells)).clone()
    }

    /// The cells of an object in their order, each with the class that declares it.
    pub(super) fn all_slots(&mut self, class: ClassId) -> Vec<(ClassId, Field)> {
        let mut all = self.superclass(class).map_or_else(Vec::new, |above| self.all_slots(above));
        all.extend(
            self.slots(class).0.iter().filter(|it| matches!(it.kept, Kept::Slot(_))).map(|it| (class, it.clone())),
        );
        all
    }

    pub(super) fn own_field(&mut self, class: ClassId, name: &str) -> Option<Field> {
        if class == ClassId::OBJECT {
            return None;
        } else if let Some(known) = self.info(class).statics.iter().find(|it| it.name == name) {
            return Some(known.clone());
        }
        match self.field_declarations(class).find(|it| it.name.text == name) {
            Some(declaration) if self.is_kept_once(class, declaration) => {
                self.program.classes[class].is_standard.then(|| self.library_field(class, declaration))?
            }
            _ => self.slots(class).0.iter().find(|it| it.name == name).cloned(),
        }
    }

    /// A static field of the library. It costs a program nothing unless the program reaches it.
    fn library_field(&mut self, class: ClassId, declaration: &'a ast::Variable) -> Option<Field> {
        let (ty, constant) = self.elsewhere(Within::class(Some(class)), |this| {
            let ty = this.resolve(&declaration.ty).ok()?;
            let value = declaration
                .value
                .as_ref()
                .filter(|_| declaration.modifiers.is_const && (ty.number().is_some() || ty.is_string()));
            let constant = value.and_then(|value| this.in_mode(Mode::Constant, |this| this.value_as(value, &ty)).ok());
            Some((ty, constant))
        })?;
        let name = declaration.name.text.clone();
        let kept = match constant {
            Some(expr) => Kept::Once(Binding::Value(Value { expr, ty: ty.clone() })),
            None => {
                let global = self.hidden_global(&name, ty.scalar());
                match declaration.value {
                    Some(_) => {
                        Kept::OnDemand(self.add_job(Job::OnDemand(class, name.clone(), global), None, ty.clone()).ok()?)
                    }
                    None => Kept::Once(Binding::Variable(Variable::new(Home::Global(global), ty.clone()))),
                }
            }
        };
        let field = Field { name, ty, modifiers: declaration.modifiers, kept };
        self.info(class).statics.push(field.clone());
        Some(field)
    }

    pub(super) fn hidden_global(&mut self, name: &str, held: Scalar) -> GlobalId {
        let ty = if held == Scalar::Pointer {
            crate::Type::Pointer(Box::new(crate::Type::Void))
        } else {
            crate::Type::Number(held)
        };
        let span = Span::at(u32::MAX);
        self.program.globals.push(Global {
            name: name.to_owned(),
            ty,
            span,
            literal: None,
            is_variable: false,
            read_only: false,
        })
    }

    /// The field that a class has or inherits, with the class that declares it.
    pub(super) fn field_of(&mut self, class: ClassId, name: &str) -> Option<(ClassId, Field)> {
        // Nearly every field is the class's own, and then no superclass has to be read.
        let found = |this: &mut Self, owner| {
            this.own_field(owner, name).filter(|it| this.is_shown(owner, it.modifiers)).map(|it| (owner, it))
        };
        found(self, class).or_else(|| self.supertypes(class).into_iter().skip(1).find_map(|owner| found(self, owner)))
    }

    /// Whether the present code may know of a member. The library's own helpers are not for programs.
    pub(super) fn is_shown(&self, owner: ClassId, modifiers: Modifiers) -> bool {
        let is_open = modifiers.is_public || modifiers.is_protected || self.kind_of(owner) == ClassKind::Interface;
        is_open || self.body.is_standard || !self.program.classes[owner].is_standard
    }

    /// Whether the present code may use a member. Annotations may use any, as `spec_public` lets them.
    pub(super) fn is_accessible(&self, owner: ClassId, modifiers: Modifiers) -> bool {
        let outermost = |class| self.classes_around(class).pop();
        let is_exempt = self.body.is_standard || self.in_annotation() || self.body.within.class.is_none();
        !modifiers.is_private
            || modifiers.is_protected
            || is_exempt
            || outermost(Some(owner)) == outermost(self.body.within.class)
    }

    pub(super) fn private_member<T>(&self, owner: ClassId, name: &ast::Name) -> Lowered<T> {
        let message = format!("`{}` is private, so only code in `{}` can use it.", name.text, self.class_name(owner));
        refuse_with(name.span, message, "Reach it through a public method of that class.")
    }

    /// A field of an object, or with no object a static one.
    pub(super) fn read_field(
        &mut self,
        object: Option<&Value>,
        (owner, field): (ClassId, Field),
        span: Span,
    ) -> Lowered<Value> {
        let name = &field.name;
        match (field.kept, object) {
            (Kept::Slot(_), None) => self.needs_an_object(&format!("The field `{name}`"), owner, span),
            (Kept::Slot(_), _) if field.modifiers.is_ghost && !self.in_annotation() => {
                refuse(span, format!("`{name}` is a ghost variable, so only annotations can use it."))
            }
            (Kept::Slot(offset), Some(object)) => {
                let cell = self.slot(object.expr, offset, name, span);
                let ty = field.ty.with(&self.member_bindings(&object.ty, owner));
                Ok(self.load(cell, ty, span))
            }
            (Kept::Once(binding), _) => {
                if !matches!(binding, Binding::Variable(Variable { constant: Some(_), .. })) {
                    self.use_class(owner, span);
                }
                let value = self.bound_value(binding, name, span)?;
                // A constant of the library has no place of its own, and takes that of its use.
                let crate::Expr { kind, ty, span: own } = self.program.exprs[value.expr].clone();
                Ok(if own == span { value } else { Value { expr: self.node(kind, ty, span), ..value } })
            }
            (Kept::OnDemand(maker), _) => self.call_function(maker, Vec::new(), field.ty, span),
        }
    }

    pub(super) fn slot(&mut self, object: ExprId, offset: u32, name: &str, span: Span) -> ExprId {
        self.node(ExprKind::Field { base: object, offset, name: name.to_owned() }, Scalar::Pointer, span)
    }

    /// Sets a field that lowering itself keeps, and that is never to blame.
    pub(super) fn set_field(&mut self, object: ExprId, class: ClassId, name: &str, value: ExprId) {
        if let Some(Field { kept: Kept::Slot(offset), .. }) = self.own_field(class, name) {
            let (place, site) = (Place::Cell(self.slot(object, offset, name, self.span(value))), self.current_site());
            self.body.emit(crate::Instr::Hold { site, place, value });
        }
    }

    pub(super) fn needs_an_object<T>(&self, member: &str, owner: ClassId, span: Span) -> Lowered<T> {
        let message = format!("{member} belongs to an object of `{}`, and there is none here.", self.class_name(owner));
        refuse_with(span, message, "Make an object with `new` and reach it through that, or declare it `static`.")
    }
}
