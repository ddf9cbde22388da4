//! C's heap: making, shaping and freeing blocks, and finding those that are lost.

use crate::instructions::CELLS_A_STEP;
use crate::machine::Flow;
use crate::memory::Block;
use crate::{Crash, Fault, Frame, Limit, MAX_ARRAY_CELLS, Machine, Next, ObjectId, Observer, Origin, Outcome, Pointer};
use faultline_ir::{ExprId, Gap, Scalar, SiteId, Storage, Terminator, Type};
use std::collections::BTreeMap;

/// No system has this many bytes, so `malloc` gives null for them. A negative size that was made unsigned is as large.
pub const MAX_BLOCK_BYTES: u64 = 1 << 47;
/// The widest cell has 8 bytes.
const BYTES_OF_MOST_CELLS: u64 = 8 * MAX_ARRAY_CELLS;

/// The blocks that one statement made, that were never freed, and that nothing points to any more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leak {
    pub made: SiteId,
    pub blocks: usize,
}

impl<'p> Machine<'p> {
    pub(crate) fn allocate(
        &mut self,
        site: SiteId,
        (element, bytes, zeroed): (&'p Type, ExprId, bool),
        old: Option<ExprId>,
        observer: &mut dyn Observer,
    ) -> Flow<u64> {
        let previous = old.map(|old| self.pointer(old, site, observer)).transpose()?.filter(|it| it.bits() != 0);
        let bytes = self.passed(bytes, site, observer)?;
        let kept = previous.map(|pointer| self.memory.freeable(pointer).map(|object| object.ty)).transpose();
        let kept = kept.map_err(|crash| self.failed(Fault::Crash(crash, old), site))?;
        if bytes >= MAX_BLOCK_BYTES {
            return Ok(0);
        } else if bytes > BYTES_OF_MOST_CELLS {
            return Err(Outcome::TooLarge(Limit::ArrayCells));
        } else if previous.is_none() && !self.memory.has_room_for_a_block() {
            return Err(self.failed(Fault::BlockLimit, site));
        }
        // glibc's `realloc` takes a size of 0 to mean `free`.
        let mut fresh = Pointer::from_bits(0);
        if bytes > 0 || previous.is_none() {
            let (ty, made) = (kept.filter(|ty| **ty != Type::Void).unwrap_or(element), self.occurrence(site).site);
            fresh = self.memory.allocate_block(made, ty, Block { bytes: bytes as u32, zeroed })?;
            self.count_steps(ty.cells_within(bytes) / CELLS_A_STEP, site)?;
        }
        if let (Some(pointer), Some(old)) = (previous, old) {
            self.memory.copy_start(pointer.object, fresh.object);
            self.release(site, old, pointer)?;
        }
        self.shape(fresh, element).map(|()| fresh.bits())
    }

    /// Frees the block at `pointer`, which is the value of `expr`.
    pub(crate) fn release(&mut self, site: SiteId, expr: ExprId, pointer: Pointer) -> Flow {
        if pointer.bits() == 0 {
            return Ok(());
        }
        let freed = self.memory.free_block(pointer, self.occurrence(site).site);
        freed.map_err(|crash| self.failed(Fault::Crash(crash, Some(expr)), site))
    }

    /// Lets the value of `expr` be used as a pointer to `element`. In a comparator, a wrong type is the program's
    /// mistake.
    pub(crate) fn view(&mut self, site: SiteId, expr: ExprId, element: &'p Type, observer: &mut dyn Observer) -> Flow {
        let pointer = self.pointer(expr, site, observer)?;
        self.shape(pointer, element).map_err(|stop| {
            let is_comparator = self.frames().nth_back(1).is_some_and(|caller| caller.function.is_standard());
            let is_compared = !self.is_in_library() && self.frame().arguments.contains(&pointer.bits());
            // To look at the bytes of anything is right, though it is not followed.
            let looks_at_bytes = element.scalar() == Some(Scalar::Int { bits: 8, signed: false });
            let is_mistake = is_comparator && is_compared && !looks_at_bytes;
            if is_mistake { self.failed(Fault::Crash(Crash::WrongType, Some(expr)), site) } else { stop }
        })
    }

    /// Makes sure that a pointer can be used as one to `element`. A block that has no type yet takes this one.
    pub(crate) fn shape(&mut self, pointer: Pointer, element: &'p Type) -> Flow {
        let Some(object) = self.memory.object(pointer.object).filter(|_| *element != Type::Void) else { return Ok(()) };
        match (object.block, u32::try_from(pointer.offset)) {
            (Some(block), _) if *object.ty == Type::Void => {
                self.memory.shape_block(pointer.object, object.origin, element, block)
            }
            (_, Ok(offset)) if !object.ty.can_be_read_as(offset, element) => {
                Err(Outcome::TooLarge(Limit::Unmodelled(Gap::Bytes)))
            }
            _ => Ok(()),
        }
    }

    /// The blocks that are lost when the run has ended. Those that globals lead to are not, nor are those that the
    /// entry hands back through its result or its arguments.
    pub fn leaks(&self) -> Vec<Leak> {
        if !self.memory.has_blocks() {
            return Vec::new();
        }
        let is_kept = |origin| match origin {
            Origin::Global(_) | Origin::Input => true,
            Origin::Local(..) => !self.is_at_return(),
            Origin::Allocated(_) => false,
        };
        let mut pending: Vec<_> = self.memory.objects().filter(|it| is_kept(it.1.origin)).map(|it| it.0).collect();
        let returned = self.result.filter(|_| matches!(self.program.functions[self.entry].result, Type::Pointer(_)));
        let held = self.frames().filter(|_| !self.is_at_return()).flat_map(Frame::pointers);
        pending.extend(returned.map(Pointer::from_bits).into_iter().chain(held).map(|pointer| pointer.object));
        let mut is_reached = vec![false; self.memory.handles() as usize];
        while let Some(id) = pending.pop() {
            if let Some(object) = self.memory.object(id)
                && !std::mem::replace(&mut is_reached[id.0 as usize], true)
            {
                pending.extend(object.pointers().map(|(_, pointer)| pointer.object));
            }
        }
        let mut lost = BTreeMap::<SiteId, usize>::new();
        for (ObjectId(id), object) in self.memory.objects().filter(|it| it.1.is_block()) {
            if let (Origin::Allocated(made), false) = (object.origin, is_reached[id as usize]) {
                *lost.entry(made).or_default() += 1;
            }
        }
        lost.into_iter().map(|(made, blocks)| Leak { made, blocks }).collect()
    }

    /// Whether the next step is a `return`. A run that has ended there has left its entry, and has not called `exit`.
    #[doc(hidden)]
    pub fn is_at_return(&self) -> bool {
        matches!(self.frame().next(), Next::Terminator(Terminator::Return { .. }))
    }
}

impl Frame<'_> {
    /// The pointers that the frame's variables hold.
    fn pointers(&self) -> impl Iterator<Item = Pointer> {
        let locals = self.function.locals.iter();
        let pointers = locals.filter(|(_, it)| it.storage == Storage::Register && matches!(it.ty, Type::Pointer(_)));
        pointers.filter_map(|(id, _)| self.local(id)).map(Pointer::from_bits)
    }
}
