//! Memory as objects of cells. A copy shares each object until one side writes to it.

use crate::fingerprint::Digest;
use crate::{Crash, Freed, Limit, Outcome};
use faultline_ir::{FuncId, GlobalId, LocalId, SiteId, Type};
use std::cell::Cell;
use std::rc::Rc;

pub const MAX_ARRAY_CELLS: u64 = faultline_ir::MAX_CELLS as u64;
/// The most cells that may be live at once. Java's garbage is never collected, so there this bounds all that a run
/// allocates.
const MAX_LIVE_CELLS: u64 = 16 * MAX_ARRAY_CELLS;
/// Each object is charged this many cells beyond its own, for its bookkeeping.
const OBJECT_OVERHEAD: u64 = 12;
/// The most blocks of the heap that may be live at once.
pub const MAX_LIVE_BLOCKS: u32 = 250_000;

/// Object 0 is what null points to, and the globals come next, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub u32);

impl From<GlobalId> for ObjectId {
    fn from(global: GlobalId) -> Self {
        Self(global.as_u32() + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pointer {
    pub object: ObjectId,
    pub offset: i32,
}

impl Pointer {
    pub fn to(object: ObjectId) -> Self {
        Self { object, offset: 0 }
    }

    pub fn from_bits(bits: u64) -> Self {
        Self { object: ObjectId((bits >> 32) as u32), offset: bits as i32 }
    }

    pub fn bits(self) -> u64 {
        (u64::from(self.object.0) << 32) | u64::from(self.offset as u32)
    }

    /// Moves the pointer by some cells. The offset saturates, so that a huge index never wraps back into the object.
    #[inline]
    pub fn moved(self, cells: i128) -> Self {
        let offset = i128::from(self.offset).saturating_add(cells).clamp(i32::MIN.into(), i32::MAX.into());
        Self { offset: offset as i32, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Global(GlobalId),
    Local(FuncId, LocalId),
    /// Part of the input.
    Input,
    /// Made by `new`, `malloc` or a copy.
    Allocated(SiteId),
}

#[derive(Clone, Debug)]
pub struct Object<'p> {
    pub origin: Origin,
    /// The object holds values of this type, laid end to end.
    pub ty: &'p Type,
    pub cells: Vec<u64>,
    /// For each cell, whether it has never been written. The list is empty if the object was initialised from the
    /// start.
    pub(crate) unset: Vec<bool>,
    read_only: bool,
    /// Present if `malloc` or its kin made it.
    pub(crate) block: Option<Block>,
    pub(crate) holds_pointers: bool,
    /// The digest of the cells, kept from the last fingerprint. A write clears it.
    pub(crate) digest: Cell<Option<Digest>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub(crate) bytes: u32,
    pub(crate) zeroed: bool,
}

impl Object<'_> {
    /// Whether `malloc` or its kin made it.
    pub fn is_block(&self) -> bool {
        self.block.is_some()
    }

    /// The crash of a step to a cell that the object does not have.
    #[cold]
    fn outside(&self, offset: i64) -> Crash {
        let (Some(_), Origin::Allocated(made)) = (self.block, self.origin) else {
            return Crash::BadIndex { index: offset, length: self.cells.len() as u32 };
        };
        let (stride, cells) = (self.ty.cells().unwrap_or(1).max(1), self.cells.len() as u32);
        let is_cut = self.block.is_some_and(|block| u64::from(block.bytes) % self.ty.bytes().max(1) != 0);
        Crash::OutsideBlock { index: offset.div_euclid(stride.into()) as i32, length: cells / stride, is_cut, made }
    }

    /// The pointers in its cells, each with the cell's index.
    pub fn pointers(&self) -> impl Iterator<Item = (u32, Pointer)> {
        let cells = (0..).zip(if self.holds_pointers { &self.cells[..] } else { &[] });
        cells
            .filter(|it| matches!(self.ty.cell(it.0), Type::Pointer(_)))
            .map(|(at, &bits)| (at, Pointer::from_bits(bits)))
    }

    #[inline]
    pub fn is_set(&self, index: usize) -> bool {
        self.unset.get(index) != Some(&true)
    }
}

#[derive(Clone, Debug)]
pub struct Memory<'p> {
    /// An object that has died keeps its number, so that a dangling pointer is caught.
    objects: Vec<Option<Rc<Object<'p>>>>,
    live_cells: u64,
    live_blocks: u32,
    /// The history of each block that has been freed, for the message if it is used again.
    freed: Rc<Vec<(ObjectId, Freed)>>,
}

impl<'p> Memory<'p> {
    pub(crate) fn new() -> Self {
        Self { objects: vec![None], live_cells: 0, live_blocks: 0, freed: Rc::default() }
    }

    #[inline]
    pub fn object(&self, id: ObjectId) -> Option<&Object<'p>> {
        self.objects.get(id.0 as usize)?.as_deref()
    }

    /// The live objects.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object<'p>)> {
        (0..).map(ObjectId).zip(&self.objects).filter_map(|(id, object)| Some((id, object.as_deref()?)))
    }

