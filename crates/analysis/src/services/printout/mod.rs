//! Explains wrong output. It finds which statement wrote each piece, and what the expected text has in that piece's
//! place.

mod align;
mod difference;
mod distances;
mod misprints;
mod numbers;
mod restate;

use align::Step;
pub(crate) use difference::difference;
pub(crate) use distances::Distances;
pub(crate) use misprints::{Misprints, Part};
pub(crate) use numbers::{prints_as, readings};
pub(crate) use restate::{expected_output, first_wrong_byte};

use faultline_exec::{Event, Machine, Next, Observer, Occurrence};
use faultline_ir::{Conversion, ExprId, ExprKind, Format, Instr, PrintPiece, Program, Scalar};
use std::ops::Range;

/// The pieces of a run's output, in order.
#[derive(Default)]
pub(crate) struct Printout {
    pub(crate) pieces: Vec<Piece>,
}

#[derive(Clone)]
pub(crate) struct Piece {
    pub(crate) at: Occurrence,
    /// The position of this piece among those of its print statement.
    pub(crate) index: usize,
    pub(crate) bytes: Range<usize>,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Literal,
    Number {
        ty: Scalar,
        bits: u64,
        format: Format,
    },
    /// A character, a string or a truth value that the program computed.
    Computed,
}

impl Observer for Printout {
    fn observe(&mut self, event: Event, machine: &Machine) {
        let Event::Output { piece: index, bytes } = event else { return };
        let Next::Instr(Instr::Print { site, pieces, .. }) = machine.frame().next() else { return };
        let origin = match pieces[index] {
            // No edit of the program can change what a supporting file writes.
            _ if machine.is_in_library() => Origin::Computed,
            PrintPiece::Computed { .. } => Origin::Computed,
            PrintPiece::Text(_) => Origin::Literal,
            PrintPiece::Value { value, format } => match (format.conversion, machine.program.exprs[value].ty) {
                (Conversion::Char | Conversion::String, _) if is_literal(machine.program, value) => Origin::Literal,
                (Conversion::Char | Conversion::String, _) | (_, Scalar::Bool) => Origin::Computed,
                (_, ty) => Origin::Number { ty, bits: machine.evaluate(value, None, &mut ()).unwrap_or(0), format },
            },
        };
        self.pieces.push(Piece { at: machine.occurrence(*site), index, bytes, origin });
    }
}

fn is_literal(program: &Program, value: ExprId) -> bool {
    program.subexpressions(value).all(|part| match program.exprs[part].kind {
        ExprKind::Constant(_) | ExprKind::Convert(_) => true,
        ExprKind::Global(global) => program.globals[global].literal.is_some(),
        _ => false,
    })
}
