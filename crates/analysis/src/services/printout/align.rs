//! The cheapest way to turn what was printed into what was expected (Needleman and Wunsch, 1970).
//!
//! The units are words, signs and printed numbers. Dropping or adding a number costs the most, so numbers find their
//! counterparts first, and the text falls into place around them.

use super::{Origin, Piece, Printout};
use faultline_api::PieceVerdict as Verdict;
use faultline_exec::print_number;
use faultline_ir::{Conversion, Format, Printing, Scalar};
use std::ops::Range;

/// Only this much of each output is aligned, counting from the first print that differs.
const MAX_TOKENS: usize = 200;
const MAX_EXPECTED: usize = 600;

const FORMAT_COST: u32 = 1;
const TEXT_COST: u32 = 2;
const REPLACEMENT_COST: u32 = 3;
/// The cost of dropping a whole print of literal text, such as a prompt, however long it is.
const STRAY_COST: u32 = 3;
const VALUE_COST: u32 = 6;
const NUMBER_COST: u32 = 9;

pub(crate) struct Alignment {
    pub(crate) steps: Vec<Step>,
    /// Zero only if the outputs are equal.
    pub(crate) cost: u32,
    pub(crate) is_cut_short: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) verdict: Verdict,
    /// The index of the piece in the printout. Missing text is given to a neighbouring piece, if anything was printed.
    pub(crate) piece: Option<usize>,
    pub(crate) printed: Range<usize>,
    pub(crate) expected: Range<usize>,
}

struct Token {
    piece: usize,
    bytes: Range<usize>,
    /// If this token opens a print of literal text alone, how many tokens that print has.
    opens_literal: Option<usize>,
}

/// How a cell of the table was reached: by taking so many tokens, and so many expected bytes.
#[derive(Clone, Copy)]
struct Move {
    verdict: Verdict,
    tokens: usize,
    bytes: usize,
    cost: u32,
}

struct Aligner<'a> {
    printing: &'a Printing,
    pieces: &'a [Piece],
    printed: &'a [u8],
    tokens: Vec<Token>,
    /// The expected output, from the offset `start` on.
    expected: &'a [u8],
    start: usize,
}

impl Printout {
    pub(crate) fn align(&self, printing: &Printing, printed: &[u8], expected: &[u8]) -> Alignment {
        let pieces = &self.pieces[..];
        let agreed = self.agreeing_pieces(printed, expected);
        let start = pieces[..agreed].last().map_or(0, |piece| piece.bytes.end);
        let mut tokens = tokens(pieces, agreed, printed);
        let end = expected.len().min(start + MAX_EXPECTED);
        let is_cut_short = tokens.len() > MAX_TOKENS || end < expected.len();
        tokens.truncate(MAX_TOKENS);
        let aligner = Aligner { printing, pieces, printed, tokens, expected: &expected[start..end], start };
        let right = |(index, piece): (usize, &Piece)| Step {
            verdict: Verdict::Right,
            piece: Some(index),
            printed: piece.bytes.clone(),
            expected: piece.bytes.clone(),
        };
        let mut steps: Vec<_> = pieces[..agreed].iter().enumerate().map(right).collect();
        let (moves, cost) = aligner.cheapest();
        aligner.add_steps(&moves, &mut steps);
        adopt_missing(&mut steps);
        Alignment { steps, cost: cost.max(u32::from(printed != expected)), is_cut_short }
    }

    /// How many pieces need no aligning. They are those before the last print that agrees. That print is aligned too,
    /// since something may be missing from its end.
    fn agreeing_pieces(&self, printed: &[u8], expected: &[u8]) -> usize {
        let common = printed.iter().zip(expected).take_while(|(a, b)| a == b).count();
        let within = self.pieces.partition_point(|piece| piece.bytes.end < common);
        self.pieces[..within].iter().rposition(|piece| piece.index == 0).unwrap_or(0)
    }
}

fn tokens(pieces: &[Piece], first: usize, printed: &[u8]) -> Vec<Token> {
    let (mut tokens, mut index) = (Vec::new(), first);
    for print in pieces[first..].chunk_by(|_, next| next.index > 0) {
        let known = tokens.len();
        for piece in print {
            let mut start = piece.bytes.start;
            while start < piece.bytes.end && tokens.len() <= MAX_TOKENS {
                let rest = &printed[start..piece.bytes.end];
                let length =
                    if matches!(piece.origin, Origin::Number { .. }) { rest.len() } else { token_length(rest) };
                tokens.push(Token { piece: index, bytes: start..start + length, opens_literal: None });
                start += length;
            }
            index += 1;
        }
        if tokens.len() > MAX_TOKENS {
            break;
        }
        if tokens.len() > known && print.iter().all(|piece| piece.origin == Origin::Literal) {
            tokens[known].opens_literal = Some(tokens.len() - known);
        }
    }
    tokens
}

pub(super) fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// The length of the number that a text starts with, or 0.
fn number_length(text: &[u8]) -> usize {
    let digits = |from: usize| text.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let sign = usize::from(text.first() == Some(&b'-'));
    match sign + digits(sign) {
        whole if whole == sign => 0,
        whole if text.get(whole) == Some(&b'.') && digits(whole + 1) > 0 => whole + 1 + digits(whole + 1),
        whole => whole,
    }
}

/// A number, a word, or any one other character.
fn token_length(text: &[u8]) -> usize {
    number_length(text).max(text.iter().take_while(|&&byte| is_letter(byte)).count()).max(1)
}

