//! The variables that can be watched, and a digest of the values that each takes on a run.

use faultline_exec::{Event, Location, Machine, Next, Pointer};
use faultline_ir::{ExprId, ExprKind, FuncId, GlobalId, Instr, LocalId, Place, Program, Storage, Type};
use std::collections::BTreeSet;

/// A string or a collection is watched by this much of its text.
const MAX_SPELT: usize = 1000;

/// The variable that a store writes to, either directly or through a pointer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Root {
    Local(FuncId, LocalId),
    Global(GlobalId),
    /// What a function returns.
    Result(FuncId),
    /// A field of a method's own object, by an expression that names it.
    Field(ExprId),
}

impl Root {
    /// The variable that a pointer is, or is an offset from.
    pub(super) fn of_pointer(program: &Program, function: FuncId, mut pointer: ExprId) -> Option<Self> {
        loop {
            pointer = match program.exprs[pointer].kind {
                ExprKind::Read(Place::Local(local)) => return Some(Self::Local(function, local)),
                ExprKind::Global(global) => return Some(Self::Global(global)),
                ExprKind::Offset { base, .. } | ExprKind::Field { base, .. } => base,
                ExprKind::Read(Place::Cell(inner)) | ExprKind::Convert(inner) | ExprKind::Class(_, inner) => inner,
                _ => return None,
            };
        }
    }

    fn of_store(program: &Program, function: FuncId, instr: &Instr) -> Option<Self> {
        match *instr {
            Instr::Assign { place: Place::Local(local), .. } => Some(Self::Local(function, local)),
            Instr::Assign { place: Place::Cell(pointer), .. } | Instr::Fill { array: pointer, .. } => {
                match Self::of_pointer(program, function, pointer)? {
                    Self::Local(_, local) if program.functions[function].is_this(local) => {
                        Self::field(program, pointer)
                    }
                    root => Some(root),
                }
            }
            _ => None,
        }
    }

    /// The first field on the way from an object to a cell.
    fn field(program: &Program, pointer: ExprId) -> Option<Self> {
        let way = std::iter::successors(Some(pointer), |&part| program.exprs[part].kind.operands().next());
        way.filter(|&part| matches!(program.exprs[part].kind, ExprKind::Field { .. })).last().map(Self::Field)
    }

    /// The name that the user writes. It is `n` for a global, a field or a variable of the entry, `f.n` for a variable of
    /// another function, and `f()` for what that function returns.
    fn name(self, program: &Program, entry: FuncId) -> Option<String> {
        match self {
            Self::Global(global) => Some(program.globals[global].name.clone()),
            Self::Field(field) => match &program.exprs[field].kind {
                ExprKind::Field { name, .. } => Some(name.clone()),
                _ => None,
            },
            Self::Result(function) => Some(format!("{}()", program.functions[function].name)),
            Self::Local(id, local) => {
                let (function, local) = (&program.functions[id], &program.functions[id].locals[local]);
                let name = if id == entry { local.name.clone() } else { format!("{}.{}", function.name, local.name) };
                matches!(local.storage, Storage::Register | Storage::Memory).then_some(name)
            }
        }
    }
}

/// The variables that can be watched. They are known by name, since a mutant may give them other ids.
pub(super) struct Variables {
    pub(super) names: Vec<String>,
}

/// For one program, the index in `Variables` of each root that is a variable. The list is sorted by root.
pub(super) struct Numbering(Vec<(Root, usize)>);

impl Variables {
    /// Collects the variables that the program writes.
    pub(super) fn of(program: &Program, entry: FuncId) -> Self {
        let (mut seen, mut names) = (BTreeSet::new(), Vec::new());
        for name in written(program).into_iter().filter_map(|root| root.name(program, entry)) {
            if seen.insert(name.clone()) {
                names.push(name);
            }
        }
        Self { names }
    }

    pub(super) fn index(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// Numbers the variables of the program or of a mutant. Those that only a mutant writes share the index after the
    /// last name.
    pub(super) fn number(&self, program: &Program, entry: FuncId) -> Numbering {
        let numbered = |root: Root| Some((root, self.index(&root.name(program, entry)?).unwrap_or(self.names.len())));
        Numbering(written(program).into_iter().filter_map(numbered).collect())
    }
}

fn written(program: &Program) -> BTreeSet<Root> {
    let mut roots = BTreeSet::new();
    for (id, function) in &program.functions {
        for instr in function.instrs() {
            roots.extend(Root::of_store(program, id, instr).filter(|_| function.role != faultline_ir::Role::Library));
            if let Instr::Call { callee, .. } = *instr {
                let function = &program.functions[callee];
                let written = function.parameters.iter().filter(|&&parameter| !function.is_this(parameter));
                roots.extend(written.map(|&parameter| Root::Local(callee, parameter)));
                roots.extend((function.result != Type::Void).then_some(Root::Result(callee)));
            }
        }
    }
    roots
}

/// A digest of the changes to one variable, in the order that they happen. Writing the same value again is no change.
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
            let bits = if is_pointer { observable(machine, bits) } else { bits };
            let history = &mut histories[self.0[found].1];
            if history.last != Some((offset, bits)) {
                history.last = Some((offset, bits));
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

/// What is recorded of a pointer: its offset, or the value of a Java string, box or collection. Its object's number
/// depends on the order in which objects were made, which no program can observe.
fn observable(machine: &Machine, bits: u64) -> u64 {
    match machine.memory().contents(machine.program, bits) {
        Some(_) => machine.spell(bits, MAX_SPELT).bytes().fold(0, |digest, byte| mix(digest, byte.into())),
        None => Pointer::from_bits(bits).offset as u64,
    }
}

/// One round of SplitMix64.
fn mix(digest: u64, value: u64) -> u64 {
    let mixed = (digest ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
