//! Makes up a value of a type.

use super::Shapes;
use super::nodes::{Linked, list_ended_by};
use faultline_exec::Datum;
use faultline_ir::Spelt;
use faultline_ir::{Layout, Type};

/// Pointers to structs are followed only this deep, unless they make a list or a tree.
pub(super) const MAX_STRUCTS_DEEP: usize = 3;

/// The making of one argument.
pub(super) struct Maker<'a> {
    shapes: &'a Shapes,
    number: &'a mut dyn FnMut(&Type) -> u64,
    /// The number of the shape that each list or tree in it has.
    shape: u32,
    /// The structs whose fields are being made. A pointer to one of their kind is null.
    open: Vec<Type>,
    /// The length of the arrays in Java's objects, unless a field has its own.
    field_length: u32,
}

impl<'a> Maker<'a> {
    pub(super) fn new(shapes: &'a Shapes, shape: u32, extra: &[u32], number: &'a mut dyn FnMut(&Type) -> u64) -> Self {
        let field_length = shapes.growing_fields.as_ref().map_or(1, |it| it.1.length(extra));
        Self { shapes, number, shape, open: Vec::new(), field_length }
    }

    /// A pointer to `length` elements, each of which may be a row of `row`. A string gets its 0 after them.
    pub(super) fn array(&mut self, element: &Type, [length, row]: [u32; 2], is_string: bool) -> Datum {
        let mut nodes = u32::from(element.is_node());
        let items = (0..length).map(|_| self.datum(element, row, &mut nodes));
        Datum::List(items.chain(is_string.then_some(Datum::Scalar(0))).collect())
    }

    /// A pointer gets `length` values to point to, if their type is known. Any pointer within those values gets one
    /// value to point to. `nodes` counts those that the argument has so far.
    pub(super) fn datum(&mut self, ty: &Type, length: u32, nodes: &mut u32) -> Datum {
        match ty {
            Type::Number(_) | Type::Char(_) => Datum::Scalar((self.number)(ty)),
            Type::Pointer(target) => self.pointer(&target.resolved(), length, nodes),
            Type::Array(element, count) => {
                let mut items: Vec<_> = (0..count.unwrap_or(length)).map(|_| self.datum(element, 1, nodes)).collect();
                if let Some(last) = items.last_mut().filter(|_| self.shapes.holds_text(ty)) {
                    *last = Datum::Scalar(0);
                }
                Datum::List(items)
            }
            Type::Struct(layout) => self.fields(layout, nodes),
            Type::Void | Type::Link(_) => Datum::Scalar(0),
        }
    }

    fn fields(&mut self, layout: &Layout, nodes: &mut u32) -> Datum {
        let (mut made, mut counts) = (Vec::new(), Vec::new());
        for (index, field) in layout.fields.iter().enumerate() {
            made.push(match list_ended_by(layout, index) {
                Some(list) if made[list] == Datum::Scalar(0) => Datum::Scalar(0),
                Some(list) => Datum::Same(counts[list] - 1),
                None if layout.spelt != Spelt::ByFields || !matches!(field.ty, Type::Pointer(_)) => {
                    self.plain_field(layout, &field.ty, nodes)
                }
                None => {
                    let fixed = self.shapes.fixed_fields.iter().find(|it| it.0 == field.name);
                    self.datum(&field.ty, fixed.map_or(self.field_length, |it| it.1), nodes)
                }
            });
            counts.push(*nodes);
        }
        Datum::List(made)
    }

    fn plain_field(&mut self, layout: &Layout, ty: &Type, nodes: &mut u32) -> Datum {
        match (self.datum(ty, 1, nodes), &layout.spelt) {
            (Datum::Scalar(bits), Spelt::AsOneOf(names)) => Datum::Scalar(bits % names.len().max(1) as u64),
            (datum, _) => datum,
        }
    }

    fn pointer(&mut self, target: &Type, length: u32, nodes: &mut u32) -> Datum {
        let length = if !self.shapes.pointers_are_addresses && super::objects::is_single(target) { 1 } else { length };
        if target.cells().is_none() || self.open.contains(target) || self.open.len() == MAX_STRUCTS_DEEP {
            return Datum::Scalar(0);
        }
        let open = self.open.len();
        self.open.extend(target.is_node().then(|| target.clone()));
        let datum = match Linked::of(target) {
            Some(linked) => {
                let shape = linked.shape(self.shape);
                linked.pointer((target, &shape), None, nodes, &mut |ty, nodes| self.datum(ty, self.field_length, nodes))
            }
            None => {
                *nodes += u32::from(target.is_node());
                let end = self.shapes.is_text(target).then_some(Datum::Scalar(0));
                Datum::List((0..length).map(|_| self.datum(target, 1, nodes)).chain(end).collect())
            }
        };
        self.open.truncate(open);
        datum
    }
}
