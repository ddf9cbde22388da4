//! A state with a heap, known by the calls that led to it.
//!
//! Values outside memory cannot say that `head` and `tail` share a node, or that one of them dangles. So the calls are
//! appended to the program's initialiser, and every run or encoding of that program starts in exactly that state.

use super::module::Module;
use crate::base::session::{Compilation, Session};
use faultline_exec::Datum;
use faultline_ir::{Argument, Expr, ExprId, ExprKind, Instr, Local, Place, Program, Scalar, Site, SiteId, SiteKind};
use faultline_ir::{Storage, Terminator, Type};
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
        let argument = |(&id, value)| Argument { site, value: writer.value(value, &function.locals[id].ty) };
        let arguments = function.parameters.iter().zip(values).map(argument).collect();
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

    /// What an argument points to is a block, since the action may keep it and free it later.
    fn value(&mut self, datum: &Datum, ty: &Type) -> ExprId {
        let (Datum::List(items), Type::Pointer(element)) = (datum, ty) else {
            let bits = if let &Datum::Scalar(bits) = datum { bits } else { 0 };
            return self.expr(ExprKind::Constant(bits), ty.scalar().unwrap_or(Scalar::LONG));
        };
        let (site, span, initialiser) = (self.site, self.program.sites[self.site].span, self.program.initialiser);
        let local = Local { name: String::new(), ty: ty.clone(), storage: Storage::Temporary, span, scope: span };
        let target = self.program.functions[initialiser].locals.push(local);
        let bytes = self.expr(ExprKind::Constant(element.bytes() * items.len() as u64), Scalar::LONG);
        self.instrs.push(Instr::Allocate {
            site,
            target,
            element: (**element).clone(),
            bytes,
            zeroed: true,
            old: None,
        });
        let base = self.expr(ExprKind::Read(Place::Local(target)), Scalar::Pointer);
        let (mut pending, mut offset) = (vec![datum], 0);
        while let Some(part) = pending.pop() {
            if let Datum::List(parts) = part {
                pending.extend(parts.iter().rev());
                continue;
            }
            let place = Place::Cell(self.expr(ExprKind::Field { base, offset, name: String::new() }, Scalar::Pointer));
            let value = self.value(part, element.cell(offset));
            self.instrs.push(Instr::Hold { site, place, value });
            offset += 1;
        }
        base
    }
}
