//! The arguments of `main`. They come from globals that an input can set.

use super::scope::{Binding, Home, Variable};
use super::types::{Length, Ty};
use super::{Lowered, Lowerer, Value, refuse};
use crate::{CommandLine, ExprKind, Global, GlobalId, Instr, Place, Scalar, Site, SiteKind, Span, Storage};
use faultline_syntax::ast::{self, TypeKind};
use std::sync::Arc;

/// Whether this is `main(String[] args)` or `main(int argc, char **argv)`.
pub(super) fn takes_command_line(function: &ast::Function) -> bool {
    let holds_strings = |parameter: &ast::Parameter| match &parameter.ty.kind {
        TypeKind::Array { element, .. } | TypeKind::Pointer(element) => match &element.kind {
            TypeKind::Class { path, .. } => path.last().is_some_and(|name| name.text == "String"),
            kind => matches!(kind, TypeKind::Pointer(_)),
        },
        _ => false,
    };
    function.name.text == "main" && function.parameters.last().is_some_and(holds_strings)
}

impl Lowerer<'_> {
    /// Declares `argc`, `argv`, and an empty environment if there is a third parameter.
    pub(super) fn command_line(&mut self, parameters: &[ast::Parameter]) -> Lowered<()> {
        if self.is_java() {
            parameters.iter().for_each(|it| self.bind(&it.name.text, Binding::Arguments));
            return Ok(());
        }
        let words = self.char_type().pointer().pointer();
        let (count, given) = self.default_command_line(&words);
        for (position, &ast::Parameter { ref name, ref ty, span, .. }) in parameters.iter().enumerate() {
            let ty = self.resolve_parameter(ty)?;
            let value = match position {
                0 if ty.number().is_some() => {
                    let count = self.read_global(count, Ty::INT, span).expr;
                    self.convert(count, ty.scalar())
                }
                1 if ty.is_pointer() => self.read_global(given, words.clone(), span).expr,
                2 if ty.is_pointer() => {
                    let environment = Ty::Array(Arc::new(self.char_type().pointer()), Length::Fixed(1));
                    self.temporary_object(environment, span)?.expr
                }
                _ => return refuse(span, "`main` takes `(void)` or `(int argc, char **argv)`."),
            };
            let storage = self.storage(name, &ty);
            let local = self.local(name, &ty, storage);
            if storage == Storage::Memory {
                let site = self.current_site();
                self.declare_object(site, local, &ty, false)?;
                let cell = self.read_local(local, Scalar::Pointer, span);
                self.store(cell, value, &ty, None)?;
            } else {
                self.set(local, value);
            }
            self.declare_name(name, Binding::Variable(Variable::new(Home::Local(local), ty)));
        }
        Ok(())
    }

    /// The value of the parameter of Java's `main`. Its global is made only for a program that uses it.
    pub(super) fn java_arguments(&mut self, span: Span) -> Value {
        let ty = Ty::string().pointer();
        let words = self.program.command_line.map(|it| it.words).unwrap_or_else(|| {
            let (name, ty, nowhere) = ("args".to_owned(), self.publish(&ty), Span::at(u32::MAX));
            let words = Global { name, ty, span: nowhere, literal: None, is_variable: false, read_only: false };
            let words = self.program.globals.push(words);
            let (function, kind) = (self.program.initialiser, SiteKind::Bookkeeping);
            let site = self.program.sites.push(Site { kind, span: nowhere, function, macros: Vec::new() });
            let none = Global { name: "{}".into(), literal: Some(Vec::new()), ..self.program.globals[words].clone() };
            let none = self.program.globals.push(none);
            let [cell, value] = [words, none].map(|it| self.node(ExprKind::Global(it), Scalar::Pointer, nowhere));
            self.initialiser.emit(Instr::Hold { site, place: Place::Cell(cell), value });
            self.program.command_line = Some(CommandLine { count: None, words });
            words
        });
        self.program.reads_command_line.get_or_insert(span);
        self.read_global(words, ty, span)
    }

    /// Makes the globals, and has the initialiser give them a command line that holds only the program's name.
    fn default_command_line(&mut self, words_type: &Ty) -> (GlobalId, GlobalId) {
        let span = Span::at(u32::MAX);
        let list_type = Ty::Array(Arc::new(self.char_type().pointer()), Length::Fixed(2));
        let [count, words, list] =
            [("argc", &Ty::INT), ("argv", words_type), ("argv", &list_type)].map(|(name, ty)| {
                let (name, ty) = (name.to_owned(), self.publish(ty));
                self.program.globals.push(Global {
                    name,
                    ty,
                    span,
                    literal: None,
                    is_variable: false,
                    read_only: false,
                })
            });
        let name = self.string_object(CommandLine::PROGRAM_NAME.as_bytes(), false, span);
        let (function, kind) = (self.program.initialiser, SiteKind::Bookkeeping);
        let site = self.program.sites.push(Site { kind, span, function, macros: Vec::new() });
        let one = self.int(1, span).expr;
        let [at_count, at_words, at_list, at_name] =
            [count, words, list, name].map(|global| self.node(ExprKind::Global(global), Scalar::Pointer, span));
        for (cell, value) in [(at_count, one), (at_words, at_list), (at_list, at_name)] {
            self.initialiser.emit(Instr::Hold { site, place: Place::Cell(cell), value });
        }
        self.program.command_line = Some(CommandLine { count: Some(count), words });
        (count, words)
    }

    /// Records whether the body of `main`, whose expressions start at `first_expr`, uses one of its parameters.
    pub(super) fn note_command_line(&mut self, parameters: &[ast::Parameter], first_expr: usize) {
        let is_parameter = |span| parameters.iter().any(|parameter| parameter.name.span == span);
        let first_use = self.program.exprs.values().skip(first_expr).find(|expr| match expr.kind {
            ExprKind::Read(Place::Local(local)) => self.body.locals.get(local).is_some_and(|it| is_parameter(it.span)),
            _ => false,
        });
        self.program.reads_command_line = first_use.map(|expr| expr.span);
    }
}
