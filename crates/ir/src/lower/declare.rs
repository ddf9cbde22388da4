//! Declarations of locals and globals.

use super::scope::{Binding, Declared, Home, Variable};
use super::types::{Length, Ty, is_variable};
use super::{Lowered, Lowerer, Mode, refuse};
use crate::{Global, Instr, LocalId, SiteId, SiteKind, Storage};
use faultline_syntax::ast::{self, TypeKind};

impl Lowerer<'_> {
    pub(super) fn declare_name(&mut self, name: &ast::Name, binding: Binding) {
        if !self.scopes.is_empty() {
            let scope = self.scope_from(name.span);
            self.body.declared.push(Declared { name: name.text.clone(), binding: binding.clone(), scope });
        }
        self.bind(&name.text, binding);
    }

    /// Makes a global known, and returns it if it has an initial value to be given.
    pub(super) fn declare_global<'v>(
        &mut self,
        declaration: &'v ast::Variable,
    ) -> Option<(&'v ast::Variable, Variable)> {
        let binding = self.global(declaration);
        let binding = self.report(binding).unwrap_or(Binding::Refused);
        self.bind_global(declaration, binding.clone());
        match binding {
            Binding::Variable(variable) if declaration.value.is_some() => Some((declaration, variable)),
            _ => None,
        }
    }

    pub(super) fn bind_global(&mut self, declaration: &ast::Variable, binding: Binding) {
        match self.body.within.class {
            Some(class) => self.bind_field(class, declaration, binding),
            None => self.declare_name(&declaration.name, binding),
        }
    }

    pub(super) fn declare_pattern(&mut self, name: &ast::Name, local: LocalId, ty: Ty) {
        self.declare_name(
            name,
            Binding::Variable(Variable { is_pattern: true, ..Variable::new(Home::Local(local), ty) }),
        );
    }

    /// The name by which inputs mean a global. If two classes have a field of one name, the later is `Class.name`.
    fn global_name(&self, name: &str) -> String {
        let is_taken = || self.program.globals.values().any(|it| it.is_variable && it.name == name);
        match self.body.within.class.filter(|_| self.unit.classes.len() > 1 && is_taken()) {
            Some(class) => format!("{}.{name}", self.program.classes[class].name),
            None => name.to_owned(),
        }
    }

    fn global(&mut self, declaration: &ast::Variable) -> Lowered<Binding> {
        let ast::Name { text: name, span } = &declaration.name;
        if declaration.modifiers.is_model {
            return Ok(Binding::Unread);
        }
        let ty = self.in_mode(Mode::Constant, |this| this.declared_type(declaration))?;
        if ty == Ty::Scanner {
            return self.scanner(declaration);
        }
        self.fixed_cells(&ty, *span)?;
        if self.body.within.class.is_some_and(|class| self.has_static(class, name)) {
            return refuse(*span, format!("`{name}` is declared twice."));
        }
        let home =
            match self.tables.file.get(name).filter(|_| self.scopes.is_empty() && self.body.within.class.is_none()) {
                // C allows `int x; int x = 1;`.
                Some(Binding::Variable(earlier)) if !self.is_java() && earlier.ty == ty => earlier.home,
                Some(_) => return refuse(*span, format!("`{name}` is declared twice.")),
                None => {
                    let read_only = declaration.modifiers.is_const && !self.is_java();
                    let global = Global {
                        name: self.global_name(name),
                        ty: self.publish(&ty),
                        span: self.placed(*span),
                        literal: None,
                        is_variable: !self.body.is_standard,
                        read_only,
                    };
                    let can_change = !declaration.modifiers.is_const
                        || (ty.is_reference()
                            && !ty.is_string()
                            && self.body.within.class.is_none_or(|it| self.kind_of(it) != ast::ClassKind::Enum));
                    let global = self.program.globals.push(global);
                    if self.is_java() && declaration.modifiers.is_public && can_change {
                        self.program.public_fields.push(global);
                    }
                    let adapter = (self.is_java() && !declaration.modifiers.is_const
                        || ty.is_object() && !declaration.modifiers.is_static)
                        .then(|| self.adapter(&ty))
                        .flatten();
                    self.program.adapters.extend(adapter.map(|adapter| (global, adapter)));
                    Home::Global(global)
                }
            };
        Ok(Binding::Variable(self.qualified(Variable::new(home, ty), declaration)))
    }

    pub(super) fn initialise_global(&mut self, declaration: &ast::Variable, variable: &Variable) -> Lowered<()> {
        (self.body.site, self.body.statement) = (None, declaration.span);
        if variable.is_ghost {
            return self.as_ghost(|this| this.initialise(declaration, variable));
        }
        self.initialise(declaration, variable)
    }

    pub(super) fn declare_variable(&mut self, declaration: &ast::Variable) {
        if declaration.modifiers.is_extern {
            let name = &declaration.name;
            if self.lookup_local(&name.text).is_some() {
                self.wake_variable(&name.text);
                let global = self.tables.file.get(&name.text).cloned();
                global.into_iter().for_each(|global| self.declare_name(name, global));
            }
            return;
        }
        if declaration.modifiers.is_static && !self.is_java() {
            return self.declare_static(declaration);
        }
        let binding = self.declare_local(declaration);
        let binding = self.report(binding).unwrap_or(Binding::Refused);
        self.declare_name(&declaration.name, binding.clone());
        if let Binding::Variable(variable) = binding {
            let initialised = self.initialise(declaration, &variable);
            self.report(initialised);
        }
    }

    fn declare_static(&mut self, declaration: &ast::Variable) {
        let Some((_, variable)) = self.declare_global(declaration) else { return };
        std::mem::swap(&mut self.body, &mut self.initialiser);
        self.body.is_static = true;
        let initialised = self.initialise_global(declaration, &variable);
        self.body.is_static = false;
        std::mem::swap(&mut self.body, &mut self.initialiser);
        self.report(initialised);
    }

    fn declare_local(&mut self, declaration: &ast::Variable) -> Lowered<Binding> {
        let name = &declaration.name;
        let ty = self.declared_type(declaration)?;
        if ty == Ty::Scanner {
            return self.scanner(declaration);
        }
        let local = self.local_for(name, &ty)?;
        let has_value = declaration.value.is_some();
        if self.body.locals[local].storage == Storage::Memory {
            let site = self.site(SiteKind::Declaration, declaration.span);
            self.declare_object(site, local, &ty, has_value)?;
        } else if !has_value {
            let site = self.site(SiteKind::Declaration, declaration.span);
            self.body.emit(Instr::Declare { site, local, cells: None, zeroed: false });
        }
        Ok(Binding::Variable(self.qualified(Variable::new(Home::Local(local), ty), declaration)))
    }

    /// A new local, or the one that was declared with this name and type before.
    pub(super) fn local_for(&mut self, name: &ast::Name, ty: &Ty) -> Lowered<LocalId> {
        if *ty == Ty::Void {
            return refuse(name.span, format!("`{}` cannot be `void`, since `void` has no values.", name.text));
        }
        if matches!(ty, Ty::Function(_)) {
            self.fixed_cells(ty, name.span)?;
        }
        let earlier = match self.scopes.last() {
            Some(scope) if !self.is_java() => scope.names.get(&name.text),
            _ => self.lookup_local(&name.text),
        };
        match earlier.filter(|it| !matches!(it, Binding::Variable(Variable { is_pattern: true, .. }))) {
            Some(Binding::Variable(Variable { home: Home::Local(local), ty: earlier, .. })) if earlier == ty => {
                let local = *local;
                self.warn(
                    name.span,
                    format!("`{}` is declared twice. Both declarations name one variable.", name.text),
                );
                Ok(local)
            }
            None | Some(Binding::Refused) => Ok(self.local(name, ty, self.storage(name, ty))),
            Some(_) => refuse(name.span, format!("`{}` is already declared, with another type.", name.text)),
        }
    }

    pub(super) fn storage(&self, name: &ast::Name, ty: &Ty) -> Storage {
        let is_addressed = self.foresight.addressed.contains(&(self.body.name_span, name.text.clone()));
        if is_addressed || ty.is_aggregate() { Storage::Memory } else { Storage::Register }
    }

    pub(super) fn declare_object(&mut self, site: SiteId, local: LocalId, ty: &Ty, zeroed: bool) -> Lowered<()> {
        let cells = Some(self.cells(ty, self.body.locals[local].span)?);
        if !is_variable(ty) && self.body.current != self.body.order[0] {
            self.body.objects.push(Instr::Declare { site, local, cells, zeroed: false });
        }
        self.body.emit(Instr::Declare { site, local, cells, zeroed });
        Ok(())
    }

    /// The declared type, completed by the initial value as in `int a[] = {1, 2}` and `var x = 1`.
    fn declared_type(&mut self, declaration: &ast::Variable) -> Lowered<Ty> {
        let Some(value) = &declaration.value else { return self.resolve(&declaration.ty) };
        if matches!(declaration.ty.kind, TypeKind::Inferred) {
            return self.type_of(value);
        }
        let ty = self.resolve(&declaration.ty)?;
        Ok(match &ty {
            Ty::Array(element, Length::Unknown) => {
                Ty::Array(element.clone(), Length::Fixed(self.initialised_length(&ty, value)?))
            }
            _ => ty,
        })
    }

    pub(super) fn qualified(&mut self, variable: Variable, declaration: &ast::Variable) -> Variable {
        let is_ghost = declaration.modifiers.is_ghost || self.mode == Mode::Ghost;
        let is_own_array = self.is_java()
            && variable.ty.is_pointer()
            && declaration.value.as_ref().is_some_and(super::contract::is_new_array);
        let variable = Variable { is_ghost, is_own_array, ..variable };
        let Some(value) = declaration.value.as_ref().filter(|_| declaration.modifiers.is_const) else {
            return variable;
        };
        if variable.ty.is_string() {
            self.note_constant_text(&variable, value);
        }
        let constant = match variable.ty.number() {
            Some(scalar @ crate::Scalar::Int { .. }) => {
                self.integer_constant(value).ok().map(|value| scalar.truncate(value as u64))
            }
            _ => None,
        };
        Variable { read_only: true, constant, ..variable }
    }

    fn scanner(&mut self, declaration: &ast::Variable) -> Lowered<Binding> {
        if let Some(value) = &declaration.value {
            self.value_as(value, &Ty::Scanner)?;
        }
        Ok(Binding::Scanner)
    }
}
