//! Between a [`Datum`], which lies outside any memory, and cells.

use crate::Contents;
use crate::machine::Flow;
use crate::{Datum, Machine, Origin, Pointer};
use faultline_ir::{Layout, Spelt};
use faultline_ir::{Scalar, Type};
use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// How many nodes deep a list or a tree is read out of memory. Reading, comparing and writing one all recurse.
pub const MAX_NODE_DEPTH: usize = 50;

/// An object that its declared type says nothing of is compared by this much of its text.
const MAX_SPELT: usize = 100_000;

impl<'p> Machine<'p> {
    /// Appends the cells of a datum, making an object for whatever it points to.
    pub(crate) fn flatten(&mut self, datum: &Datum, ty: &'p Type, cells: &mut Vec<u64>) -> Flow {
        self.flatten_among(datum, ty, cells, &mut Vec::new())
    }

    /// `nodes` are those of this value that have been made so far.
    fn flatten_among(&mut self, datum: &Datum, ty: &'p Type, cells: &mut Vec<u64>, nodes: &mut Vec<u64>) -> Flow {
        match (datum, ty) {
            (Datum::Scalar(bits), _) => cells.push(*bits),
            (&Datum::Same(node), _) => cells.push(nodes.get(node as usize).copied().unwrap_or(0)),
            (Datum::Deeper(_), _) => cells.push(0),
            (Datum::List(items), Type::Pointer(element)) => {
                let (element, mut inner) = (self.program.resolve(element), Vec::new());
                // A node is made before those that it points to, as they may point back to it.
                let size =
                    element.cells().filter(|_| element.is_node()).map(|cells| u64::from(cells) * items.len() as u64);
                let node = size.map(|size| self.memory.allocate(Origin::Input, element, size, true)).transpose()?;
                nodes.extend(node.map(Pointer::bits));
                for item in items {
                    self.flatten_among(item, element, &mut inner, nodes)?;
                }
                let pointer =
                    node.map_or_else(|| self.memory.allocate(Origin::Input, element, inner.len() as u64, true), Ok)?;
                self.memory.fill(pointer, &inner);
                cells.push(pointer.bits());
            }
            (Datum::List(items), _) => {
                for (index, item) in items.iter().enumerate() {
                    self.flatten_among(item, ty.part(index), cells, nodes)?;
                }
            }
        }
        Ok(())
    }

    /// The value that a scalar stands for in the present memory. For a pointer, that is everything from where it points
    /// to the end of its object, or to the end of its C string. A link into a variable, or into the middle of a
    /// block, leads to just one node.
    pub fn datum(&self, bits: u64, ty: &Type) -> Datum {
        Reading::new(self).scalar(bits, ty)
    }

    /// Like [`Self::datum`], for a value that is only shown. It takes no digest of the nodes that lie too deep.
    pub fn datum_to_show(&self, bits: u64, ty: &Type) -> Datum {
        Reading { takes_digests: false, ..Reading::new(self) }.scalar(bits, ty)
    }

    /// The value of type `ty` that lies at a place in memory.
    pub fn datum_at(&self, start: Pointer, ty: &Type) -> Datum {
        Reading::new(self).at(start, ty)
    }
}

struct Reading<'a, 'p> {
    machine: &'a Machine<'p>,
    /// The number of each node that has been met.
    nodes: FxHashMap<Pointer, u32>,
    depth: usize,
    takes_digests: bool,
    /// The numbers of the nodes that only a digest covers. They count down from the top, so as not to clash.
    hidden: FxHashMap<Pointer, u32>,
    /// While a digest is taken, the pointers that it has still to follow.
    postponed: Option<Vec<(u64, Type)>>,
}

impl<'a, 'p> Reading<'a, 'p> {
    fn new(machine: &'a Machine<'p>) -> Self {
        let (nodes, hidden) = Default::default();
        Self { machine, nodes, depth: 0, takes_digests: true, hidden, postponed: None }
    }

