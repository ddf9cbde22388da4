//! All that decides a run: its input, and what is expected of it.

use crate::{Comparison, Machine};
use faultline_ir::{FuncId, GlobalId, LocalId, Scalar, Type};
use std::collections::BTreeMap;

/// A value outside any memory. Its type says how to read it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    /// The bits of a number. The only pointer that can be written so is null.
    Scalar(u64),
    /// An array's elements, a struct's fields, or the values that a pointer points to.
    List(Vec<Datum>),
    /// A pointer to a [node](Type::is_node) that came earlier in the same value. Nodes count from 0, in the order in
    /// which they are written.
    Same(u32),
    /// A pointer to a node that lies too deep in a result to be written out, with a digest of all that it leads to.
    /// A test that has been written down has no digest, and accepts any nodes there.
    Deeper(Option<u64>),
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
        let ty = &*ty.resolved();
        match (self, other) {
            (Self::Scalar(a), Self::Scalar(b)) => match ty.scalar().filter(|ty| ty.is_floating()) {
                Some(ty) => {
                    let (a, b) = (crate::ops::to_f64(ty, *a), crate::ops::to_f64(ty, *b));
                    a == b || (a.is_nan() && b.is_nan())
                }
                None => a == b,
            },
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).enumerate().all(|(i, (a, b))| a.matches(b, ty.part(i)))
            }
            (Self::Deeper(_), Self::Deeper(None)) | (Self::Deeper(None), Self::Deeper(_)) => true,
            _ => self == other,
        }
    }
}

impl Machine<'_> {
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
}