/// The format that writes numbers the way `sample` is written.
pub(super) fn format_like(sample: &[u8], ty: Scalar, own: Format) -> Format {
    let point = sample.iter().position(|&byte| byte == b'.');
    let is_padded = sample.len() > 1 && sample[0] == b'0' && point != Some(1);
    // A number that fills its field does not show how the field is padded.
    let keeps_padding = own.zero_pad && own.width.is_some_and(|width| width as usize <= sample.len());
    Format {
        conversion: if ty.is_floating() { Conversion::Fixed } else { Conversion::Decimal },
        zero_pad: is_padded || keeps_padding,
        width: if is_padded { Some(sample.len() as u32) } else { own.width.filter(|_| keeps_padding) },
        precision: ty.is_floating().then(|| point.map_or(0, |point| sample.len() - point - 1) as u32),
        ..Format::default()
    }
}

impl Aligner<'_> {
    /// The moves that can be made from a token and a position in the expected text.
    fn moves(&self, token: usize, position: usize) -> impl Iterator<Item = Move> {
        let step = |verdict, tokens, bytes, cost| Some(Move { verdict, tokens, bytes, cost });
        let rest = &self.expected[position..];
        let wanted = &rest[..token_length(rest).min(rest.len())];
        let wants_number = number_length(wanted) > 0;
        let missing = step(Verdict::Missing, 0, wanted.len(), if wants_number { NUMBER_COST } else { TEXT_COST })
            .filter(|_| !rest.is_empty());
        let Some(token) = self.tokens.get(token) else {
            return [missing, None, None, None, None].into_iter().flatten();
        };
        let (text, origin) = (&self.printed[token.bytes.clone()], self.pieces[token.piece].origin);
        let is_literal = matches!(origin, Origin::Literal);
        let other = match origin {
            Origin::Number { .. } if !wants_number || text == wanted => None,
            Origin::Number { ty, bits, format }
                if print_number(self.printing, &format_like(wanted, ty, format), ty, bits) == wanted =>
            {
                step(Verdict::WrongFormat, 1, wanted.len(), FORMAT_COST)
            }
            // A wrong number that is also written in the wrong way is further off.
            Origin::Number { ty, bits, format } => {
                let is_misshapen = print_number(self.printing, &format_like(wanted, ty, format), ty, bits) != text;
                step(Verdict::WrongValue, 1, wanted.len(), VALUE_COST + u32::from(is_misshapen))
            }
            _ if wanted.is_empty() || text == wanted => None,
            Origin::Computed => step(Verdict::WrongValue, 1, wanted.len(), VALUE_COST),
            Origin::Literal
                if is_letter(text[0]) == is_letter(wanted[0]) && wants_number == (number_length(text) > 0) =>
            {
                step(Verdict::WrongText, 1, wanted.len(), REPLACEMENT_COST)
            }
            Origin::Literal => None,
        };
        let right = step(Verdict::Right, 1, text.len(), 0).filter(|_| rest.starts_with(text));
        let extra = step(Verdict::Extra, 1, 0, if is_literal { TEXT_COST } else { NUMBER_COST });
        let stray = token.opens_literal.and_then(|length| step(Verdict::Extra, length, 0, STRAY_COST));
        [right, other, stray, extra, missing].into_iter().flatten()
    }

    /// Finds the cheapest moves, and their cost. The table is filled from its end, so that of two equally cheap ways
    /// the one that matches sooner wins.
    fn cheapest(&self) -> (Vec<Move>, u32) {
        let width = self.expected.len() + 1;
        let mut costs = vec![0; (self.tokens.len() + 1) * width];
        let best = |costs: &[u32], token: usize, position: usize| {
            let total = |next: Move| (next.cost + costs[(token + next.tokens) * width + position + next.bytes], next);
            self.moves(token, position).map(total).min_by_key(|(total, _)| *total)
        };
        for cell in (0..costs.len()).rev() {
            costs[cell] = best(&costs, cell / width, cell % width).map_or(0, |(total, _)| total);
        }
        let (mut moves, mut token, mut position) = (Vec::new(), 0, 0);
        while let Some((_, next)) = best(&costs, token, position) {
            (token, position) = (token + next.tokens, position + next.bytes);
            moves.push(next);
        }
        (moves, costs[0])
    }

    /// Turns moves into steps. Neighbouring steps with the same verdict and the same piece are joined into one.
    fn add_steps(&self, moves: &[Move], steps: &mut Vec<Step>) {
        let (mut tokens, mut printed, mut expected) = (self.tokens.iter(), self.start, self.start);
        for next in moves {
            for _ in 0..next.tokens.max(1) {
                let token = if next.tokens > 0 { tokens.next() } else { None };
                let step = Step {
                    verdict: next.verdict,
                    piece: token.map(|token| token.piece),
                    printed: token.map_or(printed..printed, |token| token.bytes.clone()),
                    expected: expected..expected + next.bytes,
                };
                (printed, expected) = (step.printed.end, step.expected.end);
                match steps.last_mut().filter(|last| (last.verdict, last.piece) == (step.verdict, step.piece)) {
                    Some(last) => (last.printed.end, last.expected.end) = (printed, expected),
                    None => steps.push(step),
                }
            }
        }
    }
}

/// Missing text goes with the last piece before it that is kept, or else with the first after it.
fn adopt_missing(steps: &mut [Step]) {
    let is_kept = |step: &Step| !matches!(step.verdict, Verdict::Extra | Verdict::Missing);
    let mut owner = steps
        .iter()
        .find(|step| is_kept(step))
        .or(steps.iter().rfind(|step| step.piece.is_some()))
        .and_then(|step| step.piece);
    for step in steps {
        if is_kept(step) {
            owner = step.piece;
        } else if step.verdict == Verdict::Missing {
            step.piece = owner;
        }
    }
}
