//! The cheapest way to turn what was printed into what was expected (Needleman and Wunsch, 1970).
//!
//! The units are words, signs and printed numbers. Dropping or adding a number costs the most, so numbers find their
//! counterparts first, and the text falls into place around them.

use super::{Origin, Piece, Printout};
use faultline_api::PieceVerdict as Verdict;
use faultline_exec::print_number;
use faultline_ir::{Conversion, Format, Printing, Scalar};
use std::cell::RefCell;
use std::ops::Range;

/// Only this much of each output is aligned, counting from the first print that differs.
const MAX_TOKENS: usize = 200;
const MAX_EXPECTED: usize = 600;

/// What it takes to try the moves from one cell of the table, in the budget's units.
const WORK_A_CELL: u64 = 2;

const FORMAT_COST: u32 = 1;
const TEXT_COST: u32 = 2;
const REPLACEMENT_COST: u32 = 3;
/// The cost of dropping a whole print of literal text, such as a prompt, however long it is.
const STRAY_COST: u32 = 3;
const VALUE_COST: u32 = 6;
const NUMBER_COST: u32 = 9;

pub(crate) struct Alignment {
    pub(crate) steps: Vec<Step>,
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
    /// If it is a number, its text in each format that it has been tried in.
    reprints: RefCell<Vec<(Format, Vec<u8>)>>,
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
    /// How many of the pieces need no aligning.
    agreed: usize,
    printed: &'a [u8],
    tokens: Vec<Token>,
    /// The expected output, from the offset `start` on.
    expected: &'a [u8],
    start: usize,
    /// For each position in that, the length of the token that starts there, and whether it is a number.
    wanted: Vec<(usize, bool)>,
    is_cut_short: bool,
}

impl Printout {
    pub(crate) fn align(&self, printing: &Printing, printed: &[u8], expected: &[u8]) -> Alignment {
        let aligner = self.aligner(printing, printed, expected);
        let right = |(index, piece): (usize, &Piece)| Step {
            verdict: Verdict::Right,
            piece: Some(index),
            printed: piece.bytes.clone(),
            expected: piece.bytes.clone(),
        };
        let mut steps: Vec<_> = self.pieces[..aligner.agreed].iter().enumerate().map(right).collect();
        aligner.add_steps(&aligner.cheapest(), &mut steps);
        adopt_missing(&mut steps);
        Alignment { steps, is_cut_short: aligner.is_cut_short }
    }

    /// The cost of the alignment, or `enough` if it is at least that. It is zero only if the outputs are equal. With it
    /// comes the work that it took.
    pub(crate) fn distance(&self, printing: &Printing, printed: &[u8], expected: &[u8], enough: u32) -> (u32, u64) {
        let (cost, cells) = self.aligner(printing, printed, expected).least_cost(enough);
        (cost.max(u32::from(printed != expected)), cells * WORK_A_CELL)
    }

