//! The lists and trees that are made up for a parameter that leads to linked nodes.
//!
//! Their shapes are numbered from the smallest, so that a search can go through them as it goes through lengths.

use faultline_exec::Datum;
use faultline_ir::{Field, Layout, Type};
use std::rc::Rc;

/// The number of the shape that has a single node.
pub(super) const ONE_NODE: u32 = 1;
/// The number of the last shape. A list of this many nodes is still read out of memory whole.
pub(super) const LAST_SHAPE: u32 = 40;

/// A field of one of these names is taken to point back to the node before, or above.
const BACKWARD_NAMES: [&str; 7] = ["prev", "previous", "prv", "pred", "back", "parent", "up"];
/// A field of one of these names is taken to point to the last node of a list that an earlier field holds.
const END_NAMES: [&str; 5] = ["rear", "tail", "last", "back", "end"];

/// The position of the field whose list the field at `index` is taken to end, as a queue's `rear` does.
pub(super) fn list_ended_by(holder: &Layout, index: usize) -> Option<usize> {
    let field = &holder.fields[index];
    let Type::Pointer(target) = &field.ty else { return None };
    let node = target.resolved();
    let (Type::Struct(layout), Some(linked)) = (&*node, Linked::of(&node)) else { return None };
    // The nodes are numbered as they are made, so the last one is known only if the list holds no other nodes.
    let has_links = |ty: &Type| ty.has_cell(&|cell| matches!(cell, Type::Pointer(it) if it.resolved().is_node()));
    let is_plain = layout.fields.iter().enumerate().all(|(index, it)| linked.is_link(index) || !has_links(&it.ty));
    let is_end = END_NAMES.contains(&&*field.name.to_lowercase()) && is_plain && !linked.is_tree();
    holder.fields[..index].iter().position(|earlier| is_end && earlier.ty == field.ty)
}

/// A struct that points to its own kind.
#[derive(Clone)]
pub(super) struct Linked {
    /// The positions of the fields that lead on: one for a list, and two for a tree. Any others stay null.
    onward: Vec<usize>,
    backward: Vec<usize>,
    pub(super) backward_names: Vec<String>,
}

/// The nodes below one, or `None` for null.
#[derive(Clone, Default)]
pub(super) struct Shape(Option<Rc<[Shape]>>);

fn points_to(field: &Field, node: &Type) -> bool {
    matches!(&field.ty, Type::Pointer(target) if matches!(**target, Type::Link(_)) && *target.resolved() == *node)
}

impl Linked {
    pub(super) fn of(node: &Type) -> Option<Self> {
        let Type::Struct(layout) = node else { return None };
        let is_backward = |&index: &usize| BACKWARD_NAMES.contains(&&*layout.fields[index].name.to_lowercase());
        let links = (0..layout.fields.len()).filter(|&index| points_to(&layout.fields[index], node));
        let (mut backward, mut onward): (Vec<_>, Vec<_>) = links.partition(is_backward);
        if onward.is_empty() {
            onward.push(backward.pop()?);
        }
        onward.truncate(2);
        let backward_names = backward.iter().map(|&index| layout.fields[index].name.clone()).collect();
        Some(Self { onward, backward, backward_names })
    }

    /// The first such struct that a value of this type leads to, within a few pointers.
    pub(super) fn within(ty: &Type, pointers: u32) -> Option<Self> {
        match &*ty.resolved() {
            Type::Pointer(target) => {
                Self::of(&target.resolved()).or_else(|| Self::within(target, pointers.checked_sub(1)?))
            }
            Type::Array(element, _) => Self::within(element, pointers),
            Type::Struct(layout) => layout.fields.iter().find_map(|field| Self::within(&field.ty, pointers)),
            _ => None,
        }
    }

    /// Whether the field at this position is set by the shape.
    pub(super) fn is_link(&self, index: usize) -> bool {
        self.onward.contains(&index) || self.backward.contains(&index)
    }

    pub(super) fn is_tree(&self) -> bool {
        self.onward.len() > 1
    }

    /// The shapes with each number of nodes from 0, for as many sizes as it takes to reach shape `number`.
    fn by_size(&self, number: u32) -> Vec<Vec<Shape>> {
        let mut sizes = vec![vec![Shape::default()]];
        while sizes.iter().map(Vec::len).sum::<usize>() <= number as usize {
            let below = sizes.len() - 1;
            let mut shapes = Vec::new();
            for in_second in 0..=if self.is_tree() { below } else { 0 } {
                for first in &sizes[below - in_second] {
                    shapes.extend(
                        sizes[in_second].iter().map(|second| Shape(Some([first.clone(), second.clone()].into()))),
                    );
                }
            }
            sizes.push(shapes);
        }
        sizes
    }

    pub(super) fn shape(&self, number: u32) -> Shape {
        self.by_size(number).concat().swap_remove(number as usize)
    }

    /// The greatest number of nodes for which all shapes come no later than shape `number`.
    pub(super) fn nodes_covered(&self, number: u32) -> u32 {
        self.by_size(number + 1).len() as u32 - 2
    }

    /// The pointer to nodes of this shape. `holder` is the number of the node that holds it, and `count` that of the
    /// next node to be written. `other` makes the value of a field that is no link.
    pub(super) fn pointer(
        &self,
        (node, shape): (&Type, &Shape),
        holder: Option<u32>,
        count: &mut u32,
        other: &mut dyn FnMut(&Type, &mut u32) -> Datum,
    ) -> Datum {
        let (Type::Struct(layout), Some(below)) = (node, &shape.0) else { return Datum::Scalar(0) };
        let own = std::mem::replace(count, *count + 1);
        let field = |(index, field): (usize, &Field)| match self.onward.iter().position(|&it| it == index) {
            Some(branch) => self.pointer((node, &below[branch]), Some(own), count, other),
            None if self.backward.contains(&index) => holder.map_or(Datum::Scalar(0), Datum::Same),
            None => other(&field.ty, count),
        };
        Datum::List(vec![Datum::List(layout.fields.iter().enumerate().map(field).collect())])
    }
}
