//! A digest of a machine's state, by which a search knows that two runs have met.
//!
//! It covers only the objects that live variables lead to, and numbers them in the order in which they are reached.
//! So neither garbage nor the order of allocation keeps two states apart.

use crate::liveness::Liveness;
use crate::{Blur, Frame, Machine, Object, ObjectId, Origin, Pointer};
use faultline_ir::{CompareOp, Conversion, ExprKind, Instr, Local, PrintPiece, Program, Scalar, Storage, Type};

/// A state with more cells or deeper calls than these gets no fingerprint, since taking one would cost more than
/// merging runs saves. Blocks of the heap have an allowance of their own, which is enough for a thousand small nodes.
const MAX_CELLS: usize = 512;
const MAX_BLOCK_CELLS: usize = 4096;
const MAX_DEPTH: usize = 16;

/// Two independent 64-bit hashes. With both, the chance that any two of millions of states collide is below 10^-20.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digest(u64, u64);

impl Digest {
    const EMPTY: Self = Self(0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344);

    /// The digest of an object without pointers. Most objects have not changed since the last fingerprint, so each
    /// remembers its own.
    fn of(object: &Object) -> Self {
        let digest = object.digest.get().unwrap_or_else(|| {
            let mut digest = Self::EMPTY;
            for &cell in &object.cells {
                digest.add(cell);
            }
            digest
        });
        object.digest.set(Some(digest));
        digest
    }

    pub(crate) fn add(&mut self, word: u64) {
        let fold = |state: u64, factor: u64| {
            let product = u128::from(state ^ word) * u128::from(factor);
            (product as u64 ^ (product >> 64) as u64).wrapping_add(factor)
        };
        *self = Self(fold(self.0, 0x9e37_79b9_7f4a_7c15), fold(self.1, 0xd6e8_feb8_6659_fd93));
    }
}

/// Adds what counts of the cells of a blurred array to a digest.
type Lens<'a> = &'a dyn Fn(ObjectId, &[u64], &mut Digest);

/// The objects of one state, in the order in which they are reached.
pub(crate) struct Numbering {
    /// Null and the globals come first, and keep their own numbers.
    reached: Vec<ObjectId>,
    fixed: usize,
    /// For each object that is not fixed, its place in `reached`, or 0.
    numbers: Vec<u32>,
    /// The program can tell in what order objects were made, so states that differ in that are not alike.
    sees_order: bool,
}

impl Numbering {
    fn new(program: &Program) -> Self {
        let reached: Vec<_> = (0..=program.globals.len() as u32).map(ObjectId).collect();
        Self { fixed: reached.len(), reached, numbers: Vec::new(), sees_order: sees_order(program) }
    }

    fn start(&mut self, handles: usize) {
        for ObjectId(id) in self.reached.drain(self.fixed..) {
            self.numbers[id as usize] = 0;
        }
        self.numbers.resize(handles.max(self.numbers.len()), 0);
    }

    /// A pointer with its object renumbered. An object that is met for the first time gets the next number.
    #[inline]
    fn renumbered(&mut self, bits: u64) -> u64 {
        let pointer = Pointer::from_bits(bits);
        let id = pointer.object.0 as usize;
        let Some(number) = self.numbers.get_mut(id).filter(|_| id >= self.fixed) else { return bits };
        if *number == 0 {
            *number = self.reached.len() as u32;
            self.reached.push(pointer.object);
        }
        if self.sees_order { bits } else { Pointer { object: ObjectId(*number), ..pointer }.bits() }
    }
}

/// Whether a program turns pointers into numbers, prints them, or compares them by order. Contracts with frames do.
fn sees_order(program: &Program) -> bool {
    let is_pointer = |expr| program.exprs[expr].ty == Scalar::Pointer;
    let looks = program.exprs.values().any(|expr| match expr.kind {
        ExprKind::Convert(operand) => is_pointer(operand) || expr.ty == Scalar::Pointer,
        ExprKind::Compare(op, left, _) => is_pointer(left) && !matches!(op, CompareOp::Equal | CompareOp::NotEqual),
        ExprKind::Assignable(_) => true,
        _ => false,
    });
    let is_address = |piece: &PrintPiece| match piece {
        PrintPiece::Computed { format, .. } => format.conversion == Conversion::Address,
        _ => false,
    };
    let prints = |instr: &Instr| match instr {
        Instr::Print { pieces, .. } | Instr::PrintTo { pieces, .. } => pieces.iter().any(is_address),
        _ => false,
    };
    looks || program.instrs().any(prints)
}

