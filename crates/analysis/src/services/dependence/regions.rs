//! Divides memory into regions, so that two accesses of one cell are always in the same region.
//!
//! Objects that one pointer may point to are put in one class, as in Steensgaard, "Points-to Analysis in Almost Linear
//! Time" (POPL 1996). A region is then one field of a class's objects, or all the cells of its arrays.

use faultline_ir::{ExprId, ExprKind, FuncId, GlobalId, Instr, LocalId, Place, Program, Scalar, Terminator};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

type Class = usize;
/// One more than a field's offset, or [`ANY_CELL`].
type Part = u32;
const ANY_CELL: Part = 0;

/// What may point to an object, other than a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Local(FuncId, LocalId),
    Result(FuncId),
    Global(GlobalId),
    Value(ExprId),
}

#[derive(Default)]
struct Facts {
    /// The class that this one has been merged into, or itself.
    parent: Class,
    /// The class that each part of its objects points to.
    targets: Vec<(Part, Class)>,
    /// Its objects go by more than one name.
    is_shared: bool,
    /// Some code steps through its cells without regard to fields.
    is_flat: bool,
    regions: Vec<u32>,
}

pub(super) struct Regions<'p> {
    program: &'p Program,
    classes: Vec<Facts>,
    held: FxHashMap<Holder, Class>,
    accesses: Vec<(ExprId, Class, Part)>,
    of_cell: FxHashMap<ExprId, u32>,
}

impl<'p> Regions<'p> {
    pub(super) fn of(program: &'p Program, entry: FuncId) -> Self {
        let (classes, held, accesses, of_cell) = Default::default();
        let mut regions = Self { program, classes, held, accesses, of_cell };
        for (id, function) in &program.functions {
            for block in function.blocks.values() {
                block.instrs.iter().for_each(|instr| regions.follow(id, instr));
                let value = block.terminator.operand().and_then(|it| regions.visit(id, it));
                if matches!(block.terminator, Terminator::Return { .. }) {
                    regions.hold(Holder::Result(id), value);
                }
            }
            program.postconditions(function, true).for_each(|clause| _ = regions.visit(id, clause.condition));
        }
        regions.share_inputs(entry);
        regions.number_them();
        regions
    }

    /// The region of the cell that a pointer leads to, where the program reads or writes through it.
    pub(super) fn of_cell(&self, pointer: ExprId) -> u32 {
        self.of_cell.get(&pointer).copied().unwrap_or(u32::MAX)
    }

    /// Whether a store through this pointer replaces all that its region holds.
    pub(super) fn is_whole_region(&self, function: FuncId, pointer: ExprId) -> bool {
        let ty = match self.program.exprs[pointer].kind {
            ExprKind::Global(global) => &self.program.globals[global].ty,
            ExprKind::Read(Place::Local(local)) => match &self.program.functions[function].locals[local] {
                local if local.storage == faultline_ir::Storage::Memory => &local.ty,
                _ => return false,
            },
            _ => return false,
        };
        ty.scalar().is_some() && self.class_of(Holder::Value(pointer)).is_some_and(|it| !self.classes[it].is_shared)
    }

    /// The regions of the objects that something points to. If `is_deep`, those of all that they lead to as well.
    pub(super) fn within(&self, holder: Holder, is_deep: bool) -> Vec<u32> {
        let mut classes = IndexSet::<_, FxBuildHasher>::from_iter(self.class_of(holder));
        let mut next = 0;
        while let Some(&class) = classes.get_index(next).filter(|_| is_deep) {
            classes.extend(self.classes[class].targets.iter().map(|it| self.root(it.1)));
            next += 1;
        }
        classes.iter().flat_map(|&class| &self.classes[class].regions).copied().collect()
    }

    fn follow(&mut self, function: FuncId, instr: &Instr) {
        let values: Vec<_> = instr.operands().into_iter().map(|it| self.visit(function, it)).collect();
        for write in instr.writes() {
            let value = match *instr {
                Instr::Call { callee, .. } | Instr::Library { routine: callee, .. } => {
                    Some(self.held(Holder::Result(callee)))
                }
                Instr::CopyRange { .. } | Instr::Allocate { old: Some(_), .. } => values[0],
                _ => write.value().and_then(|it| self.class_of(Holder::Value(it))),
            };
            match write.place {
                Place::Local(local) => self.hold(Holder::Local(function, local), value),
                Place::Cell(pointer) => {
                    let target = self.access(pointer);
                    value.into_iter().for_each(|value| self.merge(target, value));
                }
            }
        }
        instr.callee().into_iter().for_each(|callee| self.pass(callee, &values));
    }

    fn pass(&mut self, callee: FuncId, values: &[Option<Class>]) {
        for (parameter, &value) in self.program.functions[callee].passed().zip(values) {
            self.hold(Holder::Local(callee, parameter), value);
        }
    }

