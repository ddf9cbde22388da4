//! Memory as objects of cells. A copy shares each object until one side writes to it.

use crate::fingerprint::Digest;
use crate::{Crash, Limit, Outcome};
use faultline_ir::{FuncId, GlobalId, LocalId, SiteId, Type};
use std::cell::Cell;
use std::rc::Rc;

pub const MAX_ARRAY_CELLS: u64 = faultline_ir::MAX_CELLS as u64;
/// The most cells that may be live at once. Java's garbage is never collected, so there this bounds all that a run
/// allocates.
const MAX_LIVE_CELLS: u64 = 16 * MAX_ARRAY_CELLS;
/// Each object is charged this many cells beyond its own, for its bookkeeping.
const OBJECT_OVERHEAD: u64 = 12;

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
    /// Made by `new` or a copy.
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
    /// The digest of the cells, kept from the last fingerprint. A write clears it.
    pub(crate) digest: Cell<Option<Digest>>,
}

impl Object<'_> {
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
}

impl<'p> Memory<'p> {
    pub(crate) fn new() -> Self {
        Self { objects: vec![None], live_cells: 0 }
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
        self.object(pointer.object).ok_or(if pointer.object.0 == 0 { Crash::Null } else { Crash::Dangling })
    }

    /// The object that a pointer points into, and the cell's index there.
    #[inline]
    pub fn locate(&self, pointer: Pointer) -> Result<(&Object<'p>, usize), Crash> {
        let object = self.target(pointer)?;
        match usize::try_from(pointer.offset) {
            Ok(index) if index < object.cells.len() => Ok((object, index)),
            _ => Err(Crash::BadIndex { index: pointer.offset.into(), length: object.cells.len() as u32 }),
        }
    }

    pub fn read(&self, pointer: Pointer) -> Result<u64, Crash> {
        self.locate(pointer).map(|(object, index)| object.cells[index])
    }

    /// A C string, without its final 0.
    pub fn string(&self, pointer: Pointer) -> Result<Vec<u8>, Crash> {
        self.string_start(pointer, usize::MAX)
    }

    /// The first `most` characters of a C string, or all if it is shorter. If it has that many, it needs no final 0.
    pub(crate) fn string_start(&self, pointer: Pointer, most: usize) -> Result<Vec<u8>, Crash> {
        if most == 0 {
            return Ok(Vec::new());
        }
        let (object, start) = self.locate(pointer)?;
        let length = object.cells.len() as u32;
        let rest = &object.cells[start..];
        let end = rest.iter().take(most).position(|&cell| cell == 0).or((most <= rest.len()).then_some(most));
        let end = end.ok_or(Crash::BadIndex { index: length.into(), length })?;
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
        if cells > MAX_ARRAY_CELLS {
            return Err(Outcome::TooLarge(Limit::ArrayCells));
        }
        self.live_cells += cells + OBJECT_OVERHEAD;
        if self.live_cells > MAX_LIVE_CELLS {
            return Err(Outcome::TooLarge(Limit::Memory));
        }
        let unset = vec![true; if initialised { 0 } else { cells as usize }];
        let object =
            Object { origin, ty, cells: vec![0; cells as usize], unset, read_only: false, digest: Cell::new(None) };
        self.objects.push(Some(Rc::new(object)));
        Ok(Pointer::to(ObjectId(self.objects.len() as u32 - 1)))
    }

    pub(crate) fn free(&mut self, id: ObjectId) {
        if let Some(object) = self.objects.get_mut(id.0 as usize).and_then(Option::take) {
            self.live_cells -= object.cells.len() as u64 + OBJECT_OVERHEAD;
        }
    }
}
