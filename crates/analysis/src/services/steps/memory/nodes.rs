//! Memory as a graph. A node is an object, or one struct of an array of them, and is named by its first cell.

use super::is_pointer;
use crate::services::steps::objects;
use faultline_exec::{Machine, Object, ObjectId, Origin, Pointer};
use faultline_ir::Type;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::ops::Range;

const MAX_NODES: usize = 200_000;
const MAX_CELLS_READ: usize = 4_000_000;
/// In a longer array, a struct that was never used is left out unless something points to it.
const FEW_STRUCTS: usize = 8;

pub(super) type NodeSet = IndexSet<Pointer, FxBuildHasher>;

/// The type of an object's elements, and the cells that each takes. A lone value is its own only element.
pub(crate) fn elements<'p>(object: &Object<'p>) -> (&'p Type, usize) {
    let element = match object.ty {
        Type::Array(element, _) if object.ty.cells().is_none_or(|cells| cells as usize == object.cells.len()) => {
            element
        }
        ty => ty,
    };
    (element, element.cells().unwrap_or(1).max(1) as usize)
}

/// A string literal or a function is a value, and has no node.
pub(super) fn is_constant(machine: &Machine, object: &Object) -> bool {
    matches!(object.origin, Origin::Global(id) if machine.program.globals[id].literal.is_some())
}

/// The object that a pointer points into, unless that is written as a value.
fn drawn<'m, 'p>(machine: &'m Machine<'p>, pointer: Pointer) -> Option<&'m Object<'p>> {
    machine
        .memory()
        .object(pointer.object)
        .filter(|it| !is_constant(machine, it) && !objects::is_value(machine, pointer))
}

/// The node that a pointer points into. Only an empty object can be pointed to at its end.
pub(super) fn node_at(machine: &Machine, pointer: Pointer) -> Option<Pointer> {
    let object = drawn(machine, pointer)?;
    let offset = usize::try_from(pointer.offset).ok().filter(|&offset| offset < object.cells.len().max(1))?;
    let start = if let (Type::Struct(_), stride) = elements(object) { offset - offset % stride } else { 0 };
    Some(Pointer { offset: start as i32, ..pointer })
}

pub(super) fn cells_of(object: &Object, node: Pointer) -> Range<usize> {
    let start = node.offset as usize;
    match elements(object) {
        (Type::Struct(_), stride) => start..object.cells.len().min(start + stride),
        _ => 0..object.cells.len(),
    }
}

/// The pointers in a node that are not null.
pub(super) fn pointers_in(machine: &Machine, node: Pointer) -> Vec<Pointer> {
    if let Some(members) = objects::members(machine, node.bits()) {
        return members.into_iter().filter(|&bits| bits != 0).map(Pointer::from_bits).collect();
    }
    let Some(object) = machine.memory().object(node.object).filter(|it| it.ty.has_cell(&is_pointer)) else {
        return Vec::new();
    };
    let cells: Vec<_> = match object.ty {
        Type::Struct(layout) if object.ty.is_object() => {
            objects::visible_fields(machine.program, layout).map(|field| field.offset as usize).collect()
        }
        _ => cells_of(object, node).collect(),
    };
    let held = cells.into_iter().filter(|&cell| object.cells[cell] != 0 && is_pointer(object.ty.cell(cell as u32)));
    held.map(|cell| Pointer::from_bits(object.cells[cell])).collect()
}

/// The nodes that have been found by following pointers, nearest first.
#[derive(Default)]
pub(super) struct Reached {
    pub(super) nodes: NodeSet,
    objects: FxHashSet<ObjectId>,
    followed: usize,
    cells_read: usize,
}

impl Reached {
    pub(super) fn extend(&mut self, machine: &Machine, roots: &[Pointer]) {
        roots.iter().for_each(|&root| self.add(machine, root));
        while let Some(&node) = self.nodes.get_index(self.followed).filter(|_| !self.is_cut()) {
            self.followed += 1;
            let pointers = pointers_in(machine, node);
            self.cells_read += pointers.len();
            pointers.into_iter().for_each(|pointer| self.add(machine, pointer));
        }
    }

    /// There may be more nodes than were found.
    pub(super) fn is_cut(&self) -> bool {
        self.nodes.len() >= MAX_NODES || self.cells_read >= MAX_CELLS_READ
    }

    pub(super) fn has_object(&self, id: ObjectId) -> bool {
        self.objects.contains(&id)
    }

    /// Any pointer into an object keeps all of it within reach.
    fn add(&mut self, machine: &Machine, pointer: Pointer) {
        let Some(object) = drawn(machine, pointer) else { return };
        self.nodes.extend(node_at(machine, pointer));
        if !self.objects.insert(pointer.object) {
            return;
        }
        self.nodes.insert(Pointer::to(pointer.object));
        if let (Type::Struct(_), stride) = elements(object) {
            let is_few = object.cells.len() <= FEW_STRUCTS * stride;
            let used =
                object.cells.chunks(stride).enumerate().filter(|(_, cells)| is_few || cells.iter().any(|&it| it != 0));
            let used = used.map(|(index, _)| Pointer { offset: (index * stride) as i32, ..pointer });
            self.nodes.extend(used.take(MAX_NODES.saturating_sub(self.nodes.len())));
        }
    }
}
