//! Builds one function that stands for every possible program. It has the entry's contract, but takes its outputs as
//! extra arguments, so that the solver can choose any outputs at all.

use super::outputs::Source;
use super::search::Round;
use super::study::Study;
use super::subject::Subject;
use crate::base::trial::values::zero;
use faultline_encode::merged::Data;
use faultline_exec::Datum;
use faultline_ir::{
    Block, Expr, ExprId, ExprKind, FuncId, Instr, Local, LocalId, Place, Program, Scalar, SiteId, Span,
};
use faultline_ir::{Site, SiteKind, Storage, Terminator, Type};
use faultline_solver::{Sort, Term, Terms};
use std::collections::BTreeSet;

pub(super) struct FreeRun {
    pub(super) subject: Subject,
    /// The extra arguments, which follow the entry's own and give the outputs.
    pub(super) outputs: Vec<Data>,
    /// What must be true of those arguments: a returned array is no longer than the room that was made for it.
    pub(super) is_possible: Term,
    /// Whether a real program could return a longer array than any that this function can.
    pub(super) is_cut: bool,
    /// The local variables that the oracle names, each with the index of the argument that it is given.
    pub(super) locals: Vec<(LocalId, usize)>,
}

impl FreeRun {
    /// Returns `None` if some output has a type whose values cannot be left to the solver.
    pub(super) fn new(study: &Study, oracle: &[ExprId], round: &mut Round) -> Option<Self> {
        let (entry, mut program) = (study.original.entry, study.original.bare.clone());
        let span = program.functions[entry].name_span;
        let site = program.sites.push(Site { kind: SiteKind::Return, span, function: entry, macros: Vec::new() });
        let shape = round.shapes.case(round.extra, &mut |_| 0);
        let terms = &mut round.formula.terms;
        let mut body = Body { program, entry, site, terms, instrs: Vec::new(), outputs: Vec::new() };
        let (mut value, mut is_possible, mut is_cut) = (None, Term::TRUE, false);
        for output in study.outputs.iter().filter(|output| output.is_changed) {
            match (output.source, &output.ty) {
                _ if output.is_adapted => return None,
                (Source::Result, Type::Pointer(element)) => {
                    let lengths = shape.arguments.iter().map(|it| if let Datum::List(it) = it { it.len() } else { 0 });
                    let (array, fits) = body.array(element, lengths.sum::<usize>() + round.bound as usize)?;
                    (value, is_possible, is_cut) = (Some(array), fits, true);
                }
                (Source::Result, ty) => value = Some(body.number(ty)?),
                (Source::Argument(index), ty) => {
                    let parameter = body.program.functions[entry].parameters[index];
                    let pointer = body.expr(ExprKind::Read(Place::Local(parameter)), Scalar::Pointer);
                    body.overwrite_target(pointer, shape.arguments.get(index)?, ty)?;
                }
                (Source::Global(id), ty) => {
                    let given = shape.globals.iter().find(|global| global.0 == id).map(|global| global.1.clone());
                    let given = given.or_else(|| (!matches!(ty, Type::Pointer(_))).then(|| zero(ty)))?;
                    let pointer = body.expr(ExprKind::Global(id), Scalar::Pointer);
                    body.overwrite(pointer, 0, &given, ty)?;
                }
            }
        }
        let locals = body.free_locals(oracle)?;
        let Body { mut program, instrs, outputs, .. } = body;
        let function = &mut program.functions[entry];
        function.loops.clear();
        function.blocks.clear();
        function.blocks.push(Block {
            instrs,
            terminator: Terminator::Return { site, value },
            in_loop: None,
            catches: Vec::new(),
        });
        let subject = Subject::new(program, entry, study.original.conditions.clone(), &study.variables);
        Some(Self { subject, outputs, is_possible, is_cut, locals })
    }
}

struct Body<'t> {
    program: Program,
    entry: FuncId,
    site: SiteId,
    terms: &'t mut Terms,
    instrs: Vec<Instr>,
    outputs: Vec<Data>,
}

