//! `sprintf` and `sscanf`. Neither has terms, so the interpreter's own code runs on [settled](Encoder::settled)
//! operands.

use super::state::{Cursor, Value};
use super::{Encoder, End, Stream};
use faultline_exec::{print_number, print_text};
use faultline_ir::{Conversion, ExprId, Format, LocalId, PrintPiece, ScanDirective};
use faultline_solver::{Sort, Term};

const SPRINTF: &str = "the formatting of text";
/// A wider field is not written out.
const MAX_WIDTH: u32 = 10_000;

impl Encoder<'_> {
    fn settled_bits(&mut self, term: Term, what: &'static str) -> u64 {
        let constant = self.settled(term, what);
        self.terms.as_constant(constant).unwrap_or(0)
    }

    fn settled_string(&mut self, text: ExprId, most: u32, what: &'static str) -> Vec<u8> {
        let start = self.value(text);
        let (length, characters) = self.string_start(start, most);
        let length = self.settled_bits(length, what) as usize;
        characters.into_iter().take(length).map(|character| self.settled_bits(character, what) as u8).collect()
    }

    /// The value and the format of a directive, with numbers in the place of any `*`.
    pub(super) fn directive_of(&mut self, piece: &PrintPiece) -> Option<(ExprId, Format)> {
        match *piece {
            PrintPiece::Text(_) => None,
            PrintPiece::Value { value, format } => Some((value, format)),
            PrintPiece::Computed { value, format, width, precision } => {
                let mut size = |expr: ExprId| {
                    let number = self.number(expr);
                    i128::from(self.settled_bits(number, "a `*` in a format") as i32)
                };
                let format = format.sized(width.map(&mut size), precision.map(&mut size));
                if format.conversion == Conversion::Address {
                    self.end(End::Unsupported("a printed address"), Term::TRUE);
                }
                Some((value, format))
            }
        }
    }

    fn text_of(&mut self, piece: &PrintPiece) -> Vec<u8> {
        match (piece, self.directive_of(piece)) {
            (PrintPiece::Text(text), _) => text.clone().into_bytes(),
            (_, Some((value, format))) if format.width.max(format.precision).is_none_or(|size| size <= MAX_WIDTH) => {
                if format.conversion == Conversion::String {
                    return print_text(
                        &format,
                        self.settled_string(value, format.precision.unwrap_or(u32::MAX), SPRINTF),
                    );
                }
                let number = self.number(value);
                let bits = self.settled_bits(number, SPRINTF);
                print_number(&self.program.semantics().printing, &format, self.program.exprs[value].ty, bits)
            }
            _ => {
                self.end(End::Unsupported(SPRINTF), Term::TRUE);
                Vec::new()
            }
        }
    }

    pub(super) fn print_to(
        &mut self,
        to: ExprId,
        room: Option<ExprId>,
        pieces: &[PrintPiece],
        target: Option<LocalId>,
    ) {
        let (start, room) = (self.value(to), room.map(|room| self.number(room)));
        let room = room.map_or(u64::MAX, |room| self.settled_bits(room, SPRINTF));
        // The digits of a number that depends on the input are not followed, but nor do they matter in a message.
        let is_unread = self.frame.errand.is_some() && !self.program.classes.is_empty() && self.builds_unread_message();
        let text: Vec<_> = pieces.iter().filter(|_| !is_unread).flat_map(|piece| self.text_of(piece)).collect();
        let kept = room.checked_sub(1).map(|most| text[..most.min(text.len() as u64) as usize].iter().chain(&[0]));
        for (index, &byte) in (0..).zip(kept.into_iter().flatten()) {
            let (cell, character) = (self.moved_by(start, index), self.terms.constant(Sort::bits(8), byte.into()));
            self.store(cell, Value::from(character));
        }
        if let Some(target) = target {
            let length = self.index(text.len() as u32);
            self.set_local(target, length.into());
        }
    }

    /// Reads a string as if, for this one step, it were a given standard input.
    pub(super) fn scan_string(&mut self, text: ExprId, directives: &[ScanDirective], target: Option<LocalId>) {
        let text = self.settled_string(text, u32::MAX, "`sscanf`");
        let stdin = std::mem::replace(&mut self.inputs.stdin, Stream::Given(text));
        let position = self.state.cursors.remove(&Cursor::Stdin);
        self.scan_directives(directives, target);
        self.inputs.stdin = stdin;
        self.state.cursors.remove(&Cursor::Stdin);
        self.state.cursors.extend(position.map(|position| (Cursor::Stdin, position)));
    }
}