    /// Whether both memories have the same live objects, with the same values.
    pub(crate) fn equals(&self, other: &Self) -> bool {
        self.objects()
            .map(|(id, object)| (id, &object.cells))
            .eq(other.objects().map(|(id, object)| (id, &object.cells)))
    }

    /// Roughly how much the memory holds, in cells.
    pub fn size(&self) -> u64 {
        self.live_cells + self.objects.len() as u64
    }

    pub fn has_blocks(&self) -> bool {
        self.live_blocks > 0
    }

    /// How many objects have been made, including those that have died.
    pub fn handles(&self) -> u64 {
        self.objects.len() as u64
    }

    /// How many cells there are from a pointer to the end of its object. It is `None` if the pointer is not within a
    /// live object, or if the cells are wanted `for_writing` and the object is read-only.
    pub fn room(&self, pointer: Pointer, for_writing: bool) -> Option<u32> {
        let object = self.object(pointer.object)?;
        let room = (object.cells.len() as u32).checked_sub(pointer.offset.try_into().ok()?);
        room.filter(|_| !(for_writing && object.read_only))
    }

    /// The object that a pointer points into. The offset is not checked.
    #[inline]
    pub fn target(&self, pointer: Pointer) -> Result<&Object<'p>, Crash> {
        self.object(pointer.object).ok_or_else(|| self.missing(pointer.object))
    }

    /// The crash of a step into an object that is not there.
    #[cold]
    fn missing(&self, id: ObjectId) -> Crash {
        if id.0 == 0 {
            return Crash::Null;
        }
        self.freed.iter().rfind(|block| block.0 == id).map_or(Crash::Dangling, |block| Crash::UseAfterFree(block.1))
    }

    /// The object that a pointer points into, and the cell's index there.
    #[inline]
    pub fn locate(&self, pointer: Pointer) -> Result<(&Object<'p>, usize), Crash> {
        let object = self.target(pointer)?;
        match usize::try_from(pointer.offset) {
            Ok(index) if index < object.cells.len() => Ok((object, index)),
            _ => Err(object.outside(pointer.offset.into())),
        }
    }

    pub fn read(&self, pointer: Pointer) -> Result<u64, Crash> {
        self.locate(pointer).map(|(object, index)| object.cells[index])
    }

    /// A C string, without its final 0.
    pub fn string(&self, pointer: Pointer) -> Result<Vec<u8>, Crash> {
        self.string_start(pointer, usize::MAX)
    }

    /// The cell that ends a string of this length, if it does so only because it has never been written.
    pub(crate) fn unwritten_end(&self, start: Pointer, length: usize) -> Option<Pointer> {
        let end = start.moved(length as i128);
        self.locate(end).is_ok_and(|(object, index)| !object.is_set(index)).then_some(end)
    }

    /// The first `most` characters of a C string, or all if it is shorter. If it has that many, it needs no final 0.
    pub(crate) fn string_start(&self, pointer: Pointer, most: usize) -> Result<Vec<u8>, Crash> {
        if most == 0 {
            return Ok(Vec::new());
        }
        let (object, start) = self.locate(pointer)?;
        let rest = &object.cells[start..];
        let end = rest.iter().take(most).position(|&cell| cell == 0).or((most <= rest.len()).then_some(most));
        let end = end.ok_or_else(|| object.outside(object.cells.len() as i64))?;
        Ok(rest[..end].iter().map(|&cell| cell as u8).collect())
    }

    #[inline]
    pub(crate) fn write(&mut self, pointer: Pointer, value: u64) -> Result<(), Crash> {
        let (object, index) = self.locate(pointer)?;
        if object.read_only {
            return Err(Crash::ReadOnly);
        }
        self.set(pointer.object, index, value);
        Ok(())
    }

    /// Writes even to an object that is read-only.
    pub(crate) fn initialise(&mut self, pointer: Pointer, value: u64) -> Result<(), Crash> {
        let (_, index) = self.locate(pointer)?;
        self.set(pointer.object, index, value);
        Ok(())
    }

    /// Writes cells from `start` on, and stops when the object is full.
    pub(crate) fn fill(&mut self, start: Pointer, cells: &[u64]) {
        for (index, &cell) in (0..).zip(cells) {
            if self.initialise(start.moved(index), cell).is_err() {
                break;
            }
        }
    }

    pub(crate) fn protect(&mut self, id: ObjectId) {
        if let Some(object) = &mut self.objects[id.0 as usize] {
            Rc::make_mut(object).read_only = true;
        }
    }

    #[inline]
    fn set(&mut self, id: ObjectId, index: usize, value: u64) {
        if let Some(object) = &mut self.objects[id.0 as usize] {
            let object = Rc::make_mut(object);
            object.cells[index] = value;
            object.digest.take();
            if let Some(unset) = object.unset.get_mut(index) {
                *unset = false;
            }
        }
    }

    /// Makes an object whose cells are all 0. Unless it is `initialised`, reading one counts as reading what was never
    /// written.
    pub(crate) fn allocate(
        &mut self,
        origin: Origin,
        ty: &'p Type,
        cells: u64,
        initialised: bool,
    ) -> Result<Pointer, Outcome> {
        let object = self.new_object(origin, ty, cells, initialised)?;
        self.objects.push(Some(Rc::new(object)));
        Ok(Pointer::to(ObjectId(self.objects.len() as u32 - 1)))
    }

    fn new_object(
        &mut self,
        origin: Origin,
        ty: &'p Type,
        cells: u64,
        initialised: bool,
    ) -> Result<Object<'p>, Outcome> {
        if cells > MAX_ARRAY_CELLS {
            return Err(Outcome::TooLarge(Limit::ArrayCells));
        }
        self.live_cells += cells + OBJECT_OVERHEAD;
        if self.live_cells > MAX_LIVE_CELLS {
            return Err(Outcome::TooLarge(Limit::Memory));
        }
        Ok(Object {
            origin,
            ty,
            cells: vec![0; cells as usize],
            unset: vec![true; if initialised { 0 } else { cells as usize }],
            read_only: false,
            block: None,
            holds_pointers: ty.has_cell(&|cell| matches!(cell, Type::Pointer(_))),
            digest: Cell::new(None),
        })
    }

    pub(crate) fn has_room_for_a_block(&self) -> bool {
        self.live_blocks < MAX_LIVE_BLOCKS
    }

    /// Makes a block of the heap, with as many cells of `ty` as fit in it.
    pub(crate) fn allocate_block(&mut self, made: SiteId, ty: &'p Type, block: Block) -> Result<Pointer, Outcome> {
        self.objects.push(None);
        let id = ObjectId(self.objects.len() as u32 - 1);
        self.shape_block(id, Origin::Allocated(made), ty, block).map(|()| Pointer::to(id))
    }

    /// Puts a block in the place of an object. That is how one that had no type gets its cells.
    pub(crate) fn shape_block(
        &mut self,
        id: ObjectId,
        origin: Origin,
        ty: &'p Type,
        block: Block,
    ) -> Result<(), Outcome> {
        let object = self.new_object(origin, ty, ty.cells_within(block.bytes.into()), block.zeroed)?;
        self.free(id);
        self.live_blocks += 1;
        self.objects[id.0 as usize] = Some(Rc::new(Object { block: Some(block), ..object }));
        Ok(())
    }

    /// Starts a new object as a copy of an old one, as far as both reach. What was never written stays so.
    pub(crate) fn copy_start(&mut self, from: ObjectId, to: ObjectId) {
        let Some(from) = self.objects[from.0 as usize].clone() else { return };
        for index in 0..from.cells.len().min(self.object(to).map_or(0, |to| to.cells.len())) {
            if from.is_set(index) {
                self.set(to, index, from.cells[index]);
            }
        }
    }

    /// The object that `free` or `realloc` is given. What came with the input counts as a block too.
    pub(crate) fn freeable(&self, pointer: Pointer) -> Result<&Object<'p>, Crash> {
        let object = self.target(pointer).map_err(|crash| match crash {
            Crash::UseAfterFree(history) => Crash::SecondFree(history),
            _ => Crash::WrongFree(None),
        })?;
        match object.origin {
            Origin::Allocated(_) | Origin::Input if pointer.offset == 0 => Ok(object),
            Origin::Allocated(made) => Err(Crash::WrongFree(Some(made))),
            _ => Err(Crash::WrongFree(None)),
        }
    }

    pub(crate) fn free_block(&mut self, pointer: Pointer, freed: SiteId) -> Result<(), Crash> {
        let made = if let Origin::Allocated(site) = self.freeable(pointer)?.origin { Some(site) } else { None };
        Rc::make_mut(&mut self.freed).push((pointer.object, Freed { made, freed }));
        self.free(pointer.object);
        Ok(())
    }

    pub(crate) fn free(&mut self, id: ObjectId) {
        if let Some(object) = self.objects.get_mut(id.0 as usize).and_then(Option::take) {
            self.live_cells -= object.cells.len() as u64 + OBJECT_OVERHEAD;
            self.live_blocks -= u32::from(object.is_block());
        }
    }
}
