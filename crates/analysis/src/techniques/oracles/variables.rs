//! The variables that can be watched, and a digest of the values that each takes on a run.

use faultline_exec::{Event, Location, Machine, Next, Pointer};
use faultline_ir::{ExprId, ExprKind, FuncId, GlobalId, Instr, LocalId, Place, Program, Storage, Type};
use std::collections::BTreeSet;

/// What a store goes through.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Root {
    Local(FuncId, LocalId),
    Global(GlobalId),
    /// What a function returns.
    Result(FuncId),
}

impl Root {
    /// The variable that a pointer is, or is an offset from.
    pub(super) fn of_pointer(program: &Program, function: FuncId, mut pointer: ExprId) -> Option<Self> {
        loop {
            pointer = match program.exprs[pointer].kind {
                ExprKind::Read(Place::Local(local)) => return Some(Self::Local(function, local)),
                ExprKind::Global(global) => return Some(Self::Global(global)),
                ExprKind::Offset { base, .. } | ExprKind::Field { base, .. } => base,
                ExprKind::Read(Place::Cell(inner)) | ExprKind::Convert(inner) => inner,
                _ => return None,
            };
        }
    }

    fn of_store(program: &Program, function: FuncId, instr: &Instr) -> Option<Self> {
        match *instr {
            Instr::Assign { place: Place::Local(local), .. } => Some(Self::Local(function, local)),
            Instr::Assign { place: Place::Cell(pointer), .. } | Instr::Fill { array: pointer, .. } => {
                Self::of_pointer(program, function, pointer)
            }
            _ => None,
        }
    }

    /// `n` in the entry or among the globals, `f.n` in another function, and `f()` for what that returns.
    fn name(self, program: &Program, entry: FuncId) -> Option<String> {
        match self {
            Self::Global(global) => Some(program.globals[global].name.clone()),
            Self::Result(function) => Some(format!("{}()", program.functions[function].name)),
            Self::Local(id, local) => {
                let (function, local) = (&program.functions[id], &program.functions[id].locals[local]);
                let name = if id == entry { local.name.clone() } else { format!("{}.{}", function.name, local.name) };
                matches!(local.storage, Storage::Register | Storage::Memory).then_some(name)
            }
        }
    }
}

/// Variables go by name, since a mutant numbers them differently.
pub(super) struct Variables {
    pub(super) names: Vec<String>,
}

/// The index of each root of one program that is a variable, in the order of the roots.
pub(super) struct Numbering(Vec<(Root, usize)>);

impl Variables {
    /// Those that the program writes.
    pub(super) fn of(program: &Program, entry: FuncId) -> Self {
        let mut seen = BTreeSet::new();
        let names = written(program).into_iter().filter_map(|root| root.name(program, entry));
        Self { names: names.filter(|name| seen.insert(name.clone())).collect() }
    }

    pub(super) fn index(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// What only a mutant writes comes after the named variables.
    pub(super) fn number(&self, program: &Program, entry: FuncId) -> Numbering {
        let numbered = |root: Root| Some((root, self.index(&root.name(program, entry)?).unwrap_or(self.names.len())));
        Numbering(written(program).into_iter().filter_map(numbered).collect())
    }
}

fn written(program: &Program) -> BTreeSet<Root> {
    let mut roots = BTreeSet::new();
    for (id, function) in program.functions.iter() {
        for instr in function.instrs() {
            roots.extend(Root::of_store(program, id, instr));
            if let Instr::Call { callee, .. } = *instr {
                let function = &program.functions[callee];
                roots.extend(function.parameters.iter().map(|&parameter| Root::Local(callee, parameter)));
                roots.extend((function.result != Type::Void).then_some(Root::Result(callee)));
            }
        }
    }
    roots
}

/// The changes of one variable, in order. Writing again what was last written is no change.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct History {
    last: Option<(i32, u64)>,
    digest: u64,
}

impl Numbering {
    pub(super) fn observe(&self, event: &Event, machine: &Machine, histories: &mut [History]) {
        let frame = machine.frame();
        let mut record = |root: Root, offset: i32, bits: u64, is_pointer: bool| {
            let Ok(found) = self.0.binary_search_by_key(&root, |it| it.0) else { return };
            // Objects are numbered as they are made, which no program can see.
            let bits = if is_pointer { Pointer::from_bits(bits).offset as u64 } else { bits };
            let history = &mut histories[self.0[found].1];
            if history.last.replace((offset, bits)) != Some((offset, bits)) {
                history.digest = mix(mix(history.digest, offset as u64), bits);
            }
        };
        let is_pointer = |ty: &Type| matches!(ty, Type::Pointer(_));
        match (event, frame.next()) {
            (&Event::Store { location, value: bits }, Next::Instr(instr)) => {
                let (Instr::Assign { value, .. } | Instr::Fill { value, .. }) = *instr else { return };
                let Some(root) = Root::of_store(machine.program, frame.id, instr) else { return };
                let offset = if let Location::Cell(cell) = location { cell.offset } else { 0 };
                record(root, offset, bits, machine.program.exprs[value].ty == faultline_ir::Scalar::Pointer);
            }
            (Event::Enter(_), _) if machine.depth() > 0 => {
                for (&local, &bits) in frame.function.parameters.iter().zip(&frame.arguments) {
                    record(Root::Local(frame.id, local), 0, bits, is_pointer(&frame.function.locals[local].ty));
                }
            }
            (&Event::Leave { result: Some(bits), .. }, _) if machine.depth() > 0 => {
                record(Root::Result(frame.id), 0, bits, is_pointer(&frame.function.result));
            }
            _ => {}
        }
    }
}

/// One round of SplitMix64.
fn mix(digest: u64, value: u64) -> u64 {
    let mixed = (digest ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