impl Body<'_> {
    fn expr(&mut self, kind: ExprKind, ty: Scalar) -> ExprId {
        self.program.exprs.push(Expr { kind, ty, span: Span::default() })
    }

    fn parameter(&mut self, ty: Type, data: Data) -> Option<ExprId> {
        let (function, scalar, span) = (&mut self.program.functions[self.entry], ty.scalar()?, Span::default());
        let local =
            function.locals.push(Local { name: String::new(), ty, storage: Storage::Register, span, scope: span });
        function.parameters.push(local);
        self.outputs.push(data);
        Some(self.expr(ExprKind::Read(Place::Local(local)), scalar))
    }

    fn fresh(&mut self, ty: &Type) -> Option<Data> {
        matches!(ty, Type::Number(_) | Type::Char(_)).then(|| Data::fresh(self.terms, "output", &Datum::Scalar(0), ty))
    }

    fn number(&mut self, ty: &Type) -> Option<ExprId> {
        let data = self.fresh(ty)?;
        self.parameter(ty.clone(), data)
    }

    /// Gives any value to each local variable that these conditions read.
    fn free_locals(&mut self, conditions: &[ExprId]) -> Option<Vec<(LocalId, usize)>> {
        let (program, function) = (&self.program, &self.program.functions[self.entry]);
        let read = conditions.iter().flat_map(|&it| program.subexpressions(it)).filter_map(|it| {
            match program.exprs[it].kind {
                ExprKind::Read(Place::Local(local)) if !function.parameters.contains(&local) => Some(local),
                _ => None,
            }
        });
        let read: BTreeSet<_> = read.collect();
        let mut freed = Vec::new();
        for local in read {
            let function = &self.program.functions[self.entry];
            let (Local { ty, storage, .. }, index) = (function.locals[local].clone(), function.parameters.len());
            let value = self.number(&ty)?;
            if storage != Storage::Register {
                return None;
            }
            self.instrs.push(Instr::Hold { site: self.site, place: Place::Local(local), value });
            freed.push((local, index));
        }
        Some(freed)
    }

    /// Adds a parameter that is any array of at most `longest` numbers. Returns it with the term that limits its
    /// length.
    fn array(&mut self, element: &Type, longest: usize) -> Option<(ExprId, Term)> {
        let items = (0..longest).map(|_| self.fresh(element)).collect::<Option<_>>()?;
        let (length, most) =
            (self.terms.variable("length", Sort::bits(32)), self.terms.constant(Sort::bits(32), longest as u64));
        let array = self.parameter(Type::Pointer(element.clone().into()), Data::Prefix(length, items))?;
        Some((array, self.terms.ule(length, most)))
    }

    /// Gives a new value to each number that a pointer of this type leads to.
    fn overwrite_target(&mut self, pointer: ExprId, shape: &Datum, ty: &Type) -> Option<()> {
        let (Type::Pointer(element), Datum::List(items)) = (ty, shape) else { return Some(()) };
        self.overwrite_each(pointer, 0, items, element)
    }

    fn overwrite_each(&mut self, base: ExprId, offset: u32, items: &[Datum], element: &Type) -> Option<()> {
        let stride = element.cells()?;
        for (item, index) in items.iter().zip(0..) {
            self.overwrite(base, offset + index * stride, item, element)?;
        }
        Some(())
    }

    /// Gives a new value to each number in the value that lies `offset` cells past `base`, or that it points to. It
    /// recurses once for each level of the type.
    fn overwrite(&mut self, base: ExprId, offset: u32, shape: &Datum, ty: &Type) -> Option<()> {
        match (ty, shape) {
            (Type::Array(element, _), Datum::List(items)) => return self.overwrite_each(base, offset, items, element),
            (Type::Struct(layout), Datum::List(items)) => {
                for (field, item) in layout.fields.iter().zip(items) {
                    self.overwrite(base, offset + field.offset, item, &field.ty)?;
                }
                return Some(());
            }
            _ => {}
        }
        let [index, stride] = [offset, 1].map(|number| self.expr(ExprKind::Constant(number.into()), Scalar::INT));
        let place = Place::Cell(self.expr(ExprKind::Offset { base, index, stride, length: None }, Scalar::Pointer));
        if let Type::Pointer(_) = ty {
            let pointer = self.expr(ExprKind::Read(place), Scalar::Pointer);
            return self.overwrite_target(pointer, shape, ty);
        }
        let value = self.number(ty)?;
        self.instrs.push(Instr::Hold { site: self.site, place, value });
        Some(())
    }
}
