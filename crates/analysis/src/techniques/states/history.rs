//! A state with a heap, known by the calls that led to it.
//!
//! Values outside memory cannot say that `head` and `tail` share a node, or that one of them dangles. So the calls are
//! appended to the program's initialiser, and every run or encoding of that program starts in exactly that state.

use super::module::Module;
use crate::base::session::{Compilation, Session};
use faultline_exec::Datum;
use faultline_ir::{Adapter, LocalId, Storage, Terminator, Type};
use faultline_ir::{Argument, Expr, ExprId, ExprKind, Instr, Local, Place, Program, Scalar, Site, SiteId, SiteKind};
use std::rc::Rc;

/// Operations with their arguments, from a constructor on.
pub(super) type History = Rc<[(usize, Vec<Datum>)]>;

/// Does `work` in a session whose program starts by making these calls.
pub(super) fn after<T>(module: &Module, history: &History, work: impl FnOnce(&Session) -> T) -> T {
    let session = module.session;
    if history.is_empty() {
        return work(session);
    }
    let (mut program, mut instrs) = (session.program.clone(), Vec::new());
    let initialiser = program.initialiser;
    for (operation, values) in history.iter() {
        let (callee, function) = (module.operations[*operation], module.function(*operation));
        let site = Site { kind: SiteKind::Call, span: function.name_span, function: initialiser, macros: Vec::new() };
        let site = program.sites.push(site);
        let mut writer = Writer { program: &mut program, instrs: &mut instrs, site };
        let argument = |(position, (&id, value))| {
            let plain = writer.value(value, &function.locals[id].ty);
            let adapter = function.adapters.iter().find(|it| it.0 == position);
            Argument { site, value: adapter.map_or(plain, |it| writer.adapted(plain, it.1)) }
        };
        let arguments = function.parameters.iter().zip(values).enumerate().map(argument).collect();
        instrs.push(Instr::Call { site, callee, arguments, target: None });
    }
    for block in program.functions[initialiser].blocks.values_mut() {
        if matches!(block.terminator, Terminator::Return { .. }) {
            block.instrs.extend(instrs.iter().cloned());
        }
    }
    let source = session.places.source.to_owned();
    let compilation = Compilation { source, program, entry: session.entry, warnings: Vec::new() };
    work(&Session::new(session.request, &compilation, session.journal, None))
}

/// Writes the code that makes arguments.
struct Writer<'w> {
    program: &'w mut Program,
    instrs: &'w mut Vec<Instr>,
    site: SiteId,
}

impl Writer<'_> {
    fn expr(&mut self, kind: ExprKind, ty: Scalar) -> ExprId {
        self.program.exprs.push(Expr { kind, ty, span: self.program.sites[self.site].span })
    }

    fn temporary(&mut self, ty: Type) -> (LocalId, ExprId) {
        let (span, initialiser) = (self.program.sites[self.site].span, self.program.initialiser);
        let local = Local { name: String::new(), ty, storage: Storage::Temporary, span, scope: span };
        let local = self.program.functions[initialiser].locals.push(local);
        (local, self.expr(ExprKind::Read(Place::Local(local)), Scalar::Pointer))
    }

    /// The collection or the constant of an enum that a plain value stands for.
    fn adapted(&mut self, plain: ExprId, routine: Adapter) -> ExprId {
        let (target, object) = self.temporary(Type::Pointer(Box::new(Type::Void)));
        self.instrs.push(Instr::Library { site: self.site, routine, arguments: vec![plain], target: Some(target) });
        object
    }

    /// What an argument points to is a block, since the action may keep it and free it later.
    fn value(&mut self, datum: &Datum, ty: &Type) -> ExprId {
        let (Datum::List(items), Type::Pointer(element)) = (datum, ty) else {
            let bits = if let &Datum::Scalar(bits) = datum { bits } else { 0 };
            return self.expr(ExprKind::Constant(bits), ty.scalar().unwrap_or(Scalar::LONG));
        };
        let (site, (target, base), element) = (self.site, self.temporary(ty.clone()), element.resolved());
        let bytes = self.expr(ExprKind::Constant(element.bytes() * items.len() as u64), Scalar::LONG);
        self.instrs.push(Instr::Allocate {
            site,
            target,
            element: element.clone().into_owned(),
            bytes,
            zeroed: true,
            old: None,
        });
        let (mut pending, mut offset) = (Vec::from_iter(items.iter().rev().map(|item| (item, &*element))), 0);
        while let Some((part, ty)) = pending.pop() {
            if let (Datum::List(parts), None) = (part, ty.scalar()) {
                pending.extend(parts.iter().enumerate().rev().map(|(index, part)| (part, ty.part(index))));
                continue;
            }
            let place = Place::Cell(self.expr(ExprKind::Field { base, offset, name: String::new() }, Scalar::Pointer));
            let value = self.value(part, ty);
            self.instrs.push(Instr::Hold { site, place, value });
            offset += 1;
        }
        base
    }
}
