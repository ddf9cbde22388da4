//! All that decides a run: its input, and what is expected of it.

use crate::{Comparison, Machine, Memory, Origin, Outcome, Pointer};
use faultline_ir::{FuncId, GlobalId, LocalId, Scalar, Type};
use std::collections::BTreeMap;

/// A value outside any memory. Its type says how to read it, and bounds its depth.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    /// The bits of a number. The only pointer that can be written so is null.
    Scalar(u64),
    /// An array's elements, a struct's fields, or the values that a pointer points to.
    List(Vec<Datum>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    pub arguments: Vec<Datum>,
    /// Maps the position of an argument to that of another argument that is the same object. That other one is never an
    /// alias itself. The datum of an alias is null.
    pub aliases: BTreeMap<usize, usize>,
    /// Values for globals, which replace those that the initialiser gave them.
    pub globals: Vec<(GlobalId, Datum)>,
    pub stdin: Vec<u8>,
    /// The values that the calls of `__VERIFIER_nondet_*` get, in order. Each call converts its value to its own type.
    /// Once the list is used up, every call gets 0.
    pub nondet: Vec<(Scalar, u64)>,
    /// The cells of variables that are declared without a value.
    pub uninitialised: BTreeMap<Declaration, Vec<u64>>,
    pub expected: Expected,
}

/// One execution of a local's declaration: the `nth` on the run, counting from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Declaration {
    pub function: FuncId,
    pub local: LocalId,
    pub nth: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Expected {
    pub result: Option<Datum>,
    /// It must have been [normalised](Comparison::normalised) for the comparison.
    pub stdout: Option<Vec<u8>>,
    pub comparison: Comparison,
    /// What some arguments, given by their positions, must point to when the run ends.
    pub arguments: Vec<(usize, Datum)>,
}

impl Datum {
    /// Whether two values are equal in the way that a test means: `0.0` equals `-0.0`, and NaN equals NaN.
    pub fn matches(&self, other: &Self, ty: &Type) -> bool {
        match (self, other) {
            (Self::Scalar(a), Self::Scalar(b)) => match ty.scalar().filter(|ty| ty.is_floating()) {
                Some(ty) => {
                    let (a, b) = (crate::ops::to_f64(ty, *a), crate::ops::to_f64(ty, *b));
                    a == b || (a.is_nan() && b.is_nan())
                }
                None => a == b,
            },
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).enumerate().all(|(i, (a, b))| a.matches(b, part_type(ty, i)))
            }
            _ => false,
        }
    }
}

fn part_type(ty: &Type, index: usize) -> &Type {
    match ty {
        Type::Pointer(element) | Type::Array(element, _) => element,
        Type::Struct(layout) => layout.fields.get(index).map_or(ty, |field| &field.ty),
        _ => ty,
    }
}

impl<'p> Memory<'p> {
    /// Appends the cells of a datum, making an object for whatever it points to.
    pub(crate) fn flatten(&mut self, datum: &Datum, ty: &'p Type, cells: &mut Vec<u64>) -> Result<(), Outcome> {
        match (datum, ty) {
            (Datum::Scalar(bits), _) => cells.push(*bits),
            (Datum::List(items), Type::Pointer(element)) => {
                let mut inner = Vec::new();
                for item in items {
                    self.flatten(item, element, &mut inner)?;
                }
                let pointer = self.allocate(Origin::Input, element, inner.len() as u64, true)?;
                self.fill(pointer, &inner);
                cells.push(pointer.bits());
            }
            (Datum::List(items), _) => {
                for (index, item) in items.iter().enumerate() {
                    self.flatten(item, part_type(ty, index), cells)?;
                }
            }
        }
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
}

impl Machine<'_> {
    /// The value that a scalar stands for in the present memory. For a pointer, that is everything from where it points
    /// to the end of its object, or to the end of its C string.
    pub fn datum(&self, bits: u64, ty: &Type) -> Datum {
        let Type::Pointer(element) = ty else { return Datum::Scalar(bits) };
        let start = Pointer::from_bits(bits);
        let (Ok(object), Some(stride)) = (self.memory.target(start), element.cells()) else {
            return Datum::Scalar(bits);
        };
        let mut count = (object.cells.len() as i128 - i128::from(start.offset.max(0))) / i128::from(stride.max(1));
        let is_string = self.program.semantics().strings_end_with_zero && matches!(**element, Type::Char(_));
        if is_string && let Ok(text) = self.memory.string(start) {
            count = text.len() as i128;
        }
        Datum::List((0..count).map(|i| self.datum_at(start.moved(i * i128::from(stride)), element)).collect())
    }

    /// What an argument of the entry points to by now. It is `None` unless the running thread is the entry's.
    pub fn argument(&self, position: usize) -> Option<Datum> {
        let frame = self.frames().next().filter(|frame| frame.id == self.entry)?;
        let ty = &frame.function.locals[*frame.function.parameters.get(position)?].ty;
        Some(self.datum(*frame.arguments.get(position)?, ty))
    }

    /// The first argument that does not point to what is expected of it, by its position and with what is expected.
    pub fn wrong_argument(&self) -> Option<&(usize, Datum)> {
        let function = &self.program.functions[self.entry];
        self.case.expected.arguments.iter().find(|&&(position, ref wanted)| {
            let ty = &function.locals[function.parameters[position]].ty;
            !self.argument(position).is_some_and(|found| found.matches(wanted, ty))
        })
    }

    /// The value of type `ty` that lies at a place in memory.
    pub fn datum_at(&self, start: Pointer, ty: &Type) -> Datum {
        match ty {
            Type::Array(element, length) => {
                let stride = i128::from(element.cells().unwrap_or(1).max(1));
                let fitting = || self.memory.target(start).map_or(0, |object| object.cells.len() as i128 / stride);
                let count = length.map_or_else(fitting, i128::from);
                Datum::List((0..count).map(|i| self.datum_at(start.moved(i * stride), element)).collect())
            }
            Type::Struct(layout) => Datum::List(
                layout.fields.iter().map(|field| self.datum_at(start.moved(field.offset.into()), &field.ty)).collect(),
            ),
            _ => self.datum(ty.scalar().unwrap_or(Scalar::LONG).truncate(self.memory.read(start).unwrap_or(0)), ty),
        }
    }
}