impl Machine<'_> {
    /// A hash of the state. Two machines that run the same case and have the same fingerprint will go on alike, except
    /// that one may meet the limit on steps, output or memory sooner.
    ///
    /// Variables that will not be read again are left out. A state that is large, or has threads, has no fingerprint.
    pub fn fingerprint(&self) -> Option<u128> {
        self.fingerprint_through(&Blur::default(), &|_, _, _| {})
    }

    pub(crate) fn fingerprint_through(&self, blur: &Blur, lens: Lens) -> Option<u128> {
        (self.depth() <= MAX_DEPTH).then_some(())?;
        self.digest(blur, lens, &|numbering, digest| {
            for frame in self.frames() {
                digest.add(frame.context.as_u32().into());
                self.add_frame(frame, numbering, digest);
            }
            Some(())
        })
    }

    /// At the start of a recursive call, a hash of all that the call can see. Two calls with the same one go on alike
    /// until they return, wherever they were made.
    #[doc(hidden)]
    pub fn fingerprint_of_call(&self) -> Option<u128> {
        let frame = self.frame();
        (self.opens_recursive_call() && frame.function.blocks[frame.block].in_loop.is_none()).then_some(())?;
        self.digest(&Blur::default(), &|_, _, _| {}, &|numbering, digest| {
            // The callers decide how much deeper the bound lets a recursion go, and which exceptions are caught.
            for (function, &active) in (0..).zip(&self.thread.active).filter(|(_, active)| **active > 0) {
                digest.add(function << 32 | u64::from(active));
            }
            for class in self.frames().flat_map(|caller| &caller.function.blocks[caller.block].catches) {
                digest.add(class.as_u32().into());
            }
            digest.add(u64::MAX);
            self.add_frame(frame, numbering, digest);
            // A contract's frames, which the callers hold, make a program see the order of objects.
            (!numbering.sees_order).then_some(())
        })
    }

    fn digest(
        &self,
        blur: &Blur,
        lens: Lens,
        add_frames: &dyn Fn(&mut Numbering, &mut Digest) -> Option<()>,
    ) -> Option<u128> {
        let has_history = !self.declared.is_empty() || (self.depth() > 0 && self.interpreter.keeps_entry_memory);
        if !self.parked.is_empty() || has_history {
            return None;
        }
        let mut numbering = self.interpreter.numbering.borrow_mut();
        let numbering = numbering.get_or_insert_with(|| Numbering::new(self.program));
        numbering.start(self.memory.handles() as usize);

        let mut digest = Digest::EMPTY;
        let written = if self.output_strayed { self.output.len() } else { self.output_matched };
        digest.add((self.stdin_position as u64) << 32 | self.nondet_position as u64);
        let flags =
            u64::from(self.stdin_met_end) << 2 | u64::from(self.stdin_closed) << 1 | u64::from(self.output_strayed);
        digest.add((written as u64) << 32 | (self.depth() as u64) << 3 | flags);
        add_frames(numbering, &mut digest)?;
        self.add_objects(numbering, &mut digest, blur, lens)?;
        Some(u128::from(digest.0) << 64 | u128::from(digest.1))
    }

    fn add_frame(&self, frame: &Frame, numbering: &mut Numbering, digest: &mut Digest) {
        digest.add(u64::from(frame.id.as_u32()) << 32 | u64::from(frame.block.as_u32()));
        digest.add(frame.index as u64);
        let mut add = |local, bits| {
            let Local { ty, storage, .. } = &frame.function.locals[local];
            let is_pointer = *storage == Storage::Memory || matches!(ty, Type::Pointer(_));
            digest.add(if is_pointer { numbering.renumbered(bits) } else { bits });
        };
        for (parameter, &argument) in frame.function.passed().zip(&frame.arguments) {
            add(parameter, argument);
        }
        let liveness = &self.interpreter.liveness[frame.id.as_u32() as usize];
        let live = liveness.get_or_init(|| Liveness::of(self.program, frame.function)).at(frame.block, frame.index);
        for local in frame.function.locals.keys().filter(|&local| live.contains(local)) {
            add(local, frame.local(local).unwrap_or(0));
        }
    }

    /// Adds the objects that have been reached, and those that they lead to. Gives up if they are too large.
    fn add_objects(&self, numbering: &mut Numbering, digest: &mut Digest, blur: &Blur, lens: Lens) -> Option<()> {
        let (mut next, mut cells_left, mut block_cells_left) = (1, MAX_CELLS, MAX_BLOCK_CELLS);
        while let Some(&id) = numbering.reached.get(next) {
            next += 1;
            let Some(object) = self.memory.object(id) else {
                digest.add(u64::MAX);
                continue;
            };
            let left = if object.is_block() || object.holds_pointers { &mut block_cells_left } else { &mut cells_left };
            let is_blurred = blur.covers(id, object);
            *left = left.checked_sub(if is_blurred { 1 } else { object.cells.len() + 1 })?;
            if is_blurred {
                lens(id, &object.cells, digest);
            } else if object.holds_pointers {
                for (index, &cell) in (0..).zip(&object.cells) {
                    let is_pointer = matches!(object.ty.cell(index), Type::Pointer(_));
                    digest.add(if is_pointer { numbering.renumbered(cell) } else { cell });
                }
            } else {
                let cells = Digest::of(object);
                *digest = Digest(digest.0 ^ cells.0, digest.1 ^ cells.1);
            }
            // A block's size decides what `realloc` keeps, and how many cells it gets if it has no type yet.
            let bytes = object.block.map_or(0, |block| u64::from(block.bytes) + 1);
            // An object has no bytes, and is told from one with the same cells by its class.
            let bytes =
                if self.program.classes.is_empty() { bytes } else { self.program.class_of(object.ty).as_u32().into() };
            digest.add(bytes << 32 | (object.cells.len() as u64) << 1 | u64::from(object.origin == Origin::Input));
        }
        Some(())
    }
}