    fn aligner<'a>(&'a self, printing: &'a Printing, printed: &'a [u8], expected: &'a [u8]) -> Aligner<'a> {
        let (pieces, agreed) = (&self.pieces[..], self.agreeing_pieces(printed, expected));
        let start = pieces[..agreed].last().map_or(0, |piece| piece.bytes.end);
        let mut tokens = tokens(pieces, agreed, printed);
        let end = expected.len().min(start + MAX_EXPECTED);
        let is_cut_short = tokens.len() > MAX_TOKENS || end < expected.len();
        tokens.truncate(MAX_TOKENS);
        let rests = (start..=end).map(|from| &expected[from..end]);
        let wanted = rests.map(|rest| (token_length(rest).min(rest.len()), number_length(rest) > 0)).collect();
        Aligner {
            printing,
            pieces,
            agreed,
            printed,
            tokens,
            expected: &expected[start..end],
            start,
            wanted,
            is_cut_short,
        }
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
                tokens.push(Token {
                    piece: index,
                    bytes: start..start + length,
                    opens_literal: None,
                    reprints: RefCell::default(),
                });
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
    fn moves(&self, token: usize, position: usize) -> [Option<Move>; 5] {
        let step = |verdict, tokens, bytes, cost| Some(Move { verdict, tokens, bytes, cost });
        let (rest, (length, wants_number)) = (&self.expected[position..], self.wanted[position]);
        let wanted = &rest[..length];
        let missing = step(Verdict::Missing, 0, wanted.len(), if wants_number { NUMBER_COST } else { TEXT_COST })
            .filter(|_| !rest.is_empty());
        let Some(token) = self.tokens.get(token) else {
            return [missing, None, None, None, None];
        };
        let (text, origin) = (&self.printed[token.bytes.clone()], self.pieces[token.piece].origin);
        let is_literal = matches!(origin, Origin::Literal);
        let other = match origin {
            Origin::Number { .. } if !wants_number || text == wanted => None,
            Origin::Number { ty, bits, format } => {
                let (format, mut reprints) = (format_like(wanted, ty, format), token.reprints.borrow_mut());
                let index = reprints.iter().position(|(known, _)| *known == format).unwrap_or_else(|| {
                    reprints.push((format, print_number(self.printing, &format, ty, bits)));
                    reprints.len() - 1
                });
                match &reprints[index].1 {
                    reprint if reprint == wanted => step(Verdict::WrongFormat, 1, wanted.len(), FORMAT_COST),
                    // A wrong number that is also written in the wrong way is further off.
                    reprint => step(Verdict::WrongValue, 1, wanted.len(), VALUE_COST + u32::from(reprint != text)),
                }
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
        [right, other, stray, extra, missing]
    }

    /// Finds the cheapest moves. The table is filled from its end, so that of two equally cheap ways
    /// the one that matches sooner wins.
    fn cheapest(&self) -> Vec<Move> {
        let width = self.expected.len() + 1;
        let mut costs = vec![0; (self.tokens.len() + 1) * width];
        let best = |costs: &[u32], token: usize, position: usize| {
            let total = |next: Move| (next.cost + costs[(token + next.tokens) * width + position + next.bytes], next);
            self.moves(token, position).into_iter().flatten().map(total).min_by_key(|(total, _)| *total)
        };
        for token in (0..=self.tokens.len()).rev() {
            for position in (0..width).rev() {
                costs[token * width + position] = best(&costs, token, position).map_or(0, |(total, _)| total);
            }
        }
        let (mut moves, mut token, mut position) = (Vec::new(), 0, 0);
        while let Some((_, next)) = best(&costs, token, position) {
            (token, position) = (token + next.tokens, position + next.bytes);
            moves.push(next);
        }
        moves
    }

    /// The lesser of `enough` and the cost of the cheapest moves, and how many cells it tried. Cells are tried in the
    /// order of their cost from the start, as in Dijkstra's algorithm, so most of the table is never filled.
    fn least_cost(&self, enough: u32) -> (u32, u64) {
        let width = self.expected.len() + 1;
        let mut costs = vec![u32::MAX; (self.tokens.len() + 1) * width];
        // For each cost, the cells that have been reached at it.
        let (mut waiting, mut cost, mut tried) = (vec![vec![0]], 0, 0);
        costs[0] = 0;
        while cost < enough {
            let Some(cell) = waiting[cost as usize].pop() else {
                cost += 1;
                continue;
            };
            if cell == costs.len() - 1 {
                break;
            } else if costs[cell] < cost {
                continue;
            }
            tried += 1;
            for next in self.moves(cell / width, cell % width).into_iter().flatten() {
                let (to, total) = (cell + next.tokens * width + next.bytes, cost + next.cost);
                if total < costs[to] {
                    costs[to] = total;
                    waiting.resize(waiting.len().max(total as usize + 1), Vec::new());
                    waiting[total as usize].push(to);
                }
            }
        }
        (cost, tried)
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