    fn scalar(&mut self, bits: u64, ty: &Type) -> Datum {
        let Type::Pointer(target) = ty else { return Datum::Scalar(bits) };
        let (program, memory, start) = (self.machine.program, &self.machine.memory, Pointer::from_bits(bits));
        let element = program.resolve(target);
        if let Some(datum) = self.object(bits, element) {
            return datum;
        }
        let (Some(object), Some(stride)) = (memory.object(start.object), element.cells()) else {
            return Datum::Scalar(bits);
        };
        let mut count = (object.cells.len() as i128 - i128::from(start.offset.max(0))) / i128::from(stride.max(1));
        let is_string = program.semantics().strings_end_with_zero && matches!(element, Type::Char(_));
        if is_string && let Ok(text) = memory.string(start) {
            count = text.len() as i128;
        }
        if matches!(element, Type::Struct(layout) if layout.class.is_some()) {
            count = 1;
        }
        let is_node = element.is_node();
        if is_node {
            let hidden = self.hidden.get(&start).filter(|_| self.postponed.is_some());
            if let Some(&earlier) = self.nodes.get(&start).or(hidden) {
                return Datum::Same(earlier);
            } else if self.depth == MAX_NODE_DEPTH {
                return Datum::Deeper(self.digest(bits, ty));
            } else if self.postponed.is_some() {
                self.hidden.insert(start, u32::MAX - self.hidden.len() as u32);
            } else {
                self.nodes.insert(start, self.nodes.len() as u32);
            }
            // A list may be threaded through an array, whose other elements are then no part of it.
            let is_whole = start.offset == 0 && matches!(object.origin, Origin::Allocated(_) | Origin::Input);
            count = if matches!(**target, Type::Link(_)) && !is_whole { count.min(1) } else { count };
        }
        self.depth += usize::from(is_node);
        let items = (0..count).map(|index| self.at(start.moved(index * i128::from(stride)), element)).collect();
        self.depth -= usize::from(is_node);
        Datum::List(items)
    }

    /// What a Java object stands for, unless it simply holds values of the type that it is declared to.
    fn object(&mut self, bits: u64, declared: &Type) -> Option<Datum> {
        let (program, memory) = (self.machine.program, &self.machine.memory);
        let held = memory.object(Pointer::from_bits(bits).object).filter(|_| !program.classes.is_empty())?.ty;
        let one = |fields| Datum::List(vec![Datum::List(fields)]);
        Some(match (declared, held, memory.contents(program, bits)) {
            (Type::Struct(wanted), Type::Struct(_), _)
                if wanted.class.is_some_and(|it| program.is_subclass(program.class_of(held), it)) =>
            {
                return None;
            }
            (Type::Struct(Layout { spelt: Spelt::AsOneOf(_), .. }), _, Some(Contents::Constant(_, position))) => {
                one(vec![Datum::Scalar(position)])
            }
            (Type::Pointer(entry), _, Some(Contents::Entries(entries))) => {
                let entry = |[key, value]: [u64; 2]| {
                    one(vec![self.element(key, entry.part(0)), self.element(value, entry.part(1))])
                };
                Datum::List(entries.into_iter().map(entry).collect())
            }
            (_, _, Some(Contents::Items(items))) if declared.scalar().is_some() => {
                Datum::List(items.into_iter().map(|item| self.element(item, declared)).collect())
            }
            (_, Type::Struct(Layout { class: None, .. }), _) => return None,
            _ if declared.scalar().is_some() && declared.scalar() == held.scalar() => return None,
            _ => {
                let mut hasher = DefaultHasher::new();
                self.machine.spell(bits, MAX_SPELT).hash(&mut hasher);
                Datum::Deeper(Some(hasher.finish()))
            }
        })
    }

    /// An element of a collection. One that should be a number and is null equals no number.
    fn element(&mut self, bits: u64, ty: &Type) -> Datum {
        match self.machine.memory.contents(self.machine.program, bits) {
            _ if matches!(ty, Type::Pointer(_)) => self.scalar(bits, ty),
            Some(Contents::Boxed(held, value)) if held == ty => Datum::Scalar(value),
            _ => Datum::List(Vec::new()),
        }
    }

    /// Reads all that a pointer leads to in pieces, so that the recursion stays shallow. Within a piece, it only notes
    /// the pointer for a later one.
    fn digest(&mut self, bits: u64, ty: &Type) -> Option<u64> {
        let is_within_a_piece = self.postponed.is_some();
        self.takes_digests.then(|| self.postponed.get_or_insert_default().push((bits, ty.clone())))?;
        if is_within_a_piece {
            return None;
        }
        let (mut hasher, depth) = (DefaultHasher::new(), std::mem::take(&mut self.depth));
        while let Some((bits, ty)) = self.postponed.as_mut().and_then(Vec::pop) {
            self.scalar(bits, &ty).hash(&mut hasher);
        }
        (self.postponed, self.depth) = (None, depth);
        Some(hasher.finish())
    }

    fn at(&mut self, start: Pointer, ty: &Type) -> Datum {
        let memory = &self.machine.memory;
        match ty {
            Type::Array(element, length) => {
                let stride = i128::from(element.cells().unwrap_or(1).max(1));
                let fitting = || memory.object(start.object).map_or(0, |object| object.cells.len() as i128 / stride);
                let count = length.map_or_else(fitting, i128::from);
                Datum::List((0..count).map(|index| self.at(start.moved(index * stride), element)).collect())
            }
            Type::Struct(layout) => Datum::List(
                layout.fields.iter().map(|field| self.at(start.moved(field.offset.into()), &field.ty)).collect(),
            ),
            _ => self.scalar(ty.scalar().unwrap_or(Scalar::LONG).truncate(memory.read(start).unwrap_or(0)), ty),
        }
    }
}