    /// The class that an expression points into, if it is a pointer to anything that can change.
    fn visit(&mut self, function: FuncId, expr: ExprId) -> Option<Class> {
        let (program, kind) = (self.program, &self.program.exprs[expr].kind);
        let operands: Vec<_> = kind.operands().map(|it| self.visit(function, it)).collect();
        let class = match *kind {
            ExprKind::Read(Place::Cell(pointer)) => self.access(pointer),
            ExprKind::Apply { callee, .. } => {
                self.pass(callee, &operands);
                self.held(Holder::Result(callee))
            }
            _ if program.exprs[expr].ty != Scalar::Pointer => return None,
            ExprKind::Read(Place::Local(local)) => self.held(Holder::Local(function, local)),
            ExprKind::Global(global) if program.globals[global].literal.is_none() => self.held(Holder::Global(global)),
            ExprKind::Result => self.held(Holder::Result(function)),
            _ => operands.into_iter().flatten().reduce(|first, other| {
                self.merge(first, other);
                first
            })?,
        };
        (program.exprs[expr].ty == Scalar::Pointer).then(|| *self.held.entry(Holder::Value(expr)).or_insert(class))
    }

    /// Notes that a cell is read or written, and gives the class that the cell points to.
    fn access(&mut self, pointer: ExprId) -> Class {
        let has_addresses = self.program.semantics().pointers_are_addresses;
        let part = match &self.program.exprs[pointer].kind {
            ExprKind::Field { offset, name, .. } if !(has_addresses && name.is_empty()) => offset + 1,
            _ => ANY_CELL,
        };
        let class = self.held(Holder::Value(pointer));
        self.accesses.push((pointer, class, part));
        // Where a pointer can be moved from one field to another, what the fields point to cannot be kept apart.
        let (class, part) = (self.root(class), if has_addresses { ANY_CELL } else { part });
        let known = self.classes[class].targets.iter().find(|it| it.0 == part).map(|it| it.1);
        known.unwrap_or_else(|| {
            let target = self.new_class();
            self.classes[class].targets.push((part, target));
            target
        })
    }

    /// An input may give one object for two parameters.
    fn share_inputs(&mut self, entry: FuncId) {
        let function = &self.program.functions[entry];
        let pointers =
            function.parameters.iter().filter(|&&it| function.locals[it].ty.scalar() == Some(Scalar::Pointer));
        for &parameter in pointers.clone() {
            let first = pointers.clone().find(|&&it| function.locals[it].ty == function.locals[parameter].ty);
            let class = first.map(|&first| self.held(Holder::Local(entry, first)));
            self.hold(Holder::Local(entry, parameter), class);
        }
    }

    fn number_them(&mut self) {
        let accesses =
            Vec::from_iter(self.accesses.iter().map(|&(pointer, class, part)| (pointer, self.root(class), part)));
        for &(_, class, part) in &accesses {
            self.classes[class].is_flat |= part == ANY_CELL && self.program.semantics().pointers_are_addresses;
        }
        let mut regions = IndexSet::<_, FxBuildHasher>::default();
        for (pointer, class, part) in accesses {
            let (region, is_new) =
                regions.insert_full((class, if self.classes[class].is_flat { ANY_CELL } else { part }));
            self.classes[class].regions.extend(is_new.then_some(region as u32));
            self.of_cell.insert(pointer, region as u32);
        }
    }

    fn class_of(&self, holder: Holder) -> Option<Class> {
        self.held.get(&holder).map(|&class| self.root(class))
    }

    fn held(&mut self, holder: Holder) -> Class {
        let class = self.class_of(holder).unwrap_or_else(|| self.new_class());
        *self.held.entry(holder).or_insert(class)
    }

    fn hold(&mut self, holder: Holder, value: Option<Class>) {
        if let Some(value) = value {
            let class = self.held(holder);
            self.merge(class, value);
        }
    }

    fn new_class(&mut self) -> Class {
        self.classes.push(Facts { parent: self.classes.len(), ..Facts::default() });
        self.classes.len() - 1
    }

    fn root(&self, mut class: Class) -> Class {
        while self.classes[class].parent != class {
            class = self.classes[class].parent;
        }
        class
    }

    fn merge(&mut self, a: Class, b: Class) {
        let mut pending = vec![(a, b)];
        while let Some((a, b)) = pending.pop() {
            // The older class stays the root, which keeps the chains short.
            let (kept, merged) = (self.root(a).min(self.root(b)), self.root(a).max(self.root(b)));
            if kept != merged {
                (self.classes[merged].parent, self.classes[kept].is_shared) = (kept, true);
                for (part, target) in std::mem::take(&mut self.classes[merged].targets) {
                    match self.classes[kept].targets.iter().find(|it| it.0 == part) {
                        Some(&(_, own)) => pending.push((own, target)),
                        None => self.classes[kept].targets.push((part, target)),
                    }
                }
            }
        }
    }
}
